"""Which searches take a question about diagrams, and what they come to."""

from collections.abc import Callable, Iterable
from contextlib import ExitStack, suppress
from dataclasses import dataclass, replace
from math import isinf
from typing import NamedTuple

from ....game.conditions.tree import Sum, Truth, weighted
from ....game.errors import Refused
from ....game.moves import Move
from ....game.position import Position
from ...answer import Verdict
from ...budget import Budget, Undecided
from ...engines.sat.backend import Backend
from ...engines.sat.sat import SatModel
from ...portfolio import SPECIALISTS
from ..boards import CP_SAT, count_boards
from .searches import Ascent, Descent, LocalDescent, OpeningDescent, Optimiser, ReducedDescent, Search, Stated
from .standing import Standing

#: The effort of a step in the first round. It doubles with each round, up to the last.
FIRST_EFFORT, LAST_ROUND = 0.25, 20


@dataclass(frozen=True)
class Found:
    """What `find` found. With "unknown", the board is the best so far and the count is of those found."""

    verdict: Verdict
    engine: str
    board: Position | None = None
    #: None for an optimum. Exact if the verdict is not "unknown" and the count is below the limit.
    count: int | None = None
    #: For an optimum: the board's number, and one that no diagram can better.
    value: int | None = None
    bound: int | None = None
    #: If only reachable diagrams were wanted: a game from the empty board to this one.
    variation: tuple[Move, ...] = ()

    @property
    def optimum(self) -> int | None:
        """The value, if it is proved to be the best."""
        return self.value if self.verdict == "yes" else None


class _Entry(NamedTuple):
    """A search, its solver, its part of each round's effort, and the round that it joins, from 0."""

    search: type[Search]
    engine: str
    share: float = 1.0
    joins: int = 0


def optimum(
    position: Position,
    where: Truth,
    measure: Sum,
    budget: Budget,
    engine: str = "auto",
    *,
    most: bool = False,
    reachable: bool = False,
    watch: Callable[[Found], None] | None = None,
) -> Found:
    """A diagram with the least of a measure, or the most. `watch` is told of progress, if it is slow."""
    sign = -1 if most else 1

    def result(standing: Standing, name: str = engine) -> Found:
        least, bound = (None if isinf(x) else sign * int(x) for x in (standing.least, standing.bound))
        return Found(_verdict(standing), name, standing.best, None, least, bound, standing.game)

    def show(standing: Standing) -> None:
        if watch:
            watch(result(standing))

    cost = weighted((sign, measure))
    standing = Standing(position, where, cost, reachable=reachable, engine=engine, budget=budget, watch=show)
    return result(standing, _settle(standing, engine))


def count(
    position: Position,
    where: Truth,
    limit: int,
    budget: Budget,
    engine: str = "auto",
    *,
    reachable: bool = False,
) -> Found:
    """Count the diagrams up to `limit`, or all of them for 0."""
    standing = Standing(
        position, where, Sum(), reachable=reachable, engine=engine, budget=budget, watch=lambda _: None
    )
    name = _settle(standing, engine)
    first = Found(_verdict(standing), name, standing.best, int(bool(standing.best)), variation=standing.game)
    if not standing.best or limit == 1:
        return first
    number, finished = 1, False
    with suppress(Undecided), _solver(name, budget) as model:
        stated = Stated(model, standing)
        if reachable:
            number, finished = _count_reachable(stated, standing.best, limit)
        else:
            number, _, finished = count_boards(model, stated.diagram, limit)
    return replace(first, verdict="yes" if finished else "unknown", count=max(number, 1))


def _verdict(standing: Standing) -> Verdict:
    if not standing.is_settled:
        return "unknown"
    return "yes" if standing.best else "no"


def _entries(standing: Standing, engine: str) -> list[_Entry]:
    """SAT finds diagrams far sooner than CP-SAT, whose linear relaxation proves other bounds."""
    name = "cpsat" if engine == "cpsat" else "sat"
    entries = [_Entry(OpeningDescent, name)] if standing.reachable else []
    if engine == "cpsat":
        entries.append(_Entry(Optimiser if standing.cost.parts else Descent, name))
    else:
        entries.append(_Entry(Descent, name))
    if standing.cost.parts:
        entries.append(_Entry(Ascent, name, 0.5))
    entries.append(_Entry(ReducedDescent, name, joins=1))
    if standing.cost.parts and name == "sat":
        entries.append(_Entry(LocalDescent, name, joins=1))
    if engine == "auto":
        entries.append(_Entry(Optimiser if standing.cost.parts else Descent, "cpsat", 0.15, joins=3))
    return entries


def _settle(standing: Standing, engine: str) -> str:
    """Let the searches take turns. The result is the engine that last made progress."""
    if engine not in ("auto", "sat", "cpsat", *SPECIALISTS):
        raise Refused("diagrams are found by the sat and cpsat engines, not by {engine:.40}", engine=engine)
    if engine in SPECIALISTS:
        return engine
    entries, searches = _entries(standing, engine), dict[_Entry, Search]()
    name, round_ = entries[0].engine, 0
    with ExitStack() as stack:
        while not standing.is_settled and standing.budget.remaining > 0 and (entries or standing.doubts()):
            for entry in [entry for entry in entries if entry.joins <= round_]:
                if standing.floor >= standing.least:
                    break
                before = standing.least, standing.floor
                try:
                    if entry not in searches:
                        model = stack.enter_context(_solver(entry.engine, _left(standing, searches.values())))
                        searches[entry] = entry.search(model, standing)
                    searches[entry].take_turn(FIRST_EFFORT * 2**round_ * entry.share)
                    if searches[entry].is_spent:
                        entries.remove(entry)
                except Undecided:  # if it was the memory, the others may go on
                    entries.remove(entry)
                if before != (standing.least, standing.floor):
                    name = entry.engine
            if doubts := standing.doubts():
                standing.show()
                standing.try_again(doubts)
            round_ = min(round_ + 1, LAST_ROUND)
    return name


def _left(standing: Standing, searches: Iterable[Search]) -> Budget:
    """The budget, less the memory that these hold."""
    left = standing.budget.part()
    left.memory_mb -= sum(search.model.size * search.model.clause_bytes for search in searches) / 2**20
    return left


def _count_reachable(stated: Stated, first: Position, limit: int) -> tuple[int, bool]:
    """How many diagrams have a game, and whether that is all of them or the limit."""
    standing, model, number = stated.standing, stated.model, 1
    stated.catch_up()
    stated.exclude(first)
    with suppress(Undecided):
        for assumptions in ([stated.opening], []):
            while number != limit and model.solve(assumptions):
                stated.exclude(diagram := stated.found())
                number += standing.offer(diagram)
        while number != limit and standing.doubtful:
            standing.budget.check()
            number += standing.try_again(standing.doubtful)
        return number, True
    return number, False


def _solver(engine: str, budget: Budget) -> Backend:
    if engine == "sat":
        return SatModel(budget)
    from ...engines.sat.cpsat import CpSatModel

    return CpSatModel(budget, **CP_SAT)
