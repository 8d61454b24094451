"""What can happen from a position: a goal, its value, and its completions."""

from typing import TYPE_CHECKING

from ..game.position import Position
from ..game.question import Question
from ..game.reach import Reach
from ..solver.analysis import value
from ..solver.analysis.best_play import quickest
from ..solver.answer import Answer as Answer
from ..solver.answer import Solution as Solution
from ..solver.answer import Value as Value
from ..solver.budget import Budget
from ..solver.engine import Engine as Engine
from .parameters import check_count, check_question, engine_name, using
from .positions import Side, question

if TYPE_CHECKING:
    from ..solver.analysis.completion import Completions


def ask(
    position: Position,
    question: Question | Reach,
    *,
    fewest: bool = False,
    engine: str | Engine = "auto",
    budget: Budget | None = None,
) -> Answer:
    """Yes with a variation, no, or unknown. With `fewest`, the variation takes the fewest turns."""
    check_question(position, question)
    if isinstance(question, Reach):
        from ..solver.analysis.reach import reach

        return reach(position, question, engine_name(engine), budget or Budget(), fewest=fewest)
    with using(engine) as chosen:
        if fewest:
            return quickest(position, question, chosen, budget or Budget())
        return chosen.ask(position, question, budget or Budget())


def winnable(
    position: Position,
    player: int | None = None,
    *,
    side: Side = "everyone",
    within: int | None = None,
    engine: str = "auto",
    budget: Budget | None = None,
) -> Answer:
    """Whether the side can make the player win."""
    asked = question(position, "win", player, side=side, within=within)
    return ask(position, asked, engine=engine, budget=budget)


def eliminate(
    position: Position,
    player: int | None = None,
    *,
    side: Side = "everyone",
    within: int | None = None,
    engine: str = "auto",
    budget: Budget | None = None,
) -> Answer:
    """Whether the side can put the player out."""
    asked = question(position, "eliminated", player, side=side, within=within)
    return ask(position, asked, engine=engine, budget=budget)


def solve(
    position: Position,
    *,
    all_moves: bool = False,
    engine: str | Engine = "auto",
    budget: Budget | None = None,
) -> Solution:
    """The value under optimal play and, with `all_moves`, that after each move."""
    with using(engine) as chosen:
        return value.solve(position, chosen, budget or Budget(), all_moves=all_moves)


def outcomes(
    position: Position, *, engine: str | Engine = "auto", budget: Budget | None = None
) -> frozenset[int | None]:
    """The winners under self-interested play, None for nobody. Raises Undecided."""
    from ..solver.analysis import selfish

    with using(engine) as chosen:
        return selfish.outcomes(position, chosen, budget or Budget())


def complete(
    position: Position, *, limit: int = 2, engine: str = "auto", budget: Budget | None = None
) -> "Completions":
    """The ways to fill the board, counted up to `limit`; 0 counts them all."""
    from ..solver.analysis import completion

    check_count("limit", limit)
    return completion.complete(position, limit, budget or Budget(), engine)
