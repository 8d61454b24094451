"""A beam search for a line that reaches the goal, and leaves the seats against the side no choice."""

from collections.abc import Iterator
from math import inf, log2
from operator import itemgetter
from random import Random
from typing import NamedTuple

from ....encodings.goals import first_chance
from ....game.moves import Move
from ....game.position import Position
from ....game.question import Question
from ...budget import Budget
from ..beam_search import beam_search
from .bitboard import Bitboard
from .elimination_heuristics import ForcedElimination, HelpedElimination
from .move_ordering import Heuristic
from .win_heuristics import ForcedWin, HelpedWin

#: The widths of the attempts, in order.
WIDTHS = (3, 3, 4, 4, 4, 6, 6, 6, 8, 8, 12, 12, 16, 24, 32, 48, 64, 96, 128, 256)
#: The same for a hasty search, and the moves that it tries in each position. Its lines are longer.
HASTY_WIDTHS, HASTY_TRIES = (2, 3, 3, 4, 4, 6, 6, 8, 8, 12), 4
#: It follows one line only while the player holds more than this share of its pieces, which is easy.
EASY = 0.36
#: What it costs that a seat against the side has twice the moves to choose from.
CHOICE = 8.0


class BeamEntry(NamedTuple):
    """A position, what is left of the question there, and how play came to it."""

    position: Position
    question: Question
    bits: Bitboard
    moves: tuple[Move, ...]


class Try(NamedTuple):
    """A move to go on with a line, and the board after it."""

    cost: float
    line: BeamEntry
    move: Move
    bits: Bitboard


class Beam:
    """One search, in attempts up to the `widest`. The same calls get the same lines."""

    def __init__(self, question: Question, widest: int, budget: Budget) -> None:
        self._question, self._widest, self._budget = question, widest, budget
        self._adviser: Heuristic
        self._seen: set[Position] = set()
        #: The most promising line that was left where a seat against the side has a choice.
        self.fork: BeamEntry | None = None
        self._fork_cost = inf

    def search(self, start: Position, *, hasty: bool = False) -> tuple[Move, ...] | None:
        """The moves of the first line that reaches the goal. Raises Undecided."""
        if (settled := self._question.settled(start)) is not None:
            return () if settled else None
        self._adviser = _advice_for(start, self._question)(self._question, Random(self._widest))
        first = BeamEntry(start, self._question, Bitboard.of(start), ())
        widths = [width for width in (HASTY_WIDTHS if hasty else WIDTHS) if width <= self._widest]
        if hasty:
            self._adviser.tries = HASTY_TRIES
        for beam in beam_search(
            first,
            self._branch_hastily if hasty else self._branch,
            self._make,
            widths,
            crowding=self._adviser.crowding,
            patience=self._adviser.patience,
            stride=start.rules.players,
        ):
            for line in beam:
                if line.question.holds(line.position):
                    return line.moves
        return None

    def _branch(self, lines: list[BeamEntry], width: int) -> Iterator[list[tuple[float, Try]]]:
        heuristic, count = self._adviser, max(self._adviser.tries, width // len(lines))
        self._seen.clear()
        for line in lines:
            self._budget.check()
            seat, moves = line.position.turn, heuristic.moves(line.position, line.bits, count)
            cost, noise = heuristic.cost(line.position, moves[0].kind), heuristic.random.random
            boards = [line.bits.after(seat, move) for move in moves]
            tries = [
                Try(cost(bits) + noise(), line, move, bits) for move, bits in zip(moves, boards, strict=True)
            ]
            yield [(tried.cost, tried) for tried in sorted(tries, key=itemgetter(0))]

    def _branch_hastily(self, lines: list[BeamEntry], width: int) -> Iterator[list[tuple[float, Try]]]:
        position = lines[0].position
        if position.hand(self._question.player) > EASY * position.rules.pieces:
            return (tries[:1] for tries in self._branch(lines[:1], 1))
        return self._branch(lines, width)

    def _make(self, chosen: Try) -> BeamEntry | None:
        """The line after a try, by the plain rules, unless it is lost or is met twice."""
        cost, line, move, bits = chosen
        position, question = line.position.after(move), line.question.after_turn(line.position.turn)
        is_late = question.within is not None and first_chance(position, question) > question.within
        if is_late or position in self._seen or (settled := question.settled(position)) is False:
            return None
        self._seen.add(position)
        line = BeamEntry(position, question, bits, (*line.moves, move))
        if settled or position.turn in question.side or not position.has_choice:
            return line
        if (cost := cost + CHOICE * log2(bits.count_moves(position))) < self._fork_cost:
            self.fork, self._fork_cost = line, cost
        return None


def _advice_for(position: Position, question: Question) -> type[Heuristic]:
    if question.goal == "win":
        return HelpedWin if question.is_cooperative(position) else ForcedWin
    return HelpedElimination if question.player in question.side else ForcedElimination
