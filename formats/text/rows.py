"""Rows of cells as they pile up: which of them are rules, and where one grid ends and the next begins."""

import re
from itertools import pairwise
from string import ascii_lowercase, ascii_uppercase
from typing import NamedTuple

from ...game.errors import Unreadable
from ...game.rules import MAX_SIDE
from ..grid import Shape, usual_width
from ..row_cells import split_cells
from ..seat_signs import BLANKS, FILLERS, GAME_SIDES, USUAL_SIDES


class Gap(NamedTuple):
    """What lies between two rows. Bands and grids are often set apart by different gaps."""

    empty: int = 0
    rules: int = 0

    def plus(self, other: "Gap") -> "Gap":
        return Gap(self.empty + other.empty, self.rules + other.rules)


NO_GAP, EMPTY_LINE, RULE_LINE = Gap(), Gap(empty=1), Gap(rules=1)


class Row(NamedTuple):
    """A line of cells, and the gap above it."""

    line: int
    text: str
    cells: tuple[str, ...]
    gap: Gap = NO_GAP
    #: The number that a label such as r3 gives it.
    label: int | None = None
    #: A comment lies in the gap.
    noted: bool = False

    @property
    def filler(self) -> str | None:
        """The one sign of a line that may be an empty row or may be a rule, such as a dash."""
        sign = self.cells[0]
        return sign if sign in FILLERS and self.cells.count(sign) == len(self.cells) else None


Rows = list[Row]


class Pile:
    """The rows since the last grid. Its methods give the grids that have ended, and then start afresh."""

    def __init__(self) -> None:
        self.rows: Rows = []

    def add(self, row: Row, shape: Shape) -> list[Rows]:
        """Add a row. A spreadsheet's empty row below a whole grid is the line between two grids."""
        if row.filler == "" and self.rows and self.rows[0].filler is None and self.is_whole(shape):
            return self.end(shape)
        if _stated_side(row) and self.rows and self.is_whole(shape):
            grids = self.end(shape)
            self.rows.append(row)
            return grids
        may_be_new = row.gap != NO_GAP or (self.rows and self.rows[-1].filler is not None)
        grids = self.end_at(row.gap, shape) if may_be_new else []
        self.rows.append(row)
        return grids

    def is_whole(self, shape: Shape) -> bool:
        """Whether the rows end with a whole grid."""
        return bool(_whole_grids(*_tidy(self.rows, shape)[:2]))

    def end_at(self, gap: Gap, shape: Shape) -> list[Rows]:
        """End here if the rows are whole, unless the gaps hint that they are bands of two grids."""
        rows, height, below = _tidy(self.rows, shape)
        grids = _whole_grids(rows, height)
        if not grids or (gap := gap.plus(below)) == NO_GAP or (len(rows) == 1 and _stated_side(rows[0])):
            return []
        inner = inner_gaps(grids[-1])
        if gap in inner and (len(inner) > 1 or len(grids) > 1 or not gap.empty):
            return []
        self.rows = []
        return grids

    def end(self, shape: Shape) -> list[Rows]:
        """End here, whole or not."""
        rows, height, _ = _tidy(self.rows, shape)
        self.rows = []
        return _whole_grids(rows, height) or ([rows] if rows else [])


def without_margins(grid: Rows, shape: Shape) -> Rows:
    """A spreadsheet's grid, less the empty rows and columns round it. Raises Unreadable if in doubt."""
    width = len(grid[0].cells)
    if not any("" in row.cells for row in grid) or any(len(row.cells) != width for row in grid):
        return grid
    filled = {(y, x): cell for y, row in enumerate(grid) for x, cell in enumerate(row.cells) if cell}
    # A Sudoku's digits tell its side. Failing that, a separator at each row's end leaves one column.
    digits = {int(cell) for cell in filled.values() if cell.isdecimal() and len(cell) < 3} - {0}
    side = max(digits, default=0)
    if side not in USUAL_SIDES or len(digits) < side - 1 or (width in GAME_SIDES and len(grid) != side):
        side = len(grid) if width == len(grid) + 1 and width not in GAME_SIDES else 0
    if width == len(grid) + 1 and len(grid) in GAME_SIDES:
        side = len(grid)
    height, across = shape.rows or side, shape.columns or side
    tops = [y for y in range(len(grid) - height + 1) if all(y <= at < y + height for at, _ in filled)]
    lefts = [x for x in range(width - across + 1) if all(x <= at < x + across for _, at in filled)]
    if not (height and across and tops and lefts) or (width == across and len(tops) > 1):
        return grid
    if len(tops) > 1 or (len(lefts) > 1 and (lefts[0] or width > across + 1)):
        first, last = (f"{ascii_uppercase[lefts[i] % 26]}{grid[tops[i]].line}" for i in (0, -1))
        raise Unreadable(
            "the grid may start at {first} or at {last}; put a . in its first and last cells",
            first=first,
            last=last,
        )
    return [row._replace(cells=row.cells[lefts[0] :][:across]) for row in grid[tops[0] :][:height]]


def frame_of(grid: Rows) -> tuple[int, int]:
    """The rows between two rules and the cells between two bars; 0 where there are none or they vary."""
    bands, widths = band_heights(grid), set()
    for row in grid:
        text = row.text.strip(" \t|")
        bar = r"[|!]" if "|" in text else r"\s{2,}|!" if len(text.split()) == len(row.cells) else r"\s+|!"
        groups = re.split(bar, text)
        widths.add(len(split_cells(groups[-1])) if 1 < len(groups) < len(row.cells) else 0)
    height = bands[0] if len(set(bands)) == 1 < len(bands) < len(grid) else 0
    return height, widths.pop() if len(widths) == 1 else 0


def _tidy(rows: Rows, shape: Shape) -> tuple[Rows, int, Gap]:
    """The rows without rules and coordinates, how many of them a grid has, and the gap below."""
    rows, below = _without_rules(rows, shape)
    if not rows:
        return [], 1, below
    if len(rows) > 1 and _stated_side(rows[0]) == usual_width(len(row.cells) for row in rows[1:]):
        rows = rows[1:]
    rows = _without_coordinates(rows, shape)
    width = usual_width(len(row.cells) for row in rows)
    trailing = width not in GAME_SIDES and width - 1 in USUAL_SIDES and not any(r.cells[-1] for r in rows)
    return rows, shape.rows or width - trailing, below


def _stated_side(row: Row) -> int | None:
    """The side of the grid below, if the line is just that: 9, 9 9 or 9x9."""
    stated = len(row.cells) < 6 and re.fullmatch(
        r"\s*([4-9]|1[0-9]|2[0-5])(?:(?:\s*[x×X]\s*|\s+)\1)?\s*", row.text
    )
    return int(stated[1]) if stated else None


def _whole_grids(rows: Rows, height: int) -> list[Rows]:
    """One whole grid; or one with a row too few or too many, and the whole one that stands apart below it."""
    if len(grid := _without_fillers(rows, height)) == height:
        return [grid]
    faulty, last = rows[:-height], rows[-height:]
    return [faulty, last] if faulty and last[0].gap > max(inner_gaps(last), default=NO_GAP) else []


def inner_gaps(rows: Rows) -> set[Gap]:
    """The kinds of gap between the rows."""
    return {row.gap for row in rows[1:]} - {NO_GAP}


def band_heights(rows: Rows) -> tuple[int, ...]:
    """How many rows lie between each two gaps."""
    tops = [index for index, row in enumerate(rows) if row.gap != NO_GAP or not index]
    return tuple(below - top for top, below in pairwise([*tops, len(rows)]))


def _without_rules(rows: Rows, shape: Shape) -> tuple[Rows, Gap]:
    """The rows, less the lines of fillers that are not written as the grid's rows are; and the gap below."""
    models = [row for row in rows if row.filler is None]
    if not models and len(rows) >= min(3, shape.rows or 3):
        models = rows
    width = usual_width(len(row.cells) for row in models) if models else 0
    models = [row for row in models if len(row.cells) == width]
    blanks = {cell for row in models for cell in row.cells} & (BLANKS | FILLERS)
    spacings = {len(row.text.split()) for row in models}
    kept, gap = [], NO_GAP
    for row in rows:
        gap = gap.plus(row.gap)
        alike = len(row.cells) == width and (
            row.filler in blanks or not (blanks or (row.filler in ("*", "+") and models[0].filler is None))
        )
        if row.filler is None or (alike and (not row.filler or len(row.text.split()) in spacings)):
            kept.append(row._replace(gap=gap))
            gap = NO_GAP
        else:
            gap = gap.plus(RULE_LINE)
    return kept, gap


def _without_fillers(rows: Rows, height: int) -> Rows:
    """Too many rows, less the fillers, if there is only one way to take them for rules or margins."""
    filled = [index for index, row in enumerate(rows) if row.filler is None]
    if len(filled) == height:
        return [rows[index] for index in filled]
    if not filled or any(row.filler for row in rows):
        return rows
    tops = [top for top in range(len(rows) - height + 1) if top <= filled[0] and filled[-1] < top + height]
    return rows[tops[0] :][:height] if len(tops) == 1 else rows


def _without_coordinates(rows: Rows, shape: Shape) -> Rows:
    """The rows without a first column that counts them, and then without a first row that counts columns."""
    width = len(rows[-1].cells) - 1
    if width not in ([shape.columns] if shape.columns else USUAL_SIDES):
        return rows
    counts = [[str(number) for number in range(first, first + MAX_SIDE)] for first in (1, 0)]
    top = [cell for cell in rows[0].cells if cell not in ("", ".")]
    counts_columns = any(top == count[:width] for count in counts)
    bodies = [rows[1:], rows] if counts_columns else [rows]
    for body in bodies:
        labels = [row.cells[0].lower() for row in body]
        counted = any(labels == count[: len(body)] for count in [*counts, list(ascii_lowercase)])
        if (
            counted
            and 1 < len(body) <= (shape.rows or width)
            and all(len(row.cells) == width + 1 for row in body)
        ):
            return [row._replace(cells=row.cells[1:]) for row in body]
    return rows
