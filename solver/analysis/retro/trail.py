"""What the searches for a game share: their form, and a way back from a diagram to an opening."""

from collections.abc import Generator
from dataclasses import dataclass
from typing import NamedTuple

from ....game.geometry import cells_of
from ....game.message import Reason
from ....game.moves import Move, placement
from ....game.position import Position
from .piece_counts import is_opening
from .unmoves import is_same


class Finding(NamedTuple):
    """A game that arrives at the diagram, or else why there is none."""

    game: list[Move] | None
    reasons: tuple[Reason, ...] = ()
    engine: str = "search"


#: A search yields after each small piece of work, so that several can take turns in a fixed order.
#: It returns None if it cannot tell, and raises Undecided if the budget runs out.
Search = Generator[None, None, Finding | None]


@dataclass(frozen=True, slots=True, eq=False)
class Trail:
    """A position, the move guessed to have been played from it, and the rest of the way to the diagram."""

    position: Position
    move: Move | None = None
    rest: "Trail | None" = None

    def is_right(self) -> bool:
        """Whether the plain rules bear the guess out."""
        if self.move is None or self.rest is None:
            return True
        return self.position.is_legal(self.move) and is_same(
            self.position.after(self.move), self.rest.position
        )

    def game(self) -> list[Move] | None:
        """A whole game to the diagram, if placements alone lead to this position."""
        if not is_opening(self.position) or not self.is_right() or (game := _opening(self.position)) is None:
            return None
        trail = self
        while trail.move and trail.rest:
            game.append(trail.move)
            trail = trail.rest
        return game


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
