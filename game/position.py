"""A position, its legal moves and what they lead to: the plain rules."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from itertools import combinations, islice
from typing import Literal, NamedTuple

from .geometry import cell_set, cells_of, union
from .moves import CLEAR, OUT, PASS, Move, placement, raid, take_back
from .rules import Rules

NO_SEATS: frozenset[int] = frozenset()


class Piece(NamedTuple):
    """A seat's piece. `suit` indexes the rule set's suits, and is 0 without them."""

    seat: int
    suit: int = 0


class Ending(NamedTuple):
    """How a game ended: by a placement that made a line or emptied a hand, by outlasting, or unwon."""

    #: None while it goes on.
    how: Literal["line", "empty-hand", "last-seat", "nobody"] | None
    #: The seat whose move ended it, where the position tells: a winner by placement. Else it may be any.
    mover: int | None = None
    #: The cells of the winner's line, or 0.
    line: int = 0


@dataclass(frozen=True, slots=True)
class Position:
    """Everything that the rest of a game depends on. Seats count from 1.

    Equal positions compare equal: a gone seat has no streak and is not spent, and only
    `revival = "once"` has spent seats.
    """

    rules: Rules = field(hash=False, repr=False)
    #: The cells of each seat, from seat 1.
    seat_cells: tuple[int, ...]
    #: The cells of each suit, whoever holds them.
    suit_cells: tuple[int, ...]
    turn: int
    #: Each seat's take-backs in a row, from seat 1.
    streak: tuple[int, ...]
    doomed: frozenset[int] = NO_SEATS
    revived: frozenset[int] = NO_SEATS
    gone: frozenset[int] = NO_SEATS
    spent: frozenset[int] = NO_SEATS
    winner: int | None = None

    @classmethod
    def start(cls, rules: Rules) -> "Position":
        """The empty board."""
        return cls(rules, (0,) * rules.players, (0,) * len(rules.kinds), 1, (0,) * rules.players)

    @classmethod
    def diagram(
        cls,
        rules: Rules,
        pieces: Mapping[int, Piece],
        turn: int = 1,
        *,
        doomed: frozenset[int] = NO_SEATS,
        revived: frozenset[int] = NO_SEATS,
        gone: frozenset[int] = NO_SEATS,
        spent: frozenset[int] = NO_SEATS,
        streak: tuple[int, ...] | None = None,
    ) -> "Position":
        """A position set up cell by cell. It may be illegal: `faults.position_faults` tells."""
        seats = tuple(cell_set(c for c, piece in pieces.items() if piece.seat == s) for s in rules.seats)
        suits = tuple(cell_set(c for c, piece in pieces.items() if piece.suit == k) for k in rules.kinds)
        streak = tuple(0 if not streak or s in gone else streak[s - 1] for s in rules.seats)
        if rules.revival != "never":
            spent = (spent | revived) - gone if rules.revival == "once" else NO_SEATS
        board = cls(rules, seats, suits, turn, streak)
        winner = next((seat for seat in rules.seats if board.shows_win(seat)), None)
        return cls(rules, seats, suits, turn, streak, doomed, revived, gone, spent, winner)._with_survivor()

    def with_pieces(self, pieces: Mapping[int, Piece]) -> "Position":
        """The diagram that has these pieces in place of its own, and the same turn and statuses."""
        statuses = {"doomed": self.doomed, "revived": self.revived, "gone": self.gone, "spent": self.spent}
        return self.diagram(self.rules, pieces, self.turn, streak=self.streak, **statuses)

    def _repr_svg_(self) -> str:
        from ..render.picture import svg

        return svg(self)

    # The board

    @property
    def occupied(self) -> int:
        """The cells that hold a piece."""
        return sum(self.suit_cells)

    @property
    def empty(self) -> int:
        """The playable cells that hold no piece."""
        return self.rules.playable & ~self.occupied

    def cells(self, seat: int) -> int:
        """The cells that hold the seat's pieces."""
        return self.seat_cells[seat - 1]

    def piece_at(self, cell: int) -> Piece | None:
        """The piece on a cell."""
        for seat, cells in enumerate(self.seat_cells, 1):
            if cells >> cell & 1:
                return Piece(seat, next(k for k, same in enumerate(self.suit_cells) if same >> cell & 1))
        return None

    def pieces(self) -> dict[int, Piece]:
        """Every piece on the board, by its cell."""
        return {cell: piece for cell in cells_of(self.occupied) if (piece := self.piece_at(cell))}

    def hand(self, seat: int, suit: int | None = None) -> int:
        """How many pieces the seat holds: of one suit, or in all."""
        if suit is None:
            return self.rules.pieces - self.cells(seat).bit_count()
        return self.rules.pieces_per_suit - (self.cells(seat) & self.suit_cells[suit]).bit_count()

    def matching(self, seat: int | None, suit: int | None) -> int:
        """The cells that hold pieces of a seat and a suit. None is any seat, or any suit."""
        cells = self.occupied if seat is None else self.seat_cells[seat - 1]
        return cells if suit is None else cells & self.suit_cells[suit]

    def counted_for_suit(self, seat: int, suit: int) -> int:
        """The cells whose pieces count toward the suit limit when the seat places this suit."""
        same = self.suit_cells[suit]
        return same & self.cells(seat) if self.rules.suit_scope == "player" else same

    def open_cells(self, seat: int) -> tuple[int, ...]:
        """For each suit, the cells where the seat could place it."""
        rules, geometry = self.rules, self.rules.geometry
        free = self.empty & ~geometry.full(self.cells(seat), rules.number_limit)
        if not rules.suits:
            return (free if self.hand(seat) > 0 else 0,)
        return tuple(
            free & ~geometry.full(self.counted_for_suit(seat, suit), rules.suit_limit)
            if self.hand(seat, suit) > 0
            else 0
            for suit in rules.kinds
        )

    def spots(self, seat: int) -> list[tuple[int, int]]:
        """Each cell where the seat could place, with the suit."""
        return [(cell, suit) for suit, cells in enumerate(self.open_cells(seat)) for cell in cells_of(cells)]

    def placeable(self, seat: int) -> int:
        """The cells where the seat could place some suit."""
        return union(self.open_cells(seat))

    def winning_line(self, seat: int, through: int | None = None) -> int:
        """The cells of a line that the seat has completed (through one cell, if given), or 0."""
        rules, own = self.rules, self.cells(seat)
        lines = rules.lines if through is None else rules.lines_at[through]
        for line in lines:
            if line & own == line and not (
                rules.suits and any((line & same).bit_count() > 1 for same in self.suit_cells)
            ):
                return line
        return 0

    def shows_win(self, seat: int, through: int | None = None) -> bool:
        """Whether the board shows that the seat has won."""
        if self.rules.win == "line":
            return bool(self.winning_line(seat, through))
        return self.hand(seat) == 0

    # The seats

    def status(self, seat: int) -> Literal["active", "doomed", "revived", "gone"]:
        """The seat's standing."""
        if seat in self.gone:
            return "gone"
        if seat in self.doomed:
            return "doomed"
        return "revived" if seat in self.revived else "active"

    def in_play(self, seat: int) -> bool:
        """Whether the seat is active or revived."""
        return seat not in self.gone and seat not in self.doomed

    def rivals(self, seat: int) -> list[int]:
        """The other seats that are not gone."""
        return [other for other in self.rules.seats if other != seat and other not in self.gone]

    def is_stuck(self, seat: int) -> bool:
        """Whether the seat holds a piece and has no placement."""
        return self.hand(seat) > 0 and not any(self.open_cells(seat))

    def can_be_revived(self, seat: int) -> bool:
        """Whether another seat's dropping out would revive this one, were it doomed."""
        return self.rules.revival != "never" and seat not in self.spent

    @property
    def is_over(self) -> bool:
        """Whether the game has ended, with or without a winner."""
        if self.winner is not None:
            return True
        if self.rules.stuck == "end":
            return not any(self.open_cells(self.turn))
        return not any(self.in_play(seat) and self.hand(seat) for seat in self.rules.seats)

    @property
    def ending(self) -> Ending:
        """How the game ended."""
        if self.winner is None:
            return Ending("nobody" if self.is_over else None)
        if not self.shows_win(self.winner):
            return Ending("last-seat")
        return Ending(self.rules.win, self.winner, self.winning_line(self.winner))

    # Moves

    def legal_moves(self) -> list[Move]:
        """Every legal move; none in a finished game."""
        return list(self.generate_moves())

    def generate_moves(self) -> Iterator[Move]:
        """The legal moves, one at a time: a raid can have millions."""
        if self.is_over:
            return
        rules, seat = self.rules, self.turn
        if seat in self.doomed:
            yield CLEAR
        elif any(by_suit := self.open_cells(seat)):
            for cell in cells_of(union(by_suit)):
                yield from (placement(rules, cell, k) for k in rules.kinds if by_suit[k] >> cell & 1)
        elif not self.hand(seat) or seat in self.revived:
            yield PASS
        elif targets := self.raid_targets():
            size = min(rules.raid_size, targets.bit_count())
            yield from (raid(rules, cells) for cells in combinations(cells_of(targets), size))
        elif rules.stuck == "retreat" and self.cells(seat):
            yield from (take_back(rules, cell) for cell in cells_of(self.cells(seat)))
        else:
            yield OUT

    @property
    def has_choice(self) -> bool:
        """Whether the seat to move has several legal moves."""
        return any(islice(self.generate_moves(), 1, 2))

    def raid_targets(self) -> int:
        """The cells that the seat to move must raid from if it is stuck, or 0 if it may not raid."""
        may_raid = self.streak[self.turn - 1] == self.rules.raid_after
        return self.occupied & ~self.cells(self.turn) if may_raid else 0

    def is_legal(self, move: Move) -> bool:
        """Whether the seat to move may make this move."""
        if move.kind == "place":
            is_open = len(move.cells) == 1 and self.open_cells(self.turn)[move.suit] >> move.cells[0] & 1
            return bool(is_open) and self.turn not in self.doomed and not self.is_over
        first = next(self.generate_moves(), None)
        if first is None or first.kind != move.kind or len(first.cells) != len(set(move.cells)):
            return False
        allowed = self.raid_targets() if move.kind == "raid" else self.cells(self.turn)
        return len(move.cells) == len(first.cells) and not cell_set(move.cells) & ~allowed

    def after(self, move: Move) -> "Position":
        """The position after a move that is known to be legal. `record.play` checks first."""
        rules, seat = self.rules, self.turn
        seats, suits, streak = list(self.seat_cells), list(self.suit_cells), list(self.streak)
        doomed, revived, gone, spent = self.doomed, self.revived - {seat}, self.gone, self.spent
        winner = None

        if move.kind == "place":
            seats[seat - 1] |= 1 << move.cells[0]
            suits[move.suit] |= 1 << move.cells[0]
            streak[seat - 1] = 0
            placed = Position(rules, tuple(seats), tuple(suits), seat, self.streak)
            if placed.shows_win(seat, move.cells[0]):
                winner = seat
            elif rules.dooms_when_blocked:
                doomed |= {s for s in rules.seats if s != seat and s not in gone and placed.is_stuck(s)}
        elif move.kind == "out" and rules.stuck == "eliminate":
            saved = {other for other in doomed if self.can_be_revived(other)}
            doomed, revived = doomed - saved | {seat}, revived | saved
            if rules.revival == "once":
                spent |= saved
        elif move.kind != "pass":
            lifted = self.cells(seat) if move.kind == "clear" else cell_set(move.cells)
            seats, suits = [cells & ~lifted for cells in seats], [cells & ~lifted for cells in suits]
            if move.kind != "raid" and not seats[seat - 1]:
                doomed, gone, spent = doomed - {seat}, gone | {seat}, spent - {seat}
            still_retreating = move.kind == "back" and seat not in gone
            streak[seat - 1] = min(streak[seat - 1] + 1, rules.raid_after) if still_retreating else 0

        following = ((seat + i) % rules.players + 1 for i in range(rules.players))
        turn = next((other for other in following if other not in gone), seat)
        return Position(
            rules, tuple(seats), tuple(suits), turn, tuple(streak), doomed, revived, gone, spent, winner
        )._with_survivor()

    def plies(self, moves: Iterable[Move]) -> Iterator[tuple["Position", Move]]:
        """Each of some legal moves, with the position in which it is played."""
        for move in moves:
            yield self, move
            self = self.after(move)

    def _with_survivor(self) -> "Position":
        """Where the last seat wins: the game won by it, if all the others are out for good."""
        if self.rules.last_seat == "plays-on" or self.winner:
            return self
        left = [
            s for s in self.rules.seats if self.in_play(s) or (s in self.doomed and self.can_be_revived(s))
        ]
        return replace(self, winner=left[0]) if len(left) == 1 and self.in_play(left[0]) else self
