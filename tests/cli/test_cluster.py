"""--scheduler, with a real scheduler and real workers on loopback."""

import json
import os
import pickle
import platform
import signal
import socket
import subprocess
import sys
import time

import pytest

from huandoku.api.files import MachineFault
from huandoku.cli.batch import version
from huandoku.cli.batch.workers import losing_workers

distributed = pytest.importorskip("distributed")

LOOPBACK = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]


class Cluster:
    def __init__(self, folder):
        self.folder, self.processes = folder, []
        self.contact = ["--scheduler-file", str(folder / "scheduler.json"), *LOOPBACK]

    def launch(self, *words, env=None):
        command = [sys.executable, "-m", "dask", *words, *self.contact]
        self.processes.append(subprocess.Popen(command, cwd=self.folder, env=env, stderr=subprocess.DEVNULL))
        return self.processes[-1]

    def add_worker(self, env=None):
        return self.launch(
            "worker", "--nthreads=1", "--no-nanny", f"--local-directory={self.folder}", env=env
        )

    def await_running(self, wanted):
        """Wait until some task is running, or until none is."""
        patience = time.monotonic() + 120
        while any(self.client.run(lambda dask_worker: len(dask_worker.active_threads)).values()) != wanted:
            assert time.monotonic() < patience
            time.sleep(0.05)


@pytest.fixture
def cluster(tmp_path):
    cluster = Cluster(tmp_path)
    try:
        cluster.scheduler, cluster.worker = cluster.launch("scheduler", "--port", "0"), cluster.add_worker()
        with distributed.Client(scheduler_file=cluster.contact[1], timeout=120) as cluster.client:
            cluster.client.wait_for_workers(1, timeout=120)
            cluster.option = f"--scheduler {cluster.client.scheduler.address}"
            yield cluster
    finally:
        for process in cluster.processes:
            process.kill()
            process.wait()


def answered(process, keys):
    process.stdin.write(f"{json.dumps(keys)}\n".encode())
    process.stdin.flush()
    return json.loads(process.stdout.readline())


@pytest.mark.slow
def test_a_cluster_that_loses_a_worker_and_then_its_scheduler(cli, start, collection, cluster):
    cluster.add_worker()
    cluster.client.wait_for_workers(2, timeout=120)
    collection(1500)
    process = start(f"moves many.jsonl --json {cluster.option}")
    early = [process.stdout.readline() for _ in range(300)]
    cluster.worker.kill()
    assert b"".join([*early, process.stdout.read()]).decode() == cli("moves many.jsonl --json").stdout
    assert process.wait() == 0

    line = "compare --size 4 --games 30 --sample 4 --playouts 10 --json"
    assert start(f"{line} {cluster.option}").communicate()[0].decode() == cli(line).stdout

    line = "simulate --size 4 --games 300 --json --records"
    assert start(f"{line} far {cluster.option}").communicate()[0].decode() == cli(f"{line} near").stdout
    assert (cluster.folder / "far").read_text() == (cluster.folder / "near").read_text() != ""

    line = "solve --game mnk --size 3 --moves r1c1 --all-moves --json"
    assert (
        json.loads(start(f"{line} {cluster.option}").communicate()[0])["moves"]
        == cli(line).answers[0]["moves"]
    )

    process = start(f"moves - --json {cluster.option}")
    assert answered(process, {"id": 1})["id"] == 1
    cluster.client.close()
    cluster.scheduler.kill()
    errors = process.communicate(b'{"id": 2}\n', timeout=120)[1].decode()
    assert (process.returncode, errors.count("\n")) == (2, 1), errors


@pytest.mark.slow
def test_ctrl_c_stops_the_workers_and_another_version_is_refused(start, cluster, tmp_path):
    process = start(f"perft - --json --time-limit 0 {cluster.option}")
    assert answered(process, {"depth": 1})["count"] == 81
    process.stdin.write(b'{"depth": 40}\n')
    process.stdin.flush()
    cluster.await_running(True)
    process.send_signal(signal.SIGINT)
    assert process.wait(60) == 130
    cluster.await_running(False)

    # A release that shares no module with this one joins a run that is under way.
    other = tmp_path / "other"
    for name, text in {"huandoku/__init__.py": "", "huandoku-9.9.dist-info/METADATA": "Version: 9.9"}.items():
        (other / name).parent.mkdir(parents=True)
        (other / name).write_text(text)
    late = start(f"moves - --json {cluster.option}")
    assert answered(late, {"id": 1})["id"] == 1
    cluster.worker.kill()
    cluster.add_worker(os.environ | {"PYTHONPATH": str(other)})
    outputs = [late.communicate(b'{"id": 2}\n', timeout=120), start(f"moves {cluster.option}").communicate()]
    assert late.returncode == 2
    for answers, errors in outputs:
        assert not answers and b"has huandoku 9.9 " in errors and b"this command is huandoku 0." in errors


@pytest.mark.slow
def test_a_worker_on_another_python_is_refused_and_sent_no_code(cli, cluster, monkeypatch):
    monkeypatch.setattr(platform, "python_version", lambda: "3.99.1")
    monkeypatch.setattr(version, "guarded", lambda work: pytest.fail("code was sent"))
    result = cli(f"moves {cluster.option}")
    assert result.exit_code == 2 and result.stderr.count("\n") == 1
    assert f"has Python 3.{sys.version_info.minor}, and this command has 3.99" in result.stderr


def test_a_worker_that_joins_later_checks_its_python_with_no_compiled_code(monkeypatch):
    sent = pickle.dumps(version.guarded(pickle.dumps(int)))  # plain pickle cannot hold compiled code
    assert pickle.loads(sent)() == 0
    monkeypatch.setattr(platform, "python_version", lambda: "3.99.1")
    with pytest.raises(MachineFault, match=r"on Python 3\.99, and this command is"), losing_workers():
        pickle.loads(sent)()


def test_a_scheduler_that_does_not_answer(cli, monkeypatch):
    monkeypatch.setattr("huandoku.cli.batch.cluster.CONNECT_SECONDS", 0.2)
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        result = cli(f"moves --scheduler tcp://127.0.0.1:{deaf.getsockname()[1]}")
    assert result.exit_code == 2 and "cannot reach" in result.stderr
