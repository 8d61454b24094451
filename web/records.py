"""A whole game, between the page and a record: its main line, its side lines and its computer seats."""

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from ..formats import record
from ..formats.entry import MAX_BYTES
from ..formats.setup import Setup
from ..formats.spelling import quoted
from ..formats.writer import keys_text, setup_keys
from ..game.errors import HuandokuError, Refused, Unreadable
from ..game.position import Position
from ..solver.players.strengths import strength_names
from .lines import GameLine, asked_about, check_length, plies
from .messages import Json, field

PERSON = "person"


def game_json(setup: Setup) -> Json:
    """What the page needs to begin a game. Raises HuandokuError."""
    check_length(len(setup.record))
    return {
        "keys": setup_keys(replace(setup, position=setup.start)),
        "plies": plies(setup.start, setup.record),
        "sideLines": _side_lines(setup),
        "computers": computer_seats(setup),
    }


def record_text(main_line: GameLine, body: Json) -> str:
    """The record of a request's game, with its question. Raises HuandokuError unless it reads back."""
    start, body = main_line.start.position, {"question": {}, "computers": {}, "sideLines": []} | body
    setup = replace(asked_about(main_line, body), position=start, start=start, record=main_line.moves)
    keys = setup_keys(setup)
    if start == Position.start(start.rules):
        del keys["board"], keys["turn"]
    if computers := field(body, "computers", dict):
        keys["computers"] = " ".join(str(computers.get(str(seat), PERSON)) for seat in start.rules.seats)
    if main_line.moves:
        keys["moves"] = [move.text for move in main_line.moves]
    if side_lines := field(body, "sideLines", list):
        keys["side_lines"] = "; ".join(map(_side_line_text, side_lines))
    text = keys_text(keys) + "\n"
    if len(text.encode()) > MAX_BYTES:
        raise Refused("the game is too large for one record; delete some side lines")
    game_json(replace(setup, side_lines=keys.get("side_lines"), computers=keys.get("computers")))
    return text


def _side_line_text(line: Any) -> str:
    if not isinstance(line, dict):
        raise Unreadable("each side line must be an object")
    return " ".join([f"{field(line, 'shared', int) + 1}.", *map(str, field(line, "moves", list))])


def _side_lines(setup: Setup) -> list[Json]:
    """Each side line: how many moves it shares with the line before it, and the plies that follow those."""
    texts = _items(setup.side_lines, ";")
    if not texts:
        return []
    positions = [position for position, _ in setup.start.plies(setup.record)] + [setup.position]
    lines = []
    for number, text in enumerate(texts, 1):
        try:
            shared = _shared_moves(text, len(positions) - 1)
            played = list(record.plies(positions[shared], text))
            check_length(shared + len(played))
        except HuandokuError as error:
            raise Unreadable("side line {number}: {fault}", number=number, fault=error.message) from None
        lines.append({"shared": shared, "plies": plies(positions[shared], tuple(move for move, _ in played))})
        positions[shared + 1 :] = [position for _, position in played]
    return lines


def _shared_moves(text: str, length_before: int) -> int:
    found = re.match(r"([0-9]{1,7})\.", text)
    if not found or not 1 <= int(found[1]) <= length_before + 1:
        raise Unreadable(
            "{text} must start with a move number from 1 to {last}", text=quoted(text), last=length_before + 1
        )
    return int(found[1]) - 1


def computer_seats(setup: Setup) -> dict[int, str]:
    """The strength of each seat that a computer plays."""
    words, seats = [word.lower() for word in _items(setup.computers, r"[\s,]")], setup.start.rules.players
    if len(words) not in (0, seats):
        raise Unreadable(
            "computers needs one word for each of the {seats} seats, not {count}",
            seats=seats,
            count=len(words),
        )
    return {seat: strength_names(word)[0] for seat, word in enumerate(words, 1) if word != PERSON}


def _items(value: Any, separator: str) -> Sequence[str]:
    """A list, which text writes with separators."""
    if value is None or value == "none":
        return []
    items = value if isinstance(value, list) else re.split(separator, str(value))
    return [text for item in items if (text := str(item).strip())]
