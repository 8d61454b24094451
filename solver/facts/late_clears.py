"""Late clears: the blocked cells of each line come free too late for the player to fill them one by one.

The player places no later than some last turn. If n cells of a line are held by seats that keep their pieces
until its n-th turn from the end, only n - 1 turns are left to fill them. For n = 1 the line is not live.
"""

from ...game.position import Position
from ...game.properties import Property, needs
from ...game.question import Question
from .argument import Argument
from .bounds import keeps_pieces, last_placing_turn, turns_left
from .dead_lines import live_lines


@needs(Property.WIN_NEEDS_LINE | Property.STUCK_IS_DOOMED | Property.HANDS_SHRINK)
def clears_come_too_late(position: Position, question: Question) -> bool:
    """Whether that breaks every live line of the player's, whatever anyone plays."""
    if question.goal != "win":
        return False
    player, turns = question.player, turns_left(question)
    last = last_placing_turn(position, player, turns)
    return all(_is_freed_late(position, player, line, last) for line in live_lines(position, player, turns))


def _is_freed_late(position: Position, player: int, line: int, last: int) -> bool:
    """Whether, for some n, n cells of the line are still held on the player's turn `last - n + 1`."""
    held = {seat: (line & position.cells(seat)).bit_count() for seat in position.rivals(player)}
    for n in range(sum(held.values()), 1, -1):
        keepers = (seat for seat in held if held[seat] and keeps_pieces(position, seat, player, last - n + 1))
        if sum(held[seat] for seat in keepers) >= n:
            return True
    return False


#: It has no words of its own: a reader is better served by the defence, move by move.
LATE_CLEARS = Argument(
    "late-clears", False, lambda at, asked, *_: bool(clears_come_too_late(at, asked)), lambda *_: ()
)
