"""Reading a variation out of the table."""

from ....bitboard.board import has, move_kind, open_to, play
from ....bitboard.layout import NO_MOVE, PLACE, RAID, Frame
from ....bitboard.moves import list_moves, next_move
from ....bitboard.stack import move_list
from ....native.compiler import compiled
from ..task_layout import OPEN, SearchState
from .dfs import descend, examine
from .order import order_placements, order_raids
from .static_eval import settled

#: There can be millions of raids. The first that will do is taken, if it comes among so many.
MAX_LOOKS = 100_000
#: Of more placements than this, the first that will do is taken too, in the search's own order.
MANY_MOVES = 256


@compiled
def known_move(task: SearchState, frame: Frame) -> int:
    """Of the moves known to keep a yes, the side's quickest or the rest's slowest; else NO_MOVE.

    The position is a yes, so any move by the rest will do. `frame.result` gets the turns left after it.
    """
    game, is_side = task.game, has(task.side, frame.turn)
    list_moves(game, frame)
    order_raids(task, frame)
    is_many = frame.move_count > MANY_MOVES and move_kind(move_list(game, frame)[0]) == PLACE
    if is_many:
        examine(task, frame)  # the order needs its survey of the lines
        order_placements(task, frame, open_to(game, frame, frame.turn))
    best, best_rank = NO_MOVE, 0
    while frame.tried < MAX_LOOKS and next_move(game, frame) != NO_MOVE:
        child = descend(task, frame, frame.move)
        turns = examine(task, child)
        if turns < 0 and is_side:
            continue
        rank = -2 * turns + (settled(task, child) != OPEN) if is_side else turns
        if best == NO_MOVE or rank > best_rank:
            best, best_rank, frame.result = frame.move, rank, turns if turns >= 0 else child.left
        if is_many or move_kind(best) == RAID:
            break
    return best


@compiled
def follow(task: SearchState) -> None:
    """Play on from a root that is a yes, as far as the table knows. The result is the number of moves."""
    frame, length = task.root, 0
    frame.symmetries = 0
    while length < task.output_size and task.nodes < task.stop_at and settled(task, frame) == OPEN:
        move = known_move(task, frame)
        if move == NO_MOVE:
            break
        task.output[length] = move
        length += 1
        play(task.game, frame, move)
        frame.left = frame.result
    task.result = length
