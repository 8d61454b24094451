"""The words under a drawn board: each entry is a small sign and what it means."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple
from xml.etree.ElementTree import Element

from rich.cells import cell_len

from ..game.position import Position
from ..game.rules import Rules
from ..solver.answer import Reason
from .drawing import ACCENT, FAINT, badge, block, element, label, moved, outline, reason_letter, ring, strike
from .heat import Values, by_worth
from .language import ENGLISH, Voice
from .outcome import Outcome
from .signs import INK, seat_colour, standing

#: Longer lists end in "and so many more".
MOST_MOVES = 12
MOST_REASONS = 52
SIGN_WIDTH = 34


class Entry(NamedTuple):
    """A sign drawn about the origin, at most SIGN_WIDTH wide, and its meaning."""

    sign: Element
    words: str


def small(*parts: Element) -> Element:
    """Something of a cell's size, shrunk to a line of text."""
    return moved(0, 0, *parts, scale=0.56)


def swatch(colour: str, text: str, size: float = 11) -> Element:
    """A few signs on a colour."""
    ground = element("rect", x=-16, y=-9, width=32, height=18, rx=3, fill=colour, stroke=FAINT)
    return element("g", ground, label(text, size))


def seat_sign(seat: int, *, doomed: bool = False) -> Element:
    """The seat's number on its colour."""
    disc = outline(None, fill=seat_colour(seat), stroke=INK, stroke_width=1.5)
    sign = small(disc, label(str(seat), 21, font_weight=700))
    if doomed:
        sign.append(strike())
    return sign


def seat_entries(position: Position, voice: Voice = ENGLISH) -> Iterator[Entry]:
    """Each seat's standing."""
    for seat in position.rules.seats:
        yield Entry(seat_sign(seat, doomed=seat in position.doomed), standing(position, seat, voice))


def suit_entries(rules: Rules, voice: Voice = ENGLISH) -> Iterator[Entry]:
    """Each suit's outline and sign."""
    for suit in rules.suits:
        shape = outline(suit, fill="#fff", stroke=INK, stroke_width=1.5)
        yield Entry(small(shape, label(voice.suit_sign(suit), 21, font_weight=700)), voice.suit(suit))


def board_entries(rules: Rules, voice: Voice = ENGLISH) -> Iterator[Entry]:
    """The sign of a blocked cell, and each winning shape."""
    if rules.blocked:
        yield Entry(moved(0, 0, block(), scale=0.42), voice.say("blocked cell"))
    if rules.win == "line":
        for shape in rules.shapes:
            yield Entry(shape_sign(shape), voice.say("winning shape"))


def shape_sign(shape: str) -> Element:
    """A winning shape in small squares, with its gaps faint."""
    rows = shape.split("/")
    width, height = max(map(len, rows)), len(rows)
    squares = (
        element(
            "rect",
            x=x - width / 2,
            y=y - height / 2,
            width=0.88,
            height=0.88,
            fill=INK if sign == "X" else FAINT,
        )
        for y, row in enumerate(rows)
        for x, sign in enumerate(row)
    )
    return moved(0, 0, *squares, scale=min(8, 26 / width, 21 / height))


def icon(sign: Element) -> Element:
    """An entry's sign as a drawing of its own, for a page."""
    return element("svg", sign, viewBox=f"{-SIGN_WIDTH // 2} -12 {SIGN_WIDTH} 24")


def outcome_entries(shown: Outcome | None) -> Iterator[Entry]:
    """What the framed cells are to the variation."""
    if shown:
        yield Entry(moved(0, 0, ring(), scale=0.45), shown.words)


def heat_entries(position: Position, values: Values, voice: Voice = ENGLISH) -> Iterator[Entry]:
    """Each worth on the heat map, with its moves."""
    for kind, moves in by_worth(position, values.items(), voice).items():
        sign = swatch(kind.colour, kind.sign, min(12, 50 / cell_len(kind.sign)))
        on_board = moves[0].kind == "place" and len(moves) > MOST_MOVES
        which = voice.moves(len(moves)) if on_board else voice.listed(moves, MOST_MOVES)
        yield Entry(sign, voice.labelled(kind.meaning, which))


def reason_entries(reasons: Sequence[Reason], voice: Voice, most: int = MOST_REASONS) -> Iterator[Entry]:
    """Each reason, by the letter that marks its cells."""
    for index, reason in enumerate(reasons[:most]):
        yield Entry(badge(reason_letter(index), colour=ACCENT), voice.tell(reason))
    if len(reasons) > most:
        yield Entry(
            element("g"), voice.say("and {count:# more reason|# more reasons}", count=len(reasons) - most)
        )
