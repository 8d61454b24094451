"""Each theme against its definition, worked out again by brute force, and composed on request."""

import json
import random
from collections import Counter
from itertools import islice, pairwise

import pytest

from huandoku.api.positions import parse_setup
from huandoku.api.puzzles import verify
from huandoku.game.moves import FORCED, PASS, placement
from huandoku.game.position import Position
from huandoku.game.presets import preset
from huandoku.solver.budget import Budget
from huandoku.solver.portfolio import open_engine
from huandoku.solver.puzzles.compose import compose
from huandoku.solver.puzzles.duals import is_free_of_duals
from huandoku.solver.puzzles.node import PuzzleNode
from huandoku.solver.puzzles.obstacles import has_fork
from huandoku.solver.puzzles.solutions import best_line
from huandoku.solver.puzzles.themes import THEMES, themes_of
from support.games import random_game, random_rules

REQUESTS = {
    "double-threat": "--size 6 --players 3",
    "waiting-move": "--size 4 --players 2 --goal eliminated",
    "opened-line": "--size 6 --players 4",
    "revival": "--game suits --size 6 --players 4 --goal eliminated --within 3",
    "raid": "--game pasture --size 4 --players 3",
}


def placements_of(position, seat):
    """What the seat could place, were it to move, each with whether that wins by itself."""
    rules, pieces = position.rules, position.pieces()
    alone = Position.diagram(rules, pieces, seat)
    moves = (placement(rules, cell, suit) for cell in range(rules.geometry.size) for suit in rules.kinds)
    return {move: alone.after(move).shows_win(seat) for move in moves if alone.is_legal(move)}


def defined_themes(puzzle, line):
    """The definitions of docs/puzzles.md."""
    points = [puzzle.after(*line[:ply]) for ply in range(len(line) + 1)]
    player, end = puzzle.question.player, points[-1].position
    is_win = puzzle.question.goal == "win"
    still, left_out = points[1].stood_still()
    if len(puzzle.moves) > 1 and (puzzle.after(PASS, still=True).holds() or (left_out and not still.holds())):
        yield "waiting-move"
    for move, (before, after) in zip(line, pairwise(points), strict=True):
        if move.kind == "raid" and not before.is_defence:
            yield "raid"
        if any(before.position.status(seat) == "doomed" for seat in after.position.revived):
            yield "revival"
        if not is_win or after.position.is_over:
            continue
        was, now = placements_of(before.position, player), placements_of(after.position, player)
        is_threat = (
            move not in FORCED
            and not before.is_defence
            and after.is_defence
            and after.position.in_play(player)
        )
        if is_threat and len({way.cells for way, wins in now.items() if wins}) > 1:
            yield "double-threat"
        for way in now.keys() - was.keys() if move.kind == "clear" else ():
            if end.winning_line(player) >> way.cells[0] & 1 and end.piece_at(way.cells[0]).suit == way.suit:
                yield "opened-line"


def has_dual(puzzle):
    if puzzle.question.holds(puzzle.position):
        return False
    if puzzle.is_defence:
        return any(has_dual(puzzle.after(move)) for move in puzzle.moves)
    first, *others = (fastest := puzzle.fastest()).working()
    return bool(others) or has_dual(fastest.after(first))


@pytest.mark.slow
def test_themes_and_duals_against_brute_force(puzzles):
    seen = Counter()
    reviving = {"stuck": ["eliminate"], "elimination": ["own-turn"], "revival": ["once"], "players": [3, 4]}
    forking = {"win": ["line"], "line": [2], "players": [2], "number_limit": [(2, 2, 2)], "suits": [()]}
    with open_engine("search") as engine:
        for puzzle, _ in (*puzzles(4, 30, 0), *puzzles(5, 80, 0, **reviving), *puzzles(6, 60, 0, **forking)):
            if puzzle.question.settled(puzzle.position) is None:
                node, key = PuzzleNode(*puzzle, engine, Budget(None, 1)), puzzle.working()[-1]
                line = best_line(node, key)
                themes, is_free = themes_of(node, line), is_free_of_duals(node.after(key))
                assert set(themes) == set(defined_themes(puzzle, line))
                assert is_free != has_dual(puzzle.after(key))
                seen.update([*themes, is_free])
    assert min(seen[kind] for kind in ("double-threat", "waiting-move", "revival", True, False)) >= 3, seen


@pytest.mark.slow
@pytest.mark.parametrize("theme", THEMES)
def test_a_theme_is_composed_and_verify_names_it(run, brute, theme):
    made = run(f"compose --json --time-limit 0 --count 2 --theme {theme} {REQUESTS[theme]}")
    assert made.exit_code == 0
    for text in made.stdout.splitlines():
        setup = parse_setup(text)
        question, key = setup.puzzle()
        report, puzzle = (
            verify(setup.position, question, key, budget=Budget(None)),
            brute(setup.position, question),
        )
        assert report.verdict == puzzle.verdict(key) == "sound"
        assert theme in report.themes
        assert list(report.themes) == json.loads(text)["themes"]
        assert set(report.themes) == set(defined_themes(puzzle, report.lines[0]))


def test_no_duals_means_none_against_any_defence(brute):
    def duals(count, **taste):
        made = islice(compose(preset("simple", 6, players=3), seconds=None, **taste), count)
        return [has_dual(brute(puzzle.position, puzzle.question).after(puzzle.key)) for puzzle in made]

    assert any(duals(1, theme="double-threat"))
    assert duals(6, duals=False) == [False] * 6


def test_where_there_is_no_fork_no_placement_makes_two_threats():
    rng, seen = random.Random(7), Counter()
    for _ in range(80):
        rules = random_rules(rng, win="line", stuck="eliminate", sides=(3, 4))
        for before, after in pairwise(random_game(rng, rules, 8)[0]):
            was, now = (
                {way.cells for way, wins in placements_of(at, before.turn).items() if wins}
                for at in (before, after)
            )
            seen[has_fork(rules), not was and len(now) > 1] += 1
    assert not seen[False, True]
    assert min(seen[True, True], seen[False, False]) >= 10, seen


def test_a_double_threat_that_may_be_ignored_is_a_dual(brute):
    made = next(compose(preset("simple", 6, players=2), theme="double-threat", seconds=None))
    after = brute(made.position, made.question).after(made.key)
    with open_engine("search") as engine:
        assert has_dual(after) and not is_free_of_duals(PuzzleNode(*after, engine, Budget(None)))
