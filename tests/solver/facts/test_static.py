"""The rules that answer without search agree with brute force."""

import random

import pytest

from huandoku.game.position import Position
from huandoku.game.presets import preset
from huandoku.game.question import Question
from huandoku.solver.facts.bounds import cannot_be_stuck
from huandoku.solver.facts.static import hopeless
from support.cases import case_position, case_question, load_cases, played
from support.games import random_position, random_rules
from support.oracle import truth


def can_be_stuck(position, seat, turns):
    if position.is_stuck(seat):
        return True
    turns -= position.turn == seat
    return turns > 0 and any(can_be_stuck(position.after(m), seat, turns) for m in position.generate_moves())


@pytest.mark.slow
def test_a_seat_with_enough_placements_is_never_stuck(rounds=300, seed=0):
    rng, checked = random.Random(seed), 0
    for _ in range(rounds):
        rules = random_rules(rng, sides=(3, 4), players=rng.choice([1, 2, 2, 3]))
        position, seat = random_position(rng, rules), rng.choice(rules.seats)
        turns = 3 if rules.players == 1 else 2 if rules.players == 2 else 1
        if position.in_play(seat) and position.hand(seat) and cannot_be_stuck(position, seat, turns):
            assert not can_be_stuck(position, seat, turns), (rules, position, seat)
            checked += 1
    assert checked > 20


def test_no_full_size_win_is_called_hopeless_and_most_others_are():
    verdicts = [
        (case["expect"]["verdict"], hopeless(case_position(case), case_question(case)) is not None)
        for case in load_cases("winnable")
    ]
    assert ("yes", True) not in verdicts
    assert verdicts.count(("no", True)) > verdicts.count(("no", False))


def test_broken_lines_name_the_pieces_that_break_them():
    position = played(preset(players=1), "r4c4 r6c7 r7c5 r5c3 r3c6")
    heading, *causes = hopeless(position, Question("win", 1, frozenset({1})))
    assert heading.text == "each of seat 1's 16 lines is broken"
    for reason in causes:
        assert reason.cells
        assert all(position.rules.geometry.name(cell) in reason.text for cell in reason.cells)


def test_no_seat_is_eliminated_where_the_game_ends_instead():
    (reason,) = hopeless(Position.start(preset("mnk")), Question("eliminated", 1, frozenset({1, 2})))
    assert "no seat is ever eliminated" in reason.text


def test_a_raid_counts_toward_the_pieces_that_can_be_lifted():
    limits = {"number_limit": (1, 9, 9), "suit_limit": (1, 1, 1), "suits": ("rock", "paper", "scissors")}
    rules = preset("pasture", 4, rows=3, columns=2, box=(1, 1), pieces=6, **limits)
    position = played(
        rules,
        "r2c2:s r3c1:r r2c1:p r3c2:p r1c2:r r1c1:s back:r2c1 r2c1:p back:r2c2 r2c2:s back:r3c2 r3c2:p"
        " back:r3c1 r3c1:r back:r1c2 back:r1c1 r1c2:r r1c1:s",
    )
    question = Question("eliminated", 1, frozenset(rules.seats), 1)
    assert truth(position, question) and not hopeless(position, question)
