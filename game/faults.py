"""Why a position or a move is not legal, in the game's words."""

from collections.abc import Iterator
from typing import NamedTuple

from .geometry import cell_set, cells_of
from .moves import RAID_SIZE, Move
from .position import Position
from .words import listed

#: A sentence, and the cells of the pieces that it speaks of.
Closer = tuple[str, tuple[int, ...]]


class _Limit(NamedTuple):
    """Pieces that are counted together, and the most of them in a row, a column and a box."""

    pieces: int
    most: tuple[int, int, int]
    seat: int | None
    suit: str | None

    def sentence(self, unit: object, count: int, verb: str) -> str:
        noun = f"{self.suit} piece" if self.suit else "piece"
        pieces = f"{count} {noun}s" if count > 1 else f"{'an' if noun[0] == 'e' else 'a'} {noun}"
        return f"seat {self.seat} {verb} {pieces} in {unit}" if self.seat else f"{unit} {verb} {pieces}"


def position_faults(position: Position) -> list[str]:
    """Everything that makes a position illegal."""
    return [*board_faults(position), *_win_faults(position), *_status_faults(position)]


def board_faults(position: Position) -> Iterator[str]:
    """The limits that the pieces break, and the seats with more pieces on the board than they own."""
    rules = position.rules
    owners = [(seat, suit) for seat in rules.seats for suit in rules.kinds]
    for limit in dict.fromkeys(limit for owner in owners for limit in _limits(position, *owner)):
        for unit in rules.geometry.overfull(limit.pieces, limit.most):
            cells = limit.pieces & unit.cells
            sentence = limit.sentence(unit, cells.bit_count(), "has")
            yield f"{sentence} ({_names(position, cells)}), and the limit is {limit.most[unit.kind]}"
    for seat, suit in owners:
        if (hand := position.hand(seat, suit)) < 0:
            pieces = f"{rules.suits[suit]} pieces" if rules.suits else "pieces"
            owned = rules.pieces_per_suit
            yield f"seat {seat} has {owned - hand} {pieces} on the board, and owns only {owned}"


def closers(position: Position, seat: int, cell: int, suit: int = 0) -> list[Closer]:
    """Each limit that closes an empty cell to a seat's piece. For a taken cell, the piece on it."""
    geometry = position.rules.geometry
    if piece := position.piece_at(cell):
        return [(f"{geometry.name(cell)} already holds a piece of seat {piece.seat}", (cell,))]
    return [
        (limit.sentence(unit, cells.bit_count(), "already has"), tuple(cells_of(cells)))
        for limit in _limits(position, seat, suit)
        for unit in geometry.units_at[cell]
        if (cells := limit.pieces & unit.cells).bit_count() >= limit.most[unit.kind]
    ]


def move_fault(position: Position, move: Move) -> str | None:
    """The rule that a move breaks, or None if it is legal."""
    if position.is_legal(move):
        return None
    due = next(position.generate_moves(), None)
    if due is None:
        return f"the game is over, and {f'seat {position.winner}' if position.winner else 'nobody'} has won"
    if move.kind != due.kind:
        return f"seat {position.turn} {_duty(position, due)}"
    if move.kind == "place":
        return _placement_fault(position, move)
    if move.kind == "back":
        return f"seat {position.turn} has no piece on {_names(position, cell_set(move.cells))}"
    if strays := cell_set(move.cells) & ~position.raid_targets():
        return f"a raid takes other seats' pieces, and there is none on {_names(position, strays)}"
    if len(due.cells) < RAID_SIZE:
        return f"this raid must take all the other seats' pieces, once each: {due}"
    return f"a raid takes exactly {RAID_SIZE} different pieces"


def _limits(position: Position, seat: int, suit: int) -> Iterator[_Limit]:
    """The limits that a seat's piece of this suit is under."""
    rules = position.rules
    yield _Limit(position.cells(seat), rules.number_limit, seat, None)
    if rules.suits:
        owner = seat if rules.suit_scope == "player" else None
        yield _Limit(position.counted_for_suit(seat, suit), rules.suit_limit, owner, rules.suits[suit])


def _names(position: Position, cells: int) -> str:
    return listed(map(position.rules.geometry.name, cells_of(cells)))


def _placement_fault(position: Position, move: Move) -> str:
    seat = position.turn
    if position.hand(seat, move.suit) <= 0:
        return f"seat {seat} has no {position.rules.suits[move.suit]} piece left"
    return listed(sentence for sentence, _ in closers(position, seat, move.cells[0], move.suit))


def _duty(position: Position, due: Move) -> str:
    """What the seat to move has to do, given one of its legal moves."""
    if due.kind == "pass" and position.hand(position.turn):
        return "is revived and has no placement, so it must pass"
    return {
        "place": "can place a piece, so it must",
        "pass": "has an empty hand, so it must pass",
        "out": "has no placement, so it must play out",
        "clear": "is doomed, so it must play clear",
        "back": f"has no placement, so it must take a piece back, as in {due}",
        "raid": f"has no placement after two take-backs in a row, so it must raid, as in {due}",
    }[due.kind]


def _win_faults(position: Position) -> Iterator[str]:
    winners = [seat for seat in position.rules.seats if position.shows_win(seat)]
    if len(winners) > 1:
        yield f"seats {listed(winners)} each show a win, and at most one seat can win"
    yield from (f"seat {seat} has won, so it cannot be doomed" for seat in winners if seat in position.doomed)


def _status_faults(position: Position) -> Iterator[str]:
    rules = position.rules
    statuses = {"doomed": position.doomed, "revived": position.revived, "gone": position.gone}
    for seat in rules.seats:
        held = [status for status, seats in statuses.items() if seat in seats]
        if len(held) > 1:
            yield f"seat {seat} cannot be {listed(held)} at once"
        if ("doomed" in held and rules.stuck != "eliminate") or ("gone" in held and rules.stuck == "end"):
            yield f'seat {seat} cannot be {held[0]} with stuck = "{rules.stuck}"'
        if rules.revival == "never" and seat in (position.revived | position.spent) - position.gone:
            yield f'seat {seat} cannot have been revived with revival = "never"'
        if position.streak[seat - 1] and rules.stuck != "retreat":
            yield f'seat {seat} cannot have a streak of take-backs with stuck = "{rules.stuck}"'
        if "gone" in held and (cells := position.cells(seat)):
            yield f"seat {seat} is gone, so it cannot have a piece on {_names(position, cells)}"
    if position.turn in position.gone and len(position.gone) < rules.players:
        yield f"seat {position.turn} is gone, so it cannot be the seat to move"
