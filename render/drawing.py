"""The parts of a drawn board, as SVG elements. ElementTree writes them, so that text stays text."""

import math
from collections.abc import Iterable, Sequence
from itertools import product
from string import ascii_uppercase
from typing import Any, Literal
from xml.etree.ElementTree import Element, tostring

from defusedxml.ElementTree import fromstring
from rich.cells import cell_len

from ..game.geometry import cells_of
from ..game.position import Piece, Position
from ..game.rules import Rules
from ..solver.answer import Reason
from .boxes import boxes_of
from .language import ENGLISH, Voice, printable
from .signs import INK, piece_label, seat_colour

CELL = 44
#: The strip above and to the left of a grid that holds its numbers.
GUTTER = 22
#: The grounds of boxes. Two are enough unless the boxes are a jigsaw.
SHADES = ("#ffffff", "#f4efe3", "#e9f0f6", "#edf4e8", "#f7ecef")
PAPER, FAINT, MUTED, ACCENT = "#fffdf8", "#d5cdbb", "#666a73", "#b3202c"
AIM, WON = "#1c64c4", "#fff1bd"
FONT = "system-ui, 'Segoe UI', 'Helvetica Neue', Arial, 'Noto Sans CJK SC', sans-serif"

#: Each suit's outline: its corners, the angle of the first from straight up, and its radius.
OUTLINES = {
    "rock": (6, 30, 19.0), "paper": (4, 45, 22.0), "scissors": (4, 0, 20.5),
    "metal": (8, 22.5, 18.5), "wood": (4, 45, 22.0), "water": (4, 0, 20.5),
    "fire": (5, 0, 19.5), "earth": (6, 30, 19.0),
}  # fmt: skip


def element(tag: str, *children: Element, text: str | None = None, **attributes: Any) -> Element:
    """An element. In an attribute's name `_` stands for `-`, and a closing `_` is dropped."""
    made = Element(tag)
    for name, value in attributes.items():
        made.set(
            name.rstrip("_").replace("_", "-"),
            f"{round(value, 2):g}" if isinstance(value, float) else str(value),
        )
    made.text = printable(text) if text else None
    made.extend(children)
    return made


def markup(part: Element, method: Literal["html", "xml"] = "html") -> str:
    """An element as text, for a page; with the method "xml", for a file of its own."""
    return tostring(part, encoding="unicode", method=method)


def inline(svg: str) -> Element:
    """A picture file's drawing as a part of a page, where the namespace goes without saying."""
    drawing: Element = fromstring(svg)
    for part in drawing.iter():
        part.tag = part.tag.rpartition("}")[2]
    return drawing


def canvas(width: float, height: float, title: str, *children: Element) -> Element:
    """A whole drawing, with a title for screen readers."""
    return element(
        "svg", element("title", text=title), *children,
        xmlns="http://www.w3.org/2000/svg", viewBox=f"0 0 {width:g} {height:g}", width=width, height=height,
        role="img", font_family=FONT, fill=INK,
    )  # fmt: skip


def moved(x: float, y: float, *children: Element, scale: float = 1) -> Element:
    """A group whose origin is at (x, y)."""
    shrunk = f" scale({scale:g})" if scale != 1 else ""
    return element("g", *children, transform=f"translate({x:g} {y:g}){shrunk}")


def label(text: str, size: float, x: float = 0, y: float = 0, **attributes: Any) -> Element:
    """Text centred on a point."""
    return element(
        "text", text=text, x=x, y=y + size * 0.35, font_size=size, text_anchor="middle", **attributes
    )


def board_size(rules: Rules) -> tuple[int, int]:
    """The width and height of a grid with its numbers."""
    return GUTTER + rules.columns * CELL + 2, GUTTER + rules.rows * CELL + 2


def centre(rules: Rules, cell: int) -> tuple[float, float]:
    """The middle of a cell."""
    row, column = divmod(cell, rules.columns)
    return GUTTER + (column + 0.5) * CELL, GUTTER + (row + 0.5) * CELL


def on_cell(rules: Rules, cell: int, *children: Element) -> Element:
    """A group whose origin is the middle of a cell."""
    return moved(*centre(rules, cell), *children)


def square(inset: float = 0, **attributes: Any) -> Element:
    """A cell's square, about the origin."""
    side = CELL - 2 * inset
    return element("rect", x=-side / 2, y=-side / 2, width=side, height=side, **attributes)


def grid(rules: Rules, tiles: Iterable[Element] = ()) -> Element:
    """The empty board with its numbers. `tiles` lie on the cells and under the rules."""
    boxes = boxes_of(rules.geometry)
    shades, split = boxes.shades(), boxes.split()
    grounds = dict.fromkeys(SHADES, "M0 0")
    walls, tags = "", []
    for row, column in product(range(rules.rows + 1), range(rules.columns + 1)):
        x, y = GUTTER + column * CELL, GUTTER + row * CELL
        if boxes.wall_above(row, column):
            walls += f"M{x} {y}h{CELL}"
        if boxes.wall_left(row, column):
            walls += f"M{x} {y}v{CELL}"
        if box := boxes.at(row, column):
            grounds[SHADES[shades[box] % len(SHADES)]] += f"M{x} {y}h{CELL}v{CELL}h-{CELL}z"
        if box in split:
            tags.append(label(boxes.labels[box], 8, x + 7, y + CELL - 6))
    ruling = [f"M{GUTTER} {GUTTER + row * CELL}h{rules.columns * CELL}" for row in range(rules.rows)]
    ruling += [f"M{GUTTER + column * CELL} {GUTTER}v{rules.rows * CELL}" for column in range(rules.columns)]
    tags += [label(str(i + 1), 12, GUTTER + (i + 0.5) * CELL, 10) for i in range(rules.columns)]
    tags += [label(str(i + 1), 12, 10, GUTTER + (i + 0.5) * CELL) for i in range(rules.rows)]
    return element(
        "g",
        *(element("path", d=cells, fill=shade) for shade, cells in grounds.items()),
        *tiles,
        *(on_cell(rules, cell, block()) for cell in cells_of(rules.geometry.all_cells & ~rules.playable)),
        element("path", d="".join(ruling), stroke=FAINT),
        element("path", d=walls, stroke=INK, stroke_width=2, stroke_linecap="square", class_="walls"),
        element("g", *tags, fill=MUTED),
    )


def block() -> Element:
    """The hatched square of a blocked cell, about the origin."""
    half, hatching = CELL // 2, ""
    for length in range(CELL // 4, CELL + 1, CELL // 4):
        hatching += f"M{-half} {length - half}l{length} {-length}M{half} {half - length}l{-length} {length}"
    strokes = element("path", d=hatching, stroke=INK, stroke_width=1.2)
    return element("g", square(fill="#a4a7ae"), strokes, class_="blocked")


def outline(suit: str | None, **attributes: Any) -> Element:
    """A suit's shape about the origin; a disc for a piece without a suit."""
    if suit is None:
        return element("circle", r=17, **attributes)
    corners, first, radius = OUTLINES[suit]
    angles = (math.radians(first + 360 * i / corners) for i in range(corners))
    points = " ".join(f"{radius * math.sin(a):.1f},{-radius * math.cos(a):.1f}" for a in angles)
    return element("polygon", points=points, stroke_linejoin="round", **attributes)


def token(rules: Rules, piece: Piece, voice: Voice = ENGLISH, *, lifted: bool = False) -> Element:
    """A piece about the origin. A lifted one is a dashed outline."""
    text, suit = piece_label(rules, piece, voice), rules.suits[piece.suit] if rules.suits else None
    size = {1: 20, 2: 16, 3: 14}.get(cell_len(text), 12)
    if lifted:
        shape = outline(suit, fill="none", stroke=MUTED, stroke_width=1.2, stroke_dasharray="3 3")
        return element("g", shape, label(text, size, fill=MUTED))
    shape = outline(suit, fill=seat_colour(piece.seat), stroke=INK, stroke_width=1.5)
    return element("g", shape, label(text, size, font_weight=700))


def strike() -> Element:
    """The stroke across a doomed seat's piece."""
    return element("path", d="M-17 17L-8 8M8 -8L17 -17M-17 -17L-8 -8M8 8L17 17", stroke=INK, stroke_width=2.5)


def board(
    position: Position, under: Iterable[Element] = (), over: Iterable[Element] = (), voice: Voice = ENGLISH
) -> Element:
    """The grid, the winning line and the pieces, between two layers of marks."""
    return element("g", grid(position.rules, under), *winning_band(position), *tokens(position, voice), *over)


def diagram(position: Position, under: Iterable[Element], voice: Voice) -> Element:
    """The board as a whole drawing, without a title."""
    return canvas(*board_size(position.rules), "", board(position, under, voice=voice))


def tokens(position: Position, voice: Voice = ENGLISH) -> list[Element]:
    """Every piece on its cell."""
    rules, drawn = position.rules, []
    for cell, piece in position.pieces().items():
        drawn.append(group := on_cell(rules, cell, token(rules, piece, voice)))
        if piece.seat in position.doomed:
            group.append(strike())
    return drawn


def winning_band(position: Position) -> list[Element]:
    """A band along the winner's line; for a shape, a tile on each cell. Nothing if no line has won."""
    rules, line = position.rules, position.ending.line
    if not line:
        return []
    if not rules.geometry.is_run(line):
        return [
            on_cell(rules, cell, square(1, rx=6, fill=WON, stroke=INK, stroke_width=2, class_="won"))
            for cell in cells_of(line)
        ]
    points = " ".join("{:g},{:g}".format(*centre(rules, cell)) for cell in cells_of(line))
    return [
        element(
            "path",
            d=f"M{points} l0,0",
            fill="none",
            stroke=colour,
            stroke_width=width,
            stroke_linecap="round",
        )
        for colour, width in ((INK, 43), (WON, 39))
    ]


def ring() -> Element:
    """The dashed frame of a cell that a variation is about."""
    return square(1.5, rx=12, fill="none", stroke=AIM, stroke_width=3, stroke_dasharray="6 4")


def rings(rules: Rules, cells: int) -> list[Element]:
    """That frame around each of these cells."""
    return [on_cell(rules, cell, ring()) for cell in cells_of(cells)]


def badge(text: str, x: float = 0, y: float = 0, colour: str = INK) -> Element:
    """A small dark tag: a move's number, or a reason's letter."""
    width = max(15, 6.2 * len(text) + 6)
    pill = element("rect", x=-width / 2, y=-7.5, width=width, height=15, rx=7.5, fill=colour, stroke="#fff")
    return moved(x, y, pill, label(text, 10, fill="#fff", font_weight=700))


def reason_letter(index: int) -> str:
    """A, B, ... Z, AA, AB, ..."""
    rounds, last = divmod(index, len(ascii_uppercase))
    return (reason_letter(rounds - 1) if rounds else "") + ascii_uppercase[last]


def reason_marks(rules: Rules, reasons: Sequence[Reason]) -> list[Element]:
    """A frame around each cell that a reason names, with the first reasons' letters."""
    letters: dict[int, list[str]] = {}
    for index, reason in enumerate(reasons):
        for cell in dict.fromkeys(reason.cells):
            letters.setdefault(cell, []).append(reason_letter(index))
    marks = []
    for cell, names in sorted(letters.items()):
        text = ",".join(names[:2]) + ("…" if len(names) > 2 else "")
        frame = square(2.5, rx=4, fill="none", stroke=ACCENT, stroke_width=2)
        marks.append(on_cell(rules, cell, frame, badge(text, -16 + 3 * len(text), -14, ACCENT)))
    return marks
