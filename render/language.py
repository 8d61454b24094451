"""The voice that makes words of messages: a language from the one catalogue, and the seats' names."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import reduce
from typing import Literal

from ..game.chinese import CHINESE_SUITS, Choice, Key
from ..game.geometry import Unit
from ..game.message import N_, Wording, in_context
from ..game.moves import Move, in_chinese
from ..game.rules import MAX_SEATS, SUIT_LETTERS
from .catalogue import translations

Lang = Literal["en", "zh"]

#: Unicode's categories of controls, surrogates and line breaks, and its classes of signs that reorder a line.
_STEERING = {"Cc", "Cs", "Zl", "Zp"}
_REORDERING = {"LRE", "RLE", "LRO", "RLO", "PDF", "LRI", "RLI", "FSI", "PDI"}
_NOT_IN_XML = "\ufffe\uffff"
#: Where a Chinese character meets a number, a Latin word, a path, a shape or quoted text: a space goes there.
_MIXED = r"(?<=[一-鿿])(?=[0-9a-zA-Z'./])|(?<=[0-9a-zA-Z'./])(?=[一-鿿])"

_UNITS = N_("row {label}"), N_("column {label}"), N_("box {label}")


def printable(text: str) -> str:
    """Someone else's text on one line, without what would steer a terminal or spoil an XML file."""
    return text if text.isprintable() else "".join(map(_printable_sign, text))


def _printable_sign(sign: str) -> str:
    if sign in "\t\n\r":
        return " "
    steers = unicodedata.category(sign) in _STEERING or unicodedata.bidirectional(sign) in _REORDERING
    return "\ufffd" if steers or sign in _NOT_IN_XML else sign


@dataclass(frozen=True)
class Voice(Wording):
    """The language to speak in, and the seats' names if they have any."""

    lang: Lang = "en"
    names: Sequence[str] | None = ()

    def template(self, kind: str) -> str:
        found = translations(self.lang).get(kind)
        return super().template(kind) if found is None else found

    def joined(self, parts: list[str]) -> str:
        """In Chinese, a space sets a number or a Latin word off. What an argument holds stays as it is."""
        text = ""
        for part in parts:
            is_mixed = self.lang == "zh" and re.search(_MIXED, text[-1:] + part[:1])
            text += f" {part}" if is_mixed else part
        return text

    def word(self, value: object) -> str:
        if isinstance(value, Move):
            return in_chinese(value) if self.lang == "zh" else value.text
        if isinstance(value, Key | Choice) and self.lang == "zh":
            return value.chinese
        if isinstance(value, Unit):
            return self.say(_UNITS[value.kind], label=value.label)
        return super().word(value)

    def name(self, seat: int) -> str:
        """The seat's name, or nothing."""
        return printable(self.names[seat - 1]) if self.names and seat <= len(self.names) else ""

    def seat(self, seat: int) -> str:
        """seat 3, or its name."""
        return self.name(seat) or super().seat(seat)

    def seats(self, seats: Iterable[int]) -> str:
        """seat 1; seats 1, 2 and 3; or their names."""
        ordered = sorted(seats)
        if any(map(self.name, ordered)):
            return self.listed(map(self.seat, ordered), MAX_SEATS)
        return super().seats(ordered)

    def turns(self, count: int) -> str:
        """So many of a seat's own turns."""
        return self.say("{count:# turn|# turns}", count=count)

    def moves(self, count: int) -> str:
        """So many plies."""
        return self.say("{count:# move|# moves}", count=count)

    def suit(self, suit: str) -> str:
        """A suit's name."""
        return CHINESE_SUITS[suit] if self.lang == "zh" else suit

    def suit_sign(self, suit: str) -> str:
        """The one character that stands for a suit on a piece."""
        return self.suit(suit)[0] if self.lang == "zh" else SUIT_LETTERS[suit]

    def clauses(self, clauses: Iterable[object]) -> str:
        """Clauses with commas between them."""
        return self.say(in_context("between clauses", ", ")).join(map(self.word, clauses))

    def statements(self, clauses: Iterable[object]) -> str:
        """Clauses with semicolons between them."""
        return self.say(in_context("between clauses", "; ")).join(map(self.word, clauses))

    def paragraph(self, *sentences: str) -> str:
        """Sentences, one after another."""
        kind = in_context("two sentences", "{first} {second}")
        return reduce(lambda first, second: self.say(kind, first=first, second=second), sentences)

    def labelled(self, label: object, text: object) -> str:
        """Some text after a label and a colon."""
        return self.say(in_context("after a label", "{label}: {text}"), label=label, text=text)

    def sentence(self, clause: str) -> str:
        """A clause with its capital and its full stop. A name keeps its own spelling."""
        named = any(name and clause.startswith(f"{name} ") for name in self.names or ())
        return self.say(
            "{clause}.", clause=clause if named or self.lang == "zh" else clause[:1].upper() + clause[1:]
        )


ENGLISH = Voice()
