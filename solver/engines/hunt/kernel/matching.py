"""Sharing the victim's cells out among the hunters, one each."""

from ....bitboard.board import any_winning_cells, closed_around, in_play, open_to
from ....bitboard.layout import Frame
from ....native.cells import count, empty, members, only
from ....native.compiler import compiled
from ....native.structs import Cells
from ..hunt_layout import Hunt


@compiled
def find_reaches(hunt: Hunt, frame: Frame, hunters: int) -> bool:
    """Note where each of these hunters can place without winning. False if one may be left only a win."""
    game, is_safe = hunt.game, True
    for seat in range(game.players):
        hunt.reach[seat], hunt.given_cell[seat] = empty(), -1
        if hunters >> seat & 1 and in_play(frame, seat):
            winning = any_winning_cells(game, frame, seat)
            hunt.reach[seat] = open_to(game, frame, seat) & ~winning
            if winning and count(hunt.reach[seat]) < game.players:
                is_safe = False
    return is_safe


@compiled
def assign(hunt: Hunt, cell: int) -> bool:
    """Give one more cell to a hunter, moving others along an augmenting path."""
    seen = head = tail = 0
    wanted, asker = only(cell), -1
    while True:
        for seat in range(hunt.game.players):
            if hunt.reach[seat] & wanted and not seen >> seat & 1:
                hunt.via[seat] = asker
                if hunt.given_cell[seat] < 0:
                    taker = seat
                    while hunt.via[taker] >= 0:
                        hunt.given_cell[taker] = hunt.given_cell[hunt.via[taker]]
                        taker = hunt.via[taker]
                    hunt.given_cell[taker] = cell
                    return True
                seen |= 1 << seat
                hunt.queue[tail] = seat
                tail += 1
        if head == tail:
            return False
        asker = hunt.queue[head]
        wanted = only(hunt.given_cell[asker])
        head += 1


@compiled
def can_take_all(hunt: Hunt, cells: Cells) -> bool:
    if count(cells) >= hunt.game.players:
        return False
    for seat in range(hunt.game.players):
        hunt.given_cell[seat] = -1
    for cell in members(cells):  # noqa: SIM110
        if not assign(hunt, cell):
            return False
    return True


@compiled
def cornered_cells(hunt: Hunt, frame: Frame) -> Cells:
    """The victim's placements after which one round takes all its cells, as facts/hunt.py has it."""
    game, victim, cornered = hunt.game, hunt.victim, empty()
    if not hunt.may_corner:
        return cornered
    if frame.doomed or frame.seats[victim].hand < 2 or not find_reaches(hunt, frame, ~(1 << victim)):
        return cornered
    cells, own = open_to(game, frame, victim), frame.seats[victim].own
    if can_take_all(hunt, cells):
        cornered = cells
    for cell in members(cells & ~cornered):
        closed = closed_around(game, own | only(cell), cell, game.number_limit) | only(cell)
        if can_take_all(hunt, cells & ~closed):
            cornered |= only(cell)
    return cornered & ~any_winning_cells(game, frame, victim)
