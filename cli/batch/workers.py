"""Processes to work in: on this machine, or on a Dask cluster."""

import logging
import multiprocessing
import os
import signal
import sys
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import Executor, Future, ProcessPoolExecutor
from contextlib import AbstractContextManager, contextmanager
from functools import lru_cache
from importlib import import_module
from typing import NamedTuple, TypeVar

from ...game.errors import Refused
from ..console import notify
from ..options import Options

CONNECT_SECONDS = 5

T = TypeVar("T")


class Workers(NamedTuple):
    """Something to submit work to, and how many pieces of it can run at once just now."""

    executor: Executor
    size: Callable[[], int]

    def submit(self, work: Callable[[], T]) -> Future[T]:
        """Start some work. Arguments go in by `partial`, where Dask does not pick through them."""
        try:
            return self.executor.submit(work)
        except Exception as error:
            raise _lost(error) from None


def open_workers(options: Options) -> AbstractContextManager[Workers]:
    """The workers that --jobs or --scheduler asks for."""
    if options.scheduler is None:
        return _local(options.jobs)
    if options.wanted:
        raise Refused(f"--{next(iter(options.wanted))} cannot go with --scheduler: the file would be remote")
    return _cluster(options.scheduler)


def outcome(future: Future[T]) -> T:
    """A finished future's result. A failure is the workers' own, since jobs catch theirs."""
    try:
        return future.result()
    except Exception as error:
        raise _lost(error) from None


def _lost(error: BaseException) -> Refused:
    cause = f"{type(error).__name__}: {error!s:.200}".removesuffix(": ")
    return Refused(f"the workers or their scheduler failed, so the rest is unanswered ({cause})")


@contextmanager
def _local(jobs: int) -> Iterator[Workers]:
    # A fork costs no start-up, and is safe here: no engine or reading thread has started yet.
    context = multiprocessing.get_context("fork" if sys.platform == "linux" else "spawn")
    others = set(multiprocessing.active_children())
    pool = ProcessPoolExecutor(jobs, context, initializer=_serve_parent)
    try:
        pool.submit(int)  # the first submission forks them all
        yield Workers(pool, lambda: jobs)
    finally:
        for worker in set(multiprocessing.active_children()) - others:
            worker.kill()
        pool.shutdown(wait=False)


def _serve_parent() -> None:
    """Leave Ctrl-C to the parent, and end when it does, however it does."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


@contextmanager
def _cluster(address: str) -> Iterator[Workers]:
    try:
        distributed = import_module("distributed")  # optional, and without types
    except ImportError:
        raise Refused("--scheduler needs Dask's `distributed`: install huandoku's extra `cluster`") from None
    for name in ("distributed", "distributed.client", "asyncio", "tornado", "tornado.application"):
        logging.getLogger(name).setLevel(logging.CRITICAL + 1)  # they would log tracebacks
    try:
        if not address.strip():
            raise ValueError("the address is empty")
        client = distributed.Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
    except Exception as error:
        raise Refused(f"cannot reach a Dask scheduler at {address!r:.80}: {error!s:.120}") from None

    @lru_cache(maxsize=1)
    def threads(_second: int) -> int:
        try:
            return sum(client.nthreads().values())
        except Exception as error:
            raise _lost(error) from None

    try:
        if not threads(-1):
            notify("The cluster has no workers yet; waiting for one.")
        yield Workers(client.get_executor(pure=False), lambda: max(1, threads(int(time.monotonic()))))
    finally:
        client.close()
