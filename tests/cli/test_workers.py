"""--jobs and --scheduler give the answers of one process, in its order."""

import json
import os
import signal
import subprocess
import sys
import time
from concurrent.futures import Future, ThreadPoolExecutor
from unittest.mock import Mock

import pytest

from huandoku.api import split
from huandoku.api.parameters import using
from huandoku.api.pools import Pool
from huandoku.api.positions import parse, question
from huandoku.api.questions import solve
from huandoku.cli.batch import spread, workers
from huandoku.cli.job import Assignment
from huandoku.cli.options import Options
from huandoku.cli.reply import Reply
from huandoku.formats.entry import Entry
from huandoku.solver.budget import Budget


@pytest.fixture
def threads():
    with ThreadPoolExecutor(2) as pool:
        yield Pool(pool.submit, Future.result, lambda: 2, Budget)


@pytest.mark.slow
@pytest.mark.parametrize("command", ["moves --json", "winnable --forced --json", "solve --json", "check"])
def test_jobs(cli, start, collection, tmp_path, command):
    lines = collection(60)
    (tmp_path / "many.jsonl").write_text("".join([*lines[:30], "{oops\n", *lines[30:]]))
    alone, shared = cli(f"{command} many.jsonl"), start(f"{command} many.jsonl --jobs 2")
    assert (shared.communicate()[0].decode(), shared.returncode) == (alone.stdout, 2)


@pytest.mark.parametrize("jobs", [1, 2])
def test_an_answer_does_not_wait_for_the_next_position(start, collection, jobs):
    process = start(f"moves - --json --jobs {jobs}")
    for number, line in enumerate(collection(3)):
        process.stdin.write(line.encode())
        process.stdin.flush()
        assert json.loads(process.stdout.readline())["id"] == number


def test_only_a_window_is_read_ahead_and_slow_batches_are_handed_back(threads, monkeypatch):
    monkeypatch.setattr(spread, "WINDOW", 20)
    monkeypatch.setattr(spread, "SLOW_SECONDS", 0.006)
    read = []

    def answer(job):
        time.sleep(0.01 * (job.number % 50 == 0))
        return Reply({"number": job.number})

    entries = (read.append(number) or (number, Entry()) for number in range(1, 400))
    task = Assignment(answer, Options(as_json=True), None)
    for number, result in enumerate(spread.Dispatcher(task, threads).results(entries), 1):
        assert json.loads(result.line)["number"] == number and len(read) <= number + 41
    assert number == 399


@pytest.mark.parametrize(
    "keys",
    [
        {"game": "mnk", "size": 3, "moves": "r1c1 r1c2"},
        {"size": 4, "players": 3},
        {"game": "mnk", "size": 3, "moves": "r2c2 r1c2"},
        {
            "game": "pasture",
            "size": 4,
            "players": 2,
            "stuck": "eliminate",
            "moves": "r1c1:wood r4c4:metal r2c3:metal r3c2:wood",
        },
    ],
)
def test_a_split_solve_has_the_same_values(threads, keys):
    position = parse(**keys)
    whole = solve(position, all_moves=True)
    with using("auto") as engine:
        parts = split.solve_split(position, "auto", engine, Budget(), threads)
    assert (parts.value, parts.moves, parts.kingmaker) == (whole.value, whole.moves, whole.kingmaker)
    if parts.value.winner:
        forced = question(position, "win", parts.value.winner, side="self")
        assert forced.turns_taken(position, parts.variation) == parts.value.turns


@pytest.mark.parametrize("flag", ["", "--all-moves"])
def test_a_split_solve_that_runs_out_of_time_is_unknown(start, flag):
    process = start(f"solve {flag} --game mnk --size 15 --set line=6 --jobs 2 --time-limit 0.1 --json")
    assert (json.loads(process.communicate()[0])["verdict"], process.returncode) == ("unknown", 3)


@pytest.mark.parametrize("interrupt", [False, True])
def test_spawned_workers_end_cleanly(collection, interrupt):
    code = """if True:
        import multiprocessing, huandoku.cli.main as command
        multiprocessing.get_context = lambda _=None, real=multiprocessing.get_context: real("spawn")
        command.main()
    """
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    words = [sys.executable, "-c", code, "moves", "-", "--json", "--jobs", "2"]
    with subprocess.Popen(words, text=True, start_new_session=True, **pipes) as process:
        process.stdin.write(collection(1)[0])
        process.stdin.flush()
        assert json.loads(process.stdout.readline())["id"] == 0
        if interrupt:
            os.killpg(process.pid, signal.SIGINT)
            process.wait(60)
        assert (process.communicate(timeout=60)[1], process.returncode) == ("", 130 * interrupt)


def test_windows_gets_no_more_processes_than_its_pool_takes(monkeypatch):
    monkeypatch.setattr(workers.sys, "platform", "win32")
    monkeypatch.setattr(workers, "ProcessPoolExecutor", pool := Mock())
    with workers.open_pool(Options(jobs=100)) as opened:
        assert opened.size() == pool.call_args.args[0] == 61
