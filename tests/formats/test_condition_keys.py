"""`where`, `always`, `least` and `most`, whose values hold `=`, commas and brackets."""

import io
import json

import pytest

from huandoku.formats.rules_file import parse_assignment, read_rules
from huandoku.formats.writer import setup_keys
from huandoku.game.errors import Unreadable
from huandoku.render.language import Voice
from huandoku.render.setting_words import key_lines
from support.files import error_of, outcomes, setup_of, setup_text

WHERE = "pieces(1, box=2, row=1) >= 1 and turn(2) == 1"
GRID = "1 . . .\n. . . .\n. . 2 .\n. . . .\n"
LINE = "1.........2....."


@pytest.mark.parametrize(
    "text",
    [
        f"players: 2\nwhere: {WHERE}\ndepth: 3\n{GRID}",
        f"players: 2\ndepth: 3\n{GRID}Where = {WHERE}  # a comment\n",
        f'players: 2\nwhere: "{WHERE}"\ndepth: 3\n{GRID}',
        f"players: 2, where: {WHERE}, depth: 3\n{GRID}",
        f"players 2\nwhere {WHERE}\ndepth 3\n{GRID}",
        f"- **players**: 2\n- **where**: `{WHERE}`\n- depth: 3\n\n{GRID}",
        f'[Players "2"]\n[Where "{WHERE}"]\n[Depth "3"]\n{GRID}',
        f"人数：2\n条件：{WHERE.replace('(', '（').replace(', ', '， ')}\n手数：3\n{GRID}",
        f'players,2\nwhere,"{WHERE}"\ndepth,3\n{GRID.replace(" ", ",")}',
        f"players,2\nwhere,{WHERE},depth,3\n{GRID.replace(' ', ',')}",
        f"players\t2\nwhere\t{WHERE}\ndepth\t3\n{GRID}",
        f'board,players,where,depth\n{LINE},2,"{WHERE}",3\n',
        f"棋盘;人数;条件;手数\n{LINE};2;{WHERE};3\n",
        f"| board | players | where | depth |\n|---|---|---|---|\n| {LINE} | 2 | `{WHERE}` | 3 |\n",
        f'players,where,depth\n2,"{WHERE}",3\n\n{GRID}',
        json.dumps({"players": 2, "where": WHERE, "depth": 3, "board": GRID.splitlines()}),
    ],
)
def test_a_condition_is_read_whole(text):
    setup = setup_of(text)
    assert (setup.conditions, setup.depth) == ({"where": WHERE}, 3)
    assert setup.position == setup_of("players: 2\n" + GRID).position


def test_all_four_read_back_in_both_languages():
    given = {"where": WHERE, "always": "not open(2, suit='rock') - 1", "least": "-pieces()", "most": "3"}
    setup = setup_of(json.dumps({"game": "suits", "size": 6} | given))
    assert setup.conditions == given
    chinese = "\n".join(key_lines(setup_keys(setup), Voice("zh")))
    assert "始终: not open" in chinese
    for text in (setup_text(setup), json.dumps(setup_keys(setup)), chinese):
        assert setup_of(text) == setup


def test_rules_files_and_assignments():
    assert parse_assignment(f"where={WHERE}") == ("where", WHERE)
    assert parse_assignment("最少=pieces()") == ("least", "pieces()")
    assert read_rules(io.BytesIO(f'size = 4\nalways = "{WHERE}"'.encode()))["always"] == WHERE
    with pytest.raises(Unreadable, match=r"line 2: where: at character 12 of 'won\(1\) and >>>gon\(\)'"):
        read_rules(io.BytesIO(b'size = 4\nwhere = "won(1) and gon()"'))
    assert setup_of("size: 4\nwhere: won(1)", where="none").where is None


@pytest.mark.parametrize(
    ("text", "error"),
    [
        ("size: 4\n\nalways: won(1) or won(7)", "line 3: always: at character 15 of 'won(1) or won(>>>7)'"),
        ("size: 4\nwhere: turn=2", "line 2: where: at character 5"),
        ("size: 4\nmost: pieces(1, box=2", "line 2: most: at character 7"),
        ('size,where\n4,"pieces(1, row=5)"', "line 2: where: at character 15"),
        ('{"where": true}', "where must be a text such as pieces(1), not True"),
        ("size: 4\nwher: won(1)", "did you mean 'where'?"),
    ],
)
def test_a_mistake_has_its_line_and_its_place(text, error):
    assert error in error_of(text)


@pytest.mark.parametrize("title", ["most wanted", "Here, the centre is free", "Always, it is a draw"])
def test_a_title_is_no_condition(title):
    (setup,) = outcomes(f"{title}\n{GRID}", players=2)
    assert setup.conditions == {}
