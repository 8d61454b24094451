"""Can some game from the empty board arrive at a position?"""

from ...game.errors import Refused
from ...game.position import Position
from ...game.properties import Property
from ..answer import Answer
from ..budget import Budget, Undecided
from ..facts.canonical import SMALL_BOARD
from ..portfolio import SPECIALISTS
from .retro.annealing import anneal
from .retro.backward_beam import beam_back
from .retro.backward_search import search_back
from .retro.forward_bfs import forward_bfs
from .retro.piece_counts import contradiction
from .retro.trail import Finding, Search
from .retro.unmoves import is_same
from .retro.unrolled import unroll, unroll_in_turns

ENGINES = ("auto", "search", "sat", "cpsat")


def reach(position: Position, budget: Budget, engine: str = "auto") -> Answer:
    """Answer for a legal position: a yes has a game as its variation, and a no has reasons."""
    if engine not in (*ENGINES, *SPECIALISTS):
        raise Refused(
            "a game to a diagram is sought by {engines:or}, not by {engine!r:.40}",
            engines=ENGINES,
            engine=engine,
        )
    if engine in (*ENGINES, "rules") and (reason := contradiction(position)):
        return Answer("no", "rules" if engine == "auto" else engine, reasons=(reason,))
    if engine in SPECIALISTS or not position.rules.has(Property.ORDINARY_TURNS):
        return Answer("unknown", engine)
    name = "search" if engine == "auto" else engine
    try:
        if name == "search":
            found = _take_turns(_searches(position, budget, engine), budget)
        elif not (found := unroll(position, name, budget)):
            raise Refused(
                "{engine} found no short game, and cannot rule out a long one where play can be endless",
                engine=name,
            )
    except Undecided:
        found = None
    if not found:
        return Answer("unknown", name)
    if found.game is None:
        return Answer("no", found.engine, reasons=found.reasons)
    return _replayed(position, Answer("yes", found.engine, tuple(found.game)))


def _searches(position: Position, budget: Budget, engine: str) -> dict[Search, int]:
    """The searches that suit a position, each with the steps that it takes in one turn."""
    small = position.rules.geometry.size <= SMALL_BOARD
    searches = {search_back(position, budget): 20}
    if position.rules.has(Property.STUCK_RETREATS):
        if small:
            searches[forward_bfs(position.rules).look_for(position, budget)] = 400
        return searches | {beam_back(position, budget): 2 if small else 16}
    searches[anneal(position, budget)] = 20 if small else 300
    return searches | ({unroll_in_turns(position, budget): 1} if engine == "auto" else {})


def _take_turns(searches: dict[Search, int], budget: Budget) -> Finding | None:
    """What the first search to finish finds. One that runs out of memory leaves the others to go on."""
    while searches:
        for search, steps in list(searches.items()):
            try:
                for _ in range(steps):
                    budget.check()
                    budget.progress.nodes += 1
                    next(search)
            except StopIteration as done:
                if found := done.value:
                    return Finding(*found)
                del searches[search]
            except Undecided:
                del searches[search]
    return None


def _replayed(position: Position, answer: Answer) -> Answer:
    reached = Position.start(position.rules)
    for move in answer.variation:
        if not reached.is_legal(move):
            raise AssertionError(f"the {answer.engine} engine's game has the illegal move {move}")
        reached = reached.after(move)
    if not is_same(reached, position):
        raise AssertionError(f"the {answer.engine} engine's game does not arrive at the diagram")
    return answer
