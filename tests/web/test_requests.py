"""The server as the command starts it: whom it answers, its limits, and its sentences for bad input."""

import base64
import json
import signal
import subprocess
import sys
from contextlib import closing
from http.client import HTTPConnection

import pytest

from huandoku.web.guard import MOST_BYTES
from huandoku.web.lines import MOST_MOVES
from huandoku.web.pool import MOST_JOBS
from huandoku.web.server import listen
from support.board import PATIENCE, Served, until
from support.cases import ROOT

START = {"keys": {}, "moves": []}
ENDLESS = json.dumps({"keys": {"game": "mnk", "size": 19, "line": 5}, "moves": []})


def test_it_listens_on_the_loopback_address_only():
    with listen(0) as listening:
        assert listening.getsockname()[0] == "127.0.0.1"


@pytest.mark.slow
@pytest.mark.parametrize(
    "headers",
    [
        {"Host": "board.example"},
        {"Host": "127.0.0.1.board.example"},
        {"Host": "localhost@board.example"},
        {"Origin": "http://board.example"},
        {"Origin": "null"},
        {"Origin": "http://127.0.0.1:1"},
    ],
)
def test_a_foreign_host_or_origin_is_refused(served, headers):
    assert served.request("/", **headers)[0] == served.request("/api/view", START, **headers)[0] == 403


def test_its_own_page_is_answered_under_either_name(served):
    for name in (f"127.0.0.1:{served.port}", f"localhost:{served.port}"):
        status, headers, _ = served.request("/api/view", START, Host=name, Origin=f"http://{name}")
        assert status == 200 and "default-src 'self'" in headers["Content-Security-Policy"]


def test_no_request_names_a_file(served, tmp_path):
    for path in ("/../app.py", "/..%2Fapp.py", "/app.py", "/static/main.js"):
        assert served.request(path)[0] == 404
    (file := tmp_path / "game.txt").write_text("players: 2\nmoves: r4c4")
    for name, text in [(str(file), "players: 3"), ("text", f"rules: {file}"), ("text", str(file))]:
        answer = served.call("open", name=name, data=base64.b64encode(text.encode()).decode())
        assert "r4c4" not in json.dumps(answer) and answer["games"]


@pytest.mark.parametrize(
    ("body", "headers", "status", "words"),
    [
        (b"{}", {"Content_Length": str(MOST_BYTES + 1)}, 413, "at most 4 MB"),
        (b"{}", {"Content_Type": "text/plain"}, 415, "application/json"),
        (b"[" * 50_000, {}, 400, "one JSON object"),
        (b"\xff", {}, 400, "one JSON object"),
        ({}, {}, 400, "needs moves"),
        (START | {"moves": ["pass"] * (MOST_MOVES + 1)}, {}, 400, "up to 10,000 moves"),
        (START | {"moves": ["r1c1", "r1c1"]}, {}, 400, "already holds a piece"),
        (START | {"moves": [{}]}, {}, 400, "is not a move"),
        (START | {"keys": {"rows": 10**6}}, {}, 400, "rows must be"),
        (START | {"keys": {"moves": "r1c1"}}, {}, 400, "hold no moves"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_request_gets_one_sentence(served, body, headers, status, words):
    got, _, data = served.request("/api/view", body, **headers)
    assert got == status and words in json.loads(data)["error"][0]


@pytest.mark.slow
def test_a_job_keeps_the_time_limit():
    with Served("--time-limit", "0.000001") as hurried:
        answer = hurried.call("ask", {"game": "pasture"}, question={"goal": "eliminated", "side": "others"})
    assert answer["verdict"] == "unknown" and "It is unknown whether" in answer["words"][0]


def test_jobs_whose_page_has_gone_leave_room_for_others(served):
    for _ in range(MOST_JOBS):
        with closing(HTTPConnection("127.0.0.1", served.port, timeout=PATIENCE)) as connection:
            connection.request("POST", "/api/solve", ENDLESS, {"Content-Type": "application/json"})
            assert connection.getresponse().status == 200
    assert until(lambda: served.call("ask", question={"within": 0}).get("verdict")) == "no"


@pytest.mark.slow
@pytest.mark.skipif(sys.platform == "win32", reason="needs signals")
@pytest.mark.parametrize(("sent", "status"), [(signal.SIGTERM, -signal.SIGTERM), (signal.SIGINT, 130)])
def test_a_signal_ends_a_busy_server_and_its_workers_without_a_word(sent, status):
    with (
        Served("--time-limit", 0, stderr=subprocess.PIPE) as busy,
        closing(HTTPConnection("127.0.0.1", busy.port, timeout=PATIENCE)) as connection,
    ):
        connection.request("POST", "/api/solve", ENDLESS, {"Content-Type": "application/json"})
        connection.getresponse().readline()
        busy.process.send_signal(sent)
        # The workers share the pipe, so it ends only when they have ended too.
        assert busy.process.stderr.read() == "Ctrl-C stops the server. The browser keeps the games.\n"
        assert busy.process.wait() == status


@pytest.mark.slow
def test_a_record_that_is_cut_short_by_ply_opens_without_its_side_lines(tmp_path):
    (path := tmp_path / "game.txt").write_text("moves: r4c4 r1c1 r9c9\nside_lines: 3. r8c8")
    with Served(path, "--ply", 1) as server:
        (game,) = json.loads(server.request("/api/start")[2])["games"]
    assert (len(game["plies"]), game["sideLines"]) == (1, [])


def test_a_saved_record_and_puzzle_open_as_they_were(served):
    keys, moves = (
        {"game": "suits", "size": 6, "players": 2, "names": ["A, b", "小明"], "note": "<b>"},
        "r3c3:rock",
    )

    def reopened(kind):
        text = served.call("save", keys, moves, kind=kind, question={"within": 2, "key": "r1c1:rock"})["text"]
        (game,) = served.call("open", name="text", data=base64.b64encode(text.encode()).decode())["games"]
        assert game["keys"].items() >= keys.items()
        return game

    assert reopened("record")["plies"] == [{"seat": 1, "move": moves}]
    puzzle = reopened("position")["keys"]
    assert (puzzle["within"], puzzle["key"], puzzle["board"][2]) == (2, "r1c1:rock", ". . 1r . . .")


@pytest.mark.slow
def test_the_command_starts_from_each_position_of_a_file():
    path = ROOT / "examples/puzzles/simple.jsonl"
    with Served(path) as server:
        start = json.loads(server.request("/api/start")[2])
    assert len(start["games"]) == len(path.read_text().splitlines()) and start["given"]


@pytest.mark.slow
def test_a_taken_port_and_a_bad_file_get_one_sentence(served, tmp_path):
    (bad := tmp_path / "bad.txt").write_text("moves: r1c1 r1c1")
    for arguments, words in [
        (["--port", served.port], f"port {served.port} is taken"),
        ([bad, "--port", 0], "bad.txt, line 1: move 2, r1c1, is not legal"),
        ([tmp_path / "none.txt", "--port", 0], "cannot be read"),
    ]:
        command = [sys.executable, "-P", "-m", "huandoku", "serve", "--no-open", *map(str, arguments)]
        done = subprocess.run(command, capture_output=True, text=True, timeout=PATIENCE)
        assert (done.returncode, done.stdout) == (2, "")
        assert words in done.stderr and done.stderr.count("\n") == 1
