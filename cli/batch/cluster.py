"""Workers on a Dask cluster. Dask is optional and has no types, so it is imported by name."""

import logging
import platform
import threading
import time
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import lru_cache, partial
from importlib import import_module
from typing import Any, TypeVar

from ...api.files import MachineFault
from ...api.limits import Budget
from ...game.errors import Refused
from ...game.message import Message
from ..console import notify
from ..options import issued_budgets
from . import version
from .workers import Workers, losing_workers

CONNECT_SECONDS = 5
#: How often a running task looks whether it is still wanted.
WATCH_SECONDS = 0.1

T = TypeVar("T")


@contextmanager
def cluster(address: str) -> Iterator[Workers]:
    """The workers of a scheduler. Each task checks its worker's version, as one may join at any time."""
    client = _connect(address)
    cloudpickle, executor = import_module("cloudpickle"), client.get_executor(pure=False)

    def submit(work: Callable[[], object]) -> Any:
        return executor.submit(version.guarded(cloudpickle.dumps(partial(_while_wanted, work))))

    @lru_cache(maxsize=1)
    def threads(_second: int) -> int:
        with losing_workers():
            return sum(client.nthreads().values())

    try:
        if not threads(-1):
            notify(Message("The cluster has no workers yet; waiting for one."))
        with losing_workers():
            _check_pythons(client)
            client.run(version.guarded(cloudpickle.dumps(int)))
        yield submit, lambda: max(1, threads(int(time.monotonic())))
    finally:
        client.close()


def _connect(address: str) -> Any:
    try:
        distributed = import_module("distributed")
    except ImportError:
        raise Refused("--scheduler needs Dask's `distributed`: install huandoku's extra `cluster`") from None
    warnings.filterwarnings("ignore", category=distributed.versions.VersionMismatchWarning)  # a long table
    for name in ("distributed", "distributed.client", "asyncio", "tornado", "tornado.application"):
        logging.getLogger(name).setLevel(logging.CRITICAL + 1)  # they would log tracebacks
    try:
        if not address.strip():
            raise Refused("the address is empty")
        return distributed.Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
    except Exception as error:
        cause = error.message if isinstance(error, Refused) else str(error)
        raise Refused(
            "cannot reach a Dask scheduler at {address!r:.80}: {cause:.120}", address=address, cause=cause
        ) from None


def _check_pythons(client: Any) -> None:
    """Raise MachineFault if a worker has another Python. Dask knows that without being sent any code."""
    wanted = version.python_release(platform.python_version())
    for address, versions in client.get_versions(check=False)["workers"].items():
        if (found := version.python_release(versions["host"]["python"])) != wanted:
            raise MachineFault(
                "the worker at {address} has Python {found}, and this command has {wanted};"
                " install the same version everywhere",
                address=address,
                found=found,
                wanted=wanted,
            )


def _while_wanted(work: Callable[[], T]) -> T:
    """In a worker: do the work, and end its budgets if the command goes away, however it does.

    Dask then marks a running task as cancelled, and lets it run on.
    """
    worker = import_module("distributed").get_worker()
    task, done = worker.state.tasks[worker.get_current_task()], threading.Event()
    budgets: list[Budget] = []

    def watch() -> None:
        while not done.wait(WATCH_SECONDS):
            if task.state == "cancelled":
                for budget in budgets:
                    budget.cancel()

    threading.Thread(target=watch, daemon=True).start()
    token = issued_budgets.set(budgets)
    try:
        return work()
    finally:
        issued_budgets.reset(token)
        done.set()
