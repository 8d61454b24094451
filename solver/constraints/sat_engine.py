"""The engine that answers every side's questions with python-sat."""

from ...game.moves import Move
from ...game.position import Position
from ...game.question import Question
from ..answer import Answer
from ..engine import Engine
from .deepening import OneParty, has_one_party, settled_answer
from .listing import list_moves
from .refinement import TwoParties
from .sat import SatModel


class SatEngine(Engine):
    """Deepens one turn at a time, so a yes is in the fewest turns."""

    name = SatModel.name

    def decide(self, position: Position, question: Question) -> Answer:
        if answer := settled_answer(position, question, self.name):
            return answer
        prover = OneParty if has_one_party(position, question) else TwoParties
        with SatModel(self.budget) as model:
            return prover(model, position, question).decide()

    def legal_moves(self, position: Position) -> list[Move]:
        with SatModel(self.budget) as model:
            return list_moves(model, position)
