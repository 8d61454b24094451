"""Header lines that are not written `key: value`: in Markdown, in fields, or without their colon."""

import csv
import re

from ...game.chinese import ENGLISH_WORDS
from ...game.presets import PRESETS
from ...game.rules import CHOICES, SUIT_LETTERS
from ...game.words import likely_slip
from ..keys import CONDITION_KEYS, FREE_TEXT, GOALS, KEYS, SIDES, STATUSES, is_key, key_name, spellings
from ..record import starts_record
from .passed_over import GAME_WORDS, is_description

_EMPHASIS = re.compile(r"(?<![^\s|])(\*\*|__|[*_`])(?=\w)([^*`|]{0,40}?[^\s*`|_])\1(?![^\s|:])")
_BULLET = re.compile(r"\s*(?:[-*+•]|[0-9]{1,2}[.)]) +(?=[*_`]*(?:[^\W\d]{2}|r[0-9]+c))")
_HEADING = re.compile(r"(?:puzzle|solution|quiz|quizze|grid|board|sudoku|question|answer|value|given|clue)s?")
_LABEL = re.compile(r"\s*([^\W\d][\w -]{0,20}?)\s*[:=：]")
_LATER_KEY = re.compile(rf"(?:[^#/{{]|(?<!/)/(?!/))*?[\s,;，；](?=(?:{spellings(KEYS)}) ?[:=：])", re.I)
#: A condition holds `box=5` and `==`, so only a key with a colon ends it.
_KEY_AFTER_CONDITION = re.compile(rf"[^#/]*?[\s,;，；](?=(?:{spellings(KEYS)}) ?[:：])", re.I)
#: What tells a condition from a title that starts with a word such as "most".
_TERM = re.compile(r"[a-z]{3}[(（]", re.I)
#: "Turn 5" may be a title, or a header that lacks its colon.
_TITLE_WORDS = ("line", "turn", "player", "side")
VALUE_WORDS = {*PRESETS, *SUIT_LETTERS, *SIDES, *GOALS}.union(*CHOICES.values(), *ENGLISH_WORDS.values())
#: A longer row is not searched for further keys.
_MOST_FIELDS = 100


def without_markdown(text: str) -> str:
    """Quotes, bullets, emphasis and code; and the tag of a chess record, such as [Players "2"]."""
    if re.fullmatch(r"\s*<!--.*-->\s*", text):
        return "#"
    text = re.sub(r"^\s*(?:> ?)+", "", text)
    if tag := re.fullmatch(r'\s*\[(\w+) +"(.*)"\]\s*', text):
        is_aside = tag[2] in ("", "?") or (is_description(key_name(tag[1])) and not is_key(tag[1]))
        return "#" if is_aside else f"{tag[1]}: {tag[2]}"
    if text.lstrip().startswith(("{", "[")) or starts_record(text):
        return text
    bare = text[bullet.end() :] if (bullet := _BULLET.match(text)) else text
    if whole := re.fullmatch(r"\s*(`|\*\*(?=[^\W\d]{2}))([^`*]+)\1\s*", bare):
        return whole[2]
    first_unmarked = _EMPHASIS.sub(lambda marked: marked[2], bare, count=1)
    label = _LABEL.match(first_unmarked)
    if label and key_name(label[1]) in FREE_TEXT:
        return bare if _LABEL.match(bare) else first_unmarked
    if label or starts_record(first_unmarked):
        return _EMPHASIS.sub(lambda marked: marked[2], bare)
    # Stars and low lines are blanks too, so in a row only bold type between spaces is taken for emphasis.
    return (
        re.sub(r"(?<= )(\*\*|`)(\w[\w :-]{0,20})\1(?= +\||$)", lambda m: m[2], text) if "| " in text else text
    )


def one_key_a_line(text: str) -> list[str]:
    """Keys in the fields of a spreadsheet or a table, and several keys on one line."""
    if label := _LABEL.match(text):
        if key_name(label[1]) in CONDITION_KEYS:
            later = _KEY_AFTER_CONDITION.match(text, label.end(), 3000)
        else:
            later = _LATER_KEY.match(text, label.end(), 1000)
        if not (later and is_key(label[1]) and key_name(label[1]) not in FREE_TEXT):
            return [text]
        return [text[: later.end()], *one_key_a_line(text[later.end() :])]
    start = re.match(r"""[\s,;|]*"?([^\W\d][\w -]{1,20}?):?"? *([,;\t|])""", text)
    if not start or len(text) > 100_000:
        return [text]
    row = next(csv.reader([text.replace("\0", "")], delimiter=start[2], skipinitialspace=True))
    first, *rest = [field.strip() for field in row if field.strip()] or [""]
    key = key_name(first.rstrip(":"))
    if not rest and key in ("players", "size"):
        return [f"{key}:"]
    if (
        not rest
        or key == "board"
        or (key != "note" and any(_HEADING.fullmatch(field.lower()) for field in rest))
    ):
        return [text]
    if len(rest) > _MOST_FIELDS and (key in FREE_TEXT or not is_key(key)):
        return [f"{key}: {', '.join(rest)}" if is_key(key) else text]
    if is_description(key) and not is_key(key):
        # The keys to the right of a title still count.
        later_key = next((i for i, field in enumerate(rest[:-1]) if is_key(field.rstrip(":"))), None)
        return [text] if later_key is None else one_key_a_line("\t".join(rest[later_key:]))
    if not is_key(key):
        return [text]
    if key in FREE_TEXT:
        # An id is one field. A note or a list runs on to the next key.
        keys_at = (i for i, field in enumerate(rest[:-1]) if i and is_key(field.rstrip(":")))
        end = 1 if key == "id" else next(keys_at, len(rest))
        others = one_key_a_line("\t".join(rest[end:])) if rest[end:] else []
        return [f"{key}: {', '.join(rest[:end])}", *others]
    if (key == "game" and rest[0].isdigit()) or (key in CONDITION_KEYS and not _TERM.search(text)):
        return [text]
    headers = [[f"{key}:"]]
    for field in rest:
        if is_key(field.rstrip(":")) and len(headers[-1]) > 1:
            headers.append([field.rstrip(":") + ":"])
        elif key_name(headers[-1][0][:-1]) in CONDITION_KEYS and len(headers[-1]) > 1:
            headers[-1][-1] += f", {field}"  # the commas between a term's brackets
        else:
            headers[-1].append(field + ("," if key == "regions" and " " not in field else ""))
    return [" ".join(header) for header in headers]


def unknown_field(line: str) -> tuple[str, str] | None:
    """The name and the value in a row such as `seats,2`, which is a setting that has no key and no title."""
    named = re.fullmatch(r"""[\s,;|"]*((?:[^\W\d]|[ -]){1,30}):?"?( *[,;\t|][\s,;|"]*)([^\s,;|"].*)""", line)
    if not named or is_description(name := key_name(named[1])) or name == "game":
        return None
    value = named[3].rstrip(' \t,;|"')
    if value.lower() in ("value", "值"):
        return None  # the heading over keys and their values
    is_setting = (
        re.match(r"[0-9]{1,3}(?![0-9./-])", value) or value.lower() in VALUE_WORDS or starts_record(value)
    )
    keys = KEYS if _TERM.search(value) else [key for key in KEYS if key not in CONDITION_KEYS]
    if is_setting or GAME_WORDS.search(named[1]) or likely_slip(name, keys):
        return named[1].strip(), value
    # In a sentence a comma has a space after it.
    return (named[1].strip(), value) if named[2] != ", " and re.fullmatch(r"[^\W\d][\w-]*", value) else None


def spaced_header(line: str) -> tuple[str, str] | None:
    """The key and the value of `players 3`. "Game 1" and "Player 2 to move" are titles."""
    words = re.findall(r"""[^\s,;"']+""", line.lower())
    for length in (2, 1):
        key, value = key_name(" ".join(words[:length])), words[length:]
        if key in CONDITION_KEYS and _TERM.search(line):
            return key, line.split(maxsplit=length)[-1]
        if value and is_key(key) and key not in ("board", *FREE_TEXT, *CONDITION_KEYS):
            known = all(word in VALUE_WORDS or (word.isdigit() and key != "game") for word in value)
            if known and key in _TITLE_WORDS and not re.search("[,;\t]", line):
                return line, ""  # neither reading is safe, and an unknown key says so
            # A title has a capital, so `players two` is a header with a bad value.
            mistyped = line[0].islower() and len(value) < 3 and key not in ("game", *STATUSES)
            if known or mistyped or (key in ("moves", "key") and starts_record(" ".join(value))):
                return key, " ".join(value)
    return None
