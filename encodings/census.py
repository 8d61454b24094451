"""A diagram's pieces, counted in every way that its limits count them, and the equations between the counts.

The equations are implied, but a solver would need a pigeonhole proof for each.
"""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, pairwise, product

from ..game.geometry import UNIT_KINDS, Unit, union
from ..game.rules import Rules
from .layout import Layout
from .limits import Limit, limits_of
from .model import FALSE, TRUE, Model
from .tally import Tally, tally_of

#: A seat, a suit and a unit, as in a Limit.
Scope = tuple[int | None, int | None, Unit | None]


class Census:
    """Keeps a layout within the limits.

    There is no tally of all the pieces: a solver would guess at its value, and then struggle to refute it.
    """

    def __init__(self, layout: Layout) -> None:
        self._layout, self._model, rules = layout, layout.model, layout.rules
        #: The count under each limit.
        self.tallies: dict[Scope, Tally] = {
            (limit.seat, limit.suit, limit.unit): _tally(self._model, layout.counted(limit), limit.most)
            for limit in limits_of(rules).all
        }
        #: By seat and suit, where None is any: lists of literals, each of which counts those pieces.
        self.totals = {
            (seat, suit): self._total(seat, suit)
            for seat, suit in product([*rules.seats, None], [None, *range(len(rules.suits))])
        }
        for (seat, suit, _), band in product(rules.quotas, _bands(rules)):
            by_lines, by_boxes = (self._sum((seat, suit, unit) for unit in units) for units in band)
            if by_lines is not None and by_boxes is not None:
                _equal(self._model, by_lines, by_boxes)
        for unit in rules.geometry.units:
            by_seat = self._sum((seat, None, unit) for seat in rules.seats)
            by_suit = self._sum((None, suit, unit) for suit in rules.kinds)
            for pieces in (by_seat, by_suit):
                if pieces is not None:
                    _equal(self._model, pieces, layout.counted(Limit(None, None, unit, 0)))

    def _total(self, seat: int | None, suit: int | None) -> list[list[int]]:
        """Some pieces, counted by hands, and by rows, columns and boxes where those have tallies."""
        rules = self._layout.rules
        seats, suits = rules.seats if seat is None else [seat], rules.kinds if suit is None else [suit]
        splits: list[tuple[Scope, ...]] = [tuple((s, k, None) for s in seats for k in suits)]
        for sorts in ([(seat, suit)], [(s, suit) for s in seats], [(seat, k) for k in suits]):
            for kind in range(len(UNIT_KINDS)):
                units = [unit for unit in rules.geometry.units if unit.kind == kind]
                splits.append(tuple((s, k, unit) for s, k in sorts for unit in units))
        by_hands, *others = (total for total in map(self._sum, dict.fromkeys(splits)) if total is not None)
        if seat is not None or suit is not None:
            for other in others:
                _equal(self._model, by_hands, other)
        _equal(self._model, by_hands, self._layout.counted(Limit(seat, suit, None, 0)))
        return [by_hands, *others]

    def _sum(self, scopes: Iterable[Scope]) -> list[int] | None:
        """The literals of some tallies together; None if one of them is not kept."""
        listed = list(scopes)
        if any(scope not in self.tallies for scope in listed):
            return None
        return list(chain.from_iterable(self.tallies[scope] for scope in listed))


def _tally(model: Model, literals: Sequence[int], most: int) -> Tally:
    """Allow at most so many to hold, and count them. As one equation, it is exact in a linear relaxation."""
    given, free = literals.count(TRUE), [x for x in literals if x not in (TRUE, FALSE)]
    added = [model.literal() for _ in range(min(most - given, len(free)))]
    for lower, higher in pairwise(added):
        model.clause([lower, -higher])
    _equal(model, free, added)
    return (*tally_of(given), *added)


def _equal(model: Model, first: Sequence[int], second: Sequence[int]) -> None:
    """As many hold of the first literals as of the second."""
    model.exactly([*first, *(-literal for literal in second)], len(second))


def _bands(rules: Rules) -> Iterator[tuple[list[Unit], list[Unit]]]:
    """Some rows or some columns, with the boxes that cover just the same cells."""
    geometry = rules.geometry
    for kind in (0, 1):
        lines = [unit for unit in geometry.units if unit.kind == kind]
        spans = [union(line.cells for line in lines if line.cells & box.cells) for box in geometry.boxes]
        for band in dict.fromkeys(spans):
            boxes = [box for box in geometry.boxes if box.cells & band]
            if union(box.cells for box in boxes) == band != geometry.all_cells:
                yield [line for line in lines if line.cells & band], boxes
