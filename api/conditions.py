"""Questions that are put as conditions: what a side can reach, and the game as a model."""

from typing import TYPE_CHECKING

from ..formats.setup import asked_setup
from ..game.position import Position
from ..game.reach import Reach
from ..solver.answer import Answer
from ..solver.budget import Budget
from .parameters import check_count
from .positions import Side
from .questions import ask

if TYPE_CHECKING:
    from ..solver.engines.sat.game_model import GameModel


def reach_question(
    position: Position,
    where: str,
    *,
    always: str | None = None,
    side: Side = "everyone",
    depth: int | None = None,
) -> Reach:
    """The question of `reach`, for `ask`, `explain`, proofs and exports. "self" is the seat to move."""
    keys = {"where": where, "always": always, "side": side, "depth": depth}
    return asked_setup(position.rules, player=position.turn, **keys).reach()


def reach(
    position: Position,
    where: str,
    *,
    always: str | None = None,
    side: Side = "everyone",
    depth: int | None = None,
    fewest: bool = False,
    engine: str = "auto",
    budget: Budget | None = None,
) -> Answer:
    """Whether the side can bring `where` about within `depth` plies, while `always` holds on the way."""
    asked = reach_question(position, where, always=always, side=side, depth=depth)
    return ask(position, asked, fewest=fewest, engine=engine, budget=budget)


def model(position: Position, rounds: int = 3) -> "GameModel":
    """So many rounds of play as a CP-SAT model or a SAT formula, in which each line is one solution."""
    check_count("rounds", rounds)
    from ..solver.engines.sat.game_model import GameModel

    return GameModel(position, int(rounds))
