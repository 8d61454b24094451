"""What the specialists share: each takes one kind of question, and says unknown to all else."""

from abc import abstractmethod

from ...game.moves import Move
from ...game.position import Position
from ...game.question import Question
from ..answer import Answer
from ..budget import Budget, Undecided
from ..engine import Engine


class Specialist(Engine):
    """An engine for some questions. It answers unknown as soon as more time would not help."""

    @abstractmethod
    def takes(self, position: Position, question: Question) -> bool:
        """Whether the question is of its kind."""

    @abstractmethod
    def decide_open(self, position: Position, question: Question, budget: Budget) -> Answer:
        """Answer a question of its kind that the position does not settle by itself."""

    def decide(self, position: Position, question: Question, budget: Budget) -> Answer:
        if not self.takes(position, question):
            return Answer("unknown", self.name)
        if (settled := question.settled(position)) is None:
            return self.decide_open(position, question, budget)
        return Answer("yes", self.name) if settled else Answer("no", self.name, ruled_out=question.within)

    def legal_moves(self, position: Position, budget: Budget) -> list[Move]:
        raise Undecided
