"""New evidence for a stored claim whose own no longer checks. It is checked like any other."""

import json
from typing import Any

from ....game.position import Position
from ....game.question import Question
from ...budget import Budget
from ...facts.survival import survives
from ...portfolio import open_engine


def renewed(
    position: Position, question: Question, lines: list[Any], budget: Budget
) -> tuple[dict[str, Any], list[Any]] | None:
    """The keys and lines that replace outdated evidence for a no, or None. Raises Undecided.

    Release 0.2 let `survival` say too much of a player that helps in a game with suits. Some of those
    claims are false, and stay rejected. The rest are proved again.
    """
    match lines:
        case [["survival", int(patience)]] if question.goal == "eliminated":
            is_affected = bool(position.rules.suits) and question.player in question.side
        case _:
            return None
    if not is_affected or survives(position, question, patience, budget):
        return None
    from .certificate import evidence

    with open_engine("auto") as engine:
        answer = engine.ask(position, question, budget)
        if answer.verdict == "yes":
            return None
        keys, lines = json.loads(json.dumps(evidence(position, question, answer, engine, budget)))
    return keys, lines
