"""Positions and questions as keys and as text, in a form that reads back the same."""

import json
import re
from collections.abc import Mapping
from functools import lru_cache
from typing import TYPE_CHECKING, Any

from ..game.position import Position
from ..game.presets import PRESETS, preset
from ..game.question import Question
from ..game.reach import Reach
from ..game.rules import SUIT_LETTERS, Rules
from .encoding import reads_back
from .grid import rules_of
from .keys import REMARKS, STATUSES, read_keys
from .spelling import plain

if TYPE_CHECKING:
    from .setup import Setup


def rules_keys(rules: Rules) -> dict[str, Any]:
    """The nearest game and size, the number of players, and the settings that differ from that preset."""
    game, size = _nearest_preset(rules)
    changes = _changes(rules, game, size)
    listed = {key: list(value) if isinstance(value, tuple) else value for key, value in changes.items()}
    return {"game": game, "size": size, "players": rules.players} | listed


def position_keys(position: Position) -> dict[str, Any]:
    """A position as the keys of a JSON object."""
    keys = rules_keys(position.rules) | {"turn": position.turn}
    keys |= {status: sorted(seats) for status in STATUSES if (seats := getattr(position, status))}
    if any(position.streak):
        keys["streak"] = list(position.streak)
    return keys | {"board": board_rows(position)}


def question_keys(question: Question | Reach) -> dict[str, Any]:
    """A question as the keys of a JSON object."""
    if isinstance(question, Reach):
        always = question.always and question.always.text
        given = {
            "where": question.where.text,
            "always": always,
            "side": sorted(question.side),
            "depth": question.within,
        }
        return {key: value for key, value in given.items() if value is not None}
    keys = {"goal": question.goal, "player": question.player, "side": sorted(question.side)}
    return keys if question.within is None else keys | {"within": question.within}


def setup_keys(setup: "Setup") -> dict[str, Any]:
    """The position after the record, with whichever other keys were given."""

    def given(*keys: str) -> dict[str, Any]:
        values = {key: getattr(setup, key) for key in keys}
        return {k: list(v) if isinstance(v, tuple) else v for k, v in values.items() if v is not None}

    asked = given("goal", "player", "side", "within", "depth", "key") | setup.conditions
    return given("id", "note") | position_keys(setup.position) | given("names") | asked


def position_text(position: Position) -> str:
    """A position as header lines and a grid."""
    return keys_text(position_keys(position))


def keys_text(keys: Mapping[str, Any], encoding: str = "utf-8") -> str:
    """The text form of a position's keys: a header line for each, then the board. No final line end.

    A value that would not read back from a file in this encoding is written as JSON, with escapes.
    """
    lines = []
    for key, value in keys.items():
        if key != "board":
            text = _value_text(key, value)
            is_safe = text.isascii() or reads_back(text, encoding)
            lines.append(f"{key}: {text if is_safe else json.dumps(value)}")
    if "board" in keys:
        box = (1, 1) if keys.get("regions") else rules_of(read_keys(keys)).box
        lines += _grid_lines([row.split() for row in keys["board"]], box)
    return "\n".join(lines)


def board_rows(position: Position) -> list[str]:
    """The rows of the board, as the `board` key has them."""
    rules = position.rules
    letters = [SUIT_LETTERS[suit] for suit in rules.suits] or [""]
    signs = ["."] * rules.geometry.size
    for cell, (seat, suit) in position.pieces().items():
        signs[cell] = f"{seat}{letters[suit]}"
    return [" ".join(signs[start : start + rules.columns]) for start in range(0, len(signs), rules.columns)]


@lru_cache(maxsize=64)
def _nearest_preset(rules: Rules) -> tuple[str, int]:
    # The large Sudokus stand only for themselves, so that any other rule set is always written the same.
    sudokus = {4, 6, 9} | ({rules.rows} if rules.rows == rules.columns == rules.pieces else set())
    named = [
        (game, size) for game in PRESETS for size in PRESETS[game] if game != "simple" or size in sudokus
    ]
    return min(named, key=lambda name: len(_changes(rules, *name).keys() - {"players"}))


@lru_cache(maxsize=256)
def _changes(rules: Rules, game: str, size: int) -> Mapping[str, Any]:
    usual = preset(game, size).settings()
    return {key: value for key, value in rules.settings().items() if value != usual.get(key)}


def _value_text(key: str, value: Any) -> str:
    if key == "names" and len(value) > 1 and all(re.fullmatch(r"\w[\w .'-]*", name) for name in value):
        return ", ".join(value)
    if key in (*REMARKS, "names"):
        bare = isinstance(value, str) and value.isprintable() and value == plain(value).strip(" ,;")
        if bare and not re.search(r'^"|^$|\s#\s', value):
            return str(value)
        text = json.dumps(value, ensure_ascii=False)
        return text if text.isprintable() else json.dumps(value)
    if isinstance(value, list):
        return " ".join(map(str, value)) or ("nobody" if key == "side" else "none")
    return str(value)


def _grid_lines(rows: list[list[str]], box: tuple[int, int]) -> list[str]:
    width = max(len(sign) for row in rows for sign in row)
    height, across = (len(rows), len(rows[0])) if box == (1, 1) else box
    lines = []
    for number, row in enumerate(rows):
        signs = [sign.ljust(width) for sign in row]
        line = " | ".join(" ".join(signs[start : start + across]) for start in range(0, len(row), across))
        if number and number % height == 0:
            lines.append(re.sub(r"[^|]", "-", line).replace("|", "+") if "|" in line else "=" * len(line))
        lines.append(line.rstrip())
    return lines
