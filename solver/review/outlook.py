"""What a move leaves on the board: the counts in a ranking, which also order a hopeless seat's moves."""

from collections.abc import Collection
from typing import NamedTuple

from ...game.moves import Move
from ...game.position import Position
from ..facts.dead_lines import spared_lines
from ..players.open_lines import begun_lines
from .blocking import winning_cells


class Outlook(NamedTuple):
    """Counts on the board after a move."""

    #: The lines that the mover's own pieces and its hand leave it.
    lines: int
    #: The mover's open cells; None if it is out of play or has placed every piece.
    room: int | None
    #: The rivals that then threaten to win, and the open lines that rivals have begun.
    rival_threats: int
    rival_lines: int
    is_in_play: bool

    def resistance(self) -> tuple[float, ...]:
        """The lower, the better the move stops the others, and then keeps the mover in."""
        room = float("inf") if self.room is None else self.room
        return self.rival_threats, self.rival_lines, not self.is_in_play, -room


def outlook(before: Position, move: Move, hopeless: Collection[int]) -> Outlook:
    """Rivals that are known to be unable to win are left out."""
    seat, after = before.turn, before.after(move)
    rivals = [rival for rival in before.rivals(seat) if rival not in hopeless]
    in_play = after.in_play(seat)
    return Outlook(
        len(spared_lines(after, seat)) if in_play else 0,
        after.placeable(seat).bit_count() if in_play and after.hand(seat) else None,
        sum(bool(winning_cells(after, rival)) for rival in rivals),
        sum(len(begun_lines(after, rival)) for rival in rivals),
        in_play,
    )
