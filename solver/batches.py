"""Many like pieces of work, such as games or positions, spread over this machine's cores or other processes.

They travel in batches that are sized to take a moment each, so that cheap ones pay little for the journey
and hard ones go singly.
"""

import math
import time
from collections.abc import Callable, Generator, Iterable, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from contextlib import suppress
from functools import partial
from itertools import islice
from typing import Any, Generic, NamedTuple, TypeVar

from .budget import Budget, Undecided

Item = TypeVar("Item")
T = TypeVar("T")

#: Batches grow until one takes about so long.
BATCH_SECONDS = 0.05
#: The batches that are under way for each worker, so that none waits for its next.
AHEAD = 2
POLL_SECONDS = 0.1


class Pool(NamedTuple):
    """Where work runs. For other processes, work is a module's function with its arguments in a `partial`."""

    submit: Callable[[Callable[[], Any]], Future[Any]]
    result: Callable[[Future[Any]], Any]
    #: How many pieces of work can run at once.
    size: Callable[[], int]
    #: Makes a budget of so many seconds over there, where a deadline of this clock would mean nothing.
    budget: Callable[[float], Budget]


class Batches(Generic[Item, T]):
    """Cuts the items that wait into batches, by the time that the last batch took."""

    def __init__(self, pool: Pool, largest: float = math.inf) -> None:
        self.waiting: Sequence[Item] = ()
        self.running: dict[Future[tuple[T, float]], Sequence[Item]] = {}
        self._pool, self._largest, self._size = pool, largest, 1

    def start(self, work: Callable[[Sequence[Item]], T]) -> list[Future[tuple[T, float]]]:
        """Start as many batches as the pool has room for."""
        places, started = AHEAD * self._pool.size(), []
        while self.waiting and len(self.running) < places:
            taken = min(self._size, math.ceil(len(self.waiting) / places))
            batch, self.waiting = self.waiting[:taken], self.waiting[taken:]
            started.append(self._pool.submit(partial(_timed, work, batch)))
            self.running[started[-1]] = batch
        return started

    def finish(self, future: Future[tuple[T, float]]) -> tuple[Sequence[Item], T]:
        """A batch that is done, and what the work made of it."""
        batch, (result, seconds) = self.running.pop(future), self._pool.result(future)
        fitting = BATCH_SECONDS * len(batch) / max(seconds, 1e-9)
        self._size = max(1, int(min(fitting, 4 * self._size, self._largest)))
        return batch, result


def in_batches(
    work: Callable[[Sequence[Item], Budget], T],
    items: Sequence[Item],
    budget: Budget,
    pool: Pool | None = None,
    largest: float = math.inf,
    *,
    in_order: bool = False,
) -> Generator[T, None, None]:
    """What `work` makes of the items, a batch at a time, until the budget ends.

    Without a pool it runs on the budget's cores. A batch that the time limit cuts short is left out.
    With `in_order` a batch waits for those before it, and no new one starts in its place meanwhile.
    """
    share, threads = budget.part(), ThreadPoolExecutor(budget.cores)
    pool = pool or Pool(threads.submit, Future.result, lambda: budget.cores, share.part)
    batches: Batches[Item, T | None] = Batches(pool, largest)
    batches.waiting = items

    def results(futures: Iterable[Future[tuple[T | None, float]]]) -> Iterable[T]:
        return (result for _, result in map(batches.finish, futures) if result is not None)

    try:
        while (batches.waiting or batches.running) and share.remaining > 0:
            batches.start(partial(_within, work, partial(pool.budget, share.remaining)))
            awaited = list(islice(batches.running, 1 if in_order else None))
            yield from results(wait(awaited, POLL_SECONDS, FIRST_COMPLETED).done)
        if in_order:  # those that waited for one that the time cut short
            yield from results([future for future in batches.running if future.done()])
    finally:
        share.cancel()
        for future in batches.running:
            future.cancel()
        threads.shutdown()


def one_by_one(
    work: Callable[[Sequence[Item], Budget], T], items: Sequence[Item], budget: Budget
) -> Generator[T, None, None]:
    """The same on the caller's own thread, an item at a time and in order, for work that keeps a state."""
    with suppress(Undecided):
        for item in items:
            budget.check()
            yield work([item], budget)


def _timed(work: Callable[[Sequence[Item]], T], batch: Sequence[Item]) -> tuple[T, float]:
    began = time.monotonic()
    return work(batch), time.monotonic() - began


def _within(
    work: Callable[[Sequence[Item], Budget], T], budget: Callable[[], Budget], batch: Sequence[Item]
) -> T | None:
    try:
        return work(batch, budget())
    except Undecided:
        return None
