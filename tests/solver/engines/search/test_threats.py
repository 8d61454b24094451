"""Among nine seats, a threat that none can stop spares the search all that eight seats might do meanwhile."""

import huandoku
from huandoku.game.question import Question
from huandoku.solver.engines.search.task_layout import ALL_SHORTCUTS, THREATS
from support.soundness.conclusions import searched

BOARD = [
    ". . 9 . . 7 . 3 .",
    ". . 6 2 1 . 5 7 .",
    "7 . 8 5 . . 6 . .",
    ". . 2 . 4 3 9 6 .",
    ". . . 1 6 . . 4 .",
    ". . . 8 . 5 1 . 3",
    "8 . . . 5 . 3 . .",
    "2 9 1 4 . 8 . . .",
    ". 7 . . . 2 . . 4",
]


def test_a_win_in_two_at_nine_seats_takes_few_nodes():
    position = huandoku.parse("\n".join(BOARD), players=9, turn=9, moves="r2c6")
    question = Question("win", 4, frozenset({4}), 2)
    assert searched(position, question, ALL_SHORTCUTS)[0] is True
    assert searched(position, question, ALL_SHORTCUTS & ~THREATS)[0] is None
