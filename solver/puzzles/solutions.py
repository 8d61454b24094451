"""A key's solution: the side plays the fastest way, and the defence the longest.

Among equals the first move is taken, so the lines are the same whichever engine answers.
"""

from collections.abc import Iterator
from typing import NamedTuple

from ...game.moves import Move
from .node import PuzzleNode, Variation


class Dual(NamedTuple):
    """A point after the key at which the side has several moves that are equally fast."""

    #: The moves up to that point, from the key on.
    after: Variation
    moves: Variation


def best_moves(node: PuzzleNode) -> Iterator[Move]:
    """Best play from a node that holds up to the goal."""
    # From here the bound is exact, and each of these choices keeps it so.
    node = node.fastest()
    while not node.is_reached:
        if not node.is_defence:
            move = next(node.working_moves())
        elif (within := node.question.within) and (sooner := node.bounded(within - 1)).is_open:
            move = next(sooner.defences())
        else:
            move = next(node.replies())
        yield move
        node = node.after(move)


def best_line(node: PuzzleNode, *start: Move) -> Variation:
    """Moves that keep the goal in reach, and best play after them."""
    return (*start, *best_moves(node.after(*start)))


def duals_of(node: PuzzleNode, line: Variation, start: int) -> Iterator[Dual]:
    """The duals in a line whose moves are best play from the ply `start` on."""
    node = node.after(*line[:start]).fastest()
    for ply in range(start, len(line)):
        if not node.is_defence and len(moves := tuple(node.working_moves())) > 1:
            yield Dual(line[:ply], moves)
        node = node.after(line[ply])


def other_defences(node: PuzzleNode, main_line: Variation) -> Iterator[Variation]:
    """How the other lines start: as the main line up to the defence's first choice, then otherwise."""
    for ply, played in enumerate(main_line):
        if node.is_defence and node.position.has_choice:
            yield from ((*main_line[:ply], move) for move in node.position.generate_moves() if move != played)
            return
        node = node.after(played)
