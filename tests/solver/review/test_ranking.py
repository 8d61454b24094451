"""Ranked moves against brute force, and the words and pictures that show them."""

import random
from xml.etree.ElementTree import fromstring

import pytest

import huandoku
from huandoku.render import ranking
from huandoku.render.ranking_picture import rank_tiles
from huandoku.solver.analysis.verdicts import forced_win, helped_win
from huandoku.solver.answer import Value
from huandoku.solver.budget import Budget
from support.cases import load_cases
from support.games import random_position, random_rules
from support.oracle import TooBig, distance, truth


def true_value(position):
    turns = {seat: distance(position, forced_win(seat), 150) for seat in position.rules.seats}
    return next((Value(seat, n) for seat, n in turns.items() if n is not None), Value(None, None))


@pytest.mark.slow
def test_moves_rank_by_value_then_life_then_chance():
    rng, compared, mixed = random.Random(3), 0, 0
    while compared < 40 or mixed < 10:
        position = random_position(rng, random_rules(rng, (2, 3, 3), players=rng.choice([2, 3, 3])))
        mover, afters = position.turn, {move: position.after(move) for move in position.legal_moves()}
        try:
            right = {m: (true_value(p), truth(p, helped_win(p, mover), 150)) for m, p in afters.items()}
            alive = [seat for seat in position.rules.seats if truth(position, helped_win(position, seat))]
        except TooBig:
            continue
        found = huandoku.analyse(position, playouts=100, budget=Budget(None))
        assert (found.verdict, found.to_json()["alive"]) == ("done", alive)
        assert {ranked.move: (ranked.value, ranked.alive) for ranked in found.moves} == right
        order = []
        for ranked in found.moves:
            winner, turns = ranked.value.winner, ranked.value.turns
            assert (ranked.chance == 1) == (winner == mover)
            assert (ranked.chance == 0) == (not ranked.alive or winner not in (None, mover))
            assert ("~" in ranking.chance_sign(ranked.chance)) == (0 < ranked.chance < 1)
            worth = (0, turns) if winner == mover else (2, -turns) if winner else (1, 0)
            order.append((worth, not ranked.alive, -ranked.chance))
        assert order == sorted(order)
        assert list(ranking.ranking_lines(found)) or position.is_over
        fromstring(found._repr_svg_())
        compared, mixed = compared + 1, mixed + (len(set(right.values())) > 1)


def test_playouts_keep_a_budget_and_come_on_top_only_of_the_default():
    position = huandoku.parse(players=3, moves="r5c5 r1c1")
    late, again = (
        huandoku.analyse(
            position, seed=4, playouts=3_000, budget=Budget(1e-9, threads=threads), overtime=True
        )
        for threads in (1, 3)
    )
    assert late == again and (late.playouts, late.prospects.games) == (3_000, 14)
    cut = huandoku.analyse(position, playouts=10**9, budget=Budget(0.05))
    assert 0 < cut.to_json()["playouts"] < 10**8


def test_without_time_everything_exact_is_unknown():
    budget = Budget()
    budget.cancel()
    found = huandoku.analyse(huandoku.parse(players=3), budget=budget)
    keys = found.to_json()
    assert (keys["verdict"], keys["alive"], len(keys["moves"])) == ("unknown", "unknown", 81)
    assert {(move["winner"], move["turns"], move["alive"]) for move in keys["moves"]} == {("unknown",) * 3}
    assert "81 of the 81 moves" in next(ranking.doubts(found))


def test_the_picture_shows_to_whom_a_kingmaker_hands_the_game():
    case = load_cases("reviews")[-1]
    ply = next(n for n, each in enumerate(case["expect"]["plies"]) if "kingmaker" in each["marks"])
    found = huandoku.analyse(huandoku.parse(players=3, moves=case["moves"][:ply]), budget=Budget(None))
    shown = {}
    for tile in rank_tiles(found):
        move, texts = tile[0].text.partition(":")[0], [text.text for text in tile.iter("text")]
        shown[move] = int(texts[texts.index("→") + 1])
    assert shown == {ranked.move.text: ranked.value.winner for ranked in found.moves}
    assert len(set(shown.values())) == 2
