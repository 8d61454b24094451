"""`huandoku rules` words any rule set, and marks the readings that bear on it."""

import random
import re

import pytest

import huandoku
from huandoku.game.rules import SETTINGS
from support.games import random_rules


def settings_named(text):
    return re.findall(r"The setting (\w+) changes", text)


@pytest.mark.parametrize(
    ("game", "name", "settings", "readings"),
    [
        ("simple", "简单数独三子棋", ["elimination", "last_seat"], 3),
        ("suits", "复杂数独三子棋", ["elimination", "revival", "last_seat"], 4),
        ("pasture", "牧羊圈地博弈", ["players", "suit_scope", "last_seat"], 5),
        ("mnk", "", [], 0),
    ],
)
def test_the_named_games(cli, game, name, settings, readings):
    text = cli(f"rules --game {game}").stdout
    assert name in text and name in cli(f"rules --game {game} --lang zh").sentence
    assert settings_named(text) == settings and "has done so" not in text
    marks = [str(number) for number in range(1, readings + 1)]
    assert re.findall(r"\[(\d)\]", text) == marks + marks
    assert text == huandoku.rules_text(huandoku.preset(game)) + "\n"


def test_a_reading_that_was_changed_says_so(cli):
    text = cli("rules --set last_seat=wins").stdout
    assert "A seat also wins" in text and "has done so here: last_seat=wins" in text


def test_another_board_is_not_named_by_the_size_of_the_nearest_game(cli):
    board = "rules --set rows=5 --set columns=5 --set regions=aaabb,aabbb,cccdd,ccddd,eeeee"
    title = cli(board).stdout.splitlines()[0]
    assert "on a 5×5 board, with regions=" in title and "size" not in title
    assert "on a 6×9 board." in cli("rules --set rows=6").stdout


def test_the_four_table_settings(cli):
    text = cli("rules --size 4 --set shapes=XX/.X,X.X --set blocked=r1c2").stdout
    assert "    X X      X . X\n    . X\n" in text and "    .  #  .  .\n" in text and "diagonal" not in text
    text = cli("rules --game pasture --set raid_after=3 --set raid_size=1").stdout
    assert "After 3 take-backs in a row" in text and "chooses 1 piece of" in text


def test_any_rule_set_is_worded_and_its_json_reads_back(cli):
    rng = random.Random(1)
    rule_sets = [random_rules(rng) for _ in range(60)]
    answers = cli("rules --json", *(rules.settings() for rules in rule_sets)).answers
    assert len(answers) == 60
    for rules, keys in zip(rule_sets, answers, strict=True):
        assert keys.keys() >= set(SETTINGS) and huandoku.parse(**keys).rules == rules
        assert not re.search("[a-z]{2}", huandoku.rules_text(rules, lang="zh"))


@pytest.mark.slow
@pytest.mark.parametrize(
    ("game", "vary", "values"),
    [
        ("simple", "shapes=X./.X,X../..X X./.X", [["X./.X"], ["X../..X", "X./.X"]]),
        ("simple", "blocked=none,r1c1 r2c2", [[], ["r1c1", "r2c2"]]),
        ("pasture", "raid_after=1,3", [1, 3]),
        ("pasture", "raid_size=1,2", [1, 2]),
    ],
)
def test_compare_varies_them(cli, game, vary, values):
    line = (
        f"compare --game {game} --size 4 --games 4 --strength random --sample 1 --playouts 5 --max-plies 30"
    )
    answers = cli([*line.split(), "--time-limit", "1", "--json", "--vary", vary]).answers
    assert [answer["settings"] for answer in answers] == [{vary.partition("=")[0]: it} for it in values]
    assert not any("error" in answer for answer in answers)
