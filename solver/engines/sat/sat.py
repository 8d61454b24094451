"""The python-sat back end: one incremental solver that takes at-most constraints as they are.

MiniCard answers many small calls faster than CaDiCaL does, and it minds its budget at every decision,
where Glucose can run on for seconds.
"""

from collections.abc import Callable, Sequence

from ....encodings.model import TRUE
from ...budget import Budget, off_the_clock
from .backend import Backend

with off_the_clock():
    from pysat.solvers import Minicard

#: The solver hands control back after this many propagations, or enough to set each variable twice.
SLICE = 100_000
#: The propagations in one unit of effort.
PROPAGATIONS = 3_000_000
#: The memory for a learnt clause. MiniCard keeps about one for every three that it was given.
LEARNT_BYTES = 300
#: A threshold up to this is a counter of clauses, from which the solver learns more.
NARROW = 4


class SatModel(Backend):
    """Constraints that go straight into the solver, which keeps what it learns from call to call."""

    name = "sat"
    clause_bytes = 110

    def __init__(self, budget: Budget) -> None:
        super().__init__(budget)
        self._solver = Minicard()
        self._solution: list[int] | None = None
        self._clause([TRUE])

    def attempt(self, assumptions: Sequence[int], effort: float) -> bool | None:
        solver, self._solution = self._solver, None
        size, verdict = max(SLICE, 2 * self.variables), None
        while verdict is None and effort > 0:
            learnt = min(solver.accum_stats()["conflicts"], self.size // 3)
            self.budget.check(self.size * self.clause_bytes + learnt * LEARNT_BYTES)
            solver.prop_budget(size)
            # With `expect_interrupt` the solver releases the GIL and leaves SIGINT to Python, so
            # Ctrl-C is an ordinary KeyboardInterrupt at the end of the slice.
            verdict = solver.solve_limited(assumptions, expect_interrupt=True)
            effort -= size / PROPAGATIONS
        return verdict

    def suggest(self, literals: Sequence[int]) -> None:
        # The solver remembers each variable's last value.
        self.attempt(literals, effort=0.1)

    def holds(self, literal: int) -> bool:
        values = self._values()
        # The solver has not heard of a variable that is in no constraint. It is false.
        return values[abs(literal) - 1] == literal if abs(literal) <= len(values) else literal < 0

    def core(self, assumptions: Sequence[int]) -> list[int]:
        return list(self._solver.get_core() or ())

    def each_solution(
        self, shown: Sequence[int], visit: Callable[[list[int]], bool], assumptions: Sequence[int] = ()
    ) -> None:
        listing = self.literal()
        assumed, wanted, given = [listing, *assumptions], set(shown), set(assumptions)
        while self.solve(assumed) and visit(found := sorted(wanted.intersection(self._values()))):
            self.clause([-listing, *[-literal for literal in found if literal not in given]])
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

    def _threshold(self, literals: list[int], least: int) -> int:
        """A wide one is two native limits, each padded with copies of the literal that switches it on."""
        spare = len(literals) - least
        if min(least, spare) <= NARROW:
            return super()._threshold(literals, least)
        result = self.literal()
        self.at_most([*(-literal for literal in literals), *[result] * least], len(literals))
        self.at_most([*literals, *[-result] * (spare + 1)], len(literals))
        return result
