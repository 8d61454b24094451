"""Positions as text: which header lines belong to which grid."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace
from itertools import pairwise
from typing import Any

from ...game.chinese import Key
from ...game.errors import Unreadable, located
from ...game.message import Message
from ..entry import Entry
from ..json_entries import parse_json
from ..keys import REMARKS, RULE_KEYS, is_key
from ..record import split_record
from ..region_maps import region_rows
from ..spelling import quoted
from .blocks import MOST_LINES, Block, Grid, Header, TableRow

#: A line and a cause.
Fault = tuple[int, Message]


@dataclass
class _Draft:
    """A position whose lines may not all have come."""

    headers: list[Header] = field(default_factory=list)
    grid: Grid | None = None
    fault: Fault | None = None
    #: The second use of a key that began this position, which then needs a grid or moves of its own.
    repeated: Header | None = None
    answered: bool = False
    notices: tuple[Message, ...] = ()

    def faults(self) -> Iterator[Fault]:
        yield from (
            (block.line, block.fault) for block in (*self.headers, self.grid) if block and block.fault
        )
        if self.fault:
            yield self.fault
        if self.repeated and not self.grid and not _has(self.headers, "moves"):
            yield _twice(self.repeated)


class Drafts:
    """Reads blocks, and gives an entry for each position."""

    def __init__(self, name: str | Message) -> None:
        self._name = name
        #: The last position that has its grid, and the header lines since.
        self._above: _Draft | None = None
        self._next = _Draft()
        #: A position that names no rules keeps those of the one before.
        self._rule_set: dict[str, Header] = {}
        #: The header lines above a table, which hold for each of its rows; None outside one.
        self._over_table: list[Header] | None = None
        #: This file puts a map of regions above its grid.
        self._maps_lead = False

    def read(self, blocks: Iterator[Block | None]) -> Iterator[Entry]:
        """Each entry, as soon as it has surely ended. Raises Unreadable if header lines go on without end."""
        for block in blocks:
            if isinstance(block, Header):
                yield from self._take_header(block)
            elif isinstance(block, TableRow):
                yield from self._take_table_row(block)
            elif block:
                yield from self._take_grid(block)
            elif self._above and not self._above.answered and not self._next.headers:
                yield self._entry(self._above)
                self._above.answered = True
        if self._above:
            yield from self._close_above(len(self._next.headers))
        elif headers := self._next.headers:
            if self._over_table is not None and not _has(headers, "moves"):
                cause = Message(
                    "{text} stands below a table; put it above, or in a column", text=quoted(headers[0].key)
                )
                self._next.fault = headers[0].line, cause
            elif self._next.notices and not _has(headers, "moves"):
                self._next.fault = (
                    headers[0].line,
                    Message("this is a map of regions, and no grid goes with it"),
                )
            yield self._entry(self._next)

    def _take_grid(self, grid: Grid) -> Iterator[Entry]:
        self._over_table = None
        if not self._next.headers and (rows := _as_regions(grid)):
            above = self._above
            self._maps_lead |= not above
            if not above or self._maps_lead:
                yield from self._close_above(0)
                self._give_regions(self._next, grid.line, " ".join(rows))
            elif above.answered or _has(above.headers, "regions"):
                cause = Message(
                    "this map of regions has no grid of its own; put it after `regions:` above its grid"
                )
                yield from self._close_above(0)
                yield Entry.unreadable(self._name, grid.line, cause)
            else:
                self._give_regions(above, grid.line, " ".join(rows))
            return
        yield from self._close_above(self._own_of_above(grid))
        self._next.grid = grid
        if grid.regions:
            self._give_regions(self._next, grid.line, grid.regions)
        self._above, self._next = self._next, _Draft()

    def _give_regions(self, draft: _Draft, line: int, regions: str) -> None:
        header = Header(line, "regions", {line: regions}, apart=True, titled=True, is_implied=True)
        if _has(draft.headers, "regions"):
            draft.fault = draft.fault or _twice(header)
        draft.headers.append(header)
        notice = Message("a full grid of connected areas is read as the regions of a jigsaw.")
        draft.notices = (located(self._name, notice),)

    def _take_table_row(self, row: TableRow) -> Iterator[Entry]:
        if self._above or self._next.headers or self._over_table is None:
            yield from self._close_above(self._own_of_above(Grid(row.line, False, row_lines=(row.line,))))
            draft, self._next = self._next, _Draft()
            if draft.fault or _has(draft.headers, "moves"):
                yield self._entry(draft)
                draft = _Draft()
            self._over_table = draft.headers
        for header in self._over_table:
            if header.fault:
                yield Entry.unreadable(self._name, header.line, header.fault)
                return
        if row.entry.error:
            yield replace(Entry.unreadable(self._name, row.line, row.entry.error), keys=row.entry.keys)
            return
        keys = {header.key: _value(header) for header in self._over_table} | row.entry.keys
        lines = {header.key: _lines(header) for header in self._over_table}
        lines |= dict.fromkeys(row.entry.keys, (row.line,))
        yield Entry(self._name, row.line, keys, lines=lines, is_table_row=True)

    def _take_header(self, header: Header) -> Iterator[Entry]:
        used = self._next.headers + (self._above.headers if self._above else [])
        if is_key(header.key) and _has(used, header.key):
            yield from self._begin_anew(header)
        self._next.headers.append(header)
        if len(self._next.headers) > MOST_LINES:
            yield from self._close_above(0)
            raise Unreadable(
                "reading stops at line {line}, after {most} header lines", line=header.line, most=MOST_LINES
            )

    def _begin_anew(self, repeated: Header) -> Iterator[Entry]:
        """A key's second use begins a new position, if the one before has its grid or its moves."""
        draft, start = self._next, self._start_of_position(repeated)
        runs_on = repeated.key == "moves" and not repeated.apart and start == len(draft.headers)
        if self._above:
            yield from self._close_above(start)
            draft.repeated = repeated
        elif _has(draft.headers[:start], "moves") and not runs_on:
            yield self._entry(_Draft(draft.headers[:start], fault=draft.fault))
            doubt = draft.fault if draft.fault and draft.fault[0] > draft.headers[start - 1].line else None
            self._next = _Draft(draft.headers[start:], fault=doubt, repeated=repeated)
        if _has(self._next.headers, repeated.key):
            self._next.fault = self._next.fault or _twice(repeated)

    def _start_of_position(self, repeated: Header) -> int:
        """Where, among the waiting headers, the position begins: after an empty line, or after a record."""
        headers = [*self._next.headers, repeated]
        ends = [
            index for index, header in enumerate(headers[:-1], 1) if header.key in (repeated.key, "moves")
        ]
        earliest = max(ends, default=0)
        if starts := [index for index in range(earliest, len(headers)) if headers[index].apart]:
            # Lines with a gap on both sides go with the record below, in a file whose headers come first.
            if (
                len(starts) > 1
                and not headers[starts[0]].titled
                and (self._above or headers[0].key == "moves")
            ):
                self._doubt(headers[starts[0]])
            return starts[0] if ends or self._above else starts[-1]
        if ends:
            return earliest
        if self._above and any(header.key not in REMARKS for header in self._next.headers):
            self._doubt(headers[0])
        return 0

    def _own_of_above(self, below: Grid) -> int:
        """How many of the header lines between two grids belong to the upper: those that touch only it."""
        headers = self._next.headers
        if not self._above:
            return 0
        if not below.row_lines:
            return len(headers)
        starts = [index for index, header in enumerate(headers) if header.apart or not index]
        for start, end in pairwise([*starts, len(headers)]):
            touches_above, touches_below = not headers[start].apart, end == len(headers) and not below.apart
            if headers[start].titled or (touches_below and not touches_above):
                return start
            if touches_above == touches_below:
                if not self._above.headers or _has(headers[start:end], "moves"):
                    self._doubt(headers[start])
                return start
        return len(headers)

    def _doubt(self, header: Header) -> None:
        cause = Message(
            "{text} may be of the position above or below; leave a gap on one side only",
            text=quoted(header.key),
        )
        for draft in filter(None, (self._above, self._next)):
            draft.fault = draft.fault or (header.line, cause)

    def _close_above(self, own: int) -> Iterator[Entry]:
        above, self._above = self._above, None
        taken, self._next.headers = self._next.headers[:own], self._next.headers[own:]
        if above and not above.answered:
            above.headers += taken
            yield self._entry(above)
        elif taken:
            cause = Message(
                "{text} came after its grid had been answered; put it above the grid",
                text=quoted(taken[0].key),
            )
            yield Entry.unreadable(self._name, taken[0].line, cause)

    def _entry(self, draft: _Draft) -> Entry:
        own, grid = {header.key: header for header in draft.headers}, draft.grid
        stated = {key: own[key] for key in RULE_KEYS if key in own and not own[key].is_implied}
        self._rule_set = stated or self._rule_set
        for line, cause in draft.faults():
            return Entry.unreadable(self._name, line, cause)
        line = min(block.line for block in (*draft.headers, grid) if block)
        headers = self._rule_set | own
        keys = {key: _value(header) for key, header in headers.items()}
        lines = {key: _lines(header) for key, header in headers.items()}
        if not grid:
            return Entry(self._name, line, keys, lines=lines)
        keys["board"], lines["board"] = grid.board, grid.row_lines
        return Entry(
            self._name, line, keys, lines=lines, frame=grid.frame, title=grid.title, notices=draft.notices
        )


def _as_regions(grid: Grid) -> list[str] | None:
    """The rows of a grid that is a map of regions."""
    if grid.fault or not grid.board:
        return None
    if isinstance(grid.board[0], str):
        return region_rows(grid.board[0])
    return region_rows([cell for row in grid.board for cell in row])


def _has(headers: Iterable[Header], key: str) -> bool:
    return any(header.key == key for header in headers)


def _twice(header: Header) -> Fault:
    return header.line, Message("{key} is given twice", key=Key(header.key))


def _lines(header: Header) -> tuple[int, ...]:
    """The header's line, or for a record that of each move."""
    if header.key != "moves":
        return (header.line,)
    return tuple(line for line, text in header.texts.items() for _ in split_record(text))


def _value(header: Header) -> Any:
    """The text of a value. A remark in quotation marks is JSON, so that it can hold any sign."""
    text = " ".join(header.texts.values())
    if header.key in REMARKS and text.startswith('"'):
        with suppress(Unreadable):
            return parse_json(text)
    return text
