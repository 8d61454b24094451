"""The life of the process: its streams, Ctrl-C, and an exit that waits for no library."""

import io
import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import NoReturn

from ..game.errors import system_cause
from ..game.message import Message
from .console import complain
from .status import BAD_INPUT, CLOSED_PIPE, INTERRUPTED

_leaving = threading.RLock()
_gentle_stops: list[Callable[[], object]] = []
#: Set by a Ctrl-C that `on_interrupt` took. The process will end with the status of a Ctrl-C.
interrupted = threading.Event()


def begin() -> None:
    """Make the standard streams take any text, and Ctrl-C end the process wherever it is."""
    for name in ("stdin", "stdout", "stderr"):
        stream = getattr(sys, name)
        if stream is None:
            setattr(sys, name, open(os.devnull, "r+"))  # noqa: SIM115
        elif name != "stdin" and isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")

    # No KeyboardInterrupt is raised: compilers and solvers swallow it, or turn it into errors of their own.
    signal.signal(signal.SIGINT, lambda *_: None if _gentle_stops and os.name == "posix" else _interrupt())
    if os.name == "posix":
        # A handler runs only between the main thread's bytecodes. This thread acts during a native call.
        reading, writing = os.pipe()
        os.set_blocking(writing, False)
        signal.set_wakeup_fd(writing)
        threading.Thread(target=_await_interrupts, args=(reading,), daemon=True).start()


@contextmanager
def on_interrupt(stop: Callable[[], object]) -> Iterator[None]:
    """In this block a first Ctrl-C only calls `stop`, perhaps from another thread. A second one exits."""
    _gentle_stops.append(stop)
    try:
        yield
    finally:
        _gentle_stops.remove(stop)


def end(status: int) -> NoReturn:
    """Exit without the interpreter's teardown, which is slow once Numba or a solver is loaded."""
    try:
        sys.stdout.flush()
    except BrokenPipeError:
        status = CLOSED_PIPE
    except OSError as error:
        if status != BAD_INPUT:
            complain(Message("cannot write the output: {cause}", cause=system_cause(error)))
        status = BAD_INPUT
    with suppress(OSError):
        sys.stderr.flush()
    _exit(INTERRUPTED if interrupted.is_set() else status)


def _await_interrupts(pipe: int) -> None:
    while True:
        if os.read(pipe, 1) == bytes([signal.SIGINT]):
            _interrupt()


def _interrupt() -> None:
    if (stops := _gentle_stops[-1:]) and not interrupted.is_set():
        interrupted.set()
        stops[0]()
        return
    with _leaving:
        with suppress(OSError):
            if os.isatty(2):
                os.write(2, b"\r\x1b[K")  # wipe a progress line
        _exit(INTERRUPTED)


def _exit(status: int) -> NoReturn:
    with _leaving:
        try:
            sys.stderr = io.StringIO()  # nobody need report that the workers died
            if multiprocessing := sys.modules.get("multiprocessing"):
                for worker in multiprocessing.active_children():
                    worker.kill()
                # Spawned workers share named semaphores, which the teardown would have given back.
                multiprocessing.util._run_finalizers(0)
        finally:
            os._exit(status)
