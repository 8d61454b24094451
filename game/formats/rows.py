"""Rows of cells as they pile up: which of them are rules, and where one grid ends and the next begins."""

from string import ascii_lowercase
from typing import NamedTuple

from ..rules import MAX_SIDE
from .board import USUAL_SIDES, usual_width
from .cells import BLANKS
from .line_kinds import Shape

#: Past this many lines, even with a rule between each two rows, there is no telling grids apart.
MOST_LINES = 4 * MAX_SIDE


class Gap(NamedTuple):
    """What lies between two rows. A grid cannot have a wider gap inside it than at its ends."""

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
    label: int | None = None

    @property
    def filler(self) -> str | None:
        """The one sign of a line that may be an empty row or may be a rule: a dash, `_` or an empty field."""
        sign = self.cells[0]
        return sign if sign in ("-", "_", "") and self.cells.count(sign) == len(self.cells) else None


def finished_grids(rows: list[Row], shape: Shape, gap: Gap | None) -> list[list[Row]] | None:
    """The grids that the rows make if a row follows after `gap`, or None if it may belong to them.

    With None for `gap` the rows have ended. A grid with a row too few or too many is told from the whole one
    after it by the width of the gaps, so that bands of two grids are never joined into one.
    """
    kept, below = _without_rules(rows, shape)
    if not kept:
        return [] if gap is None else None
    kept = _without_coordinates(kept, shape)
    height = shape[0] or _height(kept)
    grid = _without_fillers(kept, height)

    def stands_apart(candidate: list[Row]) -> bool:
        return gap is None or gap.plus(below) >= max(_widest_gap(candidate), RULE_LINE)

    if len(grid) == height:
        return [grid] if stands_apart(grid) else None
    bad, last = kept[:-height], kept[-height:]
    if bad and last[0].gap > _widest_gap(last) and stands_apart(last):
        return [bad, last]
    return [kept] if gap is None else None


def cell_rows(grid: list[Row], shape: Shape) -> list[list[str]]:
    """The cells of a finished grid, less the empty column that a separator at each row's end leaves."""
    width = shape[1] or len(grid)
    trailing = all(len(row.cells) == width + 1 and not row.cells[-1] for row in grid)
    return [[cell or "." for cell in (row.cells[:-1] if trailing else row.cells)] for row in grid]


def _widest_gap(rows: list[Row]) -> Gap:
    return max((row.gap for row in rows[1:]), default=NO_GAP)


def _height(rows: list[Row]) -> int:
    """A grid that does not state its shape is square."""
    width = usual_width(len(row.cells) for row in rows)
    return width - (
        width not in USUAL_SIDES and width - 1 in USUAL_SIDES and not any(r.cells[-1] for r in rows)
    )


def _without_rules(rows: list[Row], shape: Shape) -> tuple[list[Row], Gap]:
    """The rows, less the lines of fillers that are not written as the grid's rows are; and the gap below."""
    models = [row for row in rows if row.filler is None]
    if not models:
        models = rows if len(rows) >= min(3, shape[0] or 3) else []
    width = usual_width(len(row.cells) for row in models) if models else 0
    models = [row for row in models if len(row.cells) == width]
    blanks = {cell for row in models for cell in row.cells} & BLANKS
    spacings = {len(row.text.split()) for row in models}
    kept, gap = [], NO_GAP
    for row in rows:
        gap = gap.plus(row.gap)
        alike = len(row.cells) == width and (row.filler in blanks or not blanks)
        if row.filler is None or (alike and (not row.filler or len(row.text.split()) in spacings)):
            kept.append(row._replace(gap=gap))
            gap = NO_GAP
        else:
            gap = gap.plus(RULE_LINE)
    return kept, gap


def _without_fillers(rows: list[Row], height: int) -> list[Row]:
    """Too many rows, less the fillers, if there is only one way to take them for rules or margins."""
    filled = [index for index, row in enumerate(rows) if row.filler is None]
    if len(rows) <= height:
        return rows
    if len(filled) == height:
        return [rows[index] for index in filled]
    if not filled or any(row.filler for row in rows):
        return rows
    starts = [
        start for start in range(len(rows) - height + 1) if start <= filled[0] <= filled[-1] < start + height
    ]
    return rows[starts[0] :][:height] if len(starts) == 1 else rows


def _without_coordinates(rows: list[Row], shape: Shape) -> list[Row]:
    """The rows without a first column that counts them, and then without a first row that counts columns."""
    width = len(rows[-1].cells) - 1
    if not (width == shape[1] if shape[1] else width in USUAL_SIDES):
        return rows
    counts = [[str(number) for number in range(first, first + MAX_SIDE + 1)] for first in (1, 0)]
    top = [cell for cell in rows[0].cells if cell not in ("", ".")]
    body = rows[1:] if any(top == count[:width] for count in counts) else rows
    for candidate in (body, rows):
        labels = [row.cells[0].lower() for row in candidate]
        if len(labels) > 1 and any(
            labels == list(count[: len(labels)]) for count in [*counts, ascii_lowercase]
        ):
            if all(len(row.cells) == width + 1 for row in candidate):
                return [row._replace(cells=row.cells[1:]) for row in candidate]
    return rows
