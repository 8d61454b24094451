"""Limits, and reading as the bytes arrive."""

import gc
import io
import itertools
import json
import random
import tracemalloc

import pytest

from huandoku.formats.entry import MAX_BYTES
from huandoku.formats.reader import read_entries
from huandoku.formats.rules_file import read_rules
from huandoku.game.errors import Unreadable
from support.files import error_of, outcomes, setup_of

SUDOKU = "1" + "." * 80


class Pipe(io.RawIOBase):
    """A stream that gives one chunk for each read, and counts them."""

    def __init__(self, chunks):
        self.chunks, self.reads = iter(chunks), 0

    def read(self, size=-1):
        self.reads += 1
        return next(self.chunks, b"")


@pytest.mark.parametrize(
    "chunk",
    [SUDOKU + "\n", SUDOKU + "\r", '{"players": 2}\n', '{\n"line": 2\n}\n', "1...\n....\n....\n....\n\n"],
)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le"])
def test_a_pipe_is_answered_without_waiting_for_more(chunk, encoding):
    pipe = Pipe(itertools.repeat(chunk.encode(encoding)))
    for number, entry in enumerate(itertools.islice(read_entries(pipe, "pipe"), 3), 1):
        assert (pipe.reads, entry.error) == (number, None)


def test_a_line_of_json_that_is_cut_off_is_answered_at_once_too():
    pipe = Pipe([b"{}\n", b'{"moves": [\n', b"{}\n"])
    assert [(pipe.reads, bool(entry.error)) for entry in read_entries(pipe, "pipe")] == [
        (1, 0),
        (2, 1),
        (3, 0),
    ]


def test_a_header_that_comes_too_late_is_not_lost_in_silence():
    first, second = read_entries(Pipe([SUDOKU.encode() + b"\n", b"turn: 5\n"]), "pipe")
    assert "turn" not in first.keys
    assert "line 2: 'turn' came after its grid had been answered" in second.error.text


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "gb18030"])
def test_bytes_that_come_one_by_one(encoding):
    content = "game: suits\r\nmoves: r1c1:剪刀\r\n2. r2c2:布\r\n\r\n{}\r\n".encode(encoding)
    dripping = Pipe(bytes([byte]) for byte in content)
    assert list(read_entries(dripping, "f")) == list(read_entries(io.BytesIO(content), "f"))


@pytest.mark.slow
@pytest.mark.parametrize("item", [SUDOKU + "\n", "{}\n", "Grid 1\n" + "....\n" * 4, "moves: r1c1\n\n"])
def test_memory_does_not_grow_with_the_file(item):
    entries, held = read_entries(Pipe(itertools.repeat(item.encode() * 50)), "f"), []
    tracemalloc.start()
    for count in (50, 500):
        assert not any(entry.error for entry in itertools.islice(entries, count))
        gc.collect()
        held.append(tracemalloc.get_traced_memory()[0])
    tracemalloc.stop()
    assert held[1] < held[0] + 4000


def test_an_overlong_line_is_refused_before_its_end_and_the_rest_is_read():
    pipe = Pipe([b"{}\n", *[b"1" * 2**16] * 3200, b"\n{}\n"])
    entries = read_entries(pipe, "f")
    assert next(entries).error is None
    assert next(entries).error.text == "f, line 2: the line is longer than 1 MB"
    assert pipe.reads < 20
    assert [str(entry.place) for entry in entries] == ["f, line 3"]


@pytest.mark.slow
def test_a_line_without_end_ends_the_reading():
    assert len(list(read_entries(Pipe(itertools.repeat(b"." * 2**16)), "f"))) == 1


def test_what_is_just_within_the_limits_is_read():
    frame = json.dumps({"note": ""})
    assert len(setup_of(json.dumps({"note": "x" * (MAX_BYTES - len(frame))}) + "\r\n").note) > 10**6
    assert setup_of('{"expect": ' + "[" * 31 + "]" * 31 + ', "note": "' + "[" * 99 + '"}').note == "[" * 99
    assert setup_of(f"within: {10**30}").within == 10**30


@pytest.mark.slow
@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: '{"expect": ' + "[" * 32 + "]" * 32 + "}", "nested more than 32 deep"),
        (lambda: "[" * 500_000, "nested more than 32 deep"),
        (lambda: "[\n" * 100_000, "nested more than 32 deep"),
        (lambda: '{"id":' * 100_000, "nested more than 32 deep"),
        (lambda: "moves: " + "r1c1 " * 300_000 + "\n" + "....\n" * 4, "longer than 1 MB"),
        (lambda: "moves:\n" + ("r1c1 " * 1000 + "\n") * 300, "longer than 1 MB"),
        (lambda: json.dumps({"board": ["." * 9] * 300_000}, indent=1), "longer than 1 MB"),
        (lambda: json.dumps({"board": ["."] * 100_000}), "100,000 rows, and the limit is 25"),
        (lambda: ". . . . . . . . .\n" * 3000, "more than 25 rows"),
        (lambda: ("." * 26 + "\n") * 26, "26 rows, and the limit is 25"),
        (lambda: "some words\n" * 300_000, "reading stops at line 101"),
        (lambda: "1" * 900_000, "900,000 cells"),
        (lambda: '{"within": ' + "9" * 5000 + "}", "more than 1,000 digits"),
        (lambda: "size: " + "9" * 5000, "size must be a whole number"),
        (lambda: random.Random(6).randbytes(10**6), "binary data"),
        (lambda: bytes(max(byte, 32) for byte in random.Random(6).randbytes(10**5)), "binary data"),
        (lambda: "," + "]" * 100_000 + "y", "is not a"),
        (lambda: ("....\n....\n--+--\n") * 1000, "more than 25 rows"),
        (lambda: bytes(10**6), "binary data"),
        (lambda: b"PK\x03\x04" + bytes(20), "save the grid as CSV"),
    ],
)
def test_past_a_limit_there_is_one_short_refusal(make, message):
    error = error_of(make())
    assert message in error
    assert len(error) < 160


def test_a_file_of_nothing_but_faults_is_given_up():
    assert "reading stops" in outcomes("{oops}\n" * 100_000)[100]
    assert len(outcomes("{}\n" + "{oops}\n" * 200 + "{}\n")) == 202


@pytest.mark.parametrize(
    "content",
    [
        "expect = " + "[" * 50_000,
        "expect = " + "[" * 40 + "]" * 40,
        ("#" * 99 + "\n") * 11_000,
        "line = " + "9" * 5000,
        "a." * 100_000 + "b = 1",
    ],
    ids=["unclosed", "deep", "long", "number", "dotted"],
)
def test_rules_files_have_limits_too(content):
    with pytest.raises(Unreadable, match=r"^.{,160}$"):
        read_rules(io.BytesIO(content.encode()))
