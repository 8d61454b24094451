"""The one function of the computer seats that Python calls."""

from ...bitboard.stack import set_up
from ...native.compiler import view
from ..arena_layout import DONE, GROW, PLANT, PLAY_GAMES, RANDOM_MOVE, SET_UP, Arena
from .games import play_games
from .greedy import greedy_move
from .random_moves import random_move, seed_rng
from .tree import grow, plant

arena_at = view(Arena)


def run(order: int, address: int) -> int:
    """Carry out an order in the arena at this address. The result is a move, or why the kernel stopped."""
    arena = arena_at(address)
    if order == PLAY_GAMES:
        return play_games(arena)
    if order == GROW:
        return grow(arena)
    if order == SET_UP:
        set_up(arena.game, arena.given, arena.root)
    elif order == PLANT:
        plant(arena)
    else:
        seed_rng(arena, 0)
        return random_move(arena, arena.root) if order == RANDOM_MOVE else greedy_move(arena, arena.root)
    return DONE
