"""The transposition table, which threads share without locks.

An entry is two words. The second holds bounds, never an exact value: the goal can be forced within
`yes` turns, and cannot within fewer than `no`.

    | check: 31 | work: 5 | yes: 14 | no: 14 |

The first word is the 64-bit key xor the second, so an entry that two threads tore matches nothing.
With `check`, a position is known by 95 bits.
"""

from ....bitboard.board import standing
from ....bitboard.layout import Frame
from ....native.compiler import compiled
from ..task_layout import NO, OPEN, UNBOUNDED, SearchState, Table

BUCKET = 4
BOUND_BITS = 14
BOUND_MASK = (1 << BOUND_BITS) - 1
WORK_SHIFT, CHECK_SHIFT = 28, 33


@compiled
def key_of(task: SearchState, frame: Frame) -> int:
    return frame.key ^ task.key_salt ^ standing(frame)


@compiled
def check_of(task: SearchState, frame: Frame) -> int:
    return (frame.check ^ task.check_salt ^ standing(frame) << 32) >> CHECK_SHIFT


@compiled
def look_up(task: SearchState, frame: Frame) -> int:
    """What the table says of the position within `frame.left`: a result, or OPEN."""
    table = task.table
    if not table.size:
        return OPEN
    key = key_of(task, frame)
    first = key & table.size - BUCKET
    for slot in range(first, first + BUCKET):
        data = table.entries[2 * slot + 1]
        if table.entries[2 * slot] ^ data == key and data >> CHECK_SHIFT == check_of(task, frame):
            yes = data >> BOUND_BITS & BOUND_MASK
            if yes <= frame.left:
                return yes
            return NO if frame.left < data & BOUND_MASK else OPEN
    return OPEN


@compiled
def insert(table: Table, key: int, data: int) -> None:
    """Merge with the position's entry, or replace the one in its bucket that took the least work."""
    first = key & table.size - BUCKET
    victim, least = first, 1 << 30
    for slot in range(first, first + BUCKET):
        old = table.entries[2 * slot + 1]
        work = old >> WORK_SHIFT & 31
        if table.entries[2 * slot] ^ old == key and old >> CHECK_SHIFT == data >> CHECK_SHIFT:
            yes = min(old >> BOUND_BITS & BOUND_MASK, data >> BOUND_BITS & BOUND_MASK)
            no = max(old & BOUND_MASK, data & BOUND_MASK)
            work = max(work, data >> WORK_SHIFT & 31)
            data = data >> CHECK_SHIFT << CHECK_SHIFT | work << WORK_SHIFT | yes << BOUND_BITS | no
            victim, least = slot, work
            break
        if work < least:
            victim, least = slot, work
    if not least:
        table.used += 1
    table.entries[2 * victim], table.entries[2 * victim + 1] = key ^ data, data


@compiled
def remember(task: SearchState, frame: Frame, result: int) -> None:
    """Store a yes or a no."""
    if not task.table.size or result >= UNBOUNDED:
        return
    work, nodes = 1, task.nodes - frame.nodes_before
    while nodes > 1 and work < 31:
        work, nodes = work + 1, nodes >> 1
    bounds = BOUND_MASK << BOUND_BITS | frame.left + 1 if result == NO else result << BOUND_BITS
    insert(
        task.table, key_of(task, frame), check_of(task, frame) << CHECK_SHIFT | work << WORK_SHIFT | bounds
    )


@compiled
def rehash(old: Table, new: Table) -> None:
    """Move every entry to a larger table."""
    for slot in range(old.size):
        data = old.entries[2 * slot + 1]
        if data:
            insert(new, old.entries[2 * slot] ^ data, data)
