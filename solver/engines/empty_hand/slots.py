"""The limits on placing, as sets of slots.

A slot is a cell with a suit, and a set of slots is an integer with one bit for each. The bits run
box by box, with a spare bit after each box, so that one addition tells which boxes a set touches:

    ... 0 [box 2: cell by cell, each with all its suits] 0 [box 1: the same]
"""

from collections import defaultdict
from functools import lru_cache, reduce
from operator import and_, or_
from random import Random
from typing import NamedTuple

from ....encodings.limits import Limit, limits_of
from ....game.geometry import cell_set, cells_of
from ....game.moves import placement, take_back
from ....game.rules import Rules


class Tally(NamedTuple):
    """The slots that some pieces fill, and those that they close."""

    pieces: int
    #: For each family of limits, the slots of those limits that are reached.
    full: list[int]
    closed: int


class Families:
    """Families of limits, such as those on the rows. Each slot is under one limit of each family."""

    def __init__(self, limits: list[tuple[int, int]]) -> None:
        """Each limit is its slots and the most pieces on them. A family's limits are listed together."""
        self._at: dict[int, list[tuple[int, int]]] = defaultdict(list)
        #: For each slot: all the slots outside each of its limits.
        self._outside: dict[int, list[int]] = defaultdict(list)
        everywhere = reduce(or_, (slots for slots, _ in limits))
        for limit in limits:
            outside = everywhere ^ limit[0]
            for slot in cells_of(limit[0]):
                self._at[slot].append(limit)
                self._outside[slot].append(outside)

    def tally(self, pieces: int) -> Tally:
        """Count some pieces from scratch."""
        return reduce(self.added, cells_of(pieces), Tally(0, [0] * len(next(iter(self._at.values()))), 0))

    def added(self, tally: Tally, slot: int) -> Tally:
        """The tally with one more piece."""
        pieces = tally.pieces | 1 << slot
        full = [
            was | slots if most == 1 or (pieces & slots).bit_count() >= most else was
            for was, (slots, most) in zip(tally.full, self._at[slot], strict=True)
        ]
        return Tally(pieces, full, reduce(or_, full))

    def lifted(self, tally: Tally, pieces: int) -> Tally:
        """The tally without these pieces. It must break no limit, so that each one makes room."""
        pieces, full = pieces & tally.pieces, tally.full
        for slot in cells_of(pieces):
            full = list(map(and_, full, self._outside[slot]))
        return Tally(tally.pieces ^ pieces, full, reduce(or_, full))

    def blockers(self, tally: Tally, slot: int) -> int:
        """The pieces that close a slot."""
        limits = zip(tally.full, self._at[slot], strict=True)
        return tally.pieces & reduce(or_, [slots for full, (slots, _) in limits if full >> slot & 1], 0)


class Slots:
    """The slots of a rule set, and its limits."""

    def __init__(self, rules: Rules) -> None:
        self.rules, geometry, kinds = rules, rules.geometry, rules.kinds
        #: Each slot's cell and suit.
        self.places: dict[int, tuple[int, int]] = {}
        self._spare = 0
        for box in geometry.boxes:
            places = [(cell, suit) for cell in cells_of(box.cells & rules.playable) for suit in kinds]
            first = self._spare.bit_length()
            self.places.update(enumerate(places, first))
            self._spare |= 1 << first + len(places)
        #: The slot of each cell and suit.
        self.numbers = {place: slot for slot, place in self.places.items()}
        #: The move that fills each slot, and the one that takes its piece back.
        self.placements = {slot: placement(rules, *place) for slot, place in self.places.items()}
        self.take_backs = {slot: take_back(rules, cell) for slot, (cell, _) in self.places.items()}
        self.all = cell_set(self.places)
        #: Each cell's slots.
        cells = list(cells_of(rules.playable))
        self.at = {cell: (1 << len(kinds)) - 1 << self.numbers[cell, 0] for cell in cells}

        #: Each suit's slots.
        self.of_suit = [cell_set(self.numbers[cell, k] for cell in cells) for k in kinds]

        def on_slots(limit: Limit) -> tuple[int, int]:
            return self.on(limit.region(rules), limit.suit), limit.most

        limits, one_a_cell = limits_of(rules).stated, [(slots, 1) for slots in self.at.values()]
        #: The limits on one seat's pieces, were it alone on the board. All seats have the same.
        self.own = Families(one_a_cell + [on_slots(limit) for limit in limits if limit.seat in (1, None)])
        #: The limits toward which every seat's pieces count.
        self.shared = Families(one_a_cell + [on_slots(limit) for limit in limits if limit.seat is None])

    def on(self, cells: int, suit: int | None) -> int:
        """The slots of some cells: in one suit, or in all."""
        return sum(self.at.get(cell, 0) for cell in cells_of(cells)) & (
            self.all if suit is None else self.of_suit[suit]
        )

    def boxes(self, slots: int) -> int:
        """How many boxes a set of slots touches: each of them carries into its spare bit."""
        return ((slots + self.all) & self._spare).bit_count()


#: One shared Slots for each rule set.
slots_of = lru_cache(maxsize=8)(Slots)


def sample(random: Random, slots: int, count: int) -> int:
    """So many of a set of slots, or all if there are no more. It is quick rather than uniform."""
    if slots.bit_count() <= count:
        return slots
    left = slots
    for _ in range(count):
        start = int(random.random() * left.bit_length())
        above = left >> start
        left ^= (above & -above) << start
    return slots ^ left
