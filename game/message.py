"""A message is data: a kind, with arguments such as seats, cells and numbers. Words are made last.

The kind is also the message's English template, and its key in the catalogue. A template is Python's format
string, with these forms beside the usual ones:

    {seat:seat} {seats:seats}       seat 3, or its name; seats 1 and 2
    {suit:suit} {suits:suits}       by their names
    {items:and} {items:or}          a, b and c. Past 12, or the number in {items:and 6}, the rest are counted
    {items:commas}                  a, b, c
    {items:semicolons}              a; b; c
    {count:# piece|# pieces}        by the number, or by the length of a list. # is the number

An argument may be a message, a move, a unit, or a Key or Choice of chinese.py, and so may each item of
a list.
"""

from collections.abc import Iterable, Iterator, Mapping, Set, Sized
from string import Formatter
from typing import Any

#: What gettext puts between a context and its text.
CONTEXT_END = "\x04"
#: The most items that a list shows, unless its template says otherwise.
MOST_LISTED = 12


def N_(kind: str) -> str:  # noqa: N802
    """Mark a template for the catalogue, where it is not given straight to Message, an error or `say`."""
    return kind


def in_context(context: str, kind: str) -> str:
    """The same, for English that has several translations."""
    return f"{context}{CONTEXT_END}{kind}"


class Message:
    """It is immutable, and compares by value. A list among its arguments is kept as a tuple."""

    __slots__ = ("_arguments", "_kind")

    def __init__(self, kind: str, /, **arguments: Any) -> None:
        self._kind = kind
        self._arguments = {name: _frozen(value) for name, value in arguments.items()}

    @property
    def kind(self) -> str:
        """What it says, whatever the arguments."""
        return self._kind

    @property
    def arguments(self) -> Mapping[str, Any]:
        """The values that its template names."""
        return self._arguments

    @property
    def text(self) -> str:
        """The message in English, with the seats by number."""
        return PLAIN_ENGLISH.tell(self)

    def __str__(self) -> str:
        return self.text

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self.text!r})"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Message) and (self.kind, self.arguments) == (other.kind, other.arguments)

    def __hash__(self) -> int:
        return hash(self.kind)


class Reason(Message):
    """One fact, with the cells that a picture should mark."""

    __slots__ = ("_cells",)

    def __init__(self, kind: str, /, cells: Iterable[int] = (), **arguments: Any) -> None:
        super().__init__(kind, **arguments)
        self._cells = tuple(cells)

    @property
    def cells(self) -> tuple[int, ...]:
        """The cells to mark."""
        return self._cells

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Reason) and super().__eq__(other) and self.cells == other.cells

    def __hash__(self) -> int:
        return hash((self.kind, self.cells))


def _frozen(value: Any) -> Any:
    if isinstance(value, Set):
        return tuple(sorted(value))
    return tuple(value) if isinstance(value, list | Iterator) else value


class Wording(Formatter):
    """Makes words of messages, in English. The Voice of render/ adds languages and the seats' names."""

    def tell(self, message: Message) -> str:
        """A message in words."""
        return self.say(message.kind, **message.arguments)

    def say(self, kind: str, /, **arguments: Any) -> str:
        """A template in words. Without arguments it is taken as it stands, braces and all."""
        template = self.template(kind)
        if not arguments:
            return self.joined([template])
        parts = []
        for literal, name, form, conversion in self.parse(template):
            parts.append(literal)
            if name is not None:
                parts.append(self.format_field(self.convert_field(arguments[name], conversion), form or ""))
        return self.joined(parts)

    def template(self, kind: str) -> str:
        """The template for a kind of message."""
        return kind.rpartition(CONTEXT_END)[2]

    def joined(self, parts: list[str]) -> str:
        """The pieces of a sentence as one text."""
        return "".join(parts)

    def format_field(self, value: Any, format_spec: str) -> str:
        if "|" in format_spec:
            count = len(value) if isinstance(value, Sized) else value
            one, several = format_spec.split("|")
            return (one if count == 1 else several).replace("#", f"{count:,}")
        match format_spec.split():
            case ["seat"]:
                return self.seat(value)
            case ["seats"]:
                return self.seats(value)
            case ["suit"]:
                return self.suit(value)
            case ["suits"]:
                return self.listed(map(self.suit, value))
            case ["commas"]:
                return self.template(in_context("between items", ", ")).join(map(self.word, value))
            case ["semicolons"]:
                return self.template(in_context("between clauses", "; ")).join(map(self.word, value))
            case ["and" | "or" as joint, *most]:
                return self.listed(value, int(most[0]) if most else MOST_LISTED, joint)
            case []:
                return self.word(value)
        return format(self.tell(value) if isinstance(value, Message) else value, format_spec)

    def word(self, value: object) -> str:
        """An argument that has no form given."""
        return self.tell(value) if isinstance(value, Message) else str(value)

    def seat(self, seat: int) -> str:
        """seat 3."""
        return self.say("seat {number}", number=seat)

    def seats(self, seats: Iterable[int]) -> str:
        """seat 1; seats 1, 2 and 3."""
        ordered = sorted(seats)
        if len(ordered) == 1:
            return self.seat(ordered[0])
        return self.say("seats {numbers}", numbers=self.listed(ordered, len(ordered)))

    def suit(self, suit: str) -> str:
        """A suit's name."""
        return suit

    def listed(self, items: Iterable[object], most: int = MOST_LISTED, joint: str = "and") -> str:
        """a, b and c; past `most` of them, a, b and 7 more."""
        words = list(map(self.word, items))
        if len(words) > most:
            words[most - 1 :] = [self.say("{count:,} more", count=len(words) - most + 1)]
        if len(words) < 2:
            return "".join(words)
        kind = N_("{items:commas} and {last}") if joint == "and" else N_("{items:commas} or {last}")
        return self.say(kind, items=words[:-1], last=words[-1])


PLAIN_ENGLISH = Wording()
