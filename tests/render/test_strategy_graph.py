"""A strategy is written in forms that other programs accept."""

import json
import re
from xml.etree import ElementTree

import networkx
import pytest

import huandoku
from huandoku.game.presets import preset
from huandoku.game.question import Question
from huandoku.render.strategy_graph import write_strategy
from huandoku.solver.budget import Budget
from support.cases import played
from support.oracle import OracleEngine


def test_each_key_of_a_graphml_file_has_an_id_of_its_own(tmp_path):
    asked, engine = (
        (played(preset("mnk"), "r2c2 r1c2 r1c1"), Question("win", 1, frozenset({1}))),
        OracleEngine(),
    )
    write_strategy(tmp_path / "win.graphml", *asked, engine.ask(*asked, Budget()), engine, Budget())
    keys = [key.attrib for key in ElementTree.parse(tmp_path / "win.graphml").iterfind("{*}key")]
    assert len({key["id"] for key in keys}) == len(keys)
    assert sorted(key["for"] for key in keys if key["attr.name"] == "label") == ["edge", "node"]


@pytest.mark.parametrize("suffix", [".dot", ".graphml"])
def test_labels_are_in_the_readers_language_and_names_stay_text(tmp_path, suffix):
    settings = {"game": "suits", "size": 6, "players": 2, "line": 2, "blocked": ["r1c1"]}
    position = huandoku.parse(moves="r2c3:rock r6c6:paper", **settings)
    question, path = huandoku.question(position, "win", 1, within=1), tmp_path / f"win{suffix}"
    answer = huandoku.ask(position, question, engine=OracleEngine())
    huandoku.write_strategy(
        path, position, question, answer, engine=OracleEngine(), names=['甲"<', "乙"], lang="zh"
    )
    if suffix == ".dot":
        assert "\\u" not in path.read_text("utf-8")
        labels = [json.loads(label) for label in re.findall(r'label=(".*")\];', path.read_text("utf-8"))]
    else:
        graph = networkx.read_graphml(path)
        assert json.loads(graph.nodes["0"]["position"])["board"][1] == ". . 1r . . ."
        labels = [keys["label"] for *_, keys in (*graph.nodes(data=True), *graph.edges(data=True))]
    start, end, move = labels
    assert start.startswith("x . . . . .\n. . 1石 . . .\n") and start.endswith('\n轮到甲"<')
    assert end.endswith('\n甲"<获胜') and re.fullmatch(r"r\dc\d:(布|剪刀)", move)
