"""Depth-first proof-number search, which takes up a node's moves one by one, the most promising first."""

from ....native.cells import count, members, only
from ....native.compiler import compiled, view
from ....native.structs import Cells
from ..graph_layout import (
    ADVANCE,
    FORCED,
    INFINITE,
    LONGEST,
    PAIRED,
    REDUCED,
    START,
    THREATS,
    ProofNode,
    ProofTask,
)
from .intrinsics import recurse
from .nodes import decide, decide_lost, mirror, node_for
from .pairs import cheap_pair, has_pairing, pair_twins
from .threats import has_threat_sequence

task_at = view(ProofTask)


@compiled
def _most_promising(task: ProofTask, node: ProofNode, moves: Cells) -> int:
    best, most, mover = 0, -INFINITE, task.movers[node.attacks]
    for cell in members(moves):
        merit = 0
        for line in members(node.attack & task.through[cell]):
            merit += mover.attack_merit[min(count(task.cells[line] & node.free), LONGEST)]
        for line in members(node.counter & task.through[cell]):
            merit += mover.counter_merit[min(count(task.cells[line] & node.free), LONGEST)]
        if merit > most:
            best, most = cell, merit
    return best


@compiled
def _try(task: ProofTask, node: ProofNode, cell: int, factor: int) -> int:
    """Add a move to a node, and give its child."""
    attack, counter, mirrors = node.attack, node.counter, node.mirrors
    if node.attacks:
        counter &= ~task.through[cell]
    else:
        attack &= ~task.through[cell]
    task.edge_count += 1
    edge = task.edges[task.edge_count]
    edge.cell, edge.factor, edge.next, node.first_edge = cell, factor, node.first_edge, task.edge_count
    edge.child = node_for(task, attack, counter, node.free & ~only(cell), 1 - node.attacks)
    if mirrors and cell != task.nowhere:
        for number in range(8):
            if task.images[number * task.nowhere + cell] != cell:
                mirrors &= ~(1 << number)
        mirror(task, task.nodes[edge.child], mirrors)
    return edge.child


@compiled
def _unrefuted(task: ProofTask, node: ProofNode) -> Cells:
    """The moves that are in the zone of every refutation so far. Decides the node, if its children do."""
    moves, index = node.moves, node.first_edge
    while index:
        edge = task.edges[index]
        child = task.nodes[edge.child]
        if not child.lose:
            edge.factor = 0
            decide(node, True, child.zone | only(edge.cell))
            return moves
        if not child.win:
            moves &= child.zone
        index = edge.next
    if not moves:
        decide_lost(task, node)
    return moves


@compiled
def search(task: ProofTask, node: ProofNode, win_limit: int, lose_limit: int) -> int:
    """Work on a node until it is decided, one of its numbers reaches its limit, or it is time to pause."""
    relaxed, mover = task.nodes[node.relaxed], task.movers[node.attacks]
    if node.relaxed and node.win and node.lose:
        if relaxed.win and relaxed.lose:
            recurse((task, relaxed, win_limit, lose_limit))
        if not relaxed.lose:
            decide(node, False, relaxed.zone | node.zone)
        elif relaxed.win:
            node.win, node.lose = relaxed.win, relaxed.lose
            return 0
        elif node.kind == REDUCED:
            decide(node, True, relaxed.zone)
    is_open = node.win and node.lose
    may_pass = task.seeks_win and not (node.attacks or node.first_edge or node.kind == FORCED)
    if is_open and may_pass and has_threat_sequence(task, node, 1):
        _try(task, node, task.nowhere, 8)

    while node.win and node.lose:
        moves = _unrefuted(task, node)
        if not (node.win and node.lose):
            break
        untried, index, best, least, second, lose, rank = moves, node.first_edge, 0, INFINITE, INFINITE, 0, 0
        while index:
            edge = task.edges[index]
            if moves & only(edge.cell):
                child = task.nodes[edge.child]
                untried, lose, rank = untried & ~only(edge.cell), lose + child.win, rank + 1
                cost = min(child.lose * edge.factor // 8, INFINITE - 1)
                second = min(second, max(least, cost))
                if cost < least:
                    best, least = index, cost
            index = edge.next
        fresh = mover.to_win[node.band] * (8 + mover.reluctance * rank * rank) // 8 if untried else INFINITE
        node.win = min(least, fresh)
        node.lose = min(lose + count(untried) * mover.to_refute[node.band], INFINITE - 1)
        if node.win >= win_limit or node.lose >= lose_limit or task.edge_count >= task.edge_limit:
            break
        if fresh < least:
            distrust = mover.root_distrust if lose_limit == INFINITE else mover.distrust
            factor = min(mover.delay + distrust * rank * rank, 1 << 16)
            recurse((task, task.nodes[_try(task, node, _most_promising(task, node, untried), factor)], 0, 0))
        else:
            # It stays with a child until that costs twice as much as the next best, so as not to thrash.
            edge, rival = task.edges[best], min(second, fresh)
            child = task.nodes[edge.child]
            limit = min(win_limit, 2 * rival + 1) * 8 // edge.factor + 1
            recurse((task, child, lose_limit - node.lose + child.win, limit))
    return 0


def run(order: int, address: int) -> int:
    """Carry out an order for the task at this address."""
    task = task_at(address)
    node = task.given
    if order == START:
        task.root = node_for(task, node.attack, node.counter, node.free, node.attacks)
        mirror(task, task.nodes[task.root], node.mirrors)
    elif order == ADVANCE:
        search(task, node, INFINITE, INFINITE)
    elif node.kind == THREATS:
        has_threat_sequence(task, node, node.attacks)
    elif node.kind == PAIRED:
        has_pairing(task, node.attack, node.free)
    elif node.counter or node.kind == REDUCED:
        pair_twins(task, node.attack, node.free)
    else:
        cheap_pair(task, node.attack, node.free)
    return 0
