"""Optima of `find` on full boards: the kept cases, fresh ones from random games, and reachable ones.

usage: python benchmarks/extremes.py [--seed N] [--fresh N] [ENGINE ...]
"""

import argparse
import sys
from random import Random
from statistics import median

from planted import planted, random_term

from huandoku.game.position import Position
from huandoku.game.presets import preset
from huandoku.game.random_play import random_move
from measure import Run, ask, cases, row, table

GAMES = ("simple", "suits", "pasture")
#: The time for a fresh question. A kept one has the default.
SECONDS = 10
REACHABLE = [
    {"game": "simple", "where": "stuck(1) and not won()", "least": "pieces()", "expect": {"optimum": 27}},
    {"game": "simple", "where": "won(7)", "least": "pieces()", "expect": {"optimum": 25}},
    {"game": "suits", "where": "not won()", "most": "pieces()", "expect": {"optimum": 81}},
]


def fresh_question(rng: Random, game: str) -> dict:
    """The start of a random game, a condition that holds later in that game, and a random measure."""
    end, moves = Position.start(preset(game)), []
    for _ in range(rng.randrange(20, 50)):
        if not end.is_over:
            moves.append(random_move(end, rng))
            end = end.after(moves[-1])
    measure = rng.choice(["pieces()", random_term(rng, end.rules, rng.choice(["pieces", "open", "threats"]))])
    return {
        "game": game,
        "moves": [str(move) for move in moves[: rng.choice([0, 9, 18])]],
        "where": planted(rng, end, 2),
        rng.choice(["least", "most"]): measure,
    }


def kept(engine: str) -> int:
    """Print a row for each question with a known optimum, and return how many were missed."""
    table("game", "where", "optimum of", "engine", "found", "CPU s", "peak MB")
    missed = 0
    for options, questions in {"": cases("extremes"), "--reachable": REACHABLE}.items():
        for case in questions:
            run = ask(f"find {options} --engine {engine}", [case])
            found, way = run.answers[0].get("optimum"), "least" if "least" in case else "most"
            missed += found != case["expect"]["optimum"]
            game = f"{case['game']} {case.get('size', '')} {options}"
            measure = f"{way} `{case[way]}`"
            row(game, f"`{case['where']}`", measure, engine, found, f"{run.cpu_seconds:.1f}", _peak([run]))
    return missed


def fresh(engine: str, questions: list[dict]) -> int:
    """Print a row for each game. Every question has a diagram, so return how many got a no."""
    table("fresh questions", "engine", "proved", "with a diagram", "median CPU s", "peak MB")
    wrong = 0
    for game in GAMES:
        asked = [question for question in questions if question["game"] == game]
        runs = [ask(f"find --engine {engine} --time-limit {SECONDS}", [question]) for question in asked]
        verdicts = [run.answers[0]["verdict"] for run in runs]
        wrong += verdicts.count("no")
        boards = sum(bool(run.answers[0].get("board")) for run in runs)
        seconds = f"{median(run.cpu_seconds for run in runs):.1f}"
        row(f"{len(runs)} {game}", engine, verdicts.count("yes"), boards, seconds, _peak(runs))
    return wrong


def _peak(runs: list[Run]) -> str:
    return f"{max(run.megabytes for run in runs):.0f}"


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("engines", nargs="*", default=["auto"])
    parser.add_argument("--seed", type=int, default=0, help="of the random games")
    parser.add_argument("--fresh", type=int, default=5, help="questions for each game")
    given = parser.parse_args()
    rng = Random(given.seed)
    questions = [fresh_question(rng, game) for game in GAMES for _ in range(given.fresh)]
    faults = sum(kept(engine) + (fresh(engine, questions) if questions else 0) for engine in given.engines)
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
