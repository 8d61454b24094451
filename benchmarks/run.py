"""Single questions, with each ratio measured side by side. Needs g++ and the `bench` extra.

usage: python benchmarks/run.py [--seed N] [--fresh N]
"""

import argparse
import subprocess
import sys
import tempfile
from random import Random

from measure import HERE, ask, cases, fresh_position, row, run, table, warm_up

#: Each prints the first player's result and the seconds of its solve alone, after a smaller one to start up.
OPEN_SPIEL = """
import time, pyspiel
from open_spiel.python.algorithms.minimax import alpha_beta_search
for side in (3, 4):
    game, began = pyspiel.load_game(f"mnk(m={side},n={side},k=3)"), time.perf_counter()
    wins = alpha_beta_search(game)[0] == 1
print(wins, time.perf_counter() - began)
"""
OURS = """
import time, huandoku
for side in (3, 4):
    position, began = huandoku.parse(game="mnk", size=side), time.perf_counter()
    wins = huandoku.solve(position).value.winner == 1
print(wins, time.perf_counter() - began)
"""
PUBLISHED = {(4, 4, 4): None, (5, 4, 4): None, (5, 5, 4): None, (6, 5, 4): 1}


def report(work: str, measured: str, megabytes: float) -> None:
    row(work, measured, f"{megabytes:.0f}")


def duels():
    with tempfile.TemporaryDirectory() as folder:
        baseline = f"{folder}/duel"
        subprocess.run(
            ["g++", "-O3", "-march=native", "-std=c++17", HERE / "duel.cpp", "-o", baseline], check=True
        )
        for opening in ([], ["r2c4"], ["r8c7"]):
            theirs = run([baseline, "9", *opening])
            words = " ".join(["solve --players 2", *(f"--moves {move}" for move in opening)])
            ours = ask(words, repeat=5)
            assert ours.answers[0]["verdict"] == "solved"
            assert int(theirs.output.split()[0]) == (ours.answers[0]["winner"] or 0)
            ratio = theirs.seconds / ours.seconds
            measured = f"{ratio:.0f}× ({ours.seconds:.2f} s against {theirs.seconds:.1f} s)"
            report(f"`{words}` against `duel.cpp`", measured, ours.megabytes)


def mnk_games():
    runs = [run([sys.executable, "-c", program]) for program in (OURS, OPEN_SPIEL)]
    if runs[1].status:
        sys.exit('OpenSpiel did not run: pip install ".[bench]"')
    (we_win, ours), (they_win, theirs) = (each.output.split() for each in runs)
    ratio = float(theirs) / float(ours)
    measured = f"{ratio:.0f}× ({1000 * float(ours):.1f} ms against {float(theirs):.1f} s)"
    assert we_win == they_win == "True"
    report("4,4,3 against OpenSpiel's `alpha_beta_search`", measured, runs[0].megabytes)

    solved = ask("solve", [{"game": "mnk", "rows": m, "columns": n, "line": k} for m, n, k in PUBLISHED])
    values = [(answer["verdict"], answer["winner"]) for answer in solved.answers]
    assert values == [("solved", winner) for winner in PUBLISHED.values()]
    report("4,4,4, 5,4,4, 5,5,4 and 6,5,4", f"{solved.seconds:.1f} s", solved.megabytes)


def start_up():
    ours, click = ask("moves", repeat=21), run([sys.executable, "-c", "import click"], repeat=21)
    ratio = ours.seconds / click.seconds
    measured = f"{ratio:.1f}× ({1000 * ours.seconds:.0f} ms against {1000 * click.seconds:.0f} ms)"
    report("`moves` against importing click", measured, ours.megabytes)


def share_decided(name: str, positions: list[dict]):
    lines = [position for position in positions if position["game"] != "pasture"]
    pastures = [position for position in positions if position["game"] == "pasture"]
    for words, games, asked, seconds in [
        ("winnable", "`simple` and `suits`", lines, 1),
        ("winnable --forced", "`simple` and `suits`", lines, 1),
        ("eliminate --forced", "`simple` and `suits`", lines, 1),
        ("winnable", "15×15 `pasture`", pastures, 5),
    ]:
        done = ask(f"{words} --time-limit {seconds}", asked)
        decided = sum(answer.get("verdict") in ("yes", "no") for answer in done.answers)
        measured = f"{decided} of {len(asked)}, in {done.seconds:.1f} s together"
        work = f"`{words}`, {name} {games}, {seconds} s each"
        report(work, measured, done.megabytes)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--seed", type=int, default=0, help="of the random games")
    parser.add_argument("--fresh", type=int, default=100, help="positions to draw from each game")
    given = parser.parse_args()
    rng = Random(given.seed)
    fresh = [
        fresh_position(rng, game, range(15, 55)) for game in ("simple", "suits") for _ in range(given.fresh)
    ]
    fresh += [
        fresh_position(rng, "pasture", range(20, 300), players=2 + n % 8) for n in range(given.fresh // 2)
    ]
    warm_up()
    table("work", "measured", "peak MB")
    duels()
    mnk_games()
    start_up()
    share_decided("open", cases("open"))
    share_decided("fresh", fresh)


if __name__ == "__main__":
    main()
