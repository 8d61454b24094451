"""Encodings, notices of idle settings, and suggestions, as the command line has them."""

import io
import json
import random
from dataclasses import replace
from pathlib import Path

import pytest

import huandoku
from huandoku.formats.rules_file import read_rules_file
from huandoku.formats.writer import position_keys, position_text
from huandoku.game.idle_settings import why_idle
from huandoku.game.presets import PRESETS, preset
from huandoku.game.rules import CHOICES, SETTINGS
from support.games import random_game, random_rules

NAMES = ["小明", "Zoë"]


@pytest.mark.parametrize(
    ("encoding", "name"), [("big5", "石頭"), ("koi8-r", "Иван"), ("gbk", "小"), ("utf-32-be", "Zoë")]
)
def test_an_encoding_can_be_named(cli, encoding, name):
    Path("game.txt").write_text(f"id: {name}\n", encoding)
    Path("rules.toml").write_text(f'note = "{name}"\n', encoding)
    (answer,) = cli(f"show game.txt --rules rules.toml --encoding {encoding} --json").answers
    assert answer["id"] == answer["note"] == name
    assert next(huandoku.read_setups("game.txt", encoding=encoding)).id == name
    assert list(huandoku.read("game.txt", encoding=encoding)) == [huandoku.parse()]


@pytest.mark.parametrize(
    ("encoding", "message"),
    [
        ("klingon", "not an encoding"),
        ("hex", "not an encoding"),
        ("utf-8", "line 1: "),
        ("utf-16", "not utf-16"),
    ],
)
def test_a_wrong_encoding_is_an_error(cli, encoding, message):
    result = cli(f"show - --encoding {encoding}", stdin="id: 第三题\n".encode("gb18030"))
    assert result.exit_code == 2 and message in result.stderr


@pytest.mark.parametrize("encoding", ["cp1252", "cp437", "gbk", "big5"])
def test_shown_names_read_back_from_any_output(start, encoding):
    keys = json.dumps({"players": 2, "names": NAMES, "id": "题😀", "note": "café"})
    shown, _ = start("show -", {"PYTHONIOENCODING": encoding}).communicate(keys.encode())
    (setup,) = huandoku.read_setups(io.BytesIO(shown))
    assert (list(setup.names), setup.id, setup.note) == (NAMES, "题😀", "café")


@pytest.mark.parametrize(
    ("game", "key", "value"),
    [
        ("simple", "directions", "all"),
        ("simple", "suit_limit", [2, 2, 2]),
        ("simple", "suit_limit", [3, 3, 3]),
        ("simple", "suit_scope", "player"),
        ("pasture", "line", 4),
        ("pasture", "elimination", "when-blocked"),
        ("mnk", "number_limit", [3, 3, 9]),
    ],
)
def test_an_idle_setting_is_pointed_out_however_it_is_given(cli, game, key, value):
    text = " ".join(map(str, value)) if isinstance(value, list) else str(value)
    Path("r.toml").write_text(f"{key} = {json.dumps(value)}")
    moves = ["moves", "--game", game, "--json"]
    for result in (
        cli([*moves, "--set", f"{key}={text}"]),
        cli([*moves, "--rules", "r.toml"]),
        cli([*moves, "-"], stdin=f"{key}: {text}"),
        cli(moves, {key: value}, {key: value}),
    ):
        assert result.stderr.count(f"The setting {key} has no effect: ") == 1
        assert result.answers[0]["count"] == cli(moves).answers[0]["count"]


@pytest.mark.parametrize(
    "line",
    [
        "--set line=3", "--set line=2", "--set directions=all --set number_limit=3,3,3",
        "--game suits --set suit_limit=2,2,2", "--game suits --set stuck=end --set revival=never",
    ],
)  # fmt: skip
def test_a_setting_in_force_has_no_notice(cli, line):
    assert not cli(f"moves {line}").stderr


def test_compare_points_out_a_setting_that_is_varied_in_vain(cli):
    Path("r.toml").write_text('note = "Иван"\nsize = 4\nplayers = 2\n', "utf-32-be")
    line = "compare r.toml --encoding utf-32-be --strength random --games 1 --sample 1 --jobs 1 --json"
    result = cli(f"{line} --vary directions=diagonal,all")
    assert [answer["games"] for answer in result.answers] == [1, 1]
    assert result.stderr.count("The setting directions has no effect") == 1


def test_a_key_of_a_question_that_is_not_asked(cli):
    assert "--set within has no effect on moves" in cli("moves --set within=2").stderr
    assert not cli("show --set within=2 --set key=r1c1").stderr


@pytest.mark.slow
def test_files_of_our_own_have_no_notices():
    for game, sizes in PRESETS.items():
        for size in sizes:
            rules = preset(game, size)
            assert not huandoku.parse_setup(json.dumps(rules.settings())).notices
            assert not huandoku.parse_setup(position_text(huandoku.Position.start(rules))).notices
    jigsaw = huandoku.parse(rows=5, columns=5, regions=[sign * 5 for sign in "ABCDE"], players=2, stuck="end")
    assert not huandoku.parse_setup(json.dumps(position_keys(jigsaw))).notices
    for path in (Path(__file__).parents[2] / "examples").glob("*.toml"):
        assert not huandoku.parse_setup(json.dumps(read_rules_file(str(path)))).notices


@pytest.mark.slow
def test_an_idle_setting_changes_no_game():
    rng, compared = random.Random(1), 0
    for _ in range(400):
        rules, other = random_rules(rng), random_rules(rng)
        for key in SETTINGS:
            usual = rng.choice(CHOICES[key]) if key in CHOICES else getattr(other, key)
            if usual != getattr(rules, key) and why_idle(rules, key, usual):
                positions, moves = random_game(rng, rules, 30)
                twin = huandoku.Position.start(replace(rules, **{key: usual}))
                for position, move in zip(positions, moves, strict=False):
                    assert twin.legal_moves() == position.legal_moves(), (rules, key, usual)
                    twin = twin.after(move)
                assert (twin.is_over, twin.winner) == (positions[-1].is_over, positions[-1].winner)
                compared += 1
    assert compared > 300


@pytest.mark.parametrize(
    ("line", "advice"),
    [
        *((f"moves --set {key}=1", "docs/formats.md lists the keys") for key in ("teams", "seats")),
        ("moves --set playres=1", "did you mean 'players'?"),
        ("moves --set cages=1", "lists the keys"),
        ("moves --set lien=1", "did you mean 'line'?"),
        ("moves --set sixe=1", "did you mean 'size'?"),
        ("sovle", "did you mean solve?"),
        ("remove", "--help` lists them"),
        ("moves --palyers 2", "did you mean --players?"),
        ("moves --seats 2", "--help lists the options"),
    ],
)  # fmt: skip
def test_a_suggestion_is_only_for_a_likely_slip(cli, line, advice):
    assert advice in cli(line).stderr


@pytest.mark.parametrize(("name", "resumed"), [("ids", 2), ("players", 1)])
def test_results_that_version_0_2_stored_for_a_table_resume(cli, name, resumed):
    """It read only the grids. An answer stands unless another column changes its position."""
    stored = Path(__file__).parents[1] / "formats" / "stored_tables"
    Path("out.jsonl").write_bytes((stored / f"{name}.out.jsonl").read_bytes())
    result = cli(["moves", str(stored / f"{name}.csv"), "--set", "turn=1", "--output", "out.jsonl", "--json"])
    assert f"({resumed} resumed)" in result.stderr
    assert [answer.get("id") for answer in result.answers] == [None, None if resumed == 2 else "b"]


@pytest.mark.parametrize(
    ("name", "encoding"),
    [
        *((name, "cp1252") for name in ("Hélène", "Inès", "Jörg", "Éloïse", "José")),
        *((name, "gb18030") for name in ("石頭", "玥玥", "開始", "小明", "A组")),
    ],
)
def test_one_name_is_enough_to_tell_the_encoding(name, encoding):
    (setup,) = huandoku.read_setups(io.BytesIO(f"players: 2\nnames: {name}, Ann\n".encode(encoding)))
    assert setup.names == (name, "Ann")


def test_a_mixed_file_has_an_error_and_no_wrong_letters():
    mixed = '{"id": "José"}\n'.encode() + '{"id": "André"}\n'.encode("cp1252")
    first, second = huandoku.read_setups(io.BytesIO(mixed))
    assert first.id == "José" and "line 2: the line is not text" in str(second)
