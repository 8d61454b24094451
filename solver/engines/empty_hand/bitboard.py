"""The board as slots, kept up to date move by move instead of counted again."""

from math import comb
from typing import NamedTuple

from ....game.moves import Move
from ....game.position import Position
from .slots import Slots, Tally, slots_of


class Bitboard(NamedTuple):
    """A position's pieces and what they close. Turns and statuses stay with the plain rules."""

    slots: Slots
    #: Every piece, under the shared limits.
    everyone: Tally
    #: Each seat's pieces under its own limits, from seat 1.
    seats: tuple[Tally, ...]

    @classmethod
    def of(cls, position: Position) -> "Bitboard":
        """The bitboard of a legal position."""
        slots = slots_of(position.rules)
        pieces = sum(slots.on(cells, suit) for suit, cells in enumerate(position.suit_cells))
        seats = tuple(slots.own.tally(pieces & slots.on(cells, None)) for cells in position.seat_cells)
        return cls(slots, slots.shared.tally(pieces), seats)

    def pieces(self, seat: int) -> int:
        """The slots that the seat fills."""
        return self.seats[seat - 1].pieces

    def wanted(self, seat: int) -> int:
        """Where the seat could place if the other seats' pieces were off the board."""
        return self.slots.all ^ self.seats[seat - 1].closed

    def open(self, seat: int) -> int:
        """Where the seat can place."""
        return self.slots.all ^ (self.seats[seat - 1].closed | self.everyone.closed)

    def closed_to(self, seats: list[int], slots: int) -> int:
        """Those of some slots that their own pieces close to each of these seats."""
        for seat in seats:
            slots &= self.seats[seat - 1].closed
        return slots

    def nearly_open(self) -> int:
        """The slots that one piece or one shared limit closes at most."""
        once = twice = 0
        for full in self.everyone.full:
            twice |= once & full
            once |= full
        return self.everyone.pieces | self.slots.all ^ twice

    def blockers(self, seat: int, slot: int) -> int:
        """The pieces that close a slot to the seat."""
        slots = self.slots
        return slots.shared.blockers(self.everyone, slot) | slots.own.blockers(self.seats[seat - 1], slot)

    def count_moves(self, position: Position) -> int:
        """How many moves there are in the unfinished position that has this board."""
        if free := position.in_play(position.turn) and self.open(position.turn):
            return free.bit_count()
        if targets := position.raid_targets().bit_count():
            return comb(targets, min(position.rules.raid_size, targets))
        return len(position.legal_moves())

    def placed(self, seat: int, slot: int) -> "Bitboard":
        """The bitboard with one more of the seat's pieces."""
        slots, seats = self.slots, list(self.seats)
        seats[seat - 1] = slots.own.added(seats[seat - 1], slot)
        return Bitboard(slots, slots.shared.added(self.everyone, slot), tuple(seats))

    def lifted(self, pieces: int) -> "Bitboard":
        """The bitboard without any piece on these slots."""
        slots = self.slots
        seats = [slots.own.lifted(own, pieces) if own.pieces & pieces else own for own in self.seats]
        return Bitboard(slots, slots.shared.lifted(self.everyone, pieces), tuple(seats))

    def after(self, seat: int, move: Move) -> "Bitboard":
        """The bitboard after a legal move of the seat."""
        if move.kind == "place":
            return self.placed(seat, self.slots.numbers[move.cells[0], move.suit])
        if move.kind == "clear":
            return self.lifted(self.pieces(seat))
        return self.lifted(sum(map(self.slots.at.__getitem__, move.cells)))
