"""--output: a results file that a second run resumes."""

import json
import time
from types import SimpleNamespace

import click
import pytest
from click.testing import CliRunner

from huandoku.cli import goal_commands as goals
from huandoku.cli import options as shared
from huandoku.cli.reply import Reply
from huandoku.cli.runner import run
from huandoku.game.errors import Refused
from huandoku.solver.saving import MachineFault


@pytest.fixture
def out(tmp_path):
    return tmp_path / "out.jsonl"


@pytest.mark.parametrize("command", ["winnable --within 2", "show"])
def test_a_file_cut_anywhere_is_finished(cli, collection, out, tmp_path, command):
    lines = collection(3)
    (tmp_path / "many.jsonl").write_text("".join([*lines[:2], "{oops\n", '{"plyers": 2}\n', *lines[2:]]))
    whole = cli(f"{command} many.jsonl --json").stdout_bytes
    ends = [place for place, byte in enumerate(whole) if byte == ord("\n")]
    for size in {0, 1, 2, *(end + step for end in ends for step in (-20, -1, 0, 1, 2))}:
        out.write_bytes(whole[:size])
        result = cli(f"{command} many.jsonl --output out.jsonl")
        assert (out.read_bytes(), result.exit_code, result.stdout) == (whole, 2, ""), size


def test_resumed_answers_are_counted_and_not_worked_out_again(cli, out, monkeypatch):
    no, yes = {"size": 4, "within": 1}, {"size": 4}
    cli("winnable --output out.jsonl", no)
    asked = []
    monkeypatch.setattr(goals, "ask", lambda *a, real=goals.ask, **k: asked.append(a) or real(*a, **k))
    result = cli("winnable --output out.jsonl --json --time-limit 30", no, yes)
    assert (result.exit_code, len(asked), result.stdout) == (1, 1, out.read_text())
    assert "2 positions (1 resumed)" in result.stderr and "1 no, 1 yes" in result.stderr


def test_the_input_may_come_another_way(cli, collection, out):
    lines = collection(4)
    cli("moves - --output out.jsonl", stdin="".join(lines[:2]))
    diagrams = cli("show many.jsonl --json").stdout
    assert "(2 resumed)" in cli("moves - --output out.jsonl", stdin=diagrams).stderr
    assert [json.loads(line)["id"] for line in out.read_text().splitlines()] == [0, 1, 2, 3]


@pytest.mark.parametrize(
    "line",
    [
        "winnable other.jsonl",
        "winnable shorter.jsonl",
        "winnable swapped.jsonl",
        "winnable missing.jsonl",
        "eliminate many.jsonl",
        "show many.jsonl",
        "winnable many.jsonl --forced",
        "winnable many.jsonl --within 2",
        "winnable many.jsonl --player 3",
        "winnable many.jsonl --set line=4",
        "winnable many.jsonl --why",
        "winnable many.jsonl --fewest",
        "winnable many.jsonl --set last_seat=wins",
        "winnable many.jsonl --set directions=straight",
        "winnable many.jsonl --set regions=aaab,cabb,ccdb,cddd",
        "winnable many.jsonl --ply 1",
        "winnable many.jsonl --drat r.drat",
    ],
)
def test_another_input_or_question_is_refused(cli, collection, out, tmp_path, line):
    lines = collection(5)
    collection(5, "other.jsonl", seed=2)
    (tmp_path / "shorter.jsonl").write_text("".join(lines[:2]))
    (tmp_path / "swapped.jsonl").write_text("".join([*lines[:2], lines[3], lines[2], lines[4]]))
    cli("winnable many.jsonl --output out.jsonl")
    out.write_bytes(before := out.read_bytes()[:-9])
    result = cli(f"{line} --output out.jsonl --json")
    assert (result.exit_code, result.stdout, out.read_bytes()) == (2, "", before)


@pytest.mark.parametrize(
    "content", [b"my notes", b"{", b'{"size": 4}', b'{"a":\n1}\n', b'{"a": oops}\n', b"\n", b"\xff\x00"][::-1]
)
def test_any_other_file_is_left_alone(cli, out, content):
    out.write_bytes(content + b" ")
    assert (cli("moves --output out.jsonl").exit_code, out.read_bytes()) == (2, content + b" ")


def test_damage_in_the_middle_is_refused(cli, collection, out):
    collection(3)
    first, second, third = cli("moves many.jsonl --json").stdout.splitlines(keepends=True)
    out.write_text(damaged := f"{first}{second[:20]}\n{third}")
    result = cli("moves many.jsonl --output out.jsonl")
    assert (result.exit_code, out.read_text()) == (2, damaged) and "line 2" in result.stderr


@pytest.mark.parametrize("jobs", [1, 2])
def test_a_killed_run_is_finished_and_a_live_one_is_left_alone(cli, start, collection, out, jobs):
    lines = collection(200)
    first = start(f"moves - --output out.jsonl --jobs {jobs}")
    first.stdin.write("".join(lines[:120]).encode())
    first.stdin.flush()
    while not out.exists() or out.read_text().count("\n") < 60:
        assert first.poll() is None
        time.sleep(0.01)
    assert "another run" in cli("moves many.jsonl --output out.jsonl").stderr
    first.kill()
    first.communicate(timeout=60)  # the pipes close only when the workers have gone too
    assert cli("moves many.jsonl --output out.jsonl").exit_code == 0
    assert out.read_text() == cli("moves many.jsonl --json").stdout


def test_a_new_setting_at_its_default_is_the_same_question(cli, collection):
    collection(2)
    cli("moves many.jsonl --output out.jsonl")
    assert "(2 resumed)" in cli("moves many.jsonl --output out.jsonl --set last_seat=plays-on").stderr


@pytest.mark.parametrize("fault", [MachineFault("the disk is full"), ZeroDivisionError(), MemoryError()])
@pytest.mark.parametrize("seconds", [0, 60])
def test_a_fault_of_the_machine_is_tried_again(cli, collection, out, monkeypatch, fault, seconds):
    lines = collection(5)
    text = "".join([*lines, '{"plyers": 2}\n'])
    whole, asked, broken = cli("winnable - --within 1 --json", stdin=text).stdout, [], {0, 2, 4}

    def ask(*given, real=goals.ask, **options):
        asked.append(given[0])
        if len(asked) - 1 in broken:
            raise fault
        return real(*given, **options)

    monkeypatch.setattr(goals, "ask", ask)
    monkeypatch.setattr("huandoku.cli.batch.results.MEND_SECONDS", seconds)
    cli("winnable - --within 1 --output out.jsonl", stdin=text)
    assert out.read_text().count('"retry": true') == 3
    out.chmod(0o600)
    result = cli("winnable - --within 1 --output out.jsonl --json", stdin=text)
    assert out.read_text() == result.stdout == whole and asked[5:] == asked[0:5:2]
    assert "6 positions (3 resumed)" in result.stderr and out.stat().st_mode & 0o777 == 0o600


def test_a_file_that_could_not_be_written_is_tried_again_by_workers(start, collection, out, tmp_path):
    collection(3)
    line = "moves many.jsonl --svg pictures/a.svg --output out.jsonl --jobs 2"
    assert start(line).wait() == 2
    (tmp_path / "pictures").mkdir()
    assert start(line).wait() == 0
    assert len(list((tmp_path / "pictures").iterdir())) == 3 == out.read_text().count('"files"')


def test_a_fault_that_the_first_release_kept_is_tried_again(cli, out):
    whole = cli("winnable --size 4 --within 1 --json").answers[0]
    out.write_text(
        json.dumps({"error": "the search could not be compiled: Killed", "digest": whole["digest"]})
    )
    assert cli("winnable --size 4 --within 1 --output out.jsonl --json").answers == [whole]


def test_a_bad_entry_that_was_put_right_is_answered_in_its_place(cli, out):
    cli("moves --output out.jsonl", {"id": 1, "plyers": 2}, {"id": 2})
    assert cli("moves --output out.jsonl", {"id": 3, "players": 2}, {"id": 2}).exit_code == 2
    result = cli("moves --output out.jsonl", {"id": 1, "players": 2}, {"id": 2})
    assert result.exit_code == 0 and "(1 resumed)" in result.stderr and "error" not in out.read_text()


@pytest.mark.parametrize("options", [[], ["--json"], ["--output", "out.jsonl"]])
def test_a_summary_sees_every_answer_and_a_record_counts_where_it_matters(cli, tmp_path, options):
    seen = []

    @click.command()
    @shared.position_options()
    @shared.answer_options
    def command(**given):
        summary = SimpleNamespace(
            add=lambda keys: seen.append(keys["plies"]), report=lambda: seen.append("end")
        )
        answer = lambda job: Reply({"plies": len(job.setup.record)})  # noqa: E731
        run(answer, shared.Options.gather(**given), summary=summary, whole_record=True)

    def invoke(*records):
        text = "".join(f'{{"players": 1, "moves": "{record}"}}\n' for record in records)
        return CliRunner().invoke(command, ["-", *options], input=text)

    invoke("r1c1 r5c5")
    invoke("r1c1 r5c5", "r2c2")
    assert seen == [2, "end", 2, 1, "end"]
    assert isinstance(invoke("r5c5 r1c1", "r2c2").exception, Refused) == ("--output" in options)


def test_an_unknown_for_want_of_a_kernel_is_tried_again(cli, out, monkeypatch):
    with monkeypatch.context() as broken:
        broken.setattr("huandoku.cli.job.is_impaired", lambda: True)
        assert (
            cli("perft --depth 1 --size 4 --engine sat --time-limit 1e-9 --output out.jsonl").exit_code == 3
        )
    assert cli("perft --depth 1 --size 4 --engine sat --output out.jsonl").exit_code == 0
