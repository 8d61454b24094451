"""Positions on the way to a helped goal, so that one line answers for many positions.

A line begins by filling the board, and the order of those placements makes no difference. So it also serves
each position that has some of those pieces: after each of the first mover's, for one.
"""

from collections import deque
from collections.abc import Sequence
from functools import reduce
from itertools import takewhile

from ....game.geometry import cells_of
from ....game.moves import Move, placement
from ....game.position import Position
from ....game.question import Question

#: So many are kept, the latest.
MOST_WAYPOINTS = 2_000


class Waypoints:
    """For questions without a bound, in which every seat is on the side."""

    def __init__(self) -> None:
        self._known: deque[tuple[Question, Position]] = deque(maxlen=MOST_WAYPOINTS)

    def add(self, position: Position, question: Question, line: Sequence[Move]) -> None:
        """Take in a line that reaches the goal."""
        placements = takewhile(lambda move: move.kind == "place", line)
        self._known.append((question, reduce(Position.after, placements, position)))

    def serves(self, position: Position, question: Question) -> bool:
        """Whether the plain rules lead from the position to one from which the goal was reached."""
        return any(asked == question and _fills_to(position, full) for asked, full in self._known)


def _fills_to(position: Position, full: Position) -> bool:
    """Whether the seats come to `full` if each in its turn places one of the pieces that it lacks."""
    if position.occupied & ~full.occupied or position.rules != full.rules:
        return False
    while lacking := full.cells(position.turn) & ~position.occupied:
        cell = next(cells_of(lacking))
        suit = next(suit for suit, cells in enumerate(full.suit_cells) if cells >> cell & 1)
        if not position.is_legal(move := placement(position.rules, cell, suit)):
            return False
        position = position.after(move)
    return position == full
