"""Rule sets and positions as every kernel has them. Seats count from 0, and a set of seats is bits."""

from typing import Annotated

from ...game.rules import MAX_SEATS, MAX_SIDE, SUIT_LETTERS
from ..native.structs import Cells, Struct

#: The widths of bitboard, in 64-bit words, for which there are kernels: to 11×11, and to 25×25.
WIDTHS = (2, 10)
MAX_SUITS = len(SUIT_LETTERS)
MAX_CELLS = MAX_SIDE**2

# The values of `stuck` and `revival`, in the order of rules.CHOICES.
ELIMINATE, RETREAT, END = range(3)
NEVER, ONCE, ALWAYS = range(3)

# A move is one number. The bits above MOVE_BITS hold its score while it waits in a move list.
#
#     | score: 27 | third cell: 10 | second cell: 10 | cell: 10 | suit: 3 | kind: 3 |
PLACE, PASS, OUT, CLEAR, BACK, RAID = range(6)
CELL_SHIFT, CELL_BITS, MOVE_BITS = 6, 10, 36
NO_CELL = (1 << CELL_BITS) - 1
NO_MOVE = -1


class Square(Struct):
    """A cell's surroundings."""

    itself: Cells
    units: Annotated[list[Cells], 3]
    #: The cell, with its row, column and box wherever a number limit can bind there.
    peers: Cells
    #: The other cells of the lines through it.
    partners: Cells
    #: Its part of `Game.lines_through`.
    first_line: int
    last_line: int
    #: Where each symmetry takes it.
    images: Annotated[list[int], 7]


class WinningLine(Struct):
    """A winning line."""

    cells: Cells
    #: The other cells that a seat could not hold together with it.
    excludes: Cells


class Game(Struct):
    """A rule set."""

    playable: Cells
    #: The cells that are a line by themselves.
    single_cells: Cells
    on_lines: Cells
    #: The cells on which a piece's suit can matter.
    suit_sensitive: Cells
    players: int
    all_seats: int
    pieces: int
    kinds: int
    pieces_per_suit: int
    has_suits: int
    number_limit: Annotated[list[int], 3]
    suit_limit: Annotated[list[int], 3]
    #: Whether these limits can ever close a cell, and whether one seat's suits can close it to another.
    number_binds: int
    suit_binds: int
    suit_shared: int
    #: Whether a seat's piece closes all its peers to it, as in Sudoku.
    closes_peers: int
    wins_by_line: int
    stuck: int
    raid_after: int
    raid_size: int
    when_blocked: int
    revival: int
    last_seat_wins: int
    #: The most cells that one placement closes by number.
    reach: int
    squares: list[Square]
    unit_count: int
    units: list[Cells]
    unit_kinds: list[int]
    line_count: int
    shortest_line: int
    lines: list[WinningLine]
    lines_through: list[Cells]
    symmetry_count: int
    #: Whether frames keep their hashes. Games that cannot repeat are played without.
    is_hashed: int


class Seat(Struct):
    """One seat's pieces, and what follows from them."""

    own: Cells
    #: Closed by its number limit, or its own.
    shut: Cells
    #: The missing cell of each line that lacks one piece, whoever stands there and whatever the suits.
    finish: Cells
    hand: int
    streak: int


class Frame(Struct):
    """A position on the stack, and the state of its search. Its move list follows the last seat in use."""

    occupied: Cells
    suit_cells: Annotated[list[Cells], MAX_SUITS]
    #: Closed to each suit for every seat.
    suit_shut: Annotated[list[Cells], MAX_SUITS]
    #: Two independent hashes of the board and the streaks.
    key: int
    check: int
    turn: int
    doomed: int
    revived: int
    gone: int
    spent: int
    #: The seats that have a piece in hand.
    holding: int
    winner: int
    #: The symmetries that leave the position as it is, a bit for each.
    symmetries: int

    parent: "Frame"
    ply: int
    #: The player's turns that are left, or the plies in a count.
    left: int
    #: How far the prover may still stray from its first choices.
    discrepancies: int
    move_count: int
    tried: int
    move: int
    best: int
    result: int
    done: int
    nodes_before: int
    seats: Annotated[list[Seat], MAX_SEATS]


def words_for(cells: int) -> int:
    """The narrowest width that fits a board."""
    return next(words for words in WIDTHS if cells <= 64 * words)
