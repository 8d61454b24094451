"""Which winning lines a seat can no longer complete, and what breaks each.

Seats do not retreat where lines win, so a seat's own pieces stay for as long as it can win.
"""

from collections import defaultdict
from collections.abc import Iterator
from typing import Literal, NamedTuple

from ...game.geometry import cells_of
from ...game.position import Position
from ...game.words import counted, listed
from ..answer import Reason
from .words import line_name, named


class Break(NamedTuple):
    """What breaks a line, and the pieces that do it."""

    cause: Literal["far", "suit-twice", "limit", "taken", "no-suit"]
    pieces: int = 0


def own_break(position: Position, seat: int, line: int, placements: int) -> Break | None:
    """How the seat's own pieces, or having only so many placements left, break a line."""
    rules, own = position.rules, position.cells(seat)
    if (line & ~own).bit_count() > placements:
        return Break("far")
    for same in position.suit_cells if rules.suits else ():
        if (twice := line & own & same).bit_count() > 1:
            return Break("suit-twice", twice)
    for cell in cells_of(line & ~own):
        for kind, _, cells in rules.geometry.units_at[cell]:
            if ((own | line) & cells).bit_count() > rules.number_limit[kind]:
                return Break("limit", own & cells & ~line)
    return None


def lasting_break(standing: Position, by_suit: tuple[int, ...], seat: int, line: int) -> Break | None:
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
    return Break("no-suit", held) if fillable != missing or suits < missing.bit_count() else None


def line_reasons(
    position: Position, seat: int, breaks: dict[int, Break], placements: int
) -> Iterator[Reason]:
    """A heading, then one reason for each cause, with all the lines that it breaks."""
    total = len(breaks)
    yield Reason(
        f"each of seat {seat}'s {total} lines is broken" if total > 1 else f"seat {seat}'s one line is broken"
    )
    grouped = defaultdict(list)
    for line, broken in breaks.items():
        grouped[broken].append(line)
    for broken, lines in sorted(grouped.items(), key=lambda item: -len(item[1])):
        names = listed([line_name(position.rules, line) for line in lines], most=6)
        cause = _cause(position, seat, broken, placements)
        yield Reason(
            f"{'line' if len(lines) == 1 else 'lines'} {names}: {cause}", tuple(cells_of(broken.pieces))
        )


def _cause(position: Position, seat: int, broken: Break, placements: int) -> str:
    where = named(position.rules, cells_of(broken.pieces))
    match broken.cause:
        case "far":
            return f"seat {seat} can place at most {counted(placements, 'more piece')}, which is too few"
        case "suit-twice":
            return f"seat {seat}'s pieces on {where} are of one suit"
        case "limit":
            return f"with its own {where}, seat {seat} would have too many in a row, column or box"
        case "taken":
            owner = next(other for other in position.rules.seats if position.cells(other) & broken.pieces)
            stays = "never leaves" if position.rules.stuck == "end" else "cannot leave in time"
            return f"seat {owner}'s piece on {where} {stays}"
        case "no-suit":
            return f"the suits that seat {seat} holds and may place there cannot all differ"
