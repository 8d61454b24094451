"""Moves and their notation."""

import re
import unicodedata
from collections.abc import Iterable
from typing import Literal, NamedTuple

from .chinese import CHINESE_MOVES, CHINESE_SUITS, ENGLISH_MOVES, Choice
from .errors import Unreadable
from .message import Message
from .rules import SUIT_LETTERS, Rules

#: Other ways to write a suit in a move: its letter, and its Chinese names.
SUIT_NAMES = {name: suit for suit, name in (*SUIT_LETTERS.items(), *CHINESE_SUITS.items())}
SUIT_NAMES |= {"石頭": "rock", "石": "rock", "剪子": "scissors", "剪": "scissors"}
#: In GB18030, 木, 水 and 石头 are valid UTF-8 too. A file that has no other Chinese is read with these signs.
SUIT_NAMES |= {"\u013e": "wood", "\u02ee": "water", "\u02af\u0377": "rock"}
#: Any of the Chinese names, as a pattern. The longest comes first, since 石 is the start of 石头.
CHINESE_SUIT = "|".join(sorted((name for name in SUIT_NAMES if not name.isascii()), key=len, reverse=True))

_LIFTS = [chinese for chinese, kind in ENGLISH_MOVES.items() if kind in ("back", "raid")]
_CHINESE_LIFT = re.compile(rf"({'|'.join(_LIFTS)})\s*+(?::\s*+)?(?=[rR][0-9])")
_CHINESE_FORCED = re.compile(rf"\b(?:{'|'.join(word for word in ENGLISH_MOVES if word not in _LIFTS)})\b")


class Move(NamedTuple):
    """One ply. Make one with the functions below; `str` gives it as it is written."""

    kind: Literal["place", "pass", "out", "clear", "back", "raid"]
    cells: tuple[int, ...]
    suit: int
    text: str

    def __str__(self) -> str:
        return self.text

    def __repr__(self) -> str:
        return f"Move({self.text!r})"


PASS = Move("pass", (), 0, "pass")
OUT = Move("out", (), 0, "out")
CLEAR = Move("clear", (), 0, "clear")

#: The moves that leave no choice, and that a record may leave out.
FORCED = (PASS, OUT, CLEAR)


def placement(rules: Rules, cell: int, suit: int = 0) -> Move:
    """Put a piece on a cell. `suit` indexes the rule set's suits."""
    name = rules.geometry.name(cell)
    return Move("place", (cell,), suit, f"{name}:{rules.suits[suit]}" if rules.suits else name)


def take_back(rules: Rules, cell: int) -> Move:
    """Take one's own piece back."""
    return Move("back", (cell,), 0, f"back:{rules.geometry.name(cell)}")


def raid(rules: Rules, cells: Iterable[int]) -> Move:
    """Send other seats' pieces back to their hands."""
    ordered = tuple(sorted(cells))
    return Move("raid", ordered, 0, "raid:" + "+".join(map(rules.geometry.name, ordered)))


def in_chinese(move: Move) -> str:
    """A move as the Chinese output writes it: r4c5:金, 收回r1c1, 出局."""
    head, _, tail = move.text.partition(":")
    if move.kind == "place":
        return f"{head}:{CHINESE_SUITS[tail]}" if tail else head
    return CHINESE_MOVES[head] + tail


def in_english(text: str) -> str:
    """Moves with their Chinese words put into English: 收回r1c1 and 收回 r1c1 are back:r1c1."""
    if text.isascii():
        return text
    text = _CHINESE_LIFT.sub(lambda found: f"{ENGLISH_MOVES[found[1]]}:", text)
    return _CHINESE_FORCED.sub(lambda found: ENGLISH_MOVES[found[0]], text)


def parse_cell(rules: Rules, text: str) -> int:
    """Read a cell such as r4c5."""
    match = re.fullmatch(r"r([0-9]{1,6})c([0-9]{1,6})", _plain(text))
    if not match:
        raise Unreadable("{text!r:.40} is not a cell, such as r1c2", text=text)
    row, column = map(int, match.groups())
    if not (1 <= row <= rules.rows and 1 <= column <= rules.columns):
        raise Unreadable(
            "r{row}c{column} is off the {rows}×{columns} board",
            row=row,
            column=column,
            rows=rules.rows,
            columns=rules.columns,
        )
    return (row - 1) * rules.columns + column - 1


def parse_move(rules: Rules, text: str) -> Move:
    """Read a move in any letter case and width. Whether it is legal is for a position to say."""
    word = in_english(_plain(text))
    head, colon, tail = word.partition(":")
    if not word.isprintable():
        raise Unreadable("{sign!r} is no part of a move", sign=next(s for s in word if not s.isprintable()))
    if chess := re.fullmatch(r"([a-y])([0-9]{1,2})", head):
        _refuse_chess_cell(rules, head, ord(chess[1]) - ord("a") + 1, int(chess[2]))
    for move in FORCED:
        if word == move.text:
            return move
    if head == "back":
        return take_back(rules, parse_cell(rules, tail))
    if head == "raid":
        return raid(rules, (parse_cell(rules, cell) for cell in tail.split("+")))
    if not re.fullmatch(r"r[0-9]+c[0-9]+", head):
        example = placement(rules, 0)
        raise Unreadable("{text!r:.40} is not a move, such as {example}", text=text, example=example)
    cell = parse_cell(rules, head)
    if not rules.suits:
        if colon:
            raise Unreadable("{word:.40} names a suit, and this game has none", word=word)
        return placement(rules, cell)
    suit = SUIT_NAMES.get(tail, tail)
    if suit not in rules.suits:
        raise Unreadable(
            "{word:.40} needs one of the suits {suits:commas} after a colon",
            word=word,
            suits=map(Choice, rules.suits),
        )
    return placement(rules, cell, rules.suits.index(suit))


def _refuse_chess_cell(rules: Rules, text: str, letter: int, number: int) -> None:
    """Chess counts rows from the bottom, a spreadsheet from the top, and Sudoku books letter the rows."""
    if letter > rules.columns or not 1 <= number <= rules.rows:
        return
    readings = [
        Message("{cell} (rows from the top)", cell=f"r{number}c{letter}"),
        Message("{cell} (from the bottom, as in chess)", cell=f"r{rules.rows + 1 - number}c{letter}"),
    ]
    if letter != number:
        readings.append(Message("{cell} (lettered rows)", cell=f"r{letter}c{number}"))
    raise Unreadable("{text!r} may be {readings:or}; write the one you mean", text=text, readings=readings)


def _plain(text: str) -> str:
    return "".join(unicodedata.normalize("NFKC", text).lower().split())
