"""The time and memory that one position may use, shared by every engine that works on it."""

import math
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass

DEFAULT_SECONDS = 60.0
DEFAULT_MEMORY_MB = 512


class Undecided(Exception):
    """The work stopped without an answer: the time or the memory ran out."""


@dataclass
class Progress:
    """How far the work has come, for whoever is watching. Engines update it as they go."""

    #: The goal cannot be brought about within this many turns.
    ruled_out: int | None = None
    nodes: int = 0


class Budget:
    """One deadline for encoding, solving and search, and a cap on search tables.

    `seconds` of None or 0 is no limit. `threads` is how many cores an engine may use, by default all.
    `notify` is given one-off notices, such as that the search is being compiled.
    """

    def __init__(
        self,
        seconds: float | None = DEFAULT_SECONDS,
        memory_mb: float = DEFAULT_MEMORY_MB,
        *,
        threads: int | None = None,
        notify: Callable[[str], None] | None = None,
    ) -> None:
        self.memory_mb, self.threads, self.notify = memory_mb, threads, notify
        self.progress = Progress()
        self._deadline = time.monotonic() + seconds if seconds else math.inf
        self._parent: Budget | None = None
        self._cancelled = False

    @property
    def remaining(self) -> float:
        """Seconds left; infinite without a limit."""
        own = 0.0 if self._cancelled else max(0.0, self._deadline - time.monotonic())
        return min(own, self._parent.remaining) if self._parent else own

    def check(self) -> None:
        """Raise Undecided if the time is up. Long loops call this often."""
        if self.remaining <= 0:
            raise Undecided

    def cancel(self) -> None:
        """End the time now, from any thread."""
        self._cancelled = True

    def part(self, seconds: float = math.inf) -> "Budget":
        """A share of this budget, which ends no later and can be cancelled by itself."""
        share = Budget(max(seconds, 1e-9), self.memory_mb, threads=self.threads, notify=self.notify)
        share._parent, share.progress = self, self.progress
        return share

    @contextmanager
    def paused(self) -> Iterator[None]:
        """Stop the clock for one-off loading and compiling. Do not nest it."""
        began = time.monotonic()
        try:
            yield
        finally:
            budget: Budget | None = self
            while budget:
                budget._deadline += time.monotonic() - began
                budget = budget._parent
