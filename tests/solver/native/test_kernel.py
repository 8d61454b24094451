"""Building, keeping and loading a kernel. In place of the compiler, a program copies one already built."""

import os
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

import pytest

from huandoku.game.position import Position
from huandoku.game.presets import preset
from huandoku.game.question import Question
from huandoku.solver import portfolio
from huandoku.solver.analysis.value import solve
from huandoku.solver.budget import Budget, Undecided
from huandoku.solver.engines.search import hash_table, task
from huandoku.solver.native import fingerprint
from huandoku.solver.native import kernel as native
from huandoku.solver.portfolio import open_engine
from support.games import answered_questions

TIC_TAC_TOE = Position.start(preset("mnk"))
HELPED_WIN = Question("win", 1, frozenset({1, 2}))
#: It waits for the file `go`, and gives up after a minute so that a failed test leaves nothing behind.
COPIER = """
import os, shutil, sys, time
go, built, *target = sys.argv[1:]
for _ in range(3000):
    if os.path.exists(go):
        if error := open(go).read():
            sys.exit(error)
        with open(built, "rb") as source, open(target[0] if target else 1, "wb") as copy:
            shutil.copyfileobj(source, copy)
        sys.exit()
    time.sleep(0.02)
"""


class Machine:
    """An empty cache, and a compiler that ends when it is told to."""

    def __init__(self, folder, monkeypatch):
        (built := task.search_kernel(2)).load(Budget())
        self.cache, self.builders, self.notices = folder / "cache", [], []
        self._go, self._monkeypatch, popen = folder / "go", monkeypatch, subprocess.Popen

        def spawn(command, **how):
            self.builders.append(
                popen([sys.executable, "-c", COPIER, self._go, built.file, *command[7:]], **how)
            )
            return self.builders[-1]

        monkeypatch.setenv("NUMBA_CACHE_DIR", str(self.cache))
        monkeypatch.setattr(subprocess, "Popen", spawn)
        self.new_process()

    def new_process(self):
        self._monkeypatch.setattr(native, "_kernels", {})
        self._monkeypatch.setattr(portfolio, "_reported", set())
        self.notices.clear()

    def let_the_compiler_end(self, error=""):
        self._go.with_suffix(".new").write_text(error)
        self._go.with_suffix(".new").replace(self._go)

    def budget(self, seconds=60):
        return Budget(seconds, notify=self.notices.append)

    def count(self, engine="search"):
        assert open_engine(engine).count_sequences(TIC_TAC_TOE, 3, self.budget()) == 504


@pytest.fixture
def machine(tmp_path, monkeypatch):
    yield (made := Machine(tmp_path, monkeypatch))
    made.let_the_compiler_end()
    for builder in made.builders:
        builder.wait()


def test_others_answer_while_it_is_built_and_it_is_built_once(machine):
    for _ in range(2):
        machine.new_process()
        assert open_engine("auto").ask(TIC_TAC_TOE, HELPED_WIN, machine.budget()).engine == "sat"
        machine.count("auto")
        assert ["Compiling" in notice for notice in machine.notices] == [True]
    machine.let_the_compiler_end()
    (builder,) = machine.builders
    builder.wait()
    machine.new_process()
    assert open_engine("auto").ask(TIC_TAC_TOE, HELPED_WIN, machine.budget()).engine == "search"
    assert machine.notices == []


def test_a_question_that_needs_the_search_loses_no_time_to_the_wait(machine, monkeypatch):
    def consult(self, position, question, wants_moves, engines, wait):
        left = budget.remaining
        machine.let_the_compiler_end()
        while wait.remaining > 0:
            assert budget.remaining == left
        return portfolio.UNKNOWN

    monkeypatch.setattr(portfolio.Portfolio, "_consult", consult)
    answer = open_engine("auto").ask(TIC_TAC_TOE, HELPED_WIN, budget := machine.budget())
    assert (answer.verdict, answer.engine) == ("yes", "search")


def test_if_it_cannot_be_built_auto_says_so_once_and_answers(machine):
    machine.let_the_compiler_end("no compiler here")
    with pytest.raises(native.NotCompiled, match="no compiler here"):
        machine.count()
    machine.count("auto")
    with open_engine("auto") as engine:
        assert solve(Position.start(preset("mnk", line=2)), engine, machine.budget()).value.winner == 1
        for position, question, right in answered_questions(1, 25, limit=200, bounds=(1, 2, 3)):
            assert engine.holds(position, question, machine.budget()) == right
    assert sum("no compiler here" in notice for notice in machine.notices) == 1
    machine.new_process()
    with pytest.raises(native.NotCompiled):
        machine.count()
    machine.count("auto")
    assert ["The last try failed: no compiler here" in notice for notice in machine.notices] == [True]
    machine.new_process()
    machine.let_the_compiler_end()
    machine.count()


def test_a_forked_process_waits_for_its_parents_build(machine, monkeypatch):
    kernel = task.search_kernel(2)
    assert not kernel.is_ready(Budget())
    with monkeypatch.context() as as_a_child:
        as_a_child.setattr(os, "getpid", lambda: -1)
        as_a_child.setattr(machine.builders[0], "poll", lambda: 0)
        assert not kernel.is_ready(Budget())
    machine.let_the_compiler_end()
    machine.count()
    assert len(machine.builders) == 1


def test_a_damaged_file_is_built_again(machine):
    machine.let_the_compiler_end()
    machine.count()
    machine.builders[0].wait()
    (path,) = machine.cache.glob("*/*.bin")
    path.write_bytes(path.read_bytes()[:-100])
    machine.new_process()
    machine.count()
    assert len(machine.builders) == 2


def test_without_a_writable_folder_it_works_and_says_why_it_is_slow(machine):
    machine.cache.write_text("a file, where the folder should be")
    machine.let_the_compiler_end()
    machine.count()
    assert "NUMBA_CACHE_DIR" in machine.notices[0]


def test_without_a_writable_folder_a_command_leaves_no_file_and_no_compiler(tmp_path):
    (cache := tmp_path / "cache").write_text("a file, where the folder should be")
    (scratch := tmp_path / "tmp").mkdir()
    # Every process that the command starts inherits this variable.
    env = os.environ | {"NUMBA_CACHE_DIR": str(cache), "TMPDIR": str(scratch)}
    command = [sys.executable, "-m", "huandoku", "winnable", "--size", "4"]
    assert b"NUMBA_CACHE_DIR" in subprocess.run(command, env=env, capture_output=True).stderr

    def is_left(process):
        with suppress(OSError):
            return str(cache).encode() in (process / "environ").read_bytes()

    while any(map(is_left, Path("/proc").glob("[0-9]*"))):
        time.sleep(0.05)
    assert not list(scratch.iterdir())


def test_a_compiler_that_no_one_waits_for_writes_nothing():
    command = [sys.executable, "-m", f"{native.__package__}.build", task.search_kernel(2).entry]
    env = os.environ | {"HUANDOKU_KERNEL_WORDS": "2"}
    ended = subprocess.run(command, env=env, input=b"", capture_output=True)
    assert (ended.returncode, ended.stdout, ended.stderr) == (1, b"", b"")


def test_a_failed_write_leaves_no_draft(tmp_path):
    program = f"""
import resource, signal
from {native.__package__} import build
build.object_file = lambda entry: bytes(10_000)
signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100))
build.main("entry", "kernel.bin")
"""
    ended = subprocess.run(
        [sys.executable, "-B", "-c", program], cwd=tmp_path, capture_output=True, text=True
    )
    assert ended.stderr == "cannot write kernel.bin: File too large\n"
    assert not list(tmp_path.iterdir())


def test_on_windows_the_compiler_gets_a_process_group(machine, monkeypatch):
    flags = []
    monkeypatch.setattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0x200, raising=False)
    monkeypatch.setattr(subprocess, "Popen", lambda _, **how: flags.append(how["creationflags"]))
    assert not task.search_kernel(2).is_ready(Budget())
    assert flags == [0x200]


def test_kernels_are_kept_in_the_users_cache(tmp_path, monkeypatch):
    monkeypatch.delenv("NUMBA_CACHE_DIR", raising=False)
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    assert native.Kernel(task.search_kernel(2).entry, 2, None).file.parent == tmp_path / "huandoku"


def test_a_kernel_is_named_for_the_sources_that_it_uses_and_no_others(tmp_path, monkeypatch):
    sources = {"entry": "from .a import (\n    x,\n)\n", "a": "from . import b\n", "b": "", "c": ""}
    (folder := tmp_path / "k").mkdir()
    monkeypatch.setattr(fingerprint, "ROOT", tmp_path)

    def name_after(changed):
        for name, source in sources.items():
            (folder / f"{name}.py").write_text(source + "#" * (name == changed))
        return fingerprint.fingerprint("huandoku.k.entry")

    assert [name_after(name) != name_after(None) for name in sources] == [True, True, True, False]


def test_a_table_that_cannot_grow_still_serves(monkeypatch):
    def small_only(size):
        if size > hash_table.FIRST_ENTRIES:
            raise Undecided
        return hash_table.HashTable(size)

    monkeypatch.setattr(task, "HashTable", small_only)
    position = Position.start(preset("mnk", 5, line=4))
    assert open_engine("search").ask(position, Question("win", 1, frozenset({1})), Budget()).verdict == "no"
