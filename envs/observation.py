"""All of a position, as one vector of zeros and ones."""

from collections.abc import Iterable
from math import prod

import numpy as np
from numpy.typing import NDArray

from ..game.rules import Rules
from .episode import Episode

_SETS_OF_SEATS = ("turn", "doomed", "revived", "gone", "spent", "winner", "observer")


def shapes(rules: Rules) -> dict[str, tuple[int, ...]]:
    """The parts of the vector in order, each with its shape."""
    board = rules.rows, rules.columns
    return {
        "seats": (rules.players, *board),
        "suits": (len(rules.kinds), *board),
        "playable": board,
        "picks": board,
        **dict.fromkeys(_SETS_OF_SEATS, (rules.players,)),
        "streak": (rules.players, rules.raid_after + 1),
    }


def size(rules: Rules) -> int:
    """The length of the vector."""
    return sum(map(prod, shapes(rules).values()))


def split(rules: Rules, vector: NDArray[np.generic]) -> dict[str, NDArray[np.generic]]:
    """The parts of a vector by name, as views of it."""
    parts, start = {}, 0
    for name, shape in shapes(rules).items():
        parts[name] = vector[start : start + prod(shape)].reshape(shape)
        start += prod(shape)
    return parts


def observe(episode: Episode, seat: int | None) -> NDArray[np.int8]:
    """The vector that a seat sees, or with None an onlooker. Only the part `observer` differs."""
    position = episode.position
    rules = position.rules
    planes = *position.seat_cells, *position.suit_cells, rules.playable, episode.picked
    statuses = position.doomed, position.revived, position.gone, position.spent
    sets = {None if position.is_over else position.turn}, *statuses, {position.winner}, {seat}
    flags = [each in seats for seats in sets for each in rules.seats]
    flags += [streak == count for streak in position.streak for count in range(rules.raid_after + 1)]
    return np.concatenate([_bits(planes, rules.geometry.size), flags], dtype=np.int8)


def _bits(planes: Iterable[int], cells: int) -> NDArray[np.uint8]:
    """Sets of cells one after another, with an item for each cell."""
    width = (cells + 7) // 8
    packed = np.frombuffer(b"".join(plane.to_bytes(width, "little") for plane in planes), np.uint8)
    return np.unpackbits(packed.reshape(-1, width), axis=1, count=cells, bitorder="little").ravel()
