"""A search backwards from a diagram to an opening: a position that placements alone lead to."""

from collections.abc import Iterator
from heapq import heappop, heappush
from itertools import count, islice

from ....game.message import Reason
from ....game.position import Position
from ....game.properties import Property
from ....game.reasons import diagrams as said
from ...budget import POSITION_BYTES, Budget
from .piece_counts import contradiction, imbalance, rounds_shown
from .trail import Finding, Search, Trail
from .unmoves import Guess, guesses

#: A position's guesses are tried so many at a time, and each batch puts the next off by PATIENCE.
BATCH, PATIENCE = 12, 0.5
#: Roughly what a stream of guesses costs in memory.
STREAM_BYTES = 4000


def search_back(diagram: Position, budget: Budget) -> Search:
    """Best first, and exhaustive in the end: if it runs out of positions, no game arrives at the diagram."""
    if (game := Trail(diagram).game()) is not None:
        return Finding(game)
    met, order = {diagram}, count(0, -1)
    #: Positions to go back from, some with guesses still to be tried. Of equals, the newest is first.
    queue: list[tuple[float, int, Trail, Iterator[Guess] | None]] = [(0, next(order), Trail(diagram), None)]
    while queue:
        yield
        budget.check(len(met) * POSITION_BYTES + len(queue) * STREAM_BYTES)
        cost, _, trail, begun = heappop(queue)
        streams = guesses(trail.position) if begun is None else [begun]
        for stream in streams:
            if len(batch := list(islice(stream, BATCH))) == BATCH:
                heappush(queue, (cost + PATIENCE, next(order), trail, stream))
            for position, move in filter(None, batch):
                if position not in met and (earlier := Trail(position, move, trail)).is_right():
                    if game := earlier.game():
                        return Finding(game)
                    met.add(position)
                    if not contradiction(position):
                        heappush(queue, (_distance(position), next(order), earlier, None))
    if len(met) == 1:
        return Finding(None, (Reason(said.NO_LAST_MOVE),))
    return Finding(None, (Reason(said.NO_WAY_BACK, count=len(met) - 1),))


def _distance(position: Position) -> float:
    """A guess at how far back an opening lies. A gone seat counts for more than anything else."""
    gone = position.rules.geometry.size * len(position.gone)
    if not position.rules.has(Property.STUCK_RETREATS):
        return gone + position.occupied.bit_count() + len(position.doomed) + len(position.spent)
    rounds = [shown for seat, shown in enumerate(rounds_shown(position), 1) if seat not in position.gone]
    return gone + imbalance(rounds) + sum(streak for streak in position.streak if streak > 0) / 2
