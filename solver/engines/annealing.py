"""Local search over whole games, for a line of play that reaches a condition. Finding none proves nothing.

For each length it keeps one game, scored by how far its last position is from `where`. A step changes one
move of a promising game and plays the later ones again where they are still legal.
"""

import math
from random import Random
from typing import NamedTuple

from ...game.conditions.tree import AllOf, AnyOf, NotNegative, Truth
from ...game.conditions.values import value
from ...game.moves import Move
from ...game.position import Position
from ...game.random_play import random_move
from ...game.reach import Reach
from ..budget import Budget, Undecided

#: One step in so many plays a whole new game, which every length may take.
FRESH_EVERY = 40
#: In units of `shortfall`. A change that is worse by so much is kept about one time in three.
TEMPERATURE = 0.12
#: Without a depth, the first games have so many plies, and each new one a few more.
FIRST_LENGTH, GROWTH = 60, 4
#: The moves tried in one position to keep `always` true.
ATTEMPTS = 6


class _Game(NamedTuple):
    """Moves, the positions from before the first to after the last, and the last one's shortfall."""

    moves: list[Move]
    positions: list[Position]
    score: float


def shortfall(truth: Truth, position: Position) -> float:
    """0 if it holds, and else more the further it is from that. Each further unit counts for less."""
    match truth:
        case NotNegative(total):
            return math.sqrt(max(0, -value(total, position)))
        case AllOf(parts):
            return sum([shortfall(part, position) for part in parts])
        case AnyOf(parts):
            return min([shortfall(part, position) for part in parts])


class Annealer:
    """The work on one question whose side is everyone. It is seeded, and can be run again."""

    name = "annealing"

    def __init__(self, position: Position, question: Reach) -> None:
        self._question, self._rng = question, Random(0)
        self._empty = _Game([], [position], math.inf)
        self._games: dict[int, _Game] = {}
        #: By length: the steps that it has had since its score last fell below all before, and that score.
        self._stale: dict[int, int] = {}
        self._least: dict[int, float] = {}
        self._steps, self._length = 0, FIRST_LENGTH

    @property
    def best(self) -> tuple[Move, ...]:
        """The game that comes nearest."""
        return tuple(min(self._games.values(), key=lambda game: game.score, default=self._empty).moves)

    def run(self, budget: Budget, steps: float = math.inf) -> tuple[Move, ...]:
        """A variation. Raises Undecided when the time is up, or it has had so many steps in all."""
        while self._steps < steps:
            budget.check()
            is_fresh = self._steps % FRESH_EVERY == 0 or not self._games
            self._steps += 1
            if found := self._start_afresh() if is_fresh else self._change_one():
                return self._cut(found)
        raise Undecided

    def _start_afresh(self) -> _Game | None:
        depth = self._question.within
        self._length += GROWTH
        moves, positions = self._played(
            self._empty, 0, [], min(self._length, self._length if depth is None else depth)
        )
        for length in range(1, len(moves) + 1):
            game = _Game(moves[:length], positions[: length + 1], self._score(positions[length]))
            if not game.score:
                return game
            if length not in self._games or game.score <= self._games[length].score:
                self._keep(game)
        return None

    def _change_one(self) -> _Game | None:
        # A length that has not gained for long gives way to the next best.
        length = min(self._games, key=lambda n: self._least[n] + math.sqrt(self._stale[n]) / 8)
        old = self._games[length]
        self._stale[length] += 1
        ply = max(self._rng.randrange(length), self._rng.randrange(length))  # a late change is cheaper
        moves, positions = self._played(old, ply, [None, *old.moves[ply + 1 :]], length)
        game = _Game(moves, positions, self._score(positions[-1]))
        if not game.score:
            return game
        if len(moves) == length and game.score - old.score <= TEMPERATURE * self._rng.expovariate(1):
            self._keep(game)
        return None

    def _keep(self, game: _Game) -> None:
        length = len(game.moves)
        self._games[length] = game
        if game.score < self._least.get(length, math.inf):
            self._least[length], self._stale[length] = game.score, 0

    def _played(
        self, game: _Game, start: int, wished: list[Move | None], length: int
    ) -> tuple[list[Move], list[Position]]:
        """The game up to a ply, and then the wished moves or random ones, for as long as `always` allows."""
        moves, positions, wishes = game.moves[:start], game.positions[: start + 1], iter(wished)
        while len(moves) < length and not (position := positions[-1]).is_over:
            move = next(wishes, None)
            for _ in range(ATTEMPTS):
                move = move if move and _fits(position, move) else random_move(position, self._rng)
                if self._question.allows(after := position.after(move)):
                    break
                move = None
            if not move:
                break
            moves.append(move)
            positions.append(after)
        return moves, positions

    def _score(self, position: Position) -> float:
        return shortfall(self._question.where.truth, position)

    def _cut(self, game: _Game) -> tuple[Move, ...]:
        return tuple(game.moves[: next(i for i, at in enumerate(game.positions) if self._question.holds(at))])


def _fits(position: Position, move: Move) -> bool:
    """`is_legal` in an unfinished game, but quicker for a placement."""
    if move.kind != "place":
        return position.is_legal(move)
    return position.turn not in position.doomed and bool(
        position.open_cells(position.turn)[move.suit] >> move.cells[0] & 1
    )
