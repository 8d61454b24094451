"""Optimal play."""

import random
from functools import partial

import pytest

import huandoku
from huandoku.game.position import Position
from huandoku.game.presets import preset
from huandoku.solver.analysis.value import NOBODY, forced_win, solve
from huandoku.solver.analysis.verdicts import helped_win
from huandoku.solver.answer import Value
from huandoku.solver.budget import Budget
from huandoku.solver.portfolio import open_engine
from support.cases import case_position, load_cases, played
from support.games import random_game, random_position, random_rules
from support.oracle import TooBig, distance


def solved(position, name="auto", **options):
    budget = Budget()
    with open_engine(name) as engine:
        return solve(position, engine, budget, **options)


def true_value(position):
    turns = {seat: distance(position, forced_win(seat), 600) for seat in position.rules.seats}
    return next((Value(seat, n) for seat, n in turns.items() if n is not None), NOBODY)


def best_moves(position, value, values):
    if value == NOBODY:
        return {move for move, after in values.items() if after == NOBODY}
    rest = Value(value.winner, value.turns - (position.turn == value.winner))
    return {move for move, after in values.items() if after == rest}


@pytest.mark.slow
def test_values_best_moves_and_kingmakers_are_those_of_brute_force():
    rng, kingmakers, wins = random.Random(1), 0, 0
    while kingmakers < 2 or wins < 30:
        rules = random_rules(rng, sides=(3, 3, 4), players=rng.choice([2, 3, 3]))
        # Kingmakers are rare, but not on this strip.
        position = random_position(
            rng, rules if wins < 30 else preset("mnk", rows=1, columns=7, line=2, players=3)
        )
        try:
            value = true_value(position)
            values = {move: true_value(position.after(move)) for move in position.legal_moves()}
        except TooBig:
            continue
        solution = solved(position, all_moves=True)
        assert (solution.value, solution.moves) == (value, values)
        assert solution.best in (best_moves(position, value, values) or {None})
        assert solution.kingmaker == (bool(values) and solution.best is None)
        if value.winner:
            assert forced_win(value.winner).turns_taken(position, solution.variation) == value.turns
        kingmakers, wins = kingmakers + solution.kingmaker, wins + bool(value.turns)


@pytest.mark.slow
@pytest.mark.parametrize("name", ["solve-duels", "solve-cycles"])
def test_cases(name):
    for case in load_cases(name):
        value = solved(case_position(case)).value
        assert {key: getattr(value, key) for key in case["expect"]} == case["expect"], case


@pytest.mark.parametrize(
    ("m", "n", "k", "winner"),
    [
        (3, 3, 3, None),
        (4, 4, 4, None),
        (5, 4, 4, None),
        (5, 5, 4, None),
        (4, 3, 3, 1),
        (4, 4, 3, 1),
        (6, 5, 4, 1),
    ],
)
def test_published_mnk_values(m, n, k, winner):
    assert solved(Position.start(preset("mnk", rows=m, columns=n, line=k))).value.winner == winner


def test_the_designers_opening_loses_a_duel():
    solution = solved(played(preset(players=2), "r4c4"))
    assert solution.value == Value(2, 4)
    assert len(solution.variation) == 7


def test_the_drawing_openings_of_a_duel():
    values = solved(Position.start(preset(players=2)), all_moves=True).moves
    one_eighth = {f"r{row}c{column}" for row in range(1, 6) for column in range(row, 6)}
    draws = {str(move) for move, value in values.items() if value == NOBODY}
    assert draws & one_eighth == {"r2c3", "r2c4", "r3c3", "r3c5", "r4c5"}


def test_out_of_time_gives_no_value():
    solution = solve(Position.start(preset("mnk", 15, line=5)), open_engine("auto"), Budget(0.2))
    assert (solution.value, solution.best, solution.kingmaker) == (None, None, False)


@pytest.mark.slow
def test_all_moves_of_a_large_raid_keep_to_the_budget():
    positions, _ = random_game(random.Random(1), preset("pasture"), 400)
    position = next(p for p in positions if p.raid_targets() and p.is_stuck(p.turn))
    budget = Budget()
    budget.cancel()
    solution = solve(position, open_engine("search"), budget, all_moves=True)
    assert (solution.value, solution.moves) == (None, {})


def test_the_best_move_keeps_the_mover_alive():
    moves = "r8c8 r5c9 r8c7 r4c9 r8c6 r5c4 r3c2 r1c5 r1c3"
    position = huandoku.parse(players=3, moves=moves)
    solution = huandoku.solve(position)
    after = position.after(solution.best)
    assert (solution.value, huandoku.solve(after).value) == (NOBODY, NOBODY)
    assert huandoku.winnable(after, 1).verdict == "yes"


@pytest.mark.slow
def test_the_best_move_keeps_the_mover_alive_whenever_a_safe_move_does():
    rng, mattered = random.Random(5), 0
    for _ in range(40):
        position = random_game(rng, preset("simple", players=3), rng.randint(3, 7))[0][-1]
        afters = {move: position.after(move) for move in position.legal_moves()}
        if not afters or (solution := solved(position)).value != NOBODY:
            continue
        helped, rivals = helped_win(position, position.turn), position.rivals(position.turn)
        with open_engine("search") as engine:  # which test_search.py holds to brute force
            holds = partial(engine.holds, budget=Budget(None))
            safe = [m for m in afters if not any(holds(afters[m], forced_win(seat)) for seat in rivals)]
            if safe and holds(afters[solution.best], helped):
                mattered += not holds(afters[safe[0]], helped)
            else:
                assert not any(holds(afters[move], helped) for move in safe)
        assert solution.best in (safe or [None])
    assert mattered >= 1


def test_the_last_seat_can_win_within_no_turn_of_its_own():
    keys = {"rows": 2, "columns": 2, "box": (1, 1), "players": 2, "line": 3, "last_seat": "wins"}
    position = huandoku.parse(**keys, board=["1 .", ". 1"], turn=1)
    solution = solved(position)
    assert (solution.value, list(map(str, solution.variation))) == (Value(2, 0), ["out"])
