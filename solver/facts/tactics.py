"""Facts that hold because of who is on which side: a win at hand, a threat, a forced reply.

Like the static facts, they rest on the plain rules alone, and the proof checker works them out again.
"""

from collections.abc import Iterator

from ...game.geometry import cells_of, union
from ...game.moves import Move, placement
from ...game.position import Position
from ...game.properties import Property, needs
from ...game.question import Question
from ...game.threats import one_short, threats
from .bounds import cannot_be_stuck, peers_of, seats_before, turns_left
from .dead_lines import live_lines, useful_cells


@needs(Property.ORDINARY_TURNS)
def wins_at_once(position: Position, question: Question, succeeds: bool) -> bool:
    """Whether the seat to move can win the game, and that would end the question in this way."""
    seat = position.turn
    reaches_goal = seat == question.player if question.goal == "win" else question.player in position.doomed
    return reaches_goal == succeeds and any(winning_cells(position, seat))


@needs(Property.HANDS_SHRINK)
def has_a_sure_threat(position: Position, question: Question, succeeds: bool) -> bool:
    """Whether a seat is sure to win on its next turn if the game lasts, and so ends the question this way."""
    rules, player = position.rules, question.player
    if question.goal == "eliminated":
        return not succeeds and player not in question.side and _is_unstoppable(position, player)
    if succeeds:
        return (
            player in question.side
            and question.within != 0
            and _is_unstoppable(position, player)
            and not any(_may_end_the_game(position, seat) for seat in seats_before(position, player))
        )
    return any(
        _is_unstoppable(position, seat)
        and not (player in seats_before(position, seat) and _may_win(position, player))
        for seat in rules.seats
        if seat != player and seat not in question.side
    )


def _is_unstoppable(position: Position, seat: int) -> bool:
    return any(by_suit := winning_cells(position, seat)) and keeps_one_open(position, seat, by_suit)


def keeps_one_open(position: Position, seat: int, by_suit: tuple[int, ...]) -> bool:
    """Whether one piece from each seat before it cannot take or close all of these placements of the seat."""
    rules, geometry, firm = position.rules, position.rules.geometry, 0
    movers = [other for other in seats_before(position, seat) if position.hand(other)]
    reaches = [~geometry.full(position.cells(other), rules.number_limit) for other in movers]
    for cells, same in zip(by_suit, position.suit_cells, strict=True):
        if cells and not rules.has(Property.PRIVATE_LIMITS):
            for kind, _, unit in geometry.units:
                most = (same & unit).bit_count() + sum(bool(unit & reach) for reach in reaches)
                if most >= rules.suit_limit[kind]:
                    cells &= ~unit
        firm |= cells
    takers = [reach for reach in reaches if reach & firm]
    return len(takers) < firm.bit_count() or bool(firm & ~union(takers))


def _may_win(position: Position, seat: int) -> bool:
    """Whether the seat might win on its next turn. A clear before then can free any cell."""
    rules = position.rules
    if not rules.has(Property.LINE_WINS):
        return position.hand(seat) == 1 or not rules.has(Property.EMPTY_HAND_WINS)
    staying = 0 if position.doomed or rules.dooms_when_blocked else position.occupied
    return any(line & ~position.cells(seat) & ~staying for line in one_short(rules, position.cells(seat)))


def _may_end_the_game(position: Position, seat: int) -> bool:
    is_sure_to_place = position.hand(seat) and cannot_be_stuck(position, seat, 1)
    return _may_win(position, seat) or not (position.rules.has(Property.STUCK_PLAYS_ON) or is_sure_to_place)


def winning_cells(position: Position, seat: int) -> tuple[int, ...]:
    """For each suit, the cells where the seat would win by placing it; nothing if it is not in play."""
    return threats(position, seat) if position.in_play(seat) else ()


def tries(position: Position, question: Question) -> Iterator[Move]:
    """The legal moves but for those placements after which the mover's party has plainly lost.

    A proof answers just these, so what is left out here is a part of the proof format.
    """
    rules, seat = position.rules, position.turn
    by_suit = position.open_cells(seat)
    places = seat not in position.doomed and any(by_suit)
    if question.goal != "win" or not places or not rules.has(Property.ORDINARY_TURNS):
        return position.generate_moves()
    useful = -1
    if rules.has(Property.WIN_NEEDS_LINE) and seat == question.player and seat in question.side:
        turns = turns_left(question)
        useful = useful_cells(position, seat, list(live_lines(position, seat, turns)), turns)
    return (
        placement(rules, cell, suit)
        for suit, (cells, replies) in enumerate(zip(by_suit, _replies(position, question), strict=True))
        for cell in cells_of(cells & useful & replies)
    )


def _replies(position: Position, question: Question) -> list[int]:
    """For each suit, the cells that may stop the next seat from winning for the other party.

    The mover has to win first, or else take or close by suit every cell on which that seat would win.
    """
    rules, mover = position.rules, position.turn
    following = ((mover + i) % rules.players + 1 for i in range(rules.players))
    rival = next(seat for seat in following if seat not in position.gone)
    replies = [-1] * len(rules.kinds)
    helps = rival in question.side
    if helps == (mover in question.side) or helps != (rival == question.player):
        return replies
    if helps and question.within == 0:
        return replies
    shared = not rules.has(Property.PRIVATE_LIMITS)
    for winning_suit, cells in enumerate(winning_cells(position, rival)):
        for cell in cells_of(cells):
            for suit in rules.kinds:
                closing = peers_of(rules.geometry)[cell] if shared and suit == winning_suit else 0
                replies[suit] &= 1 << cell | closing
    for suit, cells in enumerate(winning_cells(position, mover)):
        replies[suit] |= cells
    return replies
