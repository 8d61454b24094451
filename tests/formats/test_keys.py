"""The vocabulary: its spellings, its precedence, and what a diagram leaves to be inferred."""

import json
import random
from dataclasses import replace

import pytest

from huandoku.formats.entry import Entry
from huandoku.formats.rules_file import parse_assignment, read_rules_file
from huandoku.formats.setup import build_setup
from huandoku.formats.turn import implied_turn
from huandoku.formats.writer import position_keys, position_text, setup_keys
from huandoku.game.errors import HuandokuError, Illegal, Unreadable
from huandoku.game.presets import preset
from support.cases import CASES, case_position, load_cases, played
from support.files import error_of, outcomes, position_of, setup_of, setup_text
from support.games import random_game, random_rules

GRID = "1 . . .\n. . . .\n. . 2 .\n. . . .\n"
DUEL = played(preset("simple", 4, players=2), "r1c1 r3c3")


def empty_grid(side, first="."):
    return first + " ." * (side - 1) + ("\n." + " ." * (side - 1)) * (side - 1)


@pytest.mark.parametrize(
    "text",
    [
        "players: 2\n" + GRID,
        "  PLAYERS :2  # two\nGame:Simple\nNumber Limit = [1, 1, 1]\nBox: 2x2\n\n" + GRID,
        "Ｐｌａｙｅｒｓ：２\nnumber-limit：1，1、1\n" + GRID,
        "players 2\nGame 1\n" + GRID,
        GRID + "players: 2\n",
        "size: 4x4\n" + GRID + "\nplayers: 2\ndoomed:\ngone: none\n",
        "size: 4\nplayers: 2\nmoves: 1. R1C1, 2. r3c3.",
        "size: 4\nplayers: 2\nMoves:\n1. r1c1\n2) r3c3!\n",
        "size: 4\nplayers: 2\nr1c1 r3c3\n",
        "players: 2\nmoves: r3c3\n" + GRID.replace("2", "."),
        '{"Size": "4", "players": 2.0, "moves": "r1c1,r3c3", "within": null, "expect": {"x": [1]}}',
        '// saved\n{\n  "size": 4, // small\n  "players": 2,\n  "moves": [\n"r1c1",\n"r3c3",\n],\n}\n',
        '[\n{\n"size": 4,\n"players": 2,\n"moves": ["r1c1", "r3c3"]\n}\n]',
        '{"size"：4，"players"：２，"moves"：["r1c1"，"r3c3"]}',
    ],
)
def test_spellings_of_one_position(text):
    assert position_of(text) == DUEL


@pytest.mark.parametrize("encoding", ["utf-8", "gb18030", "utf-16"])
@pytest.mark.parametrize(
    ("game", "written", "meant"),
    [
        ("suits", "1. R4C4:Rock, r1c1:剪刀", "r4c4:rock r1c1:scissors"),
        ("suits", "r4c4:石头", "r4c4:rock"),
        ("suits", "１．ｒ４ｃ４：布、r1c1 石头 2.r2c2 : P", "r4c4:paper r1c1:rock r2c2:paper"),
        ("pasture", "r1c1:木 r2c2:水", "r1c1:wood r2c2:water"),
        ("pasture", "r1c1金; r2c2 fire; r3c3:土", "r1c1:metal r2c2:fire r3c3:earth"),
    ],
)
def test_records_as_people_write_them(game, written, meant, encoding):
    assert position_of(f"game: {game}\nmoves: {written}\n".encode(encoding)) == played(preset(game), meant)


@pytest.mark.parametrize(
    ("text", "rules"),
    [
        (empty_grid(4), preset("simple", 4)),
        (empty_grid(9, "1"), preset()),
        (empty_grid(15), preset("pasture")),
        (empty_grid(6, "1R"), preset("suits", 6)),
        (empty_grid(9, "1水"), preset("pasture", 9)),
        ("players: 2\n" + empty_grid(4, "1m"), preset("pasture", 4, players=2)),
        ("game: suits\n" + empty_grid(6), preset("suits", 6)),
        ("game: mnk\n" + empty_grid(3), preset("mnk", 3)),
        ("suits: r p s\n" + empty_grid(6, "1r"), preset("simple", 6, suits=("rock", "paper", "scissors"))),
        ("rows: 4\ncolumns: 4\nbox: 2 2\n" + empty_grid(4), preset(rows=4, columns=4, box=(2, 2))),
    ],
)
def test_the_grid_decides_the_rule_set(text, rules):
    assert position_of(text).rules == rules


def test_the_later_source_wins(tmp_path):
    path = tmp_path / "rules.toml"
    path.write_text('# 规则\nGame = "suits"\nsize = 6\nplayers = 2\nline = 2\nwithin = 5\n', "utf-16")
    entry = Entry(keys={"players": 3, "line": 3, "moves": ["r1c1:rock"]})
    overrides = dict(map(parse_assignment, ["PLAYERS=4", "number_limit=2,2 1", "within=none"]))
    setup = build_setup(entry, defaults=read_rules_file(str(path)), overrides=overrides, moves="r1c2:p")
    assert setup.position == played(preset("suits", 6, players=4, number_limit=(2, 2, 1)), "r1c1:r r1c2:p")
    assert setup.within is None


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("playres: 3", "unknown key 'playres'; did you mean 'players'?"),
        ('{"withn": 3}', "did you mean 'within'?"),
        ("玩家: 3\n" + GRID, "unknown key"),
        ("players: 1000000000", "players must be a whole number from 1 to 16"),
        ("Turn 2\n" + GRID, "unknown key 'Turn 2'; did you mean 'turn'?"),
        ("players: two", "players must be a whole number, not 'two'"),
        ('{"players": true}', "players must be a whole number"),
        ('{"players": 2, "Players": 3}', "given twice"),
        ("players: 2\nplayers: 3\n" + GRID, "line 2: players is given twice"),
        ("moves: r1c1\nmoves: r2c2", "moves is given twice"),
        ("within: -1", "within must be 0 or more"),
        ("player: 10", "player names seat 10, and the seats are 1 to 9"),
        ("side: 0", "side names seat 0"),
        ("side: us", "side must be seats, or one of everyone"),
        ("goal: lose", "goal must be win or eliminated"),
        ("game: pasture\nstreak: 1 0", "one number for each of the 9 seats"),
        ("game: chess\n" + GRID, "there is no game 'chess'"),
        ("size: 6\n" + GRID, "the grid has 4 rows of 4 cells, and the rule set's board has 6 rows of 6"),
        (empty_grid(5), "set rows, columns and box"),
        ("players: 1\n" + GRID, "line 4: '2' in row 3, column 3, is a piece of seat 2"),
        ("game: simple\n" + empty_grid(4, "1r"), "has a suit, and this game has none"),
        ("game: pasture\n" + GRID, "m for metal, w for wood"),
        (GRID.replace("2", "3"), "do not settle whose turn it is"),
        ("moves: r1c1 r10c1", "move 2: r10c1 is off the 9×9 board"),
        (
            "players: 2\nmoves: r1c1 r5c5 r1c9",
            "move 3, r1c9, is not legal: seat 1 already has a piece in row 1",
        ),
        ("# nothing\n\n", "there is no position in it"),
        ("Dear reader", "is not a grid"),
        ("players: 2\nthe rest is lost", "line 2: 'the rest is lost' is not a grid"),
    ],
)
def test_what_cannot_be_read(text, message):
    assert message in error_of(text)


def test_header_lines_go_with_the_grid_that_they_touch():
    other = GRID.replace("2", ".")

    def turns(text):
        return [setup if isinstance(setup, str) else setup.position.turn for setup in outcomes(text)]

    assert turns(f"turn: 4\n{GRID}turn: 1\n{other}") == [4, 1]
    assert turns(f"{GRID}turn: 4\n\n{other}turn: 1\n") == [4, 1]
    assert turns(f"{GRID}\nturn: 1\n{other}") == [3, 1]
    assert turns(f"players: 2\n\nGrid 1\n{GRID}Grid 2\n{GRID}") == [1, 1]
    assert turns(f"size: 4\n{GRID}moves: r1c2\nsize: 4\n{other}") == [4, 2]
    assert turns("players: 2\nmoves: r1c1\n\nid: b\nplayers: 3\nmoves: r1c1 r2c2") == [2, 3]
    assert all("above or below" in message for message in turns(f"{GRID}\nturn: 1\n\n{other}"))
    assert "turn is given twice" in turns(f"turn: 4\n{GRID}turn: 1\n")[1]


def test_a_bad_line_of_json_is_an_error_in_place():
    good = '{"players": 2}'
    cut = ['{"players": 2, "moves": [', '{"players": 2, "moves": ["r1', "{", '{"players":']
    other = ["not json", "[1, 2]", "[]", "42", '"text"', "null", good + " x", '{"id": NaN}', "{players: 2}"]
    for bad in cut + other:
        for place in range(3):
            texts = [good, good]
            texts.insert(place, bad)
            failed = [isinstance(result, str) for result in outcomes("\n".join(texts))]
            assert failed == [index == place for index in range(3)], (bad, place)


@pytest.mark.parametrize("indent", [None, 0, 2])
def test_arrays_and_runs_of_json(indent):
    objects = [{"players": n, "moves": ["r1c1"], "note": '"}] # {', "expect": {"a": [1]}} for n in (1, 2, 3)]
    run = "\n".join(json.dumps(keys, indent=indent) for keys in objects)
    for text in (json.dumps(objects, indent=indent), run):
        assert [setup.position.rules.players for setup in outcomes(text)] == [1, 2, 3]
    assert "never closed" in outcomes(json.dumps(objects, indent=indent)[:-1])[-1]


def test_questions_and_puzzles():
    setup = setup_of("players: 3\nmoves: r1c1\nwithin: 2\nkey: R2C2")
    assert setup.question("win", "others").side == {1, 3}
    assert replace(setup, side=()).question("win", "everyone").side == frozenset()
    question, key = setup.puzzle()
    assert (question.goal, question.player, question.side, key.text) == ("win", 2, {2}, "r2c2")
    assert replace(setup, goal="eliminated", player=3).puzzle()[0].side == {1, 2}
    for change in ({"goal": "eliminated"}, {"key": "r0c0"}):
        with pytest.raises(Unreadable):
            replace(setup, **change).puzzle()


@pytest.mark.slow
@pytest.mark.parametrize(
    "name", [path.stem for path in sorted(CASES.glob("*.jsonl")) if path.stem != "reachable"]
)
def test_cases_are_the_same_from_records_and_diagrams(name):
    for case in load_cases(name):
        setup = setup_of(json.dumps(case))
        assert setup.position == case_position(case)
        for text in (setup_text(setup), json.dumps(setup_keys(setup))):
            again = setup_of(text)
            assert (again.position, again.key, again.depth) == (setup.position, setup.key, setup.depth)
            assert again.question("win", "self") == setup.question("win", "self")


@pytest.mark.slow
def test_any_position_of_any_rule_set_reads_back():
    rng = random.Random(2)
    for _ in range(150):
        rules = random_rules(rng, (1, 1, 2, 3, 4, 5, 6, 9, 16, 25), players=rng.choice([1, 2, 3, 10, 16]))
        position = random_game(rng, rules, rng.choice([0, 5, 20, 50]))[0][-1]
        text = position_text(position)
        assert [setup.position for setup in outcomes(f"{text}\n{text}")] == [position] * 2, text
        assert position_of(json.dumps(position_keys(position))) == position


@pytest.mark.parametrize(
    "note", ["plain", "No. #3, 第三题：难", " a\nb # c ", '"', "", "\x1b[31m", "#1", "a: b;"]
)
def test_a_note_reads_back(note):
    setup = setup_of(json.dumps({"note": note, "id": note}))
    assert setup_of(setup_text(setup)) == setup


def test_an_inferred_turn_is_that_of_the_game():
    rng, settled = random.Random(3), 0
    for _ in range(400):
        rules = random_rules(rng, stuck=rng.choice(["eliminate", "end"]), revival="never")
        rules = (
            replace(rules, revival="once", elimination="own-turn")
            if rules.stuck == "eliminate" and rng.random() < 0.5
            else rules
        )
        for position in random_game(rng, rules, 60)[0]:
            turn = implied_turn(replace(position, turn=1))
            won_by_placing = position.winner and position.shows_win(position.winner)
            assert turn in (None, position.turn) or (position.is_over and not won_by_placing)
            assert turn or position.spent
            settled += turn is not None
    assert settled > 2000


def test_faults_come_before_an_unsettled_turn_and_not_for_givens():
    entry = Entry(keys={"board": ["3 3 . .", ". . . .", ". . . .", "3 . . ."]})
    with pytest.raises(Illegal) as raised:
        build_setup(entry)
    assert len(raised.value.faults) == 3
    assert build_setup(entry, givens_only=True).position.cells(3).bit_count() == 3


@pytest.mark.parametrize(
    "content", ["game: suits", "line = ", "box = [[2], [2]]", "lien = 3", "[rules]\nline = 3"]
)
def test_a_bad_rules_file_is_named(tmp_path, content):
    (tmp_path / "r.toml").write_text(content)
    with pytest.raises(HuandokuError, match=r"r\.toml: "):
        read_rules_file(str(tmp_path / "r.toml"))
