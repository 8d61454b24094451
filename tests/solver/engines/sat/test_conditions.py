"""Each term as constraints has the value that the plain rules give it, all through a game."""

import random
from collections import Counter
from itertools import product

import pytest
from planted import planted, random_term

from huandoku import parse
from huandoku.encodings.cnf import Cnf
from huandoku.encodings.conditions import ConditionEncoder
from huandoku.encodings.model import FALSE, TRUE
from huandoku.encodings.unrolling import Unrolling
from huandoku.game.conditions.parser import parse_condition, parse_measure
from huandoku.game.conditions.tree import TERMS
from huandoku.game.conditions.values import is_true, value
from huandoku.game.random_play import random_move
from huandoku.solver.budget import Budget
from huandoku.solver.engines.sat.cpsat import CpSatModel
from huandoku.solver.engines.sat.sat import SatModel
from support.awkward import some_positions
from support.games import random_rules


def played(rng, unrolling, slots):
    """The positions of a random game after each slot, and the literals of its moves."""
    positions, literals = [unrolling.position], []
    for slot in range(slots):
        position = positions[-1]
        if not position.is_over and position.turn == unrolling.seat_at(slot):
            literals += unrolling.ply(slot).making(move := random_move(position, rng))
            position = position.after(move)
        positions.append(position)
    return positions, literals


def test_every_term_and_truth_has_its_plain_value(seed=0, rule_sets=120):
    rng, nonzero = random.Random(seed), Counter()
    for rules in (random_rules(rng) for _ in range(rule_sets)):
        for start in some_positions(rng, rules, 1):
            model = SatModel(Budget(None))
            unrolling, encoder, stated = Unrolling(model, start), ConditionEncoder(model), []
            positions, literals = played(rng, unrolling, 9)
            for slots in rng.sample(range(10), 4):
                now = unrolling.moment(slots)
                for name in TERMS:
                    total = parse_measure(rules, random_term(rng, rules, name)).total
                    stated.append((name, encoder.count(total, *now), value(total, positions[slots])))
                truth = parse_condition(rules, planted(rng, rng.choice(positions), 2)).truth
                stated.append(("truth", ([encoder.holds(truth, *now)], 0), is_true(truth, positions[slots])))
            assert model.solve(literals)
            for name, (counted, constant), right in stated:
                assert constant + sum(map(model.holds, counted)) == right, (rules, start, name)
                nonzero[name] += right != 0
    assert min(nonzero[name] for name in (*TERMS, "truth")) >= 5, nonzero


def test_a_count_shows_that_no_seat_is_stuck_in_the_first_two_rounds():
    start, model = parse(game="simple"), Cnf()
    truth, unrolling = parse_condition(start.rules, "stuck()").truth, Unrolling(model, start)
    unrolling.state(27)  # later plies must not weaken the count
    assert ConditionEncoder(model).holds(truth, *unrolling.moment(18)) == FALSE


@pytest.mark.parametrize("backend", [SatModel, CpSatModel])
def test_a_threshold_holds_just_when_enough_do(backend):
    for least, true in product((1, 3, 6, 7, 11, 12), (0, 2, 3, 5, 6, 7, 11, 12)):
        model = backend(Budget(None))
        literals = [model.literal() * (-1) ** n for n in range(12)]
        gate = model.threshold([*literals, TRUE], least + 1)
        given = [literal if n < true else -literal for n, literal in enumerate(literals)]
        assert model.solve([*given, gate]) == (true >= least) != model.solve([*given, -gate])


def test_a_literal_that_is_listed_twice_counts_twice():
    from pysat.solvers import Minisat22

    cnf = Cnf()
    a, b, c = cnf.literal(), cnf.literal(), cnf.literal()
    gate = cnf.threshold([a, a, b, -c], 3)
    with Minisat22(bootstrap_with=cnf.clauses) as solver:
        assert solver.solve([gate, -b]) and not solver.solve([gate, -a])
