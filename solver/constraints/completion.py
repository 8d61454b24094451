"""Filling the board, and counting the ways."""

from dataclasses import dataclass
from math import inf
from threading import local
from typing import NamedTuple

from ...encodings.filling import Filling
from ...game.errors import Refused
from ...game.position import Position
from ..answer import Reason, Verdict
from ..budget import Budget, Undecided
from ..evidence.words import counted, named
from .backend import Backend
from .obstacles import obstacles
from .sat import SatModel

#: With the engine "auto", the effort after which CP-SAT takes over the search for a first completion.
SAT_EFFORT = 2.0
#: The effort spent on showing that a given is not needed for a no.
CORE_EFFORT = 0.05
#: A solver slows as it gathers the clauses of past puzzles, so it is replaced after this many.
STALE_CLAUSES = 3_000

_local = local()


class _Kept(NamedTuple):
    """A thread's model of the rule set that it last completed."""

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
    if engine not in ("auto", "sat", "cpsat"):
        raise Refused(f"completions are counted by the sat and cpsat engines, not by {engine:.40}")
    name = "cpsat" if engine == "cpsat" else "sat"
    if reasons := obstacles(position):
        return Completions("no", 0, None, reasons, name)
    effort = SAT_EFFORT if engine == "auto" else inf
    try:
        if name == "sat" and (found := _by_sat(position, limit, budget, effort)):
            return found
        name = "cpsat"
        with budget.paused():
            from .cpsat import CpSatModel
        # The linear relaxation sees the shortages that SAT, if it was tried, could not.
        model = CpSatModel(budget, num_workers=1, cp_model_presolve=False, linearization_level=2)
        return _count(model, Filling(model, position.rules), position, limit)
    except Undecided:
        return Completions("unknown", 0, None, (), name)


def _by_sat(position: Position, limit: int, budget: Budget, effort: float) -> Completions | None:
    """None if the effort does not settle whether there is a completion."""
    # A model is not kept while it is in use, so an interruption cannot leave a half-changed one behind.
    kept: _Kept | None = vars(_local).pop("kept", None)
    if kept and kept.filling.rules == position.rules and kept.model.size < kept.stale_size:
        kept.model.budget = budget
        # Only a sole completion is sure to be the same as a new solver's, whatever puzzles came before.
        if kept.model.attempt(_givens(kept.filling, position), SAT_EFFORT):
            found = _count(kept.model, kept.filling, position, 2)
            if found.verdict == "yes" and found.count == 1:
                _local.kept = kept
                return found
    model = SatModel(budget)
    kept = _Kept(model, Filling(model, position.rules), model.size + STALE_CLAUSES)
    if model.attempt(_givens(kept.filling, position), effort) is None:
        return None
    found = _count(model, kept.filling, position, limit)
    if found.verdict != "unknown":
        _local.kept = kept
    return found


def _givens(filling: Filling, position: Position) -> list[int]:
    return [literal for given in position.pieces().items() for literal in filling.giving(*given)]


def _count(model: Backend, filling: Filling, position: Position, limit: int) -> Completions:
    count, board = 0, None

    def note(holding: list[int]) -> bool:
        nonlocal count, board
        count, board = count + 1, board or Position.diagram(position.rules, filling.read(holding))
        return count != limit

    try:
        model.each_solution(filling.choices, note, _givens(filling, position))
    except Undecided:
        return Completions("unknown", count, board, (), model.name)
    if count:
        return Completions("yes", count, board, (), model.name)
    return Completions("no", 0, None, (_dead_end(model, filling, position),), model.name)


def _dead_end(model: Backend, filling: Filling, position: Position) -> Reason:
    """A small set of givens that has no completion."""
    core = set(model.small_core(_givens(filling, position), CORE_EFFORT))
    cells = tuple(c for c, piece in position.pieces().items() if core.intersection(filling.giving(c, piece)))
    if not cells:
        return Reason("even the empty board cannot be filled within the limits and the pieces")
    givens = counted(len(cells), "given")
    return Reason(
        f"no full board within the limits keeps the {givens} on {named(position.rules, cells)}", cells
    )
