"""Counting and listing moves, with no question asked."""

from ....bitboard.board import is_over, move_kind, play, scramble, standing
from ....bitboard.layout import NO_MOVE, RAID, Frame
from ....bitboard.moves import list_moves, next_move, raid_count
from ....bitboard.stack import has_room, move_list, push
from ....native.compiler import compiled
from ..task_layout import OPEN, UNSURE, SearchState

MAX_COUNT = 1 << 61


@compiled
def count_key(frame: Frame) -> int:
    return frame.key ^ scramble(standing(frame) ^ frame.left)


@compiled
def count_check(frame: Frame) -> int:
    return frame.check ^ scramble(standing(frame) ^ ~frame.left)


@compiled
def enter_count(task: SearchState, frame: Frame) -> int:
    """The sequences of `frame.left` plies from here if they are known at once; else OPEN.

    A count is remembered in two entries of `marks`: the key, the check, the count and a spare word.
    """
    game, marks = task.game, task.marks
    if not frame.left:
        return 1
    if is_over(game, frame):
        return 0
    if frame.left > 1 and marks.size:
        at = 4 * (count_key(frame) & marks.size // 2 - 1)
        if marks.entries[at] == count_key(frame) and marks.entries[at + 1] == count_check(frame):
            return marks.entries[at + 2]
    if not has_room(frame, task.stack_end):
        return UNSURE
    list_moves(game, frame)
    if frame.left > 1:
        frame.result = 0
        return OPEN
    if move_kind(move_list(game, frame)[0]) != RAID:
        return frame.move_count
    return raid_count(game, frame)


@compiled
def count_on(task: SearchState) -> None:
    """Count on until the root has its total, or the task has used its nodes. UNSURE if it is too large."""
    game, marks, frame = task.game, task.marks, task.top
    while task.result == OPEN and task.nodes < task.stop_at:
        if next_move(game, frame) != NO_MOVE:
            child = push(game, frame)
            play(game, child, frame.move)
            task.nodes, child.left = task.nodes + 1, frame.left - 1
            total = enter_count(task, child)
            if total == OPEN:
                frame = child
                continue
        else:
            total = frame.result
            if marks.size:
                at = 4 * (count_key(frame) & marks.size // 2 - 1)
                marks.entries[at], marks.entries[at + 1] = count_key(frame), count_check(frame)
                marks.entries[at + 2] = total
            if not frame.ply:
                task.result = total
                break
            frame = frame.parent
        frame.result += total
        if total == UNSURE or frame.result > MAX_COUNT:
            task.result = UNSURE
    task.top = frame


@compiled
def write_moves(task: SearchState) -> None:
    """Put the root's legal moves in the output, as far as they fit. The result is how many there are."""
    game, frame, length = task.game, task.root, 0
    if not is_over(game, frame):
        list_moves(game, frame)
        while next_move(game, frame) != NO_MOVE:
            if length < task.output_size:
                task.output[length] = frame.move
            length += 1
    task.result = length
