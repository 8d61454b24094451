"""The chances against what strong seats do. benchmarks/chances.py measures more tables, with more games."""

from random import Random
from statistics import mean

import pytest

import huandoku
from huandoku.solver.budget import Budget
from huandoku.solver.review.chances import Evidence

#: The share with a winner of 120 games between strong seats, each after up to a round of random moves.
#: For three seats it is of 360.
DECISIVE = [({}, 0.07), ({"game": "suits"}, 0.0), ({"last_seat": "wins"}, 0.09), ({"players": 3}, 0.74)]


@pytest.mark.slow
@pytest.mark.parametrize(("keys", "decisive"), DECISIVE, ids=str)
def test_early_chances_add_up_to_the_share_of_games_that_strong_seats_win(keys, decisive):
    rng, sums = Random(1), []
    for seed in range(24 if decisive > 0.5 else 8):  # a share near a half varies most
        position = huandoku.parse(**keys)
        for _ in range(rng.randint(1, position.rules.players)):
            position = position.after(rng.choice(position.legal_moves()))
        found = huandoku.analyse(position, seed=seed, playouts=1000, budget=Budget(1e-9), overtime=True)
        sums.append(sum(found.prospects.chances))
    assert mean(sums) == pytest.approx(decisive, abs=0.1)


def test_the_games_say_how_often_anyone_wins_and_the_moves_follow():
    alive, tree = (True, None, False), (0.4, 0.2, 0.0)
    drawn, won = Evidence(100, tree, (None,) * 20), Evidence(100, tree, (2,) * 20)
    assert sum(Evidence(100, tree).chances(alive)) == pytest.approx(0.6)
    assert sum(drawn.chances(alive)) < 0.01 and drawn.after_move(1, 0.5, alive) < 0.01
    first, second, third = won.chances(alive)
    assert second > 0.85 > first > third == 0
    assert won.after_move(1, 0.4, alive) == round(first, 3) > won.after_move(1, 0.1, alive)
