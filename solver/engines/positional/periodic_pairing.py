"""A pairing for a board that is too large to search: SAT finds one that repeats, and local search mends it.

Lines of n cells can be stopped by pairs of neighbours that repeat every n - 1 cells, if n is large enough
(for all four directions, 9). Such a pattern may waste no cell, which makes it hard to find on the whole
board and easy on one tile. The board's edges leave the slack with which it is fitted round the pieces.
"""

import random
from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise, product
from typing import Any

from ....game.geometry import cells_of
from ....game.rules import Rules
from ....game.symmetry import symmetries
from ...budget import Budget
from ...facts.positional import Contest, lines_through

Pair = tuple[int, int]

#: The effort that SAT may spend on a tile.
TILE_EFFORT = 0.3
#: The changes that local search may try on each of so many of the patterns that fit best.
CHANGES, PATTERNS = 20_000, 4
#: In bare lines. Much more would melt the pattern.
TEMPERATURE = 1.0


class _Pairing:
    """Some pairs, and the attacker's lines that they leave bare."""

    def __init__(self, rules: Rules, contest: Contest, pairs: list[Pair]) -> None:
        self.rules, self.contest, self.through = rules, contest, lines_through(rules)
        self.partners: dict[int, int] = {}
        self._covers = dict.fromkeys(cells_of(contest.attack), 0)
        self.bare = set(self._covers)
        self._stopped: dict[Pair, tuple[int, ...]] = {}
        for pair in pairs:
            self._add(*pair)

    def mend(self, changes: int, budget: Budget) -> None:
        """Offer a bare line a pair, again and again, by the Metropolis rule."""
        rng, partners, covers = random.Random(0), self.partners, self._covers
        for _ in range(changes):
            budget.check()
            if not self.bare:
                return
            cells = self.rules.lines[rng.choice(tuple(self.bare))] & self.contest.free
            if cells.bit_count() < 2:
                return
            pair = rng.choice(list(pairwise(cells_of(cells))))
            broken = (self._stopped_by(cell, partners[cell]) for cell in pair if cell in partners)
            lost = sum(covers[line] == 1 for lines in broken for line in lines)
            gained = sum(not covers[line] for line in self._stopped_by(*pair))
            if lost - gained <= TEMPERATURE * rng.expovariate(1):
                self._add(*pair)

    def _stopped_by(self, one: int, other: int) -> tuple[int, ...]:
        if (one, other) not in self._stopped:
            self._stopped[one, other] = tuple(
                cells_of(self.through[one] & self.through[other] & self.contest.attack)
            )
        return self._stopped[one, other]

    def _add(self, one: int, other: int) -> None:
        for cell in (one, other):
            if cell in self.partners:
                del self.partners[partner := self.partners.pop(cell)]
                for line in self._stopped_by(cell, partner):
                    self._covers[line] -= 1
                    if not self._covers[line]:
                        self.bare.add(line)
        self.partners[one], self.partners[other] = other, one
        for line in self._stopped_by(one, other):
            self._covers[line] += 1
            self.bare.discard(line)


def pairing_steps(rules: Rules, contest: Contest, budget: Budget, *, insist: bool) -> list[Any] | None:
    """The steps of a zone defence by pairs alone, if it finds one. It mends a pattern only if it must insist.

    Raises Undecided.
    """
    # No pair stops more lines than a pair of neighbours does.
    if (
        rules.longest_line < 3
        or 2 * contest.attack.bit_count() > (rules.longest_line - 1) * contest.free.bit_count()
    ):
        return None
    through, fits = lines_through(rules), []
    for pattern in _patterns(rules, budget):
        budget.check()
        pairs, bare = (
            [(a, b) for a, b in pattern if contest.free >> a & contest.free >> b & 1],
            contest.attack,
        )
        for one, other in pairs:
            bare &= ~(through[one] & through[other])
        move, left = [], contest
        if not contest.attacks and bare:
            spare = contest.free & ~sum(1 << cell for pair in pairs for cell in pair)
            move = [max(cells_of(spare or contest.free), key=lambda cell: (through[cell] & bare).bit_count())]
            left = contest.after(rules, move[0])
        pairs = [(a, b) for a, b in pairs if through[a] & through[b] & left.attack and not {a, b} & {*move}]
        fits.append(((bare & left.attack).bit_count(), pairs, move, left))
        if not bare & left.attack:
            break
    for _, pairs, move, left in sorted(fits, key=lambda fit: fit[0])[:PATTERNS]:
        pairing = _Pairing(rules, left, pairs)
        if insist:
            pairing.mend(CHANGES, budget)
        if not pairing.bare:
            cells = [cell for pair in sorted(pairing.partners.items()) if pair[0] < pair[1] for cell in pair]
            return [("pairs", 0, cells), *(("move", 1, cell) for cell in move)]
    return None


def _patterns(rules: Rules, budget: Budget) -> Iterator[list[Pair]]:
    """Pairs that stop every line of the empty board, in each shift and image; or else no pairs at all."""
    from ..sat.sat import SatModel

    period, columns = rules.longest_line - 1, rules.columns

    def on_tile(cell: int, down: int = 0, across: int = 0) -> int:
        return (cell // columns + down) % period * period + (cell % columns + across) % period

    neighbours = [list(pairwise(cells_of(line))) for line in rules.lines]
    every = sorted({pair for pairs in neighbours for pair in pairs})
    with SatModel(budget) as model:
        chosen: dict[Pair, int] = defaultdict(model.literal)
        literals = {(one, other): chosen[on_tile(one), on_tile(other)] for one, other in every}
        for clause in {frozenset(map(literals.__getitem__, pairs)) for pairs in neighbours}:
            model.clause(clause)
        for cell in range(period * period):
            model.at_most([literal for pair, literal in chosen.items() if cell in pair], 1)
        is_found = model.attempt((), TILE_EFFORT)
        held = {pair for pair, literal in chosen.items() if is_found and model.holds(literal)}
    if not held:
        yield []
        return
    for shift in product(range(period), repeat=2):
        tile = [on_tile(cell, *shift) for cell in range(rules.geometry.size)]
        pairs = [(one, other) for one, other in every if (tile[one], tile[other]) in held]
        yield from ([(image[one], image[other]) for one, other in pairs] for image in symmetries(rules))
