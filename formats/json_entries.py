"""Positions as JSON: one object a line, objects over many lines, or an array of them."""

import json
import math
import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import accumulate
from typing import Any

from ..game.errors import Unreadable
from ..game.message import Message
from .decoding import NOT_TEXT, TOO_LONG, SourceLine, is_damaged
from .entry import MAX_BYTES, MAX_DIGITS, MAX_NESTING, Entry, line_at_fault
from .grid import is_rule
from .keys import key_name
from .record import split_record
from .spelling import plain, quoted

TOO_DEEP = Message("the data is nested more than {most} deep", most=MAX_NESTING)

#: The decoder's commonest complaints. It gives them in English only.
_DECODER_CAUSES = {
    cause.kind: cause
    for cause in (
        Message("expecting value"),
        Message("expecting ',' delimiter"),
        Message("expecting ':' delimiter"),
        Message("expecting property name enclosed in double quotes"),
        Message("extra data"),
    )
}

_START = re.compile(r'\s*(?:[{｛]|\[\s*(?:[\[\]{"]|$))')
_TOKEN = re.compile(r'"(?>(?:[^"\\]++|\\.)*)"|(?://|#).*|[\w.+-]+|\S')
_ASIDE = re.compile(r"\s*+(?:#|//|```|$)")
_CONTINUATION = re.compile(r'[\s"\]},]')


def starts_json(text: str) -> bool:
    """Whether a line is the start of JSON, and not of a grid or a title in brackets."""
    return bool(_START.match(text))


def parse_json(text: str) -> Any:
    """One JSON value within the limits. Raises Unreadable."""
    if text.count("[") + text.count("{") > MAX_NESTING:
        depth = 0
        for token in _TOKEN.finditer(text):
            if (depth := depth + _step(token[0])) > MAX_NESTING:
                raise Unreadable(TOO_DEEP)
    if is_damaged(text):
        raise Unreadable(NOT_TEXT)
    try:
        return _DECODER.decode(text)
    except json.JSONDecodeError as error:
        cause = error.msg[0].lower() + error.msg[1:].removesuffix(" at")
        raise Unreadable(
            "this is not JSON: {cause} at {text}",
            cause=_DECODER_CAUSES.get(cause, cause),
            text=quoted(text[error.pos :][:16]),
        ) from None
    except RecursionError:
        raise Unreadable(TOO_DEEP) from None


@dataclass
class _Value:
    """A value that has begun and not ended."""

    line: int
    indent: int
    #: It opens with a bracket on a line of its own.
    spread: bool
    tokens: list[str] = field(default_factory=list)
    #: The line of each token.
    lines: list[int] = field(default_factory=list)
    depth: int = 0
    size: int = 0
    #: Its error has been given, and its other lines are passed over.
    broken: bool = False


class JsonEntries:
    """Turns lines into entries. A value that is cut off ends where the next begins."""

    def __init__(self, name: str | Message) -> None:
        self._name = name
        self._value: _Value | None = None
        self._in_array = self._one_a_line = False
        #: The line of an array that is still owed its closing bracket.
        self._unclosed: int | None = None

    def read(self, lines: Iterator[SourceLine | None]) -> Iterator[Entry]:
        """Each entry, as soon as it ends."""
        for line in lines:
            if line is None:
                if self._one_a_line and self._value and not self._value.spread:
                    yield from self._cut_off()
            elif line.too_long or not _ASIDE.match(line.text):
                if self._value and not self._continues(self._value, line):
                    yield from self._cut_off()
                if not (self._value and self._value.broken):
                    yield from self._entries(line)
        if self._value:
            yield from self._cut_off()
        elif self._unclosed:
            yield self._unreadable(self._unclosed, Message("the JSON array that starts here is never closed"))

    def _continues(self, value: _Value, line: SourceLine) -> bool:
        if line.text.lstrip().startswith("{"):
            return value.tokens == ["["] or _indent(line) > value.indent
        return value.spread or self._in_array or bool(_CONTINUATION.match(line.text))

    def _cut_off(self) -> Iterator[Entry]:
        value, self._value = self._value, None
        if value and not value.broken:
            yield self._unreadable(
                value.line, Message("the JSON that starts here is cut off before its closing bracket")
            )

    def _entries(self, line: SourceLine) -> list[Entry]:
        """The entries that end in a line. Outside an array, a line with a fault is just that fault."""
        if not self._value and not line.too_long and line.text.startswith("{"):
            try:
                entry = self._entry(line.number, line.text)
                self._one_a_line = True
                return [entry]
            except Unreadable:
                pass
        entries: list[Entry] = []
        try:
            entries.extend(self._scan(line))
        except Unreadable as error:
            self._unclosed = None
            if self._value:
                self._value.broken, self._value.tokens = True, []
            return [*(entries if self._in_array else ()), self._unreadable(line.number, error.message)]
        return entries

    def _scan(self, line: SourceLine) -> Iterator[Entry]:
        if line.too_long:
            raise Unreadable(TOO_LONG)
        for match in _TOKEN.finditer(line.text):
            token = match[0] if match[0][0] == '"' else plain(match[0])
            if token == '"':
                raise Unreadable("this is not JSON: a quotation mark is not closed")
            if not token or token.startswith(("#", "//")):
                continue
            if token == "{" and self._value and self._value.tokens == ["["] and not self._in_array:
                self._in_array, self._unclosed, self._value = True, self._value.line, None
            if value := self._value or self._begin(token, line):
                yield from self._extend(value, token, line.number)

    def _begin(self, token: str, line: SourceLine) -> _Value | None:
        if token == "]" and self._in_array:
            self._in_array, self._unclosed = False, None
        elif token in ("{", "[") or (self._in_array and token != ","):
            self._value = _Value(line.number, _indent(line), len(line.text.strip()) == 1)
        elif token != ",":
            raise Unreadable(
                NOT_TEXT
                if is_damaged(line.text)
                else Message("{text} is not a JSON object", text=quoted(line.text))
            )
        return self._value

    def _extend(self, value: _Value, token: str, line: int) -> Iterator[Entry]:
        if _step(token) < 0 and value.tokens[-1:] == [","]:
            del value.tokens[-1], value.lines[-1]
        # NumPy prints a grid without commas.
        in_rows = value.tokens[:2] == ["[", "["]
        bare = in_rows and value.tokens[-1] not in ("[", ",") and token not in (",", "]")
        if in_rows and re.fullmatch(r"[0-9]+\.", token):
            token = token.removesuffix(".")
        added = [",", token] if bare else [token]
        value.tokens += added
        value.lines += [line] * len(added)
        value.depth += _step(token)
        value.size += len(token)
        if value.depth > MAX_NESTING:
            raise Unreadable(TOO_DEEP)
        if value.size > MAX_BYTES:
            raise Unreadable("the position is longer than 1 MB")
        if value.depth <= 0:
            self._value = None
            try:
                entry = self._entry(value.line, " ".join(value.tokens))
                yield replace(entry, lines=_key_lines(value)) if line > value.line else entry
            except Unreadable as error:
                yield self._unreadable(_line_at_fault(value, error), error.message)

    def _entry(self, line: int, text: str) -> Entry:
        value = parse_json(text)
        if isinstance(value, list) and len(value) > 1 and not self._in_array and not self._one_a_line:
            value = {"board": value}
        if not isinstance(value, dict):
            raise Unreadable("a position must be a JSON object, not {value}", value=quoted(value))
        return Entry(self._name, line, _once_each([(key_name(k), v) for k, v in value.items()]))

    def _unreadable(self, line: int, cause: Message) -> Entry:
        return Entry.unreadable(self._name, line, cause)


def _line_at_fault(value: _Value, error: Unreadable) -> int:
    """The line of the token that the decoder stopped at, or of the key that it found twice."""
    if isinstance(cause := error.__context__, json.JSONDecodeError):
        ends = accumulate(len(token) + 1 for token in value.tokens)
        return next(
            (line for line, end in zip(value.lines, ends, strict=True) if end > cause.pos), value.line
        )
    return line_at_fault(error, _key_lines(value)) or value.line


def _key_lines(value: _Value) -> dict[str, tuple[int, ...]]:
    """`Entry.lines` for an object: the line of each key, or of each row and each move in its list."""
    lines: dict[str, list[int]] = {}
    key, depth = "", 0
    for token, after, line in zip(value.tokens, value.tokens[1:], value.lines, strict=False):
        if depth == 1 and after == ":":
            key = key_name(token.strip('"'))
            lines[key] = [line]
        elif depth == 2 and token not in ",]" and key in ("board", "moves"):
            if key == "moves":
                lines[key] += [line] * len(split_record(token))
            elif not is_rule(token.strip('"')):
                lines[key].append(line)
        depth += _step(token)
    return {key: tuple(found[1:] or found) for key, found in lines.items()}


def _indent(line: SourceLine) -> int:
    return len(line.text) - len(line.text.lstrip())


def _step(token: str) -> int:
    return (token in ("{", "[")) - (token in ("}", "]"))


def _once_each(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    keys: dict[str, Any] = {}
    for key, value in pairs:
        if key in keys:
            raise Unreadable("{text} is given twice", text=quoted(key)).about(key_name(key))
        keys[key] = value
    return keys


def _integer(text: str) -> int:
    if len(text) > MAX_DIGITS:
        raise Unreadable("a number has more than {most:,} digits", most=MAX_DIGITS)
    return int(text)


def _finite(text: str) -> float:
    if not math.isfinite(number := float(text)):
        raise Unreadable("{text} is not a finite number", text=quoted(text))
    return number


_DECODER = json.JSONDecoder(
    object_pairs_hook=_once_each, parse_int=_integer, parse_float=_finite, parse_constant=_finite
)
