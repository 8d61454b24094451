"""The unrolling for each kind of question."""

from ..game.position import Position
from ..game.question import Asked, Question
from ..game.reach import Reach
from .aimed import AimedUnrolling
from .goals import GoalUnrolling, horizon
from .model import Model
from .reach import ReachUnrolling, reach_horizon


def unrolling_for(model: Model, position: Position, question: Asked) -> AimedUnrolling:
    """No ply is encoded until it is asked for."""
    if isinstance(question, Reach):
        return ReachUnrolling(model, position, question)
    assert isinstance(question, Question)
    return GoalUnrolling(model, position, question)


def horizon_of(position: Position, question: Asked) -> int | None:
    """The least bound that is known to decide the question, or None if there is no such number."""
    if isinstance(question, Reach):
        return reach_horizon(position, question)
    assert isinstance(question, Question)
    return horizon(position, question)
