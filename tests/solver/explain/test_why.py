"""Reasons are there, are in the game's words, and are true."""

import re

import pytest

from huandoku.game.presets import preset
from huandoku.game.question import Question
from huandoku.game.reasons import cores
from huandoku.render.language import Voice
from huandoku.solver.answer import Answer, Reason, Solution, Value
from huandoku.solver.budget import Budget
from huandoku.solver.explain.cores import find_core
from huandoku.solver.explain.why import closed_cells, explain, explain_solution
from support.cases import played
from support.games import answered_questions
from support.oracle import OracleEngine, truth

NO = Answer("no", "oracle")


def texts(reasons):
    return [reason.text for reason in reasons]


@pytest.mark.slow
def test_every_no_has_reasons_with_or_without_time():
    spent = Budget()
    spent.cancel()
    for position, question, right in answered_questions(7, 150, limit=300):
        if right:
            continue
        for budget in Budget(None), spent:
            reasons = explain(position, question, NO, OracleEngine(), budget)
            assert reasons
            for reason in reasons:
                assert not re.search(r"^$|, $|variable|literal|clause|None", reason.text)
                assert not re.search("[a-z]{2}", Voice("zh").tell(reason))
                assert all(0 <= cell < position.rules.geometry.size for cell in reason.cells)


def test_each_try_is_listed_with_a_defence_that_holds():
    position, question = played(preset("mnk"), "r2c2 r1c1"), Question("win", 1, frozenset({1}))
    answers = {}
    for reason in explain(position, question, NO, OracleEngine(), Budget(None)):
        reply = reason.arguments["defence"].arguments["plies"][0].arguments["move"]
        answers |= dict.fromkeys(reason.arguments["tries"].arguments["moves"], reply)
    assert sorted(answers) == position.legal_moves()
    for first, second in answers.items():
        assert not truth(position.after(first).after(second), question)


def test_the_defence_begins_when_an_opponent_is_to_move():
    position, question = played(preset("mnk"), "r2c2 r1c1 r1c2"), Question("win", 1, frozenset({1}))
    first = explain(position, question, NO, OracleEngine(), Budget(None))[0]
    assert (first.text, first.cells) == ("first, against the best defence, seat 2 plays r3c2", (7,))


def test_a_closed_cell_names_the_pieces_that_close_it():
    reasons = closed_cells(played(preset("simple", 4, players=2), "r1c1 r4c4"))
    assert " ".join(text[:4] for text in texts(reasons)) == "r1c2 r1c3 r1c4 r2c1 r2c2 r3c1 r4c1"
    assert reasons[1].text == "r1c3 is closed: seat 1 already has a piece in row 1 (r1c1)"
    assert {reason.cells for reason in reasons} == {(0,)}


def test_a_blocked_cell_says_so_and_a_bent_line_is_named_by_its_cells():
    rules = preset("mnk", blocked=("r2c2",), shapes=("XX/X.",))
    assert texts(closed_cells(played(rules, ""))) == ["r2c2 is blocked"]
    assert told(rules, "r1c1 r1c2", "win", 1, 1)[1:] == [
        "lines r1c1+r1c2+r2c1 and r1c2+r1c3+r2c3: seat 2's piece on r1c2 never leaves",
        "lines r2c1+r3c1+r3c2 and r2c3+r3c2+r3c3: seat 1 needs 3 more pieces, and has 1 turn",
    ]


def test_a_cell_can_be_closed_to_one_suit():
    reasons = closed_cells(played(preset("pasture", 4, players=2), "r1c1:wood"))
    assert "r4c1 is closed to wood: column 1 already has a wood piece (r1c1)" in texts(reasons)


def test_a_draw_is_explained_for_each_seat():
    position, draw = played(preset("mnk"), "r2c2 r1c1"), Solution(Value(None, None), "oracle")
    told = " ".join(texts(explain_solution(position, draw, OracleEngine(), Budget(None))))
    assert "seat 1 cannot force a win" in told
    assert "seat 2 cannot force a win" in told


def told(rules, moves, goal, player, within=None):
    question = Question(goal, player, frozenset(rules.seats), within)
    return texts(explain(played(rules, moves), question, NO, OracleEngine(), Budget(None)))


def test_a_seat_that_its_revival_saves_is_told_why_no_rival_ends_the_game():
    moves = "r2c6:s r4c5:p r1c2:r r6c4:s r5c4:p r2c4:r r3c1:p r2c2:s r4c6:p r5c3:p r6c1:r r6c5:p"
    reasons = told(preset("suits", 6, players=3), moves, "eliminated", 1, 1)
    assert reasons[0] == "first, with no choice, seat 1 plays out"
    assert reasons[2].startswith("seat 1 can still be revived")
    assert [text[:25] for text in reasons if "by then" in text] == [
        f"seat {s} cannot win by then" for s in (2, 3)
    ]


def test_a_rival_that_wins_first_is_named():
    reasons = told(preset("pasture", 4, players=2, pieces=2), "r1c1:metal r4c4:wood", "eliminated", 2)
    assert reasons[0] == "whatever the seats play, seat 1 wins first"


def test_lines_that_are_too_far_are_not_called_broken():
    heading, cause = told(preset(players=3), "", "win", 1, 2)
    assert heading == "each of seat 1's 16 lines is out of reach in 2 turns"
    assert cause.endswith("seat 1 needs 3 more pieces, and has 2 turns")


def test_a_core_names_only_what_it_needs():
    reasons = told(
        preset("mnk", 3, number_limit=(9, 9, 9), stuck="eliminate"), "r1c1 r1c2 r2c2 r3c3", "win", 1, 1
    )
    assert "line r1c1-r3c3: seat 2's piece on r3c3 cannot leave in time" in reasons
    core = find_core(played(preset("mnk"), "r1c1 r1c2 r2c2 r3c3"), Question("win", 1, {1, 2}, 1), Budget())
    assert core.facts == (Reason(cores.HOLDS, [8], seat=2, places=["r3c3"]),)


def test_many_tries_that_fail_alike_are_counted():
    position, question = played(preset(players=2), "r2c3 r9c9"), Question("win", 1, frozenset({1}), 2)
    reasons = texts(explain(position, question, NO, OracleEngine(), Budget(None)))
    assert reasons[-1].startswith("if seat 1 tries any of its ")
    assert max(map(len, reasons)) < 200
