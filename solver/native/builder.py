"""The process that compiles a kernel.

It is detached, so that a quick answer by other means need not wait for it and the next run finds the kernel.
It holds the lock on its log, which keeps a second one from starting. Where the cache cannot be written, it
writes to files that have no name, and ends with this process.
"""

import os
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import IO, Any

from .cache import contents, unsealed


class Builder:
    """Sees to it that one kernel is built, by this process's child or by another's."""

    def __init__(self, entry: str, words: int, file: Path) -> None:
        self._entry, self._words, self._file, self._log = entry, words, file, file.with_suffix(".log")
        self._process: subprocess.Popen[bytes] | None = None
        self._parent = 0
        #: The child's output and its log, where the cache cannot be written.
        self._scratch: tuple[IO[bytes], IO[bytes]] | None = None
        #: Why the last try of an earlier run failed, if it did.
        self.earlier_failure = ""

    @property
    def is_kept(self) -> bool:
        """Whether later runs will find the kernel."""
        return self._scratch is None

    def poll(self) -> bytes | None:
        """The object file if it is there; else it is being built. Raises OSError or RuntimeError."""
        if self._parent != os.getpid():  # a forked process cannot wait for its parent's child
            self._process = None
        has_ended = self._process is not None and self._process.poll() is not None
        if has_ended and self._scratch:
            stored, log = map(_read_whole, self._scratch)
        else:
            stored, log = contents(self._file), contents(self._log)
        if code := unsealed(stored):
            return code
        if has_ended:
            raise RuntimeError(_last_line(log) or "the compiler was stopped")
        return self._start() if self._process is None else None

    def _start(self) -> bytes | None:
        """Start a child, unless another process has one at work, or has just finished the object file."""
        try:
            self._file.parent.mkdir(parents=True, exist_ok=True)
            log = self._log.open("ab")
        except OSError:
            self._scratch = output, errors = tempfile.TemporaryFile(), tempfile.TemporaryFile()  # noqa: SIM115
            self._spawn([], stdin=subprocess.PIPE, stdout=output, stderr=errors)
            return None
        with log:
            if _takes_lock(log):
                if code := unsealed(contents(self._file)):
                    return code
                self.earlier_failure = _last_line(contents(self._log))
                log.truncate(0)
                self._spawn([self._file], stdin=subprocess.DEVNULL, stdout=subprocess.DEVNULL, stderr=log)
        return None

    def _spawn(self, target: list[Path], **streams: Any) -> None:
        settings = {key: value for key, value in os.environ.items() if not key.startswith("NUMBA_")}
        settings |= {
            "NUMBA_OPT": "0",  # build.py optimises the whole, so Numba need not optimise each function
            "PYTHONPATH": os.pathsep.join(os.path.abspath(folder) for folder in sys.path if folder),
            "HUANDOKU_KERNEL_WORDS": str(self._words),
        }
        self._parent = os.getpid()
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-W", "ignore", "-m", f"{__package__}.build", self._entry, *target],
            env=settings,
            cwd=self._file.anchor,
            # In a session of its own, or on Windows a process group, it misses Ctrl-C.
            start_new_session=True,
            creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
            **streams,
        )


def _takes_lock(log: IO[bytes]) -> bool:
    """Whether no other process holds the file's lock. Where there are no locks, each builds for itself."""
    if sys.platform != "win32":
        import fcntl

        try:
            fcntl.flock(log, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except OSError as error:
            return not isinstance(error, BlockingIOError)
    return True


def _read_whole(file: IO[bytes]) -> bytes:
    file.seek(0)
    return file.read()


def _last_line(log: bytes) -> str:
    return log.decode(errors="replace").strip().rpartition("\n")[2]
