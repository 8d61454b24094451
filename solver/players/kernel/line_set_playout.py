"""The playouts of `playout.py` where there are line sets, with few branches for the processor to guess."""

from collections.abc import Callable
from typing import Any

from numba import types

from ...bitboard.board import has, is_over, move_cell, move_suit, out_for_good, play, play_inline
from ...bitboard.layout import CLEAR, NO_MOVE, Frame, WinningLine
from ...bitboard.moves import kind_without_placement
from ...native.cells import cells_if, cells_type, empty, how_many, instruction
from ...native.compiler import compiled, inlined
from ...native.structs import Cells
from ..arena_layout import NOBODY, Arena
from .line_sets import note_move, note_placement
from .playout import BUILDS, block, heeds, note_threats, winning_move
from .random_moves import any_cell, any_placement, find_placements, placing, random_below, select_bit
from .sudoku_games import open_by_suit


def _preferring(b: Any, choices: Any, wanted: Any) -> Any:
    both = b.and_(choices, wanted)
    chosen = b.select(b.icmp_unsigned("!=", both, both.type(0)), both, choices)
    chosen.set_metadata("unpredictable", b.module.add_metadata([]))
    return chosen


#: The choices that are wanted, or all of them if none is. It takes no branch.
preferring: Callable[[int, int], int] = instruction(types.int64, [types.int64] * 2, _preferring)
preferring_cells: Callable[[Cells, Cells], Cells] = instruction(cells_type, [cells_type] * 2, _preferring)


@inlined
def any_bit(arena: Arena, bits: int) -> int:
    return select_bit(bits, random_below(arena, how_many(bits)))


@inlined
def chosen_line(arena: Arena, seat: int) -> int:
    """A live line of the seat's: if it can, one that is begun, that no other seat stands on, and advanced."""
    sets = arena.lines
    begun = sets.begun[seat]
    lines = preferring(preferring(sets.live[seat], begun), begun & ~sets.shared | ~sets.held)
    return any_bit(arena, preferring(lines, sets.advanced[seat]))


@inlined
def steered_cell(arena: Arena, line: WinningLine, cells: Cells, fitting: Cells) -> int:
    """Mostly one of the line's cells that are `fitting`, or else one that keeps the line open."""
    wanted = cells_if(heeds(arena, BUILDS), fitting & line.cells)
    harmless = preferring_cells(cells, ~(line.cells | line.excludes))
    return any_cell(arena, preferring_cells(wanted | harmless, wanted))


@inlined
def steered_placement(arena: Arena, frame: Frame, cells: Cells) -> int:
    """A placement for the mover's line, on one of the cells that its number leaves it. Or NO_MOVE."""
    game, mover = arena.game, frame.seats[frame.turn]
    if not arena.lines.live[frame.turn]:
        if not game.has_suits:
            return placing(any_cell(arena, cells), 0)
        total = open_by_suit(arena, frame, mover, cells)
        return any_placement(arena, total) if total else NO_MOVE
    line = game.lines[chosen_line(arena, frame.turn)]
    if not game.has_suits:
        return placing(steered_cell(arena, line, cells, cells), 0)
    open_by_suit(arena, frame, mover, cells)
    cells = fitting = empty()
    lacking = allowed = 0
    for suit in range(game.kinds):
        is_lacking = not line.cells & mover.own & frame.suit_cells[suit]
        cells, fitting = cells | arena.open[suit], fitting | cells_if(is_lacking, arena.open[suit])
        lacking |= is_lacking << suit
    if not cells:
        return NO_MOVE
    cell = steered_cell(arena, line, cells, fitting)
    for suit in range(game.kinds):
        allowed |= bool(arena.open[suit] & game.squares[cell].itself) << suit
    return placing(cell, any_bit(arena, preferring(allowed, lacking)))


@compiled
def urgent_move(arena: Arena, frame: Frame) -> int:
    """A win or a block, or NO_MOVE."""
    move = winning_move(arena, frame) if has(arena.threatening, frame.turn) else NO_MOVE
    return block(arena, frame) if move == NO_MOVE and find_placements(arena, frame) else move


@compiled
def seats_that_may_threaten(arena: Arena) -> int:
    seats = 0
    for seat in range(arena.game.players):
        seats |= (arena.lines.live[seat] & arena.lines.advanced[seat] != 0) << seat
    return seats


@compiled
def play_out_by_line_sets(arena: Arena, frame: Frame) -> int:
    """Like `play_out`."""
    game, plies = arena.game, 0
    left = game.all_seats & ~out_for_good(game, frame)
    arena.threatening = seats_that_may_threaten(arena)
    while plies < arena.horizon and left & ~arena.hopeless and not is_over(game, frame):
        seat, move, plies = frame.turn, NO_MOVE, plies + 1
        cells = game.playable & ~(frame.occupied | frame.seats[seat].shut)
        if cells and has(frame.holding & ~frame.doomed, seat):
            if arena.threatening:
                move = urgent_move(arena, frame)
            if move == NO_MOVE:
                move = steered_placement(arena, frame, cells)
        if move != NO_MOVE:
            play_inline(game, frame, placing(move_cell(move, 0), move_suit(move)))
            if note_placement(arena, frame, seat, move_cell(move, 0)):
                note_threats(arena, frame, seat)
        else:
            move = kind_without_placement(game, frame)
            play(game, frame, move)
            note_move(arena, frame, seat, move)
            left = game.all_seats & ~out_for_good(game, frame)
            if move == CLEAR:
                arena.threatening = seats_that_may_threaten(arena)
    arena.fuel -= plies
    return frame.winner if frame.winner >= 0 else NOBODY
