"""Everything that a reader can try in a puzzle, with the defence's answer, for a page that holds no rules."""

from collections import deque
from dataclasses import dataclass

from ...game.moves import FORCED, Move
from ...game.position import Position
from .node import PuzzleNode, Variation
from .solutions import best_moves
from .tries import Failure, examine

#: Side lines are followed until the tree has this many moves. The main line always is.
MOST_BRANCHES = 1_500


@dataclass
class Branch:
    """A legal move of the side's."""

    move: Move
    #: How it fails, or None if it keeps the goal in reach.
    failure: Failure | None = None
    #: If it does: the longest defence and the forced moves, up to the goal or the side's next move.
    reply: Variation = ()
    #: Whether the goal has come by then.
    solves: bool = False
    #: Otherwise the index of the turn that follows, or None for a side line that is not followed.
    following: int | None = None


@dataclass(frozen=True)
class Turn:
    """A point at which the reader moves for the side, with a branch for every legal move."""

    position: Position
    #: The player's turns that are left.
    within: int
    branches: tuple[Branch, ...]
    #: The index of a fastest branch, which is always followed.
    best: int


def play_tree(start: PuzzleNode) -> tuple[Turn, ...]:
    """The turns of a solvable puzzle, the first at index 0. Raises Undecided."""
    turns: list[Turn] = []
    index: dict[object, int] = {}
    side_lines: deque[tuple[Branch, PuzzleNode]] = deque()

    def follow(node: PuzzleNode) -> int:
        if (known := index.get(node[:2])) is not None:
            return known
        number = index[node[:2]] = len(turns)
        branches = [_branch(node, move) for move in node.position.generate_moves()]
        fastest = next(node.fastest().working_moves())
        best = next(i for i, branch in enumerate(branches) if branch.move == fastest)
        turns.append(Turn(node.position, node.question.within or 0, tuple(branches), best))
        for branch in branches:
            if not branch.failure and not branch.solves:
                side_lines.append((branch, node.after(branch.move, *branch.reply)))
        if not branches[best].solves:
            branches[best].following = follow(node.after(fastest, *branches[best].reply))
        return number

    follow(start)
    while side_lines:
        branch, node = side_lines.popleft()
        if node[:2] in index or sum(len(turn.branches) for turn in turns) < MOST_BRANCHES:
            branch.following = follow(node)
    return tuple(turns)


def _branch(node: PuzzleNode, move: Move) -> Branch:
    if not (after := node.after(move)).holds():
        return Branch(move, examine(node, move))
    reply: list[Move] = []
    while not after.is_reached:
        if not after.is_defence and next(after.position.generate_moves()) not in FORCED:
            return Branch(move, reply=tuple(reply))
        reply.append(next(best_moves(after)))
        after = after.after(reply[-1])
    return Branch(move, reply=tuple(reply), solves=True)
