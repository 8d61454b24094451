"""Whether so many pieces of the other seats could leave a seat without a placement.

Each of its cells must be taken, or closed to every suit that it could place there. The tests here give the
others the benefit of every doubt: they may pass, never win and never drop out. A seat's own pieces stay
for as long as it places, so its number limits only tighten. A clear only lowers the counts of the suits.
"""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import accumulate
from math import comb

from ...game.geometry import union
from ...game.position import Position
from ...game.properties import Property
from .bounds import turns_before

#: Units of one kind that could be closed to a suit: their cells, and the pieces that each lacks.
Closable = tuple[tuple[int, int], ...]
#: With more ways than this to choose rows and columns, it is taken that some way will do.
MOST_WAYS = 30_000


class Covering:
    """What the others can do to the cells that are open to `seat` now, before its `turns`-th turn.

    The seat's own pieces are left out of the suits' counts. That is right under number limits of one,
    where each closes its row, column and box to the seat anyway.
    """

    def __init__(self, position: Position, seat: int, turns: int) -> None:
        rules, geometry = position.rules, position.rules.geometry
        others = position.rivals(seat)

        def moves(other: int, turn: int) -> int:
            return min(position.hand(other), turns_before(position, other, seat, turn))

        #: By the seat's turn, from 1: the most pieces that the others place before it.
        self.pieces = [sum(moves(other, turn) for other in others) for turn in range(turns + 1)]
        others = [other for other in others if moves(other, turns)]
        reach = {other: ~geometry.full(position.cells(other), rules.number_limit) for other in others}
        once = twice = 0
        for cells in reach.values():
            once, twice = once | cells, twice | once & cells

        def room(kind: int, unit: int, cells: int) -> int:
            spare = {o: rules.number_limit[kind] - (position.cells(o) & unit).bit_count() for o in others}
            return sum(min(spare[o], moves(o, turns), (unit & cells & reach[o]).bit_count()) for o in others)

        self._free = free = position.empty & ~geometry.full(position.cells(seat), rules.number_limit)
        # The cells that no other seat can take, and those that just one can, are groups too.
        parts = [free, *(free & cells & ~twice for cells in reach.values())]
        rooms = {u & part: room(kind, u, part) for kind, _, u in geometry.units for part in parts if u & part}
        rooms[free & ~once] = 0
        #: Groups of the seat's cells that the others cannot take all of, each with the most that they can.
        self.rooms = [(group, most) for group, most in rooms.items() if most < group.bit_count()]

        def closable(kind: int, same: int) -> Closable:
            units = (unit for of_kind, _, unit in geometry.units if of_kind == kind and unit & free)
            lacks = ((unit, rules.suit_limit[kind] - (unit & same).bit_count()) for unit in units)
            return tuple((unit, lack) for unit, lack in lacks if 0 < lack <= room(kind, unit, unit))

        shared = position.suit_cells if rules.suits and not rules.has(Property.PRIVATE_LIMITS) else ()
        self._closable = [tuple(closable(kind, same) for kind in range(3)) for same in shared]
        #: Whether a piece can cost the seat more than the cell that it stands on.
        self.suits_matter = any(any(kinds) for kinds in self._closable)

    def may_take(self, cells: int) -> bool:
        """False if the others' number limits keep them from holding all these cells."""
        return not any((cells & group).bit_count() > most for group, most in self.rooms)

    def may_close(self, by_suit: Sequence[int], pieces: int) -> bool:
        """False if so many pieces cannot take or close all these placements.

        Say that n new pieces of a suit stand in the units that end up closed to it. Its cells outside those
        units must be taken by the other pieces. That gives a least n for each suit, and they must add up.
        """
        if not self.suits_matter:
            cells = union(by_suit)
            return cells.bit_count() <= pieces and self.may_take(cells)
        wanting, spent = [suit for suit, some in enumerate(by_suit) if some], 0
        for n in range(pieces + 1):
            if spent + n * len(wanting) > pieces:
                break
            for suit in list(wanting):
                asked = self._closable[suit], n, by_suit[suit].bit_count() - pieces + n
                if _closes(self._free, *asked) and _closes(by_suit[suit], *asked):  # the first is cached
                    wanting.remove(suit)
                    spent += n
            if not wanting:
                return True
        return False


@lru_cache(maxsize=1 << 14)
def _closes(cells: int, closable: tuple[Closable, ...], pieces: int, wanted: int) -> bool:
    """False if so many pieces of a suit cannot close `wanted` of the cells to it.

    A piece counts for one row, one column and one box, and a row shares one cell with a column.
    """
    if wanted <= 0 or not pieces:
        return wanted <= 0
    rows, columns, boxes = ([(u & cells, lack) for u, lack in units if u & cells] for units in closable)
    if _ways(rows, pieces) * _ways(columns, pieces) > MOST_WAYS:
        return True
    by_boxes = _most(cells, boxes, pieces)
    by_the_rest = by_boxes + _most(cells, columns, pieces)
    for in_rows, row_count, row_lack in _choices(rows, pieces, wanted - by_the_rest):
        left, still = cells & ~in_rows, wanted - in_rows.bit_count()
        crossing = [(unit & left, lack) for unit, lack in columns]
        for in_columns, count, lack in _choices(crossing, pieces, still - _most(left, boxes, pieces)):
            fits = row_lack + lack - row_count * count <= pieces
            if fits and in_columns.bit_count() + _most(left & ~in_columns, boxes, pieces) >= still:
                return True
    return False


def _ways(units: list[tuple[int, int]], pieces: int) -> int:
    """No fewer than the sets of the units that so many pieces can close."""
    most = sum(lacks <= pieces for lacks in accumulate(sorted(lack for _, lack in units)))
    return sum(comb(len(units), size) for size in range(most + 1))


def _most(cells: int, units: list[tuple[int, int]], pieces: int) -> int:
    """The most of the cells that so many pieces can close by units that do not overlap: a knapsack."""
    best = [0] * (pieces + 1)
    for unit, lack in units:
        if gain := (unit & cells).bit_count():
            for spent in range(pieces, lack - 1, -1):
                best[spent] = max(best[spent], best[spent - lack] + gain)
    return best[pieces]


def _choices(units: list[tuple[int, int]], pieces: int, wanted: int) -> Iterator[tuple[int, int, int]]:
    """Sets of the units that the pieces can close, with `wanted` cells: their cells, number and lack."""
    todo = [(0, 0, 0, 0)]
    while todo:
        cells, count, lacks, first = todo.pop()
        if cells.bit_count() >= wanted:
            yield cells, count, lacks
        for i, (unit, lack) in enumerate(units[first:], first + 1):
            if unit and lacks + lack <= pieces:
                todo.append((cells | unit, count + 1, lacks + lack, i))
