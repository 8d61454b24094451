"""What the tree search proves, against brute force, and what it estimates."""

import math
import random
from collections import Counter
from functools import cache

import pytest

from huandoku.game.position import Position
from huandoku.game.presets import preset
from huandoku.solver.bitboard.layout import Frame
from huandoku.solver.budget import Budget
from huandoku.solver.native.structs import c_type
from huandoku.solver.players.arena import arena_at
from huandoku.solver.players.arena_layout import NOBODY, LineSets
from huandoku.solver.players.mcts import estimate, ranked_branches
from huandoku.solver.players.simulation import Simulation
from support.cases import played
from support.games import random_position, random_rules


@cache
def self_interested(position):
    if position.is_over:
        return frozenset({position.winner})

    def liking(outcomes):
        ranks = [2 if outcome == position.turn else outcome is None for outcome in outcomes]
        return min(ranks), max(ranks)

    after = [self_interested(position.after(move)) for move in position.legal_moves()]
    best = max(map(liking, after))
    return frozenset().union(*(outcomes for outcomes in after if liking(outcomes) == best))


@pytest.mark.slow
def test_proved_outcomes_are_those_of_self_interested_play():
    rng, seen = random.Random(1), Counter()
    while seen.total() < 500:
        rules = random_rules(rng, sides=(2, 3), players=rng.choice([2, 3, 3, 4]))
        if rules.can_repeat:
            continue
        position = random_position(rng, rules)
        free = rules.geometry.size - position.occupied.bit_count()
        if position.is_over or free * len(rules.kinds) > 5:
            continue
        for branch in ranked_branches(position, 0, 300, Budget(None)):
            if branch.outcomes:
                proved = {seat for seat in rules.seats if branch.outcomes >> seat - 1 & 1}
                proved |= {None} if branch.outcomes >> NOBODY else set()
                assert proved == self_interested(position.after(branch.move))
                seen["several" if len(proved) > 1 else "nobody" if None in proved else "a seat"] += 1
    assert len(seen) == 3 and min(seen.values()) >= 3


def test_an_estimate_has_every_move_and_its_chances_are_chances():
    rng, compared = random.Random(2), 0
    for seed in range(300):
        position = random_position(rng, random_rules(rng))
        found = estimate(position, Budget(None), playouts=30, seed=seed)
        assert set(found.moves) == set(position.legal_moves())
        assert all(after.visits for after in found.moves.values())
        for chances in (found.chances, *(after.chances for after in found.moves.values())):
            assert len(chances) == position.rules.players and min(chances) >= 0 and sum(chances) < 1 + 1e-9
            assert not any(chances[seat - 1] for seat in position.gone)
            compared += 1
    assert compared > 1500


def test_a_small_game_is_estimated_exactly():
    found = estimate(played(preset("mnk", 3), "r1c1 r2c2 r3c3"), Budget(None))
    assert found.chances == (0, 0)
    for move, after in found.moves.items():
        assert after.chances == ((1, 0) if move.text in ("r1c3", "r3c1") else (0, 0))
    won = played(preset("mnk", 3), "r1c1 r2c1 r1c2 r2c2 r1c3")
    assert estimate(won, Budget(None)) == ((1, 0), {}, 0)


def test_a_seed_gives_the_same_estimate_on_any_threads():
    position = played(preset("simple", 6, players=3), "r3c3")
    one, many, other = (
        estimate(position, Budget(None, threads=threads), playouts=60_001, seed=seed)
        for seed, threads in ((1, 1), (1, 3), (2, 1))
    )
    assert one == many != other and one.playouts == 60_001


@pytest.mark.parametrize("size", [9, 15])
def test_a_large_raid_is_sampled_even_when_the_time_is_up(size):
    game = Simulation(Position.start(preset("pasture", size)), ("random",) * 9).game(0, Budget(None))
    position = next(p for p, move in zip(game.earlier, game.moves, strict=True) if move.kind == "raid")
    budget = Budget()
    budget.cancel()
    found = estimate(position, budget)
    assert 100 < len(found.moves) <= math.comb(position.raid_targets().bit_count(), 3)
    assert all(map(position.is_legal, found.moves))


@pytest.mark.parametrize("game", ["simple", "suits"])
def test_after_a_playout_the_line_sets_are_those_of_its_board(game):
    rng, rules, compared = random.Random(3), preset(game), Counter()
    for seed in range(60):
        position = random_position(rng, rules)
        if position.is_over:
            continue
        ranked_branches(position, seed, 40, Budget(None))
        arena = arena_at(position, seed, Budget(None)).fields
        frame, sets = (
            c_type(Frame, 2).from_address(arena.frame),
            c_type(LineSets, 2).from_address(arena.lines),
        )
        suits = [int.from_bytes(cells, "little") for cells in frame.suit_cells] if rules.suits else []
        for seat in range(rules.players):
            own = int.from_bytes(frame.seats[seat].own, "little")
            for i, line in enumerate(() if frame.gone >> seat & 1 else rules.lines):
                is_mixed = all((line & own & suit).bit_count() < 2 for suit in suits)
                is_live = is_mixed and not rules.geometry.overfull(line | own, rules.number_limit)
                if (line | own).bit_count() <= rules.pieces:
                    assert sets.live[seat] >> i & 1 == is_live
                    compared[is_live] += 1
                assert sets.begun[seat] >> i & 1 == bool(line & own)
    assert compared[True] > 50 and compared[False] > 2000
