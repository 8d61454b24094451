"""Reading positions, playing moves, and making questions."""

import io
import os
from collections.abc import Iterable, Iterator
from typing import Any, BinaryIO

from ..formats.entry import Entry
from ..formats.record import replay
from ..formats.setup import Setup, asked_setup, build_setup
from ..game.errors import HuandokuError, Unreadable
from ..game.moves import Move
from ..game.position import Position
from ..game.question import Goal, Question
from .parameters import File, reading

Side = str | Iterable[int]


def parse(text: str = "", /, **keys: Any) -> Position:
    """The one position in a text of any format, or the empty board, with `keys` as by --set."""
    return parse_setup(text, **keys).position


def parse_setup(text: str = "", /, *, ply: int | None = None, **keys: Any) -> Setup:
    """Like `parse`, with the position's record, names and question. `ply` is as by --ply."""
    if not text:
        return build_setup(Entry(), overrides=keys, ply=ply)
    stream = io.BytesIO(text.encode(errors="replace"))
    first, *others = _raising(read_setups(stream, ply=ply, encoding="utf-8", **keys))
    if others:
        raise Unreadable("the text holds {count:,} positions, not one", count=len(others) + 1)
    return first


def read(path: File, /, *, encoding: str | None = None, **keys: Any) -> Iterator[Position]:
    """Each position in a file, with `keys` as by --set and `encoding` as by --encoding."""
    return (setup.position for setup in _raising(read_setups(path, encoding=encoding, **keys)))


def read_setups(
    file: File | BinaryIO, /, *, ply: int | None = None, encoding: str | None = None, **keys: Any
) -> Iterator[Setup | HuandokuError]:
    """Each position in a file or a stream, with its record, names and question, or else its error."""
    from ..formats.reader import read_entries

    name = os.fspath(file) if isinstance(file, str | os.PathLike) else str(getattr(file, "name", "text"))
    with reading(file) as stream:
        for entry in read_entries(stream, name, overrides=keys, encoding=encoding):
            try:
                yield build_setup(entry, overrides=keys, ply=ply)
            except HuandokuError as error:
                yield error


def play(position: Position, moves: Move | str | Iterable[Move | str]) -> Position:
    """The position after a move or several. Raises Illegal, with the rule that one of them breaks."""
    if not isinstance(moves, Iterable):
        raise Unreadable("{given!r:.40} is not a move, a record or a list of moves", given=moves)
    return replay(position, str(moves) if isinstance(moves, Move | str) else map(str, moves))[0]


def question(
    position: Position,
    goal: Goal = "win",
    player: int | None = None,
    *,
    side: Side = "everyone",
    within: int | None = None,
) -> Question:
    """A question that fits the position. The player is by default the seat to move."""
    player = position.turn if player is None else player
    asked = asked_setup(position.rules, goal=goal, player=player, side=side, within=within)
    return asked.question(asked.goal or "win", "everyone")


def _raising(setups: Iterable[Setup | HuandokuError]) -> Iterator[Setup]:
    for setup in setups:
        if isinstance(setup, HuandokuError):
            raise setup
        yield setup
