"""Whatever the Chinese output writes can be typed, and so can the settings that are tables."""

import io
import json
import random

import pytest

from huandoku.api.positions import parse_setup
from huandoku.formats.keys import KEYS, key_name, read_keys
from huandoku.formats.record import parse_typed
from huandoku.formats.rules_file import parse_assignment, read_rules
from huandoku.formats.writer import position_keys, position_text, rules_keys
from huandoku.game.chinese import CHINESE_KEYS, CHINESE_WORDS, Choice, Key
from huandoku.game.errors import HuandokuError
from huandoku.game.moves import parse_move
from huandoku.game.presets import PRESETS, preset
from huandoku.game.rules import CHOICES
from huandoku.render.language import Voice
from support.games import random_game, random_rules

CHINESE = Voice("zh")


def test_every_key_and_word_has_a_name_that_reads_back():
    assert [key_name(CHINESE_KEYS[key]) for key in KEYS] == list(KEYS)
    assert all(tuple(CHINESE_WORDS[key]) == words for key, words in CHOICES.items())
    assert CHINESE_WORDS["game"].keys() == PRESETS.keys()
    for key in ("game", "side", "goal", *CHOICES):
        for word in CHINESE_WORDS[key]:
            assert read_keys({Key(key).chinese: Choice(word).chinese}) == {key: word}


@pytest.mark.slow
def test_random_games_read_back_in_chinese():
    rng, kinds = random.Random(1), set()
    for number in range(200):
        rules = (
            random_rules(rng) if number % 4 else random_rules(rng, stuck="retreat", raid_after=1, players=3)
        )
        positions, moves = random_game(rng, rules, 30)
        headers = []
        for key, value in rules_keys(rules).items():
            items = value if isinstance(value, list) else [value]
            headers.append(f"{Key(key).chinese}：{'、'.join(Choice(item).chinese for item in items) or '无'}")
        written = [CHINESE.word(move) for move in moves]
        assert [parse_move(rules, text) for text in written] == moves
        assert [parse_typed(rules, text) for text in written] == moves
        spaced = [text.replace("收回", "收回 ").replace("掠夺", "掠夺 ") for text in written]
        seats = [position.turn for position in positions]
        for record in (
            "着法：" + "，".join(written),
            "\n".join(f"{number}. {text}" for number, text in enumerate(spaced, 1)),
            "\n".join(f"第 {i + 1} 手：{seats[i]} 号 {text}" for i, text in enumerate(spaced)),
            "\n".join(f"{i + 1}. {seats[i]} 号走{text}。2 号已复活。" for i, text in enumerate(written)),
            "\n".join(f"{i + 1}. 小明走 {text}。" for i, text in enumerate(spaced)),
        ):
            assert parse_setup("\n".join([*headers, record])).record == tuple(moves)
        kinds.update(move.kind for move in moves)
    assert len(kinds) == 6


@pytest.mark.parametrize(
    ("typed", "move"),
    [
        ("撤子", "clear"),
        ("淘汰出局", "out"),
        ("收回：Ｒ１Ｃ１", "back:r1c1"),
        ("收回1 2", "back:r1c2"),
        ("掠夺 r2c2＋r1c1", "raid:r1c1+r2c2"),
        ("掠夺r1c1、r2c2", "raid:r1c1+r2c2"),
        ("r1c1：金", "r1c1:metal"),
        ("r1c1木", "r1c1:wood"),
        ("1 2 水", "r1c2:water"),
    ],
)
def test_moves_as_they_are_typed(typed, move):
    assert parse_typed(preset("pasture"), typed).text == move


@pytest.mark.parametrize(
    ("chinese", "english"),
    [
        ("人数: 3人\n轮到：2 号\n己方：1 号和 2 号\n轮数＝2轮", "players: 3\nturn: 2\nside: 1 2\nwithin: 2"),
        ("玩法：牧羊圈地博弈，大小：9×9，花色：金木火", "game: pasture\nsize: 9\nsuits: metal wood fire"),
        ("玩法,复杂数独三子棋\n人数,2\n着法,r1c1:石头,r5c5:剪", "game: suits\nplayers: 2\nr1c1:r r5c5:s"),
        ("编号,人数,着法,目标\n甲,2,r1c1 r5c5,出局", "id: 甲\nplayers: 2\ngoal: eliminated\nr1c1 r5c5"),
        ('{"人数": 2, "名字": "小明、小红", "禁格": "r5c5"}', "players: 2\nnames: 小明,小红\nblocked: r5c5"),
        ("大小：4\n异形宫：\nAAAB\nACBB\nCCDB\nCDDD", "size: 4\nregions: AAAB ACBB CCDB CDDD"),
        ("人数：2\n着法：r1c1（先手）{好棋}\nr5c5。", "players: 2\nr1c1 r5c5"),
        ("人数：2\n1金 . . .\n. . . .\n. . 2木 .\n. . . .", "players: 2\n1m...\n....\n..2w.\n...."),
        (
            "人数：3\n1石.2剪刀...\n" + "......\n" * 4 + "3布.....",
            "players: 3\n1r.2s...\n" + "......\n" * 4 + "3p.....",
        ),
        ("1金" + "." * 14 + ("\n" + "." * 15) * 14, "game: pasture\nr1c1:metal"),
        (
            '{"人数": 2, "棋盘": [["1金", "", "", ""], "....", "....", "...."]}',
            "players: 2\n1m...\n....\n....\n....",
        ),
    ],
)
def test_files_in_chinese(chinese, english):
    read, meant = parse_setup(chinese), parse_setup(english)
    for key in ("position", "side", "within", "goal", "id", "names"):
        assert getattr(read, key) == getattr(meant, key)


def test_a_rules_file_and_an_option_in_chinese():
    text = '玩法 = "复杂数独三子棋"\n人数＝3\n"复活" = “不限”\n'
    assert read_rules(io.BytesIO(text.encode())) == {"game": "suits", "players": 3, "revival": "always"}
    assert parse_assignment("无处可下＝对局结束") == ("stuck", "end")


def test_an_error_and_its_place_are_told_in_chinese():
    with pytest.raises(HuandokuError) as caught:
        parse_setup("人数：2\n着法：r1c1 r5c5\nr1c9")
    assert CHINESE.tell(caught.value.placed).endswith(
        "第 3 行：第 3 手 r1c9 不合法：1 号在第 1 行已有 1 枚棋子"
    )


@pytest.mark.parametrize(
    "text",
    [
        "shapes: X../..X/.X. XX\nblocked: r1c1 r5c5",
        "Shapes = x../..x/.x., xx\nblocked: R5C5+R1C1",
        "shapes: X.. / ..X / .X., XX; blocked: r1c1, r5c5",
        "形状：Ｘ。。／。。Ｘ／。Ｘ。、××\n禁格：r1c1、r5c5",
        'shapes: [["X..", "..X", ".X."], "XX"]\nblocked: [r1c1, r5c5]',
        "shapes,X../..X/.X.,XX\nblocked,r1c1,r5c5\n" + "." * 81,
        "shapes,blocked,board\nX../..X/.X. XX,r1c1 r5c5," + "." * 81,
        '{"shapes": [["X..", "..X", ".X."], "xx"], "blocked": ["r5c5", "r1c1"]}',
        '{"shapes": ["X..\\n..X\\n.X.", "XX"], "blocked": "r5c5 r1c1"}',
    ],
)
def test_shapes_and_blocked_cells_as_they_are_typed(text):
    setup = parse_setup(text)
    assert setup.position.rules == preset(shapes=("X../..X/.X.", "XX"), blocked=("r1c1", "r5c5"))
    assert not setup.notices


def test_the_rows_of_a_shape_are_not_taken_for_something_else():
    with pytest.raises(HuandokuError, match="with slashes"):
        parse_setup("shapes:\nX..\n..X\n.X.")
    assert "write X../..X/.X." in parse_setup("shapes: X.. ..X .X.").notices[0]


@pytest.mark.slow
def test_positions_with_the_settings_read_back():
    rng, drawn = random.Random(2), 0
    for _ in range(200):
        rules = random_rules(rng)
        position = random_game(rng, rules, 12)[0][-1]
        assert parse_setup(position_text(position)).position == position
        assert parse_setup(json.dumps(position_keys(position))).position == position
        drawn += bool(rules.shapes or rules.blocked)
    assert drawn > 40
