"""Time and peak memory for collections: 10,000 positions against 100,000, and two jobs against one.

usage: python benchmarks/collections_scaling.py [--sizes SMALL LARGE] [--command "winnable --within 3"]
"""

import argparse
import filecmp
import json
import os
import random
import subprocess
import sys
import tempfile
import time
from itertools import cycle, islice
from pathlib import Path

from huandoku import legal_moves, parse

DISTINCT_POSITIONS = 1_000


def random_record(rng: random.Random) -> list[str]:
    """The opening of a random nine-seat game."""
    position, record = parse(), []
    for _ in range(rng.randint(9, 36)):
        if moves := legal_moves(position):
            position = position.after(move := rng.choice(moves))
            record.append(str(move))
    return record


def write_collection(path: Path, records: list[list[str]], count: int) -> None:
    """Records may repeat, since no answer is kept from one position to the next."""
    with path.open("w") as file:
        for number, record in enumerate(islice(cycle(records), count)):
            file.write(json.dumps({"id": number, "moves": record}) + "\n")


def measure(words: list[str], results: Path) -> tuple[float, float]:
    """Seconds, and the peak memory in MB of the process that reads and prints."""
    began = time.perf_counter()
    with results.open("w") as file:
        command = [sys.executable, "-m", "huandoku", *words, "--json"]
        process = subprocess.Popen(command, stdout=file, stderr=subprocess.DEVNULL)
        _, status, usage = os.wait4(process.pid, 0)
    if os.waitstatus_to_exitcode(status) not in (0, 1):
        sys.exit(f"huandoku {' '.join(words)} did not answer every position")
    return time.perf_counter() - began, usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--sizes", type=int, nargs=2, default=(10_000, 100_000), metavar=("SMALL", "LARGE"))
    parser.add_argument("--command", default="moves", help="what to ask of each position")
    given = parser.parse_args()
    rng = random.Random(0)
    records = [random_record(rng) for _ in range(DISTINCT_POSITIONS)]

    print("| positions | jobs | seconds | peak MB | against one job | against the smaller |")
    print("| --- | --- | --- | --- | --- | --- |")
    with tempfile.TemporaryDirectory() as name:
        folder, seconds = Path(name), {}
        words = [*given.command.split(), str(folder / "positions.jsonl")]
        write_collection(folder / "positions.jsonl", records, 10)
        measure(words, folder / "warm-up")  # whatever is compiled once is compiled now
        for count in given.sizes:
            write_collection(folder / "positions.jsonl", records, count)
            for jobs in (1, 2):
                taken, memory = measure([*words, "--jobs", str(jobs)], folder / f"jobs-{jobs}")
                seconds[count, jobs] = taken
                ratios = f"{seconds[count, 1] / taken:.2f}× as fast | "
                ratios += f"{taken / seconds[given.sizes[0], jobs]:.1f}× as long"
                print(f"| {count:,} | {jobs} | {taken:.1f} | {memory:.0f} | {ratios} |", flush=True)
            if not filecmp.cmp(folder / "jobs-1", folder / "jobs-2", shallow=False):
                sys.exit("two jobs gave other answers than one")


if __name__ == "__main__":
    main()
