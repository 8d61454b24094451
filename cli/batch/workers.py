"""Processes to work in. Those of this machine are started here."""

import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ProcessPoolExecutor
from contextlib import AbstractContextManager, contextmanager
from functools import partial
from typing import Any, TypeVar

from ...api.files import MachineFault
from ...api.pools import Pool
from ...game.errors import Refused
from ...game.message import Message
from ..options import Options

T = TypeVar("T")
#: On Windows, a process pool refuses more workers than this.
MOST_ON_WINDOWS = 61


#: What starts a piece of work, and what tells how many can run at once just now.
Workers = tuple[Callable[[Callable[[], Any]], Future[Any]], Callable[[], int]]


@contextmanager
def open_pool(options: Options) -> Iterator[Pool]:
    """The workers that --jobs or --scheduler asks for."""
    with _workers(options) as (start, size):
        submit, result = losing_workers()(start), losing_workers()(Future.result)
        yield Pool(submit, result, size, partial(options.budget, 1))


def _workers(options: Options) -> AbstractContextManager[Workers]:
    if options.scheduler is None:
        return _local(options.jobs)
    if options.wanted:
        raise Refused(
            "--{option} cannot go with --scheduler: the file would be remote",
            option=next(iter(options.wanted)),
        )
    from .cluster import cluster

    return cluster(options.scheduler)


@contextmanager
def losing_workers() -> Iterator[None]:
    """Word a failure that is not the work's own refusal as one of the workers."""
    try:
        yield
    except Refused:
        raise
    except ImportError as error:
        raise MachineFault(
            "{mismatch}; install the same version everywhere", mismatch=_mismatch(error)
        ) from None
    except Exception as error:
        cause = f"{type(error).__name__}: {error!s:.200}".removesuffix(": ")
        raise MachineFault(
            "the workers or their scheduler failed, so the rest is unanswered ({cause})", cause=cause
        ) from None


def _mismatch(error: ImportError) -> Message | str:
    """`version.run_if_same` can raise only what any Python has, so its facts come as plain arguments."""
    if len(error.args) != 3:
        return str(error)
    host, found, wanted = error.args
    return Message(
        "a worker on {host} has {found}, and this command is {wanted}", host=host, found=found, wanted=wanted
    )


@contextmanager
def _local(jobs: int) -> Iterator[Workers]:
    if sys.platform == "win32":
        jobs = min(jobs, MOST_ON_WINDOWS)
    # A fork costs no start-up, and is safe here: no engine or reading thread has started yet.
    context = multiprocessing.get_context("fork" if sys.platform == "linux" else "spawn")
    others = set(multiprocessing.active_children())
    pool = ProcessPoolExecutor(jobs, context, initializer=_serve_parent)

    def submit(work: Callable[[], T]) -> Future[T]:
        with _deaf_to_ctrl_c():  # a submission may start a worker
            return pool.submit(work)

    try:
        submit(int)  # the first submission forks them all
        yield submit, lambda: jobs
    finally:
        for worker in set(multiprocessing.active_children()) - others:
            worker.kill()
        pool.shutdown(wait=False)


@contextmanager
def _deaf_to_ctrl_c() -> Iterator[None]:
    """A process that this thread starts meanwhile misses Ctrl-C from its first moment, where that can be."""
    if sys.platform == "win32":
        yield
        return
    before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _serve_parent() -> None:
    """Leave Ctrl-C to the parent, and end when it does, however it does."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
