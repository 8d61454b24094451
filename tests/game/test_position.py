"""The plain rules."""

import random

import pytest

from huandoku.game.moves import CLEAR, OUT, PASS, placement, raid, take_back
from huandoku.game.position import Position
from huandoku.game.presets import preset
from huandoku.game.question import longest_game
from support.cases import case_position, load_cases
from support.games import random_game, random_rules


def sequences(position, depth):
    return sum(sequences(position.after(move), depth - 1) for move in position.legal_moves()) if depth else 1


@pytest.mark.slow
@pytest.mark.parametrize("case", load_cases("moves"))
def test_legal_moves(case):
    position, expect = case_position(case), case["expect"]
    moves = sorted(map(str, position.legal_moves()))
    assert len(moves) == expect["count"]
    assert moves == sorted(expect.get("moves", moves))
    assert (position.is_over, position.winner) == (expect["over"], expect["winner"])


@pytest.mark.parametrize("case", load_cases("perft"))
def test_move_sequences(case):
    assert sequences(case_position(case), case["depth"]) == case["expect"]["count"]


def test_tic_tac_toe_has_its_published_number_of_positions():
    seen, layer = set(), {Position.start(preset("mnk"))}
    while layer:
        seen |= layer
        layer = {position.after(move) for position in layer for move in position.legal_moves()}
    assert len(seen) == 5478


def test_simple_has_sixteen_lines():
    assert len(preset().lines) == 16


def test_is_legal_agrees_with_the_list_of_moves():
    rng = random.Random(1)
    for _ in range(60):
        rules = random_rules(rng)
        cells = range(rules.geometry.size)
        tries = [PASS, OUT, CLEAR, *(take_back(rules, cell) for cell in cells)]
        tries += [placement(rules, cell, suit) for cell in cells for suit in rules.kinds]
        tries += [raid(rules, rng.choices(cells, k=rng.randint(1, 4))) for _ in range(20)]
        for position in random_game(rng, rules, 25)[0]:
            legal = position.legal_moves()
            assert [move for move in tries + legal if position.is_legal(move) != (move in legal)] == []


def test_a_diagram_equals_the_position_that_was_played():
    rng = random.Random(2)
    for _ in range(200):
        for p in random_game(rng, random_rules(rng), 30)[0]:
            seats = {"doomed": p.doomed, "revived": p.revived, "gone": p.gone, "spent": p.spent}
            assert Position.diagram(p.rules, p.pieces(), p.turn, streak=p.streak, **seats) == p


def test_no_game_outlasts_its_bound():
    rng = random.Random(3)
    for _ in range(600):
        positions, _ = random_game(rng, rules := random_rules(rng), 80)
        for seat in () if rules.can_repeat else rules.seats:
            for i, position in enumerate(positions):
                assert sum(p.turn == seat for p in positions[i:-1]) <= longest_game(position, seat)
