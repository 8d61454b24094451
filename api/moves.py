"""Listing and counting moves."""

from ..game.moves import Move
from ..game.position import Position
from ..solver.answer import Reason
from ..solver.budget import Budget
from ..solver.engine import Engine, listed_moves
from .parameters import check_count, using


def legal_moves(position: Position, *, engine: str = "auto", budget: Budget | None = None) -> list[Move]:
    """Every legal move. Raises Undecided: a raid can have millions."""
    if engine == "auto":
        return listed_moves(position, budget or Budget())
    with using(engine) as named:
        return named.legal_moves(position, budget or Budget())


def perft(
    position: Position, depth: int, *, engine: str | Engine = "auto", budget: Budget | None = None
) -> int:
    """The number of move sequences of exactly `depth` plies. Raises Undecided."""
    check_count("depth", depth)
    with using(engine) as chosen:
        return chosen.count_sequences(position, depth, budget or Budget())


def closed_cells(position: Position) -> tuple[Reason, ...]:
    """Why the seat to move cannot place on each empty cell that is closed to it."""
    from ..solver.explain import why

    return tuple(why.closed_cells(position))
