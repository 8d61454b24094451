"""Are the chances of `analyse` calibrated, and does its top move pay?

usage: python benchmarks/chances.py [--seed N] [--positions N] [--games N] [--playouts N] [--seconds S]
"""

import argparse
from bisect import bisect
from collections import defaultdict
from random import Random
from statistics import mean, stdev

import huandoku
from huandoku.solver.players.simulation import Simulation, interval
from huandoku.solver.review.ranking import DEFAULT_SECONDS
from measure import row, table

#: For the calibration.
TABLES = [
    *({"game": game, "players": seats} for game in ("simple", "suits") for seats in (2, 3, 5, 9)),
    *({"players": seats, "last_seat": "wins"} for seats in (4, 9)),
    {"size": 6, "players": 3},
    {"game": "pasture", "size": 6, "players": 3},
    *({"game": "pasture", "players": seats} for seats in (2, 3, 5, 9)),
]
#: For the top move: tables at which games between strong seats are sometimes won and sometimes not.
OPEN_TABLES = [
    {"size": 6, "players": 3},
    {"players": 3},
    {"players": 5},
    {"game": "suits", "players": 4},
    {"players": 4, "last_seat": "wins"},
]
EDGES = [0.05, 0.15, 0.3, 0.5, 0.75]
GAMES_A_POSITION = 4
#: A pasture game takes seconds, so those tables get this part of the positions, and the full ones less again.
PASTURE_SHARE = 1 / 2
#: How far the sum of the chances may be from the share of games with a winner, on average.
TARGET = 0.1


def analysis(position, seed, given):
    budget = huandoku.Budget(given.seconds)
    return huandoku.analyse(position, seed=seed, playouts=given.playouts, budget=budget, overtime=True)


def strong_game(position, seed):
    return Simulation(position, ("strong",) * position.rules.players, seed).game(0, huandoku.Budget(None))


def trial(keys, given, rng):
    """A position's chances, and the winners of some games from it.

    It is up to a round of random moves from the start, and every other time up to two of strong ones more.
    """
    position = huandoku.parse(**keys)
    seats = position.rules.players
    for _ in range(rng.randint(1, seats)):
        position = position.after(rng.choice(position.legal_moves()))
    for _ in range(rng.choice([0, rng.randint(1, 2 * seats)])):
        after = position.after(huandoku.computer_move(position, seed=rng.getrandbits(32)))
        position = position if after.is_over else after
    games = 1 if position.rules.can_repeat and seats > 3 else GAMES_A_POSITION
    winners = [strong_game(position, rng.getrandbits(32)).position.winner for _ in range(games)]
    return analysis(position, rng.getrandbits(32), given).prospects.chances, winners


def calibration(given, rng):
    """At each table, the sum of the chances against the games that have a winner. Then each seat's chance."""
    pairs = []
    table("table", "positions", "sum of the chances", "games with a winner", "difference", f"within {TARGET}")
    for keys in TABLES:
        count = given.positions
        if keys.get("game") == "pasture":
            count = max(2, int(count * PASTURE_SHARE ** (1 if keys["players"] <= 3 else 3)))
        trials = [trial(keys, given, rng) for _ in range(count)]
        sums = [sum(chances) for chances, _ in trials]
        won = [mean(winner is not None for winner in winners) for _, winners in trials]
        errors = [total - share for total, share in zip(sums, won, strict=True)]
        difference = f"{mean(errors):+.2f} ± {stdev(errors) / count**0.5:.2f}"
        name, is_met = " ".join(f"{key}={value}" for key, value in keys.items()), abs(mean(errors)) <= TARGET
        row(name, count, f"{mean(sums):.2f}", f"{mean(won):.2f}", difference, "yes" if is_met else "no")
        for chances, winners in trials:
            estimates = [(seat, chance) for seat, chance in enumerate(chances, 1) if 0 < chance < 1]
            pairs += [(chance, seat == winner) for winner in winners for seat, chance in estimates]
    reliability(pairs)


def reliability(pairs):
    """Each estimate against how often that seat then wins. Chances that are verdicts are left out."""
    bands = defaultdict(list)
    for pair in pairs:
        bands[bisect(EDGES, pair[0])].append(pair)
    table("estimates", "seats in games", "mean estimate", "won", "95% interval")
    error = 0
    for band, found in sorted(bands.items()):
        (low, high), (expected, wins) = [0, *EDGES, 1][band : band + 2], map(sum, zip(*found, strict=True))
        error += abs(expected - wins) / len(pairs)
        shares = f"{expected / len(found):.1%}", f"{wins / len(found):.1%}"
        row(
            f"{low:.0%} to {high:.0%}",
            len(found),
            *shares,
            "{:.1%} to {:.1%}".format(*interval(wins, len(found))),
        )
    rate = sum(won for _, won in pairs) / len(pairs)
    brier = sum((chance - won) ** 2 for chance, won in pairs) / len(pairs)
    print(f"\nCalibration error {error:.1%}. Brier score {brier:.4f}, base rate {rate * (1 - rate):.4f}.")


def wins_following(start, seat, follows_top, seed, given):
    """One seat plays the top move, or any of the same exact value, among strong seats."""
    position, rng = start, Random(seed)
    while not position.is_over:
        if position.turn == seat:
            ranked = analysis(position, seed, given).moves
            equals = [each.move for each in ranked if each.value == ranked[0].value]
            move = equals[0] if follows_top else rng.choice(equals)
        else:
            move = huandoku.computer_move(position, "strong", seed=rng.getrandbits(32))
        position = position.after(move)
    return position.winner == seat


def top_move(given, rng):
    wins = {True: 0, False: 0}
    for number in range(given.games):
        start = huandoku.parse(**OPEN_TABLES[number % len(OPEN_TABLES)])
        seat, seed = rng.choice(start.rules.seats), rng.getrandbits(32)
        for follows_top in wins:
            wins[follows_top] += wins_following(start, seat, follows_top, seed, given)
    table("one seat among strong ones plays", "games", "won", "95% interval")
    for follows_top, count in wins.items():
        policy = "the top move" if follows_top else "a random move of the same exact value"
        row(policy, given.games, count, "{:.1%} to {:.1%}".format(*interval(count, given.games)))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--positions", type=int, default=24, help="for the calibration, at each table")
    parser.add_argument("--games", type=int, default=100, help="for each way of choosing moves")
    parser.add_argument(
        "--playouts", type=int, help="for each analysis; by default those that it has time for"
    )
    parser.add_argument("--seconds", type=float, default=DEFAULT_SECONDS, help="for each analysis")
    options = parser.parse_args()
    for part, size in ((calibration, options.positions), (top_move, options.games)):
        if size:
            part(options, Random(options.seed))
