"""The FILE arguments, as one stream of entries."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext, suppress
from functools import cached_property
from itertools import islice
from typing import BinaryIO

from ..api.rules import notice_message
from ..formats.entry import Entry
from ..formats.setup import Mendable, Setup
from ..game.errors import HuandokuError, Unreadable, located, system_cause
from ..game.message import Message
from .console import notify_once
from .options import Options


class Inputs:
    """The entries of the files, or the empty board. A file that cannot be read gives an error in place."""

    def __init__(self, options: Options) -> None:
        self._options, self.entries_read = options, 0
        #: The file that is being read, from 0, and the line of its latest entry.
        self._at = 0, 0

    def __iter__(self) -> Iterator[Entry]:
        if not self._options.files:
            self.entries_read = 1
            yield Entry()
        for index, path in enumerate(self._options.files):
            for entry in self._entries(path):
                self.entries_read, self._at = self.entries_read + 1, (index, entry.line)
                yield entry

    def setups(self, *, mendable: bool = False) -> Iterator[Setup | HuandokuError]:
        """Each entry as the options change it, or else its error with its place.

        With `mendable`, the error of a diagram that can be mended still holds it.
        """
        for entry in self:
            try:
                yield read_setup(entry, self._options)
            except HuandokuError as error:
                is_kept = mendable and isinstance(error, Mendable)
                yield error if is_kept else Unreadable(entry.located(error))

    def share_done(self, answered: int) -> float | None:
        """Roughly what part of the files' lines is answered; None for a pipe. The reader may run ahead."""
        index, line = self._at
        if not self._lengths or not line:
            return None
        read = (sum(self._lengths[:index]) + line) / sum(self._lengths)
        return min(1.0, read * answered / self.entries_read)

    @cached_property
    def _lengths(self) -> list[int]:
        with suppress(OSError):
            if all(path != "-" and os.path.isfile(path) for path in self._options.files):
                return list(map(_count_lines, self._options.files))
        return []

    def _entries(self, path: str) -> Iterator[Entry]:
        from ..formats.reader import read_entries

        options, name = self._options, name_of(path)
        try:
            with opened(path) as stream:
                yield from read_entries(
                    stream,
                    name,
                    defaults=options.defaults,
                    overrides=options.overrides,
                    encoding=options.encoding,
                )
        except Unreadable as error:
            yield Entry.unreadable(name, 0, error.message)


def _count_lines(path: str) -> int:
    with open(path, "rb") as file:
        return sum(block.count(b"\n") for block in iter(lambda: file.read(2**20), b"")) or 1


def name_of(path: str) -> str | Message:
    """A FILE argument as messages name it."""
    return Message("standard input") if path == "-" else path or "''"


@contextmanager
def opened(path: str) -> Iterator[BinaryIO]:
    """The bytes of a FILE argument. Raises Unreadable."""
    try:
        with nullcontext(sys.stdin.buffer) if path == "-" else open(path, "rb") as stream:
            yield stream
    except OSError as error:
        raise Unreadable("cannot be read: {cause}", cause=system_cause(error)) from None


def one_setup(options: Options) -> Setup:
    """The position of a command that takes only one."""
    first, *others = islice(Inputs(options), 2)
    if others and not first.error:
        raise Unreadable(located(others[0].place, Message("this command takes only one position")))
    return read_setup(first, options)


def read_setup(entry: Entry, options: Options) -> Setup:
    """An entry as the options change it, for a command that makes no Job. Raises HuandokuError."""
    setup = options.setup(entry)
    notify_once(*setup.messages, notice_message(setup.position.rules))
    return setup
