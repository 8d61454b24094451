"""The one way to write a file: it is either whole or untouched, and keeps its mode and its owner."""

import os
import stat
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from typing import BinaryIO

from ..game.errors import Refused, system_cause
from ..game.message import N_
from .budget import Budget

PathName = str | os.PathLike[str]

_FAILURES = {
    "open": N_("cannot open {path}: {cause}"),
    "read": N_("cannot read {path}: {cause}"),
    "write": N_("cannot write {path}: {cause}"),
}


class MachineFault(Refused):
    """The machine failed and not the input, as with a full disk. The same call may succeed later."""


def save(path: PathName, lines: str | Iterable[str], budget: Budget | None = None) -> None:
    """Write a text, or lines. Raises MachineFault, or Undecided if the budget ends before the lines do."""
    # The draft is opened only once all is there, since Ctrl-C would leave it behind.
    content = bytearray()
    if isinstance(lines, str):
        lines = [lines.removesuffix("\n")]
    for line in lines:
        if budget:
            budget.check()
        content += line.encode() + b"\n"
    with replacing(path) as file:
        file.write(content)


def is_special(path: PathName) -> bool:
    """Whether there is something at the path that is not a plain file, such as a device or a pipe."""
    return os.path.exists(path) and not os.path.isfile(path)


@contextmanager
def failing(verb: str, path: PathName) -> Iterator[None]:
    """Turn what the operating system raises about a file into a MachineFault that names it."""
    try:
        yield
    except OSError as error:
        raise MachineFault(_FAILURES[verb], path=os.fspath(path), cause=system_cause(error)) from None


@contextmanager
def replacing(path: PathName) -> Iterator[BinaryIO]:
    """A draft, which replaces the file if the block ends well. A link is followed; a device has none."""
    with failing("write", path):
        if is_special(path):
            with open(path, "wb") as device:
                yield device
            return
        target = os.path.realpath(path)
        draft = os.path.join(os.path.dirname(target), f".huandoku-{os.urandom(6).hex()}")
        old = os.stat(target) if os.path.exists(target) else None
        mode = 0o600 if old else 0o666  # the draft of a private file is never open to others
        try:
            with open(draft, "xb", opener=lambda name, flags: os.open(name, flags, mode)) as file:
                yield file
            if old:
                _take_over(draft, old)
            os.replace(draft, target)
        finally:
            with suppress(OSError):
                os.unlink(draft)


def _take_over(draft: str, old: os.stat_result) -> None:
    """Give the draft the old file's group, owner and mode, as far as this user and file system can."""
    if os.name == "posix":
        for ids in (-1, old.st_gid), (old.st_uid, -1):
            with suppress(OSError):
                os.chown(draft, *ids)
    with suppress(OSError):
        os.chmod(draft, stat.S_IMODE(old.st_mode))
