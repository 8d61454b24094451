"""`find` against brute force over the plain rules."""

import random
from collections import Counter
from dataclasses import replace
from functools import cache
from math import inf

import pytest
from planted import planted, random_term

import huandoku
from huandoku.encodings.diagram import Diagram
from huandoku.game.conditions.parser import parse_condition, parse_measure
from huandoku.game.conditions.values import is_true, value
from huandoku.game.faults import position_faults
from huandoku.game.geometry import cells_of
from huandoku.game.position import Piece, Position
from huandoku.game.presets import preset
from huandoku.solver.analysis.find import finder, searches, standing
from huandoku.solver.analysis.retro.count_constraints import CountConstraints
from huandoku.solver.answer import Answer
from huandoku.solver.budget import Budget
from huandoku.solver.engines.sat.sat import SatModel
from support.diagrams import all_positions, diagram, disturbed
from support.games import random_game, random_position, random_rules

pytestmark = pytest.mark.slow

ENGINES = ("auto", "sat", "cpsat")


def extensions(position, most=700):
    """Every legal diagram that adds pieces to the position, or None if there are too many."""
    boards, rules = [position.with_pieces(position.pieces())], position.rules
    for cell in cells_of(position.empty):
        boards += [
            board.with_pieces(board.pieces() | {cell: Piece(seat, suit)})
            for board in boards
            for seat in rules.seats
            for suit, cells in enumerate(board.open_cells(seat))
            if cells >> cell & 1
        ]
        if len(boards) > most:
            return None
    return [board for board in boards if not position_faults(board)]


def question(rng, position, diagrams):
    """A condition and a measure, with the measure's value in each diagram that meets the condition."""
    rules = position.rules
    where = " and ".join(planted(rng, rng.choice(diagrams), 1) for _ in range(rng.choice([1, 1, 2, 3])))
    if rng.random() < 0.25:
        where += f" and not ({planted(rng, rng.choice(diagrams), 1)})"
    first, second = random_term(rng, rules), random_term(rng, rules)
    measure = rng.choice(["pieces()", first, f"{first} - {second}", f"{first} + {first} - pieces() + 3"])
    truth, total = parse_condition(rules, where).truth, parse_measure(rules, measure).total
    return where, measure, {board: value(total, board) for board in diagrams if is_true(truth, board)}


@cache
def legal_cases():
    rng, cases = random.Random(19), []
    while len(cases) < 120:
        rules = random_rules(rng, sides=(2, 2, 3, 3, 4))
        position = Position.start(rules) if rng.random() < 0.3 else random_position(rng, rules)
        if rng.random() < 0.5:
            kept = {cell: piece for cell, piece in position.pieces().items() if rng.random() < 0.6}
            position = disturbed(rng, position.with_pieces(kept))
        if not position_faults(position) and (diagrams := extensions(position)):
            cases.append((position, *question(rng, position, diagrams)))
    return cases


def check(position, where, measure, values, most, **how):
    """Hold a count and an optimum to the right values, and give the diagrams that were found."""
    verdict = "yes" if values else "no"
    counted = huandoku.find(position, where, limit=0, **how)
    assert (counted.verdict, counted.count) == (verdict, len(values)), (position, position.rules, where)
    best = huandoku.find(position, where, **{"most" if most else "least": measure}, **how)
    right = (max if most else min)(values.values(), default=None)
    assert (best.verdict, best.optimum) == (verdict, right), (position, position.rules, where, measure)
    if values:
        assert counted.board in values and values[best.board] == right == best.bound
    return counted, best


@pytest.mark.parametrize("engine", ENGINES)
def test_counts_and_optima(engine):
    verdicts = Counter()
    for number, case in enumerate(legal_cases()[: None if engine == "sat" else 50]):
        verdicts[check(*case, most=number % 2, engine=engine)[0].verdict] += 1
    assert verdicts["yes"] >= 30 and verdicts["no"] >= 3


@pytest.mark.parametrize("search", [searches.Ascent, searches.ReducedDescent])
def test_each_search_is_right_by_itself(search, monkeypatch):
    """On small boards the first search leaves the others nothing to do."""
    monkeypatch.setattr(finder, "_entries", lambda *_: [finder._Entry(search, "sat")])
    cases = list(legal_cases())
    rng = random.Random(3)
    while len(cases) < 150:  # with seats and suits that are alike
        start = Position.start(random_rules(rng, sides=(2,), players=rng.choice([3, 4])))
        if diagrams := extensions(start):
            cases.append((start, *question(rng, start, diagrams)))
    for position, where, measure, values in cases:
        found = huandoku.find(position, where, most=measure)
        assert found.verdict != "unknown" and found.optimum == max(values.values(), default=None)


def test_neighbourhoods_improve_a_diagram():
    start = Position.start(preset("simple", 6))
    where, cost = (
        parse_condition(start.rules, "not won()").truth,
        parse_measure(start.rules, "0 - pieces()").total,
    )
    known = standing.Standing(start, where, cost, reachable=False, engine="sat", budget=Budget(), watch=print)
    known.offer(start)
    searches.LocalDescent(SatModel(Budget()), known).take_turn(1)
    assert known.least <= -30 and known.floor == -36


@cache
def reachable_cases():
    rng, cases = random.Random(7), []
    while len(cases) < 40:
        rules = random_rules(rng, sides=(2, 2, 3))
        if not (reached := all_positions(rules, 400)):
            continue
        position = rng.choice(reached)
        position = position.with_pieces(
            {c: piece for c, piece in position.pieces().items() if rng.random() < 0.4}
        )
        if not position_faults(position) and (diagrams := extensions(position, 120)):
            where, measure, values = question(rng, position, diagrams)
            known = set(map(diagram, reached))
            cases.append((position, where, measure, {b: n for b, n in values.items() if diagram(b) in known}))
    return cases


@pytest.mark.parametrize("engine", ENGINES)
def test_reachable_counts_and_optima(engine):
    games = 0
    for number, case in enumerate(reachable_cases()[: 15 if engine == "cpsat" else None]):
        if engine != "auto" and case[0].rules.can_repeat:
            continue
        for found in check(*case, most=number % 2, engine=engine, reachable=True):
            if found.board:
                end = Position.start(found.board.rules)
                for move in found.variation:
                    assert end.is_legal(move)
                    end = end.after(move)
                assert diagram(end) == diagram(found.board)
                games += 1
    assert games >= {"auto": 40, "sat": 20, "cpsat": 8}[engine]


def test_every_position_of_a_game_meets_the_count_constraints():
    rng, compared = random.Random(11), 0
    games = [random_rules(rng) for _ in range(70)] + [preset("suits", 6), preset("pasture", 6)]
    for rules in games:
        positions, _ = random_game(rng, rules, 60)
        for position in [*rng.sample(positions, min(4, len(positions))), positions[-1]]:
            if position.winner:  # its turn is no part of the diagram
                seats = [seat for seat in rules.seats if seat not in position.gone]
                position = replace(position, turn=rng.choice(seats))
            with SatModel(Budget()) as model:
                stated = Diagram(model, position.with_pieces({}))
                CountConstraints(stated)
                assert model.solve(stated.being(position)), (position, rules)
            compared += 1
    assert compared >= 300


def test_counts_rule_out_diagrams_without_a_search_for_games(monkeypatch):
    monkeypatch.setattr(standing, "reach", None)
    start = Position.start(preset("simple"))
    assert (
        huandoku.find(start, "pieces(1) >= pieces(2) + 2 and pieces(2) < 9", reachable=True).verdict == "no"
    )


def test_a_diagram_in_doubt_leaves_the_optimum_unknown(monkeypatch):
    reach, budget = standing.reach, Budget()

    def unsure_of_small_ones(position, share, engine):
        if position.occupied.bit_count() > 2:
            return reach(position, share, engine)
        if share.remaining > standing.GAME_SECONDS:
            budget.cancel()
        return Answer("unknown", engine)

    monkeypatch.setattr(standing, "reach", unsure_of_small_ones)
    monkeypatch.setattr(searches, "PASSES", inf)
    start = huandoku.parse("size: 4\nplayers: 2\nmoves: r1c1 r4c4")
    found = huandoku.find(start, least="pieces()", reachable=True, budget=budget)
    assert (found.verdict, found.optimum, found.bound) == ("unknown", None, 2)
    assert found.value == found.board.occupied.bit_count() > 2


def test_progress_is_true_and_an_unproved_optimum_is_unknown():
    budget, told = Budget(None), []

    def note(found):
        told.append(found)
        if found.board:
            budget.cancel()

    start = Position.start(preset("simple"))
    found = huandoku.find(start, "stuck() >= 3", least="pieces()", budget=budget, on_progress=note)
    assert found.verdict == "unknown" and found.optimum is None
    assert told[-1].bound <= found.bound < found.value == found.board.occupied.bit_count() <= told[-1].value


def test_a_limit_stops_the_count():
    start = Position.start(preset("simple", 4))
    assert [huandoku.find(start, "pieces() == 1", limit=n).count for n in (1, 5, 0, 99)] == [1, 5, 64, 64]


def test_the_last_seat_has_won_unless_another_shows_a_win():
    position = huandoku.parse("size: 4\nplayers: 2\nlast_seat: wins\ngone: 2\nturn: 1")
    assert huandoku.find(position, "not won(1) or not over() or pieces(2)").verdict == "no"
