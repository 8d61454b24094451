"""Strategies made of forcing lines: each is played out against every reply, by the plain rules."""

from collections import Counter
from functools import cache
from random import Random

import pytest

from huandoku.game.position import Position
from huandoku.game.presets import preset
from huandoku.game.question import Question
from huandoku.game.random_play import random_move
from huandoku.game.reasons import pasture
from huandoku.solver.budget import Budget
from huandoku.solver.engines.empty_hand.empty_hand_engine import EmptyHandEngine, find_strategy
from support.awkward import awkward_diagram
from support.games import answered_questions, random_rules
from support.oracle import truth


def longest(strategy, start, question, succeeds):
    """The player's turns in the strategy's longest line, each of which must end as is claimed."""

    @cache
    def turns(position):
        if (settled := question.bounded(None).settled(position)) is not None:
            assert settled == succeeds
            return 0
        is_ours = (position.turn in question.side) == succeeds
        moves = [strategy[position]] if is_ours else position.legal_moves()
        assert all(map(position.is_legal, moves))
        return (position.turn == question.player) + max(turns(position.after(move)) for move in moves)

    return turns(start)


def crowded_pasture(seed, plies):
    rng, position = Random(seed), Position.start(preset("pasture"))
    for _ in range(plies):
        position = position.after(random_move(position, rng))
    return position


@pytest.mark.slow
def test_verdicts_are_those_of_brute_force():
    found = Counter()
    settings = {"stuck": "retreat", "win": "empty-hand", "revival": "never", "players": 3, "sides": (2, 2, 3)}
    for position, question, right in answered_questions(2, 500, 300, bounds=(1, 2, 3, None), **settings):
        if question.is_cooperative(position):
            continue
        verdict = EmptyHandEngine().ask(position, question, Budget(None)).verdict
        assert verdict in ("unknown", "yes" if right else "no")
        assert not find_strategy(position, question, not right, Budget(None))
        if strategy := find_strategy(position, question, right, Budget(None)):
            turns = longest(strategy, position, question, right)
            assert not right or question.within is None or turns <= question.within
            found[question.goal, right] += 1
    assert len(found) == 3 and min(found.values()) >= 10, found


@pytest.mark.parametrize(("seed", "plies"), [(0, 90), (1, 130)])
def test_eight_seats_force_the_ninth_out_of_a_crowded_pasture(seed, plies):
    position = crowded_pasture(seed, plies)
    player = (position.turn + 5) % 9 + 1
    out = Question("eliminated", player, frozenset(position.rules.seats) - {player})
    answer = EmptyHandEngine().ask(position, out, Budget(None))
    turns = longest(find_strategy(position, out, True, Budget(None)), position, out, True)
    assert out.turns_taken(position, answer.variation) == turns

    answer = EmptyHandEngine().ask(position, Question("win", player, frozenset({player})), Budget(None))
    assert answer.verdict == "no" and position.is_legal(answer.defence)
    assert f"force seat {player} out, within {turns} turns" in answer.reasons[0].text


def test_three_seats_outrun_the_fourth():
    rng, position = Random(0), Position.start(preset("pasture", players=4))
    for _ in range(rng.randrange(80, 165)):
        position = position.after(random_move(position, rng))
    player = rng.randint(1, 4)
    question = Question("win", player, frozenset({player}))
    answer = EmptyHandEngine().ask(position, question, Budget(None))
    assert answer.verdict == "no" and "can force a win for seat" in answer.reasons[0].text
    assert longest(find_strategy(position, question, False, Budget(None)), position, question, False)


@pytest.mark.slow
def test_a_strategy_that_is_given_as_a_reason_is_there_within_its_turns():
    rng, told = Random(3), Counter()
    for _ in range(250):
        rules = random_rules(rng, (2, 2, 3), win="empty-hand", stuck="retreat", players=2, pieces=3, suits=())
        position = awkward_diagram(rng, rules)
        answer = EmptyHandEngine().ask(position, Question("win", 1, frozenset({1})), Budget(None))
        for reason in answer.reasons:
            if goal := {pasture.RIVAL_FORCES: "win", pasture.FORCED_OUT: "eliminated"}.get(reason.kind):
                forced = Question(goal, reason.arguments["seat"], frozenset({2}), reason.arguments["turns"])
                assert truth(position, forced), (rules, position)
                told[goal] += 1
    assert min(told["win"], told["eliminated"]) >= 1 and told.total() >= 8, told
