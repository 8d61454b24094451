"""play, simulate and litany, as a user runs them."""

import json
import random
import re
import subprocess
import sys
from pathlib import Path
from xml.etree import ElementTree

import pytest
from click.testing import CliRunner

from huandoku.cli.main import huandoku
from huandoku.formats.record import play
from huandoku.formats.writer import position_keys, position_text
from huandoku.game.litany import litany
from huandoku.game.moves import parse_move
from huandoku.game.position import Position
from huandoku.game.presets import preset
from huandoku.solver.budget import Budget
from huandoku.solver.players.simulation import Simulation
from support.games import random_position, random_rules

TWO_PEOPLE = "play --game mnk --human 1,2"
#: One seat with three pieces on two cells: it takes one back and puts it down for ever.
ENDLESS = (
    "--game pasture --players 1 --set rows=1 --set columns=2 --set box=1,1 --set pieces=3 --set suits=none"
)


@pytest.fixture(autouse=True)
def in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def run(line, typed="", status=0):
    result = CliRunner().invoke(huandoku, line.split(), input=typed, catch_exceptions=False)
    assert result.exit_code == status, result.output
    return result.stdout if status != 2 else result.stderr


def echoed(text):
    return re.findall(r"^\d+\. Seat \d+ plays (\S+)\.", text, re.MULTILINE)


def test_two_people_play_to_the_end_with_mistakes():
    text = run(TWO_PEOPLE, "r1c1\nr1c1\nbanana\n\nr9c9\npass\nR2C1\nr1c2\nr2c2 r3c3\nｒ２ｃ２\nr1c3\nr3c3\n")
    assert echoed(text) == ["r1c1", "r2c1", "r1c2", "r2c2", "r1c3"]
    faults = re.findall("Try again: (.*)", text)
    causes = ["already holds", "not a move", "off the 3×3 board", "can place", "not one move", "has ended"]
    assert all(cause in fault for cause, fault in zip(causes, faults, strict=True))
    assert "Game over: seat 1 wins." in text


@pytest.mark.parametrize(
    "typed", ["", "quit\nr1c1\n", b"\xff\x00\x1b[2J\n", "x" * 100_000 + " r1c1\n", "why\nsave /\nsave! /\n"]
)
def test_leaving_and_nonsense_exit_0_without_a_move(typed):
    text = run("play --strength random", typed)
    assert not echoed(text) and "\x1b" not in text and len(text) < 5000


def test_why_names_the_pieces_that_close_a_cell():
    text = run("play --players 2 --human all", "r4c4\nr1c1\nwhy r4c9\nwhy r3c5\n")
    assert "r4c9 is closed to seat 1: seat 1 already has a piece in row 4 (r4c4)." in text and " 1*" in text
    assert "r3c5 is open to seat 1.\nIt lies on 1 open line of seat 1." in text
    text = run("play --game pasture --size 4 --human all", "r1c1 金\nwhy r1c4\n")
    assert "For metal, r1c4 is closed to seat 2: row 1 already has a metal piece (r1c1)." in text
    assert "For wood, r1c4 is open to seat 2." in text


def test_a_hint_finds_the_forced_win():
    text = run(TWO_PEOPLE, "r1c1\nr1c2\nr2c2\nr3c3\nhint\n")
    assert re.search(r"Hint: r[23]c1\. Seat 1 wins in 1 more turn\.", text)


def test_undo_goes_back_to_the_last_choice_and_a_seed_repeats_the_replies():
    text = run("play --players 3 --strength random --seed 4", "undo\nr4c4\nundo\nr4c4\n")
    moves = echoed(text)
    assert "no move of yours" in text and len(moves) == 6 and moves[:3] == moves[3:]
    assert echoed(run("play --players 3 --strength random --seed 4", "r4c4\n")) == moves[:3]
    assert echoed(run("play --players 3 --strength random --seed 5", "r4c4\n")) != moves[:3]


@pytest.mark.slow
def test_any_game_is_echoed_in_full_and_saved_to_read_back():
    rng = random.Random(0)
    for number in range(60):
        position = random_position(rng, random_rules(rng))
        Path("start.txt").write_text(position_text(position))
        name, first = f"{number}.{rng.choice(['txt', 'json'])}", next(position.generate_moves(), "")
        text = run(
            f"play start.txt --human {position.turn} --strength greedy --max-plies 30",
            f"{first}\nsave {name}",
        )
        for move in echoed(text):
            position = play(position, parse_move(position.rules, move))
        assert json.loads(run(f"show {name} --json")) == position_keys(position)


def test_save_destroys_nothing_unasked():
    Path("game.txt").write_text("precious")
    text = run(TWO_PEOPLE, "r2c2\nsave game.txt\nsave\n")
    assert "game.txt exists" in text and Path("game.txt").read_text() == "precious"
    assert echoed(run("play game-2.txt --human 1,2", "undo\nr1c1\nsave! game.txt\n")) == ["r1c1"]
    assert Path("game.txt").read_text().endswith("moves: r1c1\n")


def test_a_person_raids_without_a_list_of_raids():
    game = Simulation(Position.start(preset("pasture")), ("random",) * 9).game(0, Budget(None))
    position, move = next(
        pair for pair in zip(game.earlier, game.moves, strict=True) if pair[1].kind == "raid"
    )
    Path("raid.txt").write_text(position_text(position))
    first, second, third = map(position.rules.geometry.name, move.cells)
    text = run("play raid.txt --human all", f"moves\nraid {first}\nraid {third} {first}, {second}\n")
    assert "exactly 3" in text and echoed(text)[0] == move.text and len(text) < 8000


def test_the_third_occurrence_ends_play_and_simulations():
    text = run(f"play {ENDLESS}", "r1c1\n" + "r1c2\nback r1c2\n" * 5)
    assert len(echoed(text)) == 6 and "third time, so nobody wins" in text
    text = run(f"play {ENDLESS}", "r1c1\n" + "r1c2\nback r1c2\n" * 2 + "r1c2\nhint\nreview\n")
    assert "> hint\nTry again: the game has ended" in text and "> review\nGame over: the position" in text
    answer = json.loads(run(f"simulate {ENDLESS} --games 20 --json"))
    assert (answer["nobody"], answer["repeated"], answer["unfinished"]) == (20, 20, 0)


def test_computer_seats_stop_at_max_plies():
    text = run("play --game pasture --human nobody --strength random --max-plies 150")
    assert len(echoed(text)) == 150 and "unfinished" in text
    answer = json.loads(run("simulate --game pasture --games 2 --max-plies 150 --json"))
    assert (answer["nobody"], answer["unfinished"], answer["lengths"]["max"]) == (2, 2, 150)


@pytest.mark.parametrize(
    "line",
    [
        "play --human 10", "play --strength clever", "simulate --games 0", "simulate --max-plies -1",
        "simulate --players 2 --strength random,random,random", "simulate missing.txt", "simulate --svg .",
        "litany --pair a", "litany --pair a-b-c", "litany --pair a-a", "litany --operators -",
    ],
)  # fmt: skip
def test_bad_options_get_one_sentence(line):
    assert len(run(line, status=2).splitlines()) == 1


def test_random_tic_tac_toe_has_its_known_odds():
    answer = json.loads(run("simulate --game mnk --games 3000 --json"))
    # Exact: the first seat wins 737 of 1260 random games, the second 363, and 160 are drawn.
    intervals = [*answer["win_intervals"], answer["nobody_interval"]]
    assert all(
        low < exact / 1260 < high for (low, high), exact in zip(intervals, (737, 363, 160), strict=True)
    )
    assert sum(answer["wins"]) + answer["nobody"] == answer["games"] == 3000
    assert (answer["lengths"]["min"], answer["lengths"]["max"]) == (5, 9)


@pytest.mark.slow
@pytest.mark.parametrize(
    "options", ["--game suits --games 70", "--size 6 --players 3 --games 2 --strength strong,greedy"]
)
def test_a_seed_gives_the_same_answer_for_any_jobs(options):
    line = f"simulate {options} --seed 3 --json"
    spread = subprocess.run(
        [sys.executable, "-m", "huandoku", *line.split(), "--jobs", "2"], capture_output=True, text=True
    )
    assert spread.stdout == run(line)


def test_each_position_of_a_file_is_simulated_and_charted():
    Path("in.jsonl").write_text('{"id": "<a>", "size": 4}\n{"size": 5}\n{"game": "pasture", "size": 4}\n')
    result = CliRunner().invoke(
        huandoku, ["simulate", "in.jsonl", "--games", "30", "--json", "--svg", "c.svg"]
    )
    first, second, third = map(json.loads, result.stdout.splitlines())
    assert (result.exit_code, first["id"], third["games"]) == (2, "<a>", 30) and "error" in second
    assert "<a>: Of 30 games" in "".join(ElementTree.parse("c.svg").getroot().itertext())
    assert "Take-backs per game" in Path("c-3.svg").read_text()


def test_a_simulation_that_runs_out_of_time_is_unknown():
    answer = json.loads(run("simulate --games 1000000000 --time-limit 0.000001 --json", status=3))
    assert answer["verdict"] == "unknown" and answer["games"] == sum(answer["wins"]) + answer["nobody"]


def test_the_litany():
    questions = json.loads(run("litany --json"))["questions"]
    assert len(set(questions)) == 64 and "无于有能有？" in questions and run("litany").split() == questions
    questions = run("litany --pair 战，和 --operators 吃-困-奴-学-教-打-克-垄断").split()
    assert len(set(questions)) == 64 and questions[-1] == "和于和垄断和？"


def test_a_pair_may_be_written_as_one_word():
    assert litany("生死") == litany("生-死")


def test_a_position_that_cannot_be_simulated_keeps_its_id():
    result = CliRunner().invoke(huandoku, ["simulate", "-", "--json"], input='{"id": "q", "sizes": 4}\n')
    assert (result.exit_code, json.loads(result.stdout)["id"]) == (2, "q")
