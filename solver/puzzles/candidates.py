"""Where puzzles are looked for: seeded games, and small changes to them."""

import math
from collections.abc import Callable, Iterator, Sequence
from itertools import islice
from random import Random
from typing import NamedTuple

from ...game.moves import Move
from ...game.position import Position
from ...game.random_play import random_move
from ..budget import Budget

#: How many rounds back a change may be made. A late one upsets less.
REACH = (1, 2, 4, 8)


class Game(NamedTuple):
    """Positions from the empty board on, and the moves between them."""

    positions: list[Position]
    moves: list[Move]

    @property
    def position(self) -> Position:
        """Where the game stands."""
        return self.positions[-1]

    def until(self, ply: int) -> "Game":
        """The game as it stood after so many moves."""
        return Game(self.positions[: ply + 1], self.moves[:ply])

    def backwards(self) -> Iterator["Game"]:
        """The game as it stood after each move, from its end, where questions are cheap."""
        return (self.until(ply) for ply in reversed(range(len(self.positions))))

    def add(self, move: Move) -> None:
        """Play a legal move."""
        self.moves.append(move)
        self.positions.append(self.position.after(move))


def placements(position: Position) -> list[tuple[int, int]]:
    """Each cell and suit that the seat to move may place now."""
    return [] if position.turn in position.doomed else position.spots(position.turn)


def must_raid(position: Position) -> bool:
    """Whether the seat to move has to raid."""
    return any(move.kind == "raid" for move in islice(position.generate_moves(), 1))


def play_out(
    start: Position,
    choose: Callable[[Position], Move],
    budget: Budget,
    until: Callable[[Position], bool] = lambda _: False,
) -> Game:
    """A game to its end, or until a position of some kind. One that can be endless is cut short."""
    game, met = Game([start], []), set[Position]()
    most_plies = 4 * (start.rules.geometry.size + start.rules.players)
    while not (position := game.position).is_over and position not in met and len(met) < most_plies:
        if until(position):
            break
        budget.check()
        met.add(position)
        game.add(choose(position))
    return game


def rewritten(game: Game, rng: Random, budget: Budget, reach: Sequence[int] = REACH) -> Game:
    """The game with one move changed, or with a round more or less. Later moves are kept where legal."""
    seats = len(game.position.rules.seats) - len(game.position.gone)
    ply = len(game.moves) - rng.randint(0, min(len(game.moves), seats * rng.choice(reach)))
    dropped, added = rng.choice([(1, 1), (1, 1), (0, seats), (seats, 0)])
    changed = game.until(ply)
    for move in [*[None] * added, *game.moves[ply + dropped :]]:
        budget.check()
        if (position := changed.position).is_over:
            break
        changed.add(move if move and position.is_legal(move) else random_move(position, rng))
    return changed


def round_width(position: Position) -> float:
    """Roughly the bits of choice in one round from here: placements, and the raids that may be near."""
    raids = math.comb(position.occupied.bit_count(), position.rules.raid_size)

    def choices(seat: int) -> int:
        placements = sum(map(int.bit_count, position.open_cells(seat)))
        return max(1, placements, raids if position.streak[seat - 1] else 0)

    return sum(math.log2(choices(seat)) for seat in position.rules.seats if position.in_play(seat))
