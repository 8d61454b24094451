"""What can be wrong with the input. Each message is one sentence that names the cause and the place."""

import errno
from typing import Any, Self

from .message import Message

#: The operating system's commonest complaints about a file. It gives them in English only.
_SYSTEM_CAUSES = {
    errno.ENOENT: Message("No such file or directory"),
    errno.EACCES: Message("Permission denied"),
    errno.EISDIR: Message("Is a directory"),
    errno.ENOTDIR: Message("Not a directory"),
    errno.ENOSPC: Message("No space left on device"),
}


def system_cause(error: OSError) -> Message | str:
    """Why a file could not be read or written."""
    return _SYSTEM_CAUSES.get(error.errno or 0) or error.strerror or str(error)


def located(place: str | Message, cause: Message) -> Message:
    """A message after the place that it is about, if there is one."""
    return Message("{place}: {cause}", place=place, cause=cause) if place else cause


class HuandokuError(ValueError):
    """Input that cannot be answered."""

    #: The keys of the input that are at fault, the likeliest first. A file's reader knows their lines.
    keys: tuple[str, ...] = ()
    #: Which row of `board`, or which of `moves`, from 0.
    item = 0
    #: The file and the line, once a reader has found them, if the message does not name them itself.
    place: str | Message = ""

    def __init__(self, message: str | Message = "", /, **arguments: Any) -> None:
        """It takes a message, or a template with its arguments."""
        self.message = message if isinstance(message, Message) else Message(message, **arguments)
        super().__init__(self.message)

    @property
    def placed(self) -> Message:
        """The message after its place."""
        return located(self.place, self.message)

    def about(self, *keys: str, item: int = 0) -> Self:
        """The error with its place, unless it has one already."""
        if not self.keys:
            self.keys, self.item = keys, item
        return self


class Unreadable(HuandokuError):
    """Text, a key or a value that cannot be understood."""


class BadRules(HuandokuError):
    """Settings that do not make a game."""


class Illegal(HuandokuError):
    """A position or a move that can be read, and breaks the rules."""

    def __init__(self, *faults: str | Message) -> None:
        first, *others = self.messages = tuple(HuandokuError(fault).message for fault in faults)
        super().__init__(
            Message("{fault} (and {count:,} more)", fault=first, count=len(others)) if others else first
        )

    @property
    def faults(self) -> tuple[str, ...]:
        """Each fault in English."""
        return tuple(message.text for message in self.messages)


class Refused(HuandokuError):
    """A question that the named engine or format cannot take."""
