"""The engine that answers every side's questions with python-sat."""

from ....encodings.questions import horizon_of
from ....game.errors import Refused
from ....game.message import N_
from ....game.moves import Move
from ....game.position import Position
from ....game.question import Asked, Question
from ...answer import Answer
from ...budget import Budget, Undecided
from ...engine import Engine
from .bmc import OneParty
from .listing import list_moves
from .provers import open_prover
from .sat import SatModel

#: Where play can be endless, how long to look for a number of turns after which all hope is gone.
ENDLESS_SECONDS = 3.0


class SatEngine(Engine):
    """Unrolls one more turn at a time into a solver that keeps what it has learnt."""

    name = SatModel.name

    def decide(self, position: Position, question: Question, budget: Budget) -> Answer:
        prover = open_prover(self.name, position, question, budget)
        with prover.model:
            return prover.decide()

    def legal_moves(self, position: Position, budget: Budget) -> list[Move]:
        with SatModel(budget) as model:
            return list_moves(model, position)


def deciding_turns(position: Position, question: Asked, budget: Budget) -> int:
    """How few turns settle a cooperative no or an unaided yes. Raises Refused for another answer."""
    cooperative, last = question.is_cooperative(position), horizon_of(position, question)
    with SatModel(budget.part(ENDLESS_SECONDS) if cooperative and last is None else budget) as model:
        prover = OneParty(model, position, question)
        verdict = prover.decide().verdict
    if verdict == "unknown":
        budget.check()
        raise Refused("play can be endless, so no formula settles this") if last is None else Undecided
    if (verdict == "yes") == cooperative:
        raise Refused(
            N_("the answer is yes, and a line of play shows it")
            if cooperative
            else N_("the answer is no, and a line of play shows it")
        )
    return prover.turns
