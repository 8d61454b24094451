"""The tries, the symmetries and the formulas are those that stored proofs were made for.

A failure here means that such proofs may no longer check. docs/development/proofs.md says how to change them.
"""

import hashlib
import random
from functools import cache

import pytest

from huandoku.encodings.goals import horizon
from huandoku.game.errors import BadRules
from huandoku.game.position import Position
from huandoku.game.presets import preset
from huandoku.game.question import Question
from huandoku.game.rules import Rules
from huandoku.solver.budget import Budget
from huandoku.solver.facts.canonical import _imager
from huandoku.solver.facts.tactics import tries
from huandoku.solver.proofs.check.refutation import formula

#: The settings of version 1. The tests' shared generator grows with the rules, so this file has its own.
CHOICES = {
    "suit_scope": ("board", "player"),
    "win": ("line", "empty-hand"),
    "directions": ("diagonal", "all"),
    "stuck": ("eliminate", "eliminate", "retreat", "end"),
    "elimination": ("own-turn", "when-blocked"),
    "revival": ("never", "never", "once", "always"),
}


def small_rules(rng):
    while True:
        rows, columns = rng.choice([2, 3, 4, 4, 6]), rng.choice([3, 4, 4, 6])
        suits = ("rock", "paper", "scissors")[: rng.choice([0, 0, 0, 2, 3])]
        try:
            return Rules(
                rows=rows,
                columns=columns,
                box=tuple(rng.choice([d for d in (1, 2, 3) if n % d == 0]) for n in (rows, columns)),
                players=rng.choice([1, 2, 2, 3, 3, 4]),
                pieces=len(suits) * rng.randint(1, 3) if suits else rng.randint(2, 7),
                suits=suits,
                number_limit=rng.choice([(1, 1, 1), (1, 1, 1), (2, 2, 1), (1, 2, 9), (9, 9, 9)]),
                suit_limit=tuple(rng.choice([1, 2, 9]) for _ in range(3)),
                line=rng.choice([2, 3, 3]),
                **{key: rng.choice(words) for key, words in CHOICES.items()},
            )
        except BadRules:
            continue


@cache
def corpus():
    """Questions all through random games, on small boards and on the full ones."""
    rng, asked = random.Random(1), []
    full = [preset(game, players=players) for game in ("simple", "suits") for players in (2, 3, 9)]
    for rules in [*(small_rules(rng) for _ in range(250)), *full * 2, preset("pasture", 6)]:
        position, seats = Position.start(rules), frozenset(rules.seats)
        for _ in range(min(rules.geometry.size + 10, 70)):
            if not (moves := position.legal_moves()):
                break
            player = rng.choice(rules.seats)
            side = rng.choice([seats, frozenset({player}), seats - {player}, frozenset()])
            within = rng.choice([0, 1, 2, 3, 4, None, None])
            asked.append((position, Question(rng.choice(["win", "eliminated"]), player, side, within)))
            position = position.after(rng.choice(moves))
    return [(position, question) for position, question in asked if question.settled(position) is None]


def answered_moves():
    return [sorted(map(str, tries(*asked))) for asked in corpus()]


def images():
    every = dict.fromkeys(position.rules for position, _ in corpus()[::40])
    return [sorted(zip(*[_imager(r)(1 << c) for c in range(r.geometry.size)], strict=True)) for r in every]


def formulas():
    for number, (position, question) in enumerate(corpus()[::19]):
        last = horizon(position, question)
        turns = min(1 + number % 3 if position.rules.geometry.size < 30 else 1, 9 if last is None else last)
        side = frozenset(position.rules.seats if number % 4 else ())
        asked = Question(question.goal, question.player, side, question.within)
        yield last, list(formula(position, asked, turns, Budget(None)).dimacs())


@pytest.mark.slow
@pytest.mark.parametrize(
    ("part", "digest"),
    [
        (answered_moves, "0e8ff0033a46a017"),
        (images, "cfd01349496ab240"),
        (formulas, "0b73cabb7c6ee147"),
    ],
)
def test_stored_proofs_mean_what_they_meant(part, digest):
    assert hashlib.sha256(repr(list(part())).encode()).hexdigest()[:16] == digest
