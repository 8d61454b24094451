"""Monte Carlo tree search, as Python asks for it: a position's moves in order, and each seat's chances."""

import ctypes
import math
from collections.abc import Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from typing import NamedTuple

from ...game.moves import Move
from ...game.position import Position
from ...game.rules import Rules
from ..budget import Budget
from ..native.structs import c_type
from . import arena_layout as layout
from .arena import WORD, arena_at
from .arena_layout import DRAW, NOBODY, OUTCOMES

#: The strong seat's work for one move, in plies of playouts on a small board without suits.
MOVE_WORK = 120_000
MOST_DEFAULT_PLAYOUTS = 4_000
#: An estimate's playouts are shared among at most so many trees, each of at least so many playouts.
MOST_TREES, TREE_PLAYOUTS = 8, 20_000
#: Without a number of playouts or a time limit, an estimate takes the work of so many moves.
ESTIMATE_MOVES = 20
MOST_NODES = 1 << 20

TreeNode = c_type(layout.TreeNode, 0)


class MoveEstimate(NamedTuple):
    """The playouts that went through a move, and each seat's chance of winning after it, from seat 1."""

    visits: int
    chances: tuple[float, ...]


class Estimate(NamedTuple):
    """The part of the playouts that each seat wins, after the best moves. The rest of 1 is nobody's."""

    chances: tuple[float, ...]
    #: The best first. Of a raid with thousands of choices, a sample.
    moves: dict[Move, MoveEstimate]
    playouts: int


@dataclass(slots=True)
class Branch:
    """What a tree has found out about a move at its root."""

    move: Move
    prior: int
    visits: int
    #: The set of its outcomes, if they are proved.
    outcomes: int
    #: Its playouts by outcome.
    results: Sequence[int]

    def chance(self, outcome: int) -> float:
        """How likely an outcome is after the move. Proved outcomes are all as likely."""
        if self.outcomes:
            return (self.outcomes >> outcome & 1) / self.outcomes.bit_count()
        return self.results[outcome] / max(self.visits, 1)


class _Tree(NamedTuple):
    branches: list[Branch]
    #: Without the visits that were made after the time was up, which play nothing out.
    playouts: int


def default_playouts(rules: Rules) -> int:
    """The strong seat's playouts for a move: fewer where they are long, so that moves take like times."""
    plies = horizon(rules) if rules.can_repeat else min(rules.players * rules.pieces, rules.geometry.size)
    cost = plies * (1 + len(rules.kinds)) / 2 * max(1, rules.geometry.size / 81)
    return max(50, min(MOST_DEFAULT_PLAYOUTS, int(round(MOVE_WORK / cost, -1))))


def ranked_branches(
    position: Position, seed: object, playouts: float, budget: Budget, *, only_tried: bool = False
) -> list[Branch]:
    """The moves of an unfinished game, the best first, after so many playouts or when the time is up."""
    tree = _grow(position, seed, 0, playouts, budget, surveys=False, only_tried=only_tried)
    return _ranked(position, tree.branches)


def estimate(position: Position, budget: Budget, *, playouts: int | None = None, seed: int = 0) -> Estimate:
    """Estimate the chances, now and after each move. Every move gets a visit, however late it is.

    So many `playouts` and a seed always give the same estimate, whatever the threads, unless the time runs
    out. Without them it uses all the budget's time, or stops when it has proved every move.
    """
    seats = range(position.rules.players)
    if position.is_over:
        return Estimate(tuple(float(seat + 1 == position.winner) for seat in seats), {}, 0)
    if playouts is None and budget.remaining == math.inf:
        playouts = ESTIMATE_MOVES * default_playouts(position.rules)
    trees = max(1, min(MOST_TREES, budget.cores if playouts is None else playouts // TREE_PLAYOUTS))
    share = budget.part()

    def grow(number: int) -> _Tree:
        each = math.inf if playouts is None else (playouts + number) // trees
        return _grow(position, seed, number, each, share, surveys=True)

    with ThreadPoolExecutor(budget.cores) as threads:
        try:
            grown = list(threads.map(grow, range(trees)))
        finally:
            share.cancel()
    branches = _ranked(position, _merged(tree.branches for tree in grown))
    # The mover plays one of its best moves, and the more surely the more the search dwelt on it.
    best = [branch for branch in branches if _standing(position, branch) == _standing(position, branches[0])]
    if all(branch.outcomes for branch in branches):
        best = [branch for branch in best if _worth(position, branch) == _worth(position, best[0])]
    total = sum(branch.visits**2 for branch in best)
    return Estimate(
        tuple(sum(branch.visits**2 * branch.chance(seat) for branch in best) / total for seat in seats),
        {branch.move: MoveEstimate(branch.visits, tuple(map(branch.chance, seats))) for branch in branches},
        sum(tree.playouts for tree in grown),
    )


def horizon(rules: Rules) -> int:
    """Enough plies for every seat to place all its pieces, with some rounds to spare."""
    return rules.players * (min(rules.pieces, rules.geometry.size) + 8)


def _grow(
    position: Position,
    seed: object,
    number: int,
    playouts: float,
    budget: Budget,
    *,
    surveys: bool,
    only_tried: bool = False,
) -> _Tree:
    arena = arena_at(position, seed, budget)
    tree = arena.fields
    room = min(MOST_NODES, budget.memory_bytes // MOST_TREES // ctypes.sizeof(TreeNode))
    tree.most_nodes = max(room, 2 * layout.MOST_MOVES)
    arena.allot("nodes", tree.most_nodes * ctypes.sizeof(TreeNode))
    arena.allot("results", layout.MOST_MOVES * OUTCOMES * WORD)
    arena.allot("path", layout.MOST_DEPTH * WORD)
    tree.number, tree.surveys, tree.playouts_left = number, surveys, min(playouts, 1 << 40)
    # A move can be chosen by who leads, but a chance needs games that are played to their end.
    tree.horizon = horizon(position.rules) * (4 if surveys else 1)
    arena.order(layout.PLANT)
    root, in_time = TreeNode.from_address(tree.nodes), math.inf
    while arena.order(layout.GROW) == layout.PAUSED:
        if budget.remaining <= 0:  # a survey still visits its remaining moves, without playing on
            tree.playouts_left = tree.horizon = 0
            in_time = min(in_time, root.visits)
    moves = root.opened if only_tried else root.children
    results = arena.view("results", moves * OUTCOMES)
    branches = [
        Branch(
            arena.read_move(node.move), node.prior, node.visits, node.outcomes, results[at : at + OUTCOMES]
        )
        for at, node in zip(
            range(0, len(results), OUTCOMES),
            (TreeNode * (1 + moves)).from_address(tree.nodes)[1:],
            strict=True,
        )
    ]
    return _Tree(branches, int(min(root.visits, in_time)))


def _merged(trees: Iterable[list[Branch]]) -> Iterable[Branch]:
    merged: dict[Move, Branch] = {}
    for branches in trees:
        for branch in branches:
            if (kept := merged.setdefault(branch.move, branch)) is not branch:
                kept.visits, kept.outcomes = kept.visits + branch.visits, kept.outcomes or branch.outcomes
                kept.results = [a + b for a, b in zip(kept.results, branch.results, strict=True)]
    return merged.values()


def _standing(position: Position, branch: Branch) -> int:
    """1 for a proved win, -1 for a proved loss, and 0 otherwise."""
    own = 1 << position.turn - 1
    return (
        1 if branch.outcomes == own else -bool(branch.outcomes and not branch.outcomes & (own | 1 << NOBODY))
    )


def _worth(position: Position, branch: Branch) -> float:
    return branch.chance(position.turn - 1) + DRAW * branch.chance(NOBODY)


def _ranked(position: Position, branches: Iterable[Branch]) -> list[Branch]:
    is_proved = all(branch.outcomes for branch in branches)

    def rank(branch: Branch) -> tuple[float, ...]:
        standing = branch.outcomes and _standing(position, branch)
        return standing, is_proved and _worth(position, branch), branch.visits, branch.prior

    return sorted(branches, key=rank, reverse=True)
