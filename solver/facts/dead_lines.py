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
from .bounds import keeps_pieces, last_placing_turn, lasting, only, own_pieces


class Break(NamedTuple):
    """What breaks a line, and the pieces that do it, or the cell that is closed."""

    cause: Literal["far", "suit-twice", "limit", "taken", "closed", "no-suit"]
    cells: int = 0
    #: Which of the number limits it is.
    unit_kind: int = 0


def live_lines(position: Position, seat: int, turns: int) -> Iterator[int]:
    """The lines that nothing is sure to keep the seat from within so many turns, the open ones first."""
    rules, broken = position.rules, []
    if not (lines := _spared(rules, *own_pieces(position, seat), most_placements(position, seat, turns))):
        return
    by_suit, foreign = position.open_cells(seat), position.occupied & ~position.cells(seat)
    for line in lines:
        if line & foreign or _lasting_break(position, by_suit, seat, line):
            broken.append(line)
        else:
            yield line
    if broken and not rules.has(Property.PIECES_STAY):
        yield from _reopening(position, seat, last_placing_turn(position, seat, turns), broken)


def _reopening(position: Position, seat: int, turn: int, lines: list[int]) -> Iterator[int]:
    """The lines that are not broken by the pieces that last until the seat's `turn`-th turn.

    It is slow to tell whether a seat keeps its pieces, so each is looked at only once a line depends on it.
    """
    staying, unknown, unblocked = 0, position.occupied & ~position.cells(seat), []

    def look_at(cells: int) -> None:
        nonlocal staying, unknown
        for other, held in enumerate(position.seat_cells, 1):
            if held & cells & unknown:
                unknown &= ~held
                if keeps_pieces(position, other, seat, turn):
                    staying |= held

    for line in lines:
        if line & unknown and not line & staying:
            look_at(line)
        if line & staying:
            continue
        if position.rules.suits:
            unblocked.append(line)
        else:
            yield line
    if unblocked:  # any seat's pieces may close them by suit
        look_at(unknown)
        standing = only(position, staying | position.cells(seat))
        by_suit = standing.open_cells(seat)
        yield from (line for line in unblocked if not _lasting_break(standing, by_suit, seat, line))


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


def spared_lines(position: Position, seat: int) -> tuple[int, ...]:
    """The lines that the seat's own pieces and its hand leave it, whoever else stands on them."""
    return _spared(position.rules, *own_pieces(position, seat), position.hand(seat))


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
    own = own_pieces(position, seat)
    standing = lasting(position, seat, last_placing_turn(position, seat, turns))
    by_suit = standing.open_cells(seat)
    return {
        line: _own_break(rules, *own, placements, line) or _lasting_break(standing, by_suit, seat, line)
        for line in rules.lines
    }
