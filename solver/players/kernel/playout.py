"""Playouts: a game played to its end by a policy that costs little more than chance.

A seat wins if it can, mostly blocks the next seat if that could, and otherwise works at one line: it fills
what is open of it, and keeps its own pieces from closing the rest, which may yet come free.
"""

from ...bitboard.board import (
    any_winning_cells,
    has,
    is_over,
    move_kind,
    out_for_good,
    play_inline,
    suits_on,
    winning_cells,
)
from ...bitboard.layout import CLEAR, NO_MOVE, Frame, Game
from ...native.cells import cells_if, count, empty, first_seat, lowest, members
from ...native.compiler import compiled, inlined
from ...native.structs import Cells
from ..arena_layout import NOBODY, Arena
from .greedy import may_fill, scarcest_suit
from .random_moves import (
    any_cell,
    any_other_move,
    any_placement,
    find_placements,
    placing,
    random_below,
    random_move,
)

#: In percent, how often a seat blocks the next seat, and a later one: that it can leave to the seats between.
BLOCKS_NEXT, BLOCKS_LATER = 70, 5
#: How often it places on its line if it can. Otherwise it only keeps clear of it.
BUILDS = 70
#: A seat without a line takes the better of so many, unless it has placed more pieces than this.
LINES_TRIED, OPENING_PIECES = 2, 4


@compiled
def heeds(arena: Arena, percent: int) -> bool:
    """A seat does best to allow for lapses. A survey foretells games between seats that make none."""
    return bool(arena.surveys) or random_below(arena, 100) < percent


@inlined
def placement_among(arena: Arena, cells: Cells, suits: int) -> int:
    """Any placement on these cells in these suits, or NO_MOVE. If there is one, it spoils `arena.open`."""
    if arena.game.kinds == 1:
        found = cells_if(has(suits, 0), arena.open[0] & cells)
        return placing(any_cell(arena, found), 0) if found else NO_MOVE
    found = empty()
    for suit in range(arena.game.kinds):
        found |= cells_if(has(suits, suit), arena.open[suit] & cells)
    if not found:
        return NO_MOVE
    total = 0
    for suit in range(arena.game.kinds):
        kept = cells_if(has(suits, suit), arena.open[suit] & cells)
        arena.open[suit], arena.open_before[suit] = kept, total
        total += count(kept)
    return any_placement(arena, total)


@compiled
def winning_move(arena: Arena, frame: Frame) -> int:
    """For a seat in play, a placement that completes a line or empties its hand; or NO_MOVE."""
    if any_winning_cells(arena.game, frame, frame.turn):
        for suit in range(arena.game.kinds):
            cells = winning_cells(arena.game, frame, frame.turn, suit)
            if cells:
                return placing(lowest(cells), suit)
    return NO_MOVE


@compiled
def block(arena: Arena, frame: Frame) -> int:
    game, turn = arena.game, frame.turn
    seats = arena.threatening & ~(frame.doomed | frame.gone | 1 << turn)
    in_order = (seats | seats << game.players) >> turn + 1 & game.all_seats  # the next seat is bit 0
    while in_order:
        later, in_order = first_seat(in_order), in_order & in_order - 1
        seat = turn + 1 + later
        seat -= game.players if seat >= game.players else 0
        threats = frame.seats[seat].finish & ~(frame.occupied | frame.seats[seat].shut)
        if not threats:
            arena.threatening &= ~(1 << seat)
        elif heeds(arena, BLOCKS_LATER if later else BLOCKS_NEXT):
            move = placement_among(arena, any_winning_cells(game, frame, seat), -1)
            if move != NO_MOVE:
                return move
    return NO_MOVE


@compiled
def has_hope(game: Game, frame: Frame, seat: int) -> bool:
    """Whether the seat's own pieces and its hand leave it a line. Once they do not, they never will."""
    closed = frame.seats[seat].shut & ~frame.seats[seat].own
    for i in range(game.line_count):
        if not game.lines[i].cells & closed and may_fill(game, frame, seat, game.lines[i].cells):
            return True
    return False


@compiled
def hopeless_seats(game: Game, frame: Frame) -> int:
    seats = 0
    if game.wins_by_line:
        for seat in range(game.players):
            seats |= (not has_hope(game, frame, seat)) << seat
    return seats


@compiled
def best_line(arena: Arena, frame: Frame) -> Cells:
    """The mover's most advanced line; if it has none, the emptiest of a few. It may find none."""
    game, seat = arena.game, frame.turn
    own, best, most = frame.seats[seat].own, empty(), -1
    for cell in members(own & game.on_lines & ~arena.barren[seat]):
        is_barren = True
        for i in range(game.squares[cell].first_line, game.squares[cell].last_line):
            line = game.lines_through[i]
            if may_fill(game, frame, seat, line):
                is_barren, worth = False, 3 * count(line & own) + 2 * count(line & ~frame.occupied)
                promise = (worth << 4) + random_below(arena, 16)
                if promise > most:
                    best, most = line, promise
        arena.barren[seat] |= cells_if(is_barren, game.squares[cell].itself)
    if not best and not has_hope(game, frame, seat):
        arena.hopeless |= 1 << seat
        return best
    if best or count(own) > OPENING_PIECES:
        return best
    for _ in range(LINES_TRIED):
        line = game.lines[random_below(arena, game.line_count)].cells
        if count(line & ~frame.occupied) > most and may_fill(game, frame, frame.turn, line):
            best, most = line, count(line & ~frame.occupied)
    return best


@compiled
def build(arena: Arena, frame: Frame) -> int:
    game, own = arena.game, frame.seats[frame.turn].own
    line = best_line(arena, frame)
    if not line:
        return NO_MOVE
    move = NO_MOVE
    if heeds(arena, BUILDS):
        move = placement_among(arena, line, ~suits_on(game, frame, line & own))
    if move == NO_MOVE:
        harmful = empty()
        for cell in members(line & ~own):
            harmful |= game.squares[cell].peers
        move = placement_among(arena, ~harmful, -1)
    return move


@compiled
def playout_move(arena: Arena, frame: Frame) -> int:
    if has(arena.hopeless, frame.turn) and not arena.threatening:
        return random_move(arena, frame)
    total = find_placements(arena, frame)
    if not total:
        return any_other_move(arena, frame)
    if not arena.game.wins_by_line:
        suit = scarcest_suit(arena, frame)
        return placing(any_cell(arena, arena.open[suit]), suit)
    move = winning_move(arena, frame) if has(arena.threatening, frame.turn) else NO_MOVE
    if move == NO_MOVE:
        move = block(arena, frame)
    if move == NO_MOVE and not has(arena.hopeless, frame.turn):
        move = build(arena, frame)
    return any_placement(arena, total) if move == NO_MOVE else move


@inlined
def note_threats(arena: Arena, frame: Frame, seat: int) -> None:
    holder = frame.seats[seat]
    threatens = bool(holder.finish & ~(holder.shut | frame.occupied)) & (not has(frame.gone, seat))
    arena.threatening = arena.threatening & ~(1 << seat) | threatens << seat


@compiled
def play_out(arena: Arena, frame: Frame) -> int:
    """The outcome. A game that is cut off, at the horizon or when no seat has a line left, is nobody's."""
    game, plies = arena.game, 0
    arena.threatening = 0
    for seat in range(game.players):
        arena.barren[seat] = empty()
        note_threats(arena, frame, seat)
    while plies < arena.horizon and not is_over(game, frame):
        if not game.last_seat_wins and arena.hopeless | out_for_good(game, frame) == game.all_seats:
            break
        mover, move = frame.turn, playout_move(arena, frame)
        play_inline(game, frame, move)
        note_threats(arena, frame, mover)
        if move_kind(move) == CLEAR:
            for seat in range(game.players):
                note_threats(arena, frame, seat)
        plies += 1
    arena.fuel -= plies
    return frame.winner if frame.winner >= 0 else NOBODY
