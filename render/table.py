"""Rows of text in aligned columns, for a terminal."""

from collections.abc import Sequence

from rich.cells import cell_len


def padded(text: str, room: int, side: str = "<") -> str:
    """Text that takes so many columns, and keeps to the side "<" or ">"."""
    gap = " " * (room - cell_len(text))
    return text + gap if side == "<" else gap + text


def table(rows: Sequence[Sequence[str]], sides: str) -> list[str]:
    """`sides` has "<" or ">" for each column. The last cell of a short row runs on over the other columns."""
    fitted = [row if len(row) == len(sides) else row[:-1] for row in rows]
    widths = [max((cell_len(row[i]) for row in fitted if i < len(row)), default=0) for i in range(len(sides))]
    return ["  ".join(map(padded, row, widths, sides)).rstrip() for row in rows]
