"""The measures of a rule set: idle turns against brute force, and intervals against known odds."""

import math
import random
from collections import Counter
from fractions import Fraction

import pytest

from huandoku.api.comparisons import Source, compare, variants
from huandoku.api.simulations import Table
from huandoku.game.errors import Refused, Unreadable
from huandoku.game.position import Position
from huandoku.game.presets import preset
from huandoku.game.question import Question
from huandoku.render.comparison_table import grid, headline
from huandoku.solver.answer import Value
from huandoku.solver.budget import Budget
from huandoku.solver.players import idleness
from huandoku.solver.players.comparison import default_games
from huandoku.solver.players.idleness import idle_turns
from huandoku.solver.players.shares import gap, interval, ratio
from huandoku.solver.players.significance import binomial_tail, fisher_tail
from huandoku.solver.players.simulation import Simulation
from support.games import random_game, random_rules
from support.oracle import TooBig, truth


def test_idle_turns_are_those_of_seats_that_are_not_alive():
    rng, seen = random.Random(1), Counter()
    while seen["games"] < 60:
        rules = random_rules(rng, sides=(2, 3))
        positions, moves = random_game(rng, rules, 14)
        try:
            alive = [truth(p, Question("win", p.turn, frozenset(rules.seats)), 300) for p in positions[:-1]]
        except TooBig:
            continue
        assert idle_turns(positions[0], [moves], Budget(None)) == [(len(moves), alive.count(False), 0)]
        seen.update(["games", *["mixed"] * (len(set(alive)) == 2)])
    assert seen["mixed"] > 10


def test_what_the_search_cannot_tell_is_not_called_idle(monkeypatch):
    start = Position.start(preset("simple", 6))
    records = [random_game(random.Random(seed), start.rules, 99)[1] for seed in range(3)]
    patient = idle_turns(start, records, Budget(None))
    monkeypatch.setattr(idleness, "QUESTION_NODES", 700)
    hasty = idle_turns(start, records, Budget(None))
    assert sum(game.undecided for game in hasty) > sum(game.undecided for game in patient)
    for quick, slow in zip(hasty, patient, strict=True):
        assert quick.idle <= slow.idle + slow.undecided and slow.idle <= quick.idle + quick.undecided
    assert idleness.idle_share(hasty).high > ratio([(game.idle, game.made) for game in hasty]).high


def test_wilson_intervals():
    assert interval(0, 10) == pytest.approx((0, 0.2775), abs=1e-4)
    assert interval(50, 100) == pytest.approx((0.4038, 0.5962), abs=1e-4)


@pytest.mark.parametrize("odds", [[1, 1], [1] * 9, [3, 1, 1, 1, 2]])
@pytest.mark.parametrize("games", [12, 400])
def test_the_gap_between_seats_lies_in_its_interval(odds, games):
    rng, true = random.Random(2), (max(odds) - min(odds)) / sum(odds)
    samples = (Counter(rng.choices(range(len(odds)), odds, k=games)) for _ in range(200))
    gaps = [gap([wins[seat] for seat in range(len(odds))]) for wins in samples]
    assert sum(low <= true <= high for _, low, high in gaps) >= 184
    assert all(0 <= low <= value <= high <= 1 for value, low, high in gaps)
    assert not true or games < 400 or sum(low > 0 for _, low, _ in gaps) > 190


def test_turns_of_one_game_do_not_count_as_independent():
    rng = random.Random(3)
    shares = [ratio([(rng.choice([0, 40]), 50) for _ in range(30)]) for _ in range(200)]
    assert sum(low <= 0.4 <= high for _, low, high in shares) >= 184


def test_the_tails_are_those_of_exact_arithmetic():
    rng = random.Random(4)
    for _ in range(300):
        n, m, seats = rng.randint(1, 60), rng.randint(1, 60), rng.randint(2, 16)
        a, b = rng.randint(0, n), rng.randint(0, m)
        ways = sum(math.comb(n, k) * math.comb(m, a + b - k) for k in range(a, min(n, a + b) + 1))
        assert fisher_tail(a, n, b, m) == pytest.approx(
            ways / math.comb(n + m, a + b) if a * m > b * n else 1
        )
        tail = Fraction(sum(math.comb(n, k) * (seats - 1) ** (n - k) for k in range(a, n + 1)), seats**n)
        assert binomial_tail(a, n, 1 / seats) == pytest.approx(float(tail) if a > n * (1 / seats) else 1)
    assert fisher_tail(500_000, 10**6, 498_614, 10**6) == pytest.approx(0.025, abs=0.001)


def counted_rows(*wins, games):
    """A row for each list of wins by seat, as if its games had been played."""
    table = Table(games, "strong")
    rows = variants(
        [Source("", {})], {"pieces": range(1, len(wins) + 1)}, table, None, {"players": len(wins[0])}
    )
    for row, counts in zip(rows, wins, strict=True):
        row.series.played = games
        row.series.statistics.wins.update(dict(enumerate(counts, 1)))
        row.series.statistics.lengths[9] = games
    return rows


def test_a_headline_rests_on_a_test_that_allows_for_the_number_of_rows():
    few, many, middle = [1, 1], [5, 5], [3, 3]
    assert headline(counted_rows(few, many, games=20)).startswith(
        "Between strong seats, someone wins most often with pieces=2: in 50%"
    )
    assert "none of the 6 rule sets" in headline(counted_rows(few, many, *[middle] * 4, games=20))
    assert "than with 1 of the 2 other" in headline(counted_rows([0, 0], [9, 9], [8, 8], games=20))


def test_equal_rule_sets_and_equal_seats_seldom_give_a_finding():
    rng, findings = random.Random(5), Counter()
    for _ in range(150):
        games = (Counter(rng.choices(range(5), k=40)) for _ in range(8))
        rows = counted_rows(*([won[seat] for seat in range(3)] for won in games), games=40)
        findings["decisive"] += "none of the 8" not in headline(rows)
        findings["uneven"] += any(row.is_uneven for row in rows)
    assert max(findings.values()) <= 7


@pytest.mark.parametrize(
    ("wins", "words"), [([4, 0, 0], "noise (0-100)"), ([30, 28, 2], ")"), ([40, 10, 10], ", seat 1")]
)
def test_a_seat_is_named_only_if_it_is_shown_to_be_ahead_of_all(wins, words):
    (row,) = counted_rows(wins, games=60)
    names, (_, cells) = grid([row])
    assert cells[names + 1].endswith(words) and (row.imbalance.low > 0) == (wins != [4, 0, 0])


@pytest.mark.parametrize(
    ("seats", "won", "lost", "rule_sets", "pays"),
    [(9, 1, 0, 1, False), (16, 1, 0, 1, False), (9, 2, 0, 1, True), (9, 2, 0, 3, False), (2, 5, 0, 1, False),
     (2, 6, 0, 1, True), (2, 0, 0, 1, None)],
)  # fmt: skip
def test_thought_pays_by_an_exact_test(seats, won, lost, rule_sets, pays):
    (row,) = counted_rows([0] * seats, games=1)
    row.contest, row.rule_sets = Counter(strong=won, rival=lost), rule_sets
    assert row.thought_pays is pays


def test_the_seats_are_strong_by_default_and_the_rivals_weaker():
    (row,) = compare(preset("mnk", 3), games=20, playouts=300)
    keys = row.to_json()
    assert (keys["strength"], keys["rivals"]) == (["strong"] * 2, ["random"] * 2)
    assert keys["decisive"] < 0.2 and keys["skill"] > 0.7 and keys["thought_pays"]


def test_a_strong_seat_alone_is_measured_against_a_rival_alone():
    (row,) = compare(size=6, players=1, games=30, playouts=100)
    assert row.decisive.value == row.skill.value == 1 and row.thought_pays


def test_strong_seats_play_fewer_games_where_they_are_long_or_the_rule_sets_many():
    def games(game, rule_sets, strength="strong"):
        return default_games(Simulation(Position.start(preset(game)), (strength,) * 9), rule_sets)

    assert 90 < games("simple", 1) == games("simple", 2) < 110 and games("simple", 50) == 30
    assert (games("pasture", 1), games("pasture", 1, "random")) == (4, 200)


def test_tic_tac_toe_has_its_known_measures():
    (row,) = compare(preset("mnk", 3), strength="random", games=4000, sample=40, playouts=200)
    # Exact: the first seat wins 737 of 1260 random games, and the second 363.
    assert row.decisive.low < 1100 / 1260 < row.decisive.high
    assert 0 < row.imbalance.low < 374 / 1100 < row.imbalance.high
    assert row.thought_pays and not row.contest["rival"] and row.contest.total() == 40
    assert (row.value, row.verdict, row.idle_undecided) == (Value(None, None), "done", 0)


def test_without_a_winner_the_gap_between_seats_is_not_measured():
    (row,) = counted_rows([0, 0], games=5)
    assert (row.decisive.value, row.imbalance.value) == (0, None)


def test_thought_does_not_pay_where_no_move_matters():
    (row,) = compare(game="mnk", line=1, games=20, playouts=10)
    assert (row.wins, row.skill.value, row.thought_pays, row.value) == ([20, 0], 0.5, False, Value(1, 1))


def test_every_combination_has_a_row_and_a_bad_one_its_error():
    rows = compare(size=4, vary={"players": [1, 2], "last_seat": ["plays-on", "wins"]}, games=4, playouts=5)
    assert [tuple(row.settings.values()) for row in rows] == [
        (1, "plays-on"), (1, "wins"), (2, "plays-on"), (2, "wins"),
    ]  # fmt: skip
    assert [row.games for row in rows] == [4, 0, 4, 4] and set(rows[1].to_json()) == {"settings", "error"}


def test_bad_requests_are_refused_before_any_game():
    with pytest.raises(Refused, match="4,096 rule sets"):
        compare(vary=dict.fromkeys(["players", "pieces", "line"], range(1, 17)), games=10**9)
    for bad in ({"vary": {"player": [1]}}, {"vary": {"line": []}}, {"playouts": 0}, {"rivals": "clever"}):
        with pytest.raises(Unreadable):
            compare(**bad)


def test_one_of_nine_seats_that_wins_all_ten_games_is_no_noise():
    (row,) = counted_rows([10, *[0] * 8], games=10)
    assert row.is_uneven
