"""The command as a process: Ctrl-C, closed pipes, full disks, locales and terminals."""

import json
import os
import pty
import signal
import subprocess
import sys
import time
from contextlib import suppress

import pytest

from huandoku.cli.inputs import Inputs
from huandoku.cli.options import Options

EASY_THEN_ENDLESS = b'{"size": 4, "players": 2}\n' + b'{"game": "pasture"}\n' * 3


def test_moves_imports_no_engine_and_nothing_heavy(start):
    imported = start("moves", env={"PYTHONPROFILEIMPORTTIME": "1"}).communicate()[1].decode()
    assert "huandoku.game.position" in imported
    for heavy in (
        "numba",
        "llvmlite",
        "numpy",
        "rich.console",
        "pysat",
        "ortools",
        "networkx",
        "multiprocessing",
    ):
        assert f" {heavy}" not in imported
    assert "charset_normalizer" not in imported


@pytest.mark.slow
@pytest.mark.parametrize(
    ("line", "whole_group"),
    [
        ("solve", True),
        ("solve --jobs 2", True),
        ("solve --jobs 2", False),
        ("winnable --engine sat", False),
        ("winnable --engine cpsat --within 25", True),
    ],
)
def test_ctrl_c(start, line, whole_group):
    process = start(f"{line} - --json --time-limit 0")
    process.stdin.write(EASY_THEN_ENDLESS)
    process.stdin.flush()
    assert "verdict" in json.loads(process.stdout.readline())
    time.sleep(0.3)
    (os.killpg if whole_group else os.kill)(process.pid, signal.SIGINT)
    errors = process.communicate(timeout=30)[1]  # the pipes close only when the workers have gone too
    assert process.returncode == 130 and b"Traceback" not in errors and b"huandoku:" not in errors


def test_ctrl_c_during_a_native_call_that_never_returns():
    code = """if True:
        import hashlib
        from huandoku.cli import process
        process.begin()
        print(flush=True)
        hashlib.pbkdf2_hmac("sha256", b"", b"", 2**31 - 1)
    """
    with subprocess.Popen([sys.executable, "-c", code], stdout=subprocess.PIPE) as process:
        try:
            process.stdout.readline()
            time.sleep(0.1)
            process.send_signal(signal.SIGINT)
            assert process.wait(30) == 130
        finally:
            process.kill()


@pytest.mark.parametrize("options", ["", "--json", "--json --jobs 2"])
def test_a_closed_pipe(start, collection, options):
    collection(3000)
    process = start(f"moves many.jsonl {options}")
    process.stdout.readline()
    process.stdout.close()
    assert (process.stderr.read(), process.wait()) == (b"", 141)


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs /dev/full")
@pytest.mark.parametrize("line", ["moves", "moves --json", "--help", "moves --output /dev/full"])
def test_a_full_disk(start, line):
    with open("/dev/full", "w") as full:
        process = start(line, stdout=full)
    errors = process.communicate()[1].decode()
    assert (process.returncode, errors.count("\n")) == (2, 1) and "No space left" in errors


def test_a_locale_without_chinese(start):
    ascii_only = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    lines = '{"id": "环独", "size": 4}\n{"box": [2, 2]}\n'.encode()
    text, errors = start("moves -", env=ascii_only).communicate(lines)
    assert b"Seat 1 has 16 legal moves." in text and b"does not tile" in errors
    answers = start("moves - --json", env=ascii_only).communicate(lines)[0]
    assert json.loads(answers.splitlines()[0])["id"] == "环独"


def test_a_terminal_gets_a_bar_and_a_pipe_only_the_summary(start, collection):
    lines = "".join(collection(5)).encode()
    screen, terminal = pty.openpty()
    process = start("moves - --json", env={"TERM": "xterm"}, stderr=terminal)
    os.close(terminal)
    process.stdin.write(lines)
    process.stdin.flush()
    shown = b""
    while b"5 done\x1b[K" not in shown:
        shown += os.read(screen, 4096)
    answers = process.communicate()[0]
    with suppress(OSError):
        while more := os.read(screen, 4096):
            shown += more
    os.close(screen)
    assert shown.endswith(b"5 done.\r\n")
    piped, summary = start("moves - --json").communicate(lines)
    assert piped == answers and summary.startswith(b"5 positions in ") and summary.count(b"\n") == 1


def test_a_command_may_take_the_first_ctrl_c_and_still_print():
    code = """if True:
        import threading
        from huandoku.cli import process
        process.begin()
        with process.on_interrupt((stop := threading.Event()).set):
            print(flush=True)
            stop.wait()
        print("so far")
        process.end(0)
    """
    with subprocess.Popen([sys.executable, "-c", code], stdout=subprocess.PIPE) as process:
        process.stdout.readline()
        process.send_signal(signal.SIGINT)
        assert (process.communicate(timeout=30)[0], process.returncode) == (b"so far\n", 130)


def test_the_bar_knows_how_much_of_a_small_file_is_done(collection, tmp_path):
    collection(10)
    inputs = Inputs(Options(files=(str(tmp_path / "many.jsonl"),) * 2))
    shares = [inputs.share_done(answered) for answered, _ in enumerate(inputs)]
    assert shares == pytest.approx([answered / 20 for answered in range(20)])
