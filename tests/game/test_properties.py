"""A setting that no table lists switches off every argument and form of the rules but the plain one."""

import random
from dataclasses import dataclass, fields

import pytest

from huandoku.game.errors import Refused
from huandoku.game.position import Position
from huandoku.game.presets import preset
from huandoku.game.properties import KEEPS, NOTHING, TABLED
from huandoku.game.question import Question
from huandoku.game.rules import SETTINGS, Rules
from huandoku.game.symmetry import first_twins
from huandoku.solver.budget import Budget
from huandoku.solver.facts.canonical import canonical_key
from huandoku.solver.facts.tactics import tries
from huandoku.solver.portfolio import SPECIALISTS, open_engine
from huandoku.solver.proofs.check.arguments import ARGUMENTS, shows
from huandoku.solver.proofs.check.leaves import is_evident
from support.games import random_position, random_question, random_rules
from support.oracle import TooBig, truth


@dataclass(frozen=True)
class Novel(Rules):
    gravity: bool = False


def novel(rules, gravity=True):
    return Novel(**{key: getattr(rules, key) for key in SETTINGS}, gravity=gravity)


def test_every_setting_says_what_it_keeps():
    assert {field.name for field in fields(Rules)} == {*KEEPS, *TABLED}


def test_a_new_setting_keeps_nothing_but_at_its_default():
    assert novel(preset()).properties == NOTHING
    assert novel(preset(), gravity=False).properties == preset().properties


@pytest.mark.parametrize("name", ["search", "sat", "cpsat"])
def test_the_other_forms_of_the_rules_refuse_it(name):
    with open_engine(name) as engine, pytest.raises(Refused, match="this game"):
        engine.ask(Position.start(novel(preset("mnk"))), Question("win", 1, frozenset({1, 2})), Budget())


def test_no_argument_speaks_and_auto_is_still_right():
    rng, compared = random.Random(0), 0
    while compared < 60:
        rules = novel(random_rules(rng, sides=(2, 2, 3), pieces=2, suits=()))
        position, question = random_position(rng, rules), random_question(rng, rules)
        if question.settled(position) is not None:
            continue
        moves = position.legal_moves()
        assert not is_evident(position, question, True) and not is_evident(position, question, False)
        assert not any(shows(argument, position, question, True, Budget()) for argument in ARGUMENTS.values())
        assert list(tries(position, question)) == moves and canonical_key(position) == position
        assert all(move == twin for move, twin in first_twins(position, moves))
        assert {open_engine(name).ask(position, question, Budget()).verdict for name in SPECIALISTS} == {
            "unknown"
        }
        try:
            right = truth(position, question, 500)
        except TooBig:
            continue
        answer = open_engine("auto").ask(position, question, Budget())
        assert (answer.verdict, answer.engine) == ("yes" if right else "no", "graph")
        compared += 1
