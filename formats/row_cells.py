"""Splitting one row of a grid into its cells, however it is spaced, framed or separated."""

import re

from ..game.moves import CHINESE_SUIT, SUIT_NAMES
from ..game.rules import SUIT_LETTERS

SEPARATORS = ",;\t"

_CHINESE_SUIT = re.compile(f"(?<=[0-9])(?:{CHINESE_SUIT})")
_SIGN = re.compile(f"[1-9][{''.join(SUIT_LETTERS.values())}]|.", re.IGNORECASE)
#: A digit without a suit, or a letter without a digit, shows that `1A` is two cells and no piece of water.
_SUITLESS = re.compile(r"[1-9](?![aef])|(?<![1-9])[a-g]", re.IGNORECASE)
_SURE_SUIT = re.compile(r"[1-9][rpsmw]", re.IGNORECASE)
_ONE_CELL = re.compile(r"[1-9][0-9]?[a-z]?|-1|nan|.?", re.IGNORECASE)
_HIGH_SEAT = re.compile(r"1[0-6][a-z]?", re.IGNORECASE)
#: A cell of a large grid, which may be padded to two signs.
_PADDED = re.compile(r"[0-9]{1,2}|([._*-])\1?")
#: A data frame with gaps writes its whole numbers so.
_FLOAT = re.compile(r"-?[0-9]{1,2}\.0")
#: A row of noughts and crosses as it is drawn, with bars between its cells and spaces for blanks.
_HASH_BOARD = re.compile(r" *+[xo]? *+\| ++[xo]? *+\| *+[xo]? *+", re.IGNORECASE)
_WORD = re.compile(r"[^\s|/,;\"\[\]]+")


def split_cells(row: str, columns: int | None = None) -> list[str]:
    """The cells of a row, as written. A spreadsheet's empty field is the empty string.

    `columns` is the board's width if that is known. Only a board of one column needs it.
    """
    row = with_suit_letters(row)
    if fields := _fields(row):
        return fields
    words = _WORD.findall(re.sub(r"(?<=[^\s!]{2})!(?=[^\s!]{2})", "|", row))
    if len(words) > 9 and all(map(_PADDED.fullmatch, words)):
        return [str(int(word)) if word.isdigit() else word[0] for word in words]
    return words if columns == 1 or _is_spaced(words) else split_signs("".join(words))


def split_signs(text: str) -> list[str]:
    """The cells of a row that is written without spaces. Beside blanks, `+` marks a digit as filled in."""
    text = with_suit_letters(text)
    if "+" in text and ("." in text or "0" in text):
        text = re.sub(r"\+(?=[1-9])", "", text)
    return list(text) if _SUITLESS.search(text) and not _SURE_SUIT.search(text) else _SIGN.findall(text)


def with_suit_letters(text: str) -> str:
    """1金 is 1m."""
    return text if text.isascii() else _CHINESE_SUIT.sub(lambda name: SUIT_LETTERS[SUIT_NAMES[name[0]]], text)


def _fields(row: str) -> list[str] | None:
    """The fields of a spreadsheet's row or of a table ruled round every cell, if they are its cells."""
    if separator := next((sign for sign in SEPARATORS if sign in row), None):
        fields = (row.strip(" [],") if row.rstrip(", ").endswith("]") else row).split(separator)
    elif _HASH_BOARD.fullmatch(row):
        return [field.strip() for field in row.split("|")]
    elif (ruled := row.strip()).startswith("|") and ruled.endswith("|"):
        fields = [field for field in ruled.split("|") if field]
    else:
        return None
    fields = [field.strip().strip("\"'").strip() for field in fields]
    fields = [field[:-2] if _FLOAT.fullmatch(field) else field for field in fields]
    if "|" in row if separator else "" not in fields:
        return None
    single = sum(1 for field in fields if _ONE_CELL.fullmatch(field))
    has_bad_cell = single > 2 and len(fields) - fields.count("") > 1
    return fields if single == len(fields) or has_bad_cell else None


def _is_spaced(words: list[str]) -> bool:
    """Whether each word is a cell, so that 12 is a seat, as against groups of cells such as `12 34`."""
    single = sum(1 for word in words if _SIGN.fullmatch(word) or (len(words) > 3 and word in ("-1", "nan")))
    if single and (2 * single >= len(words) or all(_ONE_CELL.fullmatch(word) for word in words)):
        return True
    return len(words) > 1 and all(_HIGH_SEAT.fullmatch(word) for word in words)
