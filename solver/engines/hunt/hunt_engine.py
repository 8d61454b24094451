"""Elimination by all the other seats: a count of cells for a no, and the hunt's kernel for a yes."""

from contextlib import suppress
from typing import TYPE_CHECKING

from ....game.moves import Move
from ....game.position import Position
from ....game.question import Question
from ...answer import Answer
from ...budget import Budget, Undecided
from ...facts.bounds import FOREVER, turns_left
from ...facts.hunt import is_hunt
from ...facts.survival import survives
from ...saving import MachineFault
from ..specialist import Specialist
from .hunt_layout import MOST_TURNS

if TYPE_CHECKING:
    from .hunter import Hunter

#: Both bounds are tried ever harder: the lower one's patience and share of the time left, then the most fuel.
STAGES = ((3, 0.7, 80_000), (8, 0.7, 1_300_000), (24, 0.15, 1_400_000_000))
#: The work that an attempt gets at first. It grows fourfold.
FIRST_FUEL = 20_000
#: The share of the time left for one stage's attempts. With a victim that helps or has few turns, a plan is
#: found soon or else SAT does better.
HUNT_SHARE, SHORT_SHARE, HELPED_SHARE = 0.9, 0.25, 0.08
FEW_TURNS, SHORT_FUEL = 2, 6_000_000
FIRST_WIDTH, MOST_WIDTH = 8, 2048
#: A victim with fewer placements is left to a plain strategy, which rests on the rules alone.
FEW_PLACEMENTS = 10


class HuntEngine(Specialist):
    """It keeps what it has found about its latest victim, for the same question with another bound."""

    name = "hunt"

    def __init__(self) -> None:
        self._pursuit: _Pursuit | None = None

    def takes(self, position: Position, question: Question) -> bool:
        return is_hunt(position, question)

    def decide_open(self, position: Position, question: Question, budget: Budget) -> Answer:
        if not self._pursuit or self._pursuit.asked != (position, question.bounded(None)):
            self._pursuit = _Pursuit(position, question)
        pursuit = self._pursuit
        if (is_caught := pursuit.decide(turns_left(question), budget)) is None:
            return Answer("unknown", self.name, ruled_out=pursuit.ruled_out)
        if is_caught:
            return Answer("yes", self.name, pursuit.variation, pursuit.ruled_out)
        return Answer("no", self.name, ruled_out=question.within)

    def close(self) -> None:
        self._pursuit = None


class _Pursuit:
    def __init__(self, position: Position, question: Question, *, in_full: bool = False) -> None:
        self.asked, self._in_full = (position, question.bounded(None)), in_full
        self.ruled_out: int | None = None
        #: The least bound that a strategy has been found for, and its first line.
        self.caught_within: int | None = None
        self.variation: tuple[Move, ...] = ()
        self.hunter: Hunter | None = None
        #: The most patience that has failed to raise `ruled_out`.
        self._patience = 0
        #: For each bound and turn to spare, the width of the next attempt, and the most fuel that has failed.
        self._fuels: dict[tuple[int, int], int] = {}
        self._widths: dict[tuple[int, int], int] = {}

    def decide(self, within: int, budget: Budget) -> bool | None:
        """Whether the victim can be put out in time, or None if neither bound gets that far."""
        for patience, share, fuel in STAGES:
            if self.caught_within is not None and self.caught_within <= within:
                break
            with suppress(Undecided):
                if self._is_ruled_out(within, patience, budget.part(budget.remaining * share)):
                    return False
            with suppress(Undecided):
                self._hunt(within, fuel, budget)
        return (self.caught_within is not None and self.caught_within <= within) or None

    def _is_ruled_out(self, within: int, patience: int, budget: Budget) -> bool:
        """Raise the lower bound as far as it goes. A victim that can place its whole hand is never out."""
        position, question = self.asked
        needed = min(within, position.hand(question.player))
        while self._patience < patience and (turns := self._next_bound) <= needed:
            if survives(position, question.bounded(turns), patience, budget):
                self.ruled_out, self._patience = turns, 0
            else:
                self._patience = FOREVER if question.player in question.side else patience
        return self._next_bound > needed

    def _hunt(self, within: int, most_fuel: int, budget: Budget) -> None:
        """Try the tightest bounds and the loosest in turn, with ever more work, until one is met."""
        position, question = self.asked
        spares = (1, 0) if position.can_be_revived(question.player) else (0,)
        least, most = self._next_bound, min(within, position.hand(question.player) + 3, MOST_TURNS)
        bounds = sorted({min(turns, most) for turns in (least, least + 1, least + 2, most)})
        aims = [(turns, spare) for turns in bounds for spare in spares if turns - spare >= max(least, 1)]
        part = (
            HELPED_SHARE if question.player in question.side else SHORT_SHARE if most <= FEW_TURNS else None
        )
        share, fuel = budget.part(budget.remaining * (part or HUNT_SHARE)), FIRST_FUEL
        while fuel <= (min(most_fuel, SHORT_FUEL) if part else most_fuel):
            if any(self._meets(aim, fuel, budget if fuel == FIRST_FUEL else share) for aim in aims):
                return
            fuel *= 4

    @property
    def _next_bound(self) -> int:
        return 0 if self.ruled_out is None else self.ruled_out + 1

    def _meets(self, aim: tuple[int, int], fuel: int, budget: Budget) -> bool:
        from .hunter import Hunter

        hunter = self.hunter = self.hunter or Hunter(*self.asked, budget, in_full=self._in_full)
        if fuel <= self._fuels.get(aim, 0):
            return False
        hunter.fuel = fuel
        while (width := self._widths.get(aim, FIRST_WIDTH)) <= MOST_WIDTH:
            if (is_caught := hunter.catches(*aim, width, budget)) is None:
                break
            if is_caught:
                self.caught_within, self.variation = aim[0], hunter.variation()
                return True
            self._widths[aim] = 2 * width
        self._fuels[aim] = fuel
        return False


def find_hunt(position: Position, question: Question, budget: Budget) -> list[int] | None:
    """A certificate for facts/hunt.py, for a victim that resists and has much choice."""
    if not is_hunt(position, question) or question.player in question.side:
        return None
    if sum(cells.bit_count() for cells in position.open_cells(question.player)) < FEW_PLACEMENTS:
        return None
    pursuit = _Pursuit(position, question, in_full=True)
    with suppress(MachineFault):
        if pursuit.decide(turns_left(question), budget.part(budget.remaining / 4)) and pursuit.hunter:
            return pursuit.hunter.certificate()
    return None


def find_survival(position: Position, question: Question, budget: Budget) -> int | None:
    """A certificate for facts/survival.py, if one is found in a share of the time."""
    share = budget.part(budget.remaining / 3)
    with suppress(Undecided):
        return next(
            (patience for patience, *_ in STAGES if survives(position, question, patience, share)), None
        )
    return None
