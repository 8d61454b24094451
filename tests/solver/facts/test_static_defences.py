"""A position on which a static defence is easy to get wrong. test_soundness.py has the random ones."""

from huandoku.game.position import Piece, Position
from huandoku.game.presets import preset
from huandoku.game.question import Question
from huandoku.solver.facts.static_defences import is_held_off
from support.oracle import truth


def test_weights_need_every_region_free_of_its_limit():
    """Seat 2's piece on r3c1 closes its region, and so r3c3, where seat 1 is about to win."""
    rules = preset("mnk", number_limit=(9, 9, 1), regions=("ABC", "DEF", "GHG"))
    position = Position.diagram(rules, {0: Piece(1), 4: Piece(1), 6: Piece(2), 1: Piece(2), 3: Piece(2)}, 2)
    question = Question("win", 1, frozenset({1}))
    assert truth(position, question) and not is_held_off(position, question)
