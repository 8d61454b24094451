"""The map of a jigsaw Sudoku's boxes, which files put beside the puzzle as if it were a second grid."""

import math
from collections import Counter
from collections.abc import Sequence


def region_rows(cells: Sequence[str]) -> list[str] | None:
    """The value of `regions`, if the cells of a square grid are n connected areas of n equal signs.

    No Sudoku's solution is such, as its equal digits never touch.
    """
    side = math.isqrt(len(cells))
    if side < 4 or side * side != len(cells) or not "".join(cells).isalnum():
        return None
    if set(Counter(cells).values()) != {side}:
        return None
    firsts = {sign: cells.index(sign) for sign in cells}
    if any(_area(cells, side, first) != side for first in firsts.values()):
        return None
    if any(len(sign) > 1 for sign in firsts):
        letters = {sign: chr(ord("A") + number) for number, sign in enumerate(firsts)}
        cells = [letters[cell] for cell in cells]
    return ["".join(cells[start : start + side]) for start in range(0, len(cells), side)]


def _area(cells: Sequence[str], side: int, first: int) -> int:
    """How many cells with the sign of the first are joined to it by their edges."""
    reached, waiting = {first}, [first]
    while waiting:
        row, column = divmod(waiting.pop(), side)
        for y, x in ((row - 1, column), (row + 1, column), (row, column - 1), (row, column + 1)):
            cell = y * side + x
            if 0 <= y < side and 0 <= x < side and cell not in reached and cells[cell] == cells[first]:
                reached.add(cell)
                waiting.append(cell)
    return len(reached)
