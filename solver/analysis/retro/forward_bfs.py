"""Every position that games reach on a small board, up to symmetry, kept from one diagram to the next.

The empty board is its own image under every symmetry, so a position is reached just when its images are.
"""

from collections.abc import Hashable
from dataclasses import replace
from functools import lru_cache
from threading import Lock

from ....game.message import Reason
from ....game.moves import Move
from ....game.position import Position
from ....game.reasons import diagrams as said
from ....game.rules import Rules
from ...budget import POSITION_BYTES, Budget
from ...facts.canonical import canonical_key, image_of, symmetry_between
from .piece_counts import turn_matters
from .trail import Finding, Search


class ForwardBfs:
    """A search forwards from the empty board, which goes only as far as a diagram needs."""

    def __init__(self, rules: Rules) -> None:
        start = Position.start(rules)
        #: The first position met of each key, with the number of the one before it and the move between.
        self.met: list[tuple[Position, int, Move | None]] = [(start, 0, None)]
        self.numbers = {_key(start): 0}
        self._expanded, self._lock = 0, Lock()

    def look_for(self, diagram: Position, budget: Budget) -> Search:
        """It yields as often with the positions already listed as without, so the same search always wins."""
        wanted, number = _key(diagram), 0
        while number < len(self.met):
            if self.numbers.get(wanted) == number:
                return Finding(self._game(number, diagram))
            with self._lock:
                if number == self._expanded:
                    self._expand(budget)
            number += 1
            yield
        return Finding(None, (Reason(said.NOT_LISTED, count=number),))

    def _expand(self, budget: Budget) -> None:
        budget.check(len(self.met) * POSITION_BYTES * 2)
        position = self.met[self._expanded][0]
        for move in position.generate_moves():
            budget.check()
            if (key := _key(after := position.after(move))) not in self.numbers:
                self.met.append((after, self._expanded, move))
                self.numbers[key] = len(self.met) - 1
        self._expanded += 1

    def _game(self, number: int, diagram: Position) -> list[Move]:
        """The game to a listed position, turned so that it arrives at an image of it."""
        twin, number, move = self.met[number]
        symmetry, game = symmetry_between(twin, diagram), []
        while move:
            game.append(image_of(move, symmetry, diagram.rules))
            _, number, move = self.met[number]
        return game[::-1]


def _key(position: Position) -> Hashable:
    return canonical_key(position if turn_matters(position) else replace(position, turn=1))


#: One shared search for each rule set.
forward_bfs = lru_cache(maxsize=2)(ForwardBfs)
