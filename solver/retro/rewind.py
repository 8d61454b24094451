"""A search backwards from a diagram to an opening: a position that placements alone lead to."""

from collections.abc import Iterator
from heapq import heappop, heappush
from itertools import count, islice

from ...game.geometry import cells_of
from ...game.moves import Move, placement
from ...game.position import Position
from ...game.words import counted
from ..budget import Budget, Undecided
from ..engine import POSITION_BYTES
from .counting import contradiction, imbalance, is_opening, rounds_shown
from .search import Finding, Search
from .unmoves import Guess, guesses, is_same, leads_to

#: A position's guesses are tried so many at a time, and each batch puts the next off by PATIENCE.
BATCH, PATIENCE = 12, 0.5
#: Roughly what a stream of guesses costs in memory.
STREAM_BYTES = 4000


def rewind(diagram: Position, budget: Budget) -> Search:
    """Best first, and exhaustive in the end: if it runs out of positions, no game arrives at the diagram."""
    search = _Rewind()
    game = search.meet(diagram, None)
    while game is None and search.queue:
        yield
        if len(search.onward) * POSITION_BYTES + len(search.queue) * STREAM_BYTES > budget.memory_mb * 2**20:
            raise Undecided
        game = search.step()
    if earlier := len(search.onward) - 1:
        return Finding(
            game, f"moves played backwards lead to {counted(earlier, 'position')}, none from a game"
        )
    return Finding(game, "no legal move of any seat can have been the last one")


class _Rewind:
    def __init__(self) -> None:
        #: Each position met, with the move from it and the position after that, toward the diagram.
        self.onward: dict[Position, tuple[Move, Position] | None] = {}
        #: Positions to go back from, some with guesses still to be tried. Of equals, the newest is first.
        self.queue: list[tuple[float, int, Position, Iterator[Guess] | None]] = []
        self._order = count(0, -1)

    def step(self) -> list[Move] | None:
        cost, _, position, stream = heappop(self.queue)
        for guessed in guesses(position) if stream is None else [stream]:
            batch = list(islice(guessed, BATCH))
            if len(batch) == BATCH:
                heappush(self.queue, (cost + PATIENCE, next(self._order), position, guessed))
            for earlier, move in filter(None, batch):
                is_new = earlier not in self.onward and leads_to(earlier, move, position)
                if is_new and (game := self.meet(earlier, (move, position))):
                    return game
        return None

    def meet(self, position: Position, onward: tuple[Move, Position] | None) -> list[Move] | None:
        self.onward[position] = onward
        if is_opening(position) and (game := _opening(position)) is not None:
            while onward:
                game.append(onward[0])
                onward = self.onward[onward[1]]
            return game
        if not contradiction(position):
            heappush(self.queue, (_distance(position), next(self._order), position, None))
        return None


def _opening(position: Position) -> list[Move] | None:
    """The pieces placed in any order, if that arrives at the position."""
    rules, pieces = position.rules, position.pieces()
    hands = [list(cells_of(cells)) for cells in position.seat_cells]
    reached, game = Position.start(rules), []
    while hands[reached.turn - 1]:
        cell = hands[reached.turn - 1].pop(0)
        game.append(placement(rules, cell, pieces[cell].suit))
        if not reached.is_legal(game[-1]):
            return None
        reached = reached.after(game[-1])
    return game if is_same(reached, position) else None


def _distance(position: Position) -> float:
    """A guess at how far back an opening lies. A gone seat counts for more than anything else."""
    gone = position.rules.geometry.size * len(position.gone)
    if position.rules.stuck != "retreat":
        return gone + position.occupied.bit_count() + len(position.doomed) + len(position.spent)
    rounds = [shown for seat, shown in enumerate(rounds_shown(position), 1) if seat not in position.gone]
    return gone + imbalance(rounds) + sum(streak for streak in position.streak if streak > 0) / 2
