"""The board in the terminal. Every sign is a character, so colour only ever adds to it."""

import shutil
import sys
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise, zip_longest

from rich.cells import cell_len

from ..game.geometry import cell_set, cells_of, union
from ..game.message import N_
from ..game.moves import Move
from ..game.position import Piece, Position
from ..game.rules import Rules
from ..solver.players.open_lines import open_lines
from .boxes import boxes_of
from .language import ENGLISH, Voice
from .outcome import Outcome, outcome
from .phrases import flowed
from .signs import BLOCKED, INK, piece_label, seat_colour, standing, state_of_play

PIPE_COLUMNS = 80
GAP = "   "


#: Some text, and its style in rich's words.
Span = tuple[str, str]
StyledText = list[Span]

#: A wall's character, by the sum of its arms: 1 up, 2 down, 4 left, 8 right.
DRAWN = " │││─╯╮┤─╰╭├─┴┬┼"
TYPED = " |||-+++-+++-+++"
UPRIGHT, LEVEL = 3, 12
#: The signs of a blocked cell, and of a legal one in an open shape.
IN_SHAPE = "o"


def print_board(
    position: Position,
    *,
    last_move: Move | None = None,
    marked: Iterable[int] = (),
    show_legal: bool = False,
    variation: Sequence[Move] = (),
    voice: Voice = ENGLISH,
) -> None:
    """Print the board, the seats and a legend.

    `show_legal` adds the mover's legal cells and open lines, and a `variation` the cells that it is about.
    """
    hints = _hints(position) if show_legal else {}
    board = Board(position, last_move, cell_set(marked), hints, outcome(position, variation, voice), voice)
    if not sys.stdout.isatty():
        print(
            "\n".join("".join(text for text, _ in line).rstrip() for line in board.lines(TYPED, PIPE_COLUMNS))
        )
        return
    from rich.console import Console
    from rich.text import Text

    console = Console()
    frame = TYPED if console.options.ascii_only else DRAWN
    for line in board.lines(frame, shutil.get_terminal_size().columns):
        console.print(Text.assemble(*line), soft_wrap=True)


@dataclass
class Board:
    """A position laid out as lines of text."""

    position: Position
    last_move: Move | None
    marked: int
    hints: dict[int, str]
    outcome: Outcome | None
    voice: Voice

    def __post_init__(self) -> None:
        position, self.rules, self.pieces = self.position, self.position.rules, self.position.pieces()
        self.last = cell_set(self.last_move.cells if self.last_move else ())
        self.won = position.ending.line
        widest = piece_label(self.rules, Piece(self.rules.players), self.voice)
        self.cell_width = max(cell_len(widest), 2)
        self.boxes = boxes_of(self.rules.geometry)
        rows, columns = range(self.rules.rows + 1), range(self.rules.columns + 1)
        #: The rows with a wall somewhere above them, and the columns with one somewhere to their left.
        self.levels = {r for r in rows if any(self.boxes.wall_above(r, c) for c in columns)}
        self.uprights = {c for c in columns if any(self.boxes.wall_left(r, c) for r in rows)}

    def lines(self, frame: str, room: int) -> list[StyledText]:
        """Everything, within `room` columns: the seats stand beside the grid if they fit there."""
        grid = [line for columns in self._panels(frame, room) for line in self._grid(frame, columns)]
        seats = [self._seat(seat) for seat in self.rules.seats]
        state: StyledText = [(state_of_play(self.position, self.voice), "bold")]
        if max(map(_width, body := _side_by_side([grid, [[], state, *seats]]))) > room:
            body = [*grid, state, *_in_columns(seats, room)]
        return body + [[(row, "dim")] for row in flowed(self._legend(), room, GAP)]

    def _panels(self, frame: str, room: int) -> list[range]:
        """The columns in as few runs as fit: one, unless the board is wider than the screen."""
        panels, first = [], 0
        while first < self.rules.columns:
            ends = range(first + 1, self.rules.columns + 1)
            fitting = [end for end in ends if _width(self._rule(frame, 0, range(first, end))) <= room]
            end = max(self.uprights.intersection(fitting) or fitting or [first + 1])
            panels.append(range(first, end))
            first = end
        return panels

    def _grid(self, frame: str, columns: range) -> Iterator[StyledText]:
        numbers = ("".join(f" {c + 1:>{self.cell_width}}" for c in run) for run in self._runs(columns))
        yield [("   " + "  ".join(numbers), "dim")]
        for row in range(self.rules.rows + 1):
            if row in self.levels:
                yield self._rule(frame, row, columns)
            if row < self.rules.rows:
                yield self._row(frame, row, columns)

    def _runs(self, columns: range) -> list[range]:
        """The columns, cut wherever some row has a wall."""
        cuts = [columns.start, *sorted(self.uprights.intersection(columns[1:])), columns.stop]
        return [range(*ends) for ends in pairwise(cuts)]

    def _rule(self, frame: str, row: int, columns: range) -> StyledText:
        """The walls above a row."""
        above, left = self.boxes.wall_above, self.boxes.wall_left

        def corner(column: int) -> str:
            arms = left(row - 1, column), left(row, column), above(row, column - 1), above(row, column)
            return frame[sum(arm << i for i, arm in enumerate(arms))]

        text = "  "
        for run in self._runs(columns):
            bar = frame[LEVEL] if above(row, run.start) else " "
            text += corner(run.start) + bar * (len(run) * (self.cell_width + 1) + 1)
        return [(text + corner(columns.stop), "dim")]

    def _row(self, frame: str, row: int, columns: range) -> StyledText:
        def wall(column: int) -> Span:
            drawn = self.boxes.wall_left(row, column) or column in (columns.start, columns.stop)
            return (frame[UPRIGHT] if drawn else " ", "dim")

        line = [(f"{row + 1:>2}", "dim"), wall(columns.start)]
        for run in self._runs(columns):
            before = None
            for cell in (row * self.rules.columns + column for column in run):
                line += [self._between(before, cell), self._cell(cell)]
                before = cell
            line += [self._between(before, None), wall(run.stop)]
        return line

    def _between(self, left: int | None, right: int | None) -> Span:
        """The one character between two cells, which carries their marks."""
        for cell, cells, sign in (
            (left, self.marked, "*"),
            (left, self.outcome.cells if self.outcome else 0, "#"),
            (right, self.last, "["),
            (left, self.last, "]"),
            (left, self.won, "#"),
        ):
            if cell is not None and cells >> cell & 1:
                return (sign, "bold")
        return (" ", "")

    def _cell(self, cell: int) -> Span:
        if piece := self.pieces.get(cell):
            style = _seat_style(piece.seat) + (" strike" if piece.seat in self.position.doomed else "")
            text = piece_label(self.rules, piece, self.voice)
            return (" " * (self.cell_width - cell_len(text)) + text, style)
        if not self.rules.playable >> cell & 1:
            return (BLOCKED.rjust(self.cell_width), "dim reverse")
        sign = self.hints.get(cell, ".")
        style = {".": "dim", "+": "green", "!": "bold reverse"}.get(sign, "bold cyan")
        return (sign.rjust(self.cell_width), style)

    def _seat(self, seat: int) -> StyledText:
        position, voice = self.position, self.voice
        words = standing(position, seat, voice)
        if self.rules.lines and position.in_play(seat) and not position.is_over:
            kind = N_("{count:# open line|# open lines}")
            if self.rules.shapes:
                kind = N_("{count:# open shape|# open shapes}")
            words = voice.clauses([words, voice.say(kind, count=len(open_lines(position, seat)))])
        if self.outcome and self.outcome.seat == seat and self.outcome.opens_at:
            words = voice.statements([words, voice.say("# opens later")])
        to_move = seat == position.turn and not position.is_over
        style = {"gone": "dim", "doomed": "red", "revived": "green"}.get(position.status(seat), "")
        number = f" {seat:>{len(str(self.rules.players))}} "
        return [(">" if to_move else " ", "bold"), (number, _seat_style(seat)), (f" {words}", style)]

    def _legend(self) -> Iterator[str]:
        """What each sign in use means."""
        rules, voice, signs = self.rules, self.voice, set(self.hints.values())
        if self.last_move:
            words = voice.say("last move, {move}", move=self.last_move)
            yield f"[ ] {words}" if self.last else words
        if self.won & ~self.last:
            yield "# " + (voice.say("winning shape") if rules.shapes else voice.say("winning line"))
        if self.outcome:
            yield f"# {self.outcome.words}"
        if self.marked:
            yield voice.say("* part of a reason")
        if "+" in signs:
            yield voice.say("+ legal")
        if slants := " ".join(sorted(signs - {"+", "!"})):
            kind = N_("legal, in an open shape") if rules.shapes else N_("legal, on an open line")
            yield f"{slants} {voice.say(kind)}"
        if "!" in signs:
            yield voice.say("! wins")
        if rules.blocked:
            yield f"{BLOCKED} " + voice.say("blocked cell")
        for box, firsts in self.boxes.split().items():
            cells = map(rules.geometry.name, firsts)
            yield voice.say(
                "box {label} has parts at {cells:and 5}", label=self.boxes.labels[box], cells=cells
            )
        for suit in rules.suits:
            if voice.suit_sign(suit) != voice.suit(suit):
                yield f"{voice.suit_sign(suit)} {voice.suit(suit)}"


def _hints(position: Position) -> dict[int, str]:
    """A sign for each cell where the mover may place: the slant of its open line, if it is on one."""
    seat = position.turn
    if position.is_over or not position.in_play(seat):
        return {}
    legal = position.placeable(seat)
    signs = dict.fromkeys(cells_of(legal), "+")
    lines = open_lines(position, seat)
    if union(lines) & legal == legal:  # lines everywhere say nothing: show those begun, or one move long
        lines = [line for line in lines if line & position.occupied or line.bit_count() == 1]
    for line in lines:
        missing = line & ~position.occupied
        sign = "!" if missing.bit_count() == 1 else _slant(position.rules, line)
        for cell in cells_of(missing):
            signs[cell] = _both(signs[cell], sign)
    return signs


def _both(old: str, new: str) -> str:
    """The sign of a cell that gets another. A win outranks all, and two different slants make &."""
    if "!" in (old, new):
        return "!"
    return new if old in ("+", new) else "&"


def _slant(rules: Rules, line: int) -> str:
    if rules.shapes:
        return IN_SHAPE
    first, *_, last = (divmod(cell, rules.columns) for cell in cells_of(line))
    if first[0] == last[0]:
        return "-"
    if first[1] == last[1]:
        return ":"
    return "\\" if first[1] < last[1] else "/"


def _seat_style(seat: int) -> str:
    return f"{INK} on {seat_colour(seat)}"


def _width(line: StyledText) -> int:
    return sum(cell_len(text) for text, _ in line)


def _side_by_side(blocks: Collection[list[StyledText]]) -> list[StyledText]:
    widths = [max(map(_width, block)) + len(GAP) for block in blocks]
    joined = []
    for parts in zip_longest(*blocks, fillvalue=StyledText()):
        line: StyledText = []
        for part, width in zip(parts, widths, strict=True):
            line += [*part, (" " * (width - _width(part)), "")]
        joined.append(line[:-1])
    return joined


def _in_columns(lines: list[StyledText], room: int) -> list[StyledText]:
    columns = max(1, (room + len(GAP)) // (max(map(_width, lines)) + len(GAP)))
    height = -(-len(lines) // columns)
    return _side_by_side([lines[top : top + height] for top in range(0, len(lines), height)])
