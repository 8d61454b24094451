"""Completions against brute force and known counts."""

import random

import pytest

from huandoku.game.errors import Refused
from huandoku.game.faults import board_faults
from huandoku.game.position import Piece, Position
from huandoku.game.presets import preset
from huandoku.solver.analysis import completion
from huandoku.solver.analysis.completion import complete
from huandoku.solver.budget import Budget
from support.diagrams import count_plainly
from support.games import random_rules

SUDOKU = preset("simple")
ENGINES = pytest.mark.parametrize("engine", ["sat", "cpsat"])


def assert_completes(board, position):
    assert board.occupied == position.rules.playable and not list(board_faults(board))
    assert position.pieces().items() <= board.pieces().items()


def grid(rules, seats):
    return Position.diagram(rules, {cell: Piece(seat) for cell, seat in seats.items()})


def sudokus(seed, count, givens):
    """Some cells of one full grid."""
    rng = random.Random(seed)
    full = {cell: (cell // 9 * 3 + cell // 27 + cell) % 9 + 1 for cell in range(81)}
    return [grid(SUDOKU, dict(rng.sample(sorted(full.items()), givens))) for _ in range(count)]


@pytest.mark.parametrize(("engine", "rounds"), [("sat", 400), ("cpsat", 100)])
def test_counts_are_those_of_brute_force(engine, rounds):
    rng, verdicts = random.Random(1), []
    for _ in range(rounds):
        rules = random_rules(rng, sides=(1, 2, 2, 3), players=rng.randint(2, 4))
        cells = [cell for cell in range(rules.geometry.size) if cell > 4 or rng.random() < 0.3]
        pieces = {cell: Piece(rng.choice(rules.seats), rng.choice(rules.kinds)) for cell in cells}
        position = Position.diagram(rules, pieces)
        right = 0 if list(board_faults(position)) else count_plainly(rules, pieces, 40)
        found = complete(position, 40 if right == 40 else 0, Budget(), engine)
        assert (found.verdict, found.count, found.engine) == ("yes" if right else "no", right, engine)
        if right:
            assert_completes(found.board, position)
        else:
            assert found.reasons and found.board is None
        verdicts.append(found.verdict)
    assert min(map(verdicts.count, ["yes", "no"])) > rounds / 10


@ENGINES
def test_there_are_288_grids_of_size_four(engine):
    assert complete(Position.start(preset("simple", 4)), 0, Budget(), engine).count == 288


@pytest.mark.parametrize(
    "rules",
    [SUDOKU, preset("suits"), preset("simple", rows=16, columns=16, box=(4, 4), players=16, pieces=16)],
    ids=["sudoku", "suits", "16x16"],
)
def test_an_empty_board_has_more_than_one_completion(rules):
    found = complete(Position.start(rules), 2, Budget())
    assert (found.verdict, found.count) == ("yes", 2)
    assert_completes(found.board, Position.start(rules))


def test_an_answer_does_not_depend_on_the_puzzles_before_it():
    puzzles = sudokus(2, 30, 44)
    forwards = [complete(puzzle, 0, Budget()) for puzzle in puzzles]
    assert forwards == [complete(puzzle, 0, Budget()) for puzzle in reversed(puzzles)][::-1]
    assert [found.count for found in forwards] == [count_plainly(SUDOKU, p.pieces(), 999) for p in puzzles]
    assert {found.count == 1 for found in forwards} == {True, False}


def test_givens_that_clash_are_named():
    (reason,) = complete(grid(SUDOKU, {0: 5, 8: 5}), 2, Budget()).reasons
    assert reason.text == "the givens on r1c1 and r1c9 clash: seat 5 may have at most 1 piece in row 1"
    assert reason.cells == (0, 8)


@pytest.mark.parametrize(
    ("rules", "words"),
    [
        (preset("simple", players=8), "row 1 has 9 empty cells"),
        (preset("simple", pieces=8), "the board has 81 empty cells"),
        (preset("pasture"), "the suits can fill at most 5"),
        (preset("simple", rows=25, columns=25, box=(5, 5), players=16, pieces=99), "at most 16"),
    ],
)
def test_too_few_pieces_are_counted_without_a_solver(rules, words):
    spent = Budget()
    spent.cancel()
    found = complete(Position.start(rules), 0, spent)
    assert found.verdict == "no" and words in found.reasons[0].text


@ENGINES
def test_a_dead_end_names_only_the_givens_that_it_needs(engine):
    # r1c1, r1c2 and r1c3 are left with only 1 and 9.
    needed = {3: 2, 4: 3, 5: 4, 9: 5, 10: 6, 18: 7, 19: 8}
    (reason,) = complete(grid(SUDOKU, needed | {80: 1, 60: 2}), 2, Budget(), engine).reasons
    assert set(reason.cells) == set(needed)


def test_auto_hands_a_hard_board_to_cpsat(monkeypatch):
    monkeypatch.setattr(completion, "SAT_EFFORT", 0)
    found = complete(Position.start(preset("simple", 6)), 2, Budget())
    assert (found.count, found.engine) == (2, "cpsat")


@ENGINES
def test_a_count_that_is_cut_short_is_unknown(engine):
    assert complete(Position.start(SUDOKU), 0, Budget(0.3), engine).verdict == "unknown"


def test_the_search_engine_is_refused():
    with pytest.raises(Refused, match="sat and cpsat"):
        complete(Position.start(SUDOKU), 2, Budget(), "search")
