"""The one line on standard error that shows how long work is getting on."""

import itertools
import math
import os
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

from rich.cells import chop_cells

from ..api.limits import Budget
from ..game.message import N_, Message
from .language import voice

#: Work that is done sooner than this shows nothing.
QUIET_SECONDS = 0.4
REDRAW_SECONDS = 0.1
BAR_WIDTH = 20

_screen, _drawn = threading.RLock(), threading.Event()


@contextmanager
def status(words: Callable[[], str]) -> Iterator[None]:
    """Keep a spinner and `words()` on standard error, if it is a terminal, and wipe them afterwards."""
    done = threading.Event()
    if sys.stderr.isatty():
        threading.Thread(target=_keep_drawing, args=(words, done), daemon=True).start()
    try:
        yield
    finally:
        with _screen:
            done.set()
            _draw("")


@contextmanager
def hidden() -> Iterator[None]:
    """Keep the line out of the way of what is printed."""
    with _screen:
        if _drawn.is_set() and sys.stdout.isatty():
            _draw("")
        yield


def describe(budget: Budget, ruled_out: str = N_("ruled out within {turns:# turn|# turns}")) -> str:
    """How far the work under this budget has come. `ruled_out` words its bound."""
    progress, parts = budget.progress, [Message("Thinking")]
    if progress.ruled_out is not None:
        parts.append(Message(ruled_out, turns=progress.ruled_out))
    if progress.nodes:
        parts.append(Message("{count:# node|# nodes}", count=progress.nodes))
    if 0 < (seconds := budget.remaining) < math.inf:
        parts.append(Message("{seconds:,} s left", seconds=math.ceil(seconds)))
    return voice().clauses(parts)


def bar(share: float) -> str:
    """A share from 0 to 1, drawn and as a percentage."""
    full, empty = "━·" if _has_unicode() else "#."
    return f"{full * round(share * BAR_WIDTH):{empty}<{BAR_WIDTH}} {share:.0%}"


def _columns() -> int:
    with suppress(OSError, ValueError):
        return os.get_terminal_size(sys.stderr.fileno()).columns or 80
    return 80


def _has_unicode() -> bool:
    return sys.stderr.encoding.lower().startswith("utf")


def _keep_drawing(words: Callable[[], str], done: threading.Event) -> None:
    done.wait(QUIET_SECONDS)
    frames = "⠋⠙⠹⠸⠼⠴⠦⠧⠇⠏" if _has_unicode() else "-\\|/"
    for frame in itertools.cycle(frames):
        with _screen:
            if done.is_set():
                return
            text = words()
            _draw(chop_cells(f"{frame} {text}", _columns() - 1)[0] if text else "")
        done.wait(REDRAW_SECONDS)


def _draw(line: str) -> None:
    if line or _drawn.is_set():
        (_drawn.set if line else _drawn.clear)()
        with suppress(OSError):
            print(f"\r{line}\x1b[K", end="", file=sys.stderr, flush=True)
