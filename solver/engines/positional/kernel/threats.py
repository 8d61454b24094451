"""Threat sequences: each move leaves a line one short, which forces the answer, and the last leaves two."""

from ....native.cells import count, lowest, members, only
from ....native.compiler import compiled
from ....native.structs import Cells
from ..graph_layout import ProofNode, ProofTask
from .hypergraph import lacking, listed_cells
from .intrinsics import recurse

#: The threats that one look may follow up.
STEPS = 20


@compiled
def _threaten(task: ProofTask, own: Cells, other: Cells, free: Cells, length: int) -> int:
    starts = lacking(task, own, free, 2)
    if not starts:
        return 0
    forced = lacking(task, other, free, 1)
    if count(forced) > 1:
        return 0
    if forced:
        starts &= forced
    for cell in members(starts):
        threats = lacking(task, own & task.through[cell], free, 2) & ~only(cell)
        if count(threats) > 1:
            task.listed[length], task.listed[length + 1] = cell, lowest(threats)
            task.listed[length + 2], task.length = lowest(threats & ~only(lowest(threats))), length + 3
            return 1
    for cell in members(starts):
        task.steps -= 1
        if task.steps < 0:
            break
        both = lacking(task, own & task.through[cell], free, 2)
        answer = lowest(both & ~only(cell))
        task.listed[length], task.listed[length + 1] = cell, answer
        if recurse(
            (task, own & ~task.through[answer], other & ~task.through[cell], free & ~both, length + 2)
        ):
            return 1
    return 0


@compiled
def has_threat_sequence(task: ProofTask, node: ProofNode, attacks: int) -> bool:
    """Whether a short look finds one that wins, for the attacker or the defender as if it were to move."""
    own, other = (node.attack, node.counter) if attacks else (node.counter, node.attack)
    wins = lacking(task, own, node.free, 1)
    if wins:
        task.listed[0], task.length = lowest(wins), 1
        return True
    task.steps = STEPS
    return _threaten(task, own, other, node.free, 0) == 1


@compiled
def threatened_zone(task: ProofTask, zone: Cells, lines: Cells, free: Cells, attacks: int) -> Cells:
    """Widen the zone of the attacker's threat, or the defender's, so that the other's lines are no faster."""
    if attacks:
        return zone | lacking(task, lines, free, 2)
    for line in members(lines):
        while count(task.cells[line] & free & zone) < 2:
            zone |= only(lowest(task.cells[line] & free & ~zone))
    return zone


@compiled
def sequence_zone(task: ProofTask, node: ProofNode) -> Cells:
    """The zone of the mover's threat sequence, just found."""
    zone, free, lines = listed_cells(task), node.free, node.counter if node.attacks else node.attack
    for index in range(task.length // 2):
        cell = task.listed[2 * index]
        lines, free = lines & ~task.through[cell], free & ~only(cell)
        zone = threatened_zone(task, zone, lines, free, node.attacks)
        free &= ~only(task.listed[2 * index + 1])
    return zone
