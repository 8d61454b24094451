"""A point in a puzzle's play, and what an engine says about it."""

from collections.abc import Iterator
from itertools import chain, takewhile
from typing import NamedTuple

from ...game.errors import Refused
from ...game.geometry import union
from ...game.moves import Move
from ...game.position import Position
from ...game.question import Question
from ..analysis.best_play import fewest_turns, holds, works
from ..budget import Budget
from ..engine import Engine
from ..facts.tactics import winning_cells

Variation = tuple[Move, ...]


class PuzzleNode(NamedTuple):
    """A position and what is left of the question. Whatever asks the engine may raise Undecided."""

    position: Position
    question: Question
    engine: Engine
    budget: Budget

    @property
    def is_open(self) -> bool:
        """Whether the goal has neither come nor failed."""
        return self.question.settled(self.position) is None

    @property
    def is_reached(self) -> bool:
        """Whether the goal is a fact."""
        return self.question.holds(self.position)

    @property
    def is_defence(self) -> bool:
        """Whether a defender, a seat that is not on the side, is to move."""
        return self.position.turn not in self.question.side

    def after(self, *moves: Move) -> "PuzzleNode":
        """The node after legal moves. PASS lets any seat stand still, which uses up its turn."""
        position, question = self.position, self.question
        for move in moves:
            position, question = position.after(move), question.after_turn(position.turn)
        return PuzzleNode(position, question, self.engine, self.budget)

    def bounded(self, within: int) -> "PuzzleNode":
        """The node with another bound."""
        return self._replace(question=self.question.bounded(within))

    def fastest(self) -> "PuzzleNode":
        """The node with the least bound in which its goal, which must hold, still does."""
        return self.bounded(fewest_turns(*self))

    def holds(self) -> bool:
        """Whether the side can bring the goal about in time."""
        self.budget.check()
        return holds(*self)

    def is_short(self) -> bool:
        """Whether it can with a turn to spare."""
        return bool(within := self.question.within or 0) and self.bounded(within - 1).holds()

    def working_moves(self) -> Iterator[Move]:
        """The moves that keep the goal in reach. In a puzzle's position they are its keys."""
        position, question, engine, budget = self
        return (m for m in position.generate_moves() if works(position, question, m, engine, budget))

    def replies(self) -> Iterator[Move]:
        """The legal moves as a defender sees them: first those on a cell where it or the player would win."""
        position = self.position
        cells = union(winning_cells(position, position.turn) + winning_cells(position, self.question.player))
        placements = takewhile(lambda move: move.kind == "place", position.generate_moves()) if cells else ()
        urgent = [move for move in placements if cells >> move.cells[0] & 1]
        return chain(urgent, (move for move in position.generate_moves() if move not in urgent))

    def defences(self) -> Iterator[Move]:
        """The replies that put the goal out of reach, in an open node."""
        return (move for move in self.replies() if not self.after(move).holds())


def puzzle_node(position: Position, question: Question, engine: Engine, budget: Budget) -> PuzzleNode:
    """The start of a puzzle. Raises Refused if this is none."""
    if question.within is None:
        raise Refused("a puzzle needs within, the number of turns that it allows")
    if position.turn not in question.side and not position.is_over:
        raise Refused(
            "a puzzle's side must include the seat to move, which is {seat:seat}", seat=position.turn
        ).about("side")
    return PuzzleNode(position, question, engine, budget)
