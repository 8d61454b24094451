"""What each seat can still make, as sets of lines with a bit for each, where the lines fit in one word.

A placement then updates its seat's sets by a few operations, and a playout needs no loop over the lines.
"""

from ...bitboard.board import move_cell, move_kind, suits_on
from ...bitboard.layout import CLEAR, PLACE, Frame, Game
from ...native.cells import first_seat, members
from ...native.compiler import compiled, inlined
from ..arena_layout import Arena, LineSets
from .greedy import may_fill
from .sudoku_games import is_like_sudoku

MOST_LINES = 64


@compiled
def has_line_sets(game: Game) -> bool:
    return is_like_sudoku(game) and 0 < game.line_count <= MOST_LINES and game.shortest_line > 2


@compiled
def find_holders(game: Game, sets: LineSets) -> None:
    held = shared = 0
    for seat in range(game.players):
        held, shared = held | sets.begun[seat], shared | held & sets.begun[seat]
    sets.held, sets.shared = held, shared


@compiled
def lay_out_line_sets(arena: Arena) -> None:
    """Fill in the tables by cell, and the sets at the root."""
    game, root, sets = arena.game, arena.root, arena.lines_at_root
    for cell in members(game.playable):
        arena.lines_through[cell] = arena.lines_closed[cell] = 0
    for i in range(game.line_count):
        for cell in members(game.lines[i].cells):
            arena.lines_through[cell] |= 1 << i
        for cell in members(game.lines[i].excludes):
            arena.lines_closed[cell] |= 1 << i
    for seat in range(game.players):
        sets.live[seat] = sets.begun[seat] = sets.advanced[seat] = 0
        for i in range(game.line_count):
            sets.live[seat] |= may_fill(game, root, seat, game.lines[i].cells) << i
        for cell in members(root.seats[seat].own):
            sets.advanced[seat] |= sets.begun[seat] & arena.lines_through[cell]
            sets.begun[seat] |= arena.lines_through[cell]
    find_holders(game, sets)


@inlined
def copy_line_sets(game: Game, sets: LineSets, copy: LineSets) -> None:
    copy.held, copy.shared = sets.held, sets.shared
    for seat in range(game.players):
        copy.live[seat], copy.begun[seat] = sets.live[seat], sets.begun[seat]
        copy.advanced[seat] = sets.advanced[seat]


@compiled
def spoilt_lines(game: Game, frame: Frame, seat: int, lines: int) -> int:
    """Those of these lines on which the seat has a suit twice."""
    spoilt = 0
    while lines:
        i, lines = first_seat(lines), lines & lines - 1
        spoilt |= (suits_on(game, frame, game.lines[i].cells & frame.seats[seat].own) < 0) << i
    return spoilt


@inlined
def note_placement(arena: Arena, frame: Frame, seat: int, cell: int) -> bool:
    """Update the sets for a piece that has been placed. True if it joins another on a live line."""
    sets, through = arena.lines, arena.lines_through[cell]
    begun, live = sets.begun[seat], sets.live[seat] & ~arena.lines_closed[cell]
    joined = live & begun & through
    if arena.game.has_suits and joined:
        live &= ~spoilt_lines(arena.game, frame, seat, joined)
    sets.shared |= sets.held & through & ~begun
    sets.held |= through
    sets.live[seat], sets.begun[seat] = live, begun | through
    sets.advanced[seat] |= joined
    arena.hopeless |= (live == 0) << seat
    return joined != 0


@inlined
def note_move(arena: Arena, frame: Frame, seat: int, move: int) -> None:
    """Update the sets for any move that has been made."""
    if move_kind(move) == PLACE:
        note_placement(arena, frame, seat, move_cell(move, 0))
    elif move_kind(move) == CLEAR:
        arena.lines.begun[seat] = arena.lines.advanced[seat] = 0
        find_holders(arena.game, arena.lines)
