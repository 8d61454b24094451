"""Finding why a line of a strategy needs no more moves, at the least cost to the plain facts."""

from collections import defaultdict
from typing import Literal

from ....game.position import Position
from ....game.question import Question
from ...budget import Budget
from ...facts.tactics import tries
from ..check.arguments import ARGUMENTS, shows
from ..check.leaves import State, is_certain, is_evident, is_own_turn
from .backoff import Backoff
from .finders import Citation, cite
from .move_choice import Stage, stage_of

#: An unnamed fact settles the question; the player has no try that keeps a line; or an argument holds.
End = Literal["evident", "no-tries"] | Citation

#: How many of the citations that have lately ended a line are tried again.
RECENT = 3
#: How many states are remembered as ends of lines, or as none.
LOOKED = 5_000


class LineEnds:
    """The tries at one position mostly fail alike, so what has lately ended a line is tried first.

    `in_full` is for a reader: a line then ends only where nothing can go wrong.
    """

    def __init__(self, succeeds: bool, budget: Budget, *, in_full: bool) -> None:
        self.succeeds, self.budget, self.in_full = succeeds, budget, in_full
        #: By stage: the ends to try, the latest to hold first.
        self._recent: dict[Stage, list[End]] = defaultdict(lambda: ["evident", "no-tries"])
        self._looked: dict[State, End | None] = {}
        #: When to look for an end at all, and when for a new citation.
        self._looking, self._citing = Backoff(patience=100, pause=7), Backoff(patience=64, pause=8)

    def find(self, position: Position, question: Question) -> End | None:
        """How the line can end here, or None if no way is found."""
        state = position, question
        if state not in self._looked:
            if len(self._looked) > LOOKED:
                self._looked.clear()
            self._looked[state] = self._look(position, question)
        return self._looked[state]

    def _look(self, position: Position, question: Question) -> End | None:
        if self.in_full:
            return "evident" if is_certain(position, question, self.succeeds) else None
        if (settled := question.settled(position)) is not None:
            return "evident" if settled == self.succeeds else None
        recent = self._recent[stage := stage_of(position)]
        # Where play can loop, a line whose end is missed might go on for long.
        if not position.rules.can_repeat and not self._looking.is_due(stage):
            return None
        for place, end in enumerate(recent):
            if self._holds(end, position, question):
                self._looking.note_success(stage)
                recent.insert(0, recent.pop(place))
                return end
        if not self._citing.is_due(stage):
            return None
        citation = cite(position, question, self.succeeds, self.budget, quickly=True)
        if citation:
            self._looking.note_success(stage)
            self._citing.note_success(stage)
            recent.insert(0, citation)
            for old in [end for end in recent if isinstance(end, Citation)][RECENT:]:
                recent.remove(old)
        return citation

    def _holds(self, end: End, position: Position, question: Question) -> bool:
        if isinstance(end, Citation):
            return shows(ARGUMENTS[end.name], position, question, end.certificate, self.budget)
        if end == "evident":
            return is_evident(position, question, self.succeeds)
        if question.goal != "win" or position.turn != question.player:
            return False
        return not is_own_turn(position, question, self.succeeds) and not any(tries(position, question))
