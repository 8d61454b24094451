"""One strong seat among seats of uct.cpp, at equal time a move, with 3, 5 and 9 seats.

    python benchmarks/strength.py [--game simple|suits] [--seats N ...] [--games N] [--playouts N]

The strong seat takes each place in turn. The baseline's playouts are set so that its moves take as much
processor time as the strong seat's, and the times that the match really took are printed beside the result.
"""

import argparse
import os
import subprocess
import time
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from random import Random

from playouts import baseline

from huandoku.game.moves import parse_move
from huandoku.game.position import Position
from huandoku.game.presets import preset
from huandoku.solver.budget import Budget
from huandoku.solver.players.game import Game
from huandoku.solver.players.mcts import default_playouts
from huandoku.solver.players.shares import interval
from huandoku.solver.players.strong import strong_move
from measure import row, table

CALIBRATION_GAMES = 9


def match(program, name, seats, ours, theirs, numbers):
    """The wins of the strong seat and of the others, and each side's seconds and moves."""
    rules, budget = preset(name, players=seats), Budget(None)
    command = [program, name, str(seats), "move", str(theirs)]
    rival = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True, bufsize=1)
    wins, seconds, moves = [0, 0], [0.0, 0.0], [0, 0]
    for number in numbers:
        game, rng, strong = Game(Position.start(rules)), Random(number), number % seats + 1
        while not game.is_over:
            position = game.position
            if len(legal := position.legal_moves()) == 1:
                game.play(legal[0])
                continue
            moves[position.turn != strong] += 1
            if position.turn == strong:
                began = time.process_time()
                game.play(strong_move(position, rng, budget, ours))
                seconds[0] += time.process_time() - began
            else:
                print(*game.moves, file=rival.stdin)
                game.play(parse_move(rules, rival.stdout.readline()))
        if game.position.winner:
            wins[game.position.winner != strong] += 1
    rival.stdin.close()
    seconds[1] = os.wait4(rival.pid, 0)[2].ru_utime
    return *wins, *seconds, *moves


def measure(program, name, seats, games, ours, jobs):
    """One row of the table."""
    ours = theirs = ours or default_playouts(preset(name, players=seats))
    match(program, name, seats, ours, 1, [0])  # loads what is compiled
    for _ in range(2):
        *_, own, rest, own_moves, rest_moves = match(
            program, name, seats, ours, theirs, range(CALIBRATION_GAMES)
        )
        theirs = round(theirs * (own / own_moves) / (rest / rest_moves))
    games = -(-games // seats) * seats
    # The baseline has one seed, so each process gets games of its own by a playout more.
    with ProcessPoolExecutor(jobs) as pool:
        parts = pool.map(
            partial(match, program, name, seats, ours),
            range(theirs, theirs + jobs),
            [range(job, games, jobs) for job in range(jobs)],
        )
        won, lost, own, rest, own_moves, rest_moves = map(sum, zip(*parts, strict=True))
    low, high = (share / max(1 - share, 1e-9) * (seats - 1) for share in interval(won, won + lost))
    ratio = f"{won / lost * (seats - 1):.1f} ({low:.1f} to {high:.1f})" if lost else f"over {low:.1f}"
    row(
        name, seats, games, f"{ours:,} in {1000 * own / own_moves:.1f} ms",
        f"{theirs:,} in {1000 * rest / rest_moves:.1f} ms", won, f"{lost / (seats - 1):.1f}", ratio,
    )  # fmt: skip


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--game", choices=["simple", "suits"], default="simple")
    parser.add_argument("--seats", type=int, nargs="+", default=[3, 5, 9])
    parser.add_argument("--games", type=int, default=135)
    parser.add_argument("--playouts", type=int, help="of the strong seat; by default those of `simulate`")
    parser.add_argument("--jobs", type=int, default=2)
    given = parser.parse_args()
    table(
        "game", "seats", "games", "its playouts a move", "the baseline's", "its wins", "a baseline seat's",
        "ratio (95% interval)",
    )  # fmt: skip
    with baseline() as program:
        for seats in given.seats:
            measure(program, given.game, seats, given.games, given.playouts, given.jobs)


if __name__ == "__main__":
    main()
