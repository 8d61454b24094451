"""What is certain about the next few turns, whatever anyone plays."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import islice

from ...game.geometry import Geometry, cells_of, union
from ...game.position import Position
from ...game.properties import Property, needs
from ...game.question import Question
from ...game.rules import Rules

Limit = tuple[int, int, int]

#: More turns than any bound here can tell from endless play.
FOREVER = 10**9


def turns_left(question: Question) -> int:
    """The question's bound, as a number."""
    return FOREVER if question.within is None else question.within


def turns_before(position: Position, seat: int, player: int, turn: int) -> int:
    """The most turns that `seat` has before the player's `turn`-th from now."""
    players = position.rules.players
    ahead = (seat - position.turn) % players < (player - position.turn) % players
    return 0 if seat in position.gone else max(0, turn - 1 + ahead)


def seats_before(position: Position, seat: int) -> tuple[int, ...]:
    """The seats that move before this one's next turn."""
    return _between(position.rules.players, position.turn, seat, position.gone)


@lru_cache(maxsize=4096)
def _between(players: int, first: int, last: int, gone: frozenset[int]) -> tuple[int, ...]:
    seats = ((first - 1 + i) % players + 1 for i in range((last - first) % players))
    return tuple(seat for seat in seats if seat not in gone)


def own_pieces(position: Position, seat: int) -> tuple[int, tuple[int, ...]]:
    """The seat's cells, and those of them that each suit has."""
    own = position.cells(seat)
    return own, tuple([own & same for same in position.suit_cells]) if position.rules.suits else ()


def idle_turns(position: Position, seat: int) -> int:
    """The most turns without a placement after which the seat can still place, where hands only shrink.

    A revival is worth two: the `out` and the free pass.
    """
    if not position.rules.has(Property.FINITE):
        return FOREVER
    if seat in position.revived:
        return 1
    return 2 - (seat in position.doomed) if position.can_be_revived(seat) else 0


def last_placing_turn(position: Position, seat: int, turns: int) -> int:
    """The latest of so many turns on which the seat could still place, where hands only shrink.

    A seat must place on every turn but its idle ones, so its room bounds the turns that it can wait.
    """
    return min(turns, _room_alone(position.rules, *own_pieces(position, seat)) + idle_turns(position, seat))


@lru_cache(maxsize=4096)
def _room_alone(rules: Rules, own: int, suits: tuple[int, ...]) -> int:
    """The room of a seat with these pieces on an otherwise empty board."""
    none = (0,) * rules.players
    return room(Position(rules, (own, *none[1:]), suits or (own,), 1, none), 1)


def cannot_be_stuck(position: Position, seat: int, turns: int) -> bool:
    """Whether the seat is never stuck from now until it has begun its `turns`-th turn.

    Each placement that is open now can only be closed by a piece placed since, which stands on the
    cell, shares a unit with it, or is the last of its suit. So it is enough that the pieces that can
    be placed meanwhile, each on the cell where it closes most, close fewer placements than there are.
    """
    rules = position.rules
    if rules.has(Property.HANDS_SHRINK):  # an empty hand is never stuck
        turns = min(turns, position.hand(seat))
    if turns <= 0:
        return True
    own = turns - 1
    others = own * (rules.players - len(position.gone | {seat})) + len(seats_before(position, seat))
    by_suit = position.open_cells(seat)
    count = sum(cells.bit_count() for cells in by_suit)
    if count <= (own + others) * len(by_suit):
        return False
    shared = 0 if rules.has(Property.PRIVATE_LIMITS) else others
    by_number = _may_fill(rules.geometry, position.cells(seat), rules.number_limit, own)
    fragile = [
        cells & _may_fill(rules.geometry, position.counted_for_suit(seat, k), rules.suit_limit, own + shared)
        for k, cells in enumerate(by_suit[: len(rules.suits)])
    ]
    by_others = others * (len(by_suit) + (max(_closed(rules.geometry, fragile, max)) if shared else 0))
    if not own:
        return count > by_others
    some = islice(cells_of(union(by_suit)), own)  # these close no more than the worst cells do
    peers = peers_of(rules.geometry)
    if count <= by_others + sum(
        (cells & by_number & peers[c]).bit_count() for c in some for cells in by_suit
    ):
        return False
    last_of_suit = max(
        (c.bit_count() for k, c in enumerate(by_suit) if position.hand(seat, k) <= own), default=0
    )
    by_suit_limit = max(last_of_suit, *_closed(rules.geometry, fragile, max))
    worst = sorted(_closed(rules.geometry, [cells & by_number for cells in by_suit], sum), reverse=True)[:own]
    return count > by_others + sum(worst) + own * (len(by_suit) + by_suit_limit)


@needs(Property.HANDS_SHRINK)
def keeps_pieces(position: Position, seat: int, player: int, turn: int) -> bool:
    """Whether the seat cannot be cleared before the player's `turn`-th turn from now."""
    turns = turns_before(position, seat, player, turn)
    if turns <= 0 or position.rules.has(Property.PIECES_STAY):
        return True
    if seat in position.doomed:
        return False
    exposed = turns if position.rules.dooms_when_blocked else turns - 1
    return (seat in position.revived and exposed <= 1) or cannot_be_stuck(position, seat, exposed)


def lasting(position: Position, player: int, turn: int) -> Position:
    """The board with only the pieces that are sure to stand until the player's `turn`-th turn from now.

    Whatever is closed to the player there stays closed until then, where hands only shrink.
    """
    staying = (
        position.cells(seat)
        for seat in position.rules.seats
        if seat == player or (position.cells(seat) and keeps_pieces(position, seat, player, turn))
    )
    return only(position, sum(staying))


def only(position: Position, cells: int) -> Position:
    """The position without the pieces outside these cells."""
    return replace(
        position,
        seat_cells=tuple([own & cells for own in position.seat_cells]),
        suit_cells=tuple([same & cells for same in position.suit_cells]),
    )


def room(position: Position, seat: int) -> int:
    """A bound on how many more pieces the seat can place while every piece on the board stays."""
    rules, by_suit = position.rules, position.open_cells(seat)
    anywhere = union(by_suit)
    most = min(position.hand(seat), _fit(rules.geometry, anywhere, position.cells(seat), rules.number_limit))
    if not rules.suits:
        return most
    suit_by_suit = (
        min(
            position.hand(seat, k),
            _fit(rules.geometry, cells, position.counted_for_suit(seat, k), rules.suit_limit),
        )
        for k, cells in enumerate(by_suit)
    )
    return min(most, sum(suit_by_suit))


@lru_cache(maxsize=4096)
def _fit(geometry: Geometry, free: int, pieces: int, limit: Limit) -> int:
    """How many of the free cells the rows can take, or the columns, or the boxes: the least of the three."""
    totals = [0, 0, 0]
    for kind, _, cells in geometry.units:
        if here := free & cells:
            totals[kind] += min(here.bit_count(), limit[kind] - (pieces & cells).bit_count())
    return min(totals)


def _may_fill(geometry: Geometry, pieces: int, limit: Limit, more: int) -> int:
    """The cells of the units that so many more pieces can bring to their limit."""
    return geometry.full(pieces, (limit[0] - more, limit[1] - more, limit[2] - more))


def _closed(geometry: Geometry, by_suit: list[int], gather: Callable[[Iterable[int]], int]) -> Sequence[int]:
    """For each cell, how many of the given cells share a unit with it, gathered over the suits."""
    counts = [_peer_counts(geometry, cells) for cells in by_suit if cells]
    return counts[0] if len(counts) == 1 else list(map(gather, zip(*counts, strict=True))) or [0]


@lru_cache(maxsize=256)
def _peer_counts(geometry: Geometry, cells: int) -> tuple[int, ...]:
    return tuple([(cells & peers).bit_count() for peers in peers_of(geometry)])


@lru_cache(maxsize=64)
def peers_of(geometry: Geometry) -> tuple[int, ...]:
    """For each cell, the other cells of its row, column and box."""
    return tuple(
        (row.cells | column.cells | box.cells) & ~(1 << cell)
        for cell, (row, column, box) in enumerate(geometry.units_at)
    )
