"""How hard a puzzle is, from the puzzle alone: no engine's time or node count enters."""

from collections.abc import Collection
from itertools import islice
from typing import Literal

from ...game.moves import Move
from .node import PuzzleNode
from .tries import sole_defence

Difficulty = Literal["easy", "medium", "hard"]

#: Each grade with the fewest points that earn it.
GRADES: dict[Difficulty, int] = {"easy": 0, "medium": 7, "hard": 10}
MOST_COUNTED_TRIES = 3
MOST_COUNTED_MOVES = 255


def grade(node: PuzzleNode, keys: Collection[Move]) -> Difficulty:
    """Two points for a turn, one for each doubling of the first moves to a key, one for each close try."""
    moves = list(islice(node.position.generate_moves(), MOST_COUNTED_MOVES))
    points = 2 * (node.question.within or 0) + max(1, len(moves) // len(keys)).bit_length() - 1
    # Tries are dear to find, so they are counted only as far as they can change the grade.
    gaps = [least - points for least in GRADES.values() if 0 < least - points <= MOST_COUNTED_TRIES]
    tries = (move for move in moves if move not in keys and sole_defence(node.after(move)))
    points += len(list(islice(tries, max(gaps, default=0))))
    return max((name for name, least in GRADES.items() if points >= least), key=GRADES.__getitem__)
