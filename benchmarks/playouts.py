"""`simulate` beside the random games of uct.cpp, as whole processes with a warm cache, both on one core.

    python benchmarks/playouts.py [--scale SHARE] [--repeat N]

A game's time is given in the baseline's random games: of `suits` for `suits`, and of `simple` otherwise.
"""

import argparse
import os
import subprocess
import tempfile
from contextlib import contextmanager
from pathlib import Path

from measure import HERE, ask, row, run, table

BASELINE_GAMES = 500_000
#: The work, its options, its games, and the baseline's game.
WORK = (
    ("random games of `simple`", "", 2_000_000, "simple"),
    ("random games of `suits`", "--game suits", 1_000_000, "suits"),
    ("games of `simple` between strong seats", "--strength strong --playouts 1000", 200, "simple"),
    ("random games of `pasture`, to 2,000 plies", "--game pasture", 2_000, "simple"),
)


@contextmanager
def baseline():
    """The path of uct.cpp, compiled."""
    with tempfile.TemporaryDirectory() as folder:
        program = str(Path(folder, "uct"))
        subprocess.run(
            ["g++", "-O3", "-march=native", "-std=c++17", HERE / "uct.cpp", "-o", program], check=True
        )
        yield program


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--scale", type=float, default=1, help="play this share of the games")
    parser.add_argument("--repeat", type=int, default=1, help="take the median of so many runs")
    given = parser.parse_args()
    os.sched_setaffinity(0, {max(os.sched_getaffinity(0))})  # the processes that it starts keep to that core
    count = round(BASELINE_GAMES * given.scale)
    table("nine seats", "seconds", "MB", "the baseline's games a second", "one game, in the baseline's")
    with baseline() as program:
        for name, options, games, game in WORK:
            ask(f"simulate {options} --games 1")
            games = max(1, round(games * given.scale))
            pace = count / run([program, game, "9", "games", str(count)], repeat=given.repeat).seconds
            done = ask(f"simulate {options} --games {games}", repeat=given.repeat)
            assert done.answers[0]["games"] == games
            cost = done.seconds * pace / games
            row(
                f"{games:,} {name}",
                f"{done.seconds:.2f}",
                f"{done.megabytes:.0f}",
                f"{pace:,.0f}",
                f"{cost:.2f}" if cost < 10 else f"{cost:,.0f}",
            )


if __name__ == "__main__":
    main()
