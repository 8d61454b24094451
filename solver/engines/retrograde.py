"""Retrograde analysis of a small game's whole graph, loops included, by the plain rules alone."""

import math
from collections import deque
from collections.abc import Callable

from ...game.moves import Move
from ...game.position import Position
from ...game.question import Asked, Question
from ..answer import Answer
from ..budget import POSITION_BYTES, Budget, Undecided
from ..engine import Engine

#: Roughly what a position's lists cost, and an entry in one.
NODE_BYTES, EDGE_BYTES = 200, 20
#: Roughly what a distance costs in a dictionary.
DISTANCE_BYTES = 50


class GameGraph:
    """Positions with the moves between them, in the order in which they were met. It can grow at any time."""

    def __init__(self, ends: Callable[[Position], bool] = lambda _: False) -> None:
        """No move is listed from a position for which `ends` holds."""
        self.numbers: dict[Position, int] = {}
        self.positions: list[Position] = []
        #: By number: the positions with a move to it, and, once it is expanded, how many it leads to.
        self._parents: list[list[int]] = []
        self._degrees: list[int] = []
        self._ends, self._edges = ends, 0

    @property
    def is_whole(self) -> bool:
        """Whether every position has had its moves listed."""
        return len(self._degrees) == len(self.positions)

    @property
    def held_bytes(self) -> int:
        """Roughly the memory that it takes."""
        return len(self.numbers) * (POSITION_BYTES + NODE_BYTES) + self._edges * EDGE_BYTES

    def number(self, position: Position) -> int:
        """A position's number. It is added if it is new."""
        number = self.numbers.setdefault(position, len(self.positions))
        if number == len(self.positions):
            self.positions.append(position)
            self._parents.append([])
        return number

    def expand(self, budget: Budget, first: float = math.inf, most: float = math.inf) -> None:
        """List the moves of the first so many positions. Raises Undecided, also past `most` positions."""
        while (number := len(self._degrees)) < min(first, len(self.positions)):
            position, children = self.positions[number], set()
            moves = () if self._ends(position) else position.generate_moves()
            for move in moves:
                children.add(self.number(position.after(move)))
                budget.check(self.held_bytes)
                if len(self.positions) > most:
                    raise Undecided
            for child in children:
                self._parents[child].append(number)
            self._degrees.append(len(children))
            self._edges += len(children)
            budget.progress.nodes += 1

    def distances(self, question: Asked, budget: Budget) -> dict[int, int]:
        """By number, the fewest turns in which the side can force the goal inside the graph.

        They are found in rising order: the side takes its first decided move, and an opponent its last.
        """
        turns = {}
        for number, position in enumerate(self.positions):
            budget.check()
            if question.holds(position):
                turns[number] = 0
        undecided, queue = list(self._degrees), deque(turns)
        while queue:
            budget.check()
            later = queue.popleft()
            for earlier in self._parents[later]:
                mover = self.positions[earlier].turn
                undecided[earlier] -= 1
                if earlier not in turns and (mover in question.side or not undecided[earlier]):
                    turns[earlier] = turns[later] + question.counts(mover)
                    (queue.append if question.counts(mover) else queue.appendleft)(earlier)
        return turns

    def variation(self, position: Position, question: Asked, turns: dict[int, int]) -> tuple[Move, ...]:
        """Every loop holds a turn that counts, so keeping to the distances cannot go round one."""
        variation = []
        while not question.holds(position):
            left = turns[self.numbers[position]] - question.counts(position.turn)
            moves = position.generate_moves()
            variation.append(next(m for m in moves if turns.get(self.numbers[position.after(m)]) == left))
            position = position.after(variation[-1])
        return tuple(variation)


class GraphEngine(Engine):
    """Lists every position that can follow, then works back from those where the goal holds.

    A position that this never reaches is one from which the other seats can avoid the goal, if need
    be for ever. The graph and the distances are kept for later questions.
    """

    name = "graph"

    def __init__(self) -> None:
        self.graph = GameGraph()
        self._distances: dict[Question, dict[int, int]] = {}

    @property
    def held_bytes(self) -> int:
        return self.graph.held_bytes + DISTANCE_BYTES * sum(map(len, self._distances.values()))

    def close(self) -> None:
        self.graph, self._distances = GameGraph(), {}

    def decide(self, position: Position, question: Question, budget: Budget) -> Answer:
        """A yes comes with the fastest play against the longest defence."""
        try:
            turns = self.distance(position, question, budget)
        except Undecided:
            return Answer("unknown", self.name)
        ruled_out = turns - 1 if turns else None
        if turns is None or not self.holds(position, question, budget):
            return Answer("no", self.name, ruled_out=question.within if turns is None else ruled_out)
        variation = self.graph.variation(position, question, self._distances[question.bounded(None)])
        return Answer("yes", self.name, variation, ruled_out)

    def holds(self, position: Position, question: Question, budget: Budget) -> bool:
        turns = self.distance(position, question, budget)
        return turns is not None and (question.within is None or turns <= question.within)

    def distance(self, position: Position, question: Question, budget: Budget) -> int | None:
        """The fewest of the player's turns in which the side can force the goal, whatever the bound.

        None is never. Raises Undecided.
        """
        question, number = question.bounded(None), self.graph.number(position)
        if not self.graph.is_whole:
            self._distances.clear()
            self.graph.expand(budget)
        if question not in self._distances:
            if self.held_bytes > budget.memory_bytes:
                self._distances.clear()
            self._distances[question] = self.graph.distances(question, budget)
        return self._distances[question].get(number)
