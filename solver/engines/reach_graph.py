"""The question of `reach` on the graph of all the positions that can follow, by the plain rules alone."""

import math
from contextlib import suppress

from ...game.moves import Move
from ...game.position import Position
from ...game.reach import Reach
from ..answer import Answer
from ..budget import Budget, Undecided
from .retrograde import GameGraph


class ReachGraph:
    """It lists the positions ply by ply, stops at those that settle the question, and can be run again."""

    name = "graph"

    def __init__(self, position: Position, question: Reach) -> None:
        self._position, self._question = position, question
        unbounded = question.bounded(None)
        self._graph = GameGraph(lambda at: unbounded.settled(at) is not None)
        self._graph.number(position)
        #: Every position within `_depth` plies is listed, and there are `_listed` of them.
        self._depth, self._listed = 0, 1
        self._ruled_out: int | None = None
        #: By number, the plies that the side needs inside the graph, as last judged.
        self._plies: dict[int, int] = {}

    def decide(self, budget: Budget, most_positions: float = math.inf) -> Answer:
        """A yes has its fewest plies, and the fastest play against the longest defence."""
        with suppress(Undecided):
            while (answer := self._judge(budget)) is None:
                self._graph.expand(budget, self._listed, most_positions)
                self._depth, self._listed = self._depth + 1, len(self._graph.positions)
            return answer
        return Answer("unknown", self.name, ruled_out=self._ruled_out)

    def best_move(self, position: Position, _: Reach) -> Move:
        """Once it is decided: the side's quickest move, or an opponent's longest defence."""

        def plies(move: Move) -> float:
            return self._plies.get(self._graph.numbers[position.after(move)], math.inf)

        return (min if position.turn in self._question.side else max)(position.generate_moves(), key=plies)

    def _judge(self, budget: Budget) -> Answer | None:
        """A distance within the depth is exact. So is any once the graph is whole."""
        graph, within = self._graph, self._question.within
        if self._ruled_out == self._depth:
            return None
        is_whole = graph.is_whole
        if self._depth > _EVERY_PLY and not is_whole and self._depth != within and self._depth % _EVERY_PLY:
            return None
        plies = self._plies = graph.distances(self._question, budget)
        fewest = plies.get(0, math.inf)
        if (
            fewest <= (math.inf if within is None else within)
            and 0 in plies
            and (is_whole or fewest <= self._depth)
        ):
            variation = graph.variation(self._position, self._question, plies)
            return Answer("yes", self.name, variation, plies[0] - 1 if plies[0] else None, fewest=plies[0])
        if is_whole or self._depth == within:
            return Answer("no", self.name, ruled_out=within)
        self._ruled_out = self._depth
        return None


#: The graph is judged after each of so many plies, and from then on after every so many.
_EVERY_PLY = 6
