"""What one line of a text file is, as far as the line itself can tell."""

import re
from typing import Literal, NamedTuple

from ..presets import PRESETS
from ..rules import CHOICES, MAX_SIDE, SUIT_LETTERS
from .board import USUAL_SIDES
from .cells import BLANKS, split_cells, split_signs
from .keys import GOALS, REMARKS, SIDES, is_key, key_name
from .lines import is_damaged
from .spelling import plain

Shape = tuple[int | None, int | None]

_COMMENT = re.compile(r"#|(?<!\S)//")
_REMARK_COMMENT = re.compile(r"\s(?:#|//)(?:\s|$)")
#: A code fence, a spreadsheet's note of its separator, or a step in the log of a Simple Sudoku file.
_ASIDE = re.compile(r"(?:```|~~~)\w*|sep=.?|[IE][0-9]{3,12}")
_RULE = re.compile(
    r"(?=.*[=+*~\u2500-\u257f])[-=+*~_|:.'\s\u2500-\u257f]+|[-|\s]*[.:'](?:\|?:?-{3,}[\s.:'|]+)+|[|\s:]*:-[-|\s:]*"
)
_HEADER = re.compile(r"""["']?((?:[^\W\d]|[ \t-]){1,60}?|[A-Za-z_]\w{1,20})["']?\s*[:=](?!//)(.*)""", re.S)
_MOVE = (
    r"(?:r[0-9]+c[0-9]+|back ?: ?r|raid ?: ?r|(?:pass|out|clear)\b(?! *(?!pass|out|clear|back|raid)[a-z]{2}))"
)
_RECORD = re.compile(rf"""["(\[]?(?:[0-9]{{1,7}} ?[.):]+ *)?{_MOVE}""", re.I)
_ROW_LABEL = re.compile(r"""[\s"|]*(?:row|r) ?([0-9]{1,2})"?(?: *[:,;\t]| +|(?=\|))""", re.I)
_COLUMN_NAMES = re.compile(
    r"""\W*(?:(?:c|col|column)[ _]?[0-9]{1,2}\W*){2,25}|\W*a\W*b\W*c(?:\W*[d-y]){0,22}\W*""", re.I
)
_NUMBERED_TITLE = re.compile(r"\[?(?:[^\W\d]{2,20}[ .#:_-]{1,3}[0-9]{1,9}(?:\W.{0,60})?|第.{1,60})")
_LONG_FIELD = re.compile(r"""[^\s,;:"']{16,}""")
_WORD = re.compile(r"[^\W\d_]{2}|[^\W\d_a-zA-Z]")
_VALUE_WORDS = {
    *PRESETS,
    *SUIT_LETTERS,
    *SIDES,
    *GOALS,
    *(word for words in CHOICES.values() for word in words),
}
#: The lengths of a grid on one line that are too long for a row.
_AREAS = {side * side for side in USUAL_SIDES if side * side > MAX_SIDE}
_SMALL_AREAS = {side * side for side in USUAL_SIDES} - _AREAS
#: The lengths at which a line was surely meant as a whole 9×9 grid.
_NEAR_SUDOKU = range(65, 100)


class Kind(NamedTuple):
    """A line's kind and content. `text` is a header's value, and the cells of a row as written."""

    name: Literal["empty", "comment", "rule", "header", "record", "grid", "row", "title", "prose", "noise"]
    text: str = ""
    key: str = ""
    cells: tuple[str, ...] = ()
    #: The number that a label such as r3 gives a row.
    label: int | None = None


def kind_of(written: str, shape: Shape) -> Kind:
    """The kind of a line in a file whose board has this shape. A `title` has a number, and `prose` has none."""
    line = plain(written)
    text = _COMMENT.split(line, 1)[0].rstrip(" ")
    bare = text.strip()
    if not bare and ("\t" not in text or text != line.rstrip(" ")):
        return Kind("comment" if line.strip() else "empty")
    if _ASIDE.fullmatch(bare) or bare == '"':
        return Kind("comment")
    if len(bare) < 400 and _RULE.fullmatch(bare):
        return Kind("rule")
    if _RECORD.match(bare):
        return Kind("record", bare)
    if header := _header(bare, written):
        return header
    if (grid := _whole_grid(text, shape)) is not None:
        return Kind("grid", grid)
    label = _ROW_LABEL.match(text)
    if not label and _NUMBERED_TITLE.fullmatch(line.strip(' \t,;"')) and not _COLUMN_NAMES.fullmatch(bare):
        return Kind("title", line.strip(' \t,;"'))
    text = text[label.end() :] if label else text
    cells = tuple(split_cells(text, shape[1]))
    if _looks_like_cells(text, cells):
        return Kind("row", text, cells=cells, label=int(label[1]) if label else None)
    if len(bare) < 400 and _COLUMN_NAMES.fullmatch(bare):
        return Kind("comment")
    return Kind("noise" if is_damaged(bare) else "prose", bare.strip(',;"'), cells=cells)


def _header(bare: str, written: str) -> Kind | None:
    line = bare.rstrip(" \t,;")
    if line[:1] == line[-1:] == '"' and line.count('"') == 2:
        line = line[1:-1]
    if (match := _HEADER.fullmatch(line)) and (key := key_name(match[1])):
        value = match[2].strip(" \t,;")
        if key in REMARKS:
            return Kind("header", _remark(written), key)
        if is_key(key) and key != "board":
            return Kind("header", value, key)
        if value and not _ROW_LABEL.match(line) and not _is_mostly_cells(_first_field(value)):
            return Kind("header", value, key)
    # Without a colon, as in a spreadsheet. "Game 1" and "Player 2 to move" are titles.
    for spaces in (1, 0):
        words = re.split(r"""[\s,;"']+""", line.strip("\"'").lower())
        key, value = key_name(" ".join(words[: spaces + 1])), words[spaces + 1 :]
        if value and is_key(key) and key not in ("board", *REMARKS):
            known = all(word in _VALUE_WORDS or (word.isdigit() and key != "game") for word in value)
            if known or (key in ("moves", "key") and _RECORD.match(" ".join(value))):
                return Kind("header", " ".join(value), key)
    return None


def _remark(written: str) -> str:
    """The value of an `id` or a `note`, sign for sign."""
    value = re.split("[:=：＝]", written, maxsplit=1)[-1].strip()
    return value if value.startswith('"') else _REMARK_COMMENT.split(value, 1)[0].rstrip(" \t,;")


def _whole_grid(text: str, shape: Shape) -> str | None:
    """The grid, if the line is one. Beside a grid without spaces may stand a name, a rating or a solution."""
    height, width = shape
    areas = _AREAS | ({height * width} if height and width and height > 1 else set())
    if len(text) < min(areas | _SMALL_AREAS):
        return None
    cells = split_cells(text, width)
    if len(cells) in areas and all(map(_is_cell, cells)):
        return None if set(cells) <= {"-", "_"} else text
    field = _first_field(text)
    count = len(split_signs(field.replace("|", "").replace("/", "")))
    if count in _SMALL_AREAS and count != width and not width and "|" not in field:
        areas |= _SMALL_AREAS
    if not field.strip("-_"):
        return None
    if count in areas and (_is_mostly_cells(field) or (count > MAX_SIDE and field == text.strip())):
        return field
    if count in _NEAR_SUDOKU and _is_mostly_cells(field):
        return field
    return text if len(cells) in areas and _looks_like_cells(text, tuple(cells)) else None


def _first_field(text: str) -> str:
    """The first unspaced run that is too long to be anything but a grid, or else a shorter one."""
    fields = _LONG_FIELD.findall(text[: 8 * MAX_SIDE**2])
    return next((f for f in fields if len(f) > 32 and _is_mostly_cells(f)), fields[0] if fields else "")


def _is_cell(sign: str) -> bool:
    return sign in BLANKS or sign[0].isdigit()


def _is_mostly_cells(text: str) -> bool:
    signs = split_signs(text)
    return sum(map(_is_cell, signs)) > 0.7 * len(signs)


def _looks_like_cells(text: str, cells: tuple[str, ...]) -> bool:
    signs = [cell for cell in cells if cell] or cells
    share = 0.7 if _WORD.search(text) else 0.4
    return bool(signs) and sum(map(_is_cell, signs)) > share * len(signs)
