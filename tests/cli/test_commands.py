"""What each command answers, to a script and to a person."""

import shlex
import subprocess
import sys
from collections import Counter
from contextlib import suppress

import pytest

from huandoku.cli.main import COMMANDS, huandoku
from huandoku.formats.writer import position_keys, question_keys
from huandoku.game.presets import preset
from huandoku.solver.answer import Answer, Solution, Value
from huandoku.solver.budget import Undecided
from support.cases import played
from support.games import answered_questions
from support.oracle import TooBig, distance

DUEL = {"size": 4, "players": 2}
TIC_TAC_TOE = {"game": "mnk", "size": 3}
#: Seat 1 is to move, and wins with r1c3.
ONE_TO_GO = TIC_TAC_TOE | {"moves": "r1c1 r2c1 r1c2 r2c2"}
WON = TIC_TAC_TOE | {"moves": "r1c1 r2c1 r1c2 r2c2 r1c3"}


@pytest.mark.parametrize("form", ["show", "show --json"])
def test_show_reads_back(cli, form):
    keys = {"id": "a", "game": "suits", "size": 6, "players": 3, "moves": "r1c1:rock r2c4:paper", "within": 2}
    shown = cli(form, keys, keys | {"id": "b"}).stdout
    assert cli("show --json -", stdin=shown).answers == cli("show --json", keys, keys | {"id": "b"}).answers


def test_later_sources_of_a_key_win(cli, tmp_path):
    (tmp_path / "rules.toml").write_text("size = 4\nplayers = 2\nline = 2\n")

    def players(options, keys):
        return cli(f"show --json --rules rules.toml {options}", keys).answers[0]["players"]

    assert players("", {"id": 1}) == 2
    assert players("", {"players": 3}) == 3
    assert players("--set players=4", {"players": 3}) == 4
    assert players("--players 1 --set players=4", {"players": 3}) == 1


def test_the_moves_option_follows_the_files_own(cli):
    answer = cli("moves --json --moves r1c3", ONE_TO_GO).answers[0]
    assert (answer["count"], answer["moves"], answer["over"], answer["winner"]) == (0, [], True, 1)


def test_moves_says_why_a_cell_is_closed(cli):
    reasons = cli("moves --json --why", DUEL | {"moves": "r1c1 r4c4"}).answers[0]["reasons"]
    assert any("r1c4" in reason and "row 1" in reason for reason in reasons)


@pytest.mark.parametrize("engine", ["sat", "cpsat", "search"])
def test_a_named_engine_lists_and_counts(cli, engine):
    listed = cli(f"moves --json --engine {engine}", ONE_TO_GO).answers[0]
    assert (listed["moves"], listed["engine"]) == (["r1c3", "r2c3", "r3c1", "r3c2", "r3c3"], engine)
    assert cli(f"perft --json --depth 2 --engine {engine}", ONE_TO_GO).answers[0]["count"] == 16


def test_an_engine_or_a_format_refuses_what_it_cannot_take(cli):
    for line in (
        "winnable --forced --engine cpsat",
        "solve --selfish --engine sat",
        "winnable --forced --export q.cnf",
    ):
        result = cli(f"{line} --json", DUEL)
        assert result.exit_code == 2 and "error" in result.answers[0] and "verdict" not in result.answers[0]


def test_check_answers_what_other_commands_refuse(cli):
    record = {"players": 2, "moves": "r1c1 r5c5 r1c9"}
    checked, refused = cli("check --json", record), cli("moves", record)
    assert (checked.exit_code, refused.exit_code, refused.stdout) == (1, 2, "")
    (fault,) = checked.answers[0]["faults"]
    assert fault in refused.stderr and "r1c9" in fault and "seat 1 already has a piece in row 1" in fault


def test_check_gives_every_fault(cli):
    diagram = DUEL | {"board": ["1 . . 1", ". . . .", "2 . . .", "2 . . ."], "turn": 1}
    faults = cli("check --json", diagram).answers[0]["faults"]
    assert len(faults) > 1 and all(fault in cli("check", diagram).stdout for fault in faults)


def test_a_reachable_position_comes_with_its_game(cli):
    record = DUEL | {"moves": "r1c1 r2c2 r3c4"}
    for keys in (record, cli("show --json", record).answers[0]):
        variation = cli("check --reachable --json", keys).answers[0]["variation"]
        rules = preset("simple", 4, players=2)
        assert played(rules, variation) == played(rules, record["moves"])


@pytest.mark.parametrize(
    ("line", "keys", "side"),
    [
        ("winnable", {}, [1, 2, 3]),
        ("winnable", {"side": [2]}, [2]),
        ("winnable --forced", {"side": [2]}, [1]),
        ("winnable --side 2,3", {"side": [2]}, [2, 3]),
        ("eliminate", {}, [1, 2, 3]),
        ("eliminate --forced --player 2", {"side": "self"}, [1, 3]),
        ("eliminate --unavoidable", {"side": [2]}, []),
    ],
)
def test_the_side(cli, line, keys, side):
    assert cli(f"{line} --json --within 1", {"size": 4, "players": 3} | keys).answers[0]["side"] == side


@pytest.mark.parametrize(
    ("line", "keys", "status", "sentence"),
    [
        ("winnable --fewest", DUEL, 0, "Seat 1 can still win, in 3 turns, if the others help."),
        ("winnable --within 2", DUEL, 1, "Seat 1 cannot win within 2 turns, even if the others help."),
        ("winnable --forced", DUEL, 1, "Seat 1 cannot win, against the others' best defence."),
        ("winnable --forced", ONE_TO_GO, 0, "Seat 1 can win, whatever the others do."),
        ("winnable --forced --fewest", ONE_TO_GO, 0, "Seat 1 can win, in 1 turn, whatever the others do."),
        ("winnable --player 1", WON, 0, "Seat 1 has won already."),
        ("winnable --player 2", WON, 1, "Seat 2 cannot win: the game is over."),
        ("eliminate --within 1", DUEL, 1, "Seat 1 cannot be put out within 1 turn, even if everyone helps."),
        ("solve", ONE_TO_GO, 0, "Seat 1 wins in 1 turn, against the best defence."),
        ("solve", TIC_TAC_TOE, 0, "Nobody can force a win."),
        ("solve --selfish", ONE_TO_GO, 0, "Under self-interested play, seat 1 wins."),
        ("perft --depth 3", TIC_TAC_TOE, 0, "There are 504 sequences of 3 plies."),
        ("complete --limit 0", {"size": 4}, 0, "The board has exactly 288 completions."),
        ("complete", {"size": 4}, 0, "The board has at least 2 completions."),
        ("moves", ONE_TO_GO | {"id": "A"}, 0, "A: Seat 1 has 5 legal moves."),
    ],
)
def test_a_person_gets_one_sentence_first(cli, line, keys, status, sentence):
    result = cli(line, keys)
    assert (result.exit_code, result.sentence, result.stderr) == (status, sentence, "")


@pytest.mark.slow
def test_fewest_is_the_distance_against_the_best_defence(cli):
    compared = Counter()
    for position, question, holds in answered_questions(
        seed=5, count=60, limit=300, revival="never", stuck="eliminate"
    ):
        with suppress(TooBig):
            command = "winnable" if question.goal == "win" else "eliminate"
            keys = position_keys(position) | question_keys(question)
            fewest = cli(f"{command} --fewest --json", keys).answers[0].get("fewest")
            assert fewest == (distance(position, question, 1_000) if holds else None)
            compared[holds] += 1
    assert min(compared[True], compared[False]) >= 8


def test_the_value_of_each_move(cli):
    answer = cli("solve --all-moves --json", ONE_TO_GO).answers[0]
    assert (answer["verdict"], answer["winner"], answer["turns"], answer["best"]) == ("solved", 1, 1, "r1c3")
    assert answer["moves"]["r1c3"] == {"winner": 1, "turns": 0}
    assert answer["moves"]["r2c3"] == {"winner": None, "turns": None}
    assert answer["moves"]["r3c1"] == {"winner": 2, "turns": 1}
    assert "Seat 2 wins in 1 turn after: r3c1 r3c2 r3c3" in cli("solve --all-moves", ONE_TO_GO).stdout


def test_givens_that_clash_are_a_no_that_names_them(cli):
    result = cli("complete --json -", stdin="11" + "." * 79)
    answer = result.answers[0]
    assert (result.exit_code, answer["verdict"], answer["count"], answer["board"]) == (1, "no", 0, None)
    assert "r1c1" in answer["reasons"][0] and "r1c2" in answer["reasons"][0]


def test_a_count_of_any_length_is_printed_and_resumed(tmp_path):
    code = (
        "import huandoku.api.moves as a, huandoku.cli.main as m; a.perft = lambda *_, **k: 10**5000; m.main()"
    )
    for _ in range(2):
        subprocess.run(
            [sys.executable, "-c", code, "perft", "--depth=9", "--output", tmp_path / "o"], check=True
        )
        assert (tmp_path / "o").read_text().count("1" + "0" * 5000) == 1


def test_a_no_has_reasons(cli):
    reasons = cli("winnable --forced --why --json", DUEL).answers[0]["reasons"]
    assert reasons and all(reason in cli("winnable --forced --why", DUEL).stdout for reason in reasons)


def test_an_unknown_says_what_was_proved(cli, monkeypatch):
    monkeypatch.setattr(
        "huandoku.cli.goal_commands.ask", lambda *_, **__: Answer("unknown", "search", ruled_out=3)
    )
    result = cli("winnable --json", DUEL)
    answer = result.answers[0]
    assert (result.exit_code, answer["verdict"], answer["ruled_out"]) == (3, "unknown", 3)
    assert answer["proved"] == "no win within 3 turns" and answer["proved"] in cli("winnable", DUEL).sentence


@pytest.mark.parametrize(
    "line",
    ["solve --game mnk --size 15 --set line=6", "solve --selfish", "perft --depth 40", "complete --limit 0"],
)
def test_running_out_of_time_is_unknown(cli, line):
    result = cli(f"{line} --json --time-limit 0.02")
    assert (result.exit_code, result.answers[0]["verdict"]) == (3, "unknown")
    assert "winner" not in result.answers[0]


def test_an_unknown_move_is_not_called_nobodys(cli, monkeypatch):
    move = played(preset("mnk", 3), "").legal_moves()[0]
    partly = Solution(Value(None, None), "search", moves={move: None})
    monkeypatch.setattr("huandoku.cli.commands.solve.solve", lambda *_, **__: partly)
    result = cli("solve --all-moves --json", TIC_TAC_TOE)
    assert (result.exit_code, result.answers[0]["moves"]) == (3, {"r1c1": {"verdict": "unknown"}})


def test_the_answer_stands_when_its_proof_runs_out_of_time(cli, monkeypatch):
    def too_slow(*_, **__):
        raise Undecided

    monkeypatch.setattr("huandoku.cli.goal_commands.write_proof", too_slow)
    result = cli("winnable --json --proof p", DUEL)
    assert (result.exit_code, result.answers[0]["verdict"], result.answers[0]["unfinished"]) == (
        3,
        "yes",
        ["proof"],
    )


@pytest.mark.parametrize("name", COMMANDS)
def test_the_examples_in_help_parse(cli, name):
    lines = [line.strip() for line in cli([name, "--help"]).stdout.splitlines()]
    examples = [shlex.split(line.split(">")[0]) for line in lines if line.startswith(f"huandoku {name}")]
    assert examples
    for example in examples:
        huandoku.get_command(None, name).make_context(name, example[2:])


def test_version_and_completion(cli, start):
    assert cli("--version").stdout.startswith("huandoku 0.")
    for words, offer in (("huandoku win", "winnable"), ("huandoku solve --game pa", "pasture")):
        typed = {
            "COMP_WORDS": words,
            "COMP_CWORD": str(words.count(" ")),
            "_HUANDOKU_COMPLETE": "bash_complete",
        }
        assert start("", env=typed).communicate()[0].decode().split() == [f"plain,{offer}"]


@pytest.mark.parametrize("command", ["moves", "perft --depth 2", "verify --within 1", "solve", "complete"])
def test_the_answer_says_what_answered(cli, command):
    assert cli(f"{command} --size 4 --json").answers[0]["engine"] in ("rules", "search", "sat")


@pytest.mark.parametrize("command", ["moves", "check", "solve", "complete", "simulate --games 1"])
def test_every_key_option_is_taken_and_an_idle_one_is_named(cli, command):
    plain = cli(f"{command} --size 4 --players 2")
    result = cli(f"{command} --size 4 --players 2 --player 2 --side self --within 1 --depth 1")
    assert (result.exit_code, result.stdout) == (plain.exit_code, plain.stdout)
    assert f"--within has no effect on {command.split()[0]}." in result.stderr


@pytest.mark.parametrize("command", ["moves", "show", "check"])
def test_the_time_limit_covers_a_long_record_and_the_results_still_resume(cli, command):
    game = {"game": "pasture", "size": 4, "players": 1, "pieces": 8}
    opening = "r1c1:metal r2c3:metal r3c2:metal r4c4:metal"
    game["moves"] = opening + " back:r1c1 r1c1:metal" * 600
    late = cli(f"{command} --json --time-limit 1e-9 --output results", game)
    assert (late.exit_code, late.answers[0]["verdict"]) == (3, "unknown")
    assert cli(f"{command} --json --output results", game).answers == late.answers
    assert cli(f"{command} --json", game).exit_code == 0


@pytest.mark.parametrize(
    "command", ["show", "moves", "check", "perft --depth 1", "winnable", "solve", "complete"]
)
def test_ply_stops_the_record_early(cli, command):
    early = cli(f"{command} --json --ply 4", WON)
    assert early.answers == cli(f"{command} --json", ONE_TO_GO).answers and "error" not in early.answers[0]
    assert "the record has 5 moves" in cli(f"{command} --ply 6", WON).stderr


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("winnable --forced --fewest", "ann can win, in 1 turn"),
        ("winnable --forced --player 2 --why", "Seat 1 <b> cannot win"),
        ("solve --all-moves", "Seat 1 <b> wins in 1 turn after"),
        ("moves", "ann has 5 legal moves."),
        ("show", '"ann", "Seat 1 <b>"'),
    ],
)
def test_people_read_names_and_scripts_read_seats(cli, tmp_path, line, words):
    named = ONE_TO_GO | {"names": ["ann", "Seat 1 <b>"]}
    printed = cli(f"{line} --svg a.svg", named).stdout
    assert words in printed and "ann <b>" not in printed and "seat " not in printed
    assert "ann" in (tmp_path / "a.svg").read_text()
    assert line == "show" or cli(f"{line} --json", named).answers == cli(f"{line} --json", ONE_TO_GO).answers


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("winnable --set line=4", "line of 4 on this board under these limits"),
        ("solve --set directions=straight", "under these limits"),
        ("moves --set line=10", "on a board of 9×9"),
        ("show --set pieces=2", "with 2 pieces"),
        ("simulate --games 1 --size 4 --set line=4", "under these limits"),
    ],
)
def test_a_line_that_no_seat_can_make_is_pointed_out_once(cli, line, cause):
    errors = cli(line, {"players": 1}, {"players": 2}).stderr
    assert errors.count("No seat can ever make a line") == 1 and cause in errors


def test_a_game_without_lines_has_no_such_notice(cli):
    assert "No seat can" not in cli("moves --game pasture --set line=20").stderr
