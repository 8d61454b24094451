"""The placements that would win."""

from functools import lru_cache

from .position import Position
from .rules import Rules


def threats(position: Position, seat: int) -> tuple[int, ...]:
    """For each suit, the open cells on which it would complete a line of the seat's, or empty its hand."""
    rules, own = position.rules, position.cells(seat)
    wins = [0] * len(rules.kinds)
    if rules.win == "empty-hand":
        return position.open_cells(seat) if position.hand(seat) == 1 else tuple(wins)
    for line in one_short(rules, own):
        used = [(line & own & same).bit_count() if rules.suits else 0 for same in position.suit_cells]
        if line & ~position.occupied and max(used) <= 1:
            for suit in rules.kinds:
                if not used[suit]:
                    wins[suit] |= line & ~own
    if not any(wins):
        return tuple(wins)
    return tuple(cells & free for cells, free in zip(wins, position.open_cells(seat), strict=True))


@lru_cache(maxsize=4096)
def one_short(rules: Rules, own: int) -> tuple[int, ...]:
    """The lines that lack just one of a seat's pieces."""
    return tuple(line for line in rules.lines if (line & ~own).bit_count() == 1)
