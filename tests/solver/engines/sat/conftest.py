"""Rule sets and positions that reach the corners of the encoding."""

import random
from dataclasses import replace

import pytest

from huandoku.game.faults import position_faults
from huandoku.game.position import Piece, Position
from support.games import random_position, random_question, random_rules
from support.oracle import TooBig, truth

#: Settings that random rule sets seldom have together.
FLAVOURS = [
    {},
    {"stuck": "retreat", "win": "empty-hand", "revival": "never"},
    {"stuck": "eliminate", "revival": "once", "elimination": "own-turn", "players": 3},
    {"stuck": "eliminate", "revival": "always", "elimination": "own-turn"},
    {"stuck": "eliminate", "revival": "never", "elimination": "when-blocked"},
    {"last_seat": "wins"},
]


def random_diagram(rng, rules):
    """A legal position that need not be reachable."""
    while True:
        position, pieces = Position.start(rules), {}
        gone = frozenset(s for s in rules.seats if rules.stuck != "end" and rng.random() < 0.15)
        for _ in range(rng.randrange(2 * rules.geometry.size)):
            cell, seat, suit = (
                rng.randrange(rules.geometry.size),
                rng.choice(rules.seats),
                rng.choice(rules.kinds),
            )
            if seat not in gone and position.open_cells(seat)[suit] >> cell & 1:
                pieces[cell] = Piece(seat, suit)
                position = Position.diagram(rules, pieces)

        def some(applies):
            return frozenset(s for s in rules.seats if applies and rng.random() < 0.25)

        position = Position.diagram(
            rules,
            pieces,
            rng.choice(rules.seats),
            doomed=some(rules.stuck == "eliminate"),
            revived=some(rules.revival != "never"),
            spent=some(rules.revival == "once"),
            gone=gone,
            streak=tuple(
                rng.randint(0, rules.raid_after if rules.stuck == "retreat" else 0) for _ in rules.seats
            ),
        )
        if not position_faults(position):
            return position


def positions(seed):
    rng = random.Random(seed)
    while True:
        rules = random_rules(rng, **rng.choice(FLAVOURS))
        yield rng.choice([random_position, random_diagram])(rng, rules)


def questions(seed, count, sides=None, limit=400, **options):
    """Random (position, question, right answer) that are not settled at once. `sides` picks the side."""
    rng = random.Random(seed)
    for position in positions(seed):
        question = random_question(rng, position.rules, **options)
        if sides:
            everyone = frozenset(position.rules.seats)
            question = replace(question, side=everyone if rng.choice(sides) == "everyone" else frozenset())
        if question.settled(position) is None:
            try:
                yield position, question, truth(position, question, limit)
            except TooBig:
                continue
            if not (count := count - 1):
                return


@pytest.fixture(name="positions")
def positions_fixture():
    return positions


@pytest.fixture(name="questions")
def questions_fixture():
    return questions
