"""A 9×9 Sudoku written as the candidates of each cell: nine signs a cell, each its digit or a blank."""

import re

from ..game.errors import Unreadable
from ..game.message import Message

_MARKS = re.compile("(?:" + "".join(f"[{digit}.0]" for digit in range(1, 10)) + "){81}")


def is_pencil_marks(text: str) -> bool:
    """Whether the text is such a grid."""
    return len(text) == 9**3 and bool(_MARKS.fullmatch(text))


def givens_of(marks: str) -> str:
    """The grid, with a given for each lone candidate. Raises Unreadable if the marks say more than that."""
    cells = [re.sub("[.0]", "", marks[start : start + 9]) for start in range(0, len(marks), 9)]
    for cell, candidates in enumerate(cells):
        if len(candidates) not in (1, 9):
            raise Unreadable(
                "the pencil marks leave {cell} {digits}, and a position has only pieces and open cells; "
                "give the grid of givens",
                cell=f"r{cell // 9 + 1}c{cell % 9 + 1}",
                digits=candidates or Message("no digit"),
            )
    return "".join(candidates if len(candidates) == 1 else "." for candidates in cells)
