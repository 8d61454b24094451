"""Whether a solution has no dual against any defence, not only in the lines that are shown."""

from itertools import islice

from ...game.position import Position
from ...game.properties import Property
from ..facts.tactics import winning_cells
from .node import PuzzleNode

#: A solution with more positions than this is not vouched for.
MOST_POSITIONS = 3_000


def is_free_of_duals(node: PuzzleNode) -> bool:
    """Whether, from a node that holds, the side is shown to have one fastest move at every later turn."""
    todo, seen = [node], {node.position}
    while todo:
        node = todo.pop()
        if node.is_reached or _has_one_way_left(node):
            continue
        if node.is_defence:
            moves = list(islice(node.position.generate_moves(), MOST_POSITIONS))
        elif len(moves := list(islice((node := node.fastest()).working_moves(), 2))) > 1:
            return False
        fresh = [after for after in map(node.after, moves) if after.position not in seen]
        seen.update(after.position for after in fresh)
        todo += fresh
        if len(seen) > MOST_POSITIONS:
            return False
    return True


def _has_one_way_left(node: PuzzleNode) -> bool:
    """The side's one move to come is the player's last, and even alone on the board it has one that wins."""
    position, question = node.position, node.question
    player = question.player
    if not position.rules.has(Property.WIN_NEEDS_LINE) or (question.goal, question.within) != ("win", 1):
        return False
    own = {cell: piece for cell, piece in position.pieces().items() if piece.seat == player}
    wins = winning_cells(Position.diagram(position.rules, own), player)
    return question.side - position.gone == {player} and sum(map(int.bit_count, wins)) == 1
