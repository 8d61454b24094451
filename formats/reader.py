"""The one reader of positions: it tells a file's format by its content."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import replace
from itertools import chain, filterfalse
from typing import Any, BinaryIO

from ..game.errors import Unreadable, located
from ..game.message import Message
from .decoding import SourceLine, read_chunks, read_lines
from .entry import Entry
from .grid import Shape
from .json_entries import JsonEntries
from .keys import read_keys
from .spelling import quoted
from .text.blocks import NO_POSITION, Blocks
from .text.dialects import plain_lines
from .text.header_owners import Drafts
from .text.runs import checked_runs
from .text.tables import with_table_rows
from .workbook import read_sheets

#: A file that starts with this many faults is not a file of positions.
MOST_FAULTS_AT_START = 100

_XML = re.compile(r"\s*<(?:\?xml|!doctype|opensudoku)", re.IGNORECASE)


def read_entries(
    stream: BinaryIO,
    name: str | Message,
    *,
    defaults: Mapping[str, Any] | None = None,
    overrides: Mapping[str, Any] | None = None,
    encoding: str | None = None,
) -> Iterator[Entry]:
    """The positions of a file in any format, in constant memory, with an error in place of each bad one.

    Give the keys that `build_setup` will get, since the board's shape tells where a grid ends.
    """
    count = faults = 0
    try:
        defaults, overrides = read_keys(defaults or {}), read_keys(overrides or {})
        for entry in _entries(read_chunks(stream), name, defaults, overrides, encoding):
            yield entry
            count, faults = count + 1, faults + bool(entry.error)
            if count == faults == MOST_FAULTS_AT_START:
                raise Unreadable(
                    "reading stops, as none of the first {count} entries is a position", count=count
                )
        if not count:
            raise Unreadable("there is no position in it")
    except Unreadable as error:
        yield Entry.unreadable(name, 0, error.message)


def _entries(
    chunks: Iterator[bytes],
    name: str | Message,
    defaults: Mapping[str, Any],
    overrides: Mapping[str, Any],
    encoding: str | None,
) -> Iterator[Entry]:
    """The first bytes tell a workbook, and the first line tells XML."""
    head = next(chunks, b"")
    chunks = chain([head], chunks)
    if head.startswith(b"PK\x03\x04"):
        sheets = list(read_sheets(chunks, Shape.of({**defaults, **overrides}).columns))
        for title, rows in sheets:
            if len(sheets) == 1:
                yield from _text_entries(iter(rows), name, defaults, overrides)
                continue
            place = Message("{file}, sheet {title}", file=name, title=quoted(title))
            # A sheet of words beside those with grids is no fault.
            yield from filterfalse(_is_only_words, _text_entries(iter(rows), place, defaults, overrides))
        return
    lines = read_lines(chunks, encoding)
    first = next((line for line in lines if line and (line.too_long or line.text.strip(" "))), None)
    if first and _XML.match(first.text):
        from .opensudoku import xml_entries

        yield from xml_entries(chain([first], lines), name)
    elif first:
        yield from _text_entries(chain([first], lines), name, defaults, overrides)


def _is_only_words(entry: Entry) -> bool:
    return entry.error is not None and entry.error.arguments["cause"].kind == NO_POSITION


def _text_entries(
    lines: Iterator[SourceLine | None],
    name: str | Message,
    defaults: Mapping[str, Any],
    overrides: Mapping[str, Any],
) -> Iterator[Entry]:
    """Text, up to the first line of JSON. From there on, the file is JSON."""
    blocks = Blocks(defaults, overrides)
    for entry in Drafts(name).read(checked_runs(blocks.read(plain_lines(with_table_rows(lines))))):
        if blocks.notices and not entry.error:
            notices = (located(Entry(name, line).place, notice) for line, notice in blocks.notices)
            entry = replace(entry, notices=(*entry.notices, *notices))
            blocks.notices.clear()
        yield entry
    if blocks.first_json:
        yield from JsonEntries(name).read(chain([blocks.first_json], lines))
    if blocks.stop:
        raise Unreadable(blocks.stop)
