"""The time and memory that one position may use. Whatever works on it is passed its Budget."""

import math
import os
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from ..game.message import Message

DEFAULT_SECONDS = 60.0
DEFAULT_MEMORY_MB = 512
#: Roughly what a Position costs in a dictionary, and a Move in a list.
POSITION_BYTES, MOVE_BYTES = 600, 300


class Undecided(Exception):
    """The work stopped without an answer: the time or the memory ran out."""


@dataclass
class Progress:
    """How far the work has come, for whoever is watching. Engines update it as they go."""

    #: The goal cannot be brought about within this many turns.
    ruled_out: int | None = None
    nodes: int = 0


class _Clock:
    """The clock of every deadline. It stands still while the process loads a library or compiles."""

    def __init__(self) -> None:
        self._lock, self._loaders = threading.Lock(), 0
        #: The seconds left out so far, and the time shown while it stands. One value: reads need no lock.
        self._state: tuple[float, float | None] = 0.0, None

    def now(self) -> float:
        left_out, shown = self._state
        return time.monotonic() - left_out if shown is None else shown

    @contextmanager
    def stopped(self) -> Iterator[None]:
        with self._lock:
            self._loaders += 1
            self._state = self._state[0], self.now()
        try:
            yield
        finally:
            with self._lock:
                self._loaders -= 1
                if not self._loaders:
                    self._state = time.monotonic() - self.now(), None


_CLOCK = _Clock()
#: For the one place where a heavy library is imported, or a kernel awaited.
off_the_clock = _CLOCK.stopped


class Budget:
    """One deadline for encoding, solving and search, and a cap on search tables and formulas.

    `seconds` of None or 0 is no limit. `threads` is how many cores an engine may use, by default all.
    `notify` is given the text of one-off notices, such as that the search is being compiled, and
    `on_notice` their messages.
    """

    def __init__(
        self,
        seconds: float | None = DEFAULT_SECONDS,
        memory_mb: float = DEFAULT_MEMORY_MB,
        *,
        threads: int | None = None,
        notify: Callable[[str], None] | None = None,
        on_notice: Callable[[Message], None] | None = None,
    ) -> None:
        self.memory_mb, self.threads = memory_mb, threads
        self.on_notice = (lambda message: notify(message.text)) if notify else on_notice
        self.progress = Progress()
        self._deadline = _CLOCK.now() + seconds if seconds else math.inf
        self._parent: Budget | None = None
        self._cancelled = False
        #: Those that share the cap: each gives the bytes that it holds at the moment.
        self._holders: tuple[Callable[[], float], ...] = ()

    @property
    def remaining(self) -> float:
        """Seconds left; infinite without a limit."""
        own = 0.0 if self._cancelled else max(0.0, self._deadline - _CLOCK.now())
        return min(own, self._parent.remaining) if self._parent else own

    @property
    def cores(self) -> int:
        """How many threads to work on."""
        usable = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
        return self.threads or usable or 1

    @property
    def memory_bytes(self) -> int:
        """The cap, less what others hold of it at the moment."""
        room = min(self.memory_mb, 1 << 24) * 2**20
        for held_bytes in self._holders:
            room -= held_bytes()
        return int(max(room, 0))

    def check(self, held_bytes: float = 0) -> None:
        """Raise Undecided if the time is up, or the caller holds more than the cap. Long loops call this."""
        if self.remaining <= 0 or (held_bytes and held_bytes > self.memory_bytes):
            raise Undecided

    def cancel(self) -> None:
        """End the time now, from any thread."""
        self._cancelled = True

    def part(self, seconds: float = math.inf) -> "Budget":
        """A share of this budget, which ends no later and can be cancelled by itself."""
        share = Budget(max(seconds, 1e-9), self.memory_mb, threads=self.threads, on_notice=self.on_notice)
        share._parent, share.progress, share._holders = self, self.progress, self._holders
        return share

    def beside(self, held_bytes: Callable[[], float]) -> "Budget":
        """The same time, and the memory that is left by another, which may grow or shrink meanwhile."""
        share = self.part()
        share._holders += (held_bytes,)
        return share

    @contextmanager
    def extended(self) -> Iterator["Budget"]:
        """For work of a stated size, which no deadline may cut short: its time is added to this budget's."""
        began, deadline, self._deadline = _CLOCK.now(), self._deadline, math.inf
        try:
            yield self
        finally:
            self._deadline = deadline + _CLOCK.now() - began
