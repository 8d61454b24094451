"""The python-sat back end: one incremental solver that takes at-most constraints as they are."""

from collections.abc import Callable, Sequence
from typing import Any

from pysat.solvers import Minicard

from ...encodings.model import TRUE
from ..budget import Budget
from .backend import Backend

#: The solver hands control back after this many propagations: some tens of milliseconds.
SLICE = 100_000


def solve_in_slices(solver: Any, assumptions: Sequence[int], budget: Budget) -> bool:
    """Run a python-sat solver of the MiniSat family, looking at the clock between slices.

    With `expect_interrupt` it releases the GIL and leaves SIGINT to Python, so that Ctrl-C is an
    ordinary KeyboardInterrupt at the end of the slice.
    """
    while True:
        budget.check()
        solver.prop_budget(SLICE)
        verdict: bool | None = solver.solve_limited(assumptions, expect_interrupt=True)
        if verdict is not None:
            return verdict


class SatModel(Backend):
    """Constraints that go straight into the solver, which keeps what it learns from call to call."""

    name = "sat"
    clause_bytes = 150

    def __init__(self, budget: Budget) -> None:
        super().__init__(budget)
        self._solver = Minicard()
        self._solution: list[int] | None = None
        self._clause([TRUE])

    def solve(self, assumptions: Sequence[int] = ()) -> bool:
        self._solution = None
        return solve_in_slices(self._solver, assumptions, self.budget)

    def holds(self, literal: int) -> bool:
        values = self._values()
        # The solver has not heard of a variable that is in no constraint. It is false.
        return values[abs(literal) - 1] == literal if abs(literal) <= len(values) else literal < 0

    def core(self) -> list[int]:
        """After a call without a solution: assumptions that are enough to rule one out."""
        return list(self._solver.get_core() or ())

    def each_solution(
        self, shown: Sequence[int], visit: Callable[[list[int]], bool], assumptions: Sequence[int] = ()
    ) -> None:
        listing = self.literal()
        assumed, wanted = [listing, *assumptions], set(shown)
        while self.solve(assumed) and visit(found := sorted(wanted.intersection(self._values()))):
            self.clause([-listing, *[-literal for literal in found]])
        self.clause([-listing])

    def close(self) -> None:
        self._solver.delete()

    def _values(self) -> list[int]:
        if self._solution is None:
            self._solution = self._solver.get_model()
        return self._solution

    def _clause(self, literals: list[int]) -> None:
        self._solver.add_clause(literals)

    def _at_most(self, literals: list[int], most: int) -> None:
        self._solver.add_atmost(literals, most)
