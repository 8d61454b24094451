"""A whole grid on one line, among whatever stands beside it: a name, a rating, a solution."""

import math
import re
from collections.abc import Sequence

from ...game.errors import Unreadable
from ...game.message import Message
from ...game.rules import MAX_SIDE
from ..grid import Shape
from ..keys import KEYS, REMARKS, spellings
from ..pencil_marks import is_pencil_marks
from ..region_maps import region_rows
from ..row_cells import split_signs
from ..seat_signs import BLANKS, FILLERS, USUAL_SIDES, is_cell, is_lettered
from ..spelling import quoted

TWO_GRIDS = Message(
    "the line has two grids, which may be two puzzles or a puzzle and a note on it; give each a line"
)

_LONG_FIELD = re.compile(r"""[^\s,;:"']{16,}""")
_GAME_KEYS = spellings([key for key in KEYS if key not in (*REMARKS, "board")])
#: A move, or a key with its value.
_SETTING = re.compile(rf"\br[0-9]+c[0-9]+\b|\b(?:{_GAME_KEYS}) ?[:=] ?[^\s,;]+", re.IGNORECASE)
#: The cells of a grid on one line: more than a row can have, and few enough to be a row.
_AREAS = frozenset(side * side for side in USUAL_SIDES if side * side > MAX_SIDE)
_SMALL_AREAS = frozenset(side * side for side in USUAL_SIDES) - _AREAS
#: The lengths at which a line was surely meant as a whole 9×9 grid.
_NEAR_SUDOKU = range(65, 100)


def whole_grid(text: str, cells: tuple[str, ...], shape: Shape) -> str | None:
    """The grid, if the line is one. Beside a grid without spaces may stand a name, a rating or a solution."""
    areas = _AREAS | {shape.area} if shape.area > shape.widest else _AREAS
    if set(cells) <= FILLERS:
        return None
    field = first_field(text)
    if is_pencil_marks(field):
        return field
    count = len(split_signs(field.replace("|", "").replace("/", "")))
    if len(cells) in areas and count not in areas and (all(map(is_cell, cells)) or _is_lettered_grid(cells)):
        return text
    small = count in _SMALL_AREAS and not shape.columns and "|" not in field
    if (small or count in areas or count in _NEAR_SUDOKU) and is_mostly_cells(field):
        return field
    if len(cells) in areas and (field == text.strip() or sum(map(is_cell, cells)) > 0.7 * len(cells)):
        return text
    return None


def first_field(text: str) -> str:
    """The first unspaced run that is too long to be anything but a grid, or else a shorter one.

    Of several of one length it is the one with most blanks, as the others are its solution or a start on it.
    """
    fields: list[str] = _LONG_FIELD.findall(text[: 8 * MAX_SIDE**2])
    first = next((f for f in fields if len(f) > 32 and is_mostly_cells(f)), fields[0] if fields else "")
    return max(_grids_like(text, first), key=blanks_in, default=first) if len(fields) > 1 else first


def _grids_like(text: str, grid: str) -> list[str]:
    fields: list[str] = _LONG_FIELD.findall(text[: 8 * MAX_SIDE**2])
    return [field for field in fields if len(field) == len(grid) and is_mostly_cells(field)]


def blanks_in(grid: str) -> int:
    return sum(sign in BLANKS or sign in "*?" for sign in grid)


def follows_from(puzzle: str, other: str) -> bool:
    """Whether a grid of the same length has all the givens of a puzzle."""
    return all(a == b or blanks_in(a) for a, b in zip(puzzle.lower(), other.lower(), strict=True))


def regions_beside(text: str, grid: str) -> str:
    """The map of regions that stands beside a grid, or else "".

    A name, a rating and a solution are passed over. Raises Unreadable for what may change the puzzle.
    """
    if setting := _SETTING.search(text.replace(grid, " ")):
        raise Unreadable(
            "{text} stands beside a grid; put it in a header line, or name the columns in a first "
            "row, such as id,board,key",
            text=quoted(setting[0]),
        )
    regions = ""
    for other in _LONG_FIELD.findall(text[: 8 * MAX_SIDE**2]):
        if len(other) != len(grid) or other == grid:
            continue
        if not regions and (rows := region_rows(other)):
            regions = " ".join(rows)
        elif follows_from(grid, other):
            continue
        elif is_mostly_cells(other) and blanks_in(other):
            raise Unreadable(TWO_GRIDS)
        elif len(other) > 32 or is_mostly_cells(other):
            raise Unreadable(
                "{text} is neither the solution of the grid beside it nor a map of regions",
                text=quoted(other),
            )
    return regions


def _is_lettered_grid(signs: Sequence[str]) -> bool:
    return math.isqrt(len(signs)) ** 2 == len(signs) > 9 and is_lettered(signs, math.isqrt(len(signs)))


def is_mostly_cells(text: str) -> bool:
    signs = split_signs(text)
    return sum(map(is_cell, signs)) > 0.7 * len(signs) or _is_lettered_grid(signs)
