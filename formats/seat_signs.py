"""The signs that other programs and other people use for seats and blanks: letters, hex digits, X and O."""

from collections.abc import Sequence
from itertools import chain
from string import ascii_lowercase

from ..game.errors import Unreadable
from ..game.presets import PRESETS
from ..game.rules import MAX_SIDE

BLANKS = frozenset({".", "0", "-", "_", ""})
#: Each of these is a blank in a grid that has no other, and elsewhere is a mistake.
ODD_BLANKS = frozenset({"*", "+", "?", "x", "-1", "nan", "□"})
#: A line of one of these may be an empty row, or may be a rule.
FILLERS = frozenset({"-", "_", "", "*", "+"})
#: The sides of a Sudoku, and those among them that games with suits have too.
USUAL_SIDES = frozenset(PRESETS["simple"])
GAME_SIDES = frozenset(side for sizes in PRESETS.values() for side in sizes if "suits" in sizes[side])

_MARKS = ({"x": "1", "o": "2"}, {"●": "1", "○": "2"})
_PLAIN = BLANKS | set("123456789")
_LETTERS = {letter: number for number, letter in enumerate(ascii_lowercase, 1)}

Rows = list[list[str]]


def is_cell(sign: str) -> bool:
    """Whether a sign can be a cell, whatever the rest of its grid is."""
    return sign in BLANKS or sign[0].isdigit() or sign.lower() in ODD_BLANKS or sign in "●○"


def is_lettered(cells: Sequence[str], side: int) -> bool:
    """Whether these are cells of a grid of this side that has letters for seats, and are not a word."""
    letters = "".join(cell for cell in cells if len(cell) == 1 and cell.lower() in _LETTERS)
    others = [cell for cell in cells if len(cell) != 1 or cell.lower() not in _LETTERS]
    if not (letters.isupper() or letters.islower()) or not all(map(is_cell, others)):
        return False
    digits = any(cell not in BLANKS and cell[0].isdigit() for cell in others)
    if set(letters.lower()) <= {"x", "o"} and not digits:
        return side > 2
    fits = side in (*USUAL_SIDES, MAX_SIDE) and _LETTERS[max(letters).lower()] + 9 * digits <= side
    return fits and (bool(others) or len(set(letters)) == side)


def marks_of(rows: Rows) -> dict[str, str]:
    """The seat of each sign, if the pieces are noughts and crosses, or black and white stones."""
    signs = set(chain(*rows))
    return {sign: seat for sign, seat in _marks(signs).items() if sign in signs}


def with_plain_signs(rows: Rows) -> Rows:
    """The rows with `.` and seats' numbers for the signs that stand for them. Any other sign is left.

    Raises Unreadable if the signs can be read in two ways.
    """
    signs = set(chain(*rows))
    if signs <= _PLAIN and str(len(rows)) in signs:
        return rows
    meant = _marks(signs)
    if meant and "0" in signs and "o" not in signs and "x" in signs:
        raise Unreadable("the grid's 0 may be a blank or a nought; write . for a blank and O for a nought")
    odd = signs & ODD_BLANKS
    if meant:
        meant |= dict.fromkeys(odd - {"x"}, ".")
    elif len(odd) == 1 and signs != {"x"} and signs & BLANKS <= {"0"}:
        (blank,) = odd
        meant = {blank: "."} if sum(row.count(blank) - row.count("0") for row in rows) > 0 else {}
    if "1" not in meant.values() and all(len(row) == len(rows) for row in rows):
        meant |= _numbering(rows, {meant.get(sign, sign) for sign in signs})
    return [[meant.get(cell, cell) for cell in row] for row in rows] if meant else rows


def _marks(signs: set[str]) -> dict[str, str]:
    odd = signs & ODD_BLANKS - {"x"}
    pieces = signs - (odd if len(odd) == 1 and signs.isdisjoint(BLANKS) else BLANKS)
    return next((dict(marks) for marks in _MARKS if len(signs) > 1 and set() < pieces <= marks.keys()), {})


def _numbering(rows: Rows, signs: set[str]) -> dict[str, str]:
    """The seat of each sign, where they are letters or count from 0."""
    side, pieces = len(rows), signs - BLANKS
    numbers = {sign: int(sign) for sign in pieces if sign.isascii() and sign.isdigit() and len(sign) < 3}
    letters = {sign: _LETTERS[sign] for sign in pieces if sign in _LETTERS}
    if any(len(sign) > 1 for sign in pieces - numbers.keys()) or max(numbers.values(), default=0) > 9:
        letters = {}
    if letters and not numbers:
        if max(letters.values()) + 9 <= side:
            raise Unreadable(
                "the grid's A may be seat 1, or seat 10 as it is after 9; write the seats' numbers"
            )
        return {sign: str(seat) for sign, seat in letters.items() if seat <= side}
    seats = numbers | {sign: number + 9 for sign, number in letters.items() if number + 9 <= side}
    in_hex = len(seats) > len(numbers)
    first = side not in seats.values() and _counts_from_zero(rows, signs, len(seats), in_hex=in_hex)
    if first:
        seats["0"] = 0
    return {sign: str(seat + first) for sign, seat in seats.items()} if first or in_hex else {}


def _counts_from_zero(rows: Rows, signs: set[str], seats: int, *, in_hex: bool) -> bool:
    """Whether 0 is the first seat of a grid that lacks the last. A Sudoku shows all its signs but one."""
    side, has_blank = len(rows), len(signs & BLANKS - {"0"}) > 0
    if "0" not in signs:
        if in_hex and has_blank and side == 16 == seats + 1:
            raise Unreadable(
                "the grid has neither 0 nor G, so its signs may be 0 to F or 1 to G; write the seats' numbers"
            )
        return False
    if in_hex and has_blank:
        return True
    if seats < side - 2 or any(line.count("0") > 1 for line in chain(rows, zip(*rows, strict=True))):
        return False
    if side <= 9 and has_blank:
        raise Unreadable(
            "the grid's 0 may be a second sign for a blank, or the first of the digits 0 to "
            "{last}; write . for every blank, and count from 1 to {side}",
            last=side - 1,
            side=side,
        )
    return side > 9
