"""The stack of positions. Each frame is followed by its move list, and that by the next frame."""

import ctypes

from ..native.cells import WORDS, empty, members, only
from ..native.compiler import addresser, compiled, view
from ..native.structs import c_type
from .board import put, set_streak
from .layout import Frame, Game, Seat

frame_at, numbers_at, address_of = view(Frame), view(list[int]), addresser(Frame)
SEATS_OFFSET = c_type(Frame, WORDS).seats.offset
SEAT_BYTES = ctypes.sizeof(c_type(Seat, WORDS))


@compiled
def moves_address(game: Game, frame: Frame) -> int:
    return int(address_of(frame) + SEATS_OFFSET + game.players * SEAT_BYTES)


@compiled
def move_list(game: Game, frame: Frame) -> list[int]:
    return numbers_at(moves_address(game, frame))


@compiled
def has_room(frame: Frame, stack_end: int) -> bool:
    """Whether this frame may have children. `stack_end` leaves space for two frames and their moves."""
    return address_of(frame) < stack_end


@compiled
def copy_position(game: Game, frame: Frame, copy: Frame) -> None:
    copy.occupied, copy.key, copy.check = frame.occupied, frame.key, frame.check
    copy.turn, copy.doomed, copy.revived = frame.turn, frame.doomed, frame.revived
    copy.gone, copy.spent, copy.winner = frame.gone, frame.spent, frame.winner
    copy.holding = frame.holding
    for suit in range(game.kinds):
        copy.suit_cells[suit], copy.suit_shut[suit] = frame.suit_cells[suit], frame.suit_shut[suit]
    for seat in range(game.players):
        old, new = frame.seats[seat], copy.seats[seat]
        new.own, new.shut, new.finish = old.own, old.shut, old.finish
        new.hand, new.streak = old.hand, old.streak


@compiled
def push(game: Game, frame: Frame) -> Frame:
    """A copy of the position, in the next frame."""
    child = frame_at(moves_address(game, frame) + 8 * frame.move_count)
    copy_position(game, frame, child)
    child.parent, child.ply, child.symmetries = frame, frame.ply + 1, 0
    return child


@compiled
def is_symmetric(game: Game, frame: Frame, symmetry: int) -> bool:
    for seat in range(game.players):
        for suit in range(game.kinds):
            alike = frame.seats[seat].own & frame.suit_cells[suit]
            for cell in members(alike):
                if not alike & only(game.squares[cell].images[symmetry]):
                    return False
    return True


@compiled
def set_up(game: Game, given: Frame, frame: Frame) -> None:
    """Build a frame from one that has only the pieces, the turn, the statuses and the streaks."""
    nothing = empty()
    copy_position(game, given, frame)
    frame.occupied, frame.key, frame.check, frame.ply = nothing, 0, 0, 0
    frame.holding = game.all_seats
    for suit in range(game.kinds):
        frame.suit_cells[suit] = frame.suit_shut[suit] = nothing
    for seat in range(game.players):
        fresh = frame.seats[seat]
        fresh.own, fresh.shut, fresh.finish = nothing, nothing, game.single_cells
        fresh.hand, fresh.streak = game.pieces, 0
        set_streak(frame, seat, given.seats[seat].streak)
        for suit in range(game.kinds):
            for cell in members(given.seats[seat].own & given.suit_cells[suit]):
                put(game, frame, seat, cell, suit)
    frame.symmetries = 0
    for symmetry in range(game.symmetry_count):
        if is_symmetric(game, frame, symmetry):
            frame.symmetries |= 1 << symmetry
