"""A game that arrives at a diagram, or a proof that none does, by a constraint solver."""

from contextlib import suppress
from itertools import count

from ....encodings.arrival import Arrival
from ....game.message import Reason
from ....game.position import Position
from ....game.reasons import diagrams as said
from ...budget import Budget, Undecided
from .piece_counts import game_lengths
from .trail import Finding, Search

#: The time that `unroll_in_turns` takes for each of its turns, on average.
TURN_SECONDS = 0.1


def unroll(diagram: Position, engine: str, budget: Budget) -> Finding | None:
    """None if play can be endless and no short game arrives. Raises Undecided."""
    from ...engines.sat.sat import SatModel

    if engine == "cpsat":
        from ...engines.sat.cpsat import CpSatModel
    with CpSatModel(budget) if engine == "cpsat" else SatModel(budget) as model:
        arrival = Arrival(model, diagram)
        for slots in game_lengths(diagram):
            if model.solve(arrival.after(slots)):
                return Finding(arrival.unrolling.variation(model.holds, slots), engine=engine)
    if diagram.rules.can_repeat:
        return None
    return Finding(None, (Reason(said.NO_ORDER_WITH_GONE if diagram.gone else said.NO_ORDER),), engine)


def unroll_in_turns(diagram: Position, budget: Budget) -> Search:
    """The SAT solver starts afresh each time, so it saves its turns up for ever longer attempts."""
    for attempt in count():
        turns = 3**attempt
        yield from [None] * turns
        with suppress(Undecided):
            return unroll(diagram, "sat", budget.part(turns * TURN_SECONDS))
    return None
