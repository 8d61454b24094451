"""The arguments that the API's functions share, and the checks that they fit the position."""

import os
from collections.abc import Sequence
from contextlib import AbstractContextManager, nullcontext
from dataclasses import replace
from numbers import Integral
from typing import BinaryIO, get_args

from ..game.errors import Refused, Unreadable
from ..game.moves import Move, parse_move
from ..game.position import Position
from ..game.question import Question
from ..game.reach import Reach
from ..render.language import Lang, Voice
from ..solver.answer import Answer, Solution
from ..solver.engine import Engine
from ..solver.portfolio import open_engine

File = str | os.PathLike[str]


def using(engine: str | Engine) -> AbstractContextManager[Engine]:
    """The engine of a name. One that is open already stays so, and keeps what it has learnt."""
    return nullcontext(engine) if isinstance(engine, Engine) else open_engine(engine)


def engine_name(engine: str | Engine) -> str:
    """The name of one that may be open."""
    return engine.name if isinstance(engine, Engine) else engine


def reading(file: File | BinaryIO) -> AbstractContextManager[BinaryIO]:
    """The bytes at a path. A stream is left open."""
    return open(file, "rb") if isinstance(file, str | os.PathLike) else nullcontext(file)


def check_count(name: str, count: int) -> None:
    """Raise Unreadable unless it is a whole number, 0 or more."""
    if not isinstance(count, Integral) or count < 0:
        raise Unreadable(
            "{name} must be a whole number, 0 or more, not {count!r:.40}", name=name, count=count
        )


def check_positive(name: str, count: int | None) -> None:
    """Raise Unreadable unless it is None, or a whole number, 1 or more."""
    if count is not None and (not isinstance(count, int) or count < 1):
        raise Unreadable(
            "{name} must be a whole number, 1 or more, not {count!r:.40}", name=name, count=count
        )


def voice_for(lang: Lang, names: Sequence[str] | None = ()) -> Voice:
    """Raise Refused unless there is such a language."""
    if lang not in get_args(Lang):
        raise Refused("the language is en or zh, not {lang!r:.40}", lang=lang)
    return Voice(lang, names)


def check_question(position: Position, question: Question | Reach) -> None:
    """Raise Unreadable unless the question is about the position's seats and cells."""
    if isinstance(question, Reach):
        _check_reach(position, question)
        return
    if not isinstance(question, Question):
        raise Unreadable("{given!r:.40} is not a Question; question() makes one", given=question)
    question.check_seats(position)


def _check_reach(position: Position, question: Reach) -> None:
    from ..game.conditions.parser import parse_condition

    conditions = filter(None, (question.where, question.always))
    fits = all(parse_condition(position.rules, each.text).truth == each.truth for each in conditions)
    if not (fits and question.side.issubset(position.rules.seats)):
        raise Unreadable("the question was made for another rule set")


def fitted_move(position: Position, move: Move | str) -> Move:
    """A move, perhaps of another board, as it is written on this one. Raises Unreadable."""
    return parse_move(position.rules, str(move))


def fitted_answer(position: Position, question: Question | Reach, answer: Answer) -> Answer:
    """Raise Unreadable unless the question fits the position, and a yes has moves that reach its goal."""
    check_question(position, question)
    if answer.verdict != "yes":
        return answer
    variation = tuple(fitted_move(position, move) for move in answer.variation)
    if question.turns_taken(position, variation) is None:
        raise Unreadable("the answer is to another question or position: its moves do not reach the goal")
    return replace(answer, variation=variation)


def check_solution(position: Position, solution: Solution) -> None:
    """Raise Unreadable if the solution's moves do not fit the position."""
    if solution.value and (winner := solution.value.winner):
        forced = Question("win", winner, frozenset({winner}), solution.value.turns)
        fitted_answer(position, forced, Answer("yes", solution.engine, solution.variation))
    elif solution.best and not position.is_legal(fitted_move(position, solution.best)):
        raise Unreadable("the solution is of another position: {move} is not legal here", move=solution.best)
