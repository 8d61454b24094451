"""`compare`, and what it shares with `simulate`: workers, the time limit and Ctrl-C."""

import csv
import json
import subprocess
import sys
from pathlib import Path
from xml.etree import ElementTree

import pytest
from click.testing import CliRunner

from huandoku.cli import process
from huandoku.cli.main import huandoku
from huandoku.solver.players.counts import Statistics

SMALL = ["--size", "4", "--games", "12", "--playouts", "10", "--strength", "random"]


@pytest.fixture(autouse=True)
def _in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def run(*words, status=0):
    result = CliRunner().invoke(huandoku, words)
    assert result.exit_code == status, result.output
    return result


def objects(result):
    return [json.loads(line) for line in result.stdout.splitlines()]


def test_each_object_has_the_keys_of_simulate_and_the_shares():
    varied = ["--vary", "players=2,17", "--vary", "number_limit=1 1 1,1 1 2"]
    first, second, *bad = objects(run("compare", *SMALL, *varied, "--json", status=2))
    alone = objects(run("simulate", *SMALL, "--players", "2", "--json"))[0]
    assert alone.items() <= first.items() and second["settings"] == {"players": 2, "number_limit": [1, 1, 2]}
    for name in ("decisive", "imbalance", "idle", "skill"):
        low, high = second[f"{name}_interval"]
        assert 0 <= low <= second[name] <= high <= 1
    assert first["value"] == {"winner": None, "turns": None}
    assert [set(row) for row in bad] == [{"settings", "error"}] * 2


def test_the_table_calls_noise_noise():
    same = run("compare", *SMALL, "--vary", "pieces=4,5", "--games", "30", "--sample", "4").stdout
    assert "Between random seats, none of the 2 rule sets" in same and "noise (0-" in same
    apart = run("compare", *SMALL, "--games", "80", "--sample", "4", "--vary", "line=1,4").stdout
    assert "most often with line=1" in apart and ", seat 1" in apart and "seat 1 wins in 1 turn" in apart


def test_the_headline_names_the_only_rule_set_that_was_played():
    printed = run("compare", *SMALL, "--vary", "line=2,99", "--games", "8", "--sample", "2", status=2).stdout
    assert "with line=2, the only rule set that was played" in printed.partition("\n")[0]


def test_rules_files_are_rows_and_their_names_stay_text():
    names = ["=<b>&.toml", "two.toml"]
    for name, seats in zip(names, (2, 3), strict=True):
        Path(name).write_text(f"line = 2\nplayers = {seats}\n")
    files = ["--csv", "r.csv", "--svg", "r.svg", "--html", "r.html"]
    rows = objects(run("compare", *names, "gone.toml", *SMALL, *files, "--json", status=2))
    assert [len(row.get("wins", ())) for row in rows] == [2, 3, 0] and rows[1]["settings"]["players"] == 3
    by_option = objects(run("compare", "--rules", names[0], "--rules", names[1], *SMALL, "--json"))
    assert [row["settings"] for row in by_option] == [{"players": 2}, {"players": 3}]
    with open("r.csv", newline="", encoding="utf-8-sig") as stream:
        sheet = list(csv.DictReader(stream))
    assert sheet[0]["file"] == "'=<b>&.toml" and float(sheet[1]["idle"]) == rows[1]["idle"]
    assert "cannot read" in sheet[2]["error"]
    assert names[0] in "".join(ElementTree.parse("r.svg").getroot().itertext())
    assert "=&lt;b&gt;&amp;" in (page := Path("r.html").read_text()) and "<b>" not in page


@pytest.mark.parametrize(
    "line",
    [
        "--vary players", "--vary players=", "--vary players=2,x", "--vary plyers=2", "--vary within=1,2",
        "--vary line=2 --vary Line=3", "--strength clever", "--csv .", "a.toml --csv a.toml",
        "--vary rows=1,2,3,4,5,6,7 --vary line=1,2,3,4,5,6,7 --vary pieces=1,2,3,4,5,6,7",
    ],
)  # fmt: skip
def test_bad_options_get_one_sentence_and_no_game(line):
    result = run("compare", *line.split(), "--games", "1000000000", status=2)
    assert len(result.output.splitlines()) == 1


@pytest.mark.slow
def test_workers_give_the_same_answer_as_threads():
    words = ["compare", *SMALL, "--vary", "players=2,3", "--strength", "greedy", "--json"]
    spread = subprocess.run(
        [sys.executable, "-m", "huandoku", *words, "--jobs", "2"], capture_output=True, text=True
    )
    assert spread.stdout == run(*words).stdout


def test_a_rule_set_that_runs_out_of_time_is_unknown():
    for form in (["--json"], ["--html", "r.html", "--csv", "r.csv"]):
        result = run("compare", "--games", "1000000000", "--time-limit", "0.000001", *form, status=3)
        assert '"value": "unknown"' in result.stdout or "no game was finished in time" in result.stdout


def test_what_was_not_measured_is_null_or_an_empty_cell():
    Path("规则.toml").write_text("size = 4")
    line = "compare 规则.toml --time-limit 0.000000001 --json --csv r.csv --svg r.svg"
    (answer,) = objects(run(*line.split(), status=3))
    assert Path("r.csv").read_bytes().startswith(b"\xef\xbb\xbf")
    (cells,) = csv.DictReader(Path("r.csv").read_text("utf-8-sig").splitlines())
    assert (cells["file"], cells["games"]) == ("规则.toml", "0")
    for name in ("decisive", "imbalance", "idle", "skill", "idle_undecided", "thought_pays"):
        assert answer[name] is answer.get(f"{name}_interval") is None
        assert cells[name] == cells.get(f"{name}_low", "") == cells["wins_1"] == ""


def test_games_that_were_stopped_are_named_in_the_headline():
    assert "--max-plies stopped 12 of the 12 games" in run("compare", *SMALL, "--max-plies", "2").stdout


@pytest.mark.parametrize(
    "command", ["simulate --svg a", "compare --strength random --vary players=2,3 --svg a --html b --csv c"]
)
def test_ctrl_c_reports_what_was_played_and_keeps_old_files(command, monkeypatch):
    for name in "abc":
        Path(name).write_text("old")

    def add(self, other, add=Statistics.add):
        add(self, other)
        if self.games > 1000 and not process.interrupted.is_set():
            process._interrupt()

    monkeypatch.setattr(Statistics, "add", add)
    monkeypatch.setattr(process, "interrupted", type(process.interrupted)())
    (answer,) = objects(run(*command.split(), "--size", "4", "--games", "1000000000", "--json", status=3))
    assert answer["verdict"] == "unknown" and answer["games"] == sum(answer["wins"]) + answer["nobody"] > 0
    assert [Path(name).read_text() for name in "abc"] == ["old"] * 3
