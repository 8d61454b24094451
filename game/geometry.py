"""Cells, rows, columns, boxes and lines.

A cell is a number, counted row by row from 0. A set of cells is an integer with one bit for each.
"""

from collections.abc import Iterable, Iterator
from functools import cached_property, lru_cache, reduce
from itertools import pairwise
from operator import or_
from typing import NamedTuple

UNIT_KINDS = ("row", "column", "box")
#: The (down, across) steps of each setting of `directions`.
STEPS = {"diagonal": [(1, 1), (1, -1)], "straight": [(0, 1), (1, 0)]}
STEPS["all"] = STEPS["diagonal"] + STEPS["straight"]


def cells_of(cells: int) -> Iterator[int]:
    """The members of a set of cells, in row-major order."""
    while cells:
        lowest = cells & -cells
        yield lowest.bit_length() - 1
        cells ^= lowest


def cell_set(cells: Iterable[int]) -> int:
    """The set that holds these cells."""
    members = 0
    for cell in cells:
        members |= 1 << cell
    return members


def union(sets: Iterable[int]) -> int:
    """The cells that are in any of these sets."""
    return reduce(or_, sets, 0)


class Unit(NamedTuple):
    """A row, a column or a box. `kind` indexes UNIT_KINDS, and a rule set's limits."""

    kind: int
    #: Its number from 1, or the sign of a region.
    label: int | str
    cells: int

    def __str__(self) -> str:
        return f"{UNIT_KINDS[self.kind]} {self.label}"


class Geometry:
    """The shape of a board."""

    def __init__(self, rows: int, columns: int, box: tuple[int, int], regions: tuple[str, ...] = ()) -> None:
        self.rows, self.columns, self.size = rows, columns, rows * columns
        self.all_cells = (1 << self.size) - 1
        #: A box's rows and columns; None where the boxes are regions.
        self.box = None if regions else box
        boxes: list[int | str] = list("".join(regions)) or [
            row // box[0] * (columns // box[1]) + column // box[1] + 1
            for row in range(rows)
            for column in range(columns)
        ]
        places = [(cell // columns + 1, cell % columns + 1, boxes[cell]) for cell in range(self.size)]
        members: dict[tuple[int, int | str], int] = {}
        for cell, place in enumerate(places):
            for key in enumerate(place):
                members[key] = members.get(key, 0) | 1 << cell
        units = {key: Unit(*key, cells) for key, cells in sorted(members.items())}
        self.units = tuple(units.values())
        self.boxes = tuple(unit for unit in self.units if UNIT_KINDS[unit.kind] == "box")
        #: Each cell's row, column and box.
        self.units_at = tuple(tuple(units[key] for key in enumerate(place)) for place in places)

    @cached_property
    def cells(self) -> dict[str, int]:
        """Each cell by its name."""
        return {self.name(cell): cell for cell in range(self.size)}

    def name(self, cell: int) -> str:
        """A cell as it is written: r4c5."""
        row, column = divmod(cell, self.columns)
        return f"r{row + 1}c{column + 1}"

    def names(self, cells: int) -> tuple[str, ...]:
        """The names of a set of cells."""
        return tuple(map(self.name, cells_of(cells)))

    # A move changes one seat's pieces and one suit's, so most calls repeat.
    @lru_cache(maxsize=4096)  # noqa: B019
    def full(self, pieces: int, limit: tuple[int, int, int]) -> int:
        """The cells of every row, column and box in which `pieces` has reached its limit."""
        closed = 0
        for kind, _, cells in self.units:
            if (pieces & cells).bit_count() >= limit[kind]:
                closed |= cells
        return closed

    def overfull(self, pieces: int, limit: tuple[int, int, int]) -> list[Unit]:
        """The rows, columns and boxes in which `pieces` exceeds its limit."""
        return [unit for unit in self.units if (pieces & unit.cells).bit_count() > limit[unit.kind]]

    def is_run(self, cells: int) -> bool:
        """Whether some cells are consecutive along one row, column or diagonal."""
        places = [divmod(cell, self.columns) for cell in cells_of(cells)]
        steps = {(b[0] - a[0], b[1] - a[1]) for a, b in pairwise(places)}
        return len(steps) <= 1 and steps <= {*STEPS["all"]}

    def runs(self, length: int, steps: Iterable[tuple[int, int]]) -> Iterator[int]:
        """Every set of `length` consecutive cells along one of the (down, across) steps."""
        for down, across in steps:
            for cell in range(self.size):
                row, column = divmod(cell, self.columns)
                last_row, last_column = row + down * (length - 1), column + across * (length - 1)
                if last_row < self.rows and 0 <= last_column < self.columns:
                    yield cell_set(cell + i * (down * self.columns + across) for i in range(length))


#: One shared Geometry for each shape.
geometry_of = lru_cache(maxsize=64)(Geometry)
