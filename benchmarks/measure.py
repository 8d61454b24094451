"""What the benchmarks share: running a process for its time and memory, positions, and tables."""

import json
import os
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from random import Random
from typing import NamedTuple

from huandoku.game.message import Message
from huandoku.game.position import Position
from huandoku.game.presets import preset
from huandoku.game.random_play import random_move
from huandoku.solver.budget import Budget

HERE = Path(__file__).parent
HUANDOKU = str(Path(sys.executable).with_name("huandoku"))


class Run(NamedTuple):
    """A finished process."""

    seconds: float
    megabytes: float
    output: str
    status: int
    cpu_seconds: float

    @property
    def answers(self) -> list[dict]:
        return [json.loads(line) for line in self.output.splitlines()]


def run(command: list[str], given: str = "", repeat: int = 1) -> Run:
    """Run a command with this standard input. Of several runs, the one with the median time."""
    runs = []
    for _ in range(repeat):
        with tempfile.TemporaryFile("w+") as source, tempfile.TemporaryFile("w+") as sink:
            source.write(given)
            source.seek(0)
            began = time.perf_counter()
            process = subprocess.Popen(command, stdin=source, stdout=sink, stderr=subprocess.DEVNULL)
            _, status, usage = os.wait4(process.pid, 0)
            seconds = time.perf_counter() - began
            sink.seek(0)
            megabytes = usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
            cpu_seconds = usage.ru_utime + usage.ru_stime
            runs.append(Run(seconds, megabytes, sink.read(), os.waitstatus_to_exitcode(status), cpu_seconds))
    return sorted(runs)[repeat // 2]


def ask(words: str, positions: list[dict] | None = None, repeat: int = 1) -> Run:
    """Run `huandoku WORDS --json`, on these positions or else on the empty board."""
    given = "".join(json.dumps(position) + "\n" for position in positions or [])
    return run([HUANDOKU, *words.split(), *(["-"] if positions else []), "--json"], given, repeat)


def warm_up() -> None:
    """Compile every kernel that is not in the cache, a core each. Without one, `auto` answers otherwise."""
    # In a process of its own, since a child's peak memory starts from its parent's.
    subprocess.run([sys.executable, "-c", "import measure; measure.load_kernels()"], cwd=HERE, check=True)


def load_kernels() -> None:
    from huandoku.solver.bitboard.layout import WIDTHS
    from huandoku.solver.engines.positional import proof_numbers
    from huandoku.solver.native.kernel import kernel

    widths = {
        "players.kernel.dispatch": WIDTHS,
        "engines.search.kernel.dispatch": WIDTHS,
        "engines.hunt.kernel.chase": WIDTHS,
        "engines.positional.kernel.dfpn": proof_numbers.WIDTHS,
    }
    kernels = [
        kernel(f"huandoku.solver.{entry}", n, Message(entry))
        for entry, words in widths.items()
        for n in words
    ]
    with ThreadPoolExecutor(Budget().cores) as threads:
        list(threads.map(lambda each: each.load(Budget(None)), kernels))


def cases(name: str) -> list[dict]:
    return [json.loads(line) for line in (HERE / "cases" / f"{name}.jsonl").read_text().splitlines()]


def fresh_position(rng: Random, game: str, plies: range, **settings: int) -> dict:
    """An unfinished position of a random game, asked about a seat that is still in it."""
    rules = preset(game, **settings)
    while True:
        position, moves, length = Position.start(rules), [], rng.choice(plies)
        while len(moves) < length and not position.is_over:
            moves.append(random_move(position, rng))
            position = position.after(moves[-1])
        if not position.is_over:
            player = rng.choice([seat for seat in rules.seats if seat not in position.gone])
            return {"game": game, **settings, "moves": [str(move) for move in moves], "player": player}


def table(*headings: str) -> None:
    """Begin a Markdown table."""
    print()
    row(*headings)
    row(*["---"] * len(headings))


def row(*cells: object) -> None:
    print("| " + " | ".join(map(str, cells)) + " |", flush=True)
