"""Ways to close the gap between the best diagram and the bound. Each has a solver of its own."""

from abc import ABC, abstractmethod
from math import inf
from random import Random
from typing import TYPE_CHECKING

from ....encodings.conditions import COSTLY
from ....encodings.diagram import Diagram
from ....encodings.model import TRUE
from ....encodings.renaming import representatives
from ....game.conditions.tree import terms_of
from ....game.position import Piece, Position
from ...budget import Undecided
from ...engines.sat.backend import Backend
from ..retro.count_constraints import CountConstraints
from .standing import Standing

if TYPE_CHECKING:
    from ...engines.sat.cpsat import CpSatModel

#: A call that takes more effort than this is worth a word to the watcher first.
GLANCE = 0.3
#: The diagrams that one turn may pass over, for each unit of its effort.
PASSES = 100
#: The effort for one neighbourhood of the best diagram.
NEIGHBOURHOOD = 0.03
#: Every other neighbourhood keeps only pieces of the seats that the question is about: this share of them.
NAMED_SHARE = 0.8


class Stated:
    """A solver with the question in it. It has no symmetry broken, so it can count."""

    def __init__(self, model: Backend, standing: Standing) -> None:
        self.model, self.standing = model, standing
        self.diagram = Diagram(model, standing.position)
        terms = [*terms_of(standing.where), *terms_of(standing.cost)]
        #: The seats whose room to place the question speaks of.
        self.named = {term.seat for term in terms if term.seat and term.name in COSTLY}
        self.diagram.count_bystanders(self.named)
        self.diagram.require(standing.where)
        self.costs = self.diagram.counts(standing.cost)
        standing.rule_out(max(cost.constant for cost in self.costs))
        self.opening = CountConstraints(self.diagram).opening if standing.reachable else TRUE
        self._excluded = 0

    def found(self) -> Position:
        """The diagram of the last solution."""
        return self.diagram.diagram(filter(self.model.holds, self.diagram.choices))

    def exclude(self, diagram: Position) -> None:
        """Allow a diagram no more."""
        self.model.clause([-literal for literal in self.diagram.being(diagram)])

    def catch_up(self) -> None:
        """Exclude the diagrams that have been passed over."""
        for diagram in self.standing.passed_over[self._excluded :]:
            self.exclude(diagram)
        self._excluded = len(self.standing.passed_over)


class Search(Stated, ABC):
    """One that takes turns with the others."""

    #: It has nothing more to give.
    is_spent = False

    def take_turn(self, effort: float) -> None:
        """Go on while each step takes no more than the effort. Raises Undecided."""
        standing = self.standing
        doubts, most = len(standing.doubtful), len(standing.passed_over) + PASSES * effort
        while standing.floor < standing.least and len(standing.passed_over) < most:
            self.catch_up()
            if not self._step(effort) or len(standing.doubtful) > doubts:
                return

    @abstractmethod
    def _step(self, effort: float) -> bool:
        """Whether it found a diagram or raised the floor."""

    def _attempt(self, assumptions: list[int], effort: float) -> bool | None:
        solvable = self.model.attempt(assumptions, min(effort, GLANCE))
        if solvable is None and effort > GLANCE:
            self.standing.show()
            solvable = self.model.attempt(assumptions, effort)
        if solvable:
            self.standing.offer(self.found())
        return solvable


class Descent(Search):
    """Asks for any diagram that is better than the best."""

    _below = inf

    def _step(self, effort: float) -> bool:
        self._tighten()
        solvable = self._attempt([], effort)
        if solvable is False:
            self._exhausted()
        return bool(solvable)

    def _tighten(self) -> None:
        if self.standing.least < self._below:
            self._below = self.standing.least
            for literals, constant in self.costs:
                self.model.at_most(literals, int(self._below) - 1 - constant)

    def _exhausted(self) -> None:
        self.standing.rule_out(self._below)


class LocalDescent(Descent):
    """Large neighbourhood search: it keeps a random part of the best diagram. It proves nothing."""

    def __init__(self, model: Backend, standing: Standing) -> None:
        super().__init__(model, standing)
        self._random = Random(0)
        #: The share of pieces to keep. It drifts to where the solver is just able to answer.
        self._share = 0.7

    def _step(self, effort: float) -> bool:
        if not self.standing.best:
            return False
        self._tighten()
        pieces = self.standing.best.pieces()
        of_named = {cell: piece for cell, piece in pieces.items() if piece.seat in self.named}
        for _ in range(round(effort / NEIGHBOURHOOD)):
            if of_named and self._random.random() < 0.5:
                solvable = self._keeping(of_named, NAMED_SHARE)
            else:
                solvable = self._keeping(pieces, self._share)
                drift = 0.03 if solvable is None else -0.03
                self._share = min(max(self._share + drift, 0.05), 0.95)
            if solvable:
                return True
        return False

    def _keeping(self, pieces: dict[int, Piece], share: float) -> bool | None:
        kept = [given for given in pieces.items() if self._random.random() < share]
        return self._attempt([x for given in kept for x in self.diagram.giving(*given)], NEIGHBOURHOOD)


class OpeningDescent(Descent):
    """The same among diagrams with the counts of an opening, nearly all of which have a game."""

    def __init__(self, model: Backend, standing: Standing) -> None:
        super().__init__(model, standing)
        model.clause([self.opening])

    def _exhausted(self) -> None:
        self.is_spent = True


class ReducedDescent(Descent):
    """The same with the symmetries broken, which makes diagrams harder to find and quicker to rule out."""

    def __init__(self, model: Backend, standing: Standing) -> None:
        super().__init__(model, standing)
        # The order of play tells the seats apart, so they are alike only if no game is wanted.
        nodes = [standing.where, standing.cost]
        for truth in representatives(standing.position, nodes, seats_alike=not standing.reachable):
            self.diagram.require(truth)


class Ascent(Search):
    """Asks for a diagram at the bound, and raises the bound if there is none."""

    def __init__(self, model: Backend, standing: Standing) -> None:
        super().__init__(model, standing)
        #: By cost: literals that hold if the diagram costs no more.
        self._within: dict[int, list[int]] = {}

    def _step(self, effort: float) -> bool:
        floor = int(self.standing.floor)
        if floor not in self._within:
            self._within[floor] = [
                -self.model.threshold(literals, floor + 1 - constant) for literals, constant in self.costs
            ]
        solvable = self._attempt(self._within[floor], effort)
        if solvable is False:
            is_top = all(literal == TRUE for literal in self._within[floor])
            self.standing.rule_out(inf if is_top else floor + 1)
        return solvable is not None


class Optimiser(Search):
    """CP-SAT with the cost as its objective, starting from the best diagram."""

    model: "CpSatModel"

    def _step(self, effort: float) -> bool:
        standing, model, (literals, constant) = self.standing, self.model, self.costs[0]
        if standing.best:
            holding = set(self.diagram.being(standing.best))
            model.suggest([x if x in holding else -x for x in self.diagram.choices])
        if effort > GLANCE:
            standing.show()
        try:
            fewest = model.minimise(literals, effort=effort)
        except Undecided:
            model.budget.check()
            return False
        standing.rule_out(inf if fewest is None else model.bound + constant)
        if fewest is not None and fewest + constant < standing.least:
            standing.offer(self.found())
        return fewest == model.bound
