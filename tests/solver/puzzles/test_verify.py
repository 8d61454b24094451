"""Verdicts, keys and every other claim of a report, against brute force."""

import json
from collections import Counter
from dataclasses import replace

import pytest

from huandoku.api.puzzles import verify
from huandoku.game.errors import Refused
from huandoku.game.moves import PASS
from huandoku.game.presets import preset
from huandoku.game.question import Question
from huandoku.solver.budget import Budget, Undecided
from huandoku.solver.portfolio import open_engine
from huandoku.solver.puzzles import verify as verifying
from huandoku.solver.puzzles.aims import is_aimed
from support.cases import CASES, load_cases, played
from support.oracle import OracleEngine

TWO_MOVER = played(preset("simple", 6, players=2), "r2c3 r6c3 r3c6"), Question("win", 2, frozenset({2}), 2)


@pytest.fixture(autouse=True)
def _unhurried(monkeypatch):
    monkeypatch.setattr(verifying, "DETAIL_SECONDS", 1e6)


def check_threat(after, threat):
    still, left_out = after.stood_still()
    assert (threat is not None) == bool(left_out and still.holds())
    if threat:
        assert list(threat) == still.fastest().working()[:4]


def check_failure(puzzle, found):
    after = puzzle.after(found.move)
    assert not after.holds()
    check_threat(after, found.threat)
    assert found.reply or found.kind == "lost"
    if found.kind in ("idle", "lost"):
        assert (found.threat, found.refutation) == (None, ())
        assert bool(after.stood_still()[1]) == (found.kind == "idle")
    if found.kind == "lost":
        return
    before = after.after(*found.reply[:-1])
    defences = [move for move in before.moves if not before.after(move).holds()]
    assert before.is_defence and found.reply[-1] in defences
    if found.kind == "guarded":
        assert found.threat is not None and not found.refutation
        assert not before.after(PASS, still=True).holds()
    if found.kind == "refuted":
        assert found.stops[-1] == (before.position.turn, found.refutation[-1])
        assert found.only == (len(defences) == 1 < len(before.moves))
        # Without the refutation the goal comes: after any other move, or if the defender makes none.
        assert found.only or (found.threat is not None and before.after(PASS, still=True).holds())
        assert not before.after(found.reply[-1]).stood_still()[0].holds() or found.only


def check_line(puzzle, line, start):
    """From `start` on, the side is never slower than it must be, and the defence never faster."""
    turns = puzzle.after(*line[:start]).fastest()
    assert turns.question.turns_taken(turns.position, line[start:]) == turns.question.within
    for ply in range(start, len(line)):
        if not turns.is_defence and len(turns.working()) > 1:
            yield line[:ply], tuple(turns.working())
        turns = turns.after(line[ply])
        assert turns.fastest() == turns


def grade(puzzle):
    (position, question), keys = puzzle, puzzle.working()
    aimed = [move for move in puzzle.moves if is_aimed(position, question, move)]
    is_quiet = not set(keys) & set(aimed)
    decoys = [move for move in (puzzle.moves if is_quiet else aimed) if move not in keys]
    helped = puzzle._replace(question=replace(question, side=frozenset(position.rules.seats)))
    tries = sum(helped.after(move).holds() for move in decoys[:8])
    left = [position.after(key).placeable(question.player).bit_count() for key in keys]
    escapes = min(3, *left) if question.goal == "eliminated" else 0
    points = min(len(decoys), 4) + min(tries, 3) + escapes + is_quiet + 2 * max(0, question.within - 1)
    return "easy" if points < 5 else "medium" if points < 8 else "hard"


def test_moves_that_no_one_would_consider_add_nothing_to_the_grade():
    position, question = TWO_MOVER
    aimed = [move.text for move in position.legal_moves() if is_aimed(position, question, move)]
    assert (len(position.legal_moves()), aimed) == (22, ["r4c5", "r5c4"])
    assert verify(*TWO_MOVER, details=False).difficulty == "easy"


@pytest.mark.slow
def test_reports_against_brute_force(puzzles):
    seen = Counter()
    crowded = puzzles(2, 100, 1, win=["line"], stuck=["eliminate"], players=[3, 4], line=[2], suits=[()])
    with open_engine("search") as engine:
        for puzzle, stated in (*puzzles(1, 200), *crowded):
            report = verify(*puzzle, stated, engine=engine, budget=Budget(None, 1))
            assert (report.verdict, report.keys) == (puzzle.verdict(stated), puzzle.working())
            assert report.complete and bool(report.lines) == bool(report.keys)
            seen.update([report.verdict])
            if puzzle.question.settled(puzzle.position) is not None:
                continue
            assert {found.move for found in report.failures} == set(puzzle.moves) - set(report.keys)
            for found in report.failures:
                check_failure(puzzle, found)
                seen.update([found.kind], only=found.only, later=len(found.refutation) > 1)
            if report.keys:
                assert report.difficulty == grade(puzzle.fastest())
                check_threat(puzzle.after(report.key), report.threat)
                main, *others = report.lines
                forks = [
                    next(ply for ply, move in enumerate(line) if move != main[ply]) + 1 for line in others
                ]
                duals = [
                    dual
                    for pair in zip(report.lines, [1, *forks], strict=True)
                    for dual in check_line(puzzle, *pair)
                ]
                assert (main[0], report.duals) == (report.key, duals)
                seen.update([report.difficulty], duals=len(duals), forks=len(forks))
            if report.verdict == "short":
                assert (
                    puzzle.question.turns_taken(puzzle.position, report.shorter)
                    == puzzle.fastest().question.within
                )
    kinds = "sound unsolvable short cooked wrong-key refuted guarded idle lost only later duals forks easy"
    assert min(seen[kind] for kind in kinds.split()) >= 3, seen


def test_the_report_of_a_two_mover():
    report = verify(*TWO_MOVER, None, engine=OracleEngine(), budget=Budget(None))
    assert (report.verdict, str(report.key), report.cooks, report.complete) == ("sound", "r5c4", [], True)
    assert sorted(line[1] for line in report.lines) == TWO_MOVER[0].after(report.key).legal_moves()
    assert [(str(t.move), str(*t.refutation), t.only) for t in report.tries] == [("r4c5", "r5c4", True)]
    with open_engine("search") as engine:
        assert vars(verify(*TWO_MOVER, None, engine=engine, budget=Budget(None))) == vars(report) | {
            "engine": "search"
        }


def test_running_out_never_gives_a_wrong_verdict_or_takes_one_back():
    class Tiring(OracleEngine):
        def holds(self, position, question, budget=None):
            self.questions -= 1
            if self.questions < 0:
                raise Undecided
            return super().holds(position, question)

    reports = []
    for questions in range(0, 90, 6):
        engine = Tiring()
        engine.questions = questions
        reports.append(verify(*TWO_MOVER, None, engine=engine, budget=Budget(None)))
    verdicts = [report.verdict for report in reports]
    assert verdicts == sorted(verdicts, reverse=True)
    assert set(verdicts) == {"unknown", "sound"}
    assert not any(report.complete for report in reports)


@pytest.mark.parametrize("question", [TWO_MOVER[1].bounded(None), Question("win", 1, frozenset({1}), 2)])
def test_what_is_not_a_puzzle_is_refused(question):
    with pytest.raises(Refused):
        verify(TWO_MOVER[0], question, None, engine=OracleEngine(), budget=Budget())


def test_the_cases(run):
    result = run("verify --json --brief --time-limit 0", CASES / "puzzles.jsonl")
    answers = list(map(json.loads, result.stdout.splitlines()))
    assert [{"verdict": a["verdict"], "keys": sorted(a["keys"])} for a in answers] == [
        case["expect"] for case in load_cases("puzzles")
    ]
    assert all((answer["difficulty"] is None) == (not answer["keys"]) for answer in answers)
    assert result.exit_code == 1


def test_brief_is_one_line_a_puzzle(run):
    puzzle = {"size": 6, "players": 2, "moves": "r2c3 r6c3 r3c6", "within": 2}
    given = [puzzle, puzzle | {"within": 1}, puzzle | {"side": "everyone"}]
    result = run("verify - --brief", input="\n".join(map(json.dumps, given)))
    assert [line.partition(":")[0] for line in result.stdout.splitlines()] == [
        "Sound",
        "Unsolvable",
        "Cooked",
    ]


@pytest.mark.parametrize(
    ("key", "words"),
    [("r4c4", "r4c4, threatens nothing by force"), ("r1c1", "r1c1, threatens nothing: it fails even if")],
)
def test_a_key_that_no_one_reply_stops_has_no_refutation(run, key, words):
    asked = f"verify --players 3 --moves r3c5,r1c9,r9c1 --within 2 --set key={key} --why"
    printed = run(asked).stdout
    assert words in printed and "each of 54 first moves threatens nothing" in printed
    assert "!" not in printed and "r2c1" not in printed
    assert json.loads(run(asked, "--json").stdout)["tries"] == []


def test_a_refutation_is_the_move_of_the_one_seat_that_can_stop_the_threat(run):
    printed = run("verify --players 3 --moves r3c5,r5c9,r9c1 --within 2 --set key=r4c4").stdout
    assert "r4c4, threatens r5c3, and fails to seat 3's r5c3." in printed
    assert "r4c4? only [3] r5c3! (threat r5c3)" in printed


@pytest.mark.parametrize(
    ("options", "status", "words"),
    [
        ("--within 2", 0, ["Sound: r5c4", "r4c5? only r5c4!", "Difficulty: "]),
        ("--within 2 --engine sat --brief", 0, ["Sound: r5c4"]),
        ("--within 2 --set key=r4c5", 1, ["Wrong key: it is r5c4, not r4c5", "r4c5? only r5c4!"]),
        ("--within 2 --set key=r2c3", 1, ["Wrong key", "r2c3, is not a legal move"]),
        ("--within 2 --side everyone --why", 1, ["Cooked", "Cooks:", "r4c5 is a key"]),
        ("--within 1000000000000000000000", 1, ["Short", "Shorter:"]),
        ("--within 1 --why", 1, ["Unsolvable", "Why:"]),
        ("--within 0", 1, ["Unsolvable"]),
        ("", 2, ["needs within"]),
        ("--within 2 --goal eliminated", 2, ["must name its player"]),
    ],
)
def test_the_command(run, options, status, words):
    result = run(f"verify --size 6 --players 2 --moves r2c3,r6c3,r3c6 --time-limit 0 {options}")
    assert result.exit_code == status, result.output
    assert all(word in result.output for word in words), result.output
