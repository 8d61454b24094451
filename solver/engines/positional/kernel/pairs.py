"""Pairs of cells: the defender answers either with the other, and so stops each line that holds both."""

from ....native.cells import beyond, count, empty, members, only
from ....native.compiler import compiled
from ....native.structs import Cells
from ..graph_layout import INFINITE, WHOLE, ProofTask
from .hypergraph import dominators, span, weight, without_supersets
from .intrinsics import recurse

#: A look for a pairing takes about so many steps, and so many choices that are not the first.
STEPS, DETOURS = 30, 2
#: Heavier lines than this seldom have one.
HEAVIEST_PAIRED = 3 * WHOLE // 2
#: A pair is set aside if it adds no more weight than this, and leaves what the defender can usually hold.
DEAREST_PAIR, SPARE_WEIGHT, SPARE_PER_LINE = WHOLE // 8, 5 * WHOLE // 8, WHOLE // 20


@compiled
def pair_twins(task: ProofTask, lines: Cells, free: Cells) -> Cells:
    """A partial pairing that costs the defender nothing, of cells on the same lines. Gives the lines left."""
    task.length = 0
    lines, before = without_supersets(task, lines, free), empty()
    while lines & ~before or before & ~lines:
        before = lines
        for cell in members(free & span(task, lines)):
            own = lines & task.through[cell]
            if own:
                for twin in members(dominators(task, lines, free, cell) & beyond(cell)):
                    if not lines & task.through[twin] & ~own:
                        task.listed[task.length], task.listed[task.length + 1] = cell, twin
                        task.length += 2
                        lines &= ~own
                        break
    return lines


@compiled
def pair_all(task: ProofTask, lines: Cells, free: Cells, paired: int, detours: int) -> int:
    """Look for a pair in every line: in the shortest first, and by what leaves the least potential."""
    if not lines:
        task.length = paired
        return 1
    task.steps -= 1
    fewest, shortest = INFINITE, empty()
    for line in members(lines):
        size = count(task.cells[line] & free)
        if size < fewest:
            fewest, shortest = size, task.cells[line] & free
    last = -INFINITE
    while detours >= 0 and task.steps > 0:
        best = INFINITE
        for one in members(shortest):
            first = weight(task, lines & task.through[one], free)
            for two in members(shortest & beyond(one)):
                second = lines & task.through[two]
                change = (
                    first + weight(task, second, free) - 3 * weight(task, second & task.through[one], free)
                )
                rank = change << 20 | one << 10 | two
                if last < rank < best:
                    best = rank
        if best == INFINITE:
            break
        last, one, two = best, best >> 10 & 1023, best & 1023
        task.listed[paired], task.listed[paired + 1] = one, two
        rest, left = lines & ~(task.through[one] & task.through[two]), free & ~only(one) & ~only(two)
        fits = True
        for line in members(rest & (task.through[one] | task.through[two])):
            fits &= count(task.cells[line] & left) > 1
        if fits:
            if recurse((task, rest, left, paired + 2, detours)):
                return 1
            detours -= 1
    return 0


@compiled
def cheap_pair(task: ProofTask, lines: Cells, free: Cells) -> bool:
    """Look for a pair that adds little potential when the attacker is given both its cells."""
    for cell in members(free):
        task.weights[cell] = weight(task, lines & task.through[cell], free)
    room = SPARE_WEIGHT + SPARE_PER_LINE * count(lines) - weight(task, lines, free)
    least, task.length = min(DEAREST_PAIR + 1, room), 0
    for line in members(lines):
        for one in members(task.cells[line] & free):
            for two in members(task.cells[line] & free & beyond(one)):
                shared = weight(task, lines & task.through[one] & task.through[two], free)
                change = task.weights[one] + task.weights[two] - 3 * shared
                if change < least:
                    least, task.length, task.listed[0], task.listed[1] = change, 2, one, two
    return task.length > 0


@compiled
def has_pairing(task: ProofTask, lines: Cells, free: Cells) -> bool:
    """Whether a short look finds a pairing that stops all the lines."""
    task.steps = max(STEPS, count(lines))
    return weight(task, lines, free) < HEAVIEST_PAIRED and pair_all(task, lines, free, 0, DETOURS) == 1
