"""The prover that suits a question, for a caller that runs it in stages."""

from ....game.position import Position
from ....game.question import Asked
from ...budget import Budget
from .bmc import OneParty, Prover, has_one_party
from .cegar import TwoParties
from .sat import SatModel


def open_prover(engine: str, position: Position, question: Asked, budget: Budget) -> Prover:
    """A prover of `sat` or `cpsat`, whose model the caller closes. Raises Refused."""
    if engine == "cpsat":
        from .cpsat_engine import cp_sat_prover

        return cp_sat_prover(position, question, budget, few_turns=not question.is_cooperative(position))
    prover = OneParty if has_one_party(position, question) else TwoParties
    return prover(SatModel(budget), position, question)
