"""How hard a puzzle is, by what a solver must see. No engine's time or node count enters."""

from collections.abc import Collection
from dataclasses import replace
from itertools import islice
from typing import Literal, NamedTuple

from ...game.moves import Move
from .aims import is_aimed
from .node import PuzzleNode

Difficulty = Literal["easy", "medium", "hard"]

#: Each grade with the fewest points that earn it.
GRADES: dict[Difficulty, int] = {"easy": 0, "medium": 5, "hard": 8}
#: The most of each that count.
MOST_DECOYS, MOST_TRIES, MOST_ESCAPES = 4, 3, 3
#: The first moves that are looked at, and the decoys that are asked about.
MOST_MOVES, MOST_ASKED = 1_000, 8


class Effort(NamedTuple):
    """What a solver must see."""

    #: The plausible first moves that fail.
    decoys: int
    #: Those of them that only the defence stops: they would work with its help.
    tries: int
    turns: int
    #: No key aims at the goal, so that every move is as plausible as a key.
    is_quiet: bool
    #: The cells that a key leaves open to a hunted seat, which later moves must account for.
    escapes: int = 0

    @property
    def points(self) -> int:
        """One for a decoy, a try, an escape or a quiet key, and two for each turn after the first."""
        return self.decoys + self.tries + self.escapes + self.is_quiet + 2 * max(0, self.turns - 1)

    @property
    def grade(self) -> Difficulty:
        """The highest that its points earn."""
        return max((name for name, least in GRADES.items() if self.points >= least), key=GRADES.__getitem__)


def effort_of(node: PuzzleNode, keys: Collection[Move]) -> Effort:
    """For a puzzle with these keys and no turn to spare. Raises Undecided."""
    position, question = node.position, node.question
    is_quiet = not any(is_aimed(position, question, key) for key in keys)
    failing = (move for move in islice(position.generate_moves(), MOST_MOVES) if move not in keys)
    plausible = (move for move in failing if is_quiet or is_aimed(position, question, move))
    decoys = list(islice(plausible, MOST_ASKED))
    helped = node._replace(question=replace(question, side=frozenset(position.rules.seats)))
    tries = (move for move in decoys if helped.after(move).holds())
    counted = 0 if question.is_cooperative(position) else len(list(islice(tries, MOST_TRIES)))
    left = (position.after(key).placeable(question.player).bit_count() for key in keys)
    escapes = min(MOST_ESCAPES, *left) if question.goal == "eliminated" else 0
    return Effort(min(len(decoys), MOST_DECOYS), counted, question.within or 0, is_quiet, escapes)
