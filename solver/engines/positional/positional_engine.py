"""Forced wins in positional games as an engine, and the finders of their certificates."""

from collections import deque
from contextlib import suppress
from typing import TYPE_CHECKING

from ....game.moves import placement
from ....game.position import Position
from ....game.question import Question
from ....game.rules import Rules
from ...answer import Answer
from ...budget import DEFAULT_SECONDS, Budget, Undecided, off_the_clock
from ...facts.positional import Contest, contest_of, is_positional
from ...facts.threat_tree import THREAT_TREE, is_in_time
from ...saving import MachineFault
from ..specialist import Specialist

if TYPE_CHECKING:
    from .certificates import Steps
    from .contest_solver import ContestSolver

#: With no more empty cells than this, a plain tree of moves is small, and easier to follow.
FEW_CELLS = 16
#: The share of the time for a proof that a new search may take; with a bound, which it cannot use, far less.
SHARE, BOUNDED_SHARE = 0.5, 0.02


class PositionalEngine(Specialist):
    """It solves the game without a bound. So it is unknown where a win takes more turns than are allowed."""

    name = "positional"

    def __init__(self) -> None:
        #: A position's value takes turns between the two seats' questions.
        self._recent: deque[ContestSolver] = deque(maxlen=2)

    @property
    def held_bytes(self) -> int:
        return sum(solver.held_bytes for solver in list(self._recent))

    def takes(self, position: Position, question: Question) -> bool:
        return is_positional(position, question)

    def decide_open(self, position: Position, question: Question, budget: Budget) -> Answer:
        rules, contest = position.rules, contest_of(position, question)
        assert contest
        solver = _solver(rules, contest)
        if solver not in self._recent:
            self._recent.append(solver)
        with suppress(Undecided):
            if not self._solve(solver, budget):
                cell = None if contest.attacks else solver.defence()
                defence = None if cell is None else placement(rules, cell, 0)
                return Answer("no", self.name, ruled_out=question.within, defence=defence)
            longest = (contest.free.bit_count() + contest.attacks) // 2
            if is_in_time(position, question, longest) or (
                is_in_time(position, question, (len(solver.variation()) + 1) // 2)
                and THREAT_TREE.check(position, question, solver.steps(budget), budget)
            ):
                return Answer("yes", self.name, tuple(placement(rules, c, 0) for c in solver.variation()))
        return Answer("unknown", self.name)

    def close(self) -> None:
        self._recent.clear()

    def _solve(self, solver: "ContestSolver", budget: Budget) -> bool:
        """The other contest is kept for as long as there is room for both. Raises Undecided."""
        kept = self.held_bytes - solver.held_bytes
        try:
            return solver.solve(budget.beside(lambda: kept))
        except Undecided:
            if budget.remaining <= 0 or not kept:
                raise
        self._recent = deque([solver], self._recent.maxlen)
        return solver.solve(budget)


def find_threat_tree(position: Position, question: Question, budget: Budget) -> "Steps | None":
    """The certificate of a forced win. Raises Undecided."""
    return _find_steps(position, question, True, budget)


def find_zone_defence(position: Position, question: Question, budget: Budget) -> "Steps | None":
    """The certificate that there is none. Raises Undecided."""
    return _find_steps(position, question, False, budget)


def _solver(rules: Rules, contest: Contest) -> "ContestSolver":
    with off_the_clock():
        from .contest_solver import ContestSolver
    return ContestSolver.of(rules, contest)


def _find_steps(position: Position, question: Question, succeeds: bool, budget: Budget) -> "Steps | None":
    contest = contest_of(position, question)
    if not contest or contest.free.bit_count() <= FEW_CELLS:
        return None
    solver = _solver(position.rules, contest)
    if solver.verdict is None:
        with suppress(Undecided, MachineFault):
            left = budget.remaining
            seconds = left * SHARE if question.within is None else min(left, DEFAULT_SECONDS) * BOUNDED_SHARE
            solver.solve(budget.part(seconds))
    return solver.steps(budget) if solver.verdict == succeeds else None
