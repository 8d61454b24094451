"""Whole games between computer seats, and the counts of what happens in them."""

from ...bitboard.board import has, is_over, move_kind, out_for_good, play_inline, standing
from ...bitboard.layout import BACK, NO_MOVE, RAID, Frame, Game
from ...bitboard.moves import list_moves, raid_count
from ...bitboard.stack import copy_position, move_list
from ...native.compiler import compiled, inlined
from ..arena_layout import (
    DONE,
    DRAWN,
    GREEDY,
    PAUSED,
    RANDOM,
    REPEATED,
    REPETITIONS,
    THINK,
    UNFINISHED,
    WON,
    Arena,
)
from .greedy import greedy_move
from .random_moves import random_move, seed_rng
from .sudoku_games import is_like_sudoku, play_sudoku

#: The fuel that a greedy move burns.
GREEDY_FUEL = 16


@compiled
def forget(arena: Arena) -> None:
    arena.stamp += 1
    arena.seen_used = 0


@compiled
def is_repeated(arena: Arena, frame: Frame) -> bool:
    """Count an occurrence of the position. A game that outgrows the table starts its counts afresh."""
    if not arena.seen_size:
        return False
    if 2 * arena.seen_used >= arena.seen_size:
        forget(arena)
    key, seen, last = frame.key ^ standing(frame), arena.seen, arena.seen_size - 1
    at = key & last
    while seen[2 * at + 1] >> 2 == arena.stamp:
        if seen[2 * at] == key:
            seen[2 * at + 1] += 1
            return seen[2 * at + 1] & 3 == REPETITIONS
        at = at + 1 & last
    seen[2 * at], seen[2 * at + 1] = key, arena.stamp << 2 | 1
    arena.seen_used += 1
    return False


@compiled
def count_raid(arena: Arena, frame: Frame) -> None:
    leads = True
    for seat in range(arena.game.players):
        leads = leads and frame.seats[frame.turn].hand <= frame.seats[seat].hand
    arena.counts[frame.turn].raids += 1
    arena.counts[frame.turn].leading_raids += leads


@inlined
def play_and_count(arena: Arena, frame: Frame, move: int) -> None:
    revived = frame.revived
    if move_kind(move) == BACK:
        arena.counts[frame.turn].take_backs += 1
    elif move_kind(move) == RAID:
        count_raid(arena, frame)
    play_inline(arena.game, frame, move)
    if frame.revived & ~revived:
        for seat in range(arena.game.players):
            arena.counts[seat].revivals += has(frame.revived & ~revived, seat)


@compiled
def eliminated(game: Game, frame: Frame) -> int:
    return out_for_good(game, frame) | (frame.doomed if is_over(game, frame) else 0)


@compiled
def end_game(arena: Arena, frame: Frame, ending: int) -> None:
    if frame.winner >= 0:
        arena.counts[frame.winner].wins += 1
    fallen = eliminated(arena.game, frame) & ~eliminated(arena.game, arena.root)
    for seat in range(arena.game.players):
        arena.counts[seat].eliminations += has(fallen, seat)
    arena.endings[ending] += 1
    arena.lengths[arena.ended] = arena.ply
    arena.ended, arena.number, arena.ply, arena.fuel = arena.ended + 1, arena.number + 1, -1, arena.fuel - 1


@compiled
def strong_move(arena: Arena, frame: Frame) -> int:
    """The move that Python has chosen, or the only one. NO_MOVE if Python must be asked."""
    move, arena.chosen = arena.chosen, NO_MOVE
    if move != NO_MOVE:
        return move
    list_moves(arena.game, frame)
    move = move_list(arena.game, frame)[0]
    has_choice = frame.move_count > 1 or (move_kind(move) == RAID and raid_count(arena.game, frame) > 1)
    return NO_MOVE if has_choice else move


@compiled
def play_randomly(arena: Arena, frame: Frame) -> None:
    """Some plies of an unfinished game that cannot repeat, between random seats, with no record kept."""
    game, plies, most = arena.game, 0, min(arena.max_plies - arena.ply, arena.fuel)
    if is_like_sudoku(game):
        plies = play_sudoku(arena, frame, most)
    while plies < most and not is_over(game, frame):
        play_and_count(arena, frame, random_move(arena, frame))
        plies += 1
    arena.ply, arena.fuel = arena.ply + plies, arena.fuel - plies


@compiled
def play_games(arena: Arena) -> int:
    """Play on until the games are done, the fuel is used, or a strong seat has a choice."""
    game, frame = arena.game, arena.frame
    arena.recorded = arena.ended = 0
    while arena.number < arena.stop:
        if arena.fuel <= 0:
            return PAUSED
        if arena.ply < 0:
            copy_position(game, arena.root, frame)
            seed_rng(arena, arena.number)
            forget(arena)
            arena.ply = 0
        elif arena.only_counts:
            play_randomly(arena, frame)
        else:
            strength = arena.strengths[frame.turn]
            if strength == RANDOM:
                move = random_move(arena, frame)
            elif strength == GREEDY:
                move = greedy_move(arena, frame)
                arena.fuel -= GREEDY_FUEL
            else:
                move = strong_move(arena, frame)
                if move == NO_MOVE:
                    return THINK
            play_and_count(arena, frame, move)
            arena.record[arena.recorded] = move
            arena.recorded += 1
            arena.ply, arena.fuel = arena.ply + 1, arena.fuel - 1
        if is_over(game, frame):
            end_game(arena, frame, WON if frame.winner >= 0 else DRAWN)
        elif is_repeated(arena, frame):
            end_game(arena, frame, REPEATED)
        elif arena.ply >= arena.max_plies:
            end_game(arena, frame, UNFINISHED)
    return DONE
