"""Why the defence cannot take a cell that the player needs, as the board stands."""

from collections.abc import Iterator

from ...game.geometry import cells_of
from ...game.message import Message
from ...game.position import Position
from ...game.properties import Property
from ...game.question import Question
from ...game.reasons import points as kinds
from ...game.threats import threats
from ..facts.bounds import seats_before
from ..facts.tactics import keeps_one_open


def defenders_before(position: Position, question: Question) -> list[int]:
    """The defenders that move before the player does."""
    return [seat for seat in seats_before(position, question.player) if seat not in question.side]


def takers(position: Position, question: Question, cells: int) -> list[int]:
    """Those of them that have a placement on one of these cells."""
    defenders = defenders_before(position, question)
    return [seat for seat in defenders if position.in_play(seat) and position.placeable(seat) & cells]


def why_not_stopped(position: Position, question: Question, cells: int) -> Iterator[Message]:
    """What the defence can do about the player's winning cells, in a position where the goal holds."""
    rules, player = position.rules, question.player
    if not defenders_before(position, question):
        return
    if seats := takers(position, question, cells):
        yield Message(kinds.TOO_FEW_TAKERS, seats=seats)
    elif cells.bit_count() > 1:
        yield Message(kinds.NO_TAKER_OF_ANY)
    else:
        yield no_taker(position, question, next(cells_of(cells)))
        may_be_shut = rules.suits and rules.has(Property.HANDS_SHRINK)
        if may_be_shut and keeps_one_open(position, player, threats(position, player)):
            yield Message(kinds.NO_SHUTTING)


def no_taker(position: Position, question: Question, cell: int) -> Message:
    """What bars each defender from an empty cell that none of them can take."""
    bars = _bars(position, set(defenders_before(position, question)), cell)
    return Message(kinds.NO_TAKER, place=position.rules.geometry.name(cell), bars=bars)


def _bars(position: Position, seats: set[int], cell: int) -> Iterator[Message]:
    """Each seat is named once, and the unit that bars the most comes first."""
    rules = position.rules
    at_limit = {
        unit: {
            s for s in seats if (position.cells(s) & unit.cells).bit_count() >= rules.number_limit[unit.kind]
        }
        for unit in rules.geometry.units_at[cell]
    }
    for unit in sorted(at_limit, key=lambda unit: -len(at_limit[unit])):
        if barred := at_limit[unit] & seats:
            yield Message(kinds.AT_LIMIT, seats=barred, count=rules.number_limit[unit.kind], unit=unit)
            seats = seats - barred
    doomed = seats & position.doomed
    empty_handed = {seat for seat in seats - doomed if not position.hand(seat)}
    others = {
        kinds.DROPPED_OUT: doomed,
        kinds.EMPTY_HANDED: empty_handed,
        kinds.NO_SUIT: seats - doomed - empty_handed,
    }
    yield from (Message(kind, seats=barred) for kind, barred in others.items() if barred)
