"""Each seat's chance of winning, from a tree search and from games between strong seats.

The games say how often anyone wins. They are few, so the tree search helps to say who, and it alone tells one
move from another. benchmarks/chances.py measures the result.
"""

from collections.abc import Sequence
from dataclasses import dataclass

#: The tree search counts as so many games for how often anyone wins, and as so many won games for who does.
TREE_GAMES, TREE_WINS = 0.25, 4
#: It is too sure of how a seat that cannot win will choose between the others. So its figure for a seat is
#: this much its own, and for the rest an even share.
TRUST = 0.6
#: An estimate is at least this and at most 1 less this, since 0 and 1 are verdicts.
LEAST_CHANCE = 0.001

#: Whether each seat is alive, from seat 1. None is unknown.
Alive = Sequence[bool | None]


@dataclass(frozen=True)
class Evidence:
    """What was played from one position."""

    playouts: int
    #: The part of the playouts that each seat won, from seat 1.
    tree: tuple[float, ...]
    #: Who won each game between strong seats.
    winners: tuple[int | None, ...] = ()

    def chances(self, alive: Alive) -> list[float]:
        """Each seat's chance. The rest of 1 is nobody's."""
        wins = [self.winners.count(seat) for seat in range(1, len(alive) + 1)]
        tree = [
            0.0 if lives is False else self._evened(share, alive)
            for share, lives in zip(self.tree, alive, strict=True)
        ]
        decisive = (sum(wins) + TREE_GAMES * sum(tree)) / (len(self.winners) + TREE_GAMES)
        weights = [won + TREE_WINS * share / (sum(tree) or 1) for won, share in zip(wins, tree, strict=True)]
        return [decisive * weight / (sum(weights) or 1) for weight in weights]

    def after_move(self, seat: int, share: float, alive: Alive) -> float:
        """The mover's chance after a move, of whose playouts it won this share.

        The games correct it by the same factor as the seat's own share, so the moves keep their order.
        """
        before, after = (self._evened(each, alive) for each in (self.tree[seat - 1], share))
        chance = after * self.chances(alive)[seat - 1] / before if before else after
        return min(max(round(chance, 3), LEAST_CHANCE), 1 - LEAST_CHANCE)

    def _evened(self, share: float, alive: Alive) -> float:
        living = [each for each, lives in zip(self.tree, alive, strict=True) if lives is not False]
        return TRUST * share + (1 - TRUST) * sum(living) / max(len(living), 1)
