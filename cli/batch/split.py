"""One hard `solve`, spread over workers by its first moves."""

import math
from collections.abc import Iterator
from concurrent.futures import FIRST_COMPLETED, Future, wait
from dataclasses import replace
from functools import partial

from ... import api
from ...game.moves import Move
from ...game.position import Position
from ...solver.answer import Solution
from ...solver.budget import Budget
from ...solver.value import combine
from ..options import Options
from .workers import Workers, outcome

#: How long the whole position is tried before it is split.
FIRST_TRY_SECONDS = 0.25


def solve_split(
    position: Position, options: Options, budget: Budget, workers: Workers, *, all_moves: bool
) -> Solution:
    """Solve the position after each move in a worker, and put the values together."""
    first_try = partial(_solve, position, options, min(FIRST_TRY_SECONDS, budget.remaining), all_moves)
    with budget.paused():  # every worker tries, since that is when it loads or compiles the search
        whole, *_ = map(outcome, wait([workers.submit(first_try) for _ in range(workers.size())]).done)
    if whole.value and all((whole.moves or {}).values()):
        return whole
    moves = api.legal_moves(position, budget=budget)
    after = dict.fromkeys(moves, Solution(None, whole.engine))
    after.update(_solved_after(position, moves, options, budget, workers))
    return combine(position, after, all_moves=all_moves)


def _solved_after(
    position: Position, moves: list[Move], options: Options, budget: Budget, workers: Workers
) -> Iterator[tuple[Move, Solution]]:
    """No move waits in a queue, so each is given just the time that is left when it starts."""
    waiting = moves[::-1]
    running: dict[Future[Solution], Move] = {}
    while True:
        while waiting and len(running) < workers.size() and (seconds := budget.remaining):
            move = waiting.pop()
            running[workers.submit(partial(_solve, position.after(move), options, seconds))] = move
        if not running:
            return
        for future in wait(running, return_when=FIRST_COMPLETED).done:
            yield running.pop(future), outcome(future)


def _solve(position: Position, options: Options, seconds: float, all_moves: bool = False) -> Solution:
    limit = 0 if seconds == math.inf else max(seconds, 1e-9)
    budget = replace(options, time_limit=limit).budget(threads=1)
    return api.solve(position, all_moves=all_moves, engine=options.engine, budget=budget)
