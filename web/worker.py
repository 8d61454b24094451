"""A process that does one slow job at a time, so that the server never waits for a solver.

It reads a line of JSON for each job, and writes one for each stage of its answer and then an empty line.
An empty line from the server cancels the job, and the end of its input ends the process.
"""

import json
import os
import threading
from collections.abc import Callable
from queue import SimpleQueue
from typing import BinaryIO, NoReturn

from ..solver.budget import Budget
from . import analysis, asking, reviews, transfers
from .messages import Json, Send, failure, told

JOBS: dict[str, Callable[[Json, Budget, Send], None]] = {
    "analyse": analysis.analyse,
    "review": reviews.review,
    "judge": reviews.judge,
    "ask": asking.ask,
    "reach": asking.reach,
    "solve": asking.solve,
    "verify": asking.verify,
    "move": asking.move,
    "open": transfers.opened,
}


def main() -> NoReturn:
    """Answer jobs until the server has gone."""
    answers = os.fdopen(os.dup(1), "w")
    os.dup2(2, 1)  # what a library prints is no answer
    # On Windows, loading numpy looks at the standard input, and hangs while a thread reads it (numpy #24290).
    orders = os.fdopen(os.dup(0), "rb")
    with open(os.devnull, "rb") as nothing:
        os.dup2(nothing.fileno(), 0)
    if hasattr(os, "nice"):
        os.nice(5)  # the server and the browser come first
    jobs: SimpleQueue[tuple[Json, Budget]] = SimpleQueue()
    threading.Thread(target=_listen, args=(orders, jobs), daemon=True).start()

    def send(stage: Json | None) -> None:
        try:
            print("" if stage is None else json.dumps(stage), file=answers, flush=True)
        except OSError:
            os._exit(0)

    while True:
        job, budget = jobs.get()
        try:
            budget.on_notice = lambda notice: send({"notice": told(notice)})
            JOBS[job["name"]](job["body"], budget, send)
        except Exception as error:
            send(failure(error))
        send(None)


def _listen(orders: BinaryIO, jobs: SimpleQueue[tuple[Json, Budget]]) -> NoReturn:
    budget = Budget()
    for line in orders:
        if line.strip():
            job = json.loads(line)
            budget = Budget(job["seconds"], job["memory"])
            jobs.put((job, budget))
        else:
            budget.cancel()
    os._exit(0)


if __name__ == "__main__":
    main()
