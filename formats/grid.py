"""From the `board` key to pieces on cells, and to the rule set that a grid implies."""

import math
import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sized
from functools import lru_cache
from itertools import chain
from typing import Any, NamedTuple

from ..game.chinese import Choice
from ..game.errors import BadRules, Unreadable
from ..game.message import N_, Message
from ..game.moves import SUIT_NAMES
from ..game.position import Piece
from ..game.presets import PRESETS, preset
from ..game.rules import MAX_SIDE, SUIT_LETTERS, Rules
from .keys import RULE_KEYS
from .pencil_marks import givens_of, is_pencil_marks
from .row_cells import split_cells, with_suit_letters
from .seat_signs import BLANKS, GAME_SIDES, USUAL_SIDES, marks_of, with_plain_signs
from .spelling import plain, quoted

_PIECE = re.compile(f"([1-9][0-9]?)([{''.join(SUIT_LETTERS.values())}]?)")

#: The games and sizes that a bare grid can stand for, with their suits. A board without boxes is no such.
_IMPLIED = {
    (game, size): frozenset(settings.get("suits", ()))
    for game, sizes in PRESETS.items()
    for size, settings in sizes.items()
    if settings["box"] != (1, 1)
}
#: The size at which an empty grid is that of pasture.
_EMPTY_PASTURE = next(iter(PRESETS["pasture"]))

#: The positions of a collection share their Rules, and so the lines that it works out once.
_shared_rules = lru_cache(maxsize=64)(preset)


class Shape(NamedTuple):
    """The rows and columns that a position's keys ask for, where they do."""

    rows: int | None
    columns: int | None

    @classmethod
    def of(cls, keys: Mapping[str, Any]) -> "Shape":
        """The shape in checked keys. A side that no board can have is left for the rule set to refuse."""
        sides = (keys.get(key, keys.get("size")) for key in ("rows", "columns"))
        return cls(*(side if side and 1 <= side <= MAX_SIDE else None for side in sides))

    @property
    def area(self) -> int:
        """The number of cells, or 0 if it is not known."""
        return (self.rows or 0) * (self.columns or 0)

    @property
    def widest(self) -> int:
        """The most cells that a row can have."""
        return self.columns or MAX_SIDE


def usual_width(widths: Iterable[int]) -> int:
    """The width that most rows have."""
    return Counter(widths).most_common(1)[0][0]


class Misfit(NamedTuple):
    """A piece whose seat or suit the rule set does not have."""

    seat: int
    suit: str | None
    error: Unreadable


class Board:
    """The rows of a diagram, each cell a blank or a piece. Raises Unreadable for any other sign."""

    def __init__(self, keys: Mapping[str, Any]) -> None:
        height, width = Shape.of(keys)
        self.rows = _split_rows(keys["board"], width)
        if len(self.rows[0]) > MAX_SIDE and sum(map(len, self.rows)) in {side**2 for side in USUAL_SIDES}:
            self.rows = [list(chain(*self.rows))]  # one long line, wrapped
        if len(self.rows) == 1 and height != 1:
            self._fold(height, width)
        if len(self.rows) > MAX_SIDE:
            raise _too_many_rows(self.rows)
        if len(self.rows) > 9 and any(len(cell) == 1 and cell.isalpha() for row in self.rows for cell in row):
            # In a grid with letters for seats, `1a` is two cells.
            joined = ["".join(row) for row in self.rows]
            if all(len(row) == len(self.rows) for row in joined):
                self.rows = [list(row) for row in joined]
        self._written, self.rows = self.rows, with_plain_signs(self.rows)
        self._marks = marks_of(self._written)
        self._pieces: dict[tuple[int, int], tuple[int, str | None]] = {}
        for row, cells in enumerate(self.rows):
            self._read_row(row, cells)
        self.width = usual_width(map(len, self.rows))
        width = width if any(len(cells) == width for cells in self.rows) else self.width
        for row, cells in enumerate(self.rows):
            if len(cells) != width:
                raise Unreadable(
                    "row {row} has {cells:# cell|# cells}, not {width}",
                    row=row + 1,
                    cells=len(cells),
                    width=width,
                ).about("board", item=row)

    def implied_keys(self, keys: Mapping[str, Any], frame: tuple[int, int]) -> dict[str, Any]:
        """What the grid's size, signs and frame decide about the rule set, where the keys do not."""
        height, shaped = len(self.rows), "rows" in keys or "columns" in keys
        size = keys.get("size", None if shaped else height)
        game = keys["game"] if "game" in keys else self._implied_game(keys, size)
        if shaped or game not in PRESETS:
            return {"game": game}
        if "box" in keys and "size" not in keys and game == "simple" and height not in GAME_SIDES:
            is_sudoku = height == self.width == math.prod(keys["box"]) and height in USUAL_SIDES
            return {"size": height} if is_sudoku else {"rows": height, "columns": self.width}
        if "size" in keys or (height == self.width and height in PRESETS[game]):
            drawn = (
                "box" not in keys and size in PRESETS[game] and _drawn_box(frame, PRESETS[game][size]["box"])
            )
            return {"game": game, "size": size} | ({"box": drawn} if drawn else {})
        if "box" in keys:
            return {"game": game, "rows": height, "columns": self.width}
        if "regions" in keys:
            seats = {"players": height, "pieces": height} if game == "simple" else {}
            return seats | {"game": game, "rows": height, "columns": self.width}
        raise BadRules(
            "the grid has {rows:# row|# rows} of {cells:# cell|# cells}, which is no size of "
            "{game} ({sizes:commas}); check that it is one whole grid, or set rows, columns and "
            "box",
            rows=height,
            cells=self.width,
            game=Choice(game),
            sizes=sorted(PRESETS[game]),
        )

    def guess(self, keys: Mapping[str, Any], rules: Rules) -> Message | None:
        """What was assumed about the game where the keys are silent and the grid may mean another."""
        if rules.suits and not self._pieces and keys.keys().isdisjoint(RULE_KEYS):
            return Message("an empty 15×15 grid is read as pasture; for another game give game")
        if keys.get("game", "mnk" if self._is_mnk(keys) else None) != "mnk":
            if not self._marks:
                return None
            readings = [
                Message("{sign} is read as seat {number}", sign=sign.upper(), number=seat)
                for sign, seat in self._marks.items()
            ]
            return Message(
                "{readings:and}, under Sudoku's limits; for plain lines in a row give game = mnk",
                readings=readings,
            )
        if not self._marks and not keys.keys().isdisjoint(("size", "rows", "columns")):
            return None  # as `show` writes a game of three in a row
        is_unsaid = rules.win == "line" and keys.keys().isdisjoint(("line", "shapes"))
        if is_unsaid and max(rules.rows, rules.columns) > rules.line:
            return Message(
                "the {rows}×{columns} board is read as {line} in a row; give line, as in --set line=5 "
                "for gomoku",
                rows=rules.rows,
                columns=rules.columns,
                line=rules.line,
            )
        return None

    def pieces(self, rules: Rules) -> tuple[dict[int, Piece], dict[int, Misfit]]:
        """The pieces and the misfits, by their cells. Raises Unreadable for a board of another size."""
        if (len(self.rows), self.width) != (rules.rows, rules.columns):
            raise Unreadable(
                "the grid has {rows:# row|# rows} of {cells:# cell|# cells}, and the rule set's board "
                "has {height:# row|# rows} of {width}",
                rows=len(self.rows),
                cells=self.width,
                height=rules.rows,
                width=rules.columns,
            )
        pieces, misfits = {}, {}
        for (row, column), (seat, suit) in self._pieces.items():
            cell = row * self.width + column
            if error := self._piece_error(rules, row, column):
                misfits[cell] = Misfit(seat, suit, error)
            else:
                pieces[cell] = Piece(seat, rules.suits.index(suit) if suit else 0)
        return pieces, misfits

    def _fold(self, height: int | None, width: int | None) -> None:
        """Cut a grid that is written on one line into its rows."""
        cells = self.rows[0]
        width = width if height and width and height * width == len(cells) else math.isqrt(len(cells))
        if not cells or (len(cells) not in (width * width, width * (height or 0))) or width > MAX_SIDE:
            stray = next((cell for cell in cells if cell not in BLANKS and not _PIECE.fullmatch(cell)), None)
            if stray is not None:
                raise Unreadable(
                    "{text}, sign {number} of the row, is not a piece",
                    text=quoted(stray),
                    number=cells.index(stray) + 1,
                )
            raise Unreadable(
                "row 1 has {cells:# cell|# cells} and stands alone; a 9×9 grid has 81", cells=len(cells)
            )
        self.rows = [cells[start : start + width] for start in range(0, len(cells), width)]

    def _read_row(self, row: int, cells: list[str]) -> None:
        for column, cell in enumerate(cells[: 2 * MAX_SIDE]):
            if cell not in BLANKS:
                if not (match := _PIECE.fullmatch(cell)):
                    raise self._bad_cell(N_("{piece}, is neither a piece nor a blank"), row, column)
                self._pieces[row, column] = int(match[1]), SUIT_NAMES.get(match[2])
        if len(cells) > MAX_SIDE:
            raise Unreadable(
                "row {row} has {count:,} cells, and the limit is {most}",
                row=row + 1,
                count=len(cells),
                most=MAX_SIDE,
            ).about("board", item=row)

    def _implied_game(self, keys: Mapping[str, Any], size: int | None) -> str:
        if "suits" in keys:
            return next(iter(PRESETS))
        shown = {suit for _, suit in self._pieces.values() if suit}
        if self._is_mnk(keys):
            return "mnk"
        if self._marks and keys.keys().isdisjoint(("players", "box", "regions", "number_limit")):
            signs = [sign.upper() for sign in self._marks]
            raise Unreadable(
                "a grid of {signs:and} of this size may be of mnk or of simple; give game, as in "
                "--game mnk --set line=5 for gomoku, or --game simple --players 2",
                signs=signs,
            )
        if size == _EMPTY_PASTURE and not self._pieces:
            return "pasture"
        # The first of the best: the game with most of the suits shown, and then one of this size.
        return max(_IMPLIED, key=lambda named: (len(shown & _IMPLIED[named]), named[1] == size))[0]

    def _is_mnk(self, keys: Mapping[str, Any]) -> bool:
        """Noughts and crosses are of mnk on a board that is no Sudoku's, or if only their line is given."""
        size = keys.get("size", None if "rows" in keys or "columns" in keys else len(self.rows))
        has_only_line = keys.keys() & {*RULE_KEYS} - {"size"} in ({"line"}, {"shapes"})
        return bool(self._marks) and "suits" not in keys and (size not in USUAL_SIDES or has_only_line)

    def _piece_error(self, rules: Rules, row: int, column: int) -> Unreadable | None:
        seat, suit = self._pieces[row, column]
        if seat > rules.players:
            kind = N_(
                "{piece}, is a piece of seat {number}, and the game has only {players:# player|# players}"
            )
            return self._bad_cell(kind, row, column, number=seat, players=rules.players)
        if suit and not rules.suits:
            return self._bad_cell(N_("{piece}, has a suit, and this game has none"), row, column)
        if rules.suits and suit not in rules.suits:
            letters = [
                Message("{letter} for {suit:suit}", letter=SUIT_LETTERS[s], suit=s) for s in rules.suits
            ]
            kind = N_("{piece}, needs the letter of one of this game's suits: {letters:commas}")
            return self._bad_cell(kind, row, column, letters=letters)
        return None

    def _bad_cell(self, kind: str, row: int, column: int, **arguments: Any) -> Unreadable:
        text = quoted(self._written[row][column])
        piece = Message("{text} in row {row}, column {column}", text=text, row=row + 1, column=column + 1)
        return Unreadable(kind, piece=piece, **arguments).about("board", item=row)


def rules_of(keys: Mapping[str, Any]) -> Rules:
    """The rule set that checked keys describe."""
    return _shared_rules(**{key: keys[key] for key in RULE_KEYS if key in keys})


def is_rule(row: object) -> bool:
    """Whether an item of the `board` key is a line between two bands of rows."""
    return isinstance(row, str) and bool(re.fullmatch(r"[-|]*(?:-\+|\+-)[-+|]*", row.strip()))


def _drawn_box(frame: tuple[int, int], usual: tuple[int, int]) -> tuple[int, int] | None:
    """The box that a frame shows, if that is the usual one on end, or another with as many cells."""
    if math.prod(frame) == math.prod(usual) and min(frame) > 1:
        return frame
    on_end = usual[1], usual[0]
    return on_end if frame in ((on_end[0], 0), (0, on_end[1])) else None


def _split_rows(board: Any, width: int | None) -> list[list[str]]:
    rows = board.strip("\r\n").splitlines() if isinstance(board, str) else board
    if not isinstance(rows, list | tuple) or not rows:
        raise Unreadable("board must be a list of rows, not {text}", text=quoted(board))
    if len(rows) > 2 * MAX_SIDE + 1:
        raise _too_many_rows(rows)
    if len(rows) == 1 and isinstance(rows[0], str) and is_pencil_marks(rows[0]):
        rows = [givens_of(rows[0])]
    drawn = [row for row in rows if not is_rule(row)]
    return [_split_row(row, width) for row in drawn or rows]


def _split_row(row: Any, width: int | None) -> list[str]:
    if isinstance(row, str):
        return split_cells(plain(row).lower(), width)
    if not isinstance(row, list | tuple):
        raise Unreadable("a row of the board must be text or a list of cells, not {text}", text=quoted(row))
    whole = (int(cell) if isinstance(cell, float) and cell.is_integer() else cell for cell in row)
    return ["" if cell is None else with_suit_letters(plain(str(cell)).strip().lower()) for cell in whole]


def _too_many_rows(rows: Sized) -> Unreadable:
    return Unreadable("the grid has {count:,} rows, and the limit is {most}", count=len(rows), most=MAX_SIDE)
