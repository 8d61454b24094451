"""A setter's jobs: verify, repair and compose puzzles."""

from collections.abc import Iterator
from typing import Any

from ..formats.writer import position_keys, question_keys, rules_keys
from ..game.moves import Move
from ..game.position import Position
from ..game.question import Question
from ..render import puzzle_words
from ..solver.answer import Answer, Reason
from ..solver.budget import Budget
from ..solver.engine import Engine
from ..solver.facts.static import is_hopeless
from ..solver.puzzles import repair as repairing
from ..solver.puzzles import verify as verifying
from ..solver.puzzles.compose import compose as compose
from ..solver.puzzles.grading import GRADES as GRADES
from ..solver.puzzles.grading import Difficulty as Difficulty
from ..solver.puzzles.node import PuzzleNode, puzzle_node
from ..solver.puzzles.puzzle import Puzzle as Puzzle
from ..solver.puzzles.themes import THEMES as THEMES
from ..solver.puzzles.themes import Theme as Theme
from ..solver.puzzles.tries import Failure as Failure
from ..solver.puzzles.varied import compose_varied as compose_varied
from ..solver.puzzles.verify import Report as Report
from .evidence import explain
from .parameters import check_question, fitted_move, using


def verify(
    position: Position,
    question: Question,
    key: Move | str | None = None,
    *,
    details: bool = True,
    engine: str | Engine = "auto",
    budget: Budget | None = None,
) -> Report:
    """Whether a puzzle is sound, its keys and its difficulty. With `details`, its themes, lines and tries."""
    with using(engine) as chosen:
        return verifying.verify(*_posed(position, question, key, chosen, budget), details=details)


def repair(
    position: Position,
    question: Question,
    key: Move | str | None = None,
    *,
    count: int = 3,
    engine: str | Engine = "auto",
    budget: Budget | None = None,
) -> tuple[Puzzle, ...]:
    """The nearest sound puzzles to one that is not, each with its `changes`. Raises Undecided."""
    with using(engine) as chosen:
        return repairing.repair(*_posed(position, question, key, chosen, budget), count=count)


def explain_puzzle(
    position: Position,
    question: Question,
    report: Report,
    *,
    engine: str | Engine = "auto",
    budget: Budget | None = None,
) -> tuple[Reason, ...]:
    """Why a puzzle is not sound: its keys, or what its first moves fail to."""
    if report.verdict in ("sound", "unknown"):
        return ()
    if report.keys:
        return tuple(_key_reasons(report))
    if is_hopeless(position, question) or all(found.kind == "lost" for found in report.failures):
        return explain(position, question, Answer("no", report.engine), engine=engine, budget=budget)
    reasons = list(puzzle_words.failure_reasons(report.failures))
    if not report.complete:
        reasons.append(Reason("any other first move fails too; how was not worked out"))
    return tuple(reasons)


def _key_reasons(report: Report) -> Iterator[Reason]:
    if report.verdict == "short":
        yield Reason("the goal can be met with a turn to spare")
    for key in report.keys[: puzzle_words.MOST_NAMED]:
        yield Reason("{move} is a key", key.cells, move=key)
    if len(report.keys) > puzzle_words.MOST_NAMED:
        yield Reason("there are {count:,} keys in all", count=len(report.keys))


def puzzle_keys(puzzle: Puzzle, *, diagram: bool = False) -> dict[str, Any]:
    """A puzzle as the JSON object that `verify` reads: with the moves that reach it, or else as a diagram."""
    position = puzzle.position
    played = rules_keys(position.rules) | {"moves": [move.text for move in puzzle.moves]}
    remarks = {"themes": puzzle.themes, "changes": puzzle.changes}
    return (
        (position_keys(position) if diagram or puzzle.changes else played)
        | question_keys(puzzle.question)
        | {"key": puzzle.key.text, "difficulty": puzzle.difficulty}
        | {name: list(remark) for name, remark in remarks.items() if remark}
    )


def _posed(
    position: Position, question: Question, key: Move | str | None, engine: Engine, budget: Budget | None
) -> tuple[PuzzleNode, Move | None]:
    """The start of a puzzle, and its stated key. Raises Refused if this is none."""
    check_question(position, question)
    stated = None if key is None else fitted_move(position, key)
    return puzzle_node(position, question, engine, budget or Budget()), stated
