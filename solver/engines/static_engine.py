"""The plain rules as an engine: their moves, and the answers that need no search."""

from ...game.position import Position
from ...game.question import Question
from ..answer import Answer
from ..budget import Budget
from ..engine import Engine
from ..facts.static import is_hopeless
from ..facts.static_defences import is_held_off


class StaticEngine(Engine):
    """It answers at once, or says unknown."""

    name = "rules"

    def decide(self, position: Position, question: Question, budget: Budget) -> Answer:
        if question.holds(position):
            return Answer("yes", self.name)
        if is_hopeless(position, question) or is_held_off(position, question):
            return Answer("no", self.name, ruled_out=question.within)
        return Answer("unknown", self.name)
