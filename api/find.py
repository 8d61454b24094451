"""Diagrams that meet a condition."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from ..game.errors import Unreadable
from ..game.faults import check_diagram
from ..game.position import Position
from ..solver.budget import Budget
from .parameters import check_count

if TYPE_CHECKING:
    from ..solver.analysis.find.finder import Found as Found


def find(
    position: Position,
    where: str | None = None,
    *,
    least: str | None = None,
    most: str | None = None,
    limit: int = 1,
    reachable: bool = False,
    engine: str = "auto",
    budget: Budget | None = None,
    on_progress: Callable[["Found"], None] | None = None,
) -> "Found":
    """A legal diagram that meets `where`, and differs from the position only by added pieces.

    With `least` or `most` it is a best one, and `on_progress` is given the best so far during a long search.
    Otherwise they are counted up to `limit`; 0 counts them all.
    """
    from ..game.conditions.parser import parse_condition, parse_measure
    from ..solver.analysis.find import finder

    check_count("limit", limit)
    check_diagram(position)
    if least is not None and most is not None:
        raise Unreadable("find takes least or most, not both")
    text, budget = most if least is None else least, budget or Budget()
    if where is None and text is None:
        raise Unreadable('find needs a condition, as in --where "stuck(1) and not won()"')
    truth = parse_condition(position.rules, "1" if where is None else where).truth
    if text is None:
        return finder.count(position, truth, limit, budget, engine, reachable=reachable)
    measure = parse_measure(position.rules, text).total
    return finder.optimum(
        position, truth, measure, budget, engine, most=least is None, reachable=reachable, watch=on_progress
    )
