"""Rule sets, positions and moves in the kernel's form."""

import ctypes
from functools import lru_cache
from typing import Any

from ...game.errors import Refused
from ...game.geometry import cell_set, union
from ...game.moves import CLEAR, OUT, PASS, Move, placement, raid, take_back
from ...game.position import Position
from ...game.properties import Property
from ...game.rules import Rules
from ...game.symmetry import symmetries
from ..native.structs import Cells, c_type
from . import layout
from .layout import words_for

STUCK = {"eliminate": layout.ELIMINATE, "retreat": layout.RETREAT, "end": layout.END}
REVIVAL = {"never": layout.NEVER, "once": layout.ONCE, "always": layout.ALWAYS}


def seat_bits(seats: frozenset[int]) -> int:
    """A set of seats as the kernel has it."""
    return sum(1 << seat - 1 for seat in seats)


class KernelGame:
    """A rule set laid out for the kernel. It owns the memory that `address` refers to."""

    def __init__(self, rules: Rules, is_hashed: bool = True) -> None:
        if not rules.has(Property.COMPILED):
            raise Refused("the compiled rules do not play this game")
        self.rules, self.words = rules, words_for(rules.geometry.size)
        self._cells = c_type(Cells, self.words)
        self._rows: list[Any] = []
        self._game = game = c_type(layout.Game, self.words)()
        self.address = ctypes.addressof(game)
        game.playable = self.cells(rules.playable)
        game.players, game.pieces, game.is_hashed = rules.players, rules.pieces, is_hashed
        game.all_seats = seat_bits(frozenset(rules.seats))
        game.kinds, game.has_suits = len(rules.kinds), bool(rules.suits)
        game.pieces_per_suit, game.wins_by_line = rules.pieces_per_suit, rules.win == "line"
        game.when_blocked, game.last_seat_wins = rules.dooms_when_blocked, rules.last_seat == "wins"
        game.raid_after, game.raid_size = rules.raid_after, rules.raid_size
        game.stuck, game.revival = STUCK[rules.stuck], REVIVAL[rules.revival]
        self._lay_out_squares(self._lay_out_limits())
        self._lay_out_lines()

    # A move changes one seat's pieces and one suit's, so most calls repeat.
    @lru_cache(maxsize=256)  # noqa: B019
    def cells(self, cells: int) -> Any:
        """A set of cells as a bitboard, to be copied and not changed."""
        return self._cells.from_buffer_copy(cells.to_bytes(8 * self.words, "little"))

    def write_position(self, position: Position, frame: Any) -> None:
        """Fill in what the kernel needs to set a position up."""
        for seat, own, streak in zip(frame.seats, position.seat_cells, position.streak, strict=False):
            seat.own, seat.streak = self.cells(own), streak
        for suit, same in enumerate(position.suit_cells):
            frame.suit_cells[suit] = self.cells(same)
        frame.turn, frame.winner = position.turn - 1, (position.winner or 0) - 1
        frame.doomed, frame.revived = seat_bits(position.doomed), seat_bits(position.revived)
        frame.gone, frame.spent = seat_bits(position.gone), seat_bits(position.spent)

    def read_move(self, code: int) -> Move:
        """The move that the kernel means by a number."""
        kind, suit = code & 7, code >> 3 & 7
        cells = [code >> layout.CELL_SHIFT + layout.CELL_BITS * which & layout.NO_CELL for which in range(3)]
        if kind == layout.PLACE:
            return placement(self.rules, cells[0], suit)
        if kind == layout.BACK:
            return take_back(self.rules, cells[0])
        if kind == layout.RAID:
            return raid(self.rules, (cell for cell in cells if cell != layout.NO_CELL))
        return {layout.PASS: PASS, layout.OUT: OUT, layout.CLEAR: CLEAR}[kind]

    def _row(self, item: Any, length: int) -> Any:
        self._rows.append((c_type(item, self.words) * length)())
        return self._rows[-1]

    def _address_of(self, item: Any, values: list[Any]) -> int:
        row = self._row(item, len(values))
        row[:] = values
        return ctypes.addressof(row)

    def _lay_out_limits(self) -> list[bool]:
        """Returns, for rows, columns and boxes, whether the number limit can bind there."""
        rules, game = self.rules, self._game
        sizes = [
            max(u.cells.bit_count() for u in rules.geometry.units if u.kind == kind) for kind in range(3)
        ]
        binding = [
            limit < min(size, rules.pieces) for size, limit in zip(sizes, rules.number_limit, strict=True)
        ]
        owners = 1 if rules.suit_scope == "player" else rules.players
        game.number_limit[:], game.suit_limit[:] = rules.number_limit, rules.suit_limit
        game.number_binds = any(binding)
        game.closes_peers = all(binding) and max(rules.number_limit) == 1
        game.suit_binds = bool(rules.suits) and any(
            limit < min(size, owners * min(each, rules.pieces_per_suit))
            for size, each, limit in zip(sizes, rules.number_limit, rules.suit_limit, strict=True)
        )
        game.suit_shared = game.suit_binds and rules.suit_scope == "board"
        units = rules.geometry.units
        game.unit_count, game.unit_kinds = len(units), self._address_of(int, [unit.kind for unit in units])
        game.units = self._address_of(Cells, [self.cells(unit.cells) for unit in units])
        return binding

    def _lay_out_squares(self, binding: list[bool]) -> None:
        rules, game = self.rules, self._game
        images = symmetries(rules)[1:]
        squares, lines = self._row(layout.Square, rules.geometry.size), 0
        for cell, (square, units) in enumerate(zip(squares, rules.geometry.units_at, strict=True)):
            peers = 1 << cell
            for unit in units:
                square.units[unit.kind] = self.cells(unit.cells)
                peers |= unit.cells if binding[unit.kind] else 0
            square.peers, game.reach = self.cells(peers), max(game.reach, peers.bit_count())
            square.itself = self.cells(1 << cell)
            square.partners = self.cells(union(rules.lines_at[cell]) & ~(1 << cell))
            square.first_line = lines
            square.last_line = lines = lines + len(rules.lines_at[cell])
            square.images[: len(images)] = [image[cell] for image in images]
        game.squares, game.symmetry_count = ctypes.addressof(squares), len(images)

    def _lay_out_lines(self) -> None:
        rules, game = self.rules, self._game
        lines = self._row(layout.WinningLine, len(rules.lines))
        for line, cells in zip(lines, rules.lines, strict=True):
            excludes = rules.geometry.full(cells, rules.number_limit) & ~cells if game.number_binds else 0
            line.cells, line.excludes = self.cells(cells), self.cells(excludes)
        on_lines = cell_set(cell for cell, through in enumerate(rules.lines_at) if through)
        game.on_lines = self.cells(on_lines)
        game.suit_sensitive = self.cells(rules.geometry.all_cells if game.suit_binds else on_lines)
        game.single_cells = self.cells(union(line for line in rules.lines if line.bit_count() == 1))
        game.shortest_line = min((line.bit_count() for line in rules.lines), default=0)
        game.line_count, game.lines = len(lines), ctypes.addressof(lines)
        through = [self.cells(line) for lines_here in rules.lines_at for line in lines_here]
        game.lines_through = self._address_of(Cells, through)


@lru_cache(maxsize=16)
def kernel_game(rules: Rules, is_hashed: bool = True) -> KernelGame:
    """One shared layout for each rule set."""
    return KernelGame(rules, is_hashed)
