"""A random legal move, by the plain rules."""

from itertools import islice
from random import Random

from .geometry import cells_of
from .moves import Move, placement, raid
from .position import Position


def random_move(position: Position, rng: Random) -> Move:
    """Each legal move of an unfinished game is as likely. Neither the placements nor the raids are listed."""
    by_suit = () if position.turn in position.doomed else position.open_cells(position.turn)
    if total := sum(cells.bit_count() for cells in by_suit):
        index, suit = rng.randrange(total), 0
        while index >= by_suit[suit].bit_count():
            index, suit = index - by_suit[suit].bit_count(), suit + 1
        return placement(position.rules, next(islice(cells_of(by_suit[suit]), index, None)), suit)
    first = next(moves := position.generate_moves())
    if first.kind == "raid":
        return raid(position.rules, rng.sample(list(cells_of(position.raid_targets())), len(first.cells)))
    return rng.choice([first, *moves])
