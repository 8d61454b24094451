"""Writing a proof: the smallest kind of evidence that bears an answer out."""

import json
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cache
from typing import Any

from ....formats.writer import position_keys, question_keys
from ....game.errors import Refused
from ....game.position import Position
from ....game.question import Question
from ....game.reach import Reach
from ...analysis.reach import reach
from ...analysis.verdicts import forced_win
from ...answer import Answer, Solution
from ...budget import Budget, Undecided
from ...engine import Engine
from ...saving import PathName, save
from ..check.leaves import first_choice, refuted
from ..check.proof_file import sealed
from .numbering import to_steps
from .reach_strategy import build_reach_strategy
from .strategy_builder import build_strategy

#: The keys that a kind of evidence adds to its claim, and its lines.
Evidence = tuple[dict[str, Any], Sequence[Any]]

#: A strategy of up to so many moves is preferred to a refutation: it rests on the plain rules alone.
SMALL_STRATEGY = 3_000
#: How long to look whether the answer is the same for a side of everyone, or of no one.
GLANCE_SECONDS = 3.0
MOVES_A_LINE, CHARACTERS_A_LINE = 100, 2**16


def write_proof(
    path: PathName,
    position: Position,
    question: Question | Reach,
    answer: Answer,
    engine: Engine,
    budget: Budget,
) -> None:
    """Write a proof of a yes or a no. Raises Undecided if the budget runs out, and then writes nothing."""
    _write(path, position, _claim(position, question, answer, engine, budget), budget)


def write_value_proof(
    path: PathName, position: Position, solution: Solution, engine: Engine, budget: Budget
) -> None:
    """Write a proof that a seat forces a win in its turns and no fewer, or that no seat forces one."""
    if solution.value is None:
        raise Undecided
    winner, turns = solution.value.winner, solution.value.turns
    no = Answer("no", solution.engine)
    if winner is None:
        asked = [(forced_win(seat), no) for seat in position.rules.seats]
    else:
        asked = [(forced_win(winner, turns), engine.ask(position, forced_win(winner, turns), budget))]
        if turns:
            asked.append((forced_win(winner, turns - 1), no))
    claims = (_claim(position, question, answer, engine, budget) for question, answer in asked)
    _write(path, position, [line for claim in claims for line in claim], budget)


def _write(path: PathName, position: Position, lines: list[Any], budget: Budget) -> None:
    # Every setting is spelt out, so that the file does not depend on the presets.
    save(path, sealed(position_keys(position) | position.rules.settings(), lines), budget)


def _claim(
    position: Position, question: Question | Reach, answer: Answer, engine: Engine, budget: Budget
) -> list[Any]:
    keys, lines = evidence(position, question, answer, engine, budget)
    return [question_keys(question) | {"verdict": answer.verdict} | keys | {"lines": len(lines)}, *lines]


def evidence(
    position: Position, question: Question | Reach, answer: Answer, engine: Engine, budget: Budget
) -> Evidence:
    """The smallest kind of evidence for an answer. Raises Undecided."""
    if answer.verdict == "yes" and first_choice(position, question, answer.variation, budget) is None:
        texts = [move.text for move in answer.variation]
        return {"kind": "variation"}, list(_pieces(texts, MOVES_A_LINE))
    extreme = refuted(position, question, answer.verdict)
    is_same = extreme.side - position.gone == question.side - position.gone

    @cache
    def refutation() -> Evidence | None:
        with suppress(Undecided, Refused):
            glance = budget.part(min(budget.remaining / 10, GLANCE_SECONDS))
            if is_same or _holds(position, extreme, engine, glance) == (answer.verdict == "yes"):
                budget.check()
                from .drat import refute

                share = budget.beside(lambda: engine.held_bytes).part(budget.remaining / 2)
                text = json.dumps(refute(position, extreme, share), separators=(",", ":"))
                return {"kind": "refutation"}, list(_pieces(text, CHARACTERS_A_LINE))
        return None

    def gives_way(moves: int) -> bool:
        return moves > SMALL_STRATEGY and refutation() is not None

    try:
        if isinstance(question, Reach):
            strategy = build_reach_strategy(position, question, answer, budget, gives_way)
        else:
            strategy = build_strategy(position, question, answer, engine, budget, gives_way=gives_way)
    except Undecided:
        if answer.verdict != "unknown" and (found := refutation()):
            return found
        raise
    first, steps = to_steps(strategy, budget)
    return {"kind": "strategy", "bound": strategy.start[1].within, "first": first}, steps


def _holds(position: Position, question: Question | Reach, engine: Engine, budget: Budget) -> bool:
    if isinstance(question, Question):
        return engine.holds(position, question, budget)
    if (verdict := reach(position, question, "auto", budget).verdict) == "unknown":
        raise Undecided
    return verdict == "yes"


def _pieces(whole: Sequence[str], size: int) -> Iterator[Sequence[str]]:
    return (whole[start : start + size] for start in range(0, len(whole), size))
