"""Cells and lines as a sentence has them."""

from collections.abc import Iterable

from ...game.geometry import cells_of
from ...game.rules import Rules
from ...game.words import listed


def named(rules: Rules, cells: Iterable[int]) -> str:
    """r1c1, r2c2 and r3c3."""
    return listed([rules.geometry.name(cell) for cell in cells])


def line_name(rules: Rules, line: int) -> str:
    """A line by its two ends: r2c3-r4c5."""
    cells = list(cells_of(line))
    return "-".join(map(rules.geometry.name, dict.fromkeys((cells[0], cells[-1]))))
