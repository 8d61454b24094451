"""What has become of a seat's lines, in the game's words."""

from collections import defaultdict
from collections.abc import Iterator
from typing import assert_never

from ...game.geometry import cells_of, union
from ...game.message import Message
from ...game.position import Position
from ...game.properties import Property
from ...game.reasons import lines as said
from ...game.rules import Rules
from ..answer import Reason
from .bounds import FOREVER
from .dead_lines import Break, line_breaks, most_placements
from .wording import line_name

#: So many lines are told what they wait for.
MOST_LINES = 6


def line_reasons(position: Position, seat: int, turns: int) -> Iterator[Reason]:
    """A heading, then each cause with all the lines that it rules out within so many turns."""
    rules, total = position.rules, len(position.rules.lines)
    if not total:
        yield Reason(said.NONE_FITS)
        return
    # A line that is broken for good is not blamed on the bound.
    for_good = line_breaks(position, seat, FOREVER)
    in_time = line_breaks(position, seat, turns) if turns < FOREVER else for_good
    grouped: dict[Break, list[int]] = defaultdict(list)
    live = []
    for line in rules.lines:
        if broken := for_good[line] or in_time[line]:
            grouped[broken].append(line)
        else:
            live.append(line)
    every = Message(said.EVERY_LINE if total > 1 else said.ONLY_LINE, seat=seat, total=total)
    if live:
        kind = said.SOME_LEFT if grouped else said.ALL_LEFT
        yield Reason(kind, cells_of(union(live)), seat=seat, total=total, lines=_named(rules, live))
    elif all(for_good.values()):
        yield Reason(said.ALL_OUT_OF_REACH if Break("far") in grouped else said.ALL_BROKEN, lines=every)
    else:
        yield Reason(said.ALL_TOO_LATE, lines=every, turns=turns)
    for line in live[:MOST_LINES]:
        if taken := tuple(cells_of(line & position.occupied & ~position.cells(seat))):
            pieces = [_piece(position, cell) for cell in taken]
            yield Reason(said.MUST_WAIT, taken, lines=_named(rules, [line]), pieces=pieces)
    for broken, lines in sorted(grouped.items(), key=lambda item: -len(item[1])):
        cause = _cause(position, seat, broken, lines, turns)
        yield Reason(said.RULED_OUT, cells_of(broken.cells), lines=_named(rules, lines), cause=cause)


def _named(rules: Rules, lines: list[int]) -> Message:
    return Message(said.NAMED, names=[line_name(rules, line) for line in lines])


def _piece(position: Position, cell: int) -> Message:
    owner = next(seat for seat in position.rules.seats if position.cells(seat) >> cell & 1)
    return Message(said.PIECE_ON, seat=owner, cell=position.rules.geometry.name(cell))


def _cause(position: Position, seat: int, broken: Break, lines: list[int], turns: int) -> Message:
    rules, places = position.rules, position.rules.geometry.names(broken.cells)
    match broken.cause:
        case "far":
            lacks = {(line & ~position.cells(seat)).bit_count() for line in lines}
            needs = Message(
                said.NEEDS_AT_LEAST if len(lacks) > 1 else said.NEEDS, seat=seat, count=min(lacks)
            )
            if (most := most_placements(position, seat, turns)) == position.hand(seat):
                return Message(said.HAND_TOO_SMALL, needs=needs, most=most)
            return Message(said.TOO_FEW_TURNS if most == turns else said.BOARD_FILLS, needs=needs, most=most)
        case "suit-twice":
            return Message(said.ONE_SUIT, seat=seat, places=places)
        case "limit":
            return Message(said.TOO_MANY[broken.unit_kind], seat=seat, places=places)
        case "taken":
            kind = said.NEVER_LEAVES if rules.has(Property.PIECES_STAY) else said.LEAVES_TOO_LATE
            return Message(kind, piece=_piece(position, broken.cells.bit_length() - 1))
        case "closed":
            return Message(said.SUIT_CLOSED, seat=seat, places=places)
        case "no-suit":
            return Message(said.SUITS_ALIKE, seat=seat)
        case _:
            assert_never(broken.cause)
