"""Positions that differ only by a symmetry of the board or by the names of the suits.

The rules treat them alike, so any question has the same answer in all of them.
"""

from collections.abc import Callable, Hashable
from functools import lru_cache

from ..game.geometry import cells_of
from ..game.position import Position
from ..game.question import Question
from ..game.rules import Rules
from ..game.symmetry import symmetries


def likeness_key(position: Position, question: Question) -> Hashable:
    """What a position shares with its images and with no other, and the turns that the question has left."""
    images = _imager(position.rules)
    by_seat = zip(*map(images, position.seat_cells), strict=True)
    by_suit = zip(*map(images, position.suit_cells), strict=True)
    seats, suits = min(zip(by_seat, map(sorted, by_suit), strict=True))
    statuses = position.doomed, position.revived, position.gone, position.spent
    return *seats, *suits, position.turn, position.winner, position.streak, *statuses, question.within


@lru_cache(maxsize=2)
def _imager(rules: Rules) -> Callable[[int], tuple[int, ...]]:
    """A function from a set of cells to its image under each symmetry."""
    shares = [[1 << cell for cell in images] for images in zip(*symmetries(rules), strict=True)]
    nothing = [0] * len(shares[0])

    @lru_cache(maxsize=2**13)  # a move changes one seat's cells and one suit's, so most calls repeat
    def images(cells: int) -> tuple[int, ...]:
        return tuple(map(sum, zip(nothing, *[shares[cell] for cell in cells_of(cells)], strict=True)))

    return images
