"""From bytes to lines of text, as soon as they arrive."""

import re
import select
from collections.abc import Iterator
from itertools import chain
from typing import BinaryIO, NamedTuple

from ..game.errors import Unreadable
from ..game.message import Message
from ..game.rules import MAX_SIDE
from .encoding import decoded
from .entry import MAX_BYTES, Entry

TOO_LONG = Message("the line is longer than 1 MB")
NOT_TEXT = Message("the line is not text in the file's encoding; if that was not recognised, give --encoding")

_CHUNK = 2**16
_SAMPLE = 4096
#: How much of an overlong line is skipped in search of its end.
_MOST_SKIPPED = 256 * MAX_BYTES
#: How long a pipe may be silent before what has come so far is answered.
_PATIENCE = 0.05

#: Such a line shows that a file with much noise in it is text all the same.
_POSITION_LINE = re.compile(r'^(?:{"\w+":|[.0-9]{16})', re.MULTILINE)
_DAMAGE = re.compile("[\x00-\x08\x0e-\x1a\x1c-\x1f\udc80-\udcff]")
_EMPTY_ROW = re.compile(rb'[\s,;"]*')


class SourceLine(NamedTuple):
    """A line without its end. Bytes that are not text are kept as lone surrogates."""

    number: int
    text: str
    #: The line is past the limit, and `text` is only its start.
    too_long: bool = False
    #: Of a row of a table: its keys or its fault, still without their place.
    row: Entry | None = None


def is_damaged(text: str) -> bool:
    """Whether the text holds control signs or bytes that could not be decoded."""
    return bool(_DAMAGE.search(text))


def read_lines(chunks: Iterator[bytes], encoding: str | None = None) -> Iterator[SourceLine | None]:
    """The lines of a stream, and None whenever a pipe falls silent. Raises Unreadable for binary data.

    Of a run of empty rows, as a spreadsheet leaves, only as many are given as a grid can have.
    """
    number = 0
    empty_rows: dict[bytes, int] = {}
    for raw in _split(_as_utf8(chunks, encoding)):
        if raw is None:
            yield None
            continue
        number += 1
        if (repeats := empty_rows.get(raw, 0)) >= MAX_SIDE:
            continue
        if len(empty_rows) < MAX_SIDE and _EMPTY_ROW.fullmatch(raw):
            empty_rows[raw] = repeats + 1
        else:
            empty_rows.clear()
        too_long = len(raw) > MAX_BYTES
        text = raw.decode(errors="surrogatepass").removeprefix("\ufeff").removesuffix("\x1a")
        yield SourceLine(number, text[:100], True) if too_long else SourceLine(number, text)


def read_chunks(stream: BinaryIO) -> Iterator[bytes]:
    """Whatever has arrived, and an empty chunk before each wait."""
    read = getattr(stream, "read1", stream.read)
    may_wait = not stream.seekable()
    while chunk := read(_CHUNK):
        yield chunk
        if may_wait and not _has_more(stream):
            yield b""


def _has_more(stream: BinaryIO) -> bool:
    try:
        return bool(select.select([stream], [], [], _PATIENCE)[0])
    except (OSError, TypeError, ValueError):
        return False


def _as_utf8(chunks: Iterator[bytes], encoding: str | None) -> Iterator[bytes]:
    """The chunks in UTF-8, in which a line's length is measured. Raises Unreadable for binary data."""
    head = next(chunks, b"")
    if head.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        raise Unreadable("this is an old workbook or an archive, not text; save the grid as CSV or .xlsx")
    texts = decoded(chain([head], chunks), encoding)
    first = next(filter(None, texts), "")
    sample = first[:_SAMPLE]
    if len(_DAMAGE.findall(sample)) > max(7, len(sample) // 32) and not _POSITION_LINE.search(sample):
        raise Unreadable("this is binary data, or text in another encoding, which --encoding can name")
    for text in chain([first], texts):
        yield text.encode(errors="surrogatepass")


def _split(chunks: Iterator[bytes]) -> Iterator[bytes | None]:
    """Lines that end in LF, CRLF or CR. An overlong one is given once it is known to be so."""
    start, skipped, after_cr = b"", 0, False
    for chunk in chunks:
        if not chunk:
            yield None
            continue
        chunk, after_cr = chunk.removeprefix(b"\n") if after_cr else chunk, chunk.endswith(b"\r")
        *ended, rest = chunk.replace(b"\r\n", b"\n").replace(b"\r", b"\n").split(b"\n")
        for end in ended:
            if not skipped:
                yield start + end
            start, skipped = b"", 0
        if skipped:
            if (skipped := skipped + len(rest)) > _MOST_SKIPPED:
                return
        elif len(start := start + rest) > MAX_BYTES:
            yield start
            start, skipped = b"", len(start)
    if start:
        yield start
