"""Other programs' ways of writing, put into plain header lines and rows. Each line keeps its number.

A new dialect is one more function here, and the stages after it need not know of it.
"""

import re
from collections.abc import Iterator

from ..decoding import SourceLine
from ..keys import RULE_KEYS, key_name, spellings
from ..record import MOVE, NUMBER, plain_record, split_record, starts_record
from ..row_cells import split_signs
from .headers import one_key_a_line, without_markdown
from .passed_over import GAME_WORDS

Lines = Iterator[SourceLine | None]

_SECTION = re.compile(r"\s*(?:\[([a-z ]{3,20})\]\s*$|(puzzle|solution) ?:)", re.I)
_BESIDE_PUZZLE = re.compile(
    r"state|solution|pencil ?marks|candidates|notes|colou?rs|options|properties|info|history|time", re.I
)
#: The most lines that wait to see whether a [Puzzle] follows.
_MOST_ASIDE = 1000
_STATISTIC = re.compile(
    r"""\s*(?: (?: number\ of\ (?!players|seats|teams|pieces|rows|columns|suits|turns|moves)[\w /-]{1,40}
                 | givens|clues|hints|rating|score|level|time|symmetry|solutions|guesses ) \s*:
             | the\ solution\ to\ the\ puzzle | there\ (?:is|are)\ \w+\ solutions?\b )""",
    re.I | re.VERBOSE,
)
_DECIMAL = r"-?[0-9]{1,2}(?:\.[0-9]{1,30}(?:[eE][+-]?[0-9]{1,2})?|[eE]\+[0-9]{2})"
_DECIMALS = re.compile(rf"\s*+(?>(?>(?:{_DECIMAL}|nan)(?:\s++|$)){{4,}})")
_DECIMAL_FIELDS = re.compile(rf"(?>(?> *+(?:{_DECIMAL}|[0-9]{{1,2}}|nan)? *+(?:[,;\t]|$)){{4,}})")
_MAY_BE_MARKED = re.compile(r"[^\W\d]|[>`*]")
_LABEL = re.compile(r"\s*([a-z_ ]{3,20})[:=]", re.I)
_TWO_WORDS = re.compile(r"\s*+[^\W\d]++\s++[^\W\d]")
_BARE_REGIONS = re.compile(rf"\s*(?:{spellings(['regions'])})\s*[:=：][\s,;]*", re.I)
_MOVES = re.compile(rf"""[\s"']*(?:{spellings(["moves"])})\b""", re.I)
_RECORD_ASIDE = re.compile(
    rf"(\{{[^}}]*\}}?|\#[0-9]+[.):]*(?=\s*(?:{MOVE}|\[|[a-y][0-9]))|(?<=[0-9])\#)|(?:\#|//).*", re.I
)
_GOES_ON = re.compile(rf"""\s*(?:\{{(?!\s*(?:["}}]|$))|{NUMBER}\s*{MOVE}|(?:\*|1-0|0-1|1/2-1/2)\s*$)""", re.I)


def plain_lines(lines: Lines) -> Lines:
    """The lines of a text file, in the one dialect that `line_kinds` knows."""
    lines = _plain_headers(_without_statistics(_puzzle_sections(lines)))
    lines = _whole_numbers(lines)
    return _spaced_rows_of_sixteen(_regions_on_one_line(_bare_records(lines)))


def _whole_numbers(lines: Lines) -> Lines:
    """A row that NumPy or a data frame wrote in decimals, such as 7.00 or 7.0e+00."""
    for line in lines:
        if line and _is_in_decimals(line.text):
            line = line._replace(text=re.sub(_DECIMAL, _as_whole, line.text))
        yield line


def _is_in_decimals(text: str) -> bool:
    has_fields = sum(map(text.count, ",;\t")) > 2
    return bool((_DECIMAL_FIELDS if has_fields else _DECIMALS).fullmatch(text))


def _as_whole(decimal: re.Match[str]) -> str:
    number = float(decimal[0])
    return str(int(number)) if number.is_integer() else decimal[0]


def _plain_headers(lines: Lines) -> Lines:
    for line in lines:
        if not line or line.too_long or not _MAY_BE_MARKED.search(line.text):
            yield line
        else:
            yield from (line._replace(text=text) for text in one_key_a_line(without_markdown(line.text)))


def _puzzle_sections(lines: Lines) -> Lines:
    """Beside [Puzzle] or `Puzzle:`, sections such as [State] do not count. Without it, they do."""
    aside: list[SourceLine] = []
    has_puzzle = skipping = bracketed = False
    for line in lines:
        if line and (section := _SECTION.match(line.text)):
            has_puzzle |= section[0].strip("[]: \t").lower() == "puzzle"
            skipping, bracketed = bool(_BESIDE_PUZZLE.fullmatch(section[1] or section[2])), bool(section[1])
        elif line and skipping and re.match(r"\[" if bracketed else r"\W*[^\W\d][a-z]|[#{]", line.text):
            skipping = False
        if line and skipping and not _is_setting(line.text) and (has_puzzle or len(aside) < _MOST_ASIDE):
            if not has_puzzle:
                aside.append(line)
            continue
        if not has_puzzle and line and not (skipping and bracketed and _is_setting(line.text)):
            yield from aside
            aside = []
        yield line
    if not has_puzzle:
        yield from aside


def _is_setting(text: str) -> bool:
    """Whether a line gives a setting, or switches on a rule such as `Diagonal=1`."""
    if not (label := _LABEL.match(text)):
        return False
    is_off = text[label.end() :].strip().lower() in ("0", "false", "no", "off")
    return key_name(label[1]) in RULE_KEYS or (bool(GAME_WORDS.search(label[1])) and not is_off)


def _without_statistics(lines: Lines) -> Lines:
    """What a generator such as QQWing says below each grid is a comment."""
    below_grid = after_statistic = False
    for line in lines:
        if line:
            rated = after_statistic and line.text.lower().startswith("difficulty")
            after_statistic = below_grid and bool(rated or _STATISTIC.match(line.text))
            after_statistic = after_statistic and not re.search(r"[0-9.]{16}", line.text)
            below_grid = below_grid or (":" not in line.text and len(re.findall(r"[0-9.,]", line.text)) > 3)
        yield line._replace(text="#") if line and after_statistic else line


def _bare_records(lines: Lines) -> Lines:
    """Records without their {comments}, which may run over lines, and without numbers such as #3."""
    in_record = False
    opened: SourceLine | None = None
    for line in lines:
        if not line or line.too_long or not (in_record or _MAY_BE_MARKED.search(line.text)):
            yield line
            continue
        text = plain_record("{" + line.text if opened else line.text)
        bare = _RECORD_ASIDE.sub(" ", text) if "{" in text or "#" in text else text
        goes_on = opened or (in_record and _GOES_ON.match(text))
        numbered = text.lstrip().startswith(("#1 ", "#1.")) and "#2" in text
        if goes_on or _MOVES.match(text) or ((numbered or "#" not in text[:1]) and starts_record(bare)):
            asides = _RECORD_ASIDE.findall(text)
            is_open = asides and asides[-1].startswith("{") and not asides[-1].endswith("}")
            in_record, opened = True, (opened or line) if is_open else None
            if split_record(bare):
                yield line._replace(text=_without_last_words(bare))
        else:
            in_record &= not text.strip() or text.lstrip().startswith("#")
            yield line
    if opened:
        yield opened._replace(text="1. {")


def _without_last_words(record: str) -> str:
    """As in chess, words after a semicolon are a comment. With a move among them they may be more moves."""
    moves, _, words = record.rpartition(";")
    is_comment = _TWO_WORDS.match(words) and not re.search(rf"\b{MOVE}|[a-z][0-9]", words, re.I)
    return moves if moves and is_comment else record


def _regions_on_one_line(lines: Lines) -> Lines:
    """The rows of a square map of regions may stand below their key."""
    for line in lines:
        if not (line and _BARE_REGIONS.fullmatch(line.text)):
            yield line
            continue
        rows: list[str] = []
        below = None
        for below in filter(None, lines):
            row = re.sub(r"[\s,;|]", "", below.text)
            if not (row.isalnum() and len(rows) < len(row) == len(rows[0] if rows else row)):
                break
            rows.append(row)
        else:
            below = None
        yield line._replace(text=f"regions: {' '.join(rows)}")
        if below:
            yield below


def _spaced_rows_of_sixteen(lines: Lines) -> Lines:
    """Sixteen signs are a 4×4 grid, unless two such lines nearby have signs that only a 16×16 has."""
    held: list[SourceLine] = []
    high = 0
    for line in lines:
        sixteen = line and _is_sixteen(line.text)
        if line and (sixteen or (held and not re.search(r"[\w{]", line.text))):
            held.append(line)
            high += bool(sixteen and re.search(r"[5-9e-p]|[1-4].*[a-d]|[a-d].*[1-4]", line.text, re.I))
            if high < 2 and len(held) < 24:
                continue
            line, ended = None, False
        else:
            ended = True
        for row in held:
            yield row._replace(text=" ".join(row.text.strip())) if high > 1 and _is_sixteen(row.text) else row
        held = []
        if high < 2 or (line and re.search(r"[^\W\d]{2}", line.text)):
            high = 0
        if ended:
            yield line
    yield from held


def _is_sixteen(text: str) -> bool:
    row = text.strip()
    return len(row) == 16 and bool(re.fullmatch(r"[\w.*?-]+", row, re.ASCII)) and len(split_signs(row)) == 16
