"""Choosing a move that keeps a verdict, by the compiled search if it is to hand and else by any engine."""

from collections.abc import Callable
from itertools import islice
from math import inf
from typing import TYPE_CHECKING

from ....game.errors import Refused
from ....game.moves import Move
from ....game.position import Position
from ....game.question import Question
from ...budget import POSITION_BYTES, Budget, Undecided
from ...engine import Engine
from ...facts.static import is_hopeless

if TYPE_CHECKING:
    from .move_oracle import MoveOracle

#: How many of a seat's most promising moves are tried as ways to end a line.
PROMISING = 6
#: What the engine gets at first for each move, and the least that is worth starting threads for.
FIRST_SECONDS, SOLO_SECONDS = 0.002, 0.1


#: The seat to move, and the number of pieces. Positions of one stage often have the same good moves.
Stage = tuple[int, int]


def stage_of(position: Position) -> Stage:
    """The stage of a position."""
    return position.turn, position.occupied.bit_count()


class Outplayed(AssertionError):
    """A position has been reached that does not have the verdict: the foresight was too short."""


class MoveChooser:
    """With `foresight` it asks only whether a defence lasts for so many turns, which is far cheaper than
    "for ever" where play can loop. A strategy that closes on itself holds for ever all the same.
    """

    def __init__(self, engine: Engine, budget: Budget, succeeds: bool, foresight: int | None = None) -> None:
        self.engine, self.budget, self.succeeds, self.foresight = engine, budget, succeeds, foresight
        self._oracle: MoveOracle | None = None
        #: The memory that the strategy takes so far, as its builder counts it.
        self.strategy_bytes = 0
        self._has_oracle = engine.name in ("auto", "search")

    @property
    def held_bytes(self) -> int:
        """The memory that its engine keeps, and that its own table may come to take."""
        return self.engine.held_bytes + self._table_bytes()

    def searched(self, position: Position, question: Question, *, insist: bool = False) -> list[Move] | None:
        """The compiled search's moves for the seats of the party that are next in a row.

        None if it finds none soon. Where it has the verdict without a move it gives none, unless it must.
        """
        if not self._has_oracle:
            return None
        if not self._oracle:
            from .move_oracle import MoveOracle

            try:
                self._oracle = MoveOracle(
                    position.rules, self.succeeds, self.budget.beside(lambda: self.engine.held_bytes)
                )
            except Refused:  # the search cannot be compiled on this machine
                self._has_oracle = False
                return None
        return self._oracle.moves(position, self._foreseen(question), insist=insist)

    def choose(
        self,
        position: Position,
        question: Question,
        ends: Callable[[Position, Question], bool] = is_hopeless,
        is_met: Callable[[Position, Question], bool] | None = None,
    ) -> Move:
        """A move that keeps the verdict: if it can, one that `ends` the line or leads back to a state met."""
        move, *others = islice(position.generate_moves(), 2)
        if not others:
            return move
        ranked, rest = self._ranked(position, question), question.after_turn(position.turn)
        for number, (move, after) in enumerate(ranked):
            self.budget.check()
            if (is_met and is_met(after, rest)) or (number < PROMISING and ends(after, rest)):
                return move
        if is_met and (moves := self.searched(position, question, insist=True)):
            return moves[0]
        answer = (
            self.engine.ask(position, self._foreseen(question), self._left()) if self._has_oracle else None
        )
        hints = (*answer.variation[:1], answer.defence) if answer else ()
        seconds = FIRST_SECONDS if self._has_oracle else inf
        ranked.sort(key=lambda entry: entry[0] not in hints)
        while ranked:
            # One good move is enough, and the engine often remembers one, while a bad one is hard to refute.
            for move, after in list(ranked):
                if keeps := self._keeps(after, rest, inf if move in hints else seconds):
                    return move
                if keeps is not None:
                    ranked.remove((move, after))
            seconds *= 4
        raise Outplayed(f"the {self.engine.name} engine has no move that bears its verdict out")

    def _table_bytes(self) -> int:
        return self._oracle.table.most_bytes if self._oracle else 0

    def _left(self) -> Budget:
        """The budget for the engine."""
        return self.budget.beside(lambda: self.strategy_bytes + self._table_bytes())

    def _foreseen(self, question: Question) -> Question:
        return question.bounded(self.foresight) if self.foresight else question

    def _keeps(self, position: Position, question: Question, seconds: float) -> bool | None:
        """Whether the position has the verdict; None if it takes longer to tell."""
        self.budget.check()
        if is_hopeless(position, question):
            return not self.succeeds
        share = self._left().part(seconds)
        if seconds < SOLO_SECONDS:
            share.threads = 1
        try:
            holds = question.holds(position) or self.engine.holds(position, self._foreseen(question), share)
        except Undecided:
            if share.remaining > 0:  # it was the memory
                raise
            return None
        return holds == self.succeeds

    def _ranked(self, position: Position, question: Question) -> list[tuple[Move, Position]]:
        """The legal moves and their results, the most promising first."""
        rest, scored = question.after_turn(position.turn), []
        for move in position.generate_moves():
            after = position.after(move)
            if (settled := rest.settled(after)) == self.succeeds:
                return [(move, after)]
            if settled is None:
                scored.append((self._merit(position, question, move, after), move, after))
            self.budget.check(len(scored) * POSITION_BYTES)
        return [(move, after) for _, move, after in sorted(scored, key=lambda entry: -entry[0])]

    def _merit(self, position: Position, question: Question, move: Move, after: Position) -> int:
        """A guess at a move's worth: by the player's open lines through it, or the placements left to it."""
        player, own = question.player, position.cells(question.player)
        is_friendly = self.succeeds == (question.goal == "win")
        if question.goal == "win" and position.rules.lines:
            lines = (line for cell in move.cells for line in position.rules.lines_at[cell])
            weight = sum(
                1 << 2 * (line & own).bit_count() for line in lines if not line & position.occupied & ~own
            )
            return -weight if is_friendly and position.turn != player else weight
        return (1 if is_friendly else -1) * sum(cells.bit_count() for cells in after.open_cells(player))
