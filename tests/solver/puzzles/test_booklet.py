"""What a booklet knows about each move, against brute force, and what the command leaves out."""

import json
from collections import Counter

import pytest

from huandoku.api import booklet as binding
from huandoku.api.booklet import booklet
from huandoku.api.puzzles import compose
from huandoku.game.errors import Refused
from huandoku.game.moves import FORCED
from huandoku.game.presets import preset
from huandoku.solver.budget import Budget, Undecided
from huandoku.solver.portfolio import open_engine
from huandoku.solver.puzzles import play_tree as trees
from huandoku.solver.puzzles.node import PuzzleNode

SOUND = {"size": 6, "players": 2, "moves": "r2c3 r6c3 r3c6", "within": 2}


@pytest.mark.slow
def test_every_legal_move_has_its_true_answer(puzzles, brute, monkeypatch):
    monkeypatch.setattr(trees, "MOST_BRANCHES", 12)
    seen = Counter()
    with open_engine("search") as engine:
        for puzzle, _ in puzzles(9, 80, 0):
            if puzzle.question.settled(puzzle.position) is not None:
                continue
            turns = trees.play_tree(PuzzleNode(*puzzle, engine, Budget(None, 1)))
            points = [brute(turn.position, puzzle.question.bounded(turn.within)) for turn in turns]
            assert points[0] == puzzle
            for turn, point in zip(turns, points, strict=True):
                assert [branch.move for branch in turn.branches] == point.moves
                assert [branch.move for branch in turn.branches if not branch.failure] == point.working()
                best = turn.branches[turn.best]
                assert best.move in point.fastest().working() and (best.solves or best.following)
                for branch in turn.branches:
                    at = point.after(branch.move)
                    for move in branch.reply:
                        assert at.is_defence or move in FORCED
                        assert at.fastest().after(move) == at.after(move).fastest()
                        at = at.after(move)
                    assert branch.solves == at.question.holds(at.position)
                    assert branch.following is None or points[branch.following] == at
                    seen[
                        "wrong" if branch.failure else "solved" if branch.solves else bool(branch.following)
                    ] += 1
    assert min(seen[kind] for kind in ("wrong", "solved", True, False)) >= 5, seen


@pytest.mark.parametrize(
    ("others", "status", "named"),
    [
        ([], 0, []),
        (
            [{"within": 1, "id": "late"}, {"within": 3}, {"side": "everyone"}],
            1,
            ["2 (late): Unsolvable", "3: Short", "4: Cooked"],
        ),
        (
            [{"key": "r4c5"}, {"within": None}, {"moves": "r9c9"}],
            2,
            ["2: Wrong key", "3: a puzzle needs within", "line 4"],
        ),
    ],
)
def test_unsound_puzzles_are_named_and_left_out(run, tmp_path, others, status, named):
    page = tmp_path / "book.html"
    given = "\n".join(json.dumps(SOUND | other) for other in [{}, *others])
    result = run("booklet - --time-limit 0 --json --html", page, input=given)
    assert (result.exit_code, page.read_text(encoding="utf-8").count("<article")) == (status, 1)
    assert all(words in result.stderr for words in named), result.stderr
    assert [it["number"] for it in json.loads(result.stdout)["left_out"]] == [2, 3, 4][: len(others)]


def test_no_file_is_lost(run, tmp_path):
    given, page = tmp_path / "puzzles.jsonl", tmp_path / "book.html"
    given.write_text(text := json.dumps(SOUND | {"within": 1}))
    page.write_text("the last booklet")
    assert [run("booklet", given, *more).exit_code for more in ([], ["--html", given], ["--html", page])] == [
        2,
        2,
        1,
    ]
    assert (given.read_text(), page.read_text()) == (text, "the last booklet")


def test_the_api_binds_composed_puzzles_and_prints_one_that_it_cannot_play(monkeypatch):
    def run_out(node):
        raise Undecided

    puzzle = next(compose(preset("simple", 6, players=2), seconds=None))
    made = booklet([puzzle], lang="zh", title="周末", seconds=None)
    assert ([it.key for it in made.puzzles], made.left_out, made.print_only) == ([puzzle.key], (), ())
    assert "<h1>周末</h1>" in made.html
    monkeypatch.setattr(binding, "play_tree", run_out)
    assert booklet([puzzle], seconds=None).print_only == (1,)
    with pytest.raises(Refused):
        booklet([puzzle], lang="fr")
