"""Counts, lists, cells and lines as a sentence has them."""

from collections.abc import Iterable

from ...game.geometry import cells_of
from ...game.rules import Rules


def counted(count: int, noun: str) -> str:
    """1 piece, 2 pieces."""
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def listed(items: Iterable[object], most: int = 12, joint: str = "and") -> str:
    """a, b and c; past `most` of them, a, b and 7 more."""
    words = list(map(str, items))
    if len(words) > most:
        words[most - 1 :] = [f"{len(words) - most + 1:,} more"]
    return f" {joint} ".join(filter(None, [", ".join(words[:-1]), *words[-1:]]))


def named(rules: Rules, cells: Iterable[int]) -> str:
    """r1c1, r2c2 and r3c3."""
    return listed([rules.geometry.name(cell) for cell in cells])


def line_name(rules: Rules, line: int) -> str:
    """A line by its two ends: r2c3-r4c5."""
    cells = list(cells_of(line))
    return "-".join(map(rules.geometry.name, dict.fromkeys((cells[0], cells[-1]))))
