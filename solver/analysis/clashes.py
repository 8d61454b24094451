"""What plainly rules out a completion: givens that clash, and too few pieces to fill some cells."""

from collections import Counter
from collections.abc import Iterator
from itertools import chain

from ...encodings.limits import limits_of
from ...game.geometry import Unit, cells_of, union
from ...game.message import Message
from ...game.position import Position
from ...game.properties import Property
from ...game.reasons import diagrams as said
from ...game.reasons import legality
from ..answer import Reason
from ..facts.wording import named, stated


def obstacles(position: Position) -> tuple[Reason, ...]:
    """Every clash, or else one shortage, or else nothing. A solver would need pigeonhole proofs for these."""
    if not position.rules.has(Property.ORDINARY_TURNS):
        return ()
    if clashes := tuple(_clashes(position)):
        return clashes
    shortage = next(_shortages(position), None)
    return (shortage,) if shortage else ()


def _clashes(position: Position) -> Iterator[Reason]:
    rules = position.rules
    for cell in cells_of(position.occupied & ~rules.playable):
        yield Reason(legality.PIECE_ON_BLOCKED, [cell], cell=rules.geometry.name(cell))
    for limit in limits_of(rules).all:
        if (pieces := limit.counted(position)).bit_count() > limit.most:
            cells = tuple(cells_of(pieces))
            yield Reason(said.CLASH, cells, places=named(rules, cells), limit=stated(rules, [limit]))


def _shortages(position: Position) -> Iterator[Reason]:
    rules, geometry = position.rules, position.rules.geometry
    empty = position.empty
    by_suit = {seat: position.open_cells(seat) for seat in rules.seats}
    for cell in cells_of(empty & ~union(chain(*by_suit.values()))):
        yield Reason(said.NO_CANDIDATE, [cell], cell=geometry.name(cell))

    # What can still be added under each limit: summed over a unit's limits, and over a seat's.
    in_unit: Counter[tuple[Unit, str]] = Counter()
    of_seat = {seat: [0, 0, 0] for seat in rules.seats}
    for limit in limits_of(rules).stated:
        if unit := limit.unit:
            seats = rules.seats if limit.seat is None else [limit.seat]
            suits = rules.kinds if limit.suit is None else [limit.suit]
            cells = unit.cells & union(by_suit[seat][suit] for seat in seats for suit in suits)
            room = min(
                limit.room(position), cells.bit_count(), sum(position.hand(s, limit.suit) for s in seats)
            )
            in_unit[unit, said.SEATS_SHORT if limit.suit is None else said.SUITS_SHORT] += room
            if limit.seat and limit.suit is None:
                of_seat[limit.seat][unit.kind] += room
    for (unit, kind), most in in_unit.items():
        if most < (empty & unit.cells).bit_count():
            yield _shortage(kind, unit, empty & unit.cells, most)
    if (most := sum(min(position.hand(s), *rooms) for s, rooms in of_seat.items())) < empty.bit_count():
        yield _shortage(said.SEATS_SHORT, Message(said.THE_BOARD), empty, most)


def _shortage(kind: str, where: Unit | Message, empty: int, most: int) -> Reason:
    return Reason(kind, cells_of(empty), where=where, empty=empty.bit_count(), most=most)
