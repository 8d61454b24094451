"""Under --lang zh a person meets no English, and scripts and stored files meet no Chinese."""

import json
import re
from html import unescape
from urllib.request import urlopen

import pytest
from rich.cells import cell_len

from huandoku.cli.language import LOCALE_VARIABLES
from huandoku.cli.main import COMMANDS
from support.cases import ROOT

DUEL = "--size 4 --players 2"
MNK = "--game mnk --size 3"
PUZZLE = "--size 6 --players 2 --moves r2c2,r1c6,r3c3,r6c1"
FEW = "--games 6 --strength random"
PICTURES = "--svg a.svg --html a.html"
ANSWERS = [
    "rules",
    "rules --game pasture --set raid_after=1 --set blocked=r1c1 --set suit_scope=player",
    "rules --game suits --set shapes=XX/.X --set last_seat=wins",
    f"show --game pasture --size 6 --moves r1c1:metal --side others {PICTURES}",
    f"show {DUEL} --set revival=never --set suit_scope=player --set line=5",
    f"moves --game suits --size 6 --moves r1c1:rock,r2c2:rock --why {PICTURES} --within 2",
    f"check {DUEL} --moves r1c1,r1c1 --why",
    f"check {DUEL} --moves r1c1 --reachable",
    f"perft {DUEL} --depth 2",
    "perft --game pasture --depth 40 --time-limit 0.000001",
    f"winnable {DUEL} --fewest --drat a.drat {PICTURES}",
    f"winnable {DUEL} --forced --within 3 --why --proof a.proof",
    "winnable --game pasture --time-limit 0.000001 --engine sat",
    f"eliminate {DUEL} --player 2 {PICTURES}",
    f"eliminate {DUEL} --unavoidable --within 1 --why",
    f"reach {DUEL} --where pieces(1)>1 --always turn(1)+turn(2) --fewest --why --proof a.proof {PICTURES}",
    f"reach {DUEL} --where pieces(2)>pieces(1) --side 1 --depth 3 --why {PICTURES}",
    f"solve {MNK} --moves r2c2,r1c2 --all-moves --why {PICTURES}",
    f"solve {MNK} --moves r2c2,r1c1,r1c3 --selfish",
    f"analyse {MNK} --moves r2c2,r1c2 --playouts 20 {PICTURES}",
    f"review {MNK} --moves r2c2,r1c2,r3c2,r1c1,r3c3,r1c3,r2c1 --playouts 5 --puzzles a.jsonl {PICTURES}",
    f"verify {PUZZLE} --within 1 --set key=r5c5 --why",
    f"verify {PUZZLE} --within 2 --repair --why",
    f"verify {PUZZLE} --within 2 --repair --brief",
    "complete --game suits --size 6 --limit 1",
    "complete --size 4 --set pieces=3",
    f"find {DUEL} --where stuck(1) --least pieces()",
    "compose --size 6 --players 2 --within 1 --seed 1",
    f"booklet {PUZZLE} --within 1 --html a.html",
    f"booklet {PUZZLE} --within 2 --html a.html",
    "play --game pasture --size 4 --human nobody --strength random --seed 1 --max-plies 40",
    f"simulate --game pasture --size 4 {FEW} --max-plies 30 --svg a.svg",
    f"compare --size 4 --vary stuck=eliminate,end,retreat {FEW} --sample 2 --playouts 5 {PICTURES}",
    "litany",
]
ERRORS = [
    "",
    "sovle",
    "zzz",
    "moves --jsno",
    "moves --zzz",
    "moves --size x",
    "moves --size 5",
    "moves --jobs 0",
    "moves --engine x",
    "moves --time-limit x",
    "moves --json=1",
    "moves --set x=1",
    "moves --moves r0c0",
    "moves a.txt",
    "moves --rules a.toml",
    "moves --svg a/a.svg",
    "moves --svg a.svg --html a.svg",
    "moves a.txt --output a.jsonl",
    "moves --scheduler x --svg a.svg",
    "litany x",
    "check-proof",
    "check-proof a.proof",
    "perft",
    "winnable --forced --side 1",
    "solve --selfish --engine sat",
    "verify",
    "booklet",
    "compose --set moves=r1c1",
    "play --human x",
    "simulate --strength x",
    "compare --vary x",
    "compare --vary player=1,2",
    "serve a.txt",
    "moves --size",
]
#: What is typed in Latin letters, and is no sentence: options, cells, files, terms, quotations and examples.
TYPED = re.compile(
    r"^ +(huandoku|eval) .*|^  -.*?(  |$)|-+[a-z][\w-]*|r\d+c\d+|\w*\.[a-z]+|'[^']*'|\b[A-Z.]+\b"
    r"|\b\w\b|\b[a-z]+\(\d*\)",
    re.M | re.A,
)
NAMES = {"huandoku", *re.split("[ -]", " ".join(COMMANDS)), "sat", "random", "greedy", "strong"}
NAMES |= {"Ctrl", "Home", "End", "docs", "Dask", "bash", "zsh", "fish"}


def english(text):
    return set(re.findall("[A-Za-z]{2,}", TYPED.sub(" ", text))) - NAMES


def readable(page):
    """The words of a picture or a page."""
    return unescape(re.sub(r"<(script|style)\b.*?</\1>|<[^>]*>", "\n", page, flags=re.S))


def test_every_command_is_tried():
    assert {line.split()[0] for line in ANSWERS} == set(COMMANDS) - {"serve", "check-proof"}
    assert english("见 --json：seat 1 wins") == {"seat", "wins"}


@pytest.mark.parametrize("line", ANSWERS)
def test_answers_and_pictures(cli, tmp_path, line):
    results = [cli(f"{line} --lang zh")]
    if "--proof" in line:
        results.append(cli("check-proof a.proof a.proof --lang zh"))
    pages = [readable(path.read_text()) for path in tmp_path.iterdir() if path.suffix in (".svg", ".html")]
    for text in [*(result.output for result in results), *pages]:
        assert re.search("[一-鿿]", text) and not english(text)


@pytest.mark.parametrize("line", ERRORS)
def test_errors(cli, line):
    result = cli(f"--lang zh {line}")
    assert result.exit_code == 2 and re.search("[一-鿿]", result.stderr) and not english(result.output)


@pytest.mark.parametrize("command", ["", *COMMANDS])
def test_help(cli, command):
    text = cli(f"{command} --help --lang zh").stdout
    assert "--lang" in text and not english(text)
    assert all(cell_len(line) <= 80 for line in text.splitlines() if "huandoku " not in line)
    assert "Show this message" in cli(f"{command} --help").stdout


@pytest.mark.parametrize(
    ("variables", "option", "is_chinese"),
    [
        ({}, "", False),
        ({"LANG": "zh_CN.UTF-8"}, "", True),
        ({"LANG": "zh_CN.UTF-8"}, "--lang=en", False),
        ({"LANG": "zh_CN.UTF-8", "LC_ALL": "C"}, "", False),
        ({"LANG": "en_GB.UTF-8", "LC_MESSAGES": "zh_TW"}, "", True),
        ({"LANG": "en_GB.UTF-8", "LANGUAGE": "zh_CN:en"}, "", True),
        ({"LANG": "fr_FR.UTF-8"}, "", False),
    ],
)
def test_the_locale_is_the_default(cli, monkeypatch, variables, option, is_chinese):
    for name in LOCALE_VARIABLES:
        monkeypatch.setenv(name, variables.get(name, ""))
    assert cli(f"check {option}").sentence == ("局面合法。" if is_chinese else "The position is legal.")


@pytest.mark.slow
@pytest.mark.parametrize(
    "line", [line for line in ANSWERS if not re.match("play|analyse|.*--time-limit", line)]
)
def test_json_and_stored_files_are_the_same(cli, tmp_path, line):
    def kept(lang):
        printed = cli(f"{line.replace(PICTURES, '')} --json --lang {lang}").stdout
        return printed, [
            path.read_bytes() for path in sorted(tmp_path.iterdir()) if path.suffix in (".proof", ".jsonl")
        ]

    assert kept("zh") == kept("en")


def test_a_results_file_resumes_in_another_language(cli, tmp_path):
    positions = {"size": 4, "line": 5}, {"size": 5}
    cli("moves --output out.jsonl --lang zh", *positions)
    stored = (tmp_path / "out.jsonl").read_text()
    assert stored.isascii() and "\\u4" not in stored
    assert "(2 resumed)" in cli("moves --output out.jsonl", *positions).stderr
    again = cli("moves --output out.jsonl --lang zh", *positions).stderr
    assert "谁也摆不出" in again and not english(again) and (tmp_path / "out.jsonl").read_text() == stored


def test_workers_speak_the_language(cli, start, collection, tmp_path):
    (tmp_path / "many.jsonl").write_text("".join([*collection(6), '{"size": 5}\n']))
    shared = start("winnable many.jsonl --why --jobs 2 --lang zh", env={"PYTHONUTF8": "1"})
    printed, told = (stream.decode() for stream in shared.communicate())
    assert printed == cli("winnable many.jsonl --why --lang zh").stdout and not english(printed + told)


@pytest.mark.parametrize("path", sorted((ROOT / "examples").glob("*.txt")), ids=lambda path: path.name)
def test_show_reads_back(cli, path):
    line = f"show {path} --set id=a --side nobody --within 2"
    assert (
        cli("show - --json", stdin=cli(f"{line} --lang zh").stdout).answers == cli(f"{line} --json").answers
    )


def test_show_writes_chinese_keys_and_suits(cli):
    keys = {
        "game": "pasture",
        "players": 12,
        "suit_scope": "player",
        "moves": "r1c1:water",
        "key": "back:r1c1",
    }
    keys |= {"names": list("abcdefghijkl"), "blocked": ["r2c2"]}
    shown = cli("show --lang zh", keys).stdout
    assert "人数: 12" in shown and "1水" in shown and "正解: 收回r1c1" in shown
    assert len({cell_len(line.rpartition("|")[0]) for line in shown.splitlines() if "|" in line}) == 1
    assert cli("show - --json", stdin=shown).answers == cli("show --json", keys).answers


def test_a_composed_puzzle_reads_back(cli):
    puzzle = cli(
        "compose --size 6 --players 2 --within 1 --seed 1 --goal 获胜 --difficulty 容易 --lang zh"
    ).stdout
    assert cli("verify - --json", stdin=puzzle).answers[0]["verdict"] == "sound"


@pytest.mark.slow
def test_play_in_chinese(cli, tmp_path):
    typed = "帮助\n着法\nr1c1 金\n为什么r1c2\nr1c1:金\n棋盘\n悔棋\n悔棋\nr2c2:木\n"
    typed += "保存\n保存！a.json\n复盘\n提示\n退出\n帮助\n"
    printed = cli(
        "play --game pasture --size 4 --players 2 --strength 随机 --seed 1 --lang zh", stdin=typed
    ).stdout
    assert not english(printed) and printed.count("列出你的合法着法") == 1
    assert all(words in printed for words in ("不能下在 r1c2", "已撤销", "请重试", "提示："))
    assert json.loads((tmp_path / "a.json").read_text())["moves"][0] == "r2c2:wood"
    assert (tmp_path / "game.txt").read_text().isascii()


def test_serve_opens_the_board_in_chinese(start):
    first = start("serve --port 0 --no-open --lang zh", env={"PYTHONUTF8": "1"}).stdout.readline().decode()
    words, address = re.fullmatch(r"(.*?)(http://\S+)\s*", first).groups()
    with urlopen(address, timeout=60) as page:
        assert words == "分析棋盘的地址：" and '<html lang="zh' in page.read().decode()


def test_strengths_are_typed_and_listed_in_chinese(cli):
    simulate = "simulate --size 4 --players 2 --games 2 --seed 1 --lang zh --strength"
    assert cli(f"{simulate} 贪心，随机 --json").stdout == cli(f"{simulate} greedy,random --json").stdout != ""
    assert cli(f"{simulate} 强").stderr == "huandoku: '强' 不是棋力等级；可选的有随机、贪心、强手\n"


def test_a_seat_in_an_option_can_be_typed_as_it_is_printed(cli):
    assert cli("show --json --player 3号").answers[0]["player"] == 3
