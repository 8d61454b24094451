"""What each named column of a table is for."""

import re
from contextlib import suppress
from dataclasses import dataclass
from itertools import zip_longest
from typing import Any

from ...game.chinese import ENGLISH_WORDS
from ...game.errors import Unreadable
from ...game.message import Message
from ...game.presets import PRESETS
from ...game.rules import CHOICES
from ..json_entries import parse_json, starts_json
from ..keys import GOALS, SIDES, is_key, key_advice, key_name
from ..record import starts_record
from ..seat_signs import is_cell
from ..spelling import ROUNDED, ROUNDED_NUMBER, plain, quoted
from .headers import VALUE_WORDS
from .one_line import blanks_in, follows_from, is_mostly_cells
from .passed_over import BOARD_LABEL, DESCRIPTION, is_description

_WORDS = {"game": tuple(PRESETS), "goal": GOALS, "side": SIDES, **CHOICES}
_FOOTERS = ("total", "totals", "sum", "average", "合计", "总计")
#: Columns that are passed over, though a move in them was meant as a key or a record.
_OF_MOVES = re.compile(r"(?:solution|answer)s?|white|black|答案|解答")
_NAME = re.compile(r"#|(?=.*[^\W\d_])[\w (/)#.?'-]{1,40}:?|Unnamed: [0-9]+")


def is_heading(fields: list[str], *, spaced: bool) -> bool:
    """Whether a row can be the names of columns. Where only spaces part them, one must be the grids'."""
    names = [_name(field) for field in fields if field]
    has_index = len(fields) == 2 and not fields[0]
    if len(names) < (1 if has_index else 2):
        return False
    if not all(_NAME.fullmatch(field) and not starts_record(field) for field in fields if field):
        return False
    if any(len(name) < 4 and is_cell(name) for name in names) or all(len(name) < 2 for name in names):
        return False
    if spaced:
        return any(BOARD_LABEL.fullmatch(name) or name == "moves" for name in names)
    # `game,suits` and `win,line` are keys with their values.
    pairs = zip_longest(names[::2], names[1::2], fillvalue="")
    return not all(_is_word_of(key, value) for key, value in pairs)


def _is_word_of(key: str, value: str) -> bool:
    return value.replace("_", "-") in _WORDS.get(key, ()) or value in ENGLISH_WORDS.get(key, ())


@dataclass(frozen=True)
class Columns:
    """A table's columns."""

    written: tuple[str, ...]
    #: As keys are spelt. The column of grids is `board`, whatever its own name.
    names: tuple[str, ...]

    @classmethod
    def of(cls, written: list[str], first_row: list[str]) -> "Columns | None":
        """The columns, unless the row below shows that the words are no heading."""
        while not written[-1]:
            written = written[:-1]
        names = [_name(field) for field in written]
        first = _name(next(filter(None, first_row), ""))
        if is_key(first) and first not in VALUE_WORDS and not any(map(_is_grid, first_row)):
            return None
        board = _board_column(names, first_row)
        if board is not None:
            names[board] = "board"
        elif "moves" not in names and sum(map(is_key, names)) < 2 and not _has_record(names, first_row):
            return None
        return cls(tuple(written), tuple(names))

    @property
    def has_positions(self) -> bool:
        """Whether its rows have grids or records, and not just settings."""
        return "board" in self.names or "moves" in self.names

    def is_title(self, first_row: list[str]) -> bool:
        """Whether names that only spaces part are words above a grid: some are unknown, and head no field."""
        if all(is_key(name) or is_description(name) for name in self.names):
            return False
        row = dict(zip(self.names, first_row, strict=False))
        has_key = any(is_key(_name(name)) for name in self.written)
        return not (has_key and len(first_row) == len(self.names) and _is_grid(row.get("board", "")))

    def has_row(self, fields: list[str], *, apart: bool) -> bool:
        """Whether a line is a further row, and not a new heading or, after a gap, something else."""
        names = [_name(field) for field in fields if 0 < len(field) < 16]
        if sum(is_key(name) or is_description(name) for name in names) == sum(map(bool, fields)) > 1:
            return not is_heading(fields, spaced=False)
        return not apart or len(fields) >= len(self.names) or (len(fields) > 1 and any(map(_is_grid, fields)))

    def is_filled_by(self, fields: list[str]) -> bool:
        """Whether a line has something in each column, and nothing beyond them."""
        return all(bool(name) == bool(field) for name, field in zip_longest(self.names, fields))

    def headers(self, fields: list[str]) -> list[tuple[str, str]]:
        """A row's fields with their columns' names, less the empty ones and those that are passed over."""
        return [
            (name or "unnamed column", field)
            for name, field in zip_longest(self.names, fields, fillvalue="")
            if field and not is_description(name)
        ]

    def id_of(self, fields: list[str]) -> dict[str, Any]:
        """The `id` of a row that cannot be read, if it has one."""
        pairs = zip(self.names, fields, strict=False)
        return {name: field for name, field in pairs if name == "id" and field and field.isprintable()}

    def keys(self, fields: list[str]) -> dict[str, Any]:
        """A row's keys. An empty field leaves its key out. Raises Unreadable."""
        keys: dict[str, Any] = {}
        board = dict(zip(self.names, fields, strict=False)).get("board", "")
        for index, (name, field) in enumerate(zip_longest(self.names, fields, fillvalue="")):
            if not field:
                continue
            if name in keys:
                raise Unreadable("the table has two columns for {name}", name=name)
            if name == "board" or (name and is_key(name)):
                keys[name] = _value(name, field)
            elif _OF_MOVES.fullmatch(name) and starts_record(plain(field)):
                raise Unreadable(
                    "the column {column} holds the move {move}; call it key for a puzzle's first move, "
                    "moves for a record, or note to have it passed over",
                    column=quoted(self.written[index]),
                    move=quoted(field),
                )
            elif not _is_passed_over(name, index, field, board):
                raise Unreadable(self._unknown(index, field))
        if "board" in self.names and keys.keys().isdisjoint(("board", "moves")):
            raise Unreadable(
                "the row has nothing under {text}", text=quoted(self.written[self.names.index("board")])
            )
        is_footer = len(fields) == 1 or _name(fields[0]) in _FOOTERS
        if is_footer and keys.keys().isdisjoint(("board", "moves")):
            raise Unreadable("{text} is not a row of the table above it", text=quoted(fields[0]))
        return keys

    def _unknown(self, index: int, field: str) -> Message:
        if index >= len(self.names) or not self.names[index]:
            return Message(
                "{text} stands in column {index}, which has no name; put quotation marks round a "
                "field that holds the separator",
                text=quoted(field),
                index=index + 1,
            )
        name = self.written[index]
        return Message(
            "unknown column {text}; {advice} (call it note to have it passed over)",
            text=quoted(name),
            advice=key_advice(name),
        )


def _name(field: str) -> str:
    return key_name(field.rstrip(":")) if field else ""


def _is_grid(field: str) -> bool:
    signs = re.sub(r"[\s|/,\[\]\"']", "", plain(field))
    return bool(ROUNDED_NUMBER.fullmatch(field)) or (len(signs) >= 16 and is_mostly_cells(signs))


def _board_column(names: list[str], first_row: list[str]) -> int | None:
    """The column called `board`; or else that with a grid in it, by its name or by its blanks."""
    if "board" in names:
        return names.index("board")
    values = dict(enumerate(first_row[: len(names)]))
    grids = [index for index, value in values.items() if _is_grid(value) and not is_key(names[index])]
    if named := [index for index in grids if BOARD_LABEL.fullmatch(names[index])]:
        return named[0]
    labelled = [index for index, name in enumerate(names) if BOARD_LABEL.fullmatch(name)]
    if unknown := [index for index in grids if not DESCRIPTION.fullmatch(names[index])]:
        return max(unknown, key=lambda index: blanks_in(values[index]))
    if labelled and (
        grids or any(len(values.get(index, "")) > 8 for index in labelled) or sum(map(is_key, names)) > 1
    ):
        return None if "moves" in names else labelled[0]
    return grids[0] if grids and "moves" not in names else None


def _has_record(names: list[str], first_row: list[str]) -> bool:
    """Whether a key's column stands beside one of moves under another name."""
    return any(map(is_key, names)) and any(map(starts_record, first_row[1:]))


def _is_passed_over(name: str, index: int, field: str, board: str) -> bool:
    """A description, a data frame's index, or under any other name the puzzle's solution."""
    if DESCRIPTION.fullmatch(name) or (index == 0 and not name):
        return True
    if _is_grid(field):
        return len(field) == len(board) and follows_from(plain(board), plain(field))
    return bool(BOARD_LABEL.fullmatch(name))


def _value(name: str, field: str) -> Any:
    if name == "board" and ROUNDED_NUMBER.fullmatch(field):
        raise Unreadable(ROUNDED, text=quoted(field))
    if name == "board" and starts_json(field):
        with suppress(Unreadable):
            return parse_json(field)
    return field
