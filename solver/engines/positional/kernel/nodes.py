"""Making the nodes of the graph, and deciding them with their relevance zones.

The zones are those that facts/zone_defence.py and facts/threat_tree.py work out, or wider.
"""

from ....native.cells import count, empty, lowest, members, only, times
from ....native.compiler import compiled
from ....native.structs import Cells
from ..graph_layout import (
    BAND,
    BANDS,
    EXCHANGE,
    FORCED,
    INFINITE,
    MIRRORED,
    OUTWEIGHED,
    PAIRED,
    PLAIN,
    REDUCED,
    THREATS,
    WHOLE,
    ProofNode,
    ProofTask,
)
from .hypergraph import dominators, exchange, heaviest, lacking, listed_cells, span, undominated, weight
from .intrinsics import folded, recurse
from .pairs import cheap_pair, has_pairing, pair_twins
from .threats import has_threat_sequence, sequence_zone, threatened_zone

#: Below this weight, it is often quick to show that even a Maker cannot win.
LIGHT = 8 * WHOLE // 5


@compiled
def decide(node: ProofNode, mover_wins: bool, zone: Cells) -> None:
    """Close a node."""
    node.win, node.lose = (0, INFINITE) if mover_wins else (INFINITE, 0)
    node.zone = zone


@compiled
def _mixed(key: int, bitboard: Cells) -> int:
    key = times(key + folded(bitboard), 0x2545F4914F6CDD1D)
    return key ^ key >> 29


@compiled
def _look_up(task: ProofTask, attack: Cells, counter: Cells, free: Cells, attacks: int) -> int:
    """The one node of a position. A new one has no numbers yet."""
    bucket = _mixed(_mixed(_mixed(attacks, attack), counter), free) & task.bucket_count - 1
    index = task.buckets[bucket]
    while index:
        node = task.nodes[index]
        more = node.attack & ~attack | node.counter & ~counter | node.free & ~free
        less = attack & ~node.attack | counter & ~node.counter | free & ~node.free
        if node.attacks == attacks and not more | less:
            return index
        index = node.next_in_bucket
    task.node_count += 1
    node = task.nodes[task.node_count]
    node.attack, node.counter, node.free, node.moves, node.attacks = attack, counter, free, free, attacks
    node.next_in_bucket, task.buckets[bucket] = task.buckets[bucket], task.node_count
    return task.node_count


@compiled
def _relax(task: ProofTask, node: ProofNode) -> Cells:
    """Decide the attacker's node by a rule, or set pairs aside: that gives the relaxed game's lines."""
    attack, free = node.attack, node.free
    lines = pair_twins(task, attack, free)
    if node.counter or attack & ~lines:
        node.kind = node.kind if node.counter else REDUCED
    elif weight(task, attack, free) + heaviest(task, attack, free) < WHOLE:
        node.kind = OUTWEIGHED
        decide(node, False, free)
        return lines
    elif has_pairing(task, attack, free):
        node.kind = PAIRED
        decide(node, False, listed_cells(task))
        return lines
    elif exchange(task, attack, free):
        node.kind, node.moves = EXCHANGE, exchange(task, attack, free)
        return lines
    elif cheap_pair(task, attack, free):
        lines &= ~(task.through[task.listed[0]] & task.through[task.listed[1]])
    else:
        return lines
    node.relaxed, node.zone = 1, listed_cells(task)
    return lines


@compiled
def node_for(task: ProofTask, attack: Cells, counter: Cells, free: Cells, attacks: int) -> int:
    """The node of a position, decided if that takes no search."""
    free &= span(task, attack | counter)
    index = _look_up(task, attack, counter, free, attacks)
    node = task.nodes[index]
    if node.win or node.lose:
        return index
    node.win = node.lose = 1
    if not attack:
        node.kind = OUTWEIGHED
        decide(node, not attacks, empty())
        return index
    if has_threat_sequence(task, node, attacks):
        node.kind = THREATS
        decide(node, True, sequence_zone(task, node))
        return index
    threats = lacking(task, counter if attacks else attack, free, 1)
    if threats:
        node.kind, node.moves = FORCED, only(lowest(threats))
    potential = weight(task, attack, free) - (0 if attacks else heaviest(task, attack, free))
    if attacks and not (counter and task.seeks_win and potential >= LIGHT):
        lines = _relax(task, node)
        if node.relaxed:
            node.relaxed = recurse((task, lines, empty(), free & ~node.zone, 1))
    if attacks and node.kind == PLAIN:
        node.moves = undominated(task, attack | counter, free)
    potential = max(0, potential - weight(task, counter, free) // 2)
    node.band = (BANDS if counter else 0) + min(potential // BAND, BANDS - 1)
    return index


@compiled
def mirror(task: ProofTask, node: ProofNode, mirrors: int) -> None:
    """Leave a node that is still untouched one of each set of moves that its symmetries exchange."""
    is_untouched = node.win and node.lose and not node.first_edge
    if mirrors and is_untouched and (node.kind == PLAIN or node.kind == REDUCED):
        node.kind, node.mirrors, node.moves, node.relaxed = MIRRORED, mirrors, node.free, 0
        for number in range(8):
            for cell in members(node.free):
                if mirrors >> number & 1 and task.images[number * task.nowhere + cell] < cell:
                    node.moves &= ~only(cell)


@compiled
def _refutations(task: ProofTask, node: ProofNode) -> Cells:
    """Choose few of the refuted moves whose zones refute all the rest. Gives the cells that they leave."""
    left, node.zone = node.free, empty()
    while left & node.moves:
        best, fewest, index = 0, INFINITE, node.first_edge
        while index:
            child = task.nodes[task.edges[index].child]
            size = count(left & node.moves & child.zone) * 4 + count(child.zone & ~node.zone)
            if not child.win and left & node.moves & ~child.zone and size < fewest:
                best, fewest = index, size
            index = task.edges[index].next
        task.edges[best].factor = 0
        zone = task.nodes[task.edges[best].child].zone
        left &= zone
        node.zone |= zone
    return left


@compiled
def decide_lost(task: ProofTask, node: ProofNode) -> None:
    """Close a node all of whose moves are refuted."""
    left = _refutations(task, node)
    zone = node.zone
    if node.kind == FORCED:
        own = node.attack if node.attacks else node.counter
        zone = threatened_zone(task, zone | node.moves, own, node.free, 1 - node.attacks)
    elif node.kind == EXCHANGE:
        zone |= node.moves
    elif node.kind == MIRRORED or (node.counter and not node.attacks):
        zone = node.free
    else:
        for cell in members(left):
            better = dominators(task, node.attack | node.counter, node.free, cell) & ~left
            if not better & zone:
                zone |= only(lowest(better))
    decide(node, False, zone)
