"""`reach` by each engine, against brute force."""

from collections import Counter
from dataclasses import replace

import pytest

import huandoku
from huandoku.game.conditions.parser import parse_condition
from huandoku.game.errors import Refused
from huandoku.game.reach import Reach
from huandoku.solver.analysis.reach import reach
from huandoku.solver.answer import Answer
from huandoku.solver.budget import Budget, Undecided
from huandoku.solver.engines.annealing import Annealer
from huandoku.solver.engines.sat.bmc import has_one_party
from support.conditions import open_reaches


@pytest.mark.slow
@pytest.mark.parametrize(("engine", "count"), [("sat", 250), ("graph", 150), ("cpsat", 60)])
def test_verdicts_and_fewest_plies_are_those_of_brute_force(engine, count, monkeypatch, seed=0):
    monkeypatch.setattr("huandoku.solver.analysis.reach.HINT_STEPS", 3)
    seen = Counter()
    for position, question, fewest in open_reaches(seed, count):
        if engine == "cpsat" and not has_one_party(position, question):
            continue
        answer = reach(position, question, engine, Budget(None), fewest=True)
        assert (answer.verdict, answer.fewest) == ("no" if fewest is None else "yes", fewest), (
            position.rules,
            position,
            question,
        )
        assert fewest is None or len(answer.variation) == fewest
        seen[answer.verdict, question.is_cooperative(position)] += 1
    assert len(seen) == 4 and min(seen.values()) >= count // 30, seen


@pytest.mark.slow
def test_a_gone_seats_slot_is_no_ply(monkeypatch, seed=1, count=150):
    monkeypatch.setattr("huandoku.solver.analysis.reach.HINT_STEPS", 3)
    leaves = 0
    for position, question, fewest in open_reaches(seed, count, players=3, stuck="eliminate", pieces=6):
        answer = reach(position, question, "sat", Budget(None), fewest=True)
        assert answer.fewest == fewest and answer.verdict != "unknown", (position.rules, position, question)
        leaves += bool(huandoku.play(position, answer.variation).gone)
    assert leaves > 10


@pytest.mark.slow
def test_local_search_finds_most_of_what_there_is_and_nothing_else():
    found = Counter()
    for position, question, fewest in open_reaches(2, 150):
        if question.is_cooperative(position):
            try:
                assert (
                    question.turns_taken(position, Annealer(position, question).run(Budget(None), 100))
                    is not None
                )
                found["yes"] += 1
            except Undecided:
                found["missed"] += fewest is not None
    assert found["yes"] > max(20, 5 * found["missed"])


def asked(position, where, side=None, depth=None, always=None):
    rules, seats = position.rules, frozenset(position.rules.seats if side is None else side)
    return Reach(parse_condition(rules, where), seats, depth, always and parse_condition(rules, always))


def test_where_play_can_be_endless_a_no_needs_the_whole_graph():
    position = huandoku.parse(game="pasture", size=4, rows=2, players=2)
    question = asked(position, "pieces() > 4")
    assert reach(position, question, "auto", Budget(None)).verdict == "no"
    assert reach(position, question, "sat", Budget(0.3)).verdict == "unknown"


@pytest.mark.slow
def test_a_win_that_keeps_a_seat_out_of_a_row_takes_no_longer():
    position = huandoku.parse()
    answer = reach(
        position, asked(position, "won(7)", always="pieces(3, row=5) == 0"), "auto", Budget(None), fewest=True
    )
    assert answer.fewest == len(answer.variation) == 25


def test_the_search_refuses_and_a_specialist_does_not_know():
    position = huandoku.parse(size=4)
    with pytest.raises(Refused, match="does not take conditions"):
        reach(position, asked(position, "won(1)"), "search", Budget())
    assert reach(position, asked(position, "won(1)"), "hunt", Budget()).verdict == "unknown"


def test_a_depth_that_stays_unknown_does_not_stop_the_bounds_from_closing_in(monkeypatch):
    position = huandoku.parse(players=9)
    question = Reach(parse_condition(position.rules, "pieces() >= 20"), frozenset(position.rules.seats))
    moves = reach(
        position,
        replace(question, where=parse_condition(position.rules, "pieces() == 40")),
        "auto",
        Budget(None),
    ).variation

    def decide(_position, asked, _engine, _budget):
        depth = len(moves) if asked.within is None else asked.within
        return Answer("no" if depth < 17 else "unknown" if depth < 23 else "yes", "sat", moves[:depth])

    monkeypatch.setattr("huandoku.solver.analysis.reach._decide", decide)
    found = reach(position, question, "auto", Budget(None), fewest=True)
    assert (found.ruled_out, len(found.variation), found.fewest) == (16, 23, None)
