"""Answers that need no search. They hold whatever anyone plays, so for every side.

The proof checker works these out again at the leaves of a strategy. Each rule returns None where it
does not apply, and otherwise its reasons, lazily, since most callers want only the verdict.
"""

from collections.abc import Iterable
from functools import lru_cache
from itertools import chain

from ...game.position import Position
from ...game.properties import Property, needs
from ...game.question import Question
from ...game.reasons import legality, seats
from ...game.rules import Rules
from ..answer import Reason
from .bounds import cannot_be_stuck, idle_turns, lasting, only, room, turns_before, turns_left
from .dead_lines import live_lines
from .line_reasons import line_reasons

Reasons = Iterable[Reason] | None

#: How many turns ahead the rules below look for a seat's last placement.
LOOKAHEAD = 6


def hopeless(position: Position, question: Question) -> tuple[Reason, ...] | None:
    """Why the goal cannot come about even if everyone helps; None if that takes a search to tell."""
    reasons = _obstacle(position, question)
    return None if reasons is None else tuple(reasons)


def is_hopeless(position: Position, question: Question) -> bool:
    """Whether `hopeless` has reasons."""
    return _obstacle(position, question) is not None


def is_inevitable(position: Position, question: Question) -> bool:
    """Whether the goal holds, or will in time even if no one helps.

    A seat that cannot be revived for ever is out once it has used its room and its revival. While it
    is in play with a piece in hand, only a win can end the game, so no seat may be able to win first.
    """
    if (settled := question.settled(position)) is not None:
        return settled
    seat = question.player
    if question.goal == "win" or not position.rules.has(Property.STUCK_IS_DOOMED):
        return False
    idle = idle_turns(position, seat)
    least = room(position, seat) + idle + 1
    for turns in range(least, min(LOOKAHEAD, turns_left(question)) + 1):
        placements = room(lasting(position, seat, turns), seat)
        if placements < position.hand(seat) and placements + idle < turns and _no_win(position, seat, turns):
            return True
    return False


def _no_win(position: Position, player: int, turn: int) -> bool:
    """Whether no seat can win before the player's `turn`-th turn from now."""
    return all(
        is_hopeless(position, Question("win", seat, frozenset(), turns_before(position, seat, player, turn)))
        for seat in position.rules.seats
    )


def _obstacle(position: Position, question: Question) -> Reasons:
    if (settled := question.settled(position)) is not None:
        return None if settled else [_failure(position, question)]
    if not position.rules.has(Property.ORDINARY_TURNS):
        return None
    seat, turns = question.player, turns_left(question)
    if question.goal == "eliminated":
        return _never_out(position, seat, turns)
    if seat in position.doomed and (position.turn == seat or not position.can_be_revived(seat)):
        return [Reason(seats.DOOMED, seat=seat)]
    return _never_wins(position, seat, turns)


def _never_out(position: Position, seat: int, turns: int) -> Reasons:
    if position.rules.has(Property.PIECES_STAY):
        return [Reason(seats.NOBODY_LEAVES)]
    return _stays_in_play(position, seat, turns) or _keeps_a_piece(position, seat, turns)


def _never_wins(position: Position, seat: int, turns: int) -> Reasons:
    """No placement of its own wins and, where outlasting the others would, one of them stays in play."""
    reasons = _lines_broken(position, seat, turns) or _hand_too_full(position, seat, turns)
    if reasons is None or position.rules.has(Property.ONLY_PLACING_WINS):
        return reasons
    for rival in position.rules.seats:
        own_turns = turns_before(position, rival, seat, turns + 1)
        if rival != seat and position.in_play(rival) and (stays := _never_out(position, rival, own_turns)):
            return chain(reasons, [Reason(seats.CANNOT_OUTLAST, seat=seat, rival=rival)], stays)
    return None


def _failure(position: Position, question: Question) -> Reason:
    if position.winner is not None:
        return Reason(seats.WON, seat=position.winner)
    if position.is_over:
        return Reason(legality.OVER_AND_UNWON)
    return Reason(seats.GONE if question.player in position.gone else seats.NO_TURN, seat=question.player)


@needs(Property.LINE_WINS | Property.HANDS_SHRINK)
def _lines_broken(position: Position, seat: int, turns: int) -> Reasons:
    """Every line is broken by the seat's own pieces, or by pieces that outlast its last placement."""
    return None if any(live_lines(position, seat, turns)) else line_reasons(position, seat, turns)


@needs(Property.EMPTY_HAND_WINS)
def _hand_too_full(position: Position, seat: int, turns: int) -> Reasons:
    """A turn takes at most one piece from a hand, and all of them must fit on the board at once.

    Where seats retreat any piece may move, but for the seat's own if it has no turn to spare.
    """
    hand = position.hand(seat)
    if hand > turns:
        return [Reason(seats.HAND_TOO_LARGE, seat=seat, hand=hand, turns=turns)]
    may_take_back = not position.rules.has(Property.HANDS_SHRINK)
    if may_take_back and hand < turns:
        short, kind = _never_fit(position.rules), seats.NO_ROOM
    else:
        if may_take_back:
            standing = only(position, position.cells(seat))
        else:
            standing = lasting(position, seat, min(turns, hand + idle_turns(position, seat)))
        short = hand - room(standing, seat)
        kind = seats.NO_ROOM_BESIDE if standing.occupied else seats.NO_ROOM
    if short > 0:
        return [Reason(kind, seat=seat, hand=hand, short=short)]
    return None


@lru_cache(maxsize=64)
def _never_fit(rules: Rules) -> int:
    """How many of a seat's pieces have no room even on an empty board."""
    return rules.pieces - room(Position.start(rules), 1)


@needs(Property.STUCK_IS_DOOMED)
def _stays_in_play(position: Position, seat: int, turns: int) -> Reasons:
    """A seat is only doomed by being stuck while it is active."""
    rules = position.rules
    if seat in position.doomed:
        return None
    if not position.hand(seat):
        return [Reason(seats.EMPTY_HAND, seat=seat)]
    if not turns and not rules.dooms_when_blocked:
        return [Reason(seats.NO_TURN_TO_DROP_OUT, seat=seat)]
    if seat in position.revived and turns == 1:
        return [Reason(seats.REVIVED, seat=seat)]
    if cannot_be_stuck(position, seat, turns + rules.dooms_when_blocked):
        return _too_open(position, seat)
    return None


@needs(Property.STUCK_RETREATS)
def _keeps_a_piece(position: Position, seat: int, turns: int) -> Reasons:
    """A seat that retreats is gone only when it is stuck and then has no piece on the board.

    It takes back at most one piece a turn, and another seat raids only after its take-backs.
    """
    if not turns:
        return [Reason(seats.NO_TURN_TO_LEAVE, seat=seat)]
    placed = 0
    while placed < min(turns, LOOKAHEAD) and cannot_be_stuck(position, seat, placed + 1):
        placed += 1
    if placed == turns:
        return _too_open(position, seat)
    raids = sum(
        (turns_before(position, other, seat, turns) + position.streak[other - 1])
        // (position.rules.raid_after + 1)
        for other in position.rules.seats
        if other != seat
    )
    standing, lifted = position.cells(seat).bit_count(), turns - placed + position.rules.raid_size * raids
    if standing + placed <= lifted:
        return None
    kind = seats.TOO_MANY_TO_COME if placed else seats.TOO_MANY_TO_LIFT
    return [Reason(kind, seat=seat, down=standing, more=placed, lifted=lifted)]


def _too_open(position: Position, seat: int) -> Iterable[Reason]:
    count = sum(cells.bit_count() for cells in position.open_cells(seat))
    yield Reason(seats.TOO_OPEN, seat=seat, placements=count)
