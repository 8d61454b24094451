"""A position or an answer as one SVG picture."""

import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from xml.etree.ElementTree import Element, tostring

from ...game.geometry import cells_of
from ...game.moves import Move
from ...game.position import Piece, Position
from ...solver.answer import Reason
from . import drawing, legend
from .drawing import MUTED, PAPER, badge, element, moved, on_cell, token
from .heat import Values, heat_tiles
from .legend import SIGN_WIDTH, Entry
from .signs import counted, printable, standing, state_of_play

MARGIN = 20
NARROWEST = 340
TEXT_SIZE, CAPTION_SIZE, LINE_HEIGHT = 13, 17, 24
#: A longer variation lists only its first and last moves; a longer caption is cut.
MOST_LISTED = 60
MOST_CAPTION = 1000


def svg(
    position: Position,
    *,
    variation: Sequence[Move] = (),
    values: Values | None = None,
    reasons: Sequence[Reason] = (),
    caption: str = "",
) -> str:
    """The position, with a heat map of `values` and the `reasons` marked; the variation's moves numbered.

    A variation is drawn on a second board if the first has marks of its own.
    """
    width = max(drawing.board_size(position.rules)[0], NARROWEST)
    panels = []
    if values or reasons or not variation:
        panels.append(_position_panel(Column(width), position, values or {}, reasons))
    if variation:
        panels.append(_variation_panel(Column(width), position, variation))
    heading = Column(len(panels) * (width + MARGIN) - MARGIN)
    heading.write(caption[:MOST_CAPTION] + "…" * (len(caption) > MOST_CAPTION), CAPTION_SIZE, font_weight=600)
    top = MARGIN + heading.height + (8 if caption else 0)
    picture = drawing.canvas(
        heading.width + 2 * MARGIN,
        top + max(panel.height for panel in panels) + MARGIN - 6,
        caption or state_of_play(position),
        element("rect", width="100%", height="100%", rx=10, fill=PAPER),
        moved(MARGIN, MARGIN - 4, *heading.parts),
        *(moved(MARGIN + i * (width + MARGIN), top, *panel.parts) for i, panel in enumerate(panels)),
    )
    return tostring(picture, encoding="unicode") + "\n"


class Column:
    """Drawings and text, stacked from the top."""

    def __init__(self, width: float) -> None:
        self.width, self.height = width, 0.0
        self.parts: list[Element] = []

    def add(self, height: float, *parts: Element) -> None:
        """Put these below what is there."""
        self.parts.append(moved(0, self.height, *parts))
        self.height += height

    def write(self, text: str, size: float = TEXT_SIZE, indent: float = 0, **attributes: object) -> None:
        """Add a paragraph."""
        for line in _wrapped(printable(text), (self.width - indent) / size):
            self.add(size + 6, element("text", text=line, x=indent, y=size + 1, font_size=size, **attributes))

    def explain(self, entries: Iterable[Entry]) -> None:
        """Add entries one below another."""
        for sign, words in entries:
            self.add(0, moved(SIGN_WIDTH / 2, 9.5, sign))
            self.write(words, indent=SIGN_WIDTH + 6)
            self.add(LINE_HEIGHT - TEXT_SIZE - 6)
        self.add(4)

    def tabulate(self, entries: Sequence[Entry]) -> None:
        """Add short entries in as many columns as fit."""
        widest = max((_ems(entry.words) * TEXT_SIZE + SIGN_WIDTH + 2 for entry in entries), default=1)
        across = max(1, int(self.width // widest))
        for first in range(0, len(entries), across):
            row = [
                moved(
                    i * self.width / across + SIGN_WIDTH / 2, 9.5, sign,
                    element("text", text=words, x=15, y=4.5, font_size=TEXT_SIZE),
                )
                for i, (sign, words) in enumerate(entries[first : first + across])
            ]  # fmt: skip
            self.add(LINE_HEIGHT, *row)
        self.add(4 if entries else 0)


def _position_panel(panel: Column, position: Position, values: Values, reasons: Sequence[Reason]) -> Column:
    rules = position.rules
    marks = drawing.reason_marks(rules, reasons)
    _add_board(panel, position, heat_tiles(position, values), marks)
    panel.write(state_of_play(position) + " After each move:" * bool(values), font_weight=600)
    panel.add(6)
    panel.explain([*legend.heat_entries(position, values), *legend.reason_entries(reasons)])
    _add_seats(panel, position)
    panel.tabulate(list(legend.suit_entries(rules)))
    return panel


def _variation_panel(panel: Column, position: Position, variation: Sequence[Move]) -> Column:
    """The board at the variation's end. A piece has the number of the move that placed or lifted it."""
    rules, listed = position.rules, []
    numbers: dict[int, int] = {}
    lifted: dict[int, Piece] = {}
    for number, move in enumerate(variation, 1):
        listed.append(Entry(legend.seat_sign(position.turn), f"{number}. {move}"))
        after = position.after(move)
        for cell in cells_of(position.occupied ^ after.occupied):
            numbers[cell] = number
            if piece := position.piece_at(cell):
                lifted[cell] = piece
            else:
                lifted.pop(cell, None)
        position = after
    marks = [on_cell(rules, cell, token(rules, piece, lifted=True)) for cell, piece in lifted.items()]
    marks += [
        on_cell(
            rules,
            cell,
            badge(str(number), 16 - 2 * len(str(number)), -14, MUTED if cell in lifted else drawing.INK),
        )
        for cell, number in numbers.items()
    ]
    _add_board(panel, position, [], marks)
    panel.write(f"After {counted(len(variation), 'move')}: {state_of_play(position)}", font_weight=600)
    panel.add(6)
    _add_moves(panel, listed)
    if any(position.status(seat) != "active" for seat in rules.seats):
        panel.write("The seats at the end", font_weight=600)
        panel.add(6)
        _add_seats(panel, position)
    key = [Entry(badge("n"), "placed by move n")]
    if lifted:
        ghost = drawing.outline(None, fill="none", stroke=MUTED, stroke_width=2, stroke_dasharray="5 5")
        key.append(Entry(legend.small(ghost), "lifted by move n"))
    panel.tabulate(key)
    panel.tabulate(list(legend.suit_entries(rules)))
    return panel


def _add_board(panel: Column, position: Position, tiles: list[Element], marks: list[Element]) -> None:
    width, height = drawing.board_size(position.rules)
    layers = [
        drawing.grid(position.rules, tiles),
        *drawing.winning_stroke(position),
        *drawing.tokens(position),
    ]
    panel.add(height + 12, moved((panel.width - width) / 2, 0, *layers, *marks))


def _add_seats(panel: Column, position: Position) -> None:
    panel.tabulate([Entry(legend.seat_sign(seat), standing(position, seat)) for seat in position.rules.seats])


def _add_moves(panel: Column, listed: list[Entry]) -> None:
    if len(listed) > MOST_LISTED:
        end = MOST_LISTED // 3
        panel.tabulate(listed[:end])
        panel.write(f"… {counted(len(listed) - 2 * end, 'move')} …", indent=SIGN_WIDTH, fill=MUTED)
        panel.add(8)
        listed = listed[-end:]
    panel.tabulate(listed)


def _ems(text: str) -> float:
    """A generous guess at the width of text, in ems: the viewer chooses the font."""
    return sum(
        1.0
        if unicodedata.east_asian_width(sign) in "WF" or sign in "MWmw@%"
        else 0.36
        if sign in " .,:;'ijlt"
        else 0.64
        for sign in text
    )


def _wrapped(text: str, ems: float) -> Iterator[str]:
    """Lines of at most this width, broken at spaces where there are any: Chinese has none."""
    line = ""
    for sign in text:
        line += sign
        if _ems(line) > ems:
            head, space, tail = line.rpartition(" ")
            yield head if space else line[:-1]
            line = tail if space else sign
    if line:
        yield line
