"""A setter's first look at a position: is it worth a question, and are its keys worth mending?"""

from collections.abc import Sequence
from itertools import chain, islice

from ...game.moves import Move
from ...game.properties import Property
from ..facts.empty_hand import is_about_emptying
from .node import PuzzleNode


def fair_keys(node: PuzzleNode, most: int, likely: Sequence[Move] = ()) -> list[Move]:
    """Up to so many keys, the `likely` moves first; none if there is a turn to spare, or no choice of move.

    Any placement of a last piece wins, so there the puzzle is to find the only one.
    """
    position, question = node.position, node.question
    is_last_piece = is_about_emptying(position, question) and position.hand(position.turn) == 1
    if not (position.has_choice or (is_last_piece and question.within == 1)) or node.is_short():
        return []
    others = (move for move in position.generate_moves() if move not in likely)
    moves = chain(filter(position.is_legal, likely), others)
    return list(islice((move for move in moves if node.after(move).holds()), most))


def is_near(node: PuzzleNode) -> bool:
    """Whether the goal is open, and near enough to ask an engine. Losing many pieces to raids is not."""
    position, seat, within = node.position, node.question.player, node.question.within or 0
    rules = position.rules

    def may_go(other: int) -> bool:
        return rules.has(Property.HANDS_SHRINK) or position.cells(other).bit_count() <= within + 1

    if node.question.goal == "eliminated":
        return node.is_open and may_go(seat)
    rivals = (other for other in rules.seats if other != seat)
    may_outlast = not rules.has(Property.ONLY_PLACING_WINS) and all(map(may_go, rivals))
    return node.is_open and (rules.has(Property.LINE_WINS) or position.hand(seat) <= within or may_outlast)


def can_be_mended(node: PuzzleNode, keys: list[Move]) -> bool:
    """Only a suit limit tells a key on a line from its twin, the same cell in another suit."""
    rules = node.position.rules
    if node.question.goal != "win" or not rules.has(Property.WIN_NEEDS_LINE) or not rules.suits:
        return True
    seats = 1 if rules.has(Property.PRIVATE_LIMITS) else rules.players
    binds = any(seats * own > most for own, most in zip(rules.number_limit, rules.suit_limit, strict=True))
    return binds or len({key.cells for key in keys}) == len(keys) > 0
