"""The missed wins of a game, as puzzles."""

from contextlib import suppress

from ...game.errors import Refused
from ..analysis.verdicts import forced_win
from ..budget import Budget, Undecided
from ..engine import Engine
from ..puzzles.node import PuzzleNode
from ..puzzles.puzzle import Puzzle, sound_puzzle
from ..puzzles.repair import repair
from .report import Ply, Review

#: The most time for one of them.
PUZZLE_SECONDS = 10


def missed_wins(review: Review, engine: Engine, budget: Budget) -> dict[int, Puzzle]:
    """Sound puzzles by the number of the move. One for which there is no time is left out."""
    plies = [ply for ply in review.plies if "missed-win" in ply.proved_marks]
    puzzles = {}
    for done, ply in enumerate(plies):
        share = budget.part(min(PUZZLE_SECONDS, budget.remaining / (len(plies) - done)))
        with suppress(Undecided, Refused):
            for puzzle in _puzzles(ply, engine, share):
                puzzles[ply.number] = puzzle
    return puzzles


def _puzzles(ply: Ply, engine: Engine, budget: Budget) -> tuple[Puzzle, ...]:
    """The position as it stood or, if it had several keys, the nearest that has one."""
    node = PuzzleNode(ply.position, forced_win(ply.seat), engine, budget).fastest()
    key, *cooks = node.working_moves()
    if cooks:
        return repair(node, None, count=1)
    return (sound_puzzle(node, key),)
