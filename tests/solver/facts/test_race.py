"""The race is a true no, whatever certificate the checker accepts; and it is the compiled search's race."""

import random
from copy import deepcopy

import pytest

from huandoku.game.position import Position
from huandoku.game.presets import preset
from huandoku.game.question import Question
from huandoku.solver.budget import Budget
from huandoku.solver.engines.search import task_layout
from huandoku.solver.engines.search.search_engine import SearchEngine
from huandoku.solver.facts.race import RACE, find_race
from huandoku.solver.proofs.check.arguments import shows
from support.games import random_game, random_rules
from support.oracle import TooBig, truth

BUDGET = Budget(None, 16)


def draw(rng, sides=(3, 4, 4, 5)):
    """One or two seats on the side, and several against it that have lines to run for."""
    while True:
        shape = {"players": rng.randint(3, 5), "line": rng.choice([2, 2, 3])}
        rules = random_rules(rng, sides, win="line", **shape)
        position = random_game(rng, rules, rng.randint(0, 3 * rules.players))[0][-1]
        player, *others = rng.sample(rules.seats, rng.randint(2, 3))
        if rng.random() < 0.5:
            question = Question("eliminated", player, frozenset(others))
        else:
            question = Question("win", player, frozenset([player, *others[1:]]))
        if question.settled(position) is None:
            return position, question


def searched(position, question, shortcuts, nodes):
    engine = SearchEngine()
    engine.shortcuts = shortcuts
    work = engine.begin(position, question, BUDGET, wants_moves=False)
    work.run(BUDGET, nodes)
    return work


@pytest.mark.slow
def test_a_race_is_a_no_by_brute_force_and_the_kernel_finds_the_same_one():
    rng, compared, blocked = random.Random(1), 0, 0
    while compared < 80:
        position, question = draw(rng)
        if (certificate := find_race(position, question, BUDGET)) is None:
            continue
        assert shows(RACE, position, question, certificate, BUDGET), (position, question)
        assert all(reason.text for reason in RACE.reasons(position, question, certificate))
        at_once = searched(position, question, task_layout.RACE, 1)
        assert at_once.findings.is_no and at_once.findings.defence is None
        if (plain := searched(position, question, 0, 30_000)).is_decided:
            assert not plain.holds(), (position.rules, position, question)
            compared += 1
            blocked += any(spares for _, _, spares in certificate["racers"])
    assert blocked > 10


def altered(rng, certificate, rules):
    certificate = deepcopy(certificate)
    racer = rng.choice(certificate["racers"])
    match rng.randrange(5):
        case 0:
            certificate["plies"] += rng.choice([-1, 1])
        case 1:
            certificate["racers"].remove(racer)
        case 2:
            racer[2] = racer[2][1:]
        case 3 if placements := racer[1] + racer[2]:
            rng.choice(placements)[:] = rng.randrange(rules.geometry.size), rng.choice(rules.kinds)
    return certificate


@pytest.mark.slow
def test_no_certificate_shows_a_no_where_the_side_has_its_way():
    """The certificates are real ones, for fewer seats on the side or for another player."""
    rng, refused = random.Random(2), 0
    while refused < 25:
        position, easier = draw(rng, (3, 3, 4))
        if (certificate := find_race(position, easier, BUDGET)) is None:
            continue
        for seat in position.rules.seats:
            question = Question(easier.goal, rng.choice([seat, easier.player]), easier.side | {seat}, 3)
            try:
                if question.settled(position) is not None or not truth(position, question, 300):
                    continue
            except TooBig:
                continue
            refused += 1
            rest = [racer for racer in certificate["racers"] if racer[0] != seat] or certificate["racers"]
            for start in (certificate, certificate | {"racers": rest}):
                for each in (start, *(altered(rng, start, position.rules) for _ in range(5))):
                    assert not shows(RACE, position, question, each, BUDGET)


def test_each_part_of_a_plan_is_needed():
    position, question = Position.start(preset("suits")), Question("win", 9, frozenset({9}))
    good = find_race(position, question, BUDGET)
    (_, line, spares), (_, other_line, _), *_ = good["racers"]

    def accepts(placements=line, spares=spares, **changes):
        racers = [[1, placements, spares], *good["racers"][1:]]
        return shows(RACE, position, question, good | {"racers": racers} | changes, BUDGET)

    assert accepts()
    assert not accepts(spares=spares[1:])
    assert not accepts(spares=[spares[0]] * len(spares))
    assert not accepts(placements=other_line)
    assert not accepts(placements=[[cell, 0] for cell, _ in line])
    assert not accepts(plies=good["plies"] - 1)
    assert not accepts(plies=27)
    crowded = Position.start(preset("suits", suit_limit=(2, 2, 2)))
    assert not shows(RACE, crowded, question, good, BUDGET)


def test_two_seats_cannot_stop_seven_from_winning_first():
    position = Position.start(preset("simple"))
    question = Question("eliminated", 1, frozenset({8, 9}))
    assert shows(RACE, position, question, find_race(position, question, BUDGET), BUDGET)
