"""Compiled kernels: each built once by Numba, kept in the user's cache, and loaded without Numba.

A kernel is a module with a function `run(order, address)`, compiled for one width of bitboard. Importing
Numba and loading its own cache takes several times as long as most questions do, so the kernel is kept as
an object file.
"""

import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from ...game.message import Message
from ..budget import Budget, off_the_clock
from ..saving import MachineFault
from .builder import Builder
from .cache import cached_file
from .linker import Run, link

POLL_SECONDS = 0.05
#: One thread at a time may use LLVM.
_LLVM = threading.Lock()


class NotCompiled(MachineFault):
    """A kernel could not be built or loaded."""

    def __init__(self, message: Message, is_news: bool = True) -> None:
        super().__init__(message)
        #: False if a notice has already given this cause.
        self.is_news = is_news


class Kernel:
    """An entry module at one width. Threads may share it."""

    def __init__(self, entry: str, words: int, title: Message) -> None:
        self.entry, self.words, self.title = entry, words, title
        self.file = cached_file(entry, words)
        self._builder = Builder(entry, words, self.file)
        self._run: Run | None = None
        self._failure, self._has_told = "", False

    def is_ready(self, budget: Budget) -> bool:
        """Whether `load` would return at once; if not, it is being built. Raises NotCompiled."""
        if self._run is None:
            with off_the_clock(), _LLVM:
                if self._run is None and not self._failure:
                    try:
                        self._advance(budget)
                    except (OSError, RuntimeError) as error:
                        self._failure = str(error)
            if self._failure:
                is_news = not self._has_told or self._failure != self._builder.earlier_failure
                fault = Message(
                    "{kernel} could not be compiled: {cause:.200}", kernel=self.title, cause=self._failure
                )
                raise NotCompiled(fault, is_news)
        return self._run is not None

    def load(self, budget: Budget) -> Run:
        """The function, which releases the GIL. Waits off the clock. Raises NotCompiled or Undecided."""
        while self._run is None:
            with off_the_clock():
                if not self.is_ready(budget):
                    budget.check()  # it may be cancelled
                    time.sleep(POLL_SECONDS)
        return self._run

    @contextmanager
    def meanwhile(self, budget: Budget) -> Iterator[Budget]:
        """A budget for other work while the kernel is being built, which takes none of the caller's time.

        It ends when the build does, or when it has had as long as the caller has left.
        """
        share, is_done, end = budget.part(), threading.Event(), time.monotonic() + budget.remaining

        def watch() -> None:
            with suppress(NotCompiled):
                while not is_done.wait(POLL_SECONDS) and time.monotonic() < end and not self.is_ready(budget):
                    pass
            share.cancel()

        with off_the_clock():
            threading.Thread(target=watch, daemon=True).start()
            try:
                yield share
            finally:
                is_done.set()

    def _advance(self, budget: Budget) -> None:
        if code := self._builder.poll():
            self._run = link(code)
        elif budget.on_notice and not self._has_told:
            self._has_told = True
            budget.on_notice(self._notice())

    def _notice(self) -> Message:
        if not self._builder.is_kept:
            again = Message("Set NUMBA_CACHE_DIR to a writable folder to keep it.")
        elif self._builder.earlier_failure:
            again = Message("The last try failed: {cause:.200}", cause=self._builder.earlier_failure)
        else:
            again = Message("This happens once.")
        return Message(
            "Compiling {kernel} in the background, for about half a minute. {again}",
            kernel=self.title,
            again=again,
        )


_kernels: dict[tuple[str, int], Kernel] = {}


def kernel(entry: str, words: int, title: Message) -> Kernel:
    """This process's one Kernel for a module's full name and a width. Notices call it by `title`."""
    if (entry, words) not in _kernels:
        with off_the_clock(), _LLVM:
            if (entry, words) not in _kernels:
                _kernels[entry, words] = Kernel(entry, words, title)
    return _kernels[entry, words]
