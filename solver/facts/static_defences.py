"""Static defences: the seats against the side need no strategy spelt out, only a rule to follow."""

from functools import lru_cache

from ...game.geometry import Geometry, cells_of
from ...game.position import Position
from ...game.properties import Property, needs
from ...game.question import Question
from .bounds import FOREVER, last_placing_turn, peers_of, turns_before, turns_left
from .dead_lines import live_lines, useful_cells
from .positional import limits_never_bind


def is_held_off(position: Position, question: Question) -> bool:
    """Whether the seats against the side can keep the goal from coming about by one of the rules below."""
    return not position.rules.suits and is_held_off_on_cells(position, question)


def is_held_off_on_cells(position: Position, question: Question) -> bool:
    """The same, for a position in which any piece in a hand may go on any cell that is open to its seat."""
    if question.goal == "eliminated":
        return bool(_has_cells_to_itself(position, question))
    return bool(_is_outweighed(position, question) or _blockers_hold_out(position, question))


@needs(Property.HANDS_SHRINK)
def _has_cells_to_itself(position: Position, question: Question) -> bool:
    """The player resists, and has enough cells that the other seats' own pieces close to them for good."""
    rules, player = position.rules, question.player
    if player in question.side or not position.in_play(player):
        return False
    private = max(position.open_cells(player))
    for seat in rules.seats:
        if seat != player and seat not in position.gone and position.hand(seat):
            private &= rules.geometry.full(position.cells(seat), rules.number_limit)
    return _reserved(position, player, private, turns_left(question) + rules.dooms_when_blocked) is not None


@needs(Property.WIN_NEEDS_LINE | Property.PIECES_STAY)
def _is_outweighed(position: Position, question: Question) -> bool:
    """The Erdős–Selfridge test, where any seat may take any empty cell.

    A live line weighs 1 when it is whole, and half as much for each piece that it lacks. An opponent
    who takes the heaviest cell takes away as much weight as the player's next piece can add.
    """
    rules, player = position.rules, question.player
    opponents = set(rules.seats) - question.side - {player}
    if not opponents or not limits_never_bind(rules):
        return False
    lines, whole = live_lines(position, player, turns_left(question)), 1 << rules.longest_line
    weight = sum(whole >> (line & ~position.cells(player)).bit_count() for line in lines)
    return weight * (1 if position.turn in opponents else 2) < whole


@needs(Property.WIN_NEEDS_LINE | Property.STUCK_IS_DOOMED)
def _blockers_hold_out(position: Position, question: Question) -> bool:
    """Every live line is blocked, and no other seat need be cleared until it is too late to matter.

    Each of them is against the player, and reserves cells for its placements until then: cells that do
    not close one another, and that the player cannot take without breaking its last line.
    """
    rules, player = position.rules, question.player
    others = position.rivals(player)
    if any(seat in question.side or seat in position.doomed for seat in others):
        return False
    foreign, turns, lines = position.occupied & ~position.cells(player), turns_left(question), []
    for line in live_lines(position, player, turns):
        if not line & foreign:
            return False
        lines.append(line)
    if (last := last_placing_turn(position, player, turns)) >= FOREVER:
        return False
    # By this turn the player must have begun to fill cells that have come free.
    in_time = last + 1 - min(((line & foreign).bit_count() for line in lines), default=last)
    taken = useful_cells(position, player, lines, turns)
    for seat in others:
        # Being stuck on the last of these turns does no harm, unless that dooms a seat before the turn.
        needed = turns_before(position, seat, player, in_time) - (not rules.dooms_when_blocked)
        if (cells := _reserved(position, seat, max(position.open_cells(seat)) & ~taken, needed)) is None:
            return False
        taken |= cells
    return True


def _reserved(position: Position, seat: int, free: int, turns: int) -> int | None:
    """Free cells that do not close one another, for so many turns of the seat; None if none are found."""
    return _apart(position.rules.geometry, free, min(turns, position.hand(seat)))


@lru_cache(maxsize=4096)
def _apart(geometry: Geometry, free: int, count: int) -> int | None:
    peers, reserved = peers_of(geometry), 0
    for _ in range(count):
        if not free:
            return None
        _, cell = min(((free & peers[cell]).bit_count(), cell) for cell in cells_of(free))
        reserved |= 1 << cell
        free &= ~reserved & ~peers[cell]
    return reserved
