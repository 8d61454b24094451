"""Records as people write them, and playing moves that nobody has vouched for."""

import re
from collections.abc import Callable, Iterable, Iterator

from ..game.chinese import ENGLISH_MOVES
from ..game.errors import Illegal, Unreadable
from ..game.faults import move_fault
from ..game.message import Message
from ..game.moves import FORCED, SUIT_NAMES, Move, in_english, parse_move
from ..game.position import Position
from ..game.rules import Rules
from .spelling import plain, quoted

#: Up to this many moves are played in no time to speak of.
LONG_RECORD = 1_000

#: The start of a move; what may number it; and what may name its seat, as in [1], P1 or Seat 1 plays.
MOVE = r"(?:r[0-9]+c[0-9]+|(?:back|raid)[\s:]+r[0-9]|(?:pass|out|clear)\b)"
NUMBER = r"(?:\(?[0-9]{1,7} ?[.):]+(?:\s?\.{2,})?|\#[0-9]{1,7}[.):]*)"
SEAT = r"(?:\[|(?:seat|player) ?|\bp)([0-9]{1,2})\b(?:\]| ?:| plays)?"

_SUITS = "|".join(name for name in {*SUIT_NAMES, *SUIT_NAMES.values()} if len(name) > 1 or not name.isascii())
_MISSING_COLON = re.compile(rf"(?<=[0-9]) ?(?=(?:{_SUITS})\b)|(?:(?<=back)|(?<=raid)) (?=r[0-9])")
#: Comments, and what chess players put after a move or a game.
_ASIDE = re.compile(r"\{[^{}]*\}|\$[0-9]+|[!?.]\s?\*\s*$|(?<!\S)(?:\*|1-0|0-1|1/2-1/2)\s*$")
#: A variation or a remark in brackets after a move; and how `verify` marks the one refutation.
_BRACKETED = re.compile(r"(?<=[\w!?]) \((?>(?:[^()]++|\([^()]*\))*)\)|(?<=\?) only\b")
_NUMBER = re.compile(rf"(?<![^ (])(?:{NUMBER}|(?<!\b[0-9] )(?<!\b[0-9]{{2}} )[0-9]{{1,7}}(?= (?:{MOVE}|@)))")
#: A move number that counts up. One such as (2) or 2: may be a seat's.
_COUNTED = re.compile(r"(?<![^\s,;])([0-9]{1,7})(?: ?\.+(?: ?\.{2,})?|\))")
_WORD_AFTER_SEMICOLON = re.compile(rf";\s*+(?!{MOVE}|back|raid|{SEAT})(?P<word>[^\W\d]++)\s(?!plays)")
_FIRST = re.compile(r"\s*1 ?[.)](?! ?\.)")
#: A line of what `play` prints, with what it says of the move's effects.
_TOLD = re.compile(
    rf"\b[0-9]+\. (?:seat ([0-9]+)|[^.]{{1,60}}) plays ({MOVE}[^\s.]*)\.(?:\s+[^\W\d][^.]{{0,200}}\.)*"
)
_START = re.compile(
    rf"""["(\[]? (?: [0-9]{{1,7}} \s? [.):]+ \s* (?: \.{{2,}} \s* )? )?
    (?: (?: (?-x:{SEAT}) | (?<=\.\ )[^.]{{1,60}}\ plays ) \s* )?
    (?: r[0-9]+c[0-9]+ | (?:back|raid) [\s:]+ r[0-9] | (?<=[0-9]\.\ ) (?: [a-y][0-9]{{1,2}}(?!\S) | \{{$ )
      | (?: [a-y][0-9]{{1,2}} \s+ )+ [a-y][0-9]{{1,2}} \s* $
      | (?:pass|out|clear) \b (?! \s* (?!pass|out|clear|back|raid) [a-z]{{2}} ) )""",
    re.VERBOSE | re.IGNORECASE,
)
#: A move's number and its seat in Chinese: 第 3 手, and 2 号 or 2 号走.
_CHINESE_NUMBER = re.compile(r"第 ?([0-9]{1,7}) ?手 ?[:,]?")
_CHINESE_SEAT = re.compile(r"(?<![0-9])([0-9]{1,2}) ?号 ?(?:走|下在|下|落子|:)?")
#: A line of what `play` prints in Chinese, with the sentences on the move's effects.
_CHINESE_TOLD = re.compile(
    rf"(?<![0-9])([0-9]{{1,7}}\. )(?:([0-9]{{1,2}} 号)|[^。.]{{1,60}}?)走 ?"
    rf"((?:r[0-9]|{'|'.join(ENGLISH_MOVES)})[^。.]{{0,40}})。"
    r"(?>(?:[^。.]{1,200}。)*)"
)


def plain_record(text: str) -> str:
    """A record in plain signs, with English for its Chinese moves, numbers and seats."""
    if text.isascii():
        return plain(text)
    text = _CHINESE_TOLD.sub(r"\1\2 \3 ", text)
    text = _CHINESE_NUMBER.sub(r"\1. ", plain(text.replace("（", " (")))
    return in_english(_CHINESE_SEAT.sub(r"[\1] ", text))


def starts_record(text: str) -> bool:
    """Whether a line starts with a move, and is not a title such as `Clear skies`."""
    return bool(_START.match(plain_record(text).lstrip()))


def play(position: Position, move: Move) -> Position:
    """The position after a move. Raises Illegal, with the rule that it breaks."""
    if fault := move_fault(position, move):
        raise Illegal(fault)
    return position.after(move)


def replay(position: Position, texts: Iterable[str]) -> tuple[Position, tuple[Move, ...]]:
    """Play a record, and return where it ends and its moves with the forced ones filled in."""
    played = list(plies(position, texts))
    return played[-1][1] if played else position, tuple(move for move, _ in played)


def plies(
    position: Position, texts: Iterable[str], check_time: Callable[[], None] | None = None
) -> Iterator[tuple[Move, Position]]:
    """Each move of a record, with the position that it makes.

    Forced moves are filled in only before a written move that is legal. `check_time` is called at each
    move past LONG_RECORD, and may raise to stop the replay.
    """
    if isinstance(texts, str):
        texts = split_record(texts)
    for number, text in enumerate(texts, 1):
        if check_time and number > LONG_RECORD:
            check_time()
        marked = re.fullmatch(r"\[([0-9]{1,2})\] (.*)", text)
        seat, forced = int(marked[1]) if marked else None, {}
        try:
            move = parse_move(position.rules, marked[2] if marked else text)
        except Unreadable as error:
            raise Unreadable("move {number}: {cause}", number=number, cause=error.message).about(
                "moves", item=number - 1
            ) from None
        while not (position.is_legal(move) and seat in (None, position.turn)):
            due = next(position.generate_moves(), None)
            # With `revival = "always"` forced moves can go round for ever.
            if due in FORCED and due and (following := position.after(due)) not in forced:
                forced[following], position = due, following
                continue
            if due and seat not in (None, position.turn):
                fault = _illegal_move(
                    number, text[:40], Message("{seat:seat} is to move", seat=position.turn)
                )
            else:
                shown = move if len(move.text) <= 40 else move.text[:40]
                fault = _illegal_move(number, shown, move_fault(position, move))
            raise Illegal(fault).about("moves", item=number - 1)
        yield from ((due, following) for following, due in forced.items())
        position = position.after(move)
        yield move, position


def _illegal_move(number: int, move: Move | str, fault: Message | None) -> Message:
    return Message("move {number}, {move}, is not legal: {fault}", number=number, move=move, fault=fault)


def check_record(record: str) -> None:
    """Raise Unreadable if the move numbers start again, or if words follow a semicolon."""
    text = _BRACKETED.sub("", _ASIDE.sub(" ", plain_record(record).lower()))
    latest = 0
    for numbered in _COUNTED.finditer(text):
        number, is_resumed = int(numbered[1]), numbered[0].count(".") > 1
        if number < latest or (number == latest > 0 and not is_resumed):
            raise Unreadable(
                "the move numbers go from {latest} back to {number}; put an empty line between two games",
                latest=latest,
                number=number,
            ).about("moves", item=len(split_record(text[: numbered.start()])))
        latest = number
    if semicolon := _WORD_AFTER_SEMICOLON.search(text):
        raise Unreadable(
            "after ';', {text} may be a comment or a move; put a comment in {{braces}}",
            text=quoted(semicolon["word"]),
        ).about("moves", item=max(len(split_record(text[: semicolon.start()])) - 1, 0))


def is_next_game(record: Iterable[str], line: str) -> bool:
    """Whether a line starts with move 1, and the lines of a record so far did too."""
    return bool(_FIRST.match(line) and _FIRST.match(next(filter(None, record), "")))


def split_record(record: str) -> list[str]:
    """The moves of a written record, bare but for their seats, which are given as in `[2] r1c1`."""
    text = _ASIDE.sub(" ", plain_record(record).lower())
    text = _BRACKETED.sub("", text)
    text = _TOLD.sub(lambda told: f"0. [{told[1]}] {told[2]}" if told[1] else f"0. {told[2]}", text)
    text = re.sub(rf"{SEAT}(?=\s*{MOVE})", lambda mark: f" @{mark[1]} ", text)
    text = _NUMBER.sub(" ", re.sub(r"^\s*\.{2,}|[\s,;\[\]\"']+", " ", text))
    text = _MISSING_COLON.sub(":", re.sub(r" ?([:+]) ?", lambda joint: joint[1], text))
    text = re.sub(r"(raid:\S+)|\+", lambda match: match[1] or " ", text)
    words = re.findall(r"(?:@([0-9]{1,2}) +)?([^ ]+)", text)
    return [(f"[{seat}] " if seat else "") + (word.rstrip(".!?#") or word) for seat, word in words]


def parse_typed(rules: Rules, text: str) -> Move:
    """One move as it is typed at a prompt, where `4 6` is r4c6 and spaces may stand for `:` and `+`."""
    spaced = re.sub(r"(?<=[一-鿿])(?=[0-9])|(?<=[0-9])(?=[一-鿿])", " ", plain(text).lower())
    cells = re.sub(r"(?<!\w)r?([0-9]{1,2})(?:[ ,]+c?| ?c ?)([0-9]{1,2})\b", r"r\1c\2", spaced)
    first, *others = [word.rpartition(" ")[2] for word in split_record(cells)] or [text.strip()]
    if first.startswith("raid:"):
        first = "+".join([first, *others])
    elif len(others) == 1 and others[0] in SUIT_NAMES:
        first = f"{first}:{others[0]}"
    elif others:
        raise Unreadable("{text} is not one move", text=quoted(text))
    return parse_move(rules, first)
