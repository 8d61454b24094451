"""Cells, lines and limits as arguments of a reason."""

from collections.abc import Iterable, Sequence

from ...encodings.limits import Limit
from ...game.geometry import cells_of
from ...game.message import Message
from ...game.reasons import cores
from ...game.rules import Rules


def named(rules: Rules, cells: Iterable[int]) -> tuple[str, ...]:
    """The names of some cells."""
    return tuple(map(rules.geometry.name, cells))


def line_name(rules: Rules, line: int) -> str:
    """A straight run by its two ends, r2c3-r4c5, and any other line by its cells: r1c1+r1c2+r2c2."""
    cells = list(cells_of(line))
    if rules.geometry.is_run(line):
        return "-".join(map(rules.geometry.name, dict.fromkeys((cells[0], cells[-1]))))
    return "+".join(map(rules.geometry.name, cells))


def stated(rules: Rules, limits: Sequence[Limit]) -> Message:
    """Limits that differ only in their units, as one clause."""
    seat, suit, unit, most = limits[0]
    if rules.suits and suit is not None:
        pieces = Message(cores.SUIT_PIECES, count=most, suit=rules.suits[suit])
    else:
        pieces = Message(cores.PIECES, count=most)
    if unit is None:
        return Message(cores.OWNS, seat=seat, pieces=pieces)
    units = sorted(limit.unit for limit in limits if limit.unit)
    return Message(cores.SEAT_LIMIT if seat else cores.SHARED_LIMIT, seat=seat, pieces=pieces, units=units)
