"""When two puzzles are the same idea, though their boards differ."""

from typing import NamedTuple

from ...game.question import Goal
from .grading import Effort
from .puzzle import Puzzle
from .themes import Theme


class Task(NamedTuple):
    """What a puzzle asks, whichever seats it names."""

    goal: Goal
    #: Whether every seat is on the side.
    is_helped: bool
    within: int | None


class Idea(NamedTuple):
    """A puzzle without its cells and seats."""

    task: Task
    themes: tuple[Theme, ...]
    #: What the key does: the kind of its point's first clause.
    deed: str
    effort: Effort


def task_of(puzzle: Puzzle) -> Task:
    """Its goal, its kind of side and its bound."""
    question = puzzle.question
    return Task(question.goal, len(question.side) == puzzle.position.rules.players, question.within)


def idea_of(puzzle: Puzzle) -> Idea:
    """Its task and themes, what its key does, and what a solver must see."""
    deed = puzzle.point.arguments["clauses"][0].kind if puzzle.point else ""
    return Idea(task_of(puzzle), puzzle.themes, deed, puzzle.effort)
