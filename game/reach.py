"""The question of `reach`, and its plain judge."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from .conditions.tree import Condition
from .conditions.values import is_true
from .moves import Move
from .position import Position
from .question import Asked


@dataclass(frozen=True)
class Reach(Asked):
    """Can the seats of `side` bring `where` about within so many plies, while `always` holds on the way?"""

    where: Condition
    side: frozenset[int]
    #: The depth. Every ply counts, whoever makes it.
    within: int | None = None
    always: Condition | None = None

    def bounded(self, within: int | None) -> "Reach":
        return replace(self, within=within)

    def counts(self, seat: int) -> bool:
        return True

    def allows(self, position: Position) -> bool:
        """Whether `always` holds."""
        return self.always is None or is_true(self.always.truth, position)

    def holds(self, position: Position) -> bool:
        return is_true(self.where.truth, position) and self.allows(position)

    def settled(self, position: Position) -> bool | None:
        if not self.allows(position):
            return False
        if is_true(self.where.truth, position):
            return True
        return False if self.within == 0 or position.is_over else None

    def turns_taken(self, position: Position, variation: Iterable[Move]) -> int | None:
        moves = list(variation)
        plies = super().turns_taken(position, moves)
        if plies is None or not all(self.allows(before) for before, _ in position.plies(moves)):
            return None
        return plies
