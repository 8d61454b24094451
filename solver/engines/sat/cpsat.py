"""The CP-SAT back end: native limits, enumeration and objectives, under the deadline and Ctrl-C."""

import math
import os
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from typing import Any

from ....encodings.cp_proto import VARIABLE, CpProto, linear_sum, references
from ....game.geometry import cells_of
from ...budget import Budget, Undecided, off_the_clock
from .backend import Backend

with off_the_clock():
    from ortools.sat.python import cp_model

#: Seconds between looks at the clock while the solver runs.
POLL = 0.02
#: Lines given to the parser between looks at the clock.
BATCH = 10_000
WORD = 60


class CpSatModel(Backend, CpProto):
    """Each call solves afresh. `parameters` are CP-SAT's own, such as `linearization_level=2`."""

    name = "cpsat"
    clause_bytes = 800

    def __init__(self, budget: Budget, **parameters: Any) -> None:
        super().__init__(budget)
        self.parameters = {"num_workers": min(budget.threads or 2, os.cpu_count() or 1)} | parameters
        #: After `minimise`: no solution has fewer of its literals than this.
        self.bound = 0
        self._model = cp_model.CpModel()
        self._assumed = self._model.proto.constraints.add().bool_and.literals
        self._solution: list[int] = []

    def attempt(self, assumptions: Sequence[int], effort: float) -> bool | None:
        status, _ = self._run(assumptions, max_deterministic_time=effort)
        if status != cp_model.UNKNOWN:
            return status != cp_model.INFEASIBLE
        if effort == math.inf or self.budget.remaining <= 0:
            raise Undecided
        return None

    def suggest(self, literals: Sequence[int]) -> None:
        values = {abs(literal): int(literal > 0) for literal in literals}
        self._model.proto.clear_solution_hint()
        self._model.proto.merge_text_format(
            f"solution_hint {{ vars: {references(values)} values: {list(values.values())} }}"
        )

    def holds(self, literal: int) -> bool:
        return self._solution[abs(literal) - 1] == (literal > 0)

    def minimise(
        self, literals: Iterable[int], assumptions: Sequence[int] = (), effort: float = math.inf
    ) -> int | None:
        """Find a solution with the fewest of these literals and say how many; None if there is none.

        When the time or the effort runs out it gives the best so far, which is then more than `bound`,
        or raises Undecided if it has found none.
        """
        counted = list(literals)
        variables, signs, offset = linear_sum(counted)
        self._model.proto.merge_text_format(f"objective {{ vars: {variables} coeffs: {signs} }}")
        self.bound = 0
        try:
            status, solver = self._run(assumptions, max_deterministic_time=effort)
        finally:
            self._model.proto.clear_objective()
        if status == cp_model.INFEASIBLE:
            return None
        if status == cp_model.UNKNOWN:
            raise Undecided
        self.bound = max(0, math.ceil(solver.best_objective_bound - 1e-6) + offset)
        return sum(map(self.holds, counted))

    def each_solution(
        self, shown: Sequence[int], visit: Callable[[list[int]], bool], assumptions: Sequence[int] = ()
    ) -> None:
        self._load()
        listener = _Listener(self._model, shown, visit)
        # With more than one worker CP-SAT loses solutions and still reports OPTIMAL.
        status, _ = self._run(
            assumptions, listener, enumerate_all_solutions=True, num_workers=1, linearization_level=0
        )
        # FEASIBLE is an enumeration that was cut short.
        if listener.wants_more and status not in (cp_model.OPTIMAL, cp_model.INFEASIBLE):
            raise Undecided

    def _run(
        self, assumptions: Sequence[int], listener: "_Listener | None" = None, **parameters: Any
    ) -> tuple[cp_model.CpSolverStatus, cp_model.CpSolver]:
        self._load()
        self._assumed.clear()
        self._assumed.extend(references(assumptions))
        solver = cp_model.CpSolver()
        for key, value in (self.parameters | parameters | {"catch_sigint_signal": False}).items():
            setattr(solver.parameters, key, value)
        # The solver gets a thread of its own, which leaves this one free for the clock and Ctrl-C.
        with ThreadPoolExecutor(1) as pool:
            running = pool.submit(solver.solve, self._model, listener)
            try:
                while self.budget.remaining > 0 and not wait([running], POLL).done:
                    pass
            finally:
                # A request to stop is lost if it comes before the search has begun, so repeat it.
                while not running.done():
                    solver.stop_search()
                    wait([running], POLL)
        if (status := running.result()) == cp_model.MODEL_INVALID:
            raise AssertionError(f"CP-SAT refused the model: {self._model.validate()}")
        self._solution = list(solver.response_proto.solution)
        return status, solver

    def _load(self) -> None:
        """Move what has been added since the last call into the solver's model."""
        proto = self._model.proto
        self.budget.check()
        proto.merge_text_format(VARIABLE * (self.variables - len(proto.variables)))
        while self.constraints:
            self.budget.check()
            proto.merge_text_format("\n".join(self.constraints[:BATCH]))
            del self.constraints[:BATCH]


class _Listener(cp_model.CpSolverSolutionCallback):
    """Reads a solution WORD variables at a time, as the bits of a sum: one call for each is far slower."""

    def __init__(
        self, model: cp_model.CpModel, shown: Sequence[int], visit: Callable[[list[int]], bool]
    ) -> None:
        super().__init__()
        self.wants_more, self._visit = True, visit
        self._words = []
        for start in range(0, len(shown), WORD):
            variables = shown[start : start + WORD]
            terms = [model.get_bool_var_from_proto_index(index) for index in references(variables)]
            bits = cp_model.LinearExpr.weighted_sum(terms, [1 << bit for bit in range(len(terms))])
            self._words.append((variables, bits))

    def on_solution_callback(self) -> None:
        if self.wants_more:
            self.wants_more = self._visit(
                [variables[bit] for variables, bits in self._words for bit in cells_of(self.Value(bits))]
            )
        if not self.wants_more:
            self.stop_search()
