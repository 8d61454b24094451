"""Keys and their values as a person reads them. In either language, what is written can be typed back."""

import re
from collections.abc import Mapping
from typing import Any

from rich.cells import cell_len

from ..formats.encoding import reads_back
from ..formats.writer import keys_text
from ..game.chinese import CHINESE_MOVES, CHINESE_NONE, CHINESE_SUITS, CHINESE_WORDS, Choice, Key
from ..game.rules import SUIT_LETTERS
from .language import ENGLISH, Voice

_SUITS = {letter: suit for suit, letter in SUIT_LETTERS.items()}


def setting_name(key: str, voice: Voice = ENGLISH) -> str:
    """A key."""
    return voice.word(Key(key))


def setting_value(key: str, value: Any, voice: Voice = ENGLISH) -> str:
    """Its value. A list has spaces inside."""
    if isinstance(value, list | tuple):
        words = [setting_value(key, item, voice) for item in value]
        return " ".join(words) or (CHINESE_NONE if voice.lang == "zh" else "none")
    if voice.lang == "zh" and key in ("moves", "key"):
        return _move_in_chinese(value)
    if key == "suits" or value in CHINESE_WORDS.get(key, ()):
        return voice.word(Choice(value))
    return str(value)


def assignment(key: str, value: Any, voice: Voice = ENGLISH) -> str:
    """Both, as --set takes them."""
    return f"{setting_name(key, voice)}={setting_value(key, value, voice)}"


def key_lines(keys: Mapping[str, Any], voice: Voice, encoding: str = "utf-8") -> list[str]:
    """The text form of a position's keys. English stands in for Chinese that would not read back."""
    lines = keys_text(keys, encoding).split("\n")
    if voice.lang == "en":
        return lines
    headers = [key for key in keys if key != "board"]
    chinese = [_header(key, keys[key], line, voice) for key, line in zip(headers, lines, strict=False)]
    chinese += _grid(lines[len(headers) :], voice)
    return chinese if reads_back("\n".join(chinese), encoding) else lines


def _header(key: str, value: Any, english: str, voice: Voice) -> str:
    from .puzzle_words import term

    if key == "side" and not value:
        text = voice.word(Choice("nobody"))
    elif key == "difficulty":
        text = term(value, voice)
    elif key == "themes":
        text = " ".join(term(theme, voice) for theme in value)
    elif key in ("id", "note", "names"):  # the user's words, quoted as they must be
        text = english.removeprefix(f"{key}: ")
    else:
        text = setting_value(key, value, voice)
    return f"{setting_name(key, voice)}: {text}"


def _grid(lines: list[str], voice: Voice) -> list[str]:
    """Each suit's letter becomes its character. That is a column wider, so all other cells grow too."""
    if not any(sign.isalpha() for line in lines for sign in line):
        return lines
    width = max(len(sign) for line in lines for sign in re.findall(r"\w+", line)) + 1

    def cell(found: re.Match[str]) -> str:
        if found[1] == ".":
            return ".".ljust(width)
        return f"{found[1][:-1]}{voice.suit_sign(_SUITS[found[1][-1]])}".ljust(width - 1)

    rows = [re.sub(r"(\w+|\.) *", lambda found: f"{cell(found)} ", line) for line in lines]
    boxes = [cell_len(box) for box in rows[0][:-1].split("|")]
    rule = "+".join("-" * box for box in boxes) if len(boxes) > 1 else "=" * boxes[0]
    return [rule if row[0] in "-=" else row.rstrip() for row in rows]


def _move_in_chinese(text: str) -> str:
    """Unlike a Move, a text may be anything that was given, and only its known words are changed."""
    head, _, tail = text.partition(":")
    if head in CHINESE_MOVES:
        return CHINESE_MOVES[head] + tail
    return f"{head}:{CHINESE_SUITS[tail]}" if tail in CHINESE_SUITS else text
