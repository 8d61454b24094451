"""Computer seats, a move at a time."""

from collections.abc import Callable
from random import Random

from ..game.errors import Illegal
from ..game.message import Message
from ..game.moves import Move
from ..game.position import Position
from ..solver.budget import Budget
from ..solver.players.game import DEFAULT_MAX_PLIES as DEFAULT_MAX_PLIES
from ..solver.players.game import Game as Game
from ..solver.players.open_lines import open_lines as open_lines
from ..solver.players.strengths import PLAYERS
from ..solver.players.strengths import strengths as strengths
from ..solver.players.strong import choose, strong_move
from .parameters import check_positive

STRENGTHS = tuple(PLAYERS)


def computer_move(
    position: Position,
    strength: str = "strong",
    *,
    seed: int = 0,
    playouts: int | None = None,
    budget: Budget | None = None,
) -> Move:
    """The move of a computer seat: always the same one for a seed. Raises Undecided if the time runs out."""
    check_positive("playouts", playouts)
    name, budget = strengths(strength, position.rules)[position.turn - 1], budget or Budget(None)
    if position.is_over:
        raise Illegal(Message("the game is over"))
    if name == "strong":
        return strong_move(position, Random(seed), budget, playouts)
    return PLAYERS[name](position, Random(seed), budget)


def prompt_move(position: Position, strength: str, rng: Random, on_notice: Callable[[Message], None]) -> Move:
    """A move for a person who waits: a strong seat keeps to a second, and not to a count of playouts."""
    if strength == "strong":
        return choose(position, rng, on_notice)
    return PLAYERS[strength](position, rng, Budget(None, on_notice=on_notice))
