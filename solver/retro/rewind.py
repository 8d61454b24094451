"""A search backwards from a diagram to an opening: a position that placements alone lead to."""

from collections.abc import Iterator
from heapq import heappop, heappush
from itertools import count, islice
from math import inf

from ...game.geometry import cells_of
from ...game.moves import Move, placement
from ...game.position import Position
from ..budget import Budget, Undecided
from ..engine import POSITION_BYTES
from .counting import contradiction, imbalance, is_opening, rounds_shown
from .unmoves import Guess, guesses, is_same, last_movers, leads_to

import os
BATCH = int(os.environ.get("B",12))
PATIENCE = float(os.environ.get("P",0.5))
OPEN = float(os.environ.get("O",0.1))
GONE = float(os.environ.get("G",4))
DEPTH = float(os.environ.get("D",0))


class Rewind:
    """Best first, and exhaustive in the end: if it runs out of positions, no game arrives at the diagram."""

    def __init__(self, diagram: Position, budget: Budget) -> None:
        self.budget = budget
        #: Each position met, with the move from it and the position after that, toward the diagram.
        self.onward: dict[Position, tuple[Move, Position] | None] = {}
        self._queue: list[tuple[float, int, Position, Iterator[Guess] | None]] = []
        self._order = count(0, -1)
        self._game = self._meet(diagram, None)

    def run(self, guesses_allowed: float = inf) -> list[Move] | None:
        """A game that arrives at the diagram, or None. Raises Undecided, and can then be run on."""
        while self._queue and self._game is None:
            self.budget.check()
            guesses_allowed -= BATCH
            size = (len(self.onward) + len(self._queue)) * POSITION_BYTES * 2
            if guesses_allowed < 0 or size > self.budget.memory_mb * 2**20:
                raise Undecided
            self._step(*heappop(self._queue))
        return self._game

    def _step(self, cost: float, _: int, position: Position, stream: Iterator[Guess] | None) -> None:
        for guessed in guesses(position) if stream is None else [stream]:
            batch = list(islice(guessed, BATCH))
            if len(batch) == BATCH:
                heappush(self._queue, (cost + PATIENCE, next(self._order), position, guessed))
            for earlier, move in filter(None, batch):
                if self._game is None and earlier not in self.onward and leads_to(earlier, move, position):
                    self._game = self._meet(earlier, (move, position))

    def _meet(self, position: Position, onward: tuple[Move, Position] | None) -> list[Move] | None:
        self.onward[position] = onward
        self.budget.progress.nodes += 1
        if is_opening(position) and (game := _opening(position)) is not None:
            while onward:
                game.append(onward[0])
                onward = self.onward[onward[1]]
            return game
        if not contradiction(position):
            heappush(self._queue, (_distance(position), next(self._order), position, None))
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
    """A guess at how far back an opening lies."""
    if position.rules.stuck != "retreat":
        return position.occupied.bit_count() + len(position.doomed) + len(position.spent) + 99 * len(position.gone)
    rounds = rounds_shown(position)
    left = [r for seat, r in enumerate(rounds, 1) if seat not in position.gone] or [0]
    owed = imbalance(left) + sum(max(s,0) for s in position.streak)*0.5 + (GONE + max(left)) * len(position.gone)
    spots = sum(cells.bit_count() for cells in position.open_cells(next(last_movers(position))))
    return owed + OPEN * spots
