"""The score, and the search for the rule sets that have the best."""

import random
from collections import Counter, defaultdict
from dataclasses import replace
from itertools import islice

import pytest

import huandoku
from huandoku.api.comparisons import Source, variants
from huandoku.api.simulations import Table
from huandoku.game.errors import BadRules
from huandoku.game.idle_settings import essence
from huandoku.game.position import Position
from huandoku.solver.budget import Budget
from huandoku.solver.players import simulation
from huandoku.solver.players.heats import Heat
from huandoku.solver.players.rule_search import RuleSearch
from huandoku.solver.players.score import fairness, score, skill
from huandoku.solver.players.simulation import Simulation
from support.games import random_game, random_rules


def test_the_score_is_the_documented_product():
    trace = Counter({(0, "more"): 30, (2, "more"): 20, (1, "fewer"): 30, (1, "nobody"): 9})
    found = score([30, 10], 50, 8.0, 0.2, trace)
    assert found == pytest.approx((0.8, 40 * 39 / (30 * 29 + 10 * 9) - 1, 0.4, 0.8, 0.8))
    assert found.value == pytest.approx(0.8 * 0.625 * 0.8 * 0.7 * 0.9)
    assert score([1, 1], 2, 120.0, 0, Counter()).length == 0.5


def test_few_games_neither_look_unfair_nor_show_skill():
    rng = random.Random(1)
    tables = [Counter(rng.choices(range(9), k=30)) for _ in range(300)]
    assert sum(fairness([wins[seat] for seat in range(9)]) for wins in tables) / 300 > 0.9
    assert fairness([0, 30, 0]) == 0 and skill(Counter({(0, "more"): 2})) < 0.2


def test_each_seat_has_twice_the_playouts_in_one_game_of_a_pair(monkeypatch):
    asked = defaultdict(set)

    def move(position, rng, budget, playouts):
        asked[position.turn].add(playouts)
        return rng.choice(position.legal_moves())

    monkeypatch.setattr(simulation, "strong_move", move)
    table = Simulation(huandoku.parse(players=3), ("random",) * 3, playouts=80)
    tally = Heat(table, 0, traces_skill=True).play(Budget(None))
    assert asked == {seat: {10, 20, 40, 80} for seat in (1, 2, 3)} and tally.trace.total() == 6


def test_rule_sets_of_one_essence_have_the_same_games():
    rng, compared = random.Random(2), Counter()
    changes = [
        {"directions": "all"}, {"line": 3}, {"raid_size": 1}, {"suit_scope": "player"}, {"box": (1, 1)},
        {"number_limit": (9, 9, 9)}, {"suit_limit": (9, 9, 9)}, {"elimination": "when-blocked"},
        {"revival": "once"}, {"last_seat": "wins"}, {"shapes": ("XX",)}, {"raid_after": 1},
    ]  # fmt: skip
    for _ in range(1500):
        rules, change = random_rules(rng), rng.choice(changes)
        try:
            other = replace(rules, **change)
        except BadRules:
            continue
        if other != rules and essence(other) == essence(rules):
            positions, moves = random_game(rng, rules, 40)
            twin = Position.start(other)
            for position, move in zip(positions, [*moves, None], strict=True):
                assert list(islice(twin.generate_moves(), 99)) == list(islice(position.generate_moves(), 99))
                assert twin.winner == position.winner
                twin = move and twin.after(move)
            compared.update(change.keys())
    assert compared.total() > 300 and len(compared) >= 9


def test_a_search_without_a_game_is_refused():
    with pytest.raises(huandoku.Refused, match="no combination makes a game"):
        huandoku.compare(size=4, vary={"line": [7, 8]}, top=1)


def searched(top, kept=None):
    vary = {"line": [1, 2, 3, 5], "directions": ["diagonal", "all"], "players": [2, 3]}
    keys = {"size": 4, "number_limit": [2, 2, 2], "pieces": 5}
    rows = variants([Source("", {})], vary, Table(16, "strong", playouts=16), None, keys, is_search=True)
    search = RuleSearch(rows, top, kept)
    return search, search.run(Budget(None))


@pytest.mark.slow
def test_a_search_passes_over_what_is_no_new_game_and_confirms_on_fresh_games():
    search, best = searched(2, kept := {})
    assert (search.no_game, search.same_game, len(search.candidates), search.rounds) == (4, 4, 8, 2)
    assert len(best) == 2 and best[0].score.value >= best[1].score.value
    assert all(row.settings["line"] > 1 and row.verdict == "done" for row in best)
    for row in best:  # just the games that `simulate` plays, of which the rounds played none
        alone = huandoku.simulate(row.series.simulation.start, 16, strength="strong", playouts=16)
        assert alone == row.series.statistics
    assert (
        sum(tally.statistics.games + tally.trace.total() for tally in kept.values()) == search.games + 2 * 28
    )
