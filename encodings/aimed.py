"""What the provers ask of an unrolling that has a question, whichever kind that is."""

from abc import ABC, abstractmethod

from ..game.moves import Move
from ..game.position import Position
from ..game.question import Asked
from .facts import Guard
from .model import Model
from .unrolling import Unrolling


class AimedUnrolling(Unrolling, ABC):
    """`turns` are whatever the question's bound counts."""

    #: The goal takes at least so many turns.
    first_chance = 0
    #: The fewest turns that are known to decide the question, or None if there is no such number.
    horizon: int | None

    def __init__(self, model: Model, position: Position, question: Asked, guard: Guard | None = None) -> None:
        super().__init__(model, position, guard)
        self.question = question

    @abstractmethod
    def slots(self, turns: int) -> int:
        """How many slots count toward the goal within so many turns."""

    @abstractmethod
    def reached(self, turns: int) -> int:
        """Whether the goal holds within so many turns."""

    @abstractmethod
    def hopeful(self, turns: int) -> int:
        """A literal that holds after so many turns in every line that reaches the goal, then or later."""

    def is_late(self, plies: int, turns: int) -> bool:
        """Whether a line of so many plies is past the bound, though it is within the bound's slots."""
        return False

    def prospect(self, turns: int) -> int:
        """A literal that must hold after so many turns if the question's answer is to be yes."""
        return self.reached(turns) if turns == self.horizon else self.hopeful(turns)

    def line_to_goal(self, moves: list[Move]) -> tuple[Move, ...]:
        """The moves up to the one that brings the goal about, replayed by the plain rules."""
        position, length = self.position, 0
        while not self.question.holds(position):
            if length == len(moves) or not position.is_legal(moves[length]):
                raise AssertionError("the solver's line does not reach the goal by the plain rules")
            position, length = position.after(moves[length]), length + 1
        return tuple(moves[:length])
