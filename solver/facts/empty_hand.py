"""Counts that show that a seat cannot empty its hand in time, whatever anyone plays."""

from collections import Counter
from typing import NamedTuple

from ...game.position import Position
from ...game.properties import Property, needs
from ...game.question import Question
from ...game.reasons import seats as said
from ..answer import Reason
from .bounds import cannot_be_stuck, only, turns_before
from .static import hopeless

#: The exact engines beat a guided search on a board of up to so many cells, or within so many turns.
SMALL, SOON = 36, 4


class Load(NamedTuple):
    """Pieces that stay where they are, and how many more each seat has to put beside them."""

    board: Position
    needs: dict[int, int]


def is_about_emptying(position: Position, question: Question) -> bool:
    """Whether the question asks for a win, in a game that is won by emptying the hand."""
    return question.goal == "win" and position.rules.has(Property.EMPTY_HAND_WINS)


def is_about_hands(position: Position, question: Question) -> bool:
    """Whether it asks for a win by emptying the hand, or to put out a seat that retreats."""
    return position.rules.has(Property.EMPTY_HAND_WINS if question.goal == "win" else Property.STUCK_RETREATS)


def needs_long_line(position: Position, question: Question) -> bool:
    """Whether it asks for a helped win in a large game of retreats, where one takes hundreds of plies."""
    rules = position.rules
    return (
        is_about_emptying(position, question)
        and rules.has(Property.STUCK_RETREATS)
        and rules.geometry.size > SMALL
        and question.within is None
        and question.is_cooperative(position)
    )


def finishes_first(position: Position, seat: int, other: int) -> bool:
    """Whether the seat would empty its hand before the other, if both placed on every turn."""
    turn, seats = position.turn, position.rules.players
    return (position.hand(seat), (seat - turn) % seats) < (position.hand(other), (other - turn) % seats)


def counting_bound(position: Position, question: Question) -> tuple[Reason, ...] | None:
    """Why the goal is out of reach: by the static facts, or because a rival or a full board comes first."""
    if (reasons := hopeless(position, question)) or question.goal != "win" or question.holds(position):
        return reasons
    return _outrun(position, question.player) or _crowded(position, question)


def load_at_win(position: Position, question: Question) -> Load:
    """A part of every board on which the player empties its hand in time; where pieces stay, all of it.

    Where they stay, each seat places on each of its turns. Where hands only shrink, the player's pieces
    leave only with the player. Elsewhere any piece may leave, but each of the player's that does costs it
    one more turn, so they all stay if it has no turn to spare.
    """
    rules, player = position.rules, question.player
    hand = position.hand(player)
    if rules.has(Property.PIECES_STAY):
        counts = {seat: turns_before(position, seat, player, hand) for seat in rules.seats}
        return Load(position, {seat: count for seat, count in (counts | {player: hand}).items() if count})
    may_move = not rules.has(Property.HANDS_SHRINK) and question.within != hand
    board = only(position, 0 if may_move else position.cells(player))
    return Load(board, {player: board.hand(player)})


@needs(Property.EMPTY_HAND_WINS)
def _outrun(position: Position, player: int) -> tuple[Reason, ...] | None:
    """Another seat places its last piece before the player can, and stays in play until then.

    A seat in play must place unless it is stuck, which is no help where that ends the game. Where a
    raid could refill its hand, no seat at all may get stuck.
    """
    rules = position.rules
    playing = [seat for seat in rules.seats if position.in_play(seat)]
    for rival in playing:
        if not finishes_first(position, rival, player):
            continue
        hand = position.hand(rival)
        race = Reason(said.OUTRUN, rival=rival, turns=hand, seat=player, own=position.hand(player))
        if rules.has(Property.PIECES_STAY):
            return (race,)
        if cannot_be_stuck(position, rival, hand) and (
            rules.has(Property.HANDS_SHRINK)
            or all(cannot_be_stuck(position, s, turns_before(position, s, rival, hand)) for s in playing)
        ):
            return (Reason(said.UNHINDERED, race=race),)
    return None


@needs(Property.WIN_NEEDS_EMPTY_HAND | Property.PIECES_STAY)
def _crowded(position: Position, question: Question) -> tuple[Reason, ...] | None:
    """The board must hold all that the seats place until the win."""
    rules = position.rules
    most = rules.playable.bit_count()
    if not rules.has(Property.PRIVATE_LIMITS):
        units = Counter(unit.kind for unit in rules.geometry.units)
        most = min(most, *(len(rules.suits) * units[kind] * rules.suit_limit[kind] for kind in units))
    pieces = position.occupied.bit_count() + sum(load_at_win(position, question).needs.values())
    if pieces <= most:
        return None
    return (Reason(said.CROWDED, seat=question.player, pieces=pieces, most=most),)
