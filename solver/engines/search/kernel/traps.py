"""Exact "never" where play can be endless.

A lap searches without a bound, and takes every position that it has already met for a no. A yes
never rests on that, so it is kept for good. If no position that was taken for a no turns out to be
a yes, the lap's noes form a trap: the rest can keep the game among them for ever. Otherwise another
lap follows, which knows more. A lap's noes depend on one another, so the shared table gets none.

A mark is the key and a second word. Marks are never evicted.

    | check: 31 | lap, or 0 for a yes: 32 | relied on: 1 |
"""

from ....bitboard.layout import Frame
from ....native.compiler import compiled
from ..task_layout import NO, OPEN, UNBOUNDED, UNSURE, SearchState
from .transposition import CHECK_SHIFT, check_of, key_of

LAP_MASK = (1 << 32) - 1


@compiled
def find_mark(task: SearchState, frame: Frame) -> int:
    """The index of the position's second word, which is 0 if it has no mark."""
    marks, key, check = task.marks, key_of(task, frame), check_of(task, frame)
    slot = key & marks.size - 1
    while marks.entries[2 * slot] or marks.entries[2 * slot + 1]:
        if marks.entries[2 * slot] == key and marks.entries[2 * slot + 1] >> CHECK_SHIFT == check:
            break
        slot = slot + 1 & marks.size - 1
    return 2 * slot + 1


@compiled
def meet(task: SearchState, frame: Frame) -> int:
    """The result that this lap has for the position; or OPEN, and from now on it counts as met."""
    marks, at = task.marks, find_mark(task, frame)
    if marks.entries[at - 1] or marks.entries[at]:
        lap = marks.entries[at] >> 1 & LAP_MASK
        if not lap:
            return UNBOUNDED
        if lap == task.lap:
            marks.entries[at] |= 1
            return NO
    elif 4 * (marks.used + 1) > 3 * marks.size:
        return UNSURE
    else:
        marks.used += 1
    marks.entries[at - 1] = key_of(task, frame)
    marks.entries[at] = check_of(task, frame) << CHECK_SHIFT | task.lap << 1
    return OPEN


@compiled
def escape(task: SearchState, frame: Frame) -> None:
    """Record that a position which was met is a yes."""
    at = find_mark(task, frame)
    task.misled |= task.marks.entries[at] & 1
    task.marks.entries[at] = check_of(task, frame) << CHECK_SHIFT
