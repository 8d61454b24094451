"""From lines of text to header lines and whole grids."""

import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

from ..errors import Unreadable
from ..rules import MAX_SIDE
from .board import stated_shape
from .entry import MAX_BYTES
from .keys import RULE_KEYS, is_key, read_keys
from .line_kinds import Kind, Shape, kind_of
from .lines import NOT_TEXT, TOO_LONG, Line
from .rows import EMPTY_LINE, MOST_LINES, NO_GAP, RULE_LINE, Row, cell_rows, finished_grids
from .spelling import quoted

_SHAPE_KEYS = ("size", "rows", "columns")
_ENDS_SKIPPING = re.compile(r"[^\W\d_]{2}|[^\s,;|]{36}")


@dataclass
class Header:
    """A `key: value` line. `apart` tells that an empty line, a comment or a title lies above it."""

    line: int
    key: str
    value: str
    apart: bool
    #: A title lies between it and the grid before.
    titled: bool = False
    fault: str | None = None


@dataclass
class Grid:
    """The `board` of a position, or the fault of what stands in its place."""

    line: int
    apart: bool
    title: str = ""
    board: list[Any] = field(default_factory=list)
    row_lines: tuple[int, ...] = ()
    fault: str | None = None


Block = Header | Grid


class Blocks:
    """Is fed lines, and gives each block as soon as it has surely ended."""

    def __init__(self, defaults: Mapping[str, Any], overrides: Mapping[str, Any]) -> None:
        self._defaults, self._overrides = defaults, overrides
        self._stated: dict[str, Any] = {}
        self._shape: Shape = stated_shape({**defaults, **overrides})
        self._rows: list[Row] = []
        self._rows_apart = self._apart = self._skipping = self._rules_are_new = False
        self._gap = NO_GAP
        #: The lines of words since the last grid.
        self._words: list[tuple[int, Kind]] = []
        #: The last header, until anything but more of its moves follows it.
        self._header: Header | None = None
        self._last: Block | None = None

    def feed(self, line: Line) -> Iterator[Block]:
        """The blocks that this line ends."""
        if self._skipping and not _ENDS_SKIPPING.search(line.text):
            return
        self._skipping = False
        kind = kind_of(line.text, self._shape)
        if line.too_long and kind.name not in ("header", "record"):
            yield from self._stray(line.number, TOO_LONG)
        elif kind.name in ("empty", "rule", "comment"):
            self._gap = self._gap.plus({"empty": EMPTY_LINE, "rule": RULE_LINE}.get(kind.name, NO_GAP))
            self._apart |= kind.name != "rule"
            return
        elif kind.name == "record" or (kind.name == "header" and (is_key(kind.key) or not self._in_list)):
            yield from self._take_header(line, kind)
        elif kind.name == "grid" and not self._is_long_row(kind):
            yield from self._take_one_line_grid(line.number, kind.text)
        elif kind.name in ("row", "grid") or self._is_bad_row(kind):
            yield from self._take_row(line.number, kind)
            return
        else:
            yield from self._take_words(line, kind)
            return
        self._gap, self._apart = NO_GAP, False

    def pause(self) -> Iterator[Block]:
        """The blocks that can be answered while a pipe is silent."""
        if self._gap.empty and (grids := finished_grids(self._rows, self._shape, self._gap)):
            yield from self._give_grids(grids)
        if self._gap.empty or not (self._header and self._header.key == "moves"):
            yield from self._end_header()

    def finish(self, *, before_json: bool = False) -> Iterator[Block]:
        """The blocks that are left. Words below a grid are a remark, and elsewhere they lack their grid."""
        if (
            len(self._rows) == 1
            and not self._last
            and len(self._rows[0].cells) > MAX_SIDE
            and not before_json
        ):
            yield self._grid(self._rows[0].line, self._rows_apart, [self._rows.pop().text])
        yield from self._end_open()
        below_grid = isinstance(self._last, Grid) and len(self._last.board) > 1
        strays = [
            (number, kind)
            for number, kind in self._words
            if before_json
            or (kind.name == "title" if below_grid else not self._last or number > self._last.line)
        ]
        self._words = []
        for number, kind in strays if before_json else strays[:1]:
            yield Grid(number, True, fault=_not_a_position(kind.text))

    @property
    def _in_list(self) -> bool:
        """Whether the lines so far have been one grid a line."""
        return isinstance(self._last, Grid) and len(self._last.board) == 1 and not self._rows

    def _is_long_row(self, kind: Kind) -> bool:
        return len(self._rows) > 1 and len(kind.text) <= MAX_SIDE and len(self._rows[-1].cells) <= MAX_SIDE

    def _is_bad_row(self, kind: Kind) -> bool:
        """Words in the middle of a grid are a row with signs that are not pieces."""
        if kind.name == "title" or self._gap.empty or not kind.cells:
            return False
        return any(row.filler is None for row in self._rows) and not finished_grids(
            self._rows, self._shape, _WIDE
        )

    def _take_header(self, line: Line, kind: Kind) -> Iterator[Block]:
        if kind.name == "record" and self._header and self._header.key == "moves":
            header = self._header
            if not header.fault:
                header.value += " " + kind.text
        else:
            yield from self._end_open()
            header = Header(line.number, kind.key or "moves", kind.text, self._apart, bool(self._words))
            self._header = self._last = header
            self._note_shape(header)
        if line.too_long or len(header.value) > MAX_BYTES:
            header.fault = TOO_LONG if line.too_long else "the record is longer than 1 MB"

    def _note_shape(self, header: Header) -> None:
        if header.key in RULE_KEYS and not self._rules_are_new:
            self._stated, self._rules_are_new = {}, True
        if header.key in _SHAPE_KEYS:
            with suppress(Unreadable):
                self._stated |= read_keys({header.key: header.value})
        self._shape = stated_shape({**self._defaults, **self._stated, **self._overrides})

    def _take_one_line_grid(self, number: int, text: str) -> Iterator[Block]:
        if self._rows and not finished_grids(self._rows, self._shape, _WIDE) and not self._gap.rules:
            rows, self._rows = self._rows, []
            for row in rows:
                if row.filler is None or (row.filler in text and len(row.cells) == len(text)):
                    yield self._grid(row.line, self._rows_apart, [row.text])
        yield from self._end_open()
        yield self._grid(number, self._apart, [text])

    def _take_row(self, number: int, kind: Kind) -> Iterator[Block]:
        yield from self._end_header()
        row = Row(number, kind.text, kind.cells or tuple(kind.text), self._gap, kind.label)
        listed = self._in_list and not self._words and (self._gap == NO_GAP or len(row.cells) > MAX_SIDE)
        if listed and row.filler is None:
            yield self._grid(number, self._apart, [row.text])
        elif self._ends_grid(row):
            pass
        else:
            if self._rows and self._may_follow_grid(row):
                yield from self._give_grids(finished_grids(self._rows, self._shape, row.gap) or ())
            self._rows_apart = self._rows_apart if self._rows else self._apart
            self._rows.append(row)
        if self._ends_grid(row):
            yield from self._end_open()
        self._gap, self._apart = NO_GAP, False
        if len(self._rows) > MOST_LINES:
            first, self._rows, self._skipping = self._rows[0].line, [], True
            fault = f"the grid has more than {MAX_SIDE} rows; put an empty line between two grids"
            yield self._grid(first, self._rows_apart, [], fault=fault)

    def _may_follow_grid(self, row: Row) -> bool:
        return row.gap != NO_GAP or self._rows[-1].filler is not None

    def _ends_grid(self, row: Row) -> bool:
        """A spreadsheet's empty row below a whole grid is the line between two grids."""
        if row.filler != "" or row.gap != NO_GAP or not self._rows or self._rows[0].filler is not None:
            return False
        return self._rows[-1] is not row and bool(finished_grids(self._rows, self._shape, _WIDE))

    def _take_words(self, line: Line, kind: Kind) -> Iterator[Block]:
        was_titled = isinstance(self._last, Grid) and self._last.title
        if kind.name == "noise":
            yield from self._stray(line.number, NOT_TEXT)
        elif self._in_list and not (kind.name == "title" or was_titled or self._gap.empty or self._words):
            yield from self._stray(line.number, _not_a_position(line.text))
        else:
            yield from self._end_open()
            if len(self._words) < MOST_LINES:
                self._words.append((line.number, kind))
        self._gap, self._apart = NO_GAP, True

    def _stray(self, number: int, fault: str) -> Iterator[Block]:
        yield from self._end_open()
        yield Grid(number, True, fault=fault)

    def _end_open(self) -> Iterator[Block]:
        yield from self._end_header()
        if self._rows:
            yield from self._give_grids(finished_grids(self._rows, self._shape, None) or ())
            self._rows = []

    def _end_header(self) -> Iterator[Block]:
        if header := self._header:
            self._header = None
            yield header

    def _give_grids(self, grids: Any) -> Iterator[Block]:
        for rows in grids:
            labels = [row.label for row in rows]
            in_order = labels in ([None] * len(rows), list(range(1, len(rows) + 1)))
            fault = None if in_order else "the rows' labels do not count up from 1"
            lines = tuple(row.line for row in rows)
            yield self._grid(lines[0], self._rows_apart, cell_rows(rows, self._shape), lines, fault)
            self._rows, self._rows_apart = [], True

    def _grid(
        self,
        line: int,
        apart: bool,
        board: list[Any],
        row_lines: tuple[int, ...] = (),
        fault: str | None = None,
    ) -> Grid:
        title = "".join(filter(str.isprintable, self._words[-1][1].text[:40])) if self._words else ""
        grid = Grid(line, apart, title, board, row_lines or (line,), fault)
        self._words, self._last, self._rules_are_new = [], grid, False
        return grid


_WIDE = EMPTY_LINE._replace(empty=MAX_BYTES)


def _not_a_position(text: str) -> str:
    return f"{quoted(text)} is not a grid, a `key: value` line or the title of a grid below it"
