"""The proofs of "no", and the packing behind them, against brute force."""

import subprocess
import sys
from collections import Counter
from dataclasses import replace
from random import Random

import pytest

from huandoku.game.geometry import cells_of
from huandoku.game.moves import placement
from huandoku.game.position import Position
from huandoku.game.presets import preset
from huandoku.game.question import Question
from huandoku.solver.budget import Budget
from huandoku.solver.engines.empty_hand.packing import no_packing, pack_by_shuffling, pack_exactly
from huandoku.solver.facts.empty_hand import Load, counting_bound
from support.cases import played
from support.games import random_position, random_rules
from support.oracle import truth


def cannot_empty_hand(position, question, budget):
    return counting_bound(position, question) or no_packing(position, question, budget)


def why_not(position, player=1, within=None):
    question = Question("win", player, frozenset(position.rules.seats), within)
    reasons = cannot_empty_hand(position, question, Budget(None))
    return reasons and " ".join(reason.text for reason in reasons)


def with_piece(board, seat, cell, suit):
    return replace(board, turn=seat, winner=None).after(placement(board.rules, cell, suit))


def fits(board, seats, first_cell=0):
    """Whether a piece for each of the sorted `seats` can be added, by trying every way."""
    if not seats:
        return True
    seat, *rest = seats
    return any(
        fits(with_piece(board, seat, cell, suit), rest, cell if rest[:1] == [seat] else 0)
        for suit, cells in enumerate(board.open_cells(seat))
        for cell in cells_of(cells >> first_cell << first_cell)
    )


@pytest.mark.slow
def test_a_refusal_is_never_wrong_and_is_common(answered):
    refusals = [right for p, question, right in answered if cannot_empty_hand(p, question, Budget(None))]
    assert not any(refusals)
    assert len(refusals) > sum(not right for _, _, right in answered) / 2


@pytest.mark.slow
def test_packings_agree_with_brute_force():
    rng, verdicts = Random(0), []
    for _ in range(120):
        rules = random_rules(rng, sides=(2, 3), win="empty-hand", stuck="end")
        board = random_position(rng, rules)
        seats = sorted(rng.choices(rules.seats, k=rng.randint(1, 3)))
        load = Load(board, dict(Counter(seats)))
        exact, shuffled = pack_exactly(load, Budget(None)), pack_by_shuffling(load, Budget(None))
        verdicts.append(fits(board, seats))
        assert bool(exact) == verdicts[-1]
        for added in filter(None, (exact, shuffled)):
            assert sorted(piece.seat for piece in added.values()) == seats
            filled = board
            for cell, (seat, suit) in added.items():
                assert filled.open_cells(seat)[suit] >> cell & 1
                filled = with_piece(filled, seat, cell, suit)
    assert 20 < sum(verdicts) < 100


def test_too_few_turns():
    assert "24 turns" in why_not(Position.start(preset("pasture")), within=24)
    assert why_not(Position.start(preset("pasture")), within=25) is None


def test_too_many_pieces_for_the_boxes():
    assert "no room" in why_not(Position.start(preset("pasture", pieces=30)))


def test_hands_that_fit_by_every_count_and_yet_have_no_packing():
    position = played(
        preset("pasture", 9, players=2, stuck="end"),
        "r5c3:wood r4c4:metal r8c8:water r8c9:metal r7c3:water r1c9:water"
        " r3c9:wood r6c7:water r9c4:wood r9c3:metal r1c1:metal r2c4:water",
    )
    question = Question("win", 1, frozenset({1, 2}))
    assert not truth(position, question) and not counting_bound(position, question)
    assert "no way to place seat 1's 3 pieces together with the 2" in why_not(position)


def test_a_seat_that_nothing_can_hold_up_wins_the_race():
    rules = preset("mnk", 9, win="empty-hand", stuck="retreat", pieces=10, players=3)
    assert "seat 1 would get there first" in why_not(Position.start(rules), player=2)
    assert why_not(Position.start(rules), player=1) is None


def test_a_board_from_which_nothing_leaves_feeds_three_seats_and_not_four():
    assert why_not(Position.start(preset("pasture", players=3, stuck="end"))) is None
    assert "holds 75 at most" in why_not(Position.start(preset("pasture", players=4, stuck="end")))


@pytest.mark.parametrize(("game", "goal"), [("simple", "win"), ("pasture", "eliminated")])
def test_other_questions_are_left_alone(game, goal):
    position = Position.start(preset(game))
    assert no_packing(position, Question(goal, 1, frozenset(), 1), Budget(None)) is None


def test_running_out_of_time_is_not_a_refusal():
    budget = Budget(None)
    budget.cancel()
    position = Position.start(preset("pasture"))
    assert cannot_empty_hand(position, Question("win", 1, frozenset()), budget) is None


def test_the_usual_board_needs_no_solver():
    script = """
import sys
from huandoku.game.position import Position
from huandoku.game.presets import preset
from huandoku.game.question import Question
from huandoku.solver.budget import Budget
from huandoku.solver.engines.empty_hand.packing import no_packing
no_packing(Position.start(preset("pasture")), Question("win", 1, frozenset()), Budget(None))
sys.exit("ortools" in sys.modules)
"""
    assert subprocess.run([sys.executable, "-c", script], check=False).returncode == 0
