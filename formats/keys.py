"""The one vocabulary of header lines, JSON objects, rules files and `--set`."""

import json
import math
import re
import unicodedata
from collections.abc import Callable, Collection, Mapping
from contextlib import suppress
from typing import Any

from ..game.chinese import CHINESE_NONE, ENGLISH_KEYS, ENGLISH_WORDS, Choice, Key
from ..game.errors import Unreadable
from ..game.message import Message
from ..game.moves import CHINESE_SUIT, SUIT_NAMES
from ..game.rules import CHOICES, MAX_SIDE, NUMBERS, SETTINGS
from ..game.words import likely_slip
from .entry import MAX_DIGITS
from .record import check_record, split_record
from .spelling import plain, quoted

RULE_KEYS = ("game", "size", *SETTINGS)
STATUSES = ("doomed", "revived", "gone", "spent")
SIDES = ("everyone", "self", "others", "nobody")
GOALS = ("win", "eliminated")
#: Keys whose values are written in the language of conditions. They are parsed once the rules are known.
CONDITION_KEYS = ("where", "always", "least", "most")
#: Keys that are carried along and not interpreted.
REMARKS = ("id", "note", "difficulty", "themes", "changes", "expect", "side_lines", "computers")
#: Keys whose values are taken sign for sign.
FREE_TEXT = (*REMARKS, "names")

_NOTHING = ("", "none", "null", "-", CHINESE_NONE)
_WHOLE = re.compile(rf"([+-]?[0-9]{{1,{MAX_DIGITS}}})(?:\.0+)?(?:e\+?0+)?")
#: What Chinese counts a number in, as in 3 号 for a seat.
_MEASURE_WORD = re.compile(r"(?<=[0-9])\s*[号人轮手枚次子行列]")
#: Unicode's categories of control signs, line breaks and surrogates.
_NOT_IN_A_NAME = {"Cc", "Zl", "Zp", "Cs"}


def key_name(text: str) -> str:
    """A key in its own spelling, in any letter case, spacing or language: `Number Limit` is number_limit."""
    name = re.sub(r"[\s_-]+", "_", plain(text).strip().lower())
    return name if name in _READERS else _SQUEEZED.get(name.replace("_", ""), name)


def spellings(keys: Collection[str]) -> str:
    """A pattern for these keys, in English or Chinese."""
    return "|".join([*keys, *(chinese for chinese, key in ENGLISH_KEYS.items() if key in keys)])


def is_key(text: str) -> bool:
    """Whether the vocabulary has this key."""
    return key_name(text) in _READERS


def read_keys(keys: Mapping[str, Any]) -> dict[str, Any]:
    """The keys in their own spelling, with values of the right type. None stands for "left out"."""
    values: dict[str, Any] = {}
    for written, value in keys.items():
        key = written if written in _READERS else key_name(str(written))
        try:
            if key not in _READERS:
                raise Unreadable("unknown key {text}; {advice}", text=quoted(written), advice=key_advice(key))
            if key in values:
                raise Unreadable("{key} is given twice", key=Key(key))
            values[key] = _READERS[key](Key(key), value)
        except Unreadable as error:
            raise error.about(key) from None
    return values


def key_advice(unknown: str) -> Message:
    """The key that was likely meant, or else where the keys are listed."""
    meant = likely_slip(key_name(unknown), (*KEYS, *ENGLISH_KEYS))
    return (
        Message("did you mean {meant!r}?", meant=meant)
        if meant
        else Message("docs/formats.md lists the keys")
    )


def _each_item(key: str) -> Message:
    return Message("each item of {key}", key=key)


def _word(key: str | Message, value: Any) -> str:
    if not isinstance(value, str):
        raise Unreadable("{key} must be a word, not {value}", key=key, value=quoted(value))
    return re.sub(r"[\s_]+", "-", plain(value).strip().strip("\"'").lower())


def _choice(key: str, value: Any) -> str:
    """One of a key's words, which may be in Chinese. Whether it is one is checked later."""
    word = _word(key, value)
    return ENGLISH_WORDS[key].get(word, word) if key in ENGLISH_WORDS else word


def _is_nothing(value: Any) -> bool:
    return value is None or (isinstance(value, str) and _word("", value) in _NOTHING)


def _integer(key: str | Message, value: Any) -> int:
    if isinstance(value, str) and (
        whole := _WHOLE.fullmatch(_word(key, _MEASURE_WORD.sub("", plain(value))))
    ):
        return int(whole[1])
    if type(value) is int or (isinstance(value, float) and value.is_integer()):
        if abs(value) >= 10**MAX_DIGITS:
            raise Unreadable("{key} has more than {most:,} digits", key=key, most=MAX_DIGITS)
        return int(value)
    raise Unreadable("{key} must be a whole number, not {value}", key=key, value=quoted(value))


def _bound(key: str, value: Any) -> int:
    if (number := _integer(key, value)) < 0:
        raise Unreadable("{key} must be 0 or more, not {text}", key=key, text=quoted(number))
    return number


def _items(value: Any) -> list[Any]:
    """A list, which text writes with spaces or commas. One item by itself is a list of one."""
    if _is_nothing(value):
        return []
    if isinstance(value, str):
        text = re.sub(r"(?<=[0-9]) ?[xX×*] ?(?=[0-9])", " ", _MEASURE_WORD.sub(" ", plain(value)))
        return re.findall(r"[^\s,;\[\]()\"'和]+", text)
    return list(value) if isinstance(value, list | tuple | set | frozenset | range) else [value]


def _integers(key: str, value: Any) -> tuple[int, ...]:
    return tuple(_integer(_each_item(key), item) for item in _items(value))


def _size(key: str, value: Any) -> int:
    """A size, which may be written 9x9."""
    items = _items(value)
    return _integer(key, items[0] if len(items) == 2 and items[0] == items[1] else value)


def _suits(key: str, value: Any) -> tuple[str, ...]:
    if isinstance(value, str):  # Chinese runs them together: 金木水
        value = re.sub(CHINESE_SUIT, r" \g<0> ", value)
    words = [_word(_each_item(key), item) for item in _items(value)]
    return tuple(SUIT_NAMES.get(word, word) for word in words)


def _cells(key: str, value: Any) -> tuple[str, ...]:
    if isinstance(value, str):  # as a raid or a line is written
        value = plain(value).replace("+", " ")
    return tuple(_word(_each_item(key), item) for item in _items(value))


def _shapes(key: str, value: Any) -> tuple[str, ...]:
    if isinstance(value, str):
        value = re.sub(r"\s*+/\s*+", "/", plain(value))
        if re.match(r"\s*\[.*\[", value):  # a list inside the list is the rows of one shape
            value = re.sub(r"\[([^\[\]]*)\]", lambda rows: "/".join(_items(rows[1])), value)
    return tuple(_shape(_each_item(key), item) for item in _items(value))


def _shape(key: Message, value: Any) -> str:
    """Rows between slashes, on lines of their own, or in a list."""
    rows = value.strip().splitlines() if isinstance(value, str) else _items(value)
    return "/".join(_word(key, row) for row in rows).upper().replace("×", "X")


def _names(key: str, value: Any) -> tuple[str, ...]:
    """In text, commas separate names. A JSON list, or quotation marks, can hold a name with a comma."""
    names = value
    if isinstance(value, str):
        try:
            names = json.loads(value if value.lstrip().startswith("[") else f"[{value}]")
        except (ValueError, RecursionError):
            names = None
        if not names or not all(isinstance(name, str) for name in names):
            names = re.split("[,，、]", re.sub(r"^\s*\[(.*)\]\s*$", r"\1", value))
    if not isinstance(names, list | tuple):
        raise Unreadable("names must be a list of names, not {value}", value=quoted(value))
    for name in names:
        if (
            not isinstance(name, str)
            or not name.strip()
            or _NOT_IN_A_NAME & set(map(unicodedata.category, name))
        ):
            raise Unreadable("each item of names must be text on one line, not {text}", text=quoted(name))
    return tuple(name.strip() for name in names)


def _regions(key: str, value: Any) -> tuple[str, ...]:
    """One string a row. A row may be spaced or a list, and a square board's rows may be run together."""
    if isinstance(value, str) and value.startswith('["') and "\\u" in value:
        with suppress(ValueError, RecursionError):
            value = json.loads(value)
    if isinstance(value, str):
        rows = re.findall(r"[^,;/\n\[\]]+", plain(value))
        value = rows[0].split() if len(rows) == 1 else rows
        value = ["".join(value)] if len(rows) == 1 and len(value) > MAX_SIDE else value
    texts = ["".join(map(str, row)) if isinstance(row, list | tuple) else str(row) for row in _items(value)]
    rows = [row for text in texts if (row := re.sub(r"[\s\"']", "", text))]
    if len(rows) == 1 and (side := math.isqrt(len(rows[0]))) ** 2 == len(rows[0]) > MAX_SIDE:
        return tuple(rows[0][start : start + side] for start in range(0, side * side, side))
    return tuple(rows)


def _side(key: str, value: Any) -> str | tuple[int, ...] | None:
    if value is None:
        return None
    if isinstance(value, str) and (word := _choice(key, value)) in SIDES:
        return word
    try:
        if isinstance(value, str) and not value.strip():
            raise Unreadable
        return _integers(key, value)
    except Unreadable:
        raise Unreadable(
            "side must be seats, or one of {sides:commas}, not {value}",
            sides=map(Choice, SIDES),
            value=quoted(value),
        ) from None


def _goal(key: str, value: Any) -> str:
    if (word := _choice(key, value)) not in GOALS:
        raise Unreadable("goal must be win or eliminated, not {value}", value=quoted(value))
    return word


def _moves(key: str, value: Any) -> tuple[str, ...]:
    if _is_nothing(value):
        return ()
    texts = value if isinstance(value, list | tuple) else [value]
    for text in texts:
        if not isinstance(text, str):
            raise Unreadable("{key} must hold moves such as r1c2, not {text}", key=key, text=quoted(text))
    record = " ".join(texts)
    check_record(record)
    return tuple(split_record(record))


def _move(key: str, value: Any) -> str:
    moves = _moves(key, value)
    if len(moves) != 1:
        raise Unreadable("{key} must be one move, not {value}", key=key, value=quoted(value))
    return moves[0].rpartition(" ")[2]


def _condition(key: str, value: Any) -> str:
    """The text, without quotation marks round the whole of it."""
    if not isinstance(value, str):
        raise Unreadable("{key} must be a text such as pieces(1), not {value}", key=key, value=quoted(value))
    return re.sub(r"""^(["'`])(.*)\1$""", r"\2", plain(value).strip(), flags=re.DOTALL)


def _remark(key: str, value: Any) -> Any:
    """Any value that can come back in an answer. A TOML date comes back as text."""
    try:
        return json.loads(json.dumps(value, ensure_ascii=False, allow_nan=False, default=str).encode())
    except (TypeError, ValueError):
        raise Unreadable("{key} holds something that is neither text nor a finite number", key=key) from None


def _optional(read: Callable[[str, Any], Any]) -> Callable[[str, Any], Any]:
    return lambda key, value: None if _is_nothing(value) else read(key, value)


_READERS: dict[str, Callable[[str, Any], Any]] = {
    "game": _choice,
    "size": _size,
    **{key: _integer if count == 1 else _integers for key, (count, _) in NUMBERS.items()},
    **dict.fromkeys(CHOICES, _choice),
    "suits": _suits,
    "regions": _optional(_regions),
    "blocked": _cells,
    "shapes": _shapes,
    "names": _optional(_names),
    "board": lambda _, value: value,
    "turn": _optional(_integer),
    **dict.fromkeys(STATUSES, _integers),
    "streak": _integers,
    "moves": _moves,
    "player": _optional(_integer),
    "side": _side,
    "within": _optional(_bound),
    "depth": _optional(_bound),
    "goal": _optional(_goal),
    "key": _optional(_move),
    **dict.fromkeys(CONDITION_KEYS, _optional(_condition)),
    **dict.fromkeys(REMARKS, _remark),
}
KEYS = tuple(_READERS)
_SQUEEZED = {key.replace("_", ""): key for key in _READERS} | ENGLISH_KEYS
