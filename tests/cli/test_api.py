"""The public API does what the commands do."""

import re
import subprocess
import sys

import pytest

import huandoku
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
    assert not {"numba", "llvmlite", "ortools", "pysat", "networkx", "rich", "click"} & set(loaded.split())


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
