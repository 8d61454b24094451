"""The SAT and CP-SAT engines against brute force and the cases."""

import random
from itertools import islice

import pytest

from huandoku.game.errors import Refused
from huandoku.game.position import Position
from huandoku.game.presets import preset
from huandoku.game.question import Question
from huandoku.solver.budget import Budget
from huandoku.solver.engines.sat.bmc import has_one_party
from huandoku.solver.portfolio import open_engine
from support.cases import case_position, case_question, load_cases
from support.games import random_game
from support.oracle import TooBig, distance

ENGINES = pytest.mark.parametrize("name", ["sat", "cpsat"])


def everyone(rules, goal, player, within=None):
    return Question(goal, player, frozenset(rules.seats), within)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "count", "sides"), [("sat", 500, None), ("cpsat", 120, ["everyone", "no one"])]
)
def test_answers_are_those_of_brute_force(questions, name, count, sides):
    for position, question, right in questions(1, count, sides):
        if question.within is None and position.rules.can_repeat and not right:
            question = question.bounded(5)
        budget = Budget()
        answer = open_engine(name).ask(position, question, budget)
        assert (answer.verdict, answer.engine) == ("yes" if right else "no", name)
        assert budget.progress.ruled_out == answer.ruled_out


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "count", "sides"), [("sat", 200, None), ("cpsat", 120, ["everyone", "no one"])]
)
def test_fewest_turns_against_the_longest_defence(questions, name, count, sides):
    for position, question, right in questions(2, count, sides, bounds=[None]):
        try:
            turns = distance(position, question, 600) if right else None
        except TooBig:
            continue
        if right:
            answer = open_engine(name).ask_for_few_turns(position, question, Budget())
            assert question.turns_taken(position, answer.variation) == turns
            assert answer.ruled_out == (turns - 1 if turns else None)


@pytest.mark.slow
@pytest.mark.parametrize(("name", "count"), [("sat", 400), ("cpsat", 100)])
def test_legal_moves_in_random_rule_sets(positions, name, count):
    for position in islice(positions(3), count):
        assert open_engine(name).legal_moves(position, Budget()) == position.legal_moves()


@pytest.mark.slow
@ENGINES
def test_legal_moves_of_the_cases(name):
    for position in map(case_position, load_cases("moves")):
        assert open_engine(name).legal_moves(position, Budget()) == position.legal_moves()


@pytest.mark.slow
@ENGINES
@pytest.mark.parametrize(
    ("cases", "goal"), [("win-sides", "win"), ("eliminate-sides", "eliminated"), ("winnable", "win")]
)
def test_the_cases(name, cases, goal):
    for case in load_cases(cases):
        position, question = case_position(case), case_question(case, goal)
        budget = Budget(None)
        engine = open_engine(name)
        if name == "sat" or has_one_party(position, question):
            assert engine.ask(position, question, budget).verdict == case["expect"]["verdict"]
        else:
            with pytest.raises(Refused, match="everyone or no one"):
                engine.ask(position, question, budget)


@ENGINES
def test_a_huge_bound_costs_only_the_length_of_the_game(name):
    rules = preset("simple", 4, players=2, pieces=1_000_000)
    question = Question("eliminated", 1, frozenset(), 10**12)
    assert open_engine(name).ask(Position.start(rules), question, Budget(None)).verdict == "no"


def test_too_few_turns_to_empty_the_hand_need_no_unrolling():
    rules = preset("pasture")
    answer = open_engine("sat").ask(Position.start(rules), everyone(rules, "win", 1, 24), Budget(None))
    assert (answer.verdict, answer.ruled_out) == ("no", 24)


def test_endless_play_is_a_no_once_all_hope_is_gone():
    case = next(case for case in load_cases("winnable") if case["expect"]["verdict"] == "no")
    played = case_position(case)
    position = Position.diagram(preset("simple", revival="always"), played.pieces(), played.turn)
    assert open_engine("sat").ask(position, case_question(case), Budget(None)).verdict == "no"


@ENGINES
def test_running_out_of_memory_is_unknown_with_what_was_proved(name):
    rules = preset("pasture")
    answer = open_engine(name).ask(Position.start(rules), everyone(rules, "win", 1), Budget(None, 8))
    assert (answer.verdict, answer.ruled_out) == ("unknown", 24)


@ENGINES
def test_a_formula_counts_toward_the_memory(name):
    rules = preset("simple")
    position, question = Position.start(rules), everyone(rules, "win", 9)
    verdicts = [open_engine(name).ask(position, question, Budget(None, mb)).verdict for mb in (1, 100)]
    assert verdicts == ["unknown", "yes"]


@ENGINES
def test_running_out_of_time_is_unknown(name):
    rules = preset("suits")
    position = random_game(random.Random(1), rules, 3)[0][-1]
    budget = Budget()
    budget.cancel()
    assert open_engine(name).ask(position, everyone(rules, "eliminated", 1), budget).verdict == "unknown"
