"""Can some game from the empty board arrive at a position?"""

from contextlib import suppress

from ..game.errors import Refused
from ..game.moves import Move
from ..game.position import Position
from .answer import Answer, Reason
from .budget import Budget, Undecided
from .engine import ENGINES
from .evidence.words import counted
from .retro.counting import contradiction
from .retro.rewind import Rewind
from .retro.unmoves import is_same

#: The backward search makes so many guesses before a solver is asked.
FIRST_GUESSES = 1_500


def reach(position: Position, budget: Budget, engine: str = "auto") -> Answer:
    """Answer for a legal position: a yes has a game as its variation, and a no has reasons."""
    if engine not in ENGINES:
        raise Refused(f"there is no engine {engine!r:.40}; the engines are {', '.join(ENGINES)}")
    name = "search" if engine == "auto" else engine
    if reason := contradiction(position):
        return Answer("no", name, reasons=(reason,))
    try:
        if name == "search":
            return _searched(position, budget, solver_helps=engine == "auto")
        if answer := _solved(position, budget, name):
            return answer
    except Undecided:
        return Answer("unknown", name)
    raise Refused(f"the {name} engine found no short game, and cannot rule out a long one where play can be endless")


def _searched(position: Position, budget: Budget, solver_helps: bool) -> Answer:
    search = Rewind(position, budget)
    if solver_helps and position.rules.stuck != "retreat":
        with suppress(Undecided):
            return _rewound(position, search, search.run(FIRST_GUESSES))
        with suppress(Undecided):
            if answer := _solved(position, budget, "sat"):
                return answer
    return _rewound(position, search, search.run())


def _rewound(position: Position, search: Rewind, game: list[Move] | None) -> Answer:
    if game is not None:
        return _replayed(position, game, "search")
    if earlier := len(search.onward) - 1:
        text = f"moves played backwards from here lead to {counted(earlier, 'position')}, none from a real game"
    else:
        text = "no legal move of any seat can have been the last one"
    return Answer("no", "search", reasons=(Reason(text),))


def _solved(position: Position, budget: Budget, name: str) -> Answer | None:
    budget.check()
    with budget.paused():
        from .constraints.sat import SatModel
        from .retro.unrolled import unroll_to

        if name == "cpsat":
            from .constraints.cpsat import CpSatModel
    with CpSatModel(budget) if name == "cpsat" else SatModel(budget) as model:
        game = unroll_to(position, model)
    if game is not None:
        return _replayed(position, game, name)
    if position.rules.can_repeat:
        return None
    invented = ", with any pieces for the seats that are gone," if position.gone else ""
    text = f"no order of these pieces{invented} leaves each seat stuck at just the turns that the diagram needs"
    return Answer("no", name, reasons=(Reason(text),))


def _replayed(position: Position, game: list[Move], engine: str) -> Answer:
    reached = Position.start(position.rules)
    for move in game:
        if not reached.is_legal(move):
            raise AssertionError(f"the {engine} engine's game has the illegal move {move}")
        reached = reached.after(move)
    if not is_same(reached, position):
        raise AssertionError(f"the {engine} engine's game does not arrive at the diagram")
    return Answer("yes", engine, tuple(game))
