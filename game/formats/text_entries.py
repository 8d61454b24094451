"""Positions as text: which header lines belong to which grid."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import chain, pairwise
from typing import Any

from ..errors import Unreadable
from .blocks import Block, Grid, Header
from .entry import Entry, place_of
from .json_entries import parse_json
from .keys import REMARKS, RULE_KEYS, is_key
from .spelling import quoted

#: More header lines than this cannot all be different keys.
_MOST_HEADERS = 64


@dataclass
class _Draft:
    """A position whose lines may not all have come."""

    headers: list[Header] = field(default_factory=list)
    grid: Grid | None = None
    #: The line and the cause.
    fault: tuple[int, str] | None = None
    #: The key whose second use began this position, which then needs a grid or moves of its own.
    repeated: Header | None = None
    answered: bool = False

    def has(self, *keys: str) -> bool:
        return any(header.key in keys for header in self.headers)


class TextEntries:
    """Is fed blocks, and gives an entry for each position."""

    def __init__(self, name: str) -> None:
        self._name = name
        #: The last position that has its grid, and the header lines since.
        self._above: _Draft | None = None
        self._next = _Draft()
        self._rule_set: dict[str, Any] = {}

    def feed(self, block: Block) -> Iterator[Entry]:
        """The entries that this block ends."""
        if isinstance(block, Header):
            yield from self._take_header(block)
            return
        if self._above:
            yield from self._close_above(self._own_of_above(block))
        self._next.grid = block
        self._above, self._next = self._next, _Draft()

    def pause(self) -> Iterator[Entry]:
        """The entry that can be answered while a pipe is silent."""
        if self._above and not self._above.answered and not self._next.headers:
            yield self._entry(self._above)
            self._above.answered = True

    def finish(self) -> Iterator[Entry]:
        """The last entry."""
        if self._above:
            yield from self._close_above(len(self._next.headers))
        elif self._next.headers:
            yield self._entry(self._next)

    def _take_header(self, header: Header) -> Iterator[Entry]:
        draft = self._next
        if is_key(header.key) and (draft.has(header.key) or (self._above and self._above.has(header.key))):
            start = self._start_of_position(header)
            if self._above:
                yield from self._close_above(start)
                draft.repeated = header
            elif _Draft(draft.headers[:start]).has("moves") and (
                header.key != "moves" or header.apart or start < len(draft.headers)
            ):
                yield self._entry(_Draft(draft.headers[:start], None, draft.fault))
                draft = self._next = _Draft(draft.headers[start:], repeated=header)
            else:
                draft.fault = draft.fault or _twice(header)
        if len(draft.headers) < _MOST_HEADERS:
            draft.headers.append(header)

    def _start_of_position(self, repeated: Header) -> int:
        """Where, among the waiting headers, the position begins that uses a key for the second time."""
        headers = [*self._next.headers, repeated]
        for index in reversed(range(len(headers))):
            if headers[index].apart:
                return index
            if index and headers[index - 1].key in (repeated.key, "moves"):
                return index
        if self._above and any(header.key not in REMARKS for header in self._next.headers):
            self._doubt(headers[0])
        return 0

    def _own_of_above(self, below: Grid) -> int:
        """How many of the header lines between two grids belong to the upper: those that touch only it."""
        headers = self._next.headers
        if below.fault and not below.row_lines:
            return len(headers)
        starts = [index for index, header in enumerate(headers) if header.apart or not index]
        for start, end in pairwise([*starts, len(headers)]):
            touches_above, touches_below = not headers[start].apart, end == len(headers) and not below.apart
            if headers[start].titled or (touches_below and not touches_above):
                return start
            if touches_above == touches_below:
                leads = self._above and self._above.headers and not _Draft(headers[start:end]).has("moves")
                if not leads:
                    self._doubt(headers[start])
                return start
        return len(headers)

    def _doubt(self, header: Header) -> None:
        cause = (
            f"{quoted(header.key)} may belong to the grid above or below; put an empty line on one side only"
        )
        for draft in (self._above, self._next):
            if draft:
                draft.fault = draft.fault or (header.line, cause)

    def _close_above(self, own: int) -> Iterator[Entry]:
        above, self._above = self._above, None
        taken, self._next.headers = self._next.headers[:own], self._next.headers[own:]
        if above and above.answered and taken:
            cause = f"{quoted(taken[0].key)} came after its grid had been answered; put it above the grid"
            yield Entry.unreadable(place_of(self._name, taken[0].line), cause)
        elif above and not above.answered:
            above.headers += taken
            yield self._entry(above)

    def _entry(self, draft: _Draft) -> Entry:
        grid = draft.grid
        keys = {header.key: _value(header) for header in draft.headers}
        if draft.has(*RULE_KEYS):
            self._rule_set = {key: keys[key] for key in RULE_KEYS if key in keys}
        lacks_position = draft.repeated if not grid and "moves" not in keys else None
        faults = chain(
            [(block.line, block.fault) for block in (*draft.headers, grid) if block and block.fault],
            [draft.fault] if draft.fault else [],
            [_twice(lacks_position)] if lacks_position else [],
        )
        if fault := next(faults, None):
            return Entry.unreadable(place_of(self._name, fault[0]), fault[1])
        line = (
            draft.headers[0].line
            if draft.headers and not (grid and grid.line < draft.headers[0].line)
            else grid.line
            if grid
            else 1
        )
        if not grid:
            return Entry(place_of(self._name, line), self._rule_set | keys)
        place = place_of(self._name, line, grid.title)
        return Entry(place, self._rule_set | keys | {"board": grid.board}, None, grid.row_lines)


def _twice(header: Header) -> tuple[int, str]:
    return header.line, f"{header.key} is given twice"


def _value(header: Header) -> Any:
    """The text of a value. A remark in quotation marks is JSON, so that it can hold any sign."""
    if header.key in REMARKS and header.value.startswith('"'):
        with suppress(Unreadable):
            return parse_json(header.value)
    return header.value
