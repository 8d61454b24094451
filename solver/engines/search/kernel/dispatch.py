"""The one function that Python calls."""

from ....bitboard.stack import set_up
from ....native.compiler import view
from ..task_layout import ADVANCE, COUNT, FOLLOW, LIST_MOVES, REHASH, START, START_COUNT, SearchState
from .dfs import advance, start
from .perft import count_on, enter_count, write_moves
from .transposition import rehash
from .variation import follow

task_at = view(SearchState)


def run(order: int, address: int) -> int:
    """Carry out an order for the task at this address, and return its result."""
    task = task_at(address)
    if order == ADVANCE:
        advance(task)
    elif order == COUNT:
        count_on(task)
    elif order == REHASH:
        rehash(task.marks, task.table)
    else:
        set_up(task.game, task.given, task.root)
        task.root.left = task.given.left
        if order == START:
            start(task)
        elif order == FOLLOW:
            follow(task)
        elif order == START_COUNT:
            task.top = task.root
            task.result = enter_count(task, task.root)
        elif order == LIST_MOVES:
            write_moves(task)
    return task.result
