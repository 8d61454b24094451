"""A full board within the limits and the pieces that the seats own: the constraints of a completion."""

from collections.abc import Iterable
from dataclasses import replace
from functools import cache

from ..game.geometry import cells_of
from ..game.position import Piece
from ..game.rules import MAX_COUNT, Rules
from .limits import Limit, capacity, limits_of
from .model import TRUE, Model


class Filling:
    """Each completion of the empty board is one solution. Givens are assumptions, so puzzles can share it."""

    def __init__(self, model: Model, rules: Rules) -> None:
        self.rules = rules
        cells = range(rules.geometry.size)
        self._seat = [{seat: model.literal() for seat in rules.seats} for _ in cells]
        self._suit = [{k: model.literal() if rules.suits else TRUE for k in rules.kinds} for _ in cells]
        for choice in self._seat + self._suit:
            model.exactly(choice.values(), 1)
        #: The variables that tell one completion from another.
        self.choices = [x for choice in self._seat + self._suit for x in choice.values() if x != TRUE]

        @cache
        def counts(cell: int, seat: int | None, suit: int | None) -> int:
            of_seat = TRUE if seat is None else self._seat[cell][seat]
            return model.both(of_seat, TRUE if suit is None else self._suit[cell][suit])

        hands_bind = rules.suits or rules.pieces < capacity(replace(rules, pieces=MAX_COUNT))
        for limit in limits_of(rules).all:
            region = list(cells_of(limit.region(rules)))
            if limit.most < len(region) and (limit.unit or hands_bind):
                pieces = [counts(cell, limit.seat, limit.suit) for cell in region]
                model.at_most(pieces, limit.most)
                # Implied, and what makes Sudoku quick: this sort must fill what its rivals cannot.
                model.at_least(pieces, len(region) - self._rivals(limit) * limit.most)

    def giving(self, cell: int, piece: Piece) -> list[int]:
        """The literals that put a piece on a cell."""
        return [x for x in (self._seat[cell][piece.seat], self._suit[cell][piece.suit]) if x != TRUE]

    def read(self, holding: Iterable[int]) -> dict[int, Piece]:
        """The pieces of a solution, given those of `choices` that hold in it."""
        true = {TRUE, *holding}
        seats = (next(seat for seat, x in choice.items() if x in true) for choice in self._seat)
        suits = (next(suit for suit, x in choice.items() if x in true) for choice in self._suit)
        return dict(enumerate(map(Piece, seats, suits)))

    def _rivals(self, limit: Limit) -> int:
        """How many other sorts of piece are under a limit like this one."""
        seats = 1 if limit.seat is None else self.rules.players
        return seats * (1 if limit.suit is None else len(self.rules.kinds)) - 1
