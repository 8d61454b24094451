"""A retreating seat that can never be made to lose its last piece.

Such a seat is gone only after a turn on which it is stuck with one piece on the board, or none. If the
seats that are left own too few pieces to close the board to it then, it is never gone, whatever anyone
plays. No seat comes back, so what holds now holds for ever.
"""

from collections.abc import Iterator
from functools import lru_cache

from ...game.position import Position
from ...game.properties import Property, needs
from ...game.question import Question
from ...game.reasons import arguments as said
from ...game.rules import Rules
from ..answer import Reason
from .argument import Argument


@needs(Property.STUCK_RETREATS)
def keeps_its_last_piece(position: Position, question: Question) -> bool:
    """Whether the question asks to put out a seat that is never gone."""
    is_asked = question.goal == "eliminated" and question.player not in position.gone
    return is_asked and cells_left_open(position.rules, _others(position)) > 0


@lru_cache(maxsize=64)
def cells_left_open(rules: Rules, others: int) -> int:
    """A lower bound on the open cells of a seat with at most one piece down, among `others` other seats.

    Take a suit in its hand: another than that of its piece, if there is another. The rows and columns that
    are not full cross in some cells. From those go the cells of full boxes, one for each piece, and
    those that are not playable.
    """
    of_suit = 0 if rules.has(Property.PRIVATE_LIMITS) else others * rules.pieces_per_suit
    of_suit += len(rules.suits) == 1
    full_rows, full_columns, full_boxes = (of_suit // most for most in rules.suit_limit)
    own_row, own_column, own_box = (most == 1 for most in rules.number_limit)
    crossings = max(0, rules.rows - full_rows - own_row) * max(0, rules.columns - full_columns - own_column)
    # A piece that fills a box may fill its row and its column too, and those cells have gone already.
    by_row, by_column, _ = (most == 1 for most in rules.suit_limit)
    rest_of_box = max(
        (box.cells & ~(row.cells if by_row else 0) & ~(column.cells if by_column else 0)).bit_count()
        for row, column, box in rules.geometry.units_at
    )
    by_own = max(box.cells.bit_count() for box in rules.geometry.boxes) if own_box else 1
    unplayable = rules.geometry.size - rules.playable.bit_count()
    return crossings - full_boxes * rest_of_box - by_own - others * rules.pieces - unplayable


def _others(position: Position) -> int:
    return position.rules.players - len(position.gone) - 1


def _reasons(position: Position, question: Question, _: object) -> Iterator[Reason]:
    seat, others = question.player, _others(position)
    count = cells_left_open(position.rules, others)
    yield Reason(said.LAST_PIECE, seat=seat)
    yield Reason(said.OPEN_AMONG if others else said.OPEN_ALONE, count=count, others=others)


LAST_PIECE = Argument(
    "last-piece",
    False,
    lambda position, question, *_: bool(keeps_its_last_piece(position, question)),
    _reasons,
)
