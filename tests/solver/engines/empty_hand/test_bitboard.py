"""The bitboard, kept up to date move by move, against the plain rules."""

from random import Random

import pytest

from huandoku.game.geometry import cells_of
from huandoku.game.position import Position
from huandoku.game.presets import preset
from huandoku.game.question import Question
from huandoku.game.random_play import random_move
from huandoku.solver.engines.empty_hand.bitboard import Bitboard
from huandoku.solver.engines.empty_hand.elimination_heuristics import HelpedElimination
from huandoku.solver.engines.empty_hand.slots import sample, slots_of
from huandoku.solver.engines.empty_hand.win_heuristics import HelpedWin
from support.games import random_rules


def bitboards_of_a_game(rng, rules, plies):
    position = Position.start(rules)
    bits = Bitboard.of(position)
    for _ in range(plies):
        if position.is_over:
            return
        yield position, bits
        move = random_move(position, rng)
        position, bits = position.after(move), bits.after(position.turn, move)


def assert_same_placements(position, bits):
    for seat in position.rules.seats:
        by_suit = position.open_cells(seat)
        expected = {(cell, suit) for suit, cells in enumerate(by_suit) for cell in cells_of(cells)}
        assert {bits.slots.places[slot] for slot in cells_of(bits.open(seat))} == expected


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(4))
def test_open_slots_are_the_plain_placements_in_any_rule_set(seed):
    rng = Random(seed)
    for _ in range(60):
        for position, bits in bitboards_of_a_game(rng, random_rules(rng, win="empty-hand"), 40):
            assert_same_placements(position, bits)
            assert bits == Bitboard.of(position)
            assert bits.count_moves(position) == len(position.legal_moves())


def test_open_slots_are_the_plain_placements_on_the_full_board():
    for position, bits in bitboards_of_a_game(Random(0), preset("pasture"), 200):
        assert_same_placements(position, bits)


def test_a_slot_opens_when_its_blockers_are_lifted():
    rng = Random(1)
    for _ in range(60):
        for position, bits in bitboards_of_a_game(rng, random_rules(rng, win="empty-hand"), 20):
            seat, slot = position.turn, rng.choice(list(bits.slots.places))
            blockers = bits.blockers(seat, slot)
            assert bool(blockers) != bool(bits.open(seat) >> slot & 1)
            assert bits.lifted(blockers).open(seat) >> slot & 1


def test_advised_moves_are_legal_and_distinct():
    rng, kinds = Random(2), set()
    for rules in [preset("pasture", 9), *(random_rules(rng, win="empty-hand") for _ in range(200))]:
        heuristic = rng.choice([HelpedWin, HelpedElimination])(
            Question("win", rng.choice(rules.seats), frozenset()), rng
        )
        for position, bits in bitboards_of_a_game(rng, rules, 100):
            moves = heuristic.moves(position, bits, 4)
            assert moves and len(set(moves)) == len(moves) and all(map(position.is_legal, moves))
            kinds |= {move.kind for move in moves}
    assert kinds == {"place", "back", "raid", "out", "clear", "pass"}


def test_boxes_counts_the_boxes_that_a_sample_touches():
    rng, rules = Random(3), preset("pasture")
    slots = slots_of(rules)
    for count in [*range(60), len(slots.places)]:
        some = sample(rng, slots.all, count)
        boxes = {rules.geometry.units_at[slots.places[slot][0]][-1] for slot in cells_of(some)}
        assert some.bit_count() == count
        assert slots.boxes(some) == len(boxes)
