"""The files that commands write."""

import os

import pytest

DUEL = {"size": 4, "players": 2}
TEXT = "size: 4\nplayers: 2\n"


@pytest.mark.parametrize(
    ("line", "verdicts"), [("winnable", ["yes"]), ("winnable --forced", ["no"]), ("solve", ["no", "no"])]
)
def test_a_proof_holds_until_it_is_cut(cli, tmp_path, line, verdicts):
    assert cli(f"{line} --json --proof p", DUEL).answers[0]["files"] == ["p"]
    checked = cli("check-proof --json p")
    assert checked.exit_code == 0
    assert [claim["verdict"] for claim in checked.answers[0]["claims"]] == verdicts
    proof = (tmp_path / "p").read_bytes()
    assert cli("check-proof -", stdin=proof).sentence.startswith("The proof holds")
    cut = cli("check-proof --json p -", stdin=proof[:-30])
    assert (cut.exit_code, [answer["verdict"] for answer in cut.answers]) == (1, ["yes", "no"])


@pytest.mark.parametrize(
    ("option", "name", "mark"),
    [
        ("--export", "q.cnf", "p cnf"),
        ("--export", "q.qdimacs", "p cnf"),
        ("--export", "q.pbtxt", "constraints"),
        ("--strategy", "s.dot", "digraph"),
        ("--strategy", "s.graphml", "<graphml"),
        ("--svg", "a.svg", "<svg"),
        ("--html", "a.html", "<html"),
    ],
)
def test_each_kind_of_file(cli, tmp_path, option, name, mark):
    result = cli(f"winnable --within 3 {option} {name}", DUEL)
    assert (result.exit_code, result.stderr) == (0, f"Wrote {name}.\n")
    assert mark in (tmp_path / name).read_text() and os.listdir(tmp_path) == [name]


def test_each_position_has_a_file_of_its_own(cli, tmp_path):
    result = cli("moves --json --svg a.svg", DUEL | {"id": "first"}, {"bad": 1}, DUEL | {"id": "third"})
    assert [answer.get("files") for answer in result.answers] == [["a.svg"], None, ["a-3.svg"]]
    assert "first" in (tmp_path / "a.svg").read_text() and "third" in (tmp_path / "a-3.svg").read_text()


def test_show_still_reads_back_when_it_draws(cli):
    assert cli("show --json --svg a.svg", DUEL).stdout == cli("show --json", DUEL).stdout


@pytest.mark.parametrize(
    "line",
    [
        "winnable in-2.txt --proof in-2.txt",
        "winnable in-2.txt --svg ./link",
        "winnable in-2.txt --output in-2.txt",
        "winnable in-2.txt in-2.txt --html in.txt",
    ],
)
def test_an_input_is_never_overwritten(cli, tmp_path, line):
    (tmp_path / "in-2.txt").write_text(TEXT)
    (tmp_path / "link").symlink_to("in-2.txt")
    result = cli(line)
    assert (result.exit_code, (tmp_path / "in-2.txt").read_text()) == (2, TEXT)
    assert "an input" in result.stderr


def test_nor_is_the_file_behind_standard_input(start, tmp_path):
    (tmp_path / "in.txt").write_text(TEXT)
    with (tmp_path / "in.txt").open() as file:
        assert start("show - --svg in.txt", stdin=file).wait() == 2
    assert (tmp_path / "in.txt").read_text() == TEXT


@pytest.mark.parametrize("options", ["--proof none/p", "--svg none/a.svg", "--export none/q.cnf"])
def test_a_failed_write_keeps_the_answer(cli, options):
    result = cli(f"winnable --json {options}", DUEL)
    assert (result.exit_code, result.answers[0]["verdict"]) == (2, "yes")
    assert "none/" in result.answers[0]["error"]


@pytest.mark.parametrize("options", ["--forced --export old.cnf", "--export old.txt", "--strategy old.txt"])
def test_a_refused_file_is_left_as_it_was(cli, tmp_path, options):
    old = tmp_path / options.split()[-1]
    old.write_text("old")
    assert (cli(f"winnable --within 3 {options}", DUEL).exit_code, old.read_text()) == (2, "old")
