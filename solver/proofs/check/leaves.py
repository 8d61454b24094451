"""What the writer and the checker agree on: which evidence fits, whose move it names, where a line may end.

The ends here need no name in a proof. One may be made stronger, but never weaker: stored proofs rest on it.
"""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from ....game.moves import Move
from ....game.position import Position
from ....game.question import Asked, Question
from ....game.reach import Reach
from ...budget import Budget
from ...facts.empty_hand import counting_bound, is_about_emptying
from ...facts.static import is_hopeless, is_inevitable
from ...facts.static_defences import is_held_off
from ...facts.tactics import has_a_sure_threat, wins_at_once

#: A position, and what is left of the Question or the Reach there.
State = tuple[Position, Any]


def first_choice(
    position: Position, question: Asked, variation: Iterable[Move], budget: Budget
) -> int | None:
    """The first ply of a legal variation, from 1, at which a seat that is not on the side has a choice."""
    if not question.is_cooperative(position):
        for ply, (at, _) in enumerate(position.plies(variation), 1):
            budget.check()
            if at.turn not in question.side and at.has_choice:
                return ply
    return None


def refuted(position: Position, question: Question | Reach, verdict: str) -> Question | Reach:
    """The question that a refutation answers.

    A no with everyone's help is a no for every side, and a yes with no one's help is a yes for every side.
    """
    return replace(question, side=frozenset(position.rules.seats if verdict == "no" else ()))


def is_own_turn(position: Position, question: Asked, succeeds: bool) -> bool:
    """Whether the seat to move follows the strategy."""
    return (position.turn in question.side) == succeeds


def may_end_at_images(position: Position, question: Question, succeeds: bool) -> bool:
    """Whether a line may end at an image of a position that the strategy plays on from.

    That may close a loop, which is no harm to a defence. A bound, or rules without endless play, allow none.
    """
    return not succeeds or question.within is not None or not position.rules.can_repeat


def is_certain(position: Position, question: Question, succeeds: bool) -> bool:
    """Whether the question ends in this way whatever anyone plays."""
    if succeeds:
        return is_inevitable(position, question)
    if is_about_emptying(position, question) and not question.holds(position):
        return counting_bound(position, question) is not None
    return is_hopeless(position, question)


def is_evident(position: Position, question: Question, succeeds: bool) -> bool:
    """Whether the strategy's seats can end the question in this way without being shown how."""
    if (settled := question.settled(position)) is not None:
        return settled == succeeds
    return bool(
        (is_own_turn(position, question, succeeds) and wins_at_once(position, question, succeeds))
        or has_a_sure_threat(position, question, succeeds)
        or is_certain(position, question, succeeds)
        or (not succeeds and is_held_off(position, question))
    )
