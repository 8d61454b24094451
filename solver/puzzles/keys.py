"""The moves that keep a goal in reach and the defences that spoil it: what all puzzle work asks."""

from collections.abc import Iterator

from ...game.moves import Move
from ...game.position import Position
from ...game.question import Question
from ..engine import Engine


def works(position: Position, question: Question, move: Move, engine: Engine) -> bool:
    """Whether the goal can still be brought about in time after a legal move. Raises Undecided."""
    engine.budget.check()
    if (settled := question.settled(position)) is not None:
        return settled
    return holds(position.after(move), question.after_turn(position.turn), engine)


def holds(position: Position, question: Question, engine: Engine) -> bool:
    """The verdict, without troubling the engine where the plain rules have it. Raises Undecided."""
    settled = question.settled(position)
    return engine.holds(position, question) if settled is None else settled


def holds_sooner(position: Position, question: Question, engine: Engine) -> bool:
    """Whether the goal can be brought about with a turn to spare. Raises Undecided."""
    return bool(question.within) and holds(position, question.after_turn(question.player), engine)


def working_moves(position: Position, question: Question, engine: Engine) -> Iterator[Move]:
    """The moves that keep the goal in reach. In a puzzle's position they are its keys."""
    return (move for move in position.generate_moves() if works(position, question, move, engine))


def refuting_moves(position: Position, question: Question, engine: Engine) -> Iterator[Move]:
    """The moves that put the goal out of reach."""
    return (move for move in position.generate_moves() if not works(position, question, move, engine))
