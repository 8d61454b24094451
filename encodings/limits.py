"""Number limits, suit limits and hands in one form: at most so many pieces of some sort on some cells."""

from functools import lru_cache
from typing import NamedTuple

from ..game.errors import Refused
from ..game.geometry import Unit, cells_of
from ..game.position import Position
from ..game.properties import Property
from ..game.rules import Rules


class Limit(NamedTuple):
    """At most `most` pieces of a seat and a suit in a unit. None is any seat, any suit, the whole board."""

    seat: int | None
    suit: int | None
    unit: Unit | None
    most: int

    def region(self, rules: Rules) -> int:
        """The playable cells that it covers."""
        return self.unit.cells & rules.playable if self.unit else rules.playable

    def counted(self, position: Position) -> int:
        """The cells of the pieces that count toward this limit."""
        cells = position.matching(self.seat, self.suit)
        return cells & self.unit.cells if self.unit else cells

    def room(self, position: Position) -> int:
        """How many more pieces it allows."""
        return self.most - self.counted(position).bit_count()


class Limits:
    """A rule set's limits."""

    def __init__(self, rules: Rules) -> None:
        if not rules.has(Property.ENCODED):
            raise Refused("the constraints do not state this game")
        self.rules = rules
        hands = [Limit(s, k, None, rules.pieces_per_suit) for s in rules.seats for k in rules.kinds]
        units = rules.geometry.units
        others = [Limit(s, k, unit, most[unit.kind]) for s, k, most in rules.quotas for unit in units]
        self.stated = hands + others
        #: The hands, and those other limits that can close a cell. Each is known by its index.
        self.all = hands + [x for x in others if x.unit and x.most < x.unit.cells.bit_count()]
        #: The limits that each seat's pieces count toward.
        self.of_seat = {s: [i for i, x in enumerate(self.all) if x.seat in (s, None)] for s in rules.seats}
        self._closing: dict[int, list[list[list[int]]]] = {}

    def hands(self, seat: int) -> range:
        """The limits that are the seat's hand, one for each suit."""
        kinds = len(self.rules.kinds)
        return range((seat - 1) * kinds, seat * kinds)

    def closing(self, seat: int) -> list[list[list[int]]]:
        """By cell and then by suit, the limits that a piece of the seat would count toward."""
        if seat not in self._closing:
            rules = self.rules
            table: list[list[list[int]]] = [[[] for _ in rules.kinds] for _ in range(rules.geometry.size)]
            for index in self.of_seat[seat]:
                limit = self.all[index]
                kinds = rules.kinds if limit.suit is None else (limit.suit,)
                for cell in cells_of(limit.region(rules)):
                    for kind in kinds:
                        table[cell][kind].append(index)
            self._closing[seat] = table
        return self._closing[seat]


@lru_cache(maxsize=8)
def limits_of(rules: Rules) -> Limits:
    """One shared Limits for each rule set."""
    return Limits(rules)


def capacity(rules: Rules) -> int:
    """A bound on the pieces that one seat can have on the board: what it owns, and what its limits allow."""
    room = [0, 0, 0]
    for kind, _, cells in rules.geometry.units:
        by_suit = len(rules.suits) * rules.suit_limit[kind] or rules.pieces
        room[kind] += min(rules.number_limit[kind], by_suit, cells.bit_count())
    return min(rules.pieces, *room)
