"""A board whose pieces are unknown: which seat and which suit each cell has."""

from collections.abc import Iterable, Mapping

from ..game.geometry import cells_of
from ..game.position import Piece
from ..game.rules import Rules
from .limits import Limit
from .model import FALSE, TRUE, Model


class Layout:
    """The variables that completions and diagrams have in common. A subclass makes and constrains them."""

    def __init__(
        self,
        model: Model,
        rules: Rules,
        seats: Mapping[int, Mapping[int, int]],
        suits: Mapping[int, Mapping[int, int]],
    ) -> None:
        """`seats` and `suits` have a literal for each playable cell, and each seat or suit."""
        self.model, self.rules, self._seat, self._suit = model, rules, seats, suits
        #: By cell, seat and suit.
        self._pieces: dict[tuple[int, int, int], int] = {}
        choices = [*seats.values(), *suits.values()]
        #: The variables that tell one board from another.
        self.choices = list(
            dict.fromkeys(x for one in choices for x in one.values() if x not in (TRUE, FALSE))
        )

    def counted(self, limit: Limit) -> list[int]:
        """For each cell under a limit, whether it has a piece that counts."""
        return [self._has(cell, limit.seat, limit.suit) for cell in cells_of(limit.region(self.rules))]

    def giving(self, cell: int, piece: Piece) -> list[int]:
        """The literals that put a piece on a cell."""
        return [x for x in (self._seat[cell][piece.seat], self._suit[cell][piece.suit]) if x != TRUE]

    def read(self, holding: Iterable[int]) -> dict[int, Piece]:
        """The pieces of a solution, given those of `choices` that hold in it."""
        true, pieces = {TRUE, *holding}, {}
        for cell, seats in self._seat.items():
            for seat, literal in seats.items():
                if literal in true:
                    pieces[cell] = Piece(seat, next(k for k, x in self._suit[cell].items() if x in true))
        return pieces

    def _has(self, cell: int, seat: int | None, suit: int | None) -> int:
        if suit is None:
            assert seat is not None
            return self._seat[cell][seat]
        if seat is None:
            return self._suit[cell][suit]
        if (cell, seat, suit) not in self._pieces:
            self._pieces[cell, seat, suit] = self.model.both(self._seat[cell][seat], self._suit[cell][suit])
        return self._pieces[cell, seat, suit]
