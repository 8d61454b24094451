"""The lines that a seat could complete as the board stands: what a player looks at."""

from collections.abc import Sequence

from ...game.geometry import cells_of, union
from ...game.position import Position


def open_lines(position: Position, seat: int) -> list[int]:
    """The lines that the seat could complete if no other piece came or went."""
    if position.is_over or not position.in_play(seat):
        return []
    by_suit = position.open_cells(seat)
    within_reach = position.cells(seat) | union(by_suit)
    return [
        line
        for line in position.rules.lines
        if line & within_reach == line and can_complete(position, seat, line, by_suit)
    ]


def begun_lines(position: Position, seat: int) -> list[int]:
    """The open lines on which the seat has a piece."""
    own = position.cells(seat)
    if not any(position.rules.lines_at[cell] for cell in cells_of(own)):
        return []
    return [line for line in open_lines(position, seat) if line & own]


def can_complete(position: Position, seat: int, line: int, by_suit: Sequence[int]) -> bool:
    """Whether the seat, whose open cells are `by_suit`, could fill a line that holds no other's piece."""
    rules, own = position.rules, position.cells(seat)
    missing = line & ~own
    if missing.bit_count() > position.hand(seat):
        return False
    if rules.suits:
        unused = unused_suits(position, line)
        if len(rules.suits) - len(unused) < (line & own).bit_count():
            return False
        if not _can_share_out(missing, [by_suit[suit] for suit in unused]):
            return False
    elif missing & ~by_suit[0]:
        return False
    # Each cell is open by itself, but several together may overfill a unit.
    units = (unit for cell in cells_of(missing) for unit in rules.geometry.units_at[cell])
    return all(((own | line) & unit.cells).bit_count() <= rules.number_limit[unit.kind] for unit in units)


def unused_suits(position: Position, line: int) -> list[int]:
    """The suits that may still join a line: without suits, the one kind of piece."""
    if not position.rules.suits:
        return [0]
    return [suit for suit, cells in enumerate(position.suit_cells) if not cells & line]


def _can_share_out(cells: int, suits: list[int]) -> bool:
    """Whether each cell can have a suit of its own, from the suits that are open there."""
    first = cells & -cells
    return not cells or any(
        _can_share_out(cells ^ first, suits[:i] + suits[i + 1 :])
        for i, open_cells in enumerate(suits)
        if open_cells & first
    )
