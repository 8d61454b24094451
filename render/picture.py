"""A position or an answer as one SVG picture."""

from collections.abc import Sequence
from xml.etree.ElementTree import Element

from ..game.geometry import cells_of
from ..game.moves import Move
from ..game.position import Piece, Position
from ..solver.answer import Reason
from . import drawing, legend
from .drawing import MUTED, badge, element, moved, on_cell, token
from .heat import Values, heat_tiles
from .language import ENGLISH, Voice
from .legend import Entry
from .outcome import outcome
from .sheet import Column, sheet
from .signs import INK, state_of_play

NARROWEST = 340
#: A longer variation lists only its first and last moves.
MOST_LISTED, END_LISTED = 100, 20


def svg(
    position: Position,
    *,
    variation: Sequence[Move] = (),
    values: Values | None = None,
    reasons: Sequence[Reason] = (),
    at_end: Sequence[Reason] = (),
    caption: str = "",
    voice: Voice = ENGLISH,
) -> str:
    """The position, with a heat map of `values` and the `reasons` marked; the variation's moves numbered.

    A variation is drawn on a second board if the first has marks of its own, or a line that is not open yet.
    The reasons `at_end` are marked on that board.
    """
    rules, values, panels = position.rules, values or {}, []
    shown = outcome(position, variation, voice)
    shown = shown if shown and shown.opens_at else None
    if values or reasons or shown or not variation:
        marks = [*drawing.rings(rules, shown.cells if shown else 0), *drawing.reason_marks(rules, reasons)]
        heading = state_of_play(position, voice)
        if values:
            heading = voice.paragraph(heading, voice.say("After each move:"))
        panels.append(panel := _panel(position, heat_tiles(position, values, voice), marks, heading, voice))
        heat = legend.heat_entries(position, values, voice)
        panel.explain([*legend.outcome_entries(shown), *heat, *legend.reason_entries(reasons, voice)])
        panel.tabulate(legend.seat_entries(position, voice))
    if variation:
        panels.append(_variation_panel(position, variation, at_end, voice))
    for panel in panels:
        panel.tabulate(legend.suit_entries(rules, voice))
        panel.tabulate(legend.board_entries(rules, voice))
    return sheet(caption, panels, voice)


def _variation_panel(
    position: Position, variation: Sequence[Move], reasons: Sequence[Reason], voice: Voice
) -> Column:
    """The board at the variation's end. A piece has the number of the move that placed or lifted it."""
    rules, listed = position.rules, []
    numbers: dict[int, int] = {}
    lifted: dict[int, Piece] = {}
    for number, move in enumerate(variation, 1):
        listed.append(Entry(legend.seat_sign(position.turn), f"{number}. {voice.word(move)}"))
        after = position.after(move)
        for cell in cells_of(position.occupied ^ after.occupied):
            numbers[cell] = number
            if piece := position.piece_at(cell):
                lifted[cell] = piece
            else:
                lifted.pop(cell, None)
        position = after
    if len(variation) > MOST_LISTED:  # only what the listed moves lifted, or outlines would fill the board
        for cell in [cell for cell in lifted if numbers[cell] <= len(variation) - END_LISTED]:
            del lifted[cell], numbers[cell]
    marks = [on_cell(rules, cell, token(rules, piece, voice, lifted=True)) for cell, piece in lifted.items()]
    marks += drawing.reason_marks(rules, reasons)
    for cell, number in numbers.items():
        tag = badge(str(number), 16 - 2 * len(str(number)), -14, MUTED if cell in lifted else INK)
        marks.append(on_cell(rules, cell, tag))
    played, state = voice.moves(len(variation)), state_of_play(position, voice)
    heading = voice.say("After {moves}: {state}", moves=played, state=state)
    panel = _panel(position, [], marks, heading, voice)
    panel.explain(list(legend.reason_entries(reasons, voice)))
    if len(listed) > MOST_LISTED:
        listed[END_LISTED:-END_LISTED] = [
            Entry(element("g"), f"… {voice.moves(len(listed) - 2 * END_LISTED)} …")
        ]
    panel.tabulate(listed)
    if any(position.status(seat) != "active" for seat in rules.seats):
        panel.write(voice.say("The seats at the end"), font_weight=600)
        panel.add(6)
        panel.tabulate(legend.seat_entries(position, voice))
    key = [Entry(badge("n"), voice.say("placed by move n"))]
    if lifted:
        ghost = drawing.outline(None, fill="none", stroke=MUTED, stroke_width=2, stroke_dasharray="5 5")
        key.append(Entry(legend.small(ghost), voice.say("lifted by move n")))
    panel.tabulate(key)
    return panel


def _panel(
    position: Position, tiles: list[Element], marks: list[Element], heading: str, voice: Voice
) -> Column:
    """A column that begins with a board and a heading."""
    width, height = drawing.board_size(position.rules)
    panel = Column(max(width, NARROWEST))
    panel.add(height + 12, moved((panel.width - width) / 2, 0, drawing.board(position, tiles, marks, voice)))
    panel.write(heading, font_weight=600)
    panel.add(6)
    return panel
