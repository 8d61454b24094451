"""One HTML file that steps through a variation. It needs no network.

The page holds the first position and what each move changes, so a ply costs some twenty bytes.
"""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple
from xml.etree.ElementTree import Element

from ..game.geometry import cells_of
from ..game.message import in_context
from ..game.moves import Move
from ..game.position import Piece, Position
from ..solver.answer import Reason
from . import drawing, legend
from .drawing import element
from .heat import Values, heat_tiles
from .language import ENGLISH, Voice
from .legend import Entry
from .outcome import outcome
from .shell import resource, standalone
from .signs import INK, SEAT_COLOURS, standing, state_of_play

MOST_REASONS = 1000


class Extension(NamedTuple):
    """What another kind of page adds: parts under the board and beside it, with their style and script."""

    under: Element
    beside: Element
    style: str = ""
    script: str = ""
    #: Under the pieces of the first position.
    tiles: Sequence[Element] = ()


def html(
    position: Position,
    *,
    variation: Sequence[Move] = (),
    values: Values | None = None,
    reasons: Sequence[Reason] = (),
    at_end: Sequence[Reason] = (),
    caption: str = "",
    voice: Voice = ENGLISH,
    extension: Extension | None = None,
) -> str:
    """The page. `values` and `reasons` are marked on the first position, and `at_end` on the last."""
    rules = position.rules
    game, end = _game(position, variation, voice)
    shown = None if extension else outcome(position, variation, voice)
    extension = extension or Extension(element("div"), element("div"))
    tiles = [*heat_tiles(position, values or {}, voice), *extension.tiles]
    table = [
        _board(position, end, tiles, reasons, at_end, shown.cells if shown else 0, voice),
        element("p", text=state_of_play(position, voice), id="state", aria_live="polite"),
        _controls(voice),
        extension.under,
    ]
    beside = [
        extension.beside,
        _move_list(voice),
        section(voice.say("How it comes about"), "outcome", legend.outcome_entries(shown)),
        section(
            voice.say("After each first move"), "values", legend.heat_entries(position, values or {}, voice)
        ),
        section(voice.say("Reasons"), "reasons", legend.reason_entries(reasons, voice, MOST_REASONS)),
        section(voice.say("The last position"), "at-end", legend.reason_entries(at_end, voice, MOST_REASONS)),
        section(voice.say(in_context("heading", "Seats")), "seats", legend.seat_entries(position, voice)),
        section(voice.say("Suits"), "suits", legend.suit_entries(rules, voice)),
        section(voice.say("The board"), "signs", legend.board_entries(rules, voice)),
    ]
    title = caption or voice.say(in_context("title", "huandoku"))
    body = [
        element("h1", text=title),
        element("main", element("div", *table, id="table"), element("aside", *beside)),
    ]
    style, script = resource("page.css") + extension.style, resource("page.js") + extension.script
    return standalone(title, body, voice, style, script, game)


def _controls(voice: Voice) -> Element:
    """The buttons and the slider, which the script shows."""
    buttons = {
        "first": (voice.say(in_context("button", "Start")), voice.say("First position")),
        "previous": (voice.say("← Back"), voice.say("Previous move")),
        "next": (voice.say("Next →"), voice.say("Next move")),
        "last": (voice.say(in_context("button", "End")), voice.say("Last position")),
    }
    return element(
        "nav",
        *(
            element("button", text=text, id=name, type="button", aria_label=label)
            for name, (text, label) in buttons.items()
        ),
        element(
            "input",
            id="slider",
            type="range",
            min=0,
            value=0,
            aria_label=voice.say(in_context("slider", "Move")),
        ),
        id="controls",
        aria_label=voice.say("Step through the moves"),
        hidden="",
    )


def _move_list(voice: Voice) -> Element:
    """The list that the script fills."""
    hint = voice.say(
        "Step with the arrow keys, Home and End. A frame marks the cells that the move changed,"
        " and a cross a doomed seat's pieces."
    )
    heading = element("h2", text=voice.say(in_context("heading", "Moves")))
    return element("section", heading, element("ol"), element("p", text=hint), id="moves", hidden="")


def _board(
    position: Position,
    end: Position,
    tiles: list[Element],
    reasons: Sequence[Reason],
    at_end: Sequence[Reason],
    aim: int,
    voice: Voice,
) -> Element:
    """The board as it is without the script, and one of each kind of mark for the script to copy."""
    rules = position.rules
    patterns = [
        element("g", drawing.token(rules, Piece(seat, suit), voice), id=f"piece-{seat}-{suit}")
        for seat in rules.seats
        for suit in rules.kinds
    ]
    patterns.append(element("g", drawing.strike(), id="strike"))
    patterns.append(drawing.square(2, id="changed", rx=5, fill="none", stroke=INK, stroke_width=3))
    board = drawing.canvas(
        *drawing.board_size(rules),
        voice.say("The board"),
        element("defs", *patterns),
        drawing.grid(rules, [element("g", *tiles, class_="at-start")]),
        element("g", *drawing.winning_band(end), class_="at-end"),
        element("g", *drawing.tokens(position, voice), id="pieces"),
        element("g", *drawing.rings(rules, aim), id="aim"),
        element("g", *drawing.reason_marks(rules, reasons), class_="at-start"),
        element("g", *drawing.reason_marks(rules, at_end), class_="at-end"),
    )
    board.set("id", "board")
    return board


def section(heading: str, name: str, entries: Iterable[Entry]) -> Element:
    """A list of signs and their meanings; empty if there are none."""
    items = [element("li", legend.icon(sign), element("span", text=words)) for sign, words in entries]
    made = element("section", id=name)
    if items and heading:
        made.append(element("h2", text=heading))
    if items:
        made.append(element("ul", *items))
    return made


def _game(position: Position, variation: Sequence[Move], voice: Voice) -> tuple[dict[str, Any], Position]:
    """What page.js reads, and the last position.

    A step is [move, seat to move or 0, suit, changed cells, changed seats]. A changed cell that was empty
    gets the mover's piece, and any other is emptied. The seats are pairs of a seat and its standing.
    Moves and standings are indexes into `words`.
    """
    rules = position.rules
    words: dict[str, int] = {}

    def word(text: str) -> int:
        return words.setdefault(text, len(words))

    doomed: set[str] = set()

    def standings(now: Position) -> list[int]:
        doomed.update(standing(now, seat, voice) for seat in now.doomed)
        return [word(standing(now, seat, voice)) for seat in rules.seats]

    before = standings(position)
    start = {
        "pieces": [[cell, *piece] for cell, piece in position.pieces().items()],
        "turn": 0 if position.is_over else position.turn,
        "standings": before,
    }
    steps = []
    for move in variation:
        after = position.after(move)
        now = standings(after)
        seats = [
            n for seat in rules.seats if now[seat - 1] != before[seat - 1] for n in (seat, now[seat - 1])
        ]
        cells = list(cells_of(position.occupied ^ after.occupied))
        steps.append([word(voice.word(move)), 0 if after.is_over else after.turn, move.suit, cells, seats])
        position, before = after, now
    layout = {"columns": rules.columns, "cell": drawing.CELL, "gutter": drawing.GUTTER}
    shown = {"ending": state_of_play(position, voice), "colours": SEAT_COLOURS, "words": list(words)}
    shown["seats"] = [voice.seat(seat) for seat in rules.seats]
    shown["toMove"] = [voice.sentence(voice.say("{seat:seat} to move", seat=seat)) for seat in rules.seats]
    shown["doomed"] = sorted(doomed)  # the standings whose pieces are crossed out
    return layout | shown | {"start": start, "steps": steps}, position
