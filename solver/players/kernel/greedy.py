"""How good each move looks, without looking ahead: the greedy seat's choice, and the tree's prior.

Where lines win, a seat completes its own, blocks another's, or else builds and breaks as many as it can.
Where an empty hand wins, it keeps room for its scarcest suit, takes back what helps the others least, and
raids whoever is ahead.
"""

from ...bitboard.board import (
    any_winning_cells,
    has,
    in_play,
    move_cell,
    move_kind,
    move_suit,
    open_to,
    open_to_suit,
    play,
    suits_on,
    winning_cells,
)
from ...bitboard.layout import BACK, END, MAX_SUITS, NO_MOVE, PLACE, RAID, Frame, Game
from ...bitboard.moves import add_move, fill_raid, list_moves, next_raid, raid_count, raid_targets
from ...bitboard.stack import copy_position, move_list
from ...native.cells import count, empty, members
from ...native.compiler import compiled
from ...native.structs import Cells
from ..arena_layout import Arena
from .random_moves import any_raid, find_placements, random_below, some_cells

#: What an empty line is worth. It is worth PER_PIECE times as much for each piece on it, up to MOST_PIECES.
UNIT, PER_PIECE, MOST_PIECES = 1 << 10, 6, 8
#: Another seat's line counts for so many tenths. A patient seat divides by BLOCKED for each piece in the way.
THEIR_TENTHS, BLOCKED = 7, 4
BLOCK, WIN = 1 << 48, 1 << 58


@compiled
def may_fill(game: Game, frame: Frame, seat: int, line: Cells) -> bool:
    """Whether the seat's own pieces and its hand leave it this line, whoever else stands on it."""
    holder = frame.seats[seat]
    missing = line & ~holder.own
    if missing & holder.shut or count(missing) > holder.hand:
        return False
    return suits_on(game, frame, line & holder.own) >= 0


@compiled
def worth_of(pieces: Cells) -> int:
    worth = UNIT
    for _ in range(min(count(pieces), MOST_PIECES)):
        worth *= PER_PIECE
    return worth


@compiled
def credit(arena: Arena, cells: Cells, suits: int, worth: int) -> None:
    for suit in range(arena.game.kinds):
        if has(suits, suit):
            for cell in members(cells & arena.open[suit]):
                arena.by_cell[cell * MAX_SUITS + suit] += worth


@compiled
def rate_line(arena: Arena, frame: Frame, line: Cells, is_patient: bool) -> None:
    game, own = arena.game, frame.seats[frame.turn].own & line
    theirs = frame.occupied & line & ~own
    if (is_patient or not theirs) and may_fill(game, frame, frame.turn, line):
        worth = worth_of(own)
        for _ in range(count(theirs)):
            worth //= BLOCKED
        credit(arena, line, ~suits_on(game, frame, own), worth)
    if not theirs or own:
        return
    for seat in range(game.players):
        is_sole_holder = not theirs & ~frame.seats[seat].own and in_play(frame, seat)
        if is_sole_holder and may_fill(game, frame, seat, line):
            credit(arena, line, -1, worth_of(theirs) * THEIR_TENTHS // 10)


@compiled
def rate_by_lines(arena: Arena, frame: Frame, is_patient: bool) -> None:
    """A patient seat also builds lines on which others stand, since their pieces may be cleared."""
    game = arena.game
    reach = open_to(game, frame, frame.turn)
    for i in range(game.line_count):
        if game.lines[i].cells & reach:
            rate_line(arena, frame, game.lines[i].cells, is_patient and game.stuck != END)
    for later in range(1, game.players):
        seat = (frame.turn + later) % game.players
        if in_play(frame, seat):
            credit(arena, any_winning_cells(game, frame, seat), -1, BLOCK // later)


@compiled
def scarcest_suit(arena: Arena, frame: Frame) -> int:
    """Of the suits in `arena.open`, the one with the fewest cells for each piece in hand."""
    game, best, least = arena.game, 0, WIN
    for suit in range(game.kinds):
        if arena.open[suit]:
            held = game.pieces_per_suit - count(frame.seats[frame.turn].own & frame.suit_cells[suit])
            room = (count(arena.open[suit]) << 32) // held + random_below(arena, 1 << 8)
            if room < least:
                best, least = suit, room
    return best


@compiled
def rate_by_room(arena: Arena, frame: Frame) -> None:
    """The scarcest suit comes first, and then the cell that shares a unit with the fewest placements."""
    game, scarcest = arena.game, scarcest_suit(arena, frame)
    for cell in members(open_to(game, frame, frame.turn)):
        units, closed = game.squares[cell].units, 0
        for suit in range(game.kinds):
            closed += count(arena.open[suit] & (units[0] | units[1] | units[2]))
        for suit in range(game.kinds):
            arena.by_cell[cell * MAX_SUITS + suit] = UNIT * (1024 if suit == scarcest else 16) // closed


@compiled
def tried(arena: Arena, frame: Frame, move: int) -> Frame:
    copy_position(arena.game, frame, arena.trial)
    play(arena.game, arena.trial, move)
    return arena.trial


@compiled
def rate_take_back(arena: Arena, frame: Frame, move: int) -> int:
    """The best opens a placement to the mover alone, and the fewest to the others."""
    game, after = arena.game, tried(arena, frame, move)
    is_private, given = False, 0
    for suit in range(game.kinds):
        theirs = empty()
        for seat in range(game.players):
            if seat != frame.turn and in_play(after, seat):
                theirs |= open_to_suit(game, after, seat, suit)
        is_private = is_private or bool(open_to_suit(game, after, frame.turn, suit) & ~theirs)
        given += count(theirs)
    return UNIT * (1024 if is_private else 16) // (given + 8)


@compiled
def leaders_pieces(arena: Arena, frame: Frame, targets: Cells) -> Cells:
    """Those of the targets that belong to a seat with the smallest hand."""
    least, pieces = WIN, empty()
    for seat in range(arena.game.players):
        if frame.seats[seat].own & targets:
            hand = (frame.seats[seat].hand << 8) + random_below(arena, 1 << 8)
            if hand < least:
                least, pieces = hand, frame.seats[seat].own & targets
    return pieces


@compiled
def list_raids(arena: Arena, frame: Frame, most: int) -> bool:
    """List at most so many raids, one on the leaders first. True if some are left out."""
    game, targets, chosen = arena.game, raid_targets(frame), empty()
    while count(chosen) < min(game.raid_size, count(targets)):
        chosen |= some_cells(
            arena, leaders_pieces(arena, frame, targets & ~chosen), game.raid_size - count(chosen)
        )
    moves = move_list(game, frame)
    moves[0], move = fill_raid(game, RAID, 0, chosen), moves[0]
    is_sample = raid_count(game, frame) > most
    while move != NO_MOVE and frame.move_count < most:
        is_new = True
        may_repeat = frame.move_count if is_sample else 1  # in order, only the first can come again
        for i in range(may_repeat):
            is_new = is_new and moves[i] != move
        if is_new:
            add_move(game, frame, move)
        move = any_raid(arena, frame) if is_sample else next_raid(game, frame, move)
    return is_sample


@compiled
def rate_placements(arena: Arena, frame: Frame, is_patient: bool) -> None:
    game, moves = arena.game, move_list(arena.game, frame)
    find_placements(arena, frame)
    for i in range(frame.move_count):
        arena.by_cell[move_cell(moves[i], 0) * MAX_SUITS + move_suit(moves[i])] = 0
    if game.wins_by_line:
        rate_by_lines(arena, frame, is_patient)
    else:
        rate_by_room(arena, frame)
    for suit in range(game.kinds):
        credit(arena, winning_cells(game, frame, frame.turn, suit), 1 << suit, WIN)
    may_doom_the_rest = game.last_seat_wins and game.when_blocked
    for i in range(frame.move_count):
        arena.ratings[i] = arena.by_cell[move_cell(moves[i], 0) * MAX_SUITS + move_suit(moves[i])]
        if may_doom_the_rest and tried(arena, frame, moves[i]).winner == frame.turn:
            arena.ratings[i] = WIN


@compiled
def rate_moves(arena: Arena, frame: Frame, is_patient: bool, most_raids: int) -> bool:
    """List the moves, with their ratings in `arena.ratings`. True if they are a sample of the raids."""
    list_moves(arena.game, frame)
    moves, is_sample = move_list(arena.game, frame), False
    kind = move_kind(moves[0])
    if kind == PLACE:
        rate_placements(arena, frame, is_patient)
        return False
    if kind == RAID:
        is_sample = list_raids(arena, frame, most_raids)
    for i in range(frame.move_count):
        arena.ratings[i] = rate_take_back(arena, frame, moves[i]) if kind == BACK else 0 if i else 16 * UNIT
    return is_sample


@compiled
def greedy_move(arena: Arena, frame: Frame) -> int:
    """The best-looking move. Chance decides between equals."""
    rate_moves(arena, frame, False, 1)
    best, equals = 0, 1
    for i in range(1, frame.move_count):
        if arena.ratings[i] > arena.ratings[best]:
            best, equals = i, 1
        elif arena.ratings[i] == arena.ratings[best]:
            equals += 1
            best = best if random_below(arena, equals) else i
    return move_list(arena.game, frame)[best]
