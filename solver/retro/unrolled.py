"""A game that arrives at a diagram, found by a constraint solver, which invents the vanished pieces."""

from ...encodings.arrival import Arrival
from ...game.moves import Move
from ...game.position import Position
from ...game.question import longest_game
from ..constraints.backend import Backend
from .counting import finished_rounds, turn_matters

#: Where play can be endless, games are tried of up to so many more rounds than the counts call for.
SPARE_ROUNDS = 12


def unroll_to(diagram: Position, model: Backend) -> list[Move] | None:
    """None shows that there is no such game only if play cannot be endless. Raises Undecided."""
    arrival = Arrival(model, diagram)
    for slots in _lengths(diagram):
        if model.solve(arrival.after(slots)):
            return arrival.unrolling.variation(model.holds, slots)
    return None


def _lengths(diagram: Position) -> range:
    """The numbers of slots to try. Those after the end of a game are idle, so a finished one needs only one."""
    rules = diagram.rules
    if rules.stuck == "retreat":
        fewest = max(cells.bit_count() for cells in diagram.seat_cells) - 1
        most = fewest + SPARE_ROUNDS
    else:
        fewest, most = finished_rounds(diagram)
        most = min(most, longest_game(Position.start(rules), 1) or rules.pieces + SPARE_ROUNDS)
    if turn_matters(diagram):
        extra = diagram.turn - 1
    else:
        extra = diagram.winner or rules.players
    return range(max(fewest, 0) * rules.players + extra, most * rules.players + extra + 1, rules.players)
