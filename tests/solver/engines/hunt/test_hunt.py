"""The hunt, its certificates and the survival bound, against brute force."""

import random
from collections import Counter
from dataclasses import replace
from itertools import combinations_with_replacement

import pytest

from huandoku.game.geometry import cells_of
from huandoku.game.position import Piece, Position
from huandoku.game.presets import preset
from huandoku.game.question import Question
from huandoku.solver.analysis.best_play import quickest
from huandoku.solver.budget import Budget
from huandoku.solver.engines.hunt.hunt_engine import HuntEngine, find_hunt
from huandoku.solver.engines.hunt.hunter import Hunter
from huandoku.solver.facts import covering
from huandoku.solver.facts.hunt import HUNT
from huandoku.solver.facts.static import is_hopeless
from huandoku.solver.facts.survival import SURVIVAL, survives
from huandoku.solver.portfolio import open_engine
from huandoku.solver.proofs.check.arguments import shows
from support.games import random_game, random_position, random_rules
from support.oracle import TooBig, truth

FOREVER = Budget(None)
WHATEVER = {"stuck": "eliminate"}
SUDOKU = {"stuck": "eliminate", "elimination": "own-turn", "number_limit": (1, 1, 1)}
PLAIN = SUDOKU | {"suits": (), "revival": "never", "line": 3}


def hunted(position, player, within, *, helps=False):
    seats = frozenset(position.rules.seats)
    return Question("eliminated", player, seats if helps else seats - {player}, within)


def random_hunts(seed, count, sides=(2, 3, 3, 4, 4)):
    rng = random.Random(seed)
    while count:
        fixed = rng.choice([WHATEVER, SUDOKU, SUDOKU, PLAIN])
        position = random_position(rng, random_rules(rng, sides, **fixed))
        player, within = rng.choice(position.rules.seats), rng.choice([0, 1, 2, 2, 3, 3, 4])
        question = hunted(position, player, within, helps=rng.random() < 0.3)
        if question.settled(position) is None:
            count -= 1
            yield position, question


def attempt(position, question, width=4):
    hunter = Hunter(position, question, FOREVER, in_full=True)
    hunter.fuel = 10**5
    return hunter if hunter.catches(question.within, 0, width, FOREVER) else None


@pytest.mark.slow
def test_a_catch_is_true_and_its_certificate_checks_only_where_it_is():
    seen, rng = Counter(), random.Random(0)
    for position, question in random_hunts(0, 500):
        if not question.within:
            continue
        try:
            is_true = truth(position, question, 150)
            is_sooner = truth(position, hunted(position, question.player, question.within - 1), 150)
        except TooBig:
            continue
        hunter = attempt(position, question)
        seen[is_true, bool(hunter)] += 1
        if hunter:
            assert question.turns_taken(position, hunter.variation()) is not None
        if hunter and question.player not in question.side:
            numbers = hunter.certificate()
            assert shows(HUNT, position, question, numbers, FOREVER)
            assert not shows(HUNT, position, question, [*numbers, 0], FOREVER)
            assert not shows(HUNT, position, replace(question, goal="win"), numbers, FOREVER)
            sooner = question.bounded(question.within - 1)
            for changed in (numbers, [*numbers[: rng.randint(0, len(numbers))], 0]):
                assert is_sooner or not shows(HUNT, position, sooner, changed, FOREVER)
            seen["tight"] += not is_sooner
    assert not seen[False, True]
    assert seen[True, True] > max(50, 10 * seen[True, False])
    assert min(seen[False, False], seen["tight"]) > 10


def test_a_victim_that_is_said_to_be_cornered_is():
    seen, rng = Counter(), random.Random(1)
    for _ in range(1500):
        settings = rng.choice([PLAIN, PLAIN, WHATEVER]) | {"players": rng.choice([3, 4]), "line": 2}
        position = random_position(rng, random_rules(rng, (3, 4), **settings))
        question = hunted(position, position.turn, rng.choice([1, 2, 2, 2]))
        if question.settled(position) is None and shows(HUNT, position, question, [0], FOREVER):
            seen["cornered"] += 1
            assert truth(position, question), (position.rules, position)
    assert seen["cornered"] > 30


@pytest.mark.slow
def test_a_seat_that_is_said_to_survive_does():
    seen = Counter()
    with open_engine("search") as search:
        for position, question in random_hunts(2, 1000, (3, 4, 4, 5)):
            if survives(position, question, 8, FOREVER) and not is_hopeless(position, question):
                assert not search.holds(position, question, FOREVER), (position.rules, position, question)
                assert all(reason.text for reason in SURVIVAL.reasons(position, question, 8))
                closes = covering.Covering(position, question.player, question.within).suits_matter
                seen[question.player in question.side, closes] += 1
    assert len(seen) == 4
    assert min(seen.values()) > 1


def test_the_two_bounds_never_cross_and_often_meet_on_real_boards():
    rng, met = random.Random(4), 0
    for _ in range(70):
        game, size = rng.choice([("simple", 6), ("simple", 9), ("simple", 9), ("suits", 6)])
        rules = preset(game, size, players=rng.randint(size - 2, size))
        position = random_game(rng, rules, int(rules.players * rng.uniform(size / 3 - 1, size / 2)))[0][-1]
        question = hunted(position, rng.choice(rules.seats), 1, helps=rng.random() < 0.2)
        while question.within < 5 and survives(position, question, 3, FOREVER):
            assert not attempt(position, question, 2), (rules, position, question)
            question = question.bounded(question.within + 1)
        met += question.settled(position) is None and bool(attempt(position, question, 2))
    assert met > 15


def test_what_real_moves_close_could_be_closed():
    rng, tight = random.Random(5), Counter()
    for _ in range(400):
        rules = random_rules(rng, (3, 4), players=4, suit_scope="board", **SUDOKU)
        position = end = random_position(rng, rules)
        player = (position.turn - 2) % 4 + 1
        while not end.is_over and end.turn != player and player not in end.gone:
            end = end.after(rng.choice(end.legal_moves()))
        lost = [a & ~b for a, b in zip(position.open_cells(player), end.open_cells(player), strict=True)]
        pieces, cover = (
            (end.occupied & ~position.occupied).bit_count(),
            covering.Covering(position, player, 1),
        )
        assert cover.may_close(lost, pieces), (rules, position, end)
        tight[cover.suits_matter] += pieces > 0 and not cover.may_close(lost, pieces - 1)
    assert min(tight[True], tight[False]) > 10


def test_a_victim_with_a_winning_cell_is_not_cornered():
    for line, is_cornered in ((2, False), (4, True)):
        rules = replace(preset("simple", 4, line=line), players=9)
        position = Position.diagram(rules, {5: Piece(1)})
        assert shows(HUNT, position, hunted(position, 1, 2), [0], FOREVER) == is_cornered


def test_the_most_cells_that_a_suit_can_close_is_not_underrated():
    rng, geometry, tight = random.Random(3), preset("simple", 4).geometry, 0
    for _ in range(60):
        cells, pieces, lacks = rng.getrandbits(16), rng.randint(1, 4), rng.choices([1, 2, 2, 3], k=12)
        units = list(zip(geometry.units, lacks, strict=True))
        closable = tuple(tuple((u.cells, lack) for u, lack in units if u.kind == kind) for kind in range(3))
        most = 0
        for placed in {
            sum(1 << c for c in set(some)) for some in combinations_with_replacement(range(16), pieces)
        }:
            closed = {
                c for u, lack in units if (placed & u.cells).bit_count() >= lack for c in cells_of(u.cells)
            }
            most = max(most, len(closed & set(cells_of(cells))))
        assert covering._closes(cells, closable, pieces, most)
        tight += not covering._closes(cells, closable, pieces, most + 1)
    assert tight > 20


@pytest.mark.parametrize(("game", "plies", "helps"), [("simple", 20, False), ("suits", 0, True)])
def test_the_fewest_turns_on_the_full_board(game, plies, helps):
    position = random_game(random.Random(0), preset(game), plies)[0][-1]
    question = hunted(position, 1, None, helps=helps)
    with HuntEngine() as engine:
        answer = quickest(position, question, engine, FOREVER)
    assert answer.fewest == question.turns_taken(position, answer.variation)
    assert shows(SURVIVAL, position, question.bounded(answer.fewest - 1), 3, FOREVER)
    if not helps:
        exact = question.bounded(answer.fewest)
        assert shows(HUNT, position, exact, find_hunt(position, exact, FOREVER), FOREVER)


def test_other_questions_are_left_alone():
    start = Position.start(preset("simple", 4))
    for position, question in (
        (start, Question("eliminated", 1, frozenset({2, 3}))),
        (start, Question("win", 1, frozenset({1, 2, 3, 4}))),
        (Position.start(preset("pasture", 4)), hunted(start, 1, 3)),
    ):
        assert HuntEngine().decide(position, question, FOREVER).verdict == "unknown"
