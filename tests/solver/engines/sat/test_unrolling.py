"""The encoded rules are the plain rules."""

import random
from collections import Counter
from itertools import islice

import pytest
from pysat.solvers import Minisat22

from huandoku.encodings.cnf import Cnf
from huandoku.encodings.goals import first_chance, last_chance
from huandoku.encodings.room import Room
from huandoku.encodings.unrolling import Unrolling
from huandoku.game.geometry import cell_set
from huandoku.game.presets import preset
from huandoku.solver.budget import Budget
from huandoku.solver.engines.sat.cpsat import CpSatModel
from huandoku.solver.engines.sat.cpsat_engine import PARAMETERS
from huandoku.solver.engines.sat.sat import SatModel
from support.games import random_game
from support.oracle import TooBig, distance


def deepest_lines(position, most_lines=60, most_slots=14):
    """As many slots as have few enough lines, and the lines by the plain rules."""
    lines = [((), position)]
    for slot in range(most_slots):
        seat, longer = (position.turn - 1 + slot) % position.rules.players + 1, []
        for moves, end in lines:
            legal = end.legal_moves() if end.turn == seat else []
            longer += [((*moves, move), end.after(move)) for move in legal] or [(moves, end)]
        if len(longer) > most_lines:
            return slot, lines
        lines = longer
    return most_slots, lines


def assert_same(state, holds, position):
    rules = position.rules

    def cells(literals):
        return cell_set(cell for cell, literal in enumerate(literals) if holds(literal))

    def seats(literals):
        return {seat for seat, literal in literals.items() if holds(literal)}

    assert tuple(map(cells, state.own.values())) == position.seat_cells
    assert tuple(map(cells, state.suit or [state.occupied])) == position.suit_cells
    assert cells(state.occupied) == position.occupied
    assert (seats(state.doomed), seats(state.revived)) == (position.doomed, position.revived)
    assert (seats(state.gone), seats(state.spent) - position.gone) == (position.gone, position.spent)
    assert seats(state.won) == {position.winner} - {None}
    assert tuple(sum(map(holds, state.streak[seat])) for seat in rules.seats) == position.streak
    assert holds(state.over) == position.is_over or (rules.stuck == "end" and position.is_over)
    for limit, tally in zip(state.limits.all, state.tallies, strict=True):
        if limit.seat not in position.gone:
            assert sum(map(holds, tally)) == limit.counted(position).bit_count()


def solutions(model):
    """Every assignment of all the variables, as the set of its true literals."""
    variables, found = range(1, model.variables + 1), []
    if isinstance(model, CpSatModel):
        model.each_solution(variables, lambda true: not found.append(set(true)))
        return [{x if x in true else -x for x in variables} for true in found]
    solver = Minisat22(bootstrap_with=model.clauses) if isinstance(model, Cnf) else model
    add = solver.add_clause if isinstance(model, Cnf) else model.clause
    while solver.solve():
        true = (
            solver.get_model() if isinstance(model, Cnf) else [x if model.holds(x) else -x for x in variables]
        )
        found.append(set(true))
        add([-literal for literal in true])
    return found


@pytest.mark.slow
@pytest.mark.parametrize(
    ("new_model", "count"),
    [(lambda: SatModel(Budget()), 200), (Cnf, 100), (lambda: CpSatModel(Budget(), **PARAMETERS), 60)],
    ids=["sat", "cnf", "cpsat"],
)
def test_each_line_of_play_is_exactly_one_solution(positions, new_model, count):
    kinds = set()
    for number, position in enumerate(islice(positions(count), 10 * count)):
        if number >= count and len(kinds) == 6:
            break
        slots, lines = deepest_lines(position)
        unrolling = Unrolling(new_model(), position)
        state, ends, found = unrolling.state(slots), dict(lines), Counter()
        for true in solutions(unrolling.model):
            moves = tuple(unrolling.variation(true.__contains__))
            found[moves] += 1
            assert_same(state, true.__contains__, ends[moves])
            kinds |= {move.kind for move in moves}
        assert found == Counter(ends.keys())
    assert kinds == {"place", "pass", "out", "clear", "back", "raid"}


@pytest.mark.slow
@pytest.mark.parametrize(
    "rules",
    [
        preset("simple", elimination="when-blocked"),
        preset("suits"),
        preset("suits", 6, suit_scope="player", revival="always"),
        preset("pasture", 6),
        preset("mnk", 7, line=5),
    ],
    ids=["when-blocked", "suits", "always", "pasture", "mnk"],
)
def test_a_whole_game_on_a_large_board(rules):
    played, moves = random_game(random.Random(3), rules, 80)
    unrolling, path, slot = Unrolling(SatModel(Budget()), played[0]), [], 0
    for before, move, after in zip(played, moves, played[1:], strict=False):
        while unrolling.seat_at(slot) != before.turn:
            slot += 1
        path += unrolling.ply(slot).making(move)
        slot += 1
        state = unrolling.state(slot)
        assert unrolling.model.solve(path)
        assert_same(state, unrolling.model.holds, after)


def test_a_seat_with_room_can_place(positions):
    rng, claims = random.Random(4), 0
    for start in islice(positions(4), 600):
        seat, position, placed = rng.choice(start.rules.seats), start, Counter()
        room = Room(start, seat)
        while seat not in position.gone and room.outlasts(placed[True], placed[False]):
            assert any(position.open_cells(seat))
            claims += bool(placed)
            if not (moves := position.legal_moves()):
                break
            placed[position.turn == seat] += 1
            crowded = {sum(map(int.bit_count, position.after(m).open_cells(seat))): m for m in moves}
            position = position.after(crowded[min(crowded)])
    assert claims > 100


@pytest.mark.slow
def test_the_goal_comes_between_the_first_chance_and_the_last(questions):
    for position, question, _ in questions(5, 150, bounds=[None]):
        try:
            turns = distance(position, question, 600)
        except TooBig:
            continue
        last = last_chance(position, question)
        assert turns is None or first_chance(position, question) <= turns <= (turns if last is None else last)
