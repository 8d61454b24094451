"""The worker processes, as the server sees them. One that does not stop when it is told to is killed."""

import asyncio
import json
import subprocess
import sys
from asyncio.subprocess import PIPE, Process
from collections.abc import AsyncGenerator
from contextlib import suppress

from ..game.message import Message
from .messages import Json, told

#: A browser opens six connections to a server, and one must stay free for the board itself.
MOST_JOBS = 5
MOST_IDLE = 3
#: How long a job may go past its time, to load and compile, and how long a cancelled one may take to stop.
SPARE_SECONDS, STOP_SECONDS = 180, 3
#: An empty line goes to the page this often, so that a page that has gone is noticed.
PULSE_SECONDS = 0.5
LONGEST_LINE = 64 * 2**20


class Pool:
    """Workers, started when they are needed and kept for what they have loaded."""

    def __init__(self, memory_mb: float) -> None:
        self.memory_mb = memory_mb
        self.busy = 0
        self._idle: list[Process] = []
        self._all: set[Process] = set()
        self._stopping: set[asyncio.Task[None]] = set()

    async def warm(self) -> None:
        """Have a worker ready."""
        self._idle.append(await self._start())

    async def run(self, name: str, body: Json, seconds: float) -> AsyncGenerator[bytes, None]:
        """The stages of a job's answer, a line each. Closing this cancels the job."""
        if self.busy >= MOST_JOBS:
            yield _error(Message("the board is busy with other jobs; try again when one has ended"))
            return
        self.busy += 1
        worker, finished, clock = None, False, asyncio.get_running_loop()
        try:
            worker = await self._take()
            job = {"name": name, "body": body, "seconds": seconds, "memory": self.memory_mb}
            _tell(worker, json.dumps(job))
            deadline = clock.time() + seconds + SPARE_SECONDS
            while not seconds or clock.time() < deadline:
                try:
                    line = await asyncio.wait_for(_read(worker), PULSE_SECONDS)
                except TimeoutError:
                    yield b"\n"
                    continue
                if finished := line == b"\n":
                    return
                if not line.endswith(b"\n"):
                    break
                yield line
            yield _error(Message("the engine stopped without an answer"))
        finally:
            self.busy -= 1
            if worker and finished:
                self._keep(worker)
            elif worker:
                self._stopping.add(task := asyncio.create_task(self._stop(worker)))
                task.add_done_callback(self._stopping.discard)

    async def close(self) -> None:
        """End every worker."""
        for worker in list(self._all):
            self._kill(worker)
            await worker.wait()

    async def _take(self) -> Process:
        if self._stopping and not self._idle:  # a stale job's worker is free sooner than a new one
            await asyncio.wait(self._stopping, timeout=0.5, return_when=asyncio.FIRST_COMPLETED)
        self._idle = [worker for worker in self._idle if worker.returncode is None]
        return self._idle.pop() if self._idle else await self._start()

    async def _start(self) -> Process:
        command = sys.executable, "-P", "-m", f"{__package__}.worker"
        # In a session of its own, or on Windows a process group, it misses Ctrl-C and ends with its pipe.
        worker = await asyncio.create_subprocess_exec(
            *command,
            stdin=PIPE,
            stdout=PIPE,
            limit=LONGEST_LINE,
            start_new_session=True,
            creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
        )
        self._all.add(worker)
        return worker

    async def _stop(self, worker: Process) -> None:
        with suppress(TimeoutError):
            async with asyncio.timeout(STOP_SECONDS):
                _tell(worker, "")
                while line := await _read(worker):
                    if line == b"\n":
                        return self._keep(worker)
        return self._kill(worker)

    def _keep(self, worker: Process) -> None:
        self._idle.append(worker)
        if len(self._idle) > MOST_IDLE:
            self._kill(self._idle.pop(0))

    def _kill(self, worker: Process) -> None:
        self._all.discard(worker)
        with suppress(ProcessLookupError):
            worker.kill()


def _tell(worker: Process, line: str) -> None:
    assert worker.stdin
    worker.stdin.write(f"{line}\n".encode())


async def _read(worker: Process) -> bytes:
    assert worker.stdout
    line = await worker.stdout.readline()
    return b"\n" if line == b"\r\n" else line


def _error(message: Message) -> bytes:
    return json.dumps({"error": told(message)}).encode() + b"\n"
