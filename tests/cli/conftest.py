"""Two ways to run the command line, in this process or in its own, and positions to give it."""

import json
import os
import random
import signal
import subprocess
import sys
from contextlib import suppress

import pytest
from click.testing import CliRunner

from huandoku.cli.main import huandoku
from huandoku.game.presets import preset
from support.games import random_game


@pytest.fixture
def cli(tmp_path, monkeypatch):
    """Run a command here, in an empty folder. Positions given as dicts go in as JSON Lines on `-`."""
    monkeypatch.chdir(tmp_path)

    def run(line, *positions, stdin=None):
        words = line.split() if isinstance(line, str) else list(line)
        if positions:
            words, stdin = [*words, "-"], "".join(f"{json.dumps(keys)}\n" for keys in positions)
        result = CliRunner().invoke(huandoku, words, input=stdin, catch_exceptions=False)
        if "--json" in words:
            result.answers = [json.loads(answer) for answer in result.stdout.splitlines()]
        result.sentence = result.stdout.partition("\n")[0]
        return result

    return run


@pytest.fixture
def start(tmp_path):
    """Start a command as a process with a group of its own, which is killed after the test."""
    started = []

    def run(line, env=(), **streams):
        pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
        # Buffered, as it is for users.
        settings = {key: value for key, value in os.environ.items() if key != "PYTHONUNBUFFERED"} | dict(env)
        command = [sys.executable, "-m", "huandoku", *line.split()]
        started.append(
            subprocess.Popen(command, cwd=tmp_path, env=settings, start_new_session=True, **pipes | streams)
        )
        return started[-1]

    yield run
    for process in started:
        with suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGKILL)
        with suppress(BrokenPipeError), process:
            pass


@pytest.fixture
def collection(tmp_path):
    """Write a file of seeded positions, numbered by `id`, and give its lines."""

    def write(count, name="many.jsonl", seed=1):
        rng, rules = random.Random(seed), preset("simple", 4, players=3)
        games = [random_game(rng, rules, rng.randint(2, 7))[1] for _ in range(min(count, 50))]
        lines = [
            json.dumps({"id": n, "size": 4, "players": 3, "moves": list(map(str, games[n % len(games)]))})
            + "\n"
            for n in range(count)
        ]
        (tmp_path / name).write_text("".join(lines))
        return lines

    return write
