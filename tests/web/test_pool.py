"""Jobs end when nobody waits for them, and a worker's end is no end of the board."""

import asyncio
import json
import os
import subprocess
import sys
from unittest.mock import AsyncMock

import pytest

from huandoku.web import pool as pools

#: It has no time limit, and would not end in a lifetime.
ENDLESS = "solve", {"keys": {"game": "mnk", "size": 19, "line": 5}, "moves": []}, 0
QUICK = "ask", {"keys": {}, "moves": [], "question": {"within": 0}}, 0


async def answer(stages):
    return [json.loads(line) async for line in stages if line.strip()][-1]


def with_pool(test):
    async def run():
        pool = pools.Pool(64)
        try:
            await test(pool)
        finally:
            await pool.close()

    asyncio.run(run())


def test_a_job_that_nobody_waits_for_is_cancelled_and_its_worker_kept(monkeypatch):
    monkeypatch.setattr(pools, "STOP_SECONDS", 600)
    monkeypatch.setattr(pools, "MOST_JOBS", 1)

    async def test(pool):
        stages = pool.run(*ENDLESS)
        await anext(stages)
        assert "busy" in (await answer(pool.run(*QUICK)))["error"][0]
        await stages.aclose()
        await asyncio.wait(pool._stopping)
        (worker,) = pool._idle
        assert (await answer(pool.run(*QUICK)))["verdict"] == "no" and pool._all == {worker}

    with_pool(test)


def test_a_worker_that_dies_or_overruns_gives_a_sentence_and_is_replaced(monkeypatch):
    async def test(pool):
        stages = pool.run(*ENDLESS)
        await anext(stages)
        next(iter(pool._all)).kill()
        assert "stopped without an answer" in (await answer(stages))["error"][0]
        with monkeypatch.context() as patch:
            patch.setattr(pools, "SPARE_SECONDS", -1000)
            patch.setattr(pools, "STOP_SECONDS", 0)
            assert "stopped without an answer" in (await answer(pool.run(*ENDLESS[:2], 1000)))["error"][0]
            await asyncio.wait(pool._stopping)
        assert not pool._all and (await answer(pool.run(*QUICK)))["verdict"] == "no"

    with_pool(test)


@pytest.mark.skipif(sys.platform != "linux", reason="looks at /proc")
def test_a_worker_misses_ctrl_c_and_no_thread_reads_its_standard_input():
    async def test(pool):
        assert (await answer(pool.run(*QUICK)))["verdict"] == "no"
        (worker,) = pool._all
        assert os.getsid(worker.pid) == worker.pid
        assert os.readlink(f"/proc/{worker.pid}/fd/0") == os.devnull
        worker.stdin.close()
        assert await worker.wait() == 0

    with_pool(test)


def test_on_windows_a_worker_gets_a_process_group(monkeypatch):
    start = AsyncMock()
    monkeypatch.setattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0x200, raising=False)
    monkeypatch.setattr(asyncio, "create_subprocess_exec", start)
    asyncio.run(pools.Pool(64).warm())
    assert start.call_args.kwargs["creationflags"] == 0x200
