"""`analyse` and `review` at nine seats; or `review` against asking each of its questions afresh.

usage: python benchmarks/reviews.py [--seed N] [--fresh N] [--only analyse|pasture|suits|afresh]
"""

import argparse
import math
import statistics
import sys
import time
from itertools import accumulate
from random import Random

import huandoku
from huandoku.formats.record import replay
from huandoku.game.random_play import random_move
from huandoku.solver.analysis.verdicts import Verdicts
from huandoku.solver.budget import Budget
from huandoku.solver.engine import Engine
from huandoku.solver.portfolio import open_engine
from huandoku.solver.review.marks import judge
from huandoku.solver.review.prospects import Prospects
from huandoku.solver.review.reviewer import Reviewer
from measure import ask, cases, load_kernels, row, table, warm_up

TABLES = [("simple", 2), ("simple", 3), ("simple", 9), ("suits", 3), ("suits", 9)]
#: Both ways give a question, or a ply, at most this long.
SECONDS = 2
#: The plies after which pasture is analysed, those that are reviewed, and the time for each of those.
ANALYSED_PLIES, REVIEWED_PLIES, PLY_SECONDS = (0, 30, 60, 500), 60, 0.2
#: The games of suits for each of `--fresh`.
SUITS_GAMES = 10


class Forgetful(Engine):
    """Puts each question to a new engine."""

    name = "auto"

    def decide(self, position, question, budget):
        return huandoku.ask(position, question, budget=budget)


def afresh(start, moves):
    """Both questions about every seat at every ply, and then those that each ply's marks need."""
    positions, prospects = list(accumulate(moves, huandoku.play, initial=start)), []

    def verdicts(position, side):
        answers = (
            huandoku.winnable(position, s, side=side, budget=Budget(SECONDS)) for s in start.rules.seats
        )
        return tuple({"yes": True, "no": False}.get(answer.verdict) for answer in answers)

    for position in positions:
        prospects.append(Prospects(verdicts(position, "everyone"), verdicts(position, "self")))
    for position, before, after in zip(positions, prospects, prospects[1:], strict=False):
        known, budget = Verdicts(Forgetful()), Budget(SECONDS)
        for _ in known.rounds(budget):
            judge(position, before, after, known, budget)
    return flat(prospects[1:])


def reviewed(start, moves):
    """The same verdicts and marks. Neither way goes on to the lines and reasons."""
    with open_engine("auto") as engine:
        reviewer = Reviewer(start, replay(start, map(str, moves))[1], engine, SECONDS)
        list(reviewer.rounds(Budget(None)))
    return flat(ply.prospects for ply in reviewer.review().plies)


def flat(prospects):
    return [verdict for each in prospects for verdict in each.alive + each.forcing]


def games(given):
    for case in cases("reviews"):
        yield (
            "cases",
            huandoku.parse(**{key: case[key] for key in ("game", "size", "players")}),
            case["moves"],
        )
    rng = Random(given.seed)
    for game, players in TABLES * given.fresh:
        start = huandoku.parse(game=game, players=players)
        yield "fresh", start, random_game(start, rng)


def random_game(position, rng, plies=math.inf):
    moves = []
    while not position.is_over and len(moves) < plies:
        moves.append(random_move(position, rng))
        position = position.after(moves[-1])
    return moves


def nine_seats(words, game, lengths, rng):
    """The command's run on a fresh random game of each length, each in a process of its own."""
    records = (random_game(huandoku.parse(game=game), rng, plies) for plies in lengths)
    return [ask(words, [{"game": game, "moves": list(map(str, moves))}]) for moves in records]


def report(work, runs, known):
    seconds, cpu_seconds = [run.seconds for run in runs], [run.cpu_seconds for run in runs]
    times = (f"{statistics.median(each):.1f} s, {max(each):.1f} s" for each in (seconds, cpu_seconds))
    peak = max(run.megabytes for run in runs)
    row(work, len(runs), f"{sum(known)} of {len(known)}", *times, f"{peak:.0f} MB")
    return all(known)


def analyse_pasture(given):
    runs = nine_seats("analyse", "pasture", ANALYSED_PLIES * given.fresh, Random(given.seed))
    known = [run.answers[0]["alive"] != "unknown" for run in runs]
    return report("`analyse` of pasture: who is alive", runs, known)


def review_pasture(given):
    words = f"review --time-limit {PLY_SECONDS}"
    runs = nine_seats(words, "pasture", [REVIEWED_PLIES] * given.fresh, Random(given.seed))
    known = [ply["alive"] != "unknown" for run in runs for ply in run.answers[0]["plies"]]
    return report(f"`{words}` of {REVIEWED_PLIES} plies of pasture: who is alive at each", runs, known)


def review_suits(given):
    runs = nine_seats("review", "suits", [math.inf] * SUITS_GAMES * given.fresh, Random(given.seed))
    known = [run.answers[0]["verdict"] == "done" for run in runs]
    return report("`review` of a whole game of suits: everything", runs, known)


def against_afresh(given):
    load_kernels()
    totals = {}
    for kind, start, moves in games(given):
        figures, results = [1, len(moves)], []
        for way in (afresh, reviewed):
            began = time.perf_counter()
            results.append(way(start, moves))
            figures += [time.perf_counter() - began, results[-1].count(None)]
        if any(None not in pair and pair[0] != pair[1] for pair in zip(*results, strict=True)):
            sys.exit(f"the two ways disagree on {moves}")
        totals[kind] = [a + b for a, b in zip(totals.get(kind, [0] * 6), figures, strict=True)]
    table("games", "plies", "afresh", "unknown", "`review`", "unknown", "ratio")
    for kind, (count, plies, slow, slow_open, quick, quick_open) in totals.items():
        row(
            f"{count} {kind}",
            plies,
            f"{slow:.1f} s",
            slow_open,
            f"{quick:.1f} s",
            quick_open,
            f"{slow / quick:.1f}×",
        )


def main() -> int:
    commands = {"analyse": analyse_pasture, "pasture": review_pasture, "suits": review_suits}
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--seed", type=int, default=0, help="of the random games")
    parser.add_argument("--fresh", type=int, default=1, help="games to draw for each table")
    parser.add_argument("--only", choices=[*commands, "afresh"], help="one of the measurements")
    given = parser.parse_args()
    warm_up()
    chosen = [measure for name, measure in commands.items() if given.only in (None, name)]
    if chosen:
        table("work", "runs", "known", "time: median, most", "CPU: median, most", "peak memory")
    are_known = [measure(given) for measure in chosen]
    if given.only in (None, "afresh"):  # last, since a child's peak memory starts from its parent's
        against_afresh(given)
    return 0 if all(are_known) else 1


if __name__ == "__main__":
    sys.exit(main())
