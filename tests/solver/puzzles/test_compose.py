"""Composed puzzles are sound, distinct and repeatable, and the search stops honestly."""

import json
import random
from contextlib import suppress
from itertools import islice, product

import pytest

from huandoku.formats.record import replay
from huandoku.game.errors import Refused
from huandoku.game.position import Position
from huandoku.game.presets import preset
from huandoku.solver.budget import Budget
from huandoku.solver.facts.canonical import canonical_key
from huandoku.solver.puzzles import composer as composing
from huandoku.solver.puzzles.compose import compose
from huandoku.solver.puzzles.grading import GRADES
from huandoku.solver.puzzles.ideas import idea_of, task_of
from huandoku.solver.puzzles.obstacles import obstacle, own_win_obstacle
from huandoku.solver.puzzles.varied import compose_varied
from support.games import random_game, random_rules


@pytest.mark.slow
def test_puzzles_of_any_rule_set_are_sound_by_brute_force(monkeypatch, brute):
    monkeypatch.setattr(composing, "MOST_BARREN_GAMES", 3)
    monkeypatch.setattr(composing, "REWRITES", 15)
    rng, goals = random.Random(1), []
    for _ in range(220):
        rules = random_rules(rng)
        goal, side = rng.choice(["win", "eliminated"]), rng.choice([None, None, "everyone", [1]])
        with suppress(Refused):
            for puzzle in islice(compose(rules, goal, rng.randint(0, 2), side=side, budget=Budget(0, 1)), 2):
                assert replay(Position.start(rules), map(str, puzzle.moves)) == (
                    puzzle.position,
                    puzzle.moves,
                )
                assert brute(puzzle.position, puzzle.question).verdict(puzzle.key) == "sound"
                goals.append(goal)
    assert min(goals.count("win"), goals.count("eliminated")) >= 5


@pytest.mark.slow
def test_what_is_refused_has_no_sound_puzzle(puzzles):
    refused = 0
    for puzzle, _ in puzzles(3, 200, unsolvable=0.3):
        (position, question), within = puzzle, puzzle.question.within
        is_own_win = (question.goal, question.side) == (
            "win",
            {position.turn},
        ) and question.player == position.turn
        reason = obstacle(position.rules, question.goal, within) or (
            is_own_win and own_win_obstacle(position.rules, within)
        )
        if reason and question.settled(position) is None:
            refused += 1
            assert puzzle.verdict() != "sound", reason
    assert refused >= 10


@pytest.mark.slow
@pytest.mark.parametrize(
    "asked",
    [
        "--game suits --size 6 --players 2",
        "--game suits --players 3",
        "--game pasture --size 9",
        "--game pasture --size 9 --within 1",
        "--game pasture --size 9 --goal eliminated",
        "--size 4 --players 2 --set directions=straight --set last_seat=wins",
        "--game pasture --size 4 --players 2 --set last_seat=wins",
        "--size 6 --players 2 --set directions=straight --set number_limit=3,3,2",
        "--size 4 --players 2 --set regions=aaab,acbb,ccdb,cddd",
    ],
)
def test_steered_games_find_the_rare_puzzles(run, asked):
    made = run(f"compose --json --time-limit 0 {asked}")
    assert json.loads(run("verify - --json --brief", input=made.stdout).stdout)["verdict"] == "sound"


def test_where_only_boxes_matter_a_placement_always_has_a_twin():
    rng, refused = random.Random(2), 0
    for size, players, suits in product((4, 6, 9), (2, 4), ("metal", "metal wood", "metal wood fire earth")):
        rules = preset("pasture", size, players=players, pieces=4, suits=tuple(suits.split()))
        if own_win_obstacle(rules, 2):
            refused += 1
            for position in random_game(rng, rules, 60)[0]:
                for room, unit in product(position.open_cells(position.turn), rules.geometry.units):
                    assert unit.kind != 2 or (room & unit.cells).bit_count() != 1
    assert refused == 4


def test_the_seed_alone_decides():
    def first(**options):
        return list(islice(compose(preset("simple", 4, players=2), **options), 2))

    assert first(seed=3) == first(seed=3, engine="sat") == first(seed=3, budget=Budget(0, 0))
    assert first(seed=3) != first(seed=-3)


def test_a_small_game_runs_out_of_puzzles_and_none_is_a_mirror_image_of_another():
    puzzles = list(compose(preset("mnk", 3, rows=2, players=3, line=2), within=1))
    assert 3 < len(puzzles) == len({canonical_key(puzzle.position, any_seat=True) for puzzle in puzzles})


@pytest.mark.parametrize("difficulty", ["easy", "medium", "hard"])
def test_a_grade_can_be_asked_for(difficulty):
    assert next(compose(preset("simple"), seed=1, difficulty=difficulty)).difficulty == difficulty


@pytest.mark.parametrize("form", ["--json", ""])
@pytest.mark.parametrize("asked", ["--within 2", "--players 3 --goal eliminated --player 2"])
def test_verify_reads_them_back(run, form, asked):
    made = run(f"compose --size 6 --count 4 --seed 1 {asked} {form}")
    checked = run("verify - --json --brief", input=made.stdout)
    assert (made.exit_code, checked.exit_code) == (0, 0)
    assert [json.loads(line)["verdict"] for line in checked.stdout.splitlines()] == ["sound"] * 4


@pytest.mark.parametrize(
    ("options", "status", "message"),
    [
        ("--within 0", 2, "a win takes at least one turn"),
        ("--within 0 --goal eliminated", 2, "takes at least one"),
        ("--within -1", 2, "within must be 0 or more"),
        ("--within 1000000", 2, "that many turns"),
        ("--game mnk --goal eliminated", 2, "no seat is ever eliminated"),
        ("--players 1 --goal eliminated", 2, "this side has no seat"),
        ("--size 4 --set line=4 --set box=4,4", 2, "no seat can ever win"),
        ("--game mnk --set rows=2 --within 3", 3, "Found 0 of 1 puzzle: no more turn up"),
        ("--theme double-threat", 2, "no placement makes two threats at once"),
        ("--theme raid", 2, "no seat raids"),
        ("--theme revival", 2, "no seat is revived"),
        ("--theme waiting-move --within 1", 2, "needs a bound of 2"),
        ("--theme opened-line --goal eliminated", 2, "belongs to a win"),
        ("--game pasture --size 6", 2, "a win needs a bound of 3 or more"),
        ("--game pasture --time-limit 0.1", 3, "the time or the memory ran out"),
    ],
)
def test_an_honest_stop(run, options, status, message):
    result = run(f"compose --json {options}")
    assert (result.exit_code, result.stdout) == (status, "")
    assert message in result.stderr + str(result.exception)


@pytest.mark.slow
def test_a_run_gives_new_ideas_before_it_repeats_one():
    puzzles = islice(compose(preset("simple"), "eliminated", seed=1, seconds=None), 10)
    assert len(set(map(idea_of, puzzles))) == 10


@pytest.mark.slow
def test_twenty_varied_puzzles_for_nine_seats(run):
    made = run("compose --varied --count 20 --seed 7 --json --time-limit 0")
    stated = list(map(json.loads, made.stdout.splitlines()))
    checked = run("verify - --json --brief --time-limit 0", input=made.stdout)
    grades = [json.loads(line)["difficulty"] for line in checked.stdout.splitlines()]
    assert (made.exit_code, checked.exit_code, len(stated)) == (0, 0, 20)
    assert grades == [puzzle["difficulty"] for puzzle in stated] == sorted(grades, key=GRADES.get)
    assert set(grades) == set(GRADES)
    assert sum("themes" in puzzle for puzzle in stated) >= 8
    assert len({(puzzle["goal"], puzzle["within"]) for puzzle in stated}) >= 3


@pytest.mark.slow
def test_a_varied_collection_is_repeatable_and_keeps_to_what_is_given():
    def made():
        return list(compose_varied(preset("simple", 6), 3, goal="eliminated", side="others", seconds=None))

    puzzles = made()
    assert puzzles == made()
    assert set(map(task_of, puzzles)) == {("eliminated", False, within) for within in (1, 2, 3)}


@pytest.mark.parametrize(
    ("options", "status", "message"),
    [
        ("--theme raid", 2, "no seat raids"),
        ("--game pasture --time-limit 0.001", 3, "the time or the memory ran out"),
        ("--count 0", 0, ""),
    ],
)
def test_a_varied_run_stops_honestly_too(run, options, status, message):
    result = run(f"compose --varied --json {options}")
    assert (result.exit_code, result.stdout) == (status, "")
    assert message in result.stderr + str(result.exception)


def test_a_blocked_cell_lets_the_cells_of_a_box_differ():
    assert own_win_obstacle(preset("pasture", 6), 2)
    assert not own_win_obstacle(preset("pasture", 6, blocked=("r1c1", "r2c2")), 2)
