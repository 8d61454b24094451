"""How games between strong seats end from a position, by playing some.

A playout cannot foretell that. Its seats block only a line that is about to be made, so at a full table a
third of the playouts have a winner. Seats that search break a line sooner, and seldom let anyone win.
"""

import math
from collections.abc import Sequence
from itertools import takewhile
from random import Random

from ...game.position import Position
from ..batches import in_batches
from ..budget import Budget
from .game import Game
from .mcts import horizon
from .strong import quick_move

MOST_GAMES = 200
#: Where play can be endless, a game is nobody's after so many plies, or after two horizons if that is more.
LONG_GAME = 200


def games_for(playouts: int) -> int:
    """The games that go with a tree search of so many playouts: 16 for 4,000, and 56 for 50,000."""
    return min(MOST_GAMES, math.ceil(math.sqrt(playouts) / 4))


def winners(position: Position, numbers: range, seed: int, budget: Budget) -> list[int | None]:
    """Who wins the games of these numbers, as far as there is time. The threads make no difference."""

    def play(batch: Sequence[int], share: Budget) -> dict[int, int | None]:
        return {number: _winner(position, Random(f"{seed}:{number}"), share) for number in batch}

    found: dict[int, int | None] = {}
    for played in in_batches(play, numbers, budget):
        found |= played
    # In order, up to the first that is cut off: those that merely end first are more often won.
    return [found[number] for number in takewhile(found.__contains__, numbers)]


def _winner(start: Position, rng: Random, budget: Budget) -> int | None:
    rules, game = start.rules, Game(start)
    most_plies = max(LONG_GAME, 2 * horizon(rules)) if rules.can_repeat else math.inf
    while not game.is_over and len(game.moves) < most_plies:
        budget.check()
        if game.position.has_choice:
            game.play(quick_move(game.position, rng, budget))
        else:
            game.play(next(game.position.generate_moves()))
    return game.position.winner
