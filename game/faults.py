"""Why a position or a move is not legal. Each reason has the cells that it speaks of."""

from collections.abc import Iterator
from itertools import product
from typing import NamedTuple

from .chinese import Choice, Key
from .errors import Illegal
from .geometry import cell_set, cells_of
from .message import Message, Reason
from .moves import Move
from .position import Position
from .reasons import legality
from .rules import Rules


class _Fault(NamedTuple):
    """What is wrong with a diagram, and the key at fault."""

    reason: Reason
    key: str = "board"


def position_faults(position: Position) -> list[Reason]:
    """Everything that makes a position illegal."""
    return [fault.reason for fault in _faults(position)]


def check_diagram(position: Position) -> None:
    """Raise Illegal with all the faults of a position. Its place is the row of the first one's last cell."""
    if faults := _faults(position):
        row = max(faults[0].reason.cells, default=0) // position.rules.columns
        raise Illegal(*(fault.reason for fault in faults)).about(faults[0].key, item=row)


def board_faults(position: Position) -> Iterator[Reason]:
    """The limits that the pieces break, and the seats with more pieces on the board than they own."""
    rules, geometry = position.rules, position.rules.geometry
    for cell in cells_of(position.occupied & ~rules.playable):
        yield Reason(legality.PIECE_ON_BLOCKED, [cell], cell=geometry.name(cell))
    for seat, suit, most in sorted(rules.quotas, key=lambda quota: quota.seat or 1):
        counted = position.matching(seat, suit)
        for unit in geometry.overfull(counted, most):
            cells = counted & unit.cells
            yield Reason(
                legality.SEAT_OVER_LIMIT if seat else legality.UNIT_OVER_LIMIT,
                cells_of(cells),
                seat=seat,
                pieces=some_pieces(rules, cells.bit_count(), suit),
                unit=unit,
                places=geometry.names(cells),
                most=most[unit.kind],
            )
    for seat, suit in product(rules.seats, rules.kinds):
        if (hand := position.hand(seat, suit)) < 0:
            owned = rules.pieces_per_suit
            pieces = some_pieces(rules, owned - hand, suit)
            yield Reason(legality.MORE_THAN_OWNED, seat=seat, pieces=pieces, owned=owned)


def closers(position: Position, seat: int, cell: int, suit: int = 0) -> list[Reason]:
    """Each limit that closes an empty cell to a seat's piece. For a taken cell, the piece on it."""
    rules, geometry = position.rules, position.rules.geometry
    if not rules.playable >> cell & 1:
        return [Reason(legality.BLOCKED, [cell], cell=geometry.name(cell))]
    if piece := position.piece_at(cell):
        return [Reason(legality.TAKEN, [cell], cell=geometry.name(cell), seat=piece.seat)]
    reasons = []
    for quota in rules.quotas:
        if quota.seat not in (seat, None) or quota.suit not in (suit, None):
            continue
        for unit in geometry.units_at[cell]:
            cells = position.matching(quota.seat, quota.suit) & unit.cells
            if cells.bit_count() >= quota.most[unit.kind]:
                kind = legality.SEAT_AT_LIMIT if quota.seat else legality.UNIT_AT_LIMIT
                pieces = some_pieces(rules, cells.bit_count(), quota.suit)
                reasons.append(Reason(kind, cells_of(cells), seat=quota.seat, pieces=pieces, unit=unit))
    return reasons


def move_fault(position: Position, move: Move) -> Reason | None:
    """The rule that a move breaks, or None if it is legal."""
    if position.is_legal(move):
        return None
    rules, seat = position.rules, position.turn
    due = next(position.generate_moves(), None)
    if due is None:
        if position.winner:
            return Reason(legality.OVER_AND_WON, seat=position.winner)
        return Reason(legality.OVER_AND_UNWON)
    if move.kind != due.kind:
        if due.kind == "pass" and position.hand(seat):
            return Reason(legality.REVIVED_MUST_PASS, seat=seat)
        return Reason(legality.MUST_PLAY[due.kind], seat=seat, move=due)
    if move.kind == "place":
        return _placement_fault(position, move)
    if move.kind == "back":
        return Reason(legality.NOT_OWN_PIECE, seat=seat, places=rules.geometry.names(cell_set(move.cells)))
    if strays := cell_set(move.cells) & ~position.raid_targets():
        return Reason(legality.NOT_A_TARGET, places=rules.geometry.names(strays))
    if len(due.cells) < rules.raid_size:
        return Reason(legality.RAID_TAKES_ALL, move=due)
    return Reason(legality.RAID_SIZE, count=rules.raid_size)


def some_pieces(rules: Rules, count: int, suit: int | None) -> Message:
    """So many pieces of a suit, or of any: a piece, 2 rock pieces."""
    if suit is None or not rules.suits:
        return Message(legality.PIECES, count=count)
    name = rules.suits[suit]
    kind = legality.VOWEL_SUIT_PIECES if name[0] in "aeiou" else legality.SUIT_PIECES
    return Message(kind, count=count, suit=name)


def all_of(reasons: list[Reason]) -> Reason:
    """Several reasons as one, with all their cells."""
    if len(reasons) == 1:
        return reasons[0]
    cells = sorted({cell for reason in reasons for cell in reason.cells})
    return Reason(legality.ALL_OF, cells, reasons=reasons)


def _placement_fault(position: Position, move: Move) -> Reason:
    seat = position.turn
    if position.hand(seat, move.suit) <= 0:
        return Reason(legality.SUIT_USED_UP, seat=seat, suit=position.rules.suits[move.suit])
    return all_of(closers(position, seat, move.cells[0], move.suit))


def _faults(position: Position) -> list[_Fault]:
    return [*map(_Fault, board_faults(position)), *_win_faults(position), *_status_faults(position)]


def _win_faults(position: Position) -> Iterator[_Fault]:
    winners = [seat for seat in position.rules.seats if position.shows_win(seat)]
    if len(winners) > 1:
        yield _Fault(Reason(legality.SEVERAL_WINNERS, seats=winners))
    for seat in sorted(position.doomed.intersection(winners)):
        yield _Fault(Reason(legality.DOOMED_WINNER, seat=seat), "doomed")


def _status_faults(position: Position) -> Iterator[_Fault]:
    rules, stuck = position.rules, Choice(position.rules.stuck)
    statuses = {"doomed": position.doomed, "revived": position.revived, "gone": position.gone}
    for seat in rules.seats:
        held = [status for status, seats in statuses.items() if seat in seats]
        if len(held) > 1:
            yield _Fault(Reason(legality.SEVERAL_STATUSES, seat=seat, statuses=map(Key, held)), held[0])
        if ("doomed" in held and rules.stuck != "eliminate") or ("gone" in held and rules.stuck == "end"):
            yield _Fault(
                Reason(legality.NO_SUCH_STATUS, seat=seat, status=Key(held[0]), stuck=stuck), held[0]
            )
        if rules.revival == "never" and seat in (position.revived | position.spent) - position.gone:
            yield _Fault(Reason(legality.NO_REVIVAL, seat=seat), "revived" if "revived" in held else "spent")
        if position.streak[seat - 1] and rules.stuck != "retreat":
            yield _Fault(Reason(legality.NO_STREAK, seat=seat, stuck=stuck), "streak")
        if "gone" in held and (cells := position.cells(seat)):
            places = rules.geometry.names(cells)
            yield _Fault(Reason(legality.GONE_WITH_PIECES, cells_of(cells), seat=seat, places=places))
    if position.turn in position.gone and len(position.gone) < rules.players:
        yield _Fault(Reason(legality.GONE_TO_MOVE, seat=position.turn), "gone")
