"""So many rounds of a game as a model in the user's hands: CP-SAT's own, or a python-sat formula."""

from collections.abc import Iterable, Iterator
from typing import Any

from ortools.sat.python import cp_model
from pysat.formula import CNF

from ....encodings.cnf import Cnf
from ....encodings.conditions import ConditionEncoder
from ....encodings.cp_proto import CpProto
from ....encodings.model import TRUE, Model
from ....encodings.unrolling import Unrolling, by_variable
from ....game.conditions.parser import parse_condition, parse_measure
from ....game.errors import Unreadable
from ....game.moves import Move
from ....game.position import Position


class GameModel:
    """Each line of play of so many rounds is one solution, until constraints are added.

    A round is one turn for each seat that is not gone, from the seat to move. A game that ends sooner stays
    as it ended.
    """

    def __init__(self, position: Position, rounds: int) -> None:
        self.position, self.rounds = position, rounds
        self.cp_model = cp_model.CpModel()
        self._model = CpProto()
        self._unrolling = self._unrolled(self._model)
        self._conditions = ConditionEncoder(self._model)
        self._load(_names(self._unrolling, rounds))
        #: The unrolling behind `cnf`, whose variables have other numbers.
        self._in_clauses: Unrolling | None = None

    def value(self, text: str, after: int | None = None) -> cp_model.LinearExpr:
        """A sum of terms as a linear expression, after so many rounds; by default after the last."""
        total, slots = parse_measure(self.position.rules, text).total, self._slots(after)
        self._skip_users_variables()
        literals, constant = self._conditions.count(total, *self._unrolling.moment(slots))
        self._load({})
        return cp_model.LinearExpr.sum(
            [cp_model.LinearExpr.constant(constant), *map(self._literal, literals)]
        )

    def holds(self, text: str, after: int | None = None) -> Any:
        """A condition as a literal, after so many rounds; by default after the last."""
        condition, slots = parse_condition(self.position.rules, text), self._slots(after)
        self._skip_users_variables()
        literal = self._conditions.holds(condition.truth, *self._unrolling.moment(slots))
        name = f"after round {self.rounds if after is None else after}: {condition.text}"
        self._load(by_variable([(literal, name)]))
        return self._literal(literal)

    def cnf(self, text: str | None = None) -> CNF:
        """The same rounds as clauses, with a condition at the end. Its comments name the variables."""
        clauses = Cnf()
        unrolling = self._in_clauses = self._unrolled(clauses)
        if text is not None:
            truth = parse_condition(self.position.rules, text).truth
            clauses.clause([ConditionEncoder(clauses).holds(truth, *unrolling.moment(self._slots(None)))])
        formula = CNF(from_clauses=clauses.clauses, by_ref=True)
        formula.nv = clauses.variables
        formula.comments = [
            f"c {number}: {name}" for number, name in sorted(_names(unrolling, self.rounds).items())
        ]
        return formula

    def variation(
        self, solution: cp_model.CpSolver | cp_model.CpSolverSolutionCallback | Iterable[int]
    ) -> list[Move]:
        """The moves of a CP-SAT solver's or callback's solution, or of a SAT solver's model of `cnf`."""
        if isinstance(solution, cp_model.CpSolver | cp_model.CpSolverSolutionCallback):
            if isinstance(solution, cp_model.CpSolver) and not solution.response_proto.solution:
                raise Unreadable("the solver has found no solution, so there is no variation")
            return self._unrolling.variation(lambda literal: solution.boolean_value(self._literal(literal)))
        if self._in_clauses is None or solution is None:
            raise Unreadable("a variation needs a CP-SAT solver that has a solution, or a model of cnf()")
        true = set(solution)
        return self._in_clauses.variation(lambda literal: (abs(literal) in true) == (literal > 0))

    def _unrolled(self, model: Model) -> Unrolling:
        unrolling = Unrolling(model, self.position)
        unrolling.state(self._slots(None))
        return unrolling

    def _slots(self, after: int | None) -> int:
        if after is not None and (type(after) is not int or not 0 <= after <= self.rounds):
            raise Unreadable(
                "after must be a round from 0 to {rounds}, not {after!r:.40}", rounds=self.rounds, after=after
            )
        return (self.rounds if after is None else after) * self.position.rules.players

    def _literal(self, literal: int) -> Any:
        variable = self.cp_model.get_bool_var_from_proto_index(abs(literal) - 1)
        return variable if literal > 0 else ~variable

    def _skip_users_variables(self) -> None:
        self._model.variables = len(self.cp_model.proto.variables)

    def _load(self, names: dict[int, str]) -> None:
        """Move what has been stated since the last call into CP-SAT's model."""
        for number in range(len(self.cp_model.proto.variables) + 1, self._model.variables + 1):
            self.cp_model.new_bool_var(names.get(number, f"helper {number}"))
        self.cp_model.proto.merge_text_format("\n".join(self._model.constraints))
        self._model.constraints.clear()


def _names(unrolling: Unrolling, rounds: int) -> dict[int, str]:
    return by_variable([(TRUE, "always true"), *unrolling.move_names(), *_board_names(unrolling, rounds)])


def _board_names(unrolling: Unrolling, rounds: int) -> Iterator[tuple[int, str]]:
    rules = unrolling.position.rules
    for number in range(1, rounds + 1):
        state, when = unrolling.state(number * rules.players), f"after round {number}"
        for seat in rules.seats:
            for cell, literal in enumerate(state.own[seat]):
                yield literal, f"{when}: seat {seat} holds {rules.geometry.name(cell)}"
            for status in ("won", "doomed", "revived", "gone"):
                yield getattr(state, status)[seat], f"{when}: {status}({seat})"
