"""The history heuristic: how each seat's placements have lately fared, wherever they were tried."""

from ....bitboard.board import move_cell, move_suit
from ....bitboard.layout import Frame
from ....native.compiler import compiled
from ..task_layout import HISTORY_SLOTS, SearchState

#: A record runs from minus this, for a placement that always fails, to this.
SPOTLESS = 1 << 12
#: Each try moves it this part of the way to one end.
PACE = 8


@compiled
def slot_of(task: SearchState, frame: Frame, move: int) -> int:
    """On a large board placements share slots, which only blurs the order."""
    game = task.game
    placement = move_cell(move, 0) * game.kinds + move_suit(move)
    return (placement * game.players + frame.turn) & HISTORY_SLOTS - 1


@compiled
def record_try(task: SearchState, frame: Frame, has_served: bool) -> None:
    """Note whether the move that was just tried served its team."""
    slot = slot_of(task, frame, frame.move)
    task.history[slot] += ((SPOTLESS if has_served else -SPOTLESS) - task.history[slot]) // PACE


@compiled
def past_merit(task: SearchState, frame: Frame, move: int, weight: int) -> int:
    """The placement's record, on a scale from `-weight` to `weight`."""
    return weight * task.history[slot_of(task, frame, move)] // SPOTLESS
