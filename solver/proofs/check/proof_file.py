"""The proof file: JSON Lines, from a header with the format's version to a digest of all before it.

{"format": "huandoku-proof", "version": 2, "position": {...}}
{"goal": "win", "player": 1, "side": [1], "within": 2, "verdict": "no", "kind": "strategy", "lines": 3}
... the 3 lines of that claim's evidence, then any further claims ...
{"sha256": "..."}
"""

import hashlib
import json
from collections.abc import Iterable, Iterator
from typing import Any, BinaryIO

from ....game.errors import Illegal, Refused, Unreadable
from ....game.message import Message
from ...budget import Budget, Undecided

FORMAT, VERSION = "huandoku-proof", 3
MAX_LINE, MAX_FILE = 32 * 2**20, 256 * 2**20
_MAX_HEADER = 2**16
#: The most memory that a byte of JSON takes once it is read: in a string, and elsewhere.
_STRING_BYTES, _VALUE_BYTES = 2, 30
#: What has been read may take this much memory, or the budget's cap on tables if that is more.
_READ_MB = 900


def sealed(position: dict[str, Any], values: Iterable[Any]) -> Iterator[str]:
    """The lines of a file that holds these values. Raises Refused if they could not be read back."""
    digest, size, weight = hashlib.sha256(), 0, 0
    for value in [{"format": FORMAT, "version": VERSION, "position": position}, *values]:
        text = json.dumps(value, separators=(",", ":"))
        line = text.encode() + b"\n"
        size, weight = size + len(line), weight + _weight(line)
        if len(line) > MAX_LINE or size > MAX_FILE - _MAX_HEADER or weight > _READ_MB * 2**20:
            raise Refused("the proof is too large for a proof file")
        digest.update(line)
        yield text
    yield _seal(digest.hexdigest())


def unsealed(stream: BinaryIO, budget: Budget) -> tuple[Any, Iterator[Any]]:
    """The position's keys, and the values that follow them, which are read when asked for.

    Raises Unreadable if it is not a proof file, Illegal if it is a damaged one, or Undecided.
    """
    first = stream.readline(_MAX_HEADER)
    header = _header(first)
    content = bytearray(first)
    while block := stream.read(2**20):
        budget.check()
        content += block
        if len(content) > MAX_FILE:
            raise Unreadable("a proof file has at most {most} MB", most=MAX_FILE >> 20)
    if b"\r" in first:  # as version control on Windows leaves it
        content = content.replace(b"\r\n", b"\n")
    end = content.rfind(b"\n", 0, -1) + 1
    if not content.startswith(b'{"sha256":', end) or not content.endswith(b"\n"):
        raise Illegal(Message("the proof is cut off, or has something after its digest"))
    if content[end:-1] != _seal(hashlib.sha256(memoryview(content)[:end]).hexdigest()).encode():
        raise Illegal(Message("the proof has been altered: it does not match its digest"))
    return header.get("position"), _values(content, content.find(b"\n") + 1, end, budget)


def _seal(digest: str) -> str:
    return f'{{"sha256":"{digest}"}}'


def _weight(line: bytes | bytearray) -> int:
    return len(line) * (_STRING_BYTES if line.startswith(b'"') else _VALUE_BYTES)


def _header(line: bytes) -> dict[str, Any]:
    try:
        header = json.loads(line.decode())
    except (ValueError, RecursionError):
        if line.startswith(f'{{"format":"{FORMAT}"'.encode()):
            raise Illegal(Message("the proof's first line is cut off or has been altered")) from None
        header = None
    if not isinstance(header, dict) or header.get("format") != FORMAT:
        raise Unreadable("this is not a proof written by huandoku")
    if type(version := header.get("version")) is not int or not 1 <= version <= VERSION:
        raise Unreadable(
            "the proof has format version {version!r:.20}, and this release reads up to {latest}",
            version=version,
            latest=VERSION,
        )
    return header


def _values(content: bytearray, start: int, end: int, budget: Budget) -> Iterator[Any]:
    number, weight = 1, 0
    while start < end:
        budget.check()
        stop, number = content.find(b"\n", start, start + MAX_LINE), number + 1
        if stop < 0:
            raise Unreadable(
                "line {number:,} of the proof is longer than {most} MB", number=number, most=MAX_LINE >> 20
            )
        line, start = content[start:stop], stop + 1
        weight += _weight(line)
        if weight > max(_READ_MB, budget.memory_mb) * 2**20:
            raise Undecided
        try:
            yield json.loads(line.decode())
        except (ValueError, RecursionError):
            raise Illegal(
                Message("line {number:,} of the proof cannot be read as JSON", number=number)
            ) from None
