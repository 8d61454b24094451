"""A game is found for just those diagrams that games arrive at."""

import random
from dataclasses import replace
from itertools import islice

import pytest

from huandoku.formats.entry import Entry
from huandoku.formats.setup import build_setup
from huandoku.game.errors import Refused
from huandoku.game.faults import position_faults
from huandoku.game.position import Position
from huandoku.game.presets import preset
from huandoku.solver.analysis.reachable import reach
from huandoku.solver.analysis.retro.backward_beam import beam_back
from huandoku.solver.analysis.retro.backward_search import search_back
from huandoku.solver.analysis.retro.forward_bfs import ForwardBfs
from huandoku.solver.analysis.retro.piece_counts import contradiction, is_opening
from huandoku.solver.analysis.retro.unrolled import unroll
from huandoku.solver.budget import Budget
from support.cases import load_cases, played
from support.diagrams import all_positions, diagram, disturbed
from support.games import random_game, random_rules

FAMILIES = {
    "end": {"stuck": "end"},
    "own-turn": {"stuck": "eliminate", "elimination": "own-turn", "revival": "never"},
    "blocked": {"stuck": "eliminate", "elimination": "when-blocked"},
    "once": {"revival": "once"},
    "always": {"revival": "always"},
    "retreat": {"stuck": "retreat"},
    "last-seat": {"last_seat": "wins"},
}


def finding(search):
    while True:
        try:
            next(search)
        except StopIteration as done:
            return done.value


def arrives(game, position):
    return diagram(played(position.rules, [move.text for move in game])) == diagram(position)


@pytest.mark.slow
@pytest.mark.parametrize("family", FAMILIES)
def test_each_search_agrees_with_the_list_of_all_positions(family, seed=0, games=8, limit=400):
    rng, verdicts, budget = random.Random(f"{family}{seed}"), [], Budget(None)
    while games:
        rules = random_rules(rng, sides=(1, 2, 2, 3), **FAMILIES[family])
        if not (positions := all_positions(rules, limit)) or len(positions) < 20:
            continue
        games, reached = games - 1, set(map(diagram, positions))
        forward = ForwardBfs(rules)
        real = rng.choices(positions, k=30)
        for position in [*real[:6], *(disturbed(rng, position) for position in real)]:
            if position_faults(position):
                continue
            verdicts.append(expected := diagram(position) in reached)
            if contradiction(position):
                assert not expected, (rules, position)
                continue
            findings = [finding(search_back(position, budget))]
            if rules.stuck == "retreat":
                findings.append(finding(forward.look_for(position, budget)))
            if not rules.can_repeat:
                findings.append(unroll(position, "sat", budget))
            for found in findings:
                assert arrives(found.game, position) if expected else found.game is None, (rules, position)
    assert verdicts.count(True) > 20
    assert verdicts.count(False) > 20


def test_the_cases():
    for case in load_cases("reachable"):
        position = build_setup(Entry(keys=case)).position
        answer = reach(position, Budget(None))
        assert answer.verdict == case["expect"]["verdict"]
        assert arrives(answer.variation, position) if answer.verdict == "yes" else answer.reasons


@pytest.mark.parametrize(("game", "seed"), [("simple", 0), ("simple", 1), ("suits", 0)])
def test_vanished_pieces_are_invented_in_nine_seat_games(game, seed):
    rng = random.Random(seed)
    while len((positions := random_game(rng, preset(game), 200)[0])[-1].gone) < 3:
        pass
    for position in (positions[40], replace(positions[-1], turn=max({*range(1, 10)} - positions[-1].gone))):
        assert arrives(reach(position, Budget(None), "search").variation, position)


@pytest.mark.parametrize("engine", ["sat", "cpsat"])
def test_a_named_solver_answers_by_itself(engine):
    games = (random_game(random.Random(seed), preset("simple", 4, players=3), 20)[0] for seed in range(99))
    position = next(position for game in games for position in game if position.gone)
    answer = reach(position, Budget(None), engine)
    assert answer.engine == engine
    assert arrives(answer.variation, position)


def test_a_way_back_through_take_backs_and_raids_on_the_full_pasture():
    rng, position = random.Random(2), Position.start(preset("pasture"))
    for _ in range(88):
        position = position.after(rng.choice(list(islice(position.generate_moves(), 300))))
    assert not is_opening(position)
    assert arrives(finding(beam_back(position, Budget(None))).game, position)


def test_a_solver_refuses_to_rule_out_endless_play():
    keys = {
        "game": "pasture",
        "size": 4,
        "rows": 2,
        "columns": 2,
        "players": 2,
        "turn": 2,
        "board": [". ."] * 2,
    }
    position = build_setup(Entry(keys=keys | {"streak": [2, 2]})).position
    assert reach(position, Budget(None)).verdict == "no"
    with pytest.raises(Refused, match="endless"):
        reach(position, Budget(None), "sat")


def test_a_thinly_grazed_pasture_needs_even_counts():
    position = replace(random_game(random.Random(0), preset("pasture"), 20)[0][-1], turn=7)
    (reason,) = reach(position, Budget(None)).reasons
    assert "too many placements to have been stuck" in reason.text


def test_running_out_of_time_is_unknown():
    position = random_game(random.Random(0), preset("suits"), 85)[0][-1]
    assert reach(position, Budget(1e-9)).verdict == "unknown"
