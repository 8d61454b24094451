"""A seat that cannot be made to lose its last piece."""

from functools import reduce
from operator import or_
from random import Random

import pytest

from huandoku.game.position import Piece, Position
from huandoku.game.presets import preset
from huandoku.game.question import Question
from huandoku.solver.facts.last_piece import cells_left_open, keeps_its_last_piece
from support.games import random_rules


def open_count(position):
    return reduce(or_, position.open_cells(1)).bit_count()


def crowded(rng, rules):
    """A legal board on which seat 1 has one piece, and each piece closes as much to it as it can."""
    pieces, position = {}, Position.start(rules)
    for seat in [1] * (rules.pieces > 1) + [*rules.seats[1:]] * rules.pieces:
        by_suit = position.open_cells(seat)
        spots = [(c, k) for c in range(rules.geometry.size) for k in rules.kinds if by_suit[k] >> c & 1]
        boards = [pieces | {c: Piece(seat, k)} for c, k in rng.sample(spots, min(len(spots), 8))] or [pieces]
        pieces = min(boards, key=lambda board: open_count(Position.diagram(rules, board)))
        position = Position.diagram(rules, pieces)
    return position


def test_no_board_leaves_fewer_cells_open():
    rng, compared, tight = Random(0), 0, 0
    while compared < 300:
        rules = random_rules(rng, sides=(3, 4, 4, 6), stuck="retreat", win="empty-hand", revival="never")
        if (least := cells_left_open(rules, rules.players - 1)) > 0:
            left = open_count(crowded(rng, rules))
            assert left >= least, rules
            compared, tight = compared + 1, tight + (left == least)
    assert tight > 15


@pytest.mark.parametrize(
    ("settings", "is_safe"),
    [
        ({"players": 2}, True),
        ({"players": 4}, False),
        ({"suit_scope": "player"}, True),
        ({"players": 2, "stuck": "eliminate"}, False),
    ],
)
def test_the_full_pasture(settings, is_safe):
    position = Position.start(preset("pasture", **settings))
    assert bool(keeps_its_last_piece(position, Question("eliminated", 1, frozenset()))) == is_safe
