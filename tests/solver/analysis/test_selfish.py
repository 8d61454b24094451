"""Self-interested play, against its definition worked out without any pruning."""

import random
from collections import Counter
from functools import cache

import pytest

from huandoku.api.questions import outcomes
from huandoku.game.errors import Refused
from huandoku.game.position import Position
from huandoku.game.presets import preset
from huandoku.solver.analysis import selfish
from huandoku.solver.budget import Budget, Undecided
from huandoku.solver.portfolio import open_engine
from support.cases import case_position, load_cases
from support.games import random_game, random_position, random_rules
from support.oracle import OracleEngine, TooBig


def by_definition(start, limit=300):
    @cache
    def ends(position):
        if ends.cache_info().currsize > limit:
            raise TooBig
        if position.is_over:
            return frozenset({position.winner})
        options = [ends(position.after(move)) for move in position.legal_moves()]
        for pick in (min, max):
            worth = [pick({position.turn: 2, None: 1}.get(end, 0) for end in option) for option in options]
            options = [option for option, value in zip(options, worth, strict=True) if value == max(worth)]
        return frozenset().union(*options)

    return ends(start)


def test_the_cases():
    for case in load_cases("selfish"):
        assert outcomes(case_position(case), budget=Budget(None)) == set(case["expect"]["outcomes"])


def small_positions(rng, rounds):
    for number in range(rounds):
        if number % 2:
            yield random_position(rng, random_rules(rng, revival=rng.choice(["never", "once"]), win="line"))
        else:
            rules = preset("simple", 4, players=rng.choice([3, 4]), line=2, box=(2, 2), rows=2)
            rules = rules if number % 4 else preset("simple", 4, players=3)
            yield random_game(rng, rules, 1 + number % 7)[0][-1]


class Flaky(OracleEngine):
    """Runs out of time now and then, on the questions that have only a share of it."""

    rng = random.Random(0)

    def holds(self, position, question, budget=None):
        if budget.remaining < 10**6 and self.rng.random() < 0.2:
            raise Undecided
        return super().holds(position, question)


@pytest.mark.slow
def test_forced_wins_and_one_drawn_line_give_what_the_definition_does():
    sizes = Counter()
    with open_engine("search") as search:
        for position in small_positions(random.Random(0), 200):
            try:
                expected = by_definition(position)
            except TooBig:
                continue
            sizes[min(len(expected - {None}), 2)] += 1
            for engine, memory_mb in ((search, 100), (Flaky(), 0.01)):
                found = selfish.outcomes(position, engine, Budget(None, memory_mb))
                assert found == expected, (position.rules, position)
    assert min(sizes[0], sizes[1]) > 20
    assert sizes[2] > 1


def test_an_early_position_of_the_full_game():
    position = random_game(random.Random(1), preset(), 18)[0][-1]
    assert outcomes(position, budget=Budget(None)) == {None}


def test_endless_play_is_refused_and_a_deadline_is_kept():
    with pytest.raises(Refused, match="endless"):
        outcomes(Position.start(preset("pasture", 4)), budget=Budget(None))
    with pytest.raises(Undecided):
        outcomes(Position.start(preset()), budget=Budget(1e-9))
