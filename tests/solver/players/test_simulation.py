"""The kernel's games, replayed and recounted by the plain rules."""

import math
import random
from collections import Counter

import pytest

from huandoku.api.simulations import simulate
from huandoku.game.position import Position
from huandoku.game.presets import preset
from huandoku.solver.budget import Budget
from huandoku.solver.players import arena_layout, simulation
from huandoku.solver.players.counts import Statistics
from huandoku.solver.players.simulation import Series, Simulation
from support.games import random_position, random_rules
from support.recount import recount


def replayed(played, games):
    counts = Statistics.total(
        recount(played.start, played.game(number, Budget(None)).moves, played.max_plies)
        for number in range(games)
    )
    assert played.run(range(games), Budget(None)) == (counts, {})
    return counts


@pytest.mark.slow
def test_games_under_any_rules_are_those_of_the_plain_rules():
    rng, seen, drawn = random.Random(1), Statistics(), Counter()
    for seed in range(200):
        rules = random_rules(rng, sides=(2, 3, 4, 4, 6)) if seed % 10 else preset("pasture", 9)
        start = random_position(rng, rules) if seed % 2 else Position.start(rules)
        seats = tuple(rng.choices(["random", "greedy", "strong"], [8, 8, 1], k=rules.players))
        seen.add(replayed(Simulation(start, seats, seed, rng.choice([0, 7, 60, 200]), playouts=10), 2))
        drawn.update([rules.last_seat, rules.directions, bool(rules.regions)])
    assert len(seen.endings) == len(seen.events()) == 4 and min(seen.endings.values()) > 5
    assert 0 < seen.leading_raids.total() < seen.raids.total() and min(drawn.values()) > 20


@pytest.mark.slow
@pytest.mark.parametrize("game", ["simple", "suits", "pasture"])
@pytest.mark.parametrize("strength", ["random", "greedy", "strong"])
def test_full_tables_play_by_the_plain_rules(game, strength):
    seats = (strength,) * 3 + ("random",) * 6
    counts = replayed(Simulation(Position.start(preset(game)), seats, max_plies=250, playouts=10), 2)
    assert counts.games == 2 and counts.mean_length > 2 * 9  # no line is made in two rounds


@pytest.mark.parametrize(("strength", "games"), [("random", 3000), ("greedy", 300), ("strong,greedy", 6)])
def test_a_seed_gives_the_same_games_on_any_threads(strength, games):
    start = Position.start(preset("suits", 6, players=3))
    one, many, other = (
        simulate(
            start, games, strength=strength, seed=seed, playouts=50, budget=Budget(None, threads=threads)
        )
        for seed, threads in ((5, 1), (5, 4), (6, 1))
    )
    assert one == many != other and one.games == games


def test_a_game_that_outgrows_the_memory_of_positions_still_ends(monkeypatch):
    monkeypatch.setattr(simulation, "REMEMBERED_PLIES", 8)
    counts = simulate(Position.start(preset("pasture", 9)), 3, max_plies=5000)
    assert counts.games == 3 and max(counts.lengths) > 1000


def test_a_cancelled_simulation_counts_whole_games():
    series = Series(Simulation(Position.start(preset("pasture", 9)), ("random",) * 9), 10**9)

    class Impatient(Budget):
        remaining = property(lambda _: 0 if series.played > 20 else math.inf)

    series.play(Impatient())
    assert series.verdict == "unknown" and 20 < series.statistics.games == series.statistics.lengths.total()


@pytest.mark.slow
def test_random_games_that_are_only_counted_are_the_games_that_are_recorded(monkeypatch):
    """Those of rules like Sudoku's have a loop of their own. Little fuel makes it stop and go on often."""
    monkeypatch.setattr(arena_layout, "FUEL", 16)
    rng, seen = random.Random(2), Statistics()
    like_sudoku = {"number_limit": (1, 1, 1), "win": "line", "stuck": "eliminate", "last_seat": "plays-on"}
    tables = [preset(game) for game in ("simple", "suits")] + [preset("suits", revival="always")]
    tables += [
        random_rules(rng, sides=(3, 4, 4, 6), elimination="own-turn", **like_sudoku) for _ in range(150)
    ]
    for seed, rules in enumerate(tables * 2):
        start = random_position(rng, rules) if seed >= len(tables) else Position.start(rules)
        played = Simulation(start, ("random",) * rules.players, seed, rng.choice([5, 300, 300]))
        seen.add(replayed(played, 4))
    assert min(seen.wins.total(), seen.nobody, seen.revivals.total(), seen.eliminations.total()) > 100
