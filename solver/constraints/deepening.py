"""Deciding a question by unrolling more and more of the player's turns."""

from abc import ABC, abstractmethod
from collections.abc import Callable

from ...encodings.goals import Course, horizon
from ...encodings.model import FALSE, TRUE
from ...game.moves import Move
from ...game.position import Position
from ...game.question import Question
from ..answer import Answer
from ..budget import Undecided
from .backend import Backend


class Prover(ABC):
    """Decides whether the side can make a literal of the unrolling hold, whatever the others do."""

    def __init__(self, model: Backend, position: Position, question: Question) -> None:
        self.model, self.course = model, Course(model, position, question)
        #: The goal is proved impossible within this many turns.
        self.ruled_out: int | None = None

    @abstractmethod
    def forces(self, target: int, turns: int) -> bool:
        """The target is settled by the slots of so many turns."""

    @abstractmethod
    def variation(self, turns: int) -> list[Move]:
        """Moves that pass through the goal, which `forces` has just shown to be reached in these turns."""

    def may_reach_later(self, turns: int) -> bool:
        """False if the side cannot even keep the goal in hope for so many turns."""
        hopeful = self.course.hopeful(turns)
        return hopeful == TRUE or (hopeful != FALSE and self.forces(hopeful, turns))

    def rule_out(self, turns: int) -> None:
        """Record a bound, and tell whoever is watching."""
        self.ruled_out = self.model.budget.progress.ruled_out = turns

    def decide(self, following: Callable[[int], int] = lambda turns: turns + 1) -> Answer:
        """Deepen until the question is decided. `following` gives the next number of turns to try."""
        course, name, turns = self.course, self.model.name, 0
        last = horizon(course.position, course.question)
        try:
            while (goal := course.reached(turns)) == FALSE or not self.forces(goal, turns):
                self.rule_out(turns)
                if turns == last or not self.may_reach_later(turns):
                    return Answer("no", name, ruled_out=self.ruled_out)
                self.model.budget.check()
                turns = following(turns) if last is None else min(following(turns), last)
            variation = course.line_to_goal(self.variation(turns))
        except Undecided:
            return Answer("unknown", name, ruled_out=self.ruled_out)
        return Answer("yes", name, variation, self.ruled_out)


class OneParty(Prover):
    """Where the side is everyone, some line must do it; where it is no one, every line. Either is one call."""

    @property
    def cooperative(self) -> bool:
        """Whether the side is everyone."""
        return self.course.question.is_cooperative(self.course.position)

    def forces(self, target: int, turns: int) -> bool:
        return self.model.solve([target]) if self.cooperative else not self.model.solve([-target])

    def variation(self, turns: int) -> list[Move]:
        if not self.cooperative:
            # Every line will do. Show one that holds out for as long as any is known to.
            self.model.solve([] if self.ruled_out is None else [-self.course.reached(self.ruled_out)])
        return self.course.variation(self.model.holds, self.course.slots(turns))


def has_one_party(position: Position, question: Question) -> bool:
    """Whether the seats that can still move are all on the side, or all against it."""
    return question.is_cooperative(position) or question.is_unaided(position)


def settled_answer(position: Position, question: Question, engine: str) -> Answer | None:
    """The answer to a question that needs no move."""
    settled = question.settled(position)
    return None if settled is None else Answer("yes" if settled else "no", engine)
