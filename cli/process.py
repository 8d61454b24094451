"""The life of the process: its streams, Ctrl-C, and an exit that waits for no library."""

import io
import os
import signal
import sys
import threading
from contextlib import suppress
from typing import NoReturn

from .console import complain
from .status import BAD_INPUT, CLOSED_PIPE, INTERRUPTED

_leaving = threading.RLock()


def begin() -> None:
    """Make the standard streams take any text, and Ctrl-C end the process wherever it is."""
    for name in ("stdin", "stdout", "stderr"):
        stream = getattr(sys, name)
        if stream is None:
            setattr(sys, name, open(os.devnull, "r+"))  # noqa: SIM115
        elif name != "stdin" and isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")

    # No KeyboardInterrupt is raised: compilers and solvers swallow it, or turn it into errors of their own.
    signal.signal(signal.SIGINT, lambda *_: _interrupted())
    if os.name == "posix":
        # A handler runs only between the main thread's bytecodes. This thread acts during a native call.
        reading, writing = os.pipe()
        os.set_blocking(writing, False)
        signal.set_wakeup_fd(writing)
        threading.Thread(target=_await_interrupt, args=(reading,), daemon=True).start()


def end(status: int) -> NoReturn:
    """Exit without the interpreter's teardown, which is slow once Numba or a solver is loaded."""
    try:
        sys.stdout.flush()
    except BrokenPipeError:
        status = CLOSED_PIPE
    except OSError as error:
        if status != BAD_INPUT:
            complain(f"cannot write the output: {error.strerror}")
        status = BAD_INPUT
    with suppress(OSError):
        sys.stderr.flush()
    _kill_workers()
    os._exit(status)


def _await_interrupt(pipe: int) -> None:
    while os.read(pipe, 1) != bytes([signal.SIGINT]):
        pass
    _interrupted()


def _interrupted() -> NoReturn:
    with _leaving:
        try:
            if os.isatty(2):
                os.write(2, b"\r\x1b[K\x1b[?25h")  # wipe a progress line, and give the cursor back
            sys.stderr = io.StringIO()  # nobody need report that the workers died
            _kill_workers()
        finally:
            os._exit(INTERRUPTED)


def _kill_workers() -> None:
    if multiprocessing := sys.modules.get("multiprocessing"):
        for worker in multiprocessing.active_children():
            worker.kill()
