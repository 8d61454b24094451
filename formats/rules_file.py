"""Keys that come without a position: a rules file in TOML, and `--set`."""

import re
from typing import Any, BinaryIO

from ..game.errors import Unreadable, located, system_cause
from ..game.message import Message
from .condition_keys import check_conditions
from .decoding import NOT_TEXT, TOO_LONG, is_damaged, read_chunks, read_lines
from .entry import MAX_BYTES, MAX_NESTING, line_at_fault
from .json_entries import TOO_DEEP
from .keys import FREE_TEXT, key_name, read_keys, spellings
from .spelling import plain, quoted

#: TOML nests by dotted keys too, and takes very long to read a deep one.
_DEEP_KEY = re.compile(
    rf"""(?:^|[{{,])[\s\[]*+(?:(?:[\w-]++|"[^"]*+"|'[^']*+')\s*+\.\s*+){{{MAX_NESTING}}}"""
)
#: TOML wants quotation marks round a Chinese key, which few would think of.
_CHINESE_KEY = re.compile(r"^\s*([一-鿿]+)\s*[=＝]")
_FREE_TEXT = re.compile(rf"\b(?:{spellings(FREE_TEXT)})\b", re.IGNORECASE)


def read_rules_file(path: str, encoding: str | None = None) -> dict[str, Any]:
    """The keys of a TOML file. Raises Unreadable."""
    try:
        with open(path, "rb") as stream:
            return read_rules(stream, encoding)
    except OSError as error:
        raise Unreadable("cannot read {path}: {cause}", path=path, cause=system_cause(error)) from None
    except Unreadable as error:
        raise Unreadable(located(path, error.message)) from None


def read_rules(stream: BinaryIO, encoding: str | None = None) -> dict[str, Any]:
    """The keys of a stream of TOML, checked. Raises Unreadable."""
    import tomllib

    texts: list[str] = []
    size = 0
    for line in filter(None, read_lines(read_chunks(stream), encoding)):
        if line.too_long or (size := size + len(line.text) + 1) > MAX_BYTES:
            raise Unreadable(TOO_LONG if line.too_long else Message("a rules file may be 1 MB at most"))
        if is_damaged(line.text.partition("#")[0]):
            raise Unreadable(_on_line(line.number, NOT_TEXT))
        if _DEEP_KEY.search(line.text):
            raise Unreadable(TOO_DEEP)
        texts += [""] * (line.number - len(texts) - 1)
        if not line.text.startswith("```"):
            text = line.text if _FREE_TEXT.search(line.text) else plain(line.text)
            texts.append(_CHINESE_KEY.sub(r'"\1" =', text))
    if not "".join(texts).strip():
        raise Unreadable('the file is empty; a rules file has lines such as game = "suits"')
    try:
        keys = tomllib.loads("\n".join(texts))
    except RecursionError:
        raise Unreadable(TOO_DEEP) from None
    except ValueError as error:
        raise Unreadable('this is not TOML, such as game = "suits": {error!s:.100}', error=error) from None
    _check_nesting(keys)
    try:
        given = {key: value for key, value in read_keys(keys).items() if value is not None}
        check_conditions(given)
        return given
    except Unreadable as error:
        labels = {key_name(text.partition("=")[0].strip("[]\"' ")): (n,) for n, text in enumerate(texts, 1)}
        number = line_at_fault(error, labels)
        raise Unreadable(_on_line(number, error.message) if number else error.message) from None


def parse_assignment(text: str) -> tuple[str, Any]:
    """The key and the checked value of KEY=VALUE. Raises Unreadable."""
    key, equals, value = text.replace("＝", "=", 1).partition("=")
    if not equals:
        raise Unreadable("{text} is not KEY=VALUE, such as line=4", text=quoted(text))
    ((key, checked),) = read_keys({key: value.strip()}).items()
    if key == "board":
        raise Unreadable("board is a key of JSON only; put the grid in a file")
    return key, checked


def _on_line(line: int, cause: Message) -> Message:
    return located(Message("line {line}", line=line), cause)


def _check_nesting(value: Any, depth: int = 1) -> None:
    if isinstance(value, dict | list):
        if depth > MAX_NESTING:
            raise Unreadable(TOO_DEEP)
        items = value.values() if isinstance(value, dict) else value
        for inner in items:
            _check_nesting(inner, depth + 1)
