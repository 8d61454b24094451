"""The search for cooperative wins: every variation is replayed by the plain rules."""

from random import Random

import pytest

from huandoku.game.position import Position
from huandoku.game.presets import preset
from huandoku.game.question import Question
from huandoku.game.random_play import random_move
from huandoku.solver.budget import Budget
from huandoku.solver.engines.empty_hand.empty_hand_engine import EmptyHandEngine
from support.cases import ROOT, case_position, case_question, load_cases, played


def find_win(position, question, budget):
    return EmptyHandEngine().ask(position, question, budget).variation or None


def winnable(position, player, within=None):
    return Question("win", player, frozenset(position.rules.seats), within)


def turns_to_win(position, question):
    variation = find_win(position, question, Budget(None))
    return None if variation is None else question.turns_taken(position, variation)


@pytest.mark.slow
def test_small_games_are_won_when_brute_force_says_so_and_only_then(answered):
    missed = 0
    for position, question, right in answered:
        variation = find_win(position, question, Budget(None))
        if variation is not None:
            assert right and question.turns_taken(position, variation) is not None
        missed += right and variation is None and position.rules.last_seat == "plays-on"
    assert missed <= sum(right for _, _, right in answered) // 50


def test_every_open_case_is_won():
    cases = [case for case in load_cases("open") if case["game"] == "pasture"]
    assert cases
    assert all(turns_to_win(case_position(case), case_question(case)) for case in cases)


@pytest.mark.slow
@pytest.mark.parametrize("players", [2, 4, 6, 9])
@pytest.mark.parametrize("plies", [30, 400])
def test_a_position_of_a_random_game_is_won(players, plies):
    rng, position = Random(players), Position.start(preset("pasture", players=players))
    for _ in range(plies if players > 2 else plies // 10):
        position = position.after(random_move(position, rng))
    player = rng.choice([seat for seat in position.rules.seats if seat not in position.gone])
    assert turns_to_win(position, winnable(position, player))


@pytest.mark.parametrize(
    ("size", "settings", "player"),
    [
        (4, {}, 4),
        (9, {}, 9),
        (15, {"suit_scope": "player"}, 9),
        (15, {"suits": ()}, 9),
        (15, {"stuck": "eliminate", "players": 4}, 4),
        (15, {"stuck": "eliminate", "revival": "once"}, 9),
        (15, {"stuck": "end", "players": 3}, 1),
        (15, {"stuck": "end", "suit_scope": "player"}, 1),
        (15, {"players": 1}, 1),
    ],
)
def test_other_settings_are_won_from_the_empty_board(size, settings, player):
    position = Position.start(preset("pasture", size, **settings))
    assert turns_to_win(position, winnable(position, player))


def test_the_last_of_nine_seats_can_win_without_a_wasted_turn():
    position = Position.start(preset("pasture"))
    assert turns_to_win(position, winnable(position, 9, within=25)) == 25


def test_the_example_is_a_nine_seat_game_that_seat_1_wins_in_25_turns():
    record = (ROOT / "examples" / "pasture-nine-seats-won.txt").read_text().partition("moves:")[2].split()
    end = played(preset("pasture"), record)
    assert (end.winner, len(record), end.gone) == (1, 24 * 9 + 1, set())
    assert find_win(end, winnable(end, 2), Budget(None)) is None


def test_the_same_question_gets_the_same_variation():
    position = Position.start(preset("pasture", 9))
    first, second = (find_win(position, winnable(position, 5), Budget(None)) for _ in range(2))
    assert first and first == second


@pytest.mark.parametrize("stuck", ["retreat", "end"])
def test_a_cancelled_search_gives_up(stuck):
    position, budget = Position.start(preset("pasture", players=2, stuck=stuck)), Budget(None)
    budget.cancel()
    assert find_win(position, winnable(position, 1), budget) is None


@pytest.mark.parametrize(("players", "plies"), [(9, 100), (6, 80), (4, 120)])
def test_a_seat_is_put_out_with_everyones_help(players, plies):
    rng, position = Random(players), Position.start(preset("pasture", players=players))
    for _ in range(plies):
        position = position.after(random_move(position, rng))
    question = Question("eliminated", 2, frozenset(position.rules.seats))
    assert EmptyHandEngine().ask(position, question, Budget(None)).verdict == "yes"
