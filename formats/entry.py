"""What a file says about one position, and the limits on what a file may hold."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from ..game.errors import HuandokuError, located
from ..game.message import Message

#: The longest line, and the most text for one position or one rules file.
MAX_BYTES = 2**20
MAX_NESTING = 32
MAX_DIGITS = 1000


@dataclass(frozen=True)
class Entry:
    """One position of a file, as keys that have not been checked yet, or the reason why there are none."""

    #: The file, and the entry's first line if it has one.
    name: str | Message = ""
    line: int = 0
    keys: dict[str, Any] = field(default_factory=dict)
    #: A whole message, which names the place.
    error: Message | None = None
    #: The line of each key; for `board` that of each row, and for `moves` that of each move.
    lines: Mapping[str, tuple[int, ...]] = field(default_factory=dict)
    #: The rows and columns between the grid's rules and bars; 0 where it has none.
    frame: tuple[int, int] = (0, 0)
    title: str = ""
    #: What the reader guessed or passed over that may change the game, as whole sentences.
    notices: tuple[Message, ...] = ()
    #: It is a row of a table with named columns.
    is_table_row: bool = False

    @classmethod
    def unreadable(cls, name: str | Message, line: int, cause: Message) -> "Entry":
        """What stands in for a position that cannot be read."""
        return cls(name, line, error=located(cls(name, line).place, cause))

    @property
    def place(self) -> str | Message:
        """Where it stands, with its grid's title if that has one. It is empty if it is from no file."""
        place = self.name
        if self.line:
            place = Message("{file}, line {line}", file=place, line=self.line)
        if self.title:
            place = Message("{place} ({title})", place=place, title=self.title)
        return place

    def located(self, error: HuandokuError | Message) -> Message:
        """A message about this entry, after its place. The entry's own error has that already."""
        message = error if isinstance(error, Message) else error.message
        return message if self.error or not self.place else located(self.place_at_fault(error), message)

    def place_at_fault(self, error: HuandokuError | Message) -> str | Message:
        """The place, with the line of the move, row or key that an error is about."""
        line = isinstance(error, HuandokuError) and line_at_fault(error, self.lines)
        return replace(self, line=line or self.line).place


def line_at_fault(error: HuandokuError, lines: Mapping[str, tuple[int, ...]]) -> int | None:
    """The line of what an error is about, if it has one. A grid on one line has all its rows there."""
    for key in filter(lines.get, error.keys):
        if error.item < len(lines[key]) or key == "board":
            return lines[key][min(error.item, len(lines[key]) - 1)]
    return None
