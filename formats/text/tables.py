"""Tables whose first row names their columns: one position a row."""

import csv
import re
from collections import deque
from collections.abc import Iterator
from contextlib import suppress

from ...game.errors import Unreadable
from ...game.message import Message
from ..decoding import NOT_TEXT, SourceLine, is_damaged
from ..entry import MAX_BYTES, Entry
from ..grid import Shape
from ..json_entries import starts_json
from .columns import Columns, is_heading
from .line_kinds import kind_of

Lines = Iterator[SourceLine | None]

#: The most lines of one row, whose quoted fields may hold line ends.
MOST_ROW_LINES = 100

ONE_GAME_OR_MANY = Message(
    "the lines below may be one game or one each; write `moves:` for one, or add a column id"
)

_BARE_MOVES = re.compile(r'[\s"]*r[0-9]+c[0-9]+\S*\s+r[0-9]', re.IGNORECASE)
_LETTERS = re.compile(r"[^\W\d_]{2}")
_RULE = re.compile(r"(?=.*[-=]{2})[\s|:+=-]*+|\s*+\|[\s|:-]*+|\s*+(?:```|~~~)\w*\s*")
#: A row may start with a number, as in `#12` or `#12 hard`.
_COMMENT = re.compile(r"\s*(?://|#(?![,;\t]|[0-9][^,;\t]{0,40}(?:[,;](?! [^\W\d])|\t)))")
_EMPTY = re.compile(r'[\s,;"]*')
_MARKED = re.compile(r"(\*\*|`)(.+)\1")


class _Ahead:
    """Lines, of which some can be looked at before they are taken."""

    def __init__(self, lines: Lines) -> None:
        self._lines = lines
        self._seen: deque[SourceLine | None] = deque()

    def __iter__(self) -> "_Ahead":
        return self

    def __next__(self) -> SourceLine | None:
        return self._seen.popleft() if self._seen else next(self._lines)

    def peek(self, count: int) -> list[SourceLine]:
        """Up to so many of the next lines that are not empty, rules or comments. It stops at JSON."""
        found = [line for line in self._seen if line and not _is_gap(line.text)]
        while len(found) < count and len(self._seen) < MOST_ROW_LINES:
            if found and starts_json(found[-1].text):
                break
            if not (line := next(filter(None, self._lines), None)):
                break
            self._seen.append(line)
            if not _is_gap(line.text):
                found.append(line)
        return found[:count]


def with_table_rows(source: Lines) -> Lines:
    """The lines, with each row of a table as a comment that carries its entry."""
    lines = _Ahead(source)
    columns: Columns | None = None
    separator, apart = "", False
    for line in lines:
        if not line or line.too_long:
            yield line
        elif columns and _is_gap(line.text):
            apart |= not _COMMENT.match(line.text)
        elif columns and columns.has_row(fields := _fields(line.text, separator), apart=apart):
            yield _row(line, fields, lines, columns, separator)
            apart = False
        elif _is_lone_moves_column(line, lines):
            yield SourceLine(line.number, "#", row=Entry(error=ONE_GAME_OR_MANY))
        elif not (heading := _heading(line, lines)):
            columns = None
            yield line
        else:
            columns, separator = heading
            if not lines.peek(1):
                yield SourceLine(
                    line.number, "#", row=Entry(error=Message("the table that starts here has no rows"))
                )
            if not columns.has_positions and _stands_above_grid(columns, separator, lines):
                values = next(each for each in lines if each and not _is_gap(each.text))
                for name, value in columns.headers(_fields(values.text, separator)):
                    yield SourceLine(values.number, f"{name}: {value}")
                columns = None
            apart = False


def _is_lone_moves_column(line: SourceLine, lines: _Ahead) -> bool:
    """Whether the word `moves` heads lines that have several moves each, and no move numbers."""
    if line.text.strip(' ,;"').lower() != "moves":
        return False
    return sum(bool(_BARE_MOVES.match(below.text)) for below in lines.peek(2)) == 2


def _is_gap(text: str) -> bool:
    return bool(_EMPTY.fullmatch(text) or _RULE.fullmatch(text) or _COMMENT.match(text))


def _heading(line: SourceLine, lines: _Ahead) -> tuple[Columns, str] | None:
    """The columns that a line names and the sign between them, if the row below bears it out."""
    if (
        len(line.text) > 2000
        or not _LETTERS.search(line.text)
        or _is_gap(line.text)
        or starts_json(line.text)
    ):
        return None
    separator = next((sign for sign in "|\t;,，" if sign in line.text), " ")
    names = _fields(line.text, separator)
    if not is_heading(names, spaced=separator == " "):
        return None
    below = lines.peek(1)
    first = _fields(_joined(below, lines, separator), separator) if below else []
    columns = Columns.of(names, first)
    if not columns or (separator == " " and columns.is_title(first)):
        return None
    is_borne_out = not starts_json(below[0].text) if below else columns.has_positions
    return (columns, separator) if is_borne_out else None


def _joined(below: list[SourceLine], lines: _Ahead, separator: str) -> str:
    """The first row's text, with the lines that a quoted field runs over."""
    while _is_open(text := "\n".join(line.text for line in below), separator):
        if len(more := lines.peek(len(below) + 1)) == len(below):
            break
        below = more
    return text


def _stands_above_grid(columns: Columns, separator: str, lines: _Ahead) -> bool:
    """Whether the table is one row of settings for the grid below it."""
    for line in lines.peek(3)[1:]:
        kind = kind_of(line.text, Shape(None, None))
        if kind.name in ("grid", "record", "header"):
            return True
        if (
            kind.name == "row"
            and len(kind.cells) > 2
            and not columns.is_filled_by(_fields(line.text, separator))
        ):
            return True
    return False


def _row(line: SourceLine, fields: list[str], lines: _Ahead, columns: Columns, separator: str) -> SourceLine:
    text = line.text
    while _is_open(text, separator):
        more = next(filter(None, lines), None)
        if not more or more.number - line.number > MOST_ROW_LINES or len(text) > MAX_BYTES:
            return SourceLine(
                line.number, "#", row=Entry(error=Message("a quotation mark in this row is never closed"))
            )
        text += f"\n{more.text}"
        fields = _fields(text, separator)
    try:
        if is_damaged(text):
            raise Unreadable(NOT_TEXT)
        keys = columns.keys(fields)
    except Unreadable as error:
        return SourceLine(line.number, "#", row=Entry(keys=columns.id_of(fields), error=error.message))
    return SourceLine(line.number, "#", row=Entry(keys=keys))


def _is_open(text: str, separator: str) -> bool:
    """Whether the text ends inside a quoted field."""
    if separator == "|" or '"' not in text:
        return False
    opened = '"(?>(?:[^"]++|"")*)'
    field = rf'(?> *+(?:{opened}"|(?!"))[^{separator}]*+{separator})'
    return bool(re.fullmatch(rf"(?>{field}*) *{opened}", text))


def _fields(text: str, separator: str) -> list[str]:
    if separator == "|":
        fields = re.split(r"(?<!\\)\|", text.strip().lstrip("> ").removeprefix("|").removesuffix("|"))
        return [_MARKED.sub(r"\2", field.strip()).replace("\\|", "|") for field in fields]
    fields = [text]
    with suppress(csv.Error):
        fields = next(csv.reader([text.strip(" ")], delimiter=separator, skipinitialspace=True), [])
    return [field.strip() for field in fields]
