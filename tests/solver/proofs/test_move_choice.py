"""The search for smaller strategies keeps the verdict."""

import json
import random

import pytest

import huandoku
from huandoku.game.properties import Property
from huandoku.solver.budget import Budget
from huandoku.solver.portfolio import open_engine
from huandoku.solver.proofs.check.steps import check_steps
from huandoku.solver.proofs.write import line_ends, move_choice, move_oracle, strategy_builder
from huandoku.solver.proofs.write.backoff import Backoff
from huandoku.solver.proofs.write.numbering import to_steps
from support.games import random_position, random_question, random_rules


def checked_size(position, question):
    """The moves of a strategy, which the plain rules have checked."""
    budget = Budget(None)
    with open_engine("search") as engine:
        answer = engine.ask(position, question, budget)
        strategy = strategy_builder.build_strategy(position, question, answer, engine, budget)
    first, steps = json.loads(json.dumps(to_steps(strategy, budget)))
    check_steps(strategy.start, first, steps, answer.verdict == "yes", budget)
    return sum(map(len, strategy.moves.values()))


@pytest.mark.slow
def test_a_strategy_holds_whichever_ends_of_lines_are_overlooked(monkeypatch):
    rng, played = random.Random(2), 0
    monkeypatch.setattr(Backoff, "is_due", lambda *_: rng.random() < 0.5)
    monkeypatch.setattr(line_ends, "LOOKED", 0)
    for _ in range(160):
        rules = random_rules(rng)
        position, question = random_position(rng, rules), random_question(rng, rules)
        if rules.has(Property.COMPILED) and not rules.can_repeat and position.empty.bit_count() <= 12:
            played += checked_size(position, question) > 2
    assert played >= 5


@pytest.mark.parametrize("has_oracle", [True, False], ids=["every node is lightened", "the engine chooses"])
def test_each_way_of_choosing_keeps_the_verdict(monkeypatch, has_oracle):
    monkeypatch.setattr(move_oracle, "SMALL_NODES", 0)
    monkeypatch.setattr(move_oracle, "SMALL_SIZE", 0)
    monkeypatch.setattr(move_oracle, "TINY_SIZE", 0)
    monkeypatch.setattr(move_oracle, "PASS_NODES", 1)
    monkeypatch.setattr(move_oracle, "LARGE_SIZE", 4)
    if not has_oracle:
        monkeypatch.setattr(move_oracle.MoveOracle, "moves", lambda *_, insist: None)
        monkeypatch.setattr(move_choice, "FIRST_SECONDS", 1e-4)
    rng, played = random.Random(1), 0
    for _ in range(160):
        rules = random_rules(rng)
        position, question = random_position(rng, rules), random_question(rng, rules)
        if rules.has(Property.COMPILED) and not rules.can_repeat and position.empty.bit_count() <= 12:
            played += checked_size(position, question) > 2
    assert played >= 8


def test_one_race_serves_most_tries(monkeypatch):
    position = huandoku.parse(game="suits", players=5)
    ends, cite, found = [], line_ends.cite, []
    find = line_ends.LineEnds.find
    monkeypatch.setattr(line_ends, "cite", lambda *a, **k: found.append(cite(*a, **k)) or found[-1])
    monkeypatch.setattr(line_ends.LineEnds, "find", lambda *a: ends.append(find(*a)) or ends[-1])
    assert checked_size(position, huandoku.question(position, "win", 1, side="self")) > 200
    cited = sum(isinstance(end, line_ends.Citation) for end in ends)
    assert 0 < 5 * sum(map(bool, found)) < cited


def test_a_failing_look_is_made_seldom_until_it_works_again():
    backoff, stage = Backoff(patience=2, pause=5), (1, 0)
    assert [chance for chance in range(1, 12) if backoff.is_due(stage)] == [1, 2, 5, 10]
    assert backoff.is_due((2, 1))
    backoff.note_success(stage)
    assert backoff.is_due(stage)
