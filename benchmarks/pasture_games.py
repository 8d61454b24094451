"""How many questions about positions of random 15×15 pasture games are decided, and how soon.

python benchmarks/pasture_games.py [--positions 6] [--seed 0] [--seconds 1] [--seats 2 --seats 9]
"""

import time
from collections import Counter
from random import Random
from statistics import median

import click

from huandoku.game.position import Position
from huandoku.game.presets import preset
from huandoku.game.question import Question
from huandoku.game.random_play import random_move
from huandoku.solver.budget import Budget
from huandoku.solver.portfolio import open_engine

#: Each kind's goal, and its side given the player and all the seats.
KINDS = {
    "win, with help": ("win", lambda player, seats: seats),
    "out, with help": ("eliminated", lambda player, seats: seats),
    "win, by force": ("win", lambda player, seats: frozenset({player})),
    "out, by force": ("eliminated", lambda player, seats: seats - {player}),
}
#: A position comes from the first so many plies of a game. The board is crowded from about the 70th.
PLIES = 170


def fresh_case(rng, players):
    """An unfinished position of a random game, and a seat that is still in it."""
    game = [Position.start(preset("pasture", players=players))]
    while len(game) <= PLIES and not game[-1].is_over:
        game.append(game[-1].after(random_move(game[-1], rng)))
    position = rng.choice(game[:-1])
    return position, rng.choice([seat for seat in position.rules.seats if seat not in position.gone])


def ask(position, player, kind, seconds):
    """The verdict, and the seconds that it took."""
    goal, side = KINDS[kind]
    question = Question(goal, player, side(player, frozenset(position.rules.seats)))
    began = time.perf_counter()
    with open_engine("auto") as engine:
        return engine.ask(position, question, Budget(seconds)).verdict, time.perf_counter() - began


@click.command(help=__doc__.splitlines()[0])
@click.option("--positions", default=6, type=click.IntRange(1), help="Fresh positions for each row.")
@click.option("--seed", default=0, help="The seed of the random games.")
@click.option("--seconds", default=1.0, help="The time limit for each question.")
@click.option("--seats", default=[2, 4, 9], multiple=True, type=click.IntRange(2, 16), help="Repeatable.")
def main(positions, seed, seconds, seats):
    ask(*fresh_case(Random(0), 2), "win, by force", 0.1)  # One-off loading and compiling are left out.
    print("| question | seats | yes | no | unknown | median s if decided |")
    print("| --- |" + " ---: |" * 5)
    for players in seats:
        rng = Random(f"{seed} {players}")
        cases = [fresh_case(rng, players) for _ in range(positions)]
        for kind in KINDS:
            results = [ask(*case, kind, seconds) for case in cases]
            counts = Counter(verdict for verdict, _ in results)
            times = [took for verdict, took in results if verdict != "unknown"]
            row = (
                kind,
                players,
                counts["yes"],
                counts["no"],
                counts["unknown"],
                f"{median(times):.2f}" if times else "",
            )
            print("|", " | ".join(map(str, row)), "|", flush=True)


if __name__ == "__main__":
    main()
