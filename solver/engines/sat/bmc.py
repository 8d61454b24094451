"""Deciding a question by unrolling more and more of the player's turns."""

import math
from abc import ABC, abstractmethod
from collections.abc import Iterator
from itertools import count
from random import Random

from ....encodings.model import FALSE, TRUE
from ....encodings.questions import unrolling_for
from ....game.moves import Move
from ....game.position import Position
from ....game.question import Asked
from ....game.reach import Reach
from ...answer import Answer
from ...budget import Undecided
from .backend import Backend
from .suggestion import suggest_line

#: Each sweep has this many times the effort of the one before.
MORE_EFFORT = 3
#: The effort is spread over at most so many starts from different lines.
MOST_STARTS = 8


class Prover(ABC):
    """Decides whether the side can make a literal of the unrolling hold, whatever the others do."""

    #: The effort that each number of turns gets in the first sweep.
    first_effort = 0.1

    def __init__(self, model: Backend, position: Position, question: Asked) -> None:
        self.model, self.unrolling = model, unrolling_for(model, position, question)
        #: The goal is proved impossible within this many turns.
        self.ruled_out: int | None = None
        #: The number of turns that was tried last, and so the one that has decided the question.
        self.turns = 0
        #: A game for the solver to start from, where a caller has a promising one.
        self.hint: tuple[Move, ...] = ()
        self._last, self._rng = self.unrolling.horizon, Random(0)

    @abstractmethod
    def forces(self, target: int, turns: int, effort: float) -> bool | None:
        """The target is settled by the slots of so many turns. None if it takes more than the effort."""

    @abstractmethod
    def variation(self, turns: int) -> list[Move]:
        """Moves that pass through the goal, which `forces` has just shown to be reached in these turns."""

    def deeper(self, turns: int) -> int:
        """The number of turns to try after this one."""
        return turns + 1

    def is_hopeless(self, turns: int, effort: float) -> bool:
        """Whether it is shown that the side cannot even keep the goal in hope for so many turns."""
        hopeful = self.unrolling.hopeful(turns)
        return hopeful == FALSE or (hopeful != TRUE and self.forces(hopeful, turns, effort) is False)

    def suggest(self, turns: int) -> None:
        """Give the solver a new line to start from."""
        suggest_line(self.model, self.unrolling, turns, self._rng, self.hint)

    def rule_out(self, turns: int) -> None:
        """Record a bound, and tell whoever is watching."""
        self.ruled_out = self.model.budget.progress.ruled_out = turns

    def decide(self) -> Answer:
        """Deepen until the question is decided or the budget is spent.

        The fewest turns are often the hardest to settle, while a few more make a yes easy. So a number
        of turns that resists is passed over, and each sweep has more effort and passes over one more.
        """
        if (settled := self.unrolling.question.settled(self.unrolling.position)) is not None:
            return Answer("yes" if settled else "no", self.model.name)
        try:
            sweeps = (self._sweep(self.first_effort * MORE_EFFORT**n, patience=3 + n) for n in count())
            return next(answer for answer in sweeps if answer)
        except Undecided:
            return Answer("unknown", self.model.name, ruled_out=self.ruled_out)

    def _sweep(self, effort: float, patience: int) -> Answer | None:
        unrolling, name = self.unrolling, self.model.name
        for turns in self._depths():
            self.model.budget.check()
            self.turns, goal = turns, unrolling.reached(turns)
            if forced := goal != FALSE and self.forces(goal, turns, effort):
                variation = unrolling.line_to_goal(self.variation(turns))
                return Answer("yes", name, variation, self.ruled_out)
            if forced is False:
                self.rule_out(turns)
                too_soon = 0 < turns < unrolling.first_chance
                if turns == self._last or (not too_soon and self.is_hopeless(turns, effort)):
                    return Answer("no", name, ruled_out=turns)
            elif not (patience := patience - 1):
                break
        return None

    def _depths(self) -> Iterator[int]:
        turns = 0 if self.ruled_out is None else self.ruled_out + 1
        while self._last is None or turns < self._last:
            yield turns
            turns = turns + 1 if turns < self.unrolling.first_chance else self.deeper(turns)
        yield self._last


class OneParty(Prover):
    """For a side of everyone, some line must do it; for no one, every line. Either is one solver call."""

    @property
    def cooperative(self) -> bool:
        """Whether the side is everyone."""
        return self.unrolling.question.is_cooperative(self.unrolling.position)

    def deeper(self, turns: int) -> int:
        """With help, a bound in plies goes straight to the length of the hint, and then on in strides."""
        if not isinstance(self.unrolling.question, Reach) or not self.cooperative:
            return turns + 1
        return max(len(self.hint), turns + max(1, turns // 2))

    def forces(self, target: int, turns: int, effort: float) -> bool | None:
        starts = min(math.ceil(effort / self.first_effort), MOST_STARTS)
        for _ in range(starts):
            self.suggest(turns)
            found = self.model.attempt([target if self.cooperative else -target], effort / starts)
            if found is not None:
                return found == self.cooperative
        return None

    def variation(self, turns: int) -> list[Move]:
        if not self.cooperative:
            # Every line will do. Show one that holds out for as long as any is known to.
            self.suggest(turns)
            self.model.solve([] if self.ruled_out is None else [-self.unrolling.reached(self.ruled_out)])
        return self.unrolling.variation(self.model.holds, self.unrolling.slots(turns))


def has_one_party(position: Position, question: Asked) -> bool:
    """Whether the seats that can still move are all on the side, or all against it."""
    return question.is_cooperative(position) or question.is_unaided(position)
