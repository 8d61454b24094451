"""A file of JSON lines that one run at a time adds to, and that a kill may leave with a cut line."""

import os
from collections.abc import Iterator
from typing import Any, Self

from ...api.files import failing, is_special
from ...game.errors import Refused
from ...game.message import Message
from ..console import parsed

OPENING = b'{"'


class LineFile:
    """It is locked while it is open. A device or a pipe is only written."""

    def __init__(self, path: str) -> None:
        self._path, self._resumable = path, not is_special(path)

    def __enter__(self) -> Self:
        with failing("open", self._path):
            self._file = open(self._path, "a+b" if self._resumable else "ab", buffering=0)
        if self._resumable and os.name == "posix":
            import fcntl

            try:
                fcntl.lockf(self._file, fcntl.LOCK_EX | fcntl.LOCK_NB)
            except (BlockingIOError, PermissionError):
                self._file.close()
                raise Refused("another run is writing {path}", path=self._path) from None
            except OSError:
                pass  # a file system without locks
        return self

    def __exit__(self, *_: object) -> None:
        self._file.close()

    def append(self, line: str) -> None:
        """Add an answer. It is with the operating system when this returns, so a kill cannot lose it."""
        rest = f"{line}\n".encode()
        with failing("write", self._path):
            while rest:
                rest = rest[self._file.write(rest) :]

    def lines(self) -> Iterator[bytes]:
        """What the file holds."""
        if not self._resumable:
            return
        # The descriptor is shared, since closing a second one would give up the lock.
        with failing("read", self._path), open(self._file.fileno(), "rb", closefd=False) as file:
            file.seek(0)
            if not OPENING.startswith(file.read(len(OPENING))):
                raise self.refusal(Message("it is not a results file"))
            file.seek(0)
            yield from file

    def objects(self) -> Iterator[tuple[int, dict[str, Any], int]]:
        """Each whole line's number, object and length in bytes. Only the last line may be cut."""
        cut = False
        for number, line in enumerate(self.lines(), 1):
            keys = parsed(line)
            if cut or (keys is None and not _is_cut(line, first=number == 1)):
                raise self.refusal(
                    Message("its line {number} is not an answer", number=number - 1 if cut else number)
                )
            if keys is not None:
                yield number, keys, len(line)
            cut = keys is None

    def end_at(self, size: int) -> None:
        """Drop what follows so many bytes, and make ready for the next line."""
        if not self._resumable:
            return
        with failing("write", self._path):
            self._file.truncate(size)
            self._file.seek(max(0, size - 1))
            if self._file.read(1) not in (b"", b"\n"):
                self._file.write(b"\n")

    def refusal(self, reason: Message) -> Refused:
        """The error for a file that is not this run's."""
        return Refused(
            "{path} cannot be resumed, and is left as it is: {reason}", path=self._path, reason=reason
        )


def _is_cut(line: bytes, *, first: bool) -> bool:
    """Whether this can be what a kill or a full disk left of an answer."""
    if line.endswith(b"\n"):
        return not first and line.startswith(OPENING)
    return not first or line.isascii()
