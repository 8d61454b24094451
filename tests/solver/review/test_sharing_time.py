"""Which questions get the time, with engines that tell what they were given."""

from random import Random

import huandoku
from huandoku import preset
from huandoku.api.review import analyses
from huandoku.solver.analysis.verdicts import FIRST_SECONDS, Verdicts, helped_win
from huandoku.solver.answer import Answer
from huandoku.solver.budget import Budget, Undecided
from huandoku.solver.engine import Engine
from huandoku.solver.portfolio import open_engine
from support.games import random_game

SEATS = list(range(1, 10))


class Slow(Engine):
    """Says that a seat is alive if it is given far more than a first round's time, and knows nothing else."""

    name = "slow"

    def __init__(self):
        self.asked = []

    def decide(self, position, question, budget):
        return Answer("unknown", self.name)

    def holds(self, position, question, budget):
        self.asked.append((position, question))
        if question.is_cooperative(position) and budget.remaining > 4 * FIRST_SECONDS:
            return True
        raise Undecided


def test_a_review_of_pasture_asks_who_is_alive_once_and_with_the_time_of_every_ply():
    (positions, moves), engine = random_game(Random(1), preset("pasture"), 60), Slow()
    review = huandoku.review(positions[0], moves, seconds=0.1, playouts=0, engine=engine)
    assert [ply.prospects.seats() for ply in review.plies] == [SEATS] * 60
    assert engine.asked[:9] == [(positions[-1], helped_win(positions[-1], seat)) for seat in SEATS]


def test_an_analysis_of_pasture_first_asks_who_is_alive():
    position, engine = random_game(Random(2), preset("pasture"), 60)[0][-1], Slow()
    assert next(analyses(position, engine=engine)).prospects.seats() == SEATS
    assert engine.asked[:9] == [(position, helped_win(position, seat)) for seat in SEATS]


class Reluctant(Engine):
    """Runs out of time for every bare verdict."""

    name = "reluctant"

    def __init__(self, engine):
        self.engine = engine

    def decide(self, position, question, budget):
        return self.engine.decide(position, question, Budget(None))

    def holds(self, position, question, budget):
        budget.cancel()
        raise Undecided


def test_the_line_of_a_second_try_is_kept_and_answers_along_its_way():
    position, budget = huandoku.parse(players=3), Budget(None)
    with open_engine("auto") as engine:
        verdicts = Verdicts(Reluctant(engine))
        assert [verdicts.is_alive(position, 1, budget) for _ in verdicts.rounds(budget)] == [None, True]
        line = verdicts.helped_line(position, 1)
        assert huandoku.play(position, line).winner == 1
        assert verdicts.safe_move(position, [], budget, alive=True) == (True, line[0])
