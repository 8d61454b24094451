"""Proofs that a seat cannot empty its hand, even if every seat helps."""

from ...game.position import Position
from ...game.question import Question
from ..answer import Reason
from ..budget import Budget


def cannot_empty_hand(position: Position, question: Question, budget: Budget) -> tuple[Reason, ...] | None:
    """Why the player cannot win, or None if no bound shows it."""
    seat, hand = question.player, position.hand(question.player)
    if question.goal == "win" and question.within is not None and question.within < hand:
        return (Reason(f"seat {seat} holds {hand} pieces, too many for {question.within} turns"),)
    return None
