"""Filling the board, and counting the ways."""

from contextlib import suppress
from dataclasses import dataclass
from math import inf
from threading import local
from typing import NamedTuple

from ...encodings.filling import Filling
from ...encodings.model import TRUE
from ...game.errors import Refused
from ...game.position import Position
from ...game.reasons import diagrams as said
from ..answer import Reason, Verdict
from ..budget import Budget, Undecided
from ..engines.sat.backend import Backend
from ..engines.sat.sat import SatModel
from ..facts.wording import named
from ..portfolio import SPECIALISTS
from .boards import CP_SAT, count_boards
from .clashes import obstacles

#: With the engine "auto", the effort after which CP-SAT takes over the search for a first completion.
SAT_EFFORT = 2.0
#: The effort spent on showing that a given is not needed for a no.
CORE_EFFORT = 0.05
#: A solver slows as it gathers the clauses of past puzzles, so it is replaced after this many.
STALE_CLAUSES = 3_000

_local = local()


class _Shared(NamedTuple):
    """A thread's model of the rule set that it last completed, for the puzzles that follow."""

    model: SatModel
    filling: Filling
    stale_size: int


@dataclass(frozen=True)
class Completions:
    """The ways to fill a board. With "unknown", `count` is only how many were found in time."""

    verdict: Verdict
    #: Exact if the verdict is not "unknown" and the count is below the limit.
    count: int
    board: Position | None
    reasons: tuple[Reason, ...]
    engine: str


def complete(position: Position, limit: int, budget: Budget, engine: str = "auto") -> Completions:
    """Count a position's completions up to `limit`, or all of them for 0. Only its pieces matter."""
    if engine not in ("auto", "sat", "cpsat", *SPECIALISTS):
        raise Refused(
            "completions are counted by the sat and cpsat engines, not by {engine:.40}", engine=engine
        )
    if engine in ("auto", "sat", "cpsat", "rules") and (reasons := obstacles(position)):
        return Completions("no", 0, None, reasons, "rules" if engine == "auto" else engine)
    if engine in SPECIALISTS:
        return Completions("unknown", 0, None, (), engine)
    name = "cpsat" if engine == "cpsat" else "sat"
    found = None
    with suppress(Undecided):
        if name == "sat":
            effort = SAT_EFFORT if engine == "auto" else inf
            found = _sole_completion(position, budget) or _afresh(SatModel(budget), position, limit, effort)
        if not found:
            name = "cpsat"
            from ..engines.sat.cpsat import CpSatModel

            found = _afresh(CpSatModel(budget, **CP_SAT), position, limit, inf)
    return found or Completions("unknown", 0, None, (), name)


def _sole_completion(position: Position, budget: Budget) -> Completions | None:
    """The answer of the model that a run of puzzles shares, if it finds just one completion.

    Any other answer could depend on the puzzles that came before.
    """
    if vars(_local).get("rules") != position.rules:
        _local.rules, _local.shared = position.rules, None
        return None
    # It is not kept while it is in use, so an interruption cannot leave a half-changed one behind.
    shared: _Shared | None = _local.shared
    _local.shared = None
    if not shared or shared.model.size > shared.stale_size:
        model = SatModel(budget)
        shared = _Shared(model, Filling(model, position.rules), model.size + STALE_CLAUSES)
    model, filling, _ = shared
    model.budget = budget
    found = _count(model, filling, position, 2) if model.attempt(_givens(filling, position), 0.1) else None
    budget.check()
    _local.shared = shared
    return found if found and found.verdict == "yes" and found.count == 1 else None


def _afresh(model: Backend, position: Position, limit: int, effort: float) -> Completions | None:
    """None if the effort does not settle whether there is a completion."""
    with model:
        filling = Filling(model, position.rules)
        givens = _givens(filling, position)
        if (solvable := model.attempt(givens, effort)) is None:
            return None
        if not solvable:
            return Completions("no", 0, None, (_dead_end(model, filling, position),), model.name)
        model.implies_all(TRUE, givens)
        return _count(model, filling, position, limit)


def _givens(filling: Filling, position: Position) -> list[int]:
    return [literal for given in position.pieces().items() for literal in filling.giving(*given)]


def _count(model: Backend, filling: Filling, position: Position, limit: int) -> Completions:
    count, first, finished = count_boards(model, filling, limit, _givens(filling, position))
    board = None if first is None else Position.diagram(position.rules, first)
    return Completions("yes" if finished else "unknown", count, board, (), model.name)


def _dead_end(model: Backend, filling: Filling, position: Position) -> Reason:
    """A small set of givens that has no completion."""
    core = set(model.small_core(_givens(filling, position), CORE_EFFORT))
    cells = tuple(c for c, piece in position.pieces().items() if core.intersection(filling.giving(c, piece)))
    if not cells:
        return Reason(said.NEVER_FULL)
    return Reason(said.DEAD_END, cells, places=named(position.rules, cells))
