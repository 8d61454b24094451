"""Bare verdicts on long helped wins: hasty lines, and one line for many positions."""

from itertools import takewhile
from random import Random

import pytest

from huandoku.game.presets import preset
from huandoku.solver.analysis.verdicts import helped_win
from huandoku.solver.budget import Budget
from huandoku.solver.engines.empty_hand.beam import HASTY_WIDTHS, Beam
from huandoku.solver.engines.empty_hand.waypoints import Waypoints
from huandoku.solver.portfolio import open_engine
from support.games import random_game


def after_random_plies(plies):
    return random_game(Random(plies), preset("pasture"), plies)[0][-1]


@pytest.mark.slow
def test_every_seat_of_nine_is_shown_alive():
    position = after_random_plies(60)
    with open_engine("auto") as engine:
        assert all(engine.holds(position, helped_win(position, seat), Budget(None)) for seat in range(1, 10))


def test_a_line_serves_just_the_moves_that_it_makes_while_it_fills_the_board():
    position, waypoints = after_random_plies(20), Waypoints()
    question = helped_win(position, position.turn)
    line = Beam(question, HASTY_WIDTHS[-1], Budget(None)).search(position, hasty=True)
    assert not waypoints.serves(position, question)
    waypoints.add(position, question, line)

    served = {move for move in position.legal_moves() if waypoints.serves(position.after(move), question)}
    own = list(takewhile(lambda move: move.kind == "place", line))[::9]
    assert served == set(own) and len(own) >= 4
    for move in own:
        swap = {move: line[0], line[0]: move}
        filling = [swap.get(each, each) for each in line[: 9 * len(own) - 8]]
        assert question.turns_taken(position, [*filling, *line[len(filling) :]])
    assert not waypoints.serves(position, helped_win(position, position.turn + 1))
