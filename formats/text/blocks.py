"""From lines of text to header lines and whole grids."""

import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

from ...game.errors import Unreadable
from ...game.message import N_, Message
from ...game.rules import MAX_SIDE
from ..decoding import TOO_LONG, SourceLine
from ..entry import MAX_BYTES, Entry
from ..grid import Shape
from ..json_entries import starts_json
from ..keys import RULE_KEYS, is_key, key_name, read_keys
from ..record import is_next_game
from ..spelling import plain, quoted
from .headers import unknown_field
from .line_kinds import Kind, kind_of
from .passed_over import GAME_WORDS
from .rows import (
    EMPTY_LINE,
    NO_GAP,
    RULE_LINE,
    Gap,
    Pile,
    Row,
    Rows,
    band_heights,
    frame_of,
    inner_gaps,
    without_margins,
)

#: The most lines of one grid, with its rules, and the most lines of words between two grids.
MOST_LINES = 4 * MAX_SIDE

NO_POSITION = N_("{text} is not a grid, a `key: value` line or the title of a grid below it")

_GAPS = {"empty": EMPTY_LINE, "rule": RULE_LINE, "comment": NO_GAP}
#: A line with a cell or a move number in it that is no sound record.
_BAD_MOVE = re.compile(r"\br[0-9]+[^\W\d][0-9]+|^\s*[0-9]+\. +[^\W\d]{2}", re.IGNORECASE)
_NOT_A_ROW = re.compile(r"[^\W\d_]{2}|[^\s,;|]{36}")


@dataclass
class Header:
    """A `key: value` line. A record may go on over more lines."""

    line: int
    key: str
    #: The text on each of its lines.
    texts: dict[int, str]
    #: An empty line, a comment or a title lies just above it.
    apart: bool
    #: A title lies between it and the grid before.
    titled: bool
    size: int = 0
    fault: Message | None = None
    #: It stands for a bare map of regions, which holds for its own grid only.
    is_implied: bool = False


@dataclass
class Grid:
    """The `board` of a position, or the fault of what stands in its place."""

    line: int
    apart: bool = True
    title: str = ""
    board: list[Any] = field(default_factory=list)
    #: Empty for a stray line, which takes no header lines with it.
    row_lines: tuple[int, ...] = ()
    fault: Message | None = None
    #: The gaps between its rows, and the rows in each of the bands that they make.
    gaps: set[Gap] = field(default_factory=set)
    bands: tuple[int, ...] = ()
    #: Nothing sets it apart from the grid above but a gap like those between that grid's bands.
    runs_on: bool = False
    frame: tuple[int, int] = (0, 0)
    #: The map of regions on its line.
    regions: str = ""


@dataclass
class TableRow:
    """A position with all its keys on one line."""

    line: int
    entry: Entry


Block = Header | Grid | TableRow


class Blocks:
    """Reads lines, and gives each block as soon as it has surely ended."""

    def __init__(self, defaults: Mapping[str, Any], overrides: Mapping[str, Any]) -> None:
        self._defaults, self._overrides = defaults, overrides
        #: The file's latest rule set, and the board's shape under it.
        self._stated: dict[str, Any] = {}
        self._stated_since_grid = False
        self._shape = Shape.of({**defaults, **overrides})
        #: What has begun and not ended.
        self._header: Header | None = None
        self._pile, self._pile_apart = Pile(), False
        #: What lies above the next line: the last block, the lines of words since the last grid, the gap.
        self._last: Block | None = None
        self._words: list[tuple[int, Kind]] = []
        self._gap, self._apart, self._noted = NO_GAP, False, False
        #: A line such as A B C D names the columns, unless the row below has such letters too.
        self._alphabet: Row | None = None
        #: The rows of a grid that is past the limit are being passed over.
        self._skipping = False
        #: The line at which the text gave way to JSON, or why it is plainly not about positions.
        self.first_json: SourceLine | None = None
        self.stop: Message | None = None
        #: Lines of words that were passed over, and may have been meant. Whoever tells them clears the list.
        self.notices: list[tuple[int, Message]] = []
        self._noticed: set[str] = set()

    def read(self, lines: Iterator[SourceLine | None]) -> Iterator[Block | None]:
        """The blocks, up to the first line of JSON."""
        for line in lines:
            if not line:
                if self._gap.empty:
                    yield from self._give(self._pile.end_at(self._gap, self._shape))
                if self._header and self._header.key != "moves":
                    yield from self._end_header()
                yield None
            elif line.row:
                yield from self._end_open()
                self._words, self._last = [], TableRow(line.number, line.row)
                yield self._last
            elif starts_json(line.text):
                self.first_json = line
                break
            else:
                yield from self._feed(line)
                if len(self._words) > MOST_LINES:
                    self.stop = Message(
                        "reading stops at line {number}, after {most} lines with no grid",
                        number=line.number,
                        most=MOST_LINES,
                    )
                    return
        yield from self._finish()

    def _feed(self, line: SourceLine) -> Iterator[Block]:
        self._skipping = self._skipping and not _NOT_A_ROW.search(line.text)
        if self._skipping:
            return
        kind = kind_of(line.text, self._shape)
        if kind.name == "alphabet" and not self._is_bad_row(kind):
            self._alphabet = Row(line.number, kind.text, kind.cells, self._gap)
            kind = Kind("comment")
        if kind.name in _GAPS and not line.too_long:
            self._gap = self._gap.plus(_GAPS[kind.name])
            self._apart |= kind.name != "rule"
            self._noted |= kind.name == "comment"
            return
        kind = self._in_context(line, kind)
        if kind.name == "record" or (kind.name == "header" and (is_key(kind.key) or not self._in_list)):
            yield from self._take_header(line, kind)
        elif line.too_long:
            yield from self._stray(line.number, TOO_LONG)
        elif kind.name == "grid" and not self._is_long_row(kind):
            self._notice_words(line.number, line.text.partition("#")[0].replace(kind.text, "").strip(" \t,;"))
            yield from self._take_one_line_grid(line.number, kind.text, kind.regions)
        elif kind.name in ("row", "grid") or self._is_bad_row(kind):
            yield from self._take_row(
                Row(line.number, kind.text, kind.cells, self._gap, kind.label, self._noted)
            )
        else:
            yield from self._take_words(line, kind)
        self._gap, self._apart = NO_GAP, bool(self._words) and self._words[-1][0] == line.number
        self._noted, self._alphabet = False, None

    def _in_context(self, line: SourceLine, kind: Kind) -> Kind:
        """Words are no title if they have a move and go on with a record, or are a name with a value."""
        if kind.name not in ("prose", "title", "row") or line.too_long:
            return kind
        if self._header and self._header.key == "moves" and not self._apart and _BAD_MOVE.search(kind.text):
            return Kind("record", plain(line.text))
        if kind.name != "row" and not self._is_bad_row(kind) and (named := unknown_field(plain(line.text))):
            return Kind("header", named[1], key_name(named[0]))
        return kind

    def _notice_words(self, number: int, text: str) -> None:
        """Point out words about the game that are passed over, each only once in a file."""
        if found := GAME_WORDS.search(text):
            word = re.sub("[0-9]", "", found[0].lower())
            if word not in self._noticed:
                self._noticed.add(word)
                notice = Message(
                    "{text} is passed over as a title or a remark; only a line such as `players: 2` "
                    "changes the game.",
                    text=quoted(text),
                )
                self.notices.append((number, notice))

    def _finish(self) -> Iterator[Block]:
        """The blocks that are left. Words below a grid are a remark, and elsewhere they lack their grid."""
        rows = self._pile.rows
        if len(rows) == 1 and not isinstance(self._last, Grid) and len(rows[0].cells) > self._shape.widest:
            yield self._grid([rows.pop()], self._pile_apart)
        yield from self._end_open()
        below_grid = isinstance(self._last, TableRow) or (
            isinstance(self._last, Grid) and len(self._last.board) > 1
        )
        for number, kind in self._words:
            if self.first_json:
                yield Grid(number, fault=Message("{text} is not a JSON object", text=quoted(kind.text)))
            elif kind.name == "title" if below_grid else number > (self._last.line if self._last else 0):
                yield Grid(number, fault=_not_a_position(kind.text))
                break

    @property
    def _in_list(self) -> bool:
        """Whether the file has been going on with one grid a line, so that each line stands for itself."""
        return isinstance(self._last, Grid) and len(self._last.board) == 1 and not self._pile.rows

    def _is_long_row(self, kind: Kind) -> bool:
        """Sixteen cells are a 4×4 grid, unless they come amid rows."""
        return len(self._pile.rows) > 1 and max(len(kind.cells), len(self._pile.rows[-1].cells)) <= MAX_SIDE

    def _is_bad_row(self, kind: Kind) -> bool:
        """Words in the middle of a grid are a row with signs that are not pieces."""
        begun = any(row.filler is None for row in self._pile.rows) and not self._gap.empty
        return begun and bool(kind.cells) and not self._pile.is_whole(self._shape)

    def _take_header(self, line: SourceLine, kind: Kind) -> Iterator[Block]:
        header = self._header
        goes_on = header and header.key == "moves" and kind.name == "record"
        if not (header and goes_on) or (self._apart and is_next_game(header.texts.values(), kind.text)):
            yield from self._end_open()
            header = Header(line.number, kind.key or "moves", {}, self._apart, bool(self._words))
            self._header = self._last = header
            if header.key in RULE_KEYS:
                self._note_rule(header.key, kind.text)
        header.size += len(kind.text)
        if line.too_long or header.size > MAX_BYTES:
            header.fault = TOO_LONG if line.too_long else Message("the record is longer than 1 MB")
        elif header.key == "shapes" and not kind.text:  # its rows below it would pass for a grid of crosses
            header.fault = Message("write the shapes on this line, with slashes between rows, as in XX/.X")
        else:
            header.texts[line.number] = f"{header.texts.get(line.number, '')} {kind.text}".strip()

    def _note_rule(self, key: str, value: str) -> None:
        if not self._stated_since_grid:
            self._stated, self._stated_since_grid = {}, True
        with suppress(Unreadable):
            self._stated |= read_keys({key: value})
        self._shape = Shape.of({**self._defaults, **self._stated, **self._overrides})

    def _take_one_line_grid(self, number: int, text: str, regions: str) -> Iterator[Block]:
        if not self._gap.rules and not self._pile.is_whole(self._shape):
            # What seemed to be the start of a grid was the first lines of a list.
            rows, self._pile = self._pile.rows, Pile()
            for row in rows:
                if row.filler is None or (row.filler in text and len(row.cells) == len(text)):
                    yield self._grid([row], self._pile_apart)
        yield from self._end_open()
        grid = self._grid([Row(number, text, ())], self._apart)
        grid.regions = regions
        yield grid

    def _take_row(self, row: Row) -> Iterator[Block]:
        yield from self._end_header()
        if (above := self._alphabet) and len(above.cells) == len(row.cells):
            self._alphabet = None
            if any(cell.upper() in above.text.upper() and cell.isalpha() for cell in row.cells[1:]):
                yield from self._take_row(above)
        goes_on = self._in_list and not self._words and (row.gap == NO_GAP or len(row.cells) > MAX_SIDE)
        if goes_on and row.filler is None:
            yield self._grid([row], self._apart)
            return
        yield from self._give(self._pile.add(row, self._shape))
        if len(self._pile.rows) == 1:
            self._pile_apart = self._apart
        elif len(self._pile.rows) > MOST_LINES:
            rows, self._pile = self._pile.rows, Pile()
            self._skipping = not self._is_margin(rows)
            yield from self._give([rows])

    def _take_words(self, line: SourceLine, kind: Kind) -> Iterator[Block]:
        was_titled = isinstance(self._last, Grid) and self._last.title
        if kind.fault:
            yield from self._stray(line.number, kind.fault)
        elif self._in_list and not (kind.name == "title" or was_titled or self._gap.empty):
            yield from self._stray(line.number, _not_a_position(line.text))
        else:
            yield from self._end_open()
            self._notice_words(line.number, kind.text)
            self._words.append((line.number, kind._replace(text=kind.text[:40], cells=())))

    def _stray(self, number: int, fault: Message) -> Iterator[Block]:
        yield from self._end_open()
        yield Grid(number, fault=fault)

    def _end_open(self) -> Iterator[Block]:
        yield from self._end_header()
        if self._pile.rows:
            yield from self._give(self._pile.end(self._shape))

    def _end_header(self) -> Iterator[Block]:
        if header := self._header:
            self._header = None
            yield header

    def _give(self, grids: list[Rows]) -> Iterator[Block]:
        for rows in grids:
            if not self._is_margin(rows):
                yield self._grid(rows, self._pile_apart)
            self._pile_apart = True

    def _is_margin(self, rows: Rows) -> bool:
        """A spreadsheet's empty rows below a grid are no grid."""
        return isinstance(self._last, Grid) and not self._words and all(row.filler == "" for row in rows)

    def _grid(self, rows: Rows, apart: bool) -> Grid:
        title = "".join(filter(str.isprintable, self._words[-1][1].text)) if self._words else ""
        grid = Grid(rows[0].line, apart, title, [rows[0].text], (rows[0].line,))
        if len(rows) > MOST_LINES:
            grid.fault = Message(
                "the grid has more than {most} rows; put an empty line between two grids", most=MAX_SIDE
            )
        elif len(rows) > 1:
            try:
                rows = without_margins(rows, self._shape)
            except Unreadable as error:
                grid.fault = error.message
            grid.gaps, grid.bands, grid.frame = inner_gaps(rows), band_heights(rows), frame_of(rows)
        if len(rows) > 1:
            grid.board = [[cell or "." for cell in row.cells] for row in rows]
            grid.row_lines = tuple(row.line for row in rows)
        for number, row in enumerate(rows, 1):
            if row.label not in (None, number) and not grid.fault:
                grid.line, grid.fault = (
                    row.line,
                    Message("row {number} has the label of row {label}", number=number, label=row.label),
                )
        if isinstance(self._last, Grid) and not self._words and not rows[0].noted:
            grid.runs_on = rows[0].gap in self._last.gaps
        self._words, self._last, self._stated_since_grid = [], grid, False
        return grid


def _not_a_position(text: str) -> Message:
    return Message(NO_POSITION, text=quoted(text))
