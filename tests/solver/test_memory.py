"""All that work under one budget share its memory cap."""

import gc
import json
import math

import pytest

from huandoku.api.positions import parse_setup
from huandoku.game.question import Question
from huandoku.solver.budget import Budget, Undecided
from huandoku.solver.engines.positional.proof_numbers import ProofNumberSearch
from huandoku.solver.engines.search.hash_table import ENTRY_BYTES, HashTable
from huandoku.solver.engines.search.scheduler import Scheduler
from huandoku.solver.portfolio import open_engine
from huandoku.solver.proofs.write.strategy_builder import build_strategy

MB = 2**20


def position_of(**keys):
    return parse_setup(json.dumps(keys)).position


def bytes_in_tables():
    """What the searches of this process hold, whatever the engines say of it."""
    gc.collect()
    alive = gc.get_objects()
    tables = sum(each.size * ENTRY_BYTES for each in alive if type(each) is HashTable)
    return tables + sum(each.bytes_used for each in alive if type(each) is ProofNumberSearch)


def test_a_budget_has_what_others_leave_at_the_moment():
    held = [3 * MB]
    whole = Budget(None, 10)
    share = whole.beside(lambda: held[0]).part().beside(lambda: MB)
    share.check(6 * MB)
    held[0] = 4 * MB
    with pytest.raises(Undecided):
        share.check(6 * MB)
    held[0] = 20 * MB
    assert (share.memory_bytes, whole.memory_bytes) == (0, 10 * MB)


def test_the_searches_stay_within_the_cap_together_from_question_to_question(monkeypatch):
    run = Scheduler.run

    def run_a_while(self, budget, nodes=math.inf, threads=None):
        run(self, budget, min(nodes, self.nodes + 300_000), threads)

    monkeypatch.setattr(Scheduler, "run", run_a_while)
    cap, before = 8, bytes_in_tables()
    with open_engine("auto") as engine:
        for columns in (8, 9):
            position = position_of(game="mnk", rows=4, columns=columns, line=4)
            answer = engine.ask(position, Question("win", 1, frozenset({1})), Budget(None, cap))
            held = bytes_in_tables() - before
            assert answer.verdict == "unknown"
            # The m,n,k search looks at the cap between slices.
            assert cap / 2 * MB < held < (cap + 1) * MB
            assert engine.held_bytes == pytest.approx(held, abs=MB / 2)


def test_a_strategy_has_only_the_memory_that_its_engine_leaves():
    position = position_of(game="mnk", rows=3, columns=3, line=3)
    question = Question("win", 1, frozenset({1}))
    with open_engine("graph") as engine:
        answer = engine.ask(position, question, Budget(None))
        held = engine.held_bytes / MB
        assert held > 1
        assert build_strategy(position, question, answer, engine, Budget(None, held + 1)).moves
        with pytest.raises(Undecided):
            build_strategy(position, question, answer, engine, Budget(None, held))


def test_a_closed_engine_gives_its_table_back_though_something_still_refers_to_it():
    position, before = position_of(game="mnk", rows=4, columns=9, line=4), bytes_in_tables()
    with open_engine("search") as engine:
        scheduler = engine.begin(position, Question("win", 1, frozenset({1})), Budget(None))
        scheduler.run(Budget(None), 200_000)
        assert bytes_in_tables() - before > MB
    assert not scheduler.is_decided and bytes_in_tables() - before < MB / 4
