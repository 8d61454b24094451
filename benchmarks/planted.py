"""`reach` at nine seats, for conditions that a random game met. Each is a process of its own.

usage: python benchmarks/planted.py [--seed N] [--fresh N] [ENGINE ...]
"""

import argparse
from functools import reduce
from random import Random
from statistics import median

from huandoku.game.conditions.parser import parse_condition, parse_measure
from huandoku.game.conditions.tree import CELL_TERMS, TERMS
from huandoku.game.conditions.values import is_true, value
from huandoku.game.position import Position
from huandoku.game.presets import preset
from huandoku.game.random_play import random_move
from measure import ask, cases, row, table

GAMES, DEPTHS, CLAUSES, SECONDS = ("simple", "suits", "pasture"), (9, 18, 36), 4, 10


def random_term(rng, rules, name=None):
    """The text of a term, with any of its filters."""
    name, words = name or rng.choice([*TERMS, *CELL_TERMS]), []
    if name != "over" and (name in ("open", "threats", "turn") or rng.random() < 0.6):
        words.append(str(rng.choice(rules.seats)))
    filters = {
        "suit": rules.suits,
        "row": range(1, rules.rows + 1),
        "column": range(1, rules.columns + 1),
        "box": range(1, len(rules.geometry.boxes) + 1),
        "cell": list(rules.geometry.cells),
    }
    for key, values in filters.items():
        if name in CELL_TERMS and values and rng.random() < (0.4 if key == "suit" else 0.12):
            words.append(f"{key}={rng.choice(values)}")
    return f"{name}({', '.join(words)})"


def planted(rng, position, clauses):
    """The text of a condition that holds in the position."""
    texts = []
    for _ in range(clauses):
        total = random_term(rng, position.rules)
        if rng.random() < 0.3:
            total += f" {rng.choice('+-')} {random_term(rng, position.rules)}"
        number = value(parse_measure(position.rules, total).total, position)
        other = f"{random_term(rng, position.rules)} > 2"
        forms = [
            f"{total} == {number}",
            f"{total} >= {number}",
            f"not {total} > {number}",
            f"({total} == {number} or {other})",
        ]
        texts.append(rng.choice(forms))
    return " and ".join(texts)


def fresh_question(rng, game, depth):
    """A position of a random game, and a condition that holds so many plies later in that game."""
    start = Position.start(preset(game))
    while True:
        end, moves, opening = start, [], rng.randrange(10, 45)
        while len(moves) < opening + depth and not end.is_over:
            moves.append(random_move(end, rng))
            end = end.after(moves[-1])
        if len(moves) < opening + depth:
            continue
        where = planted(rng, end, CLAUSES)
        position = reduce(Position.after, moves[:opening], start)
        if not is_true(parse_condition(start.rules, where).truth, position):
            return {
                "game": game,
                "moves": [str(move) for move in moves[:opening]],
                "depth": depth,
                "where": where,
            }


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("engines", nargs="*", default=["auto", "sat"])
    parser.add_argument("--seed", type=int, default=0, help="of the random games")
    parser.add_argument("--fresh", type=int, default=5, help="questions for each game and depth")
    given = parser.parse_args()
    rng = Random(given.seed)
    groups = {
        "kept": [{key: case[key] for key in case.keys() - {"expect"}} for case in cases("planted")],
        "fresh": [
            fresh_question(rng, game, depth) for game in GAMES for depth in DEPTHS for _ in range(given.fresh)
        ],
    }
    table("questions", "engine", "yes in 1 s", f"in {SECONDS} s", "median s", "peak MB")
    for name, questions in groups.items():
        for engine in given.engines:
            runs = [ask(f"reach --engine {engine} --time-limit {SECONDS}", [each]) for each in questions]
            assert all(run.answers[0]["verdict"] != "no" for run in runs)
            found = [run.seconds for run in runs if run.answers[0]["verdict"] == "yes"]
            row(
                f"{len(questions)} {name}",
                engine,
                sum(seconds <= 1 for seconds in found),
                len(found),
                f"{median(run.seconds for run in runs):.2f}",
                f"{max(run.megabytes for run in runs):.0f}",
            )


if __name__ == "__main__":
    main()
