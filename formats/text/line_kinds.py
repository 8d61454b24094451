"""What one line of a text file is, as far as the line itself can tell."""

import re
from itertools import pairwise
from string import ascii_lowercase
from typing import Literal, NamedTuple

from ...game.errors import Unreadable
from ...game.message import Message
from ...game.rules import SUIT_LETTERS
from ..decoding import NOT_TEXT, is_damaged
from ..grid import Shape
from ..keys import FREE_TEXT, is_key, key_name
from ..record import starts_record
from ..row_cells import split_cells
from ..seat_signs import USUAL_SIDES, is_cell, is_lettered
from ..spelling import ROUNDED, ROUNDED_NUMBER, plain, quoted
from .headers import spaced_header
from .one_line import first_field, is_mostly_cells, regions_beside, whole_grid

#: A spreadsheet's error, such as #N/A or #REF!, is a bad cell and no comment.
_COMMENT = re.compile(r"#(?!N/A|[A-Z/0]{3,6}[!?])|(?<!\S)//")
#: A code fence, a spreadsheet's note of its separator, or a step in the log of a Simple Sudoku file.
_ASIDE = re.compile(r'(?:```|~~~)\w*|sep=.?|[IE][0-9]{3,12}|"')
#: Most lines of a large collection are a bare row or a bare grid of a 9×9 Sudoku.
_USUAL = re.compile(r"[0-9.]{9}|[0-9.]{81}")
_RULE = re.compile(
    r"""
    (?=.*[=+*~\u2500-\u257f]) [-=+*~_|:.'\s\u2500-\u257f]+   # *---+---*
    | [.:'] (?> (?: -{3,}+ [\s.:'|]++ )+ )                   # .---.---.
    | [|\s]*+ :- [-|\s:]*+                                   # |:-:|:-:|
    """,
    re.VERBOSE,
)
_HEADER = re.compile(r"""["']?((?:[^\W\d]|[ \t-]){1,60}?|[A-Za-z_]\w{1,20})["']?\s*[:=](?!//)(.*)""", re.S)
_ROW_LABEL = re.compile(r"""[\s"|]*+(?:row|r) ?([0-9]{1,2})"?(?: *[:,;\t]| +|(?=\|))""", re.I)
_COLUMN_NUMBERS = re.compile(r"\W*+(?:c(?:ol|olumn)? ?[0-9]{1,2}\W*+){2,25}", re.I)
_NUMBERED_TITLE = re.compile(
    r"\[?(?:[^\W\d]{2,20}[ .#:_-]{1,3}[0-9]{1,9}(?:[^\w,;\t][^,;\t]{0,60})?|第.{1,60})"
)
_WORD = re.compile(r"[^\W\d_]{2}|[^\W\d_a-zA-Z]")
_DATE = re.compile(r"(?:19|20)[0-9]{2}([-/.])[01][0-9]\1[0-3][0-9]")
_DATED = re.compile(r"[^\W\d]{2}[^0-9]{0,60}(?:[0-9]{1,4}[-/.]){2}[0-9]{2,4}(?:[ T][0-9:]{5,8})?")


class Kind(NamedTuple):
    """A line's kind and content. A `title` has a number, as in Grid 01, and `prose` has none."""

    name: Literal[
        "empty", "comment", "rule", "header", "record", "grid", "row", "title", "prose", "fault", "alphabet"
    ]
    #: Of a header, its value.
    text: str = ""
    key: str = ""
    cells: tuple[str, ...] = ()
    #: The number that a label such as r3 gives a row.
    label: int | None = None
    #: The map of regions beside a grid.
    regions: str = ""
    fault: Message | None = None


def kind_of(written: str, shape: Shape) -> Kind:
    """The kind of a line in a file whose board has this shape."""
    if _USUAL.fullmatch(written) and shape in ((None, None), (9, 9)):
        return Kind("row" if len(written) == 9 else "grid", written, cells=tuple(written))
    if not (line := plain(written).rstrip(" ")):
        return Kind("empty")
    text = _COMMENT.split(line, maxsplit=1)[0].rstrip(" ")
    bare = text.strip()
    if not bare and (text != line or "\t" not in text):
        return Kind("comment" if line.strip() else "empty")
    if _ASIDE.fullmatch(bare) or _COLUMN_NUMBERS.fullmatch(bare):
        return Kind("comment")
    if _is_alphabet(bare):
        return Kind("alphabet", text, cells=tuple(split_cells(text)))
    if _RULE.fullmatch(bare) and not re.fullmatch(r"[*\s|,]+|[+\s]+", bare):
        return Kind("rule")
    if starts_record(bare):
        return Kind("record", bare)
    if header := _header(bare, written):
        return Kind("fault", fault=NOT_TEXT) if is_damaged(header.text) else header
    label = _ROW_LABEL.match(text)
    row = text[label.end() :] if label else text
    cells = tuple(split_cells(row, shape.columns))
    if grid := whole_grid(row, cells, shape):
        try:
            return Kind("grid", grid, cells=cells, regions="" if grid == row else regions_beside(row, grid))
        except Unreadable as error:
            return Kind("fault", fault=error.message)
    if rounded := next(filter(ROUNDED_NUMBER.fullmatch, re.split(r'[\s,;"]+', row)), None):
        return Kind("fault", fault=Message(ROUNDED, text=quoted(rounded)), cells=cells)
    if is_lettered(cells, len(cells)) or _is_row_of_regions(cells):
        return Kind("row", row, cells=cells, label=int(label[1]) if label else None)
    title = line.strip(' \t,;"')
    numbered = not label and _NUMBERED_TITLE.fullmatch(title) and not all(map(is_cell, cells))
    if numbered or (not shape.columns and _DATE.fullmatch(title)):
        return Kind("title", title)
    if _looks_like_cells(row, cells) and not _DATED.fullmatch(title):
        return Kind("row", row, cells=cells, label=int(label[1]) if label else None)
    if is_damaged(bare):
        return Kind("fault", fault=NOT_TEXT, cells=cells)
    return Kind("prose", bare.strip(',;"'), cells=cells)


def _is_row_of_regions(cells: tuple[str, ...]) -> bool:
    """Whether these are the letters of a map of boxes, such as AAABBBCCC, and not a word."""
    row = "".join(cells)
    if len(row) != len(cells) or len(row) not in USUAL_SIDES or not (row.isupper() or row.islower()):
        return False
    return set(row.lower()) <= set(ascii_lowercase[: len(row)]) and any(a == b for a, b in pairwise(row))


def _is_alphabet(line: str) -> bool:
    letters = re.sub(r'[\s,;|"]', "", line).lower()
    return len(letters) > 2 and ascii_lowercase.startswith(letters)


def _header(bare: str, written: str) -> Kind | None:
    line = bare.rstrip(" \t,;")
    if line[:1] == line[-1:] == '"' and line.count('"') == 2:
        line = line[1:-1]
    if not line.lstrip("\"'")[:1].isalpha():
        return None
    if (match := _HEADER.fullmatch(line)) and (key := key_name(match[1])):
        value = match[2].strip(" \t,;")
        if key in FREE_TEXT:
            return Kind("header", _remark(written), key)
        if (is_key(key) and key != "board") or (value and not is_mostly_cells(first_field(value))):
            return Kind("header", value, key)
    return None if not (found := spaced_header(line)) else Kind("header", found[1], found[0])


def _remark(written: str) -> str:
    """The value of an `id` or a `note`, sign for sign. Only a `#` between spaces starts a comment there."""
    value = re.split("[:=：＝]", written, maxsplit=1)[-1].strip()
    return value if value.startswith(('"', '["')) else re.split(r"\s#\s", value)[0].rstrip(" \t,;")


def _is_piece(sign: str) -> bool:
    return sign[:1].isdigit() and len(sign.rstrip("".join(SUIT_LETTERS.values()))) <= 2


def _looks_like_cells(text: str, cells: tuple[str, ...]) -> bool:
    """A row with a wrong sign is still a row, and a title with a number is not."""
    signs = [cell for cell in cells if cell] or cells
    # A spreadsheet's title may have its number in the next field, but has no piece further along.
    if "" in cells and sum(not is_cell(sign) for sign in signs) == 1 and any(map(_is_piece, cells[2:])):
        return True
    share = 0.7 if _WORD.search(text) else 0.4
    return sum(map(is_cell, signs)) > share * len(signs)
