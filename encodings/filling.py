"""A full board within the limits and the pieces that the seats own: the constraints of a completion."""

from dataclasses import replace

from ..game.geometry import cells_of
from ..game.rules import MAX_COUNT, Rules
from .layout import Layout
from .limits import Limit, capacity, limits_of
from .model import TRUE, Model


class Filling(Layout):
    """Each completion of the empty board is one solution. Givens are assumptions, so puzzles can share it."""

    def __init__(self, model: Model, rules: Rules) -> None:
        cells = list(cells_of(rules.playable))
        seats = {cell: {seat: model.literal() for seat in rules.seats} for cell in cells}
        suits = {cell: {k: model.literal() if rules.suits else TRUE for k in rules.kinds} for cell in cells}
        super().__init__(model, rules, seats, suits)
        for choice in [*seats.values(), *suits.values()]:
            model.exactly(choice.values(), 1)

        hands_bind = rules.suits or rules.pieces < capacity(replace(rules, pieces=MAX_COUNT))
        for limit in limits_of(rules).all:
            if limit.most < limit.region(rules).bit_count() and (limit.unit or hands_bind):
                pieces = self.counted(limit)
                model.at_most(pieces, limit.most)
                # Implied, and what makes Sudoku quick: this sort must fill what its rivals cannot.
                model.at_least(pieces, len(pieces) - self._rivals(limit) * limit.most)

    def _rivals(self, limit: Limit) -> int:
        """How many other sorts of piece are under a limit like this one."""
        seats = 1 if limit.seat is None else self.rules.players
        return seats * (1 if limit.suit is None else len(self.rules.kinds)) - 1
