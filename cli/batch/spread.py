"""A stream of positions answered by workers, and given back in its order.

Only a window of the stream is ever in memory.
"""

import threading
import time
from collections import deque
from collections.abc import Iterator, Sequence
from concurrent.futures import Future
from functools import partial
from queue import SimpleQueue

from ...api.pools import Batches, Pool
from ..job import Assignment, Job, Numbered
from ..reply import Result

LARGEST_BATCH = 256
#: After so long a worker hands the rest of its batch back, for others to share.
SLOW_SECONDS = 0.3
#: For each worker, the positions that are read and not yet given back.
WINDOW = 1024

Answered = Future[tuple[list[Result], float]]


def answer_batch(assignment: Assignment, batch: Sequence[Numbered]) -> list[Result]:
    """In a worker: the results, of only the first positions if the batch proves slow."""
    began, results = time.monotonic(), []
    for number, entry in batch:
        results.append(Job(assignment, number, entry, assignment.options.budget(threads=1)).run())
        if time.monotonic() - began > SLOW_SECONDS:
            break
    return results


class Dispatcher:
    """Hands one stream out. Its numbers must rise."""

    def __init__(self, assignment: Assignment, pool: Pool) -> None:
        self._work = partial(answer_batch, assignment)
        self._batches: Batches[Numbered, list[Result]] = Batches(pool, LARGEST_BATCH)
        #: An entry that was read, a batch that is answered, the reader's failure, or None at its end.
        self._events: SimpleQueue[Numbered | Answered | Exception | None] = SimpleQueue()
        self._window = threading.Semaphore(WINDOW * pool.size())
        #: What was read or handed back since batches were last started.
        self._arrived: list[Numbered] = []
        self._answered: dict[int, Result] = {}
        self._owed: deque[int] = deque()
        self._reading = True
        self._failure: Exception | None = None

    def results(self, entries: Iterator[Numbered]) -> Iterator[Result]:
        """The result of each entry."""
        # Reading has a thread of its own, so that a silent pipe holds back no answer.
        threading.Thread(target=self._read, args=(entries,), daemon=True).start()
        while self._reading or self._batches.running:
            self._take(self._events.get())
            while not self._events.empty():
                self._take(self._events.get())
            self._start()
            ready = 0
            while self._owed and self._owed[0] in self._answered:
                yield self._answered.pop(self._owed.popleft())
                ready += 1
            if ready:
                self._window.release(ready)
        if self._failure:
            raise self._failure

    def _read(self, entries: Iterator[Numbered]) -> None:
        try:
            for numbered in entries:
                self._events.put(numbered)
                self._window.acquire()
        except Exception as error:
            self._events.put(error)
        else:
            self._events.put(None)

    def _take(self, event: Numbered | Answered | Exception | None) -> None:
        if isinstance(event, Future):
            batch, results = self._batches.finish(event)
            self._answered.update(zip((number for number, _ in batch), results, strict=False))
            self._arrived += batch[len(results) :]
        elif isinstance(event, tuple):
            self._owed.append(event[0])
            self._arrived.append(event)
        else:
            self._reading, self._failure = False, event

    def _start(self) -> None:
        self._batches.waiting, self._arrived = sorted([*self._batches.waiting, *self._arrived]), []
        for future in self._batches.start(self._work):
            future.add_done_callback(self._events.put)
