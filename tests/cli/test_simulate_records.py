"""`simulate --records`: the saved games, replayed."""

import json
import signal
import threading
import time
from pathlib import Path

import pytest

import huandoku
from huandoku.api import records
from huandoku.solver.batches import AHEAD, in_batches
from huandoku.solver.budget import Budget, Undecided
from huandoku.web.records import game_json


def saved(path="games.jsonl"):
    return [json.loads(line) for line in Path(path).read_text().splitlines()]


def replayed(answer, path="games.jsonl", opening=0):
    """Check that the file's games are those that the answer counts."""
    games = list(huandoku.read_setups(path))
    winners, lengths = [game.position.winner for game in games], [len(g.record) - opening for g in games]
    assert len(games) == answer["games"] > 0
    assert [winners.count(seat) for seat in games[0].start.rules.seats] == answer["wins"]
    assert [min(lengths), max(lengths)] == [answer["lengths"]["min"], answer["lengths"]["max"]]
    assert round(sum(lengths) / len(games), 1) == answer["lengths"]["mean"]
    assert sum(not game.position.is_over for game in games) == answer["unfinished"] + answer["repeated"]
    expected = [keys["expect"] for keys in saved(path)]
    assert [each["winner"] for each in expected] == winners
    for ending in ("unfinished", "repeated"):
        assert sum(each["ending"] == ending for each in expected) == answer[ending]
    return games


@pytest.mark.parametrize(
    ("options", "count"),
    [
        ("--game simple", 40),
        ("--game suits --strength greedy,random --set revival=never", 20),
        ("--game pasture --max-plies 300", 6),
        ("--game pasture --size 4 --players 2 --max-plies 40", 60),
        ("--size 4 --players 3 --strength strong,greedy --playouts 10", 10),
    ],
)
def test_the_records_are_the_games_that_are_counted(cli, options, count):
    line = f"simulate {options} --games {count} --seed 4 --json"
    result = cli(f"{line} --records games.jsonl")
    assert result.stdout == cli(line).stdout and f"Saved {count} games in games.jsonl." in result.stderr
    assert [game.id for game in replayed(result.answers[0])] == list(range(1, count + 1))
    assert [answer["verdict"] for answer in cli("check games.jsonl --json").answers] == ["yes"] * count


def test_records_start_where_their_positions_do(cli):
    board = ["1 . . .", ". . 2 .", ". . . .", ". . . ."]
    named = {"id": "甲", "players": 2, "board": board, "turn": 2, "names": ["Ann", "Bo"], "moves": ["r4c4"]}
    line = "simulate --games 3 --moves r3c2 --json --records games.jsonl"
    assert cli(line, named, {"sizes": 4}, {"size": 4, "players": 3, "line": 2}).exit_code == 2
    games = list(huandoku.read_setups("games.jsonl"))
    assert [game.id for game in games] == [1, 2, 3, 4, 5, 6]
    assert games[1].note == "甲: game 2, seed 0, seats random, random" and games[1].names == ("Ann", "Bo")
    assert games[1].start == huandoku.parse(players=2, board=board, turn=2)
    assert list(map(str, games[1].record[:2])) == ["r4c4", "r3c2"]
    assert games[5].start == huandoku.parse(size=4, players=3, line=2) and games[5].record[0].text == "r3c2"
    assert [len(game_json(game)["plies"]) for game in games] == [len(game.record) for game in games]
    reviews = cli("review games.jsonl --json").answers
    assert [(each["id"], len(each["plies"])) for each in reviews] == [(g.id, len(g.record)) for g in games]
    won = [answer["verdict"] == "yes" for answer in cli("reach games.jsonl --where won(1) --json").answers]
    assert won == [game.position.winner == 1 for game in games]


def test_workers_write_the_same_file(cli, start):
    line = "simulate --size 4 --games 500 --json --records"
    assert start(f"{line} far --jobs 2").communicate()[0].decode() == cli(f"{line} near").stdout
    assert saved("far") == saved("near") and len(saved("far")) == 500


def test_a_time_limit_keeps_what_is_counted(cli):
    result = cli("simulate --size 4 --games 1000000000 --time-limit 0.3 --json --records games.jsonl")
    if result.answers[0]["games"]:
        replayed(result.answers[0])
    assert result.exit_code == 3 and len(saved()) == result.answers[0]["games"]


@pytest.mark.parametrize("jobs", [1, 2])
def test_games_are_written_as_they_end_and_ctrl_c_keeps_them(start, tmp_path, jobs):
    path, patience = tmp_path / "games.jsonl", time.monotonic() + 120
    process = start(f"simulate --size 4 --games 1000000000 --json --records games.jsonl --jobs {jobs}")
    while not path.exists() or path.stat().st_size < 10_000:
        assert time.monotonic() < patience
        time.sleep(0.01)
    process.send_signal(signal.SIGINT)
    ids = [game.id for game in replayed(json.loads(process.communicate()[0]), path)]
    assert process.returncode == 130 and ids == sorted(set(ids))


def test_a_slow_batch_holds_the_rest_back_and_does_not_lose_them():
    budget, begun, others_done = Budget(None, threads=2), [], threading.Semaphore(0)

    def work(batch, share):
        begun.extend(batch)
        if batch[0]:
            others_done.release()
            return list(batch)
        for _ in range(2 * AHEAD - 1):
            others_done.acquire()
        time.sleep(0.2)
        budget.cancel()
        raise Undecided

    assert list(in_batches(work, range(10**6), budget, in_order=True)) == [[1], [2], [3]]
    assert sorted(begun) == [0, 1, 2, 3]


@pytest.mark.parametrize(
    ("options", "fault"),
    [
        ("in.txt --records in.txt", "--records would overwrite in.txt, which is an input"),
        ("--rules in.txt --records ./in.txt", "which is an input"),
        ("--records in.txt --svg in.txt", "which is the file of --records"),
        ("--records .", "--records needs the name of a file"),
        ("--records no/such", "cannot write no/such: No such file"),
        ("missing.txt --records in.txt", "missing.txt"),
    ],
)
def test_no_file_is_lost(cli, options, fault):
    text = "size = 4\n" if "--rules" in options else "size: 4\n"
    Path("in.txt").write_text(text)
    result = cli(f"simulate {options}")
    assert (result.exit_code, result.stdout, Path("in.txt").read_text()) == (2, "", text)
    assert fault in result.stderr


def test_the_report_does_not_go_into_the_records(start, tmp_path):
    with open(tmp_path / "games.jsonl", "w") as file:
        errors = start("simulate --records games.jsonl", stdout=file).communicate()[1]
    assert b"standard output is games.jsonl, the file of --records" in errors


def test_a_game_too_long_to_read_back_is_pointed_out(cli, monkeypatch):
    monkeypatch.setattr(records, "MAX_BYTES", 100)
    assert "Game 1 is saved, but is too long" in cli("simulate --games 1 --records games.jsonl").stderr
