"""Arguments about how long seats can go on placing, in games with suits."""

from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache

from ...game.position import Position
from ...game.properties import Property, needs
from ...game.question import Question
from ...game.reasons import seats as said
from ...game.rules import Rules
from ..answer import Reason
from .argument import Argument
from .bounds import cannot_be_stuck, turns_before, turns_left
from .static_defences import is_held_off_on_cells
from .tactics import keeps_one_open

#: Charges are counted in so many parts of a placement, rounded up.
SHARES = 60


@needs(Property.HANDS_SHRINK)
def is_held_off_without_suits(position: Position, question: Question) -> bool:
    """The seats that are left are too few to reach a suit limit, so the defences without suits hold."""
    rules, player = position.rules, question.player
    sharers = 1 if rules.has(Property.PRIVATE_LIMITS) else rules.players - len(position.gone)
    if not rules.suits or any(
        sharers * own > most for own, most in zip(rules.number_limit, rules.suit_limit, strict=True)
    ):
        return False
    if question.goal == "eliminated" and position.in_play(player):
        plain = replace(position, rules=_without_suits(rules), suit_cells=(position.occupied,))
        if cannot_be_stuck(plain, player, turns_left(question) + rules.dooms_when_blocked):
            return True
    return is_held_off_on_cells(position, question)


@lru_cache(maxsize=8)
def _without_suits(rules: Rules) -> Rules:
    return replace(rules, suits=())


@needs(Property.STUCK_IS_DOOMED | Property.HANDS_SHRINK)
def survives_the_round(position: Position, question: Question) -> bool:
    """Only the player's next turn matters, and one move by each seat before it cannot leave it stuck.

    A unit that lacks n pieces of a suit's limit closes only if it gets them all. So each can be charged
    with an nth of the unit's placements, and all the moves together must pay for all the placements.
    """
    rules, player = position.rules, question.player
    exposed = min(turns_left(question) + rules.dooms_when_blocked, position.hand(player))
    if question.goal != "eliminated" or exposed != 1 or not position.in_play(player):
        return False
    by_suit = position.open_cells(player)
    if keeps_one_open(position, player, by_suit):
        return True
    moves, dearest = sum(turns_before(position, seat, player, 1) for seat in rules.seats), 0
    if not rules.has(Property.PRIVATE_LIMITS):
        for cells, same in zip(by_suit, position.suit_cells, strict=True):
            charges = [0, 0, 0]
            for kind, _, unit in rules.geometry.units:
                if cells & unit and (lacks := rules.suit_limit[kind] - (same & unit).bit_count()) <= moves:
                    charges[kind] = max(charges[kind], -(-SHARES * (cells & unit).bit_count() // lacks))
            dearest = max(dearest, sum(charges))
    return SHARES * sum(cells.bit_count() for cells in by_suit) > moves * (SHARES * len(by_suit) + dearest)


def _survival(position: Position, question: Question, _: object) -> Iterator[Reason]:
    count = sum(cells.bit_count() for cells in position.open_cells(question.player))
    yield Reason(said.TOO_OPEN, seat=question.player, placements=count)


ONE_ROUND = Argument("one-round", False, lambda at, asked, *_: bool(survives_the_round(at, asked)), _survival)
#: It has no words of its own: a reader is better served by the defence, move by move.
IDLE_SUITS = Argument(
    "idle-suits", False, lambda at, asked, *_: bool(is_held_off_without_suits(at, asked)), lambda *_: ()
)
