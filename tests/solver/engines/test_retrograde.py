"""Retrograde analysis agrees with brute force, and its strategies can be drawn."""

import json
import random
import re

import networkx
import pytest

from huandoku.game.errors import Refused
from huandoku.game.position import Position
from huandoku.game.presets import preset
from huandoku.game.question import Question
from huandoku.render.strategy_graph import write_strategy
from huandoku.solver.budget import Budget
from huandoku.solver.engines.retrograde import GraphEngine
from support.cases import played
from support.games import random_position, random_question, random_rules
from support.oracle import TooBig, distance

FORCED_WIN = Question("win", 1, frozenset({1}))


@pytest.mark.parametrize("fixed", [{"stuck": "retreat"}, {"revival": "always"}, {}], ids=str)
def test_distances_are_exact(fixed):
    rng, finite = random.Random(5), 0
    for _ in range(45):
        rules = random_rules(rng, sides=(2, 2, 3), **fixed)
        budget = Budget(None)
        position, engine = random_position(rng, rules), GraphEngine()
        for question in (random_question(rng, rules), random_question(rng, rules)):
            try:
                turns = distance(position, question, 300)
            except TooBig:
                break
            answer = engine.ask(position, question, budget)
            in_time = turns is not None and (question.within is None or turns <= question.within)
            assert answer.verdict == ("yes" if in_time else "no")
            if turns:
                finite += 1
                assert answer.ruled_out == turns - 1
                assert not in_time or question.turns_taken(position, answer.variation) == turns
    assert finite > 5


def test_tic_tac_toe_has_its_published_positions():
    budget = Budget(None)
    engine = GraphEngine()
    assert engine.ask(Position.start(preset("mnk")), FORCED_WIN, budget).verdict == "no"
    assert len(engine.graph.numbers) == 5_478


@pytest.mark.parametrize("budget", [Budget(1e-9), Budget(None, memory_mb=1)], ids=["time", "memory"])
def test_a_graph_too_large_for_the_budget_is_unknown(budget):
    assert GraphEngine().ask(Position.start(preset("pasture")), FORCED_WIN, budget).verdict == "unknown"


def test_a_winning_strategy_as_graphml_and_dot(tmp_path):
    budget = Budget(None)
    position, engine = played(preset("mnk"), "r2c2 r1c2"), GraphEngine()
    answer = engine.ask(position, FORCED_WIN, budget)
    for name in ("win.graphml", "win.dot"):
        write_strategy(tmp_path / name, position, FORCED_WIN, answer, engine, budget)
    graph = networkx.read_graphml(tmp_path / "win.graphml")
    assert networkx.is_directed_acyclic_graph(graph)
    for node, keys in graph.nodes(data=True):
        empty = "".join(json.loads(keys["position"])["board"]).count(".")
        assert graph.out_degree(node) == {"own": 1, "other": empty, "end": 0}[keys["role"]]
        assert keys["label"].endswith("seat 1 has won") == (keys["role"] == "end")
    arrows = re.findall(r'(\d+) -> (\d+) \[label="(\w+)"\]', (tmp_path / "win.dot").read_text())
    assert sorted(arrows) == sorted(graph.edges(data="label"))
    with pytest.raises(Refused, match="graphml"):
        write_strategy(tmp_path / "win.png", position, FORCED_WIN, answer, engine, budget)
