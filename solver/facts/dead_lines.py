"""Which winning lines a seat can no longer complete, and what breaks each.

Seats do not retreat where lines win, so a seat's own pieces stay for as long as it can win.
"""

from collections.abc import Iterator
from functools import lru_cache
from typing import Literal, NamedTuple

from ...game.geometry import cells_of
from ...game.position import Position
from ...game.properties import Property
from ...game.rules import Rules
from .bounds import last_placing_turn, lasting


class Break(NamedTuple):
    """What breaks a line, and the pieces that do it, or the cell that is closed."""

    cause: Literal["far", "suit-twice", "limit", "taken", "closed", "no-suit"]
    cells: int = 0
    #: Which of the number limits it is.
    unit_kind: int = 0


def live_lines(position: Position, seat: int, turns: int) -> Iterator[int]:
    """The lines that nothing is sure to keep the seat from within so many turns, the open ones first."""
    if not (lines := _spared(position.rules, *_own(position, seat), most_placements(position, seat, turns))):
        return
    by_suit, blocked = position.open_cells(seat), []
    for line in lines:
        if _lasting_break(position, by_suit, seat, line):
            blocked.append(line)
        else:
            yield line
    if blocked and not position.rules.has(Property.PIECES_STAY):
        standing = _standing(position, seat, turns)
        by_suit = standing.open_cells(seat)
        yield from (line for line in blocked if not _lasting_break(standing, by_suit, seat, line))


def most_placements(position: Position, seat: int, turns: int) -> int:
    """A bound on the seat's placements within so many turns."""
    rules, most = position.rules, min(turns, position.hand(seat))
    if not rules.has(Property.PIECES_STAY):
        return most
    empty = position.empty.bit_count()  # every turn fills a cell
    return min(most, (empty - (seat - position.turn) % rules.players + rules.players - 1) // rules.players)


def useful_cells(position: Position, seat: int, lines: list[int], turns: int) -> int:
    """The cells on which the seat can place and still have one of these lines."""
    rules, own = position.rules, position.cells(seat)
    placements, useful = most_placements(position, seat, turns), 0
    for line in lines:
        useful |= line
        if (line & ~own).bit_count() < placements:
            useful |= ~rules.geometry.full(own | line, rules.number_limit)
    return useful & ~rules.geometry.full(own, rules.number_limit)


def _own(position: Position, seat: int) -> tuple[int, tuple[int, ...]]:
    """The seat's cells, and those of them that each suit has."""
    own = position.cells(seat)
    return own, tuple([own & same for same in position.suit_cells]) if position.rules.suits else ()


def _standing(position: Position, seat: int, turns: int) -> Position:
    return lasting(position, seat, last_placing_turn(position, seat, turns))


@lru_cache(maxsize=4096)
def _spared(rules: Rules, own: int, suits: tuple[int, ...], placements: int) -> tuple[int, ...]:
    shut = rules.geometry.full(own, rules.number_limit) & ~own
    unshut = (line for line in rules.lines if not line & shut)
    return tuple(line for line in unshut if not _own_break(rules, own, suits, placements, line))


def _own_break(rules: Rules, own: int, suits: tuple[int, ...], placements: int, line: int) -> Break | None:
    """How a seat's own pieces, or having only so many placements left, break a line."""
    if (line & ~own).bit_count() > placements:
        return Break("far")
    for same in suits:
        if (twice := line & same).bit_count() > 1:
            return Break("suit-twice", twice)
    for cell in cells_of(line & ~own):
        for kind, _, cells in rules.geometry.units_at[cell]:
            if ((own | line) & cells).bit_count() > rules.number_limit[kind]:
                return Break("limit", own & cells & ~line, kind)
    return None


def _lasting_break(standing: Position, by_suit: tuple[int, ...], seat: int, line: int) -> Break | None:
    """How pieces that stay break a line. `by_suit` is the seat's open cells among them."""
    held = line & standing.cells(seat)
    if taken := line & standing.occupied & ~held:
        return Break("taken", taken & -taken)
    if not standing.rules.suits:
        return None
    missing, fillable, suits = line & ~held, 0, 0
    for cells, same in zip(by_suit, standing.suit_cells, strict=True):
        if cells & missing and not same & held:
            fillable, suits = fillable | cells & missing, suits + 1
    if closed := missing & ~fillable:
        return Break("closed", closed & -closed)
    return Break("no-suit", held) if suits < missing.bit_count() else None


def line_breaks(position: Position, seat: int, turns: int) -> dict[int, Break | None]:
    """What keeps the seat from each line for so many turns; None for a live one."""
    rules, placements = position.rules, most_placements(position, seat, turns)
    own, standing = _own(position, seat), _standing(position, seat, turns)
    by_suit = standing.open_cells(seat)
    return {
        line: _own_break(rules, *own, placements, line) or _lasting_break(standing, by_suit, seat, line)
        for line in rules.lines
    }
