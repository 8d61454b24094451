"""Placements that need not be tried: they lose at once, or are as good as one that is tried."""

from ....bitboard.board import any_winning_cells, has, in_play, open_to, seat_after
from ....bitboard.layout import Frame
from ....native.cells import count, members, only
from ....native.compiler import compiled
from ....native.structs import Cells
from ..task_layout import FORCED_REPLIES, KILLER_PLIES, LIKE_SUITS, LIVE_LINES, MIRRORS, RACE, SearchState
from .mobility_bounds import firm_threats


@compiled
def sensible_cells(task: SearchState, frame: Frame) -> Cells:
    """The cells on which the mover does not lose at once. `evaluate` has just looked at the position."""
    game, mover, player = task.game, frame.turn, task.player
    cells = open_to(game, frame, mover)
    if task.shortcuts & RACE:
        task.sizes[frame.ply & KILLER_PLIES - 1] = count(cells & ~task.relevant) * game.kinds
        cells &= task.relevant
    if not task.wants_win:
        return cells
    if mover == player and has(task.side, player) and game.wins_by_line and task.shortcuts & LIVE_LINES:
        cells &= task.useful
    # If the next seat is about to win for the other team, only taking its cell can help.
    follower = seat_after(game, frame, mover)
    helps_side = has(task.side, follower)
    is_rival = helps_side != has(task.side, mover) and helps_side == (follower == player)
    is_in_time = follower != player or frame.left > 0
    if is_rival and is_in_time and in_play(frame, follower) and task.shortcuts & FORCED_REPLIES:
        threats = firm_threats(game, frame, follower, 1 << mover)
        if threats:
            cells &= threats | any_winning_cells(game, frame, mover)
            if follower == player:
                frame.result = 1  # what the moves that are left out come to
    return cells


@compiled
def without_mirror_images(task: SearchState, frame: Frame, cells: Cells) -> Cells:
    """Of cells that the position's symmetries exchange, the lowest."""
    if not frame.symmetries or not task.shortcuts & MIRRORS:
        return cells
    for symmetry in range(task.game.symmetry_count):
        if has(frame.symmetries, symmetry):
            for cell in members(cells):
                if task.game.squares[cell].images[symmetry] < cell:
                    cells &= ~only(cell)
    return cells


@compiled
def distinct_suits(task: SearchState, frame: Frame) -> int:
    """Of suits that could trade names without changing the game, the first; a bit for each.

    Two suits can if neither stands where suits matter, and the mover holds as many of each. Where
    no seat's suits close cells to another, only the mover's own pieces count.
    """
    game, own = task.game, frame.seats[frame.turn].own
    telling = (frame.occupied if game.suit_shared else own) & game.suit_sensitive
    suits = -1
    if not task.shortcuts & LIKE_SUITS:
        return suits
    for suit in range(1, game.kinds):
        for earlier in range(suit):
            these, those = frame.suit_cells[suit], frame.suit_cells[earlier]
            if not (these | those) & telling and count(these & own) == count(those & own):
                suits &= ~(1 << suit)
    return suits
