"""What a search for diagrams has found and proved so far. The plain rules judge each diagram here."""

from collections.abc import Callable, Iterable
from math import inf

from ....game.conditions.tree import Sum, Truth
from ....game.conditions.values import is_true, value
from ....game.errors import Refused
from ....game.faults import position_faults
from ....game.moves import Move
from ....game.position import Position
from ...budget import Budget
from ..reachable import reach

#: A diagram that has no game after so many seconds is put aside. Each later try has twice as long.
GAME_SECONDS = 2.0


class Standing:
    """The cost is to be as small as can be. Where any diagram will do, it is 0."""

    def __init__(
        self,
        position: Position,
        where: Truth,
        cost: Sum,
        *,
        reachable: bool,
        engine: str,
        budget: Budget,
        watch: Callable[["Standing"], None],
    ) -> None:
        self.position, self.where, self.cost, self.reachable = position, where, cost, reachable
        self.budget, self._engine, self._watch = budget, engine, watch
        #: The best diagram, its cost, and a game to it if one is wanted.
        self.best: Position | None = None
        self.least: float = inf
        self.game: tuple[Move, ...] = ()
        #: No diagram costs less than this, but for those that were passed over.
        self.floor: float = -inf
        #: The diagrams that have no game, or none yet. No model may offer them again.
        self.passed_over: list[Position] = []
        #: Those of them that may have a game, each with the seconds of its next try.
        self.doubtful: dict[Position, float] = {}
        self._shown = inf, -inf

    @property
    def bound(self) -> float:
        """No diagram that would do costs less than this. It is infinite if there is none."""
        return min(self.floor, self.least, *(value(self.cost, diagram) for diagram in self.doubtful))

    @property
    def is_settled(self) -> bool:
        """Whether the best diagram is proved to be so, or it is proved that there is none."""
        return self.bound == self.least

    def rule_out(self, below: float) -> None:
        """Note that every diagram that costs less than this was passed over."""
        self.floor = max(self.floor, below)

    def offer(self, diagram: Position) -> bool:
        """Whether a solver's diagram will do. It is kept if it is the best so far."""
        if position_faults(diagram) or not is_true(self.where, diagram):
            raise AssertionError("the solver's diagram is illegal, or does not meet the condition")
        if not self.position.pieces().items() <= diagram.pieces().items():
            raise AssertionError("the solver's diagram lacks a given piece")
        if not self.reachable:
            self._keep(diagram, ())
            return True
        if not (found := self._look_for_game(diagram, GAME_SECONDS)):
            self.passed_over.append(diagram)
        return found

    def doubts(self) -> list[Position]:
        """The doubtful diagrams that would be better than the best."""
        return [diagram for diagram in self.doubtful if value(self.cost, diagram) < self.least]

    def try_again(self, doubtful: Iterable[Position]) -> bool:
        """Whether the one of these that has had least time gets a game in some more."""
        diagram = min(doubtful, key=self.doubtful.__getitem__)
        return self._look_for_game(diagram, self.doubtful[diagram])

    def show(self) -> None:
        """Tell the watcher, if the best cost or the bound has changed."""
        if self._shown != (self.least, self.bound):
            self._shown = self.least, self.bound
            self._watch(self)

    def _look_for_game(self, diagram: Position, seconds: float) -> bool:
        """Raises Refused only on a second try, so that other diagrams have their turn first."""
        is_first_try = diagram not in self.doubtful
        self.doubtful[diagram] = 2 * seconds
        try:
            found = reach(diagram, self.budget.part(seconds), self._engine)
        except Refused:
            if is_first_try:
                return False
            raise
        if found.verdict == "yes":
            self._keep(diagram, found.variation)
        if found.verdict != "unknown":
            del self.doubtful[diagram]
        return found.verdict == "yes"

    def _keep(self, diagram: Position, game: tuple[Move, ...]) -> None:
        if (cost := value(self.cost, diagram)) < self.bound:
            raise AssertionError("a diagram is better than the solver's bound")
        if cost < self.least:
            self.best, self.least, self.game = diagram, cost, game
