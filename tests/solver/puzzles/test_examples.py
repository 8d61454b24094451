"""The examples do what they say, and the collections are sound and rightly graded."""

import json
import re

import pytest
from click.testing import CliRunner

from huandoku.api.positions import read_setups
from huandoku.cli.main import huandoku
from huandoku.game.presets import preset
from huandoku.solver.puzzles.grading import GRADES
from huandoku.solver.puzzles.themes import THEMES
from support.cases import ROOT

EXAMPLES = ROOT / "examples"
COMMANDS = re.findall(r"`huandoku (.*?)`", (EXAMPLES / "README.md").read_text(encoding="utf-8"))
COLLECTIONS = ("simple.jsonl", "suits.jsonl", "pasture.jsonl")


@pytest.mark.slow
@pytest.mark.parametrize("command", COMMANDS)
def test_each_command_says_yes_sound_or_solved(command, monkeypatch):
    monkeypatch.chdir(ROOT)
    result = CliRunner().invoke(huandoku, command.split())
    assert result.exit_code == 0, result.output


@pytest.mark.parametrize(
    "path", sorted(p for p in EXAMPLES.glob("*.*") if p.suffix not in (".md", ".py")), ids=lambda p: p.name
)
def test_each_file_names_a_command_of_the_readme(path):
    assert re.search(r"# Try: huandoku (.*)", path.read_text(encoding="utf-8"))[1] in COMMANDS


@pytest.mark.slow
@pytest.mark.parametrize("name", COLLECTIONS)
def test_a_collection_is_sound_and_runs_through_its_stated_grades(run, name):
    stated = list(map(json.loads, (EXAMPLES / "puzzles" / name).read_text().splitlines()))
    checked = run("verify --json --brief --time-limit 0", EXAMPLES / "puzzles" / name)
    grades = [json.loads(line)["difficulty"] for line in checked.stdout.splitlines()]
    assert checked.exit_code == 0
    assert grades == [puzzle["difficulty"] for puzzle in stated] == sorted(grades, key=GRADES.get)
    assert set(grades) == set(GRADES)
    assert {setup.position.rules for setup in read_setups(EXAMPLES / "puzzles" / name)} == {
        preset(name.removesuffix(".jsonl"))
    }


def test_the_themes_are_as_stated(run):
    path = EXAMPLES / "puzzles" / "themes.jsonl"
    for number, line in list(enumerate(path.read_text().splitlines()))[::4]:
        themes = json.loads(run("verify - --json --time-limit 0", input=line).stdout)["themes"]
        assert list(THEMES)[number // 4] in themes == json.loads(line)["themes"]


def test_each_line_of_the_script_is_a_request_that_compose_takes(run):
    requests = re.findall(r"^ +four (.*)", (EXAMPLES / "puzzles" / "make.sh").read_text(), re.MULTILINE)
    assert len(requests) * 4 == len((EXAMPLES / "puzzles" / "themes.jsonl").read_text().splitlines())
    assert [run(f"compose --count 0 {request}").exit_code for request in requests] == [0] * len(requests)
