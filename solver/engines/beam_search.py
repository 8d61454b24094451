"""Beam search: step after step, only the cheapest few lines are kept. It finds, and never proves."""

from collections.abc import Callable, Iterable, Iterator
from heapq import merge
from itertools import islice
from math import inf
from operator import itemgetter
from random import Random
from typing import TypeVar

Entry = TypeVar("Entry")
Try = TypeVar("Try")

#: So many lines of each earlier beam are kept, to go back to.
REMEMBERED = 12


def beam_search(
    start: Entry,
    branch: Callable[[list[Entry], int], Iterable[Iterable[tuple[float, Try]]]],
    make: Callable[[Try], Entry | None],
    widths: Iterable[int],
    *,
    crowding: float,
    patience: int,
    stride: int,
) -> Iterator[list[Entry]]:
    """Yield the beam after each step.

    `branch` gives, for a beam and its width, families of like tries with their costs, the cheapest first.
    A try costs `crowding` more for each before it, so that no family fills the beam. `make` may turn one
    down. When the beam dies out, or goes `patience` strides without a lower cost, the next width takes over
    from a few strides before its best.
    """
    earlier, random = [[start]], Random(0)
    for attempt, width in enumerate(widths):
        lines, best, stale = earlier[-1], inf, 0
        while lines and stale < patience * stride:
            families = (
                ((cost + crowding * n, t) for n, (cost, t) in enumerate(f)) for f in branch(lines, width)
            )
            made = ((cost, line) for cost, t in merge(*families, key=itemgetter(0)) if (line := make(t)))
            kept = list(islice(made, width))
            best, stale = (kept[0][0], 0) if kept and kept[0][0] < best else (best, stale + 1)
            yield (lines := [line for _, line in kept])
            earlier.append(lines[:REMEMBERED])
        del earlier[max(1, len(earlier) - stale - stride * random.randint(1, 2 + attempt)) :]
