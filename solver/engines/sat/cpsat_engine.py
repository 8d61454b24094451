"""The engine that answers with CP-SAT, where the side is everyone or no one."""

from ....game.errors import Refused
from ....game.moves import Move
from ....game.position import Position
from ....game.question import Asked, Question
from ...answer import Answer
from ...budget import Budget, Undecided
from ...engine import Engine
from .bmc import OneParty, has_one_party
from .cpsat import CpSatModel
from .listing import list_moves

#: An unrolling is folded already, and is solved sooner than CP-SAT could presolve or relax it.
PARAMETERS = {
    "num_workers": 1,
    "cp_model_presolve": False,
    "cp_model_probing_level": 0,
    "use_sat_inprocessing": False,
    "symmetry_level": 0,
    "linearization_level": 0,
}


class CpSatEngine(Engine):
    """Each call to CP-SAT starts afresh, so this engine deepens in long strides."""

    name = CpSatModel.name

    def decide(self, position: Position, question: Question, budget: Budget) -> Answer:
        return cp_sat_prover(position, question, budget).decide()

    def ask_for_few_turns(self, position: Position, question: Question, budget: Budget) -> Answer:
        # A variation is replayed by the plain rules as it is cut at the goal.
        return cp_sat_prover(position, question, budget, few_turns=True).decide()

    def legal_moves(self, position: Position, budget: Budget) -> list[Move]:
        return list_moves(CpSatModel(budget, **PARAMETERS), position)


def cp_sat_prover(
    position: Position, question: Asked, budget: Budget, *, few_turns: bool = False
) -> OneParty:
    """Raises Refused for a question with seats on both sides."""
    if not has_one_party(position, question):
        raise Refused(
            "the cpsat engine takes a side of everyone or no one, since one model cannot hold "
            "both a side and its opponents; use the sat or search engine"
        )
    return (_Fewest if few_turns else _Strides)(CpSatModel(budget, **PARAMETERS), position, question)


class _Strides(OneParty):
    first_effort = 0.5

    def deeper(self, turns: int) -> int:
        return max(super().deeper(turns), turns + turns // 2)


class _Fewest(_Strides):
    """Finds the variation with an objective: the soonest line for everyone, the latest for no one."""

    model: CpSatModel

    def variation(self, turns: int) -> list[Move]:
        some = super().variation(turns)
        least = 0 if self.ruled_out is None else self.ruled_out + 1
        reached = [self.unrolling.reached(sooner) for sooner in range(least, turns)]
        if not reached:
            return some
        try:
            if self.cooperative:
                self.model.minimise([-goal for goal in reached], [self.unrolling.reached(turns)])
                needed = least + self.model.bound
            else:
                needed = turns - (self.model.minimise(reached) or 0)
        except Undecided:
            return some
        if needed:
            self.rule_out(needed - 1)
        return self.unrolling.variation(self.model.holds, self.unrolling.slots(turns))
