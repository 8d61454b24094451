"""The public API does what the commands do."""

import dataclasses
import io
import re
import subprocess
import sys

import pytest

import huandoku
from huandoku.api import evidence, legality, pictures, positions
from support.cases import ROOT


@pytest.fixture
def duel():
    return huandoku.parse(size=4, players=2)


def test_the_manual_names_exactly_what_is_public():
    manual = (ROOT / "docs" / "api.md").read_text()
    assert set(re.findall(r"^\| `(\w+)", manual, re.MULTILINE)) == set(huandoku.__all__)
    assert all(getattr(huandoku, name).__doc__ for name in huandoku.__all__)
    assert not hasattr(huandoku, "open_engine")


def test_importing_it_loads_no_solver():
    code = "from huandoku import *; import sys; print(*sys.modules); parse()._repr_svg_()"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout
    assert not {"numba", "llvmlite", "ortools", "pysat", "networkx", "rich.console", "click"} & set(
        loaded.split()
    )


def test_positions_read_back(duel, tmp_path):
    position = huandoku.play(duel, "r1c1 r2c2")
    assert position == huandoku.play(duel, ["r1c1", huandoku.legal_moves(duel)[5]])
    assert position == huandoku.parse(**huandoku.position_keys(position))
    text = huandoku.position_text(position)
    (tmp_path / "two.txt").write_text(f"{text}\n\n{text}")
    assert list(huandoku.read(tmp_path / "two.txt")) == [huandoku.parse(text)] * 2 == [position] * 2
    assert position._repr_svg_() == huandoku.svg(position)


@pytest.mark.parametrize(
    ("call", "error"),
    [
        (lambda _: huandoku.parse(plyers=2), huandoku.Unreadable),
        (lambda _: huandoku.parse('{"id": 1}\n{"id": 2}'), huandoku.Unreadable),
        (lambda _: huandoku.parse(box=(2, 2)), huandoku.BadRules),
        (lambda duel: huandoku.play(duel, "r1c1 r1c1"), huandoku.Illegal),
        (lambda duel: huandoku.winnable(duel, 0), huandoku.Unreadable),
        (lambda duel: huandoku.winnable(duel, side=[3]), huandoku.Unreadable),
        (lambda duel: huandoku.eliminate(duel, within=-1), huandoku.Unreadable),
        (lambda duel: huandoku.perft(duel, -1), huandoku.Unreadable),
        (lambda duel: huandoku.complete(duel, limit=-1), huandoku.Unreadable),
        (lambda duel: huandoku.solve(duel, engine="magic"), huandoku.Refused),
        (lambda _: huandoku.perft(huandoku.parse(), 40, budget=huandoku.Budget(0.01)), huandoku.Undecided),
    ],
)
def test_errors(duel, call, error):
    with pytest.raises(error):
        call(duel)


def test_questions(duel):
    assert huandoku.question(huandoku.play(duel, "r1c1"), side="others") == huandoku.Question(
        "win", 2, frozenset({1})
    )
    assert [huandoku.winnable(duel, side=side).verdict for side in ("everyone", "self")] == ["yes", "no"]
    assert [huandoku.eliminate(duel, 2, within=turns).verdict for turns in (1, 4)] == ["no", "yes"]
    assert huandoku.solve(duel).value.winner is None and huandoku.outcomes(duel) == {None}
    assert huandoku.perft(duel, 2) == 240 and huandoku.complete(huandoku.parse(size=4), limit=0).count == 288
    later = huandoku.play(duel, "r1c1 r2c2 r3c4")
    assert huandoku.play(duel, huandoku.reachable(later).variation) == later


def test_evidence(duel, tmp_path):
    question = huandoku.question(duel, side="self", within=3)
    answer = huandoku.ask(duel, question)
    assert answer.verdict == "no" and huandoku.explain(duel, question, answer)
    huandoku.write_proof(tmp_path / "p", duel, question, answer)
    assert huandoku.check_proof(tmp_path / "p").verdict == "yes"
    huandoku.write_strategy(tmp_path / "s.dot", duel, question, answer)
    huandoku.export(tmp_path / "q.qdimacs", duel, question)
    assert "digraph" in (tmp_path / "s.dot").read_text() and "p cnf" in (tmp_path / "q.qdimacs").read_text()


def test_a_composed_puzzle_is_sound():
    puzzle = next(huandoku.compose(huandoku.preset("simple", 6, players=2), "win", 2, seed=1))
    report = huandoku.verify(puzzle.position, puzzle.question, str(puzzle.key))
    assert (report.verdict, report.keys) == ("sound", [puzzle.key])


def test_a_simulation_is_the_commands(cli, duel):
    counted = huandoku.simulate(duel, 30, seed=5)
    printed = cli("simulate --size 4 --players 2 --games 30 --seed 5 --json").answers[0]
    assert ([counted.wins[1], counted.wins[2]], counted.nobody) == (printed["wins"], printed["nobody"])


def test_a_single_move_is_played(duel):
    assert huandoku.play(duel, huandoku.legal_moves(duel)[0]) == huandoku.play(duel, "r1c1")
    elsewhere = huandoku.legal_moves(huandoku.parse())
    assert huandoku.play(duel, elsewhere[9]) == huandoku.play(duel, "r2c1")
    with pytest.raises(huandoku.Unreadable, match="off the 4×4 board"):
        huandoku.play(duel, elsewhere[4])


NO = huandoku.Answer("no", "rules")
WITH_A_QUESTION = {
    "ask": lambda _, *asked: huandoku.ask(*asked),
    "verify": lambda _, *asked: huandoku.verify(*asked),
    "export": lambda path, *asked: huandoku.export(path / "q.cnf", *asked),
    "explain": lambda _, *asked, answer=NO: huandoku.explain(*asked, answer),
    "write_proof": lambda path, *asked, answer=NO: huandoku.write_proof(path / "p", *asked, answer),
    "write_drat": lambda path, *asked, answer=NO: evidence.write_drat(path / "r", *asked, answer),
    "write_strategy": lambda path, *asked, answer=NO: huandoku.write_strategy(path / "s.dot", *asked, answer),
}


@pytest.mark.parametrize("name", WITH_A_QUESTION)
@pytest.mark.parametrize(
    "parts",
    [
        ("win", 5, {1, 2}, 1),
        ("win", 0, {1}, 1),
        ("win", 1, {1, 3}, 1),
        ("draw", 1, {1}, 1),
        ("win", 1, {1}, -1),
    ],
)
def test_a_question_must_fit_its_position(duel, tmp_path, name, parts):
    with pytest.raises(huandoku.Unreadable):
        WITH_A_QUESTION[name](tmp_path, duel, huandoku.Question(*parts))


@pytest.mark.parametrize("name", ["explain", "write_proof", "write_strategy"])
def test_a_yes_must_be_to_its_question(duel, tmp_path, name):
    with pytest.raises(huandoku.Unreadable, match="another question"):
        WITH_A_QUESTION[name](
            tmp_path, duel, huandoku.question(duel, player=2), answer=huandoku.winnable(duel)
        )


def test_a_value_has_reasons_and_a_proof(duel, tmp_path):
    won = huandoku.parse(game="mnk", size=3, moves="r1c1 r1c2")
    solution = huandoku.solve(won)
    evidence.write_value_proof(tmp_path / "p", won, solution)
    assert huandoku.check_proof(tmp_path / "p").verdict == "yes" and evidence.explain_value(won, solution)
    with pytest.raises(huandoku.Unreadable):
        evidence.write_value_proof(tmp_path / "p", duel, solution)


def test_a_file_is_read_with_its_records_names_and_errors():
    text = b'{"players": 2, "names": ["A", "B"], "moves": "r1c1 r5c5", "within": 3}\n{"plyers": 2}\n'
    setup, error = positions.read_setups(io.BytesIO(text), ply=1)
    assert (setup.names, setup.within, list(map(str, setup.record))) == (("A", "B"), 3, ["r1c1"])
    assert isinstance(error, huandoku.Unreadable)


def test_check_is_the_commands(cli, duel):
    text = "size: 4\nplayers: 2\nmoves: r1c1 r4c4 r1c4"
    found = legality.check(text)
    assert (found.verdict, list(found.faults)) == (
        "no",
        cli("check - --json", stdin=text).answers[0]["faults"],
    )
    later = huandoku.play(duel, "r1c1 r4c4")
    assert huandoku.play(duel, legality.check(later, reachable=True).reachable.variation) == later
    assert legality.check(dataclasses.replace(later, gone=frozenset({2}))).verdict == "no"


def test_a_picture_takes_only_moves_of_its_position(duel):
    corner, *_, far = huandoku.legal_moves(huandoku.parse())
    assert pictures.svg(duel, variation=[corner]) != pictures.svg(duel) == huandoku.svg(duel)
    for marks in ({"variation": [far]}, {"variation": [corner] * 2}, {"values": {far: None}}):
        with pytest.raises(huandoku.HuandokuError):
            pictures.svg(duel, **marks)
    with pytest.raises(huandoku.Illegal):
        pictures.svg(huandoku.play(duel, corner), values={corner: None})


@pytest.mark.parametrize(
    ("given", "is_capped"), [({}, True), ({"seconds": 60}, False), ({"seconds": 0}, False)]
)
def test_a_review_caps_the_game_only_if_no_time_is_given(monkeypatch, given, is_capped):
    monkeypatch.setattr("huandoku.api.review.game_seconds", lambda plies: 1e-9)
    start = huandoku.parse(game="mnk", size=3)
    found = huandoku.review(start, "r2c2 r1c2 r1c1", playouts=0, **given)
    assert found.verdict == ("unknown" if is_capped else "done")
