"""A strategy as a graph that other programs can draw: DOT or GraphML."""

import json
import os
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING

from ..formats.writer import position_keys
from ..game.errors import Refused
from ..game.message import N_
from ..game.position import Position
from ..game.question import Question
from ..solver.answer import Answer
from ..solver.budget import Budget, off_the_clock
from ..solver.engine import Engine
from ..solver.proofs.check.leaves import State, is_own_turn
from ..solver.proofs.write.strategy_builder import Strategy, build_strategy
from ..solver.saving import PathName, save
from .language import ENGLISH, Voice
from .signs import BLOCKED, piece_label

if TYPE_CHECKING:
    import networkx

#: How DOT draws each role of a position.
SHAPES = {"own": "box", "other": "ellipse", "end": "doubleoctagon"}
#: The captions of an end, by the goal.
_REACHED = {"win": N_("{seat:seat} has won"), "eliminated": N_("{seat:seat} is out")}
_SURE = {"win": N_("{seat:seat} is sure to win"), "eliminated": N_("{seat:seat} is sure to be put out")}
_NEVER = {"win": N_("{seat:seat} cannot win"), "eliminated": N_("{seat:seat} cannot be put out")}


def write_strategy(
    path: PathName,
    position: Position,
    question: Question,
    answer: Answer,
    engine: Engine,
    budget: Budget,
    voice: Voice = ENGLISH,
) -> None:
    """Write the side's strategy for a yes, or the defence for a no. Raises Refused or Undecided."""
    suffix = os.path.splitext(path)[1].lower()
    if suffix not in (".dot", ".gv", ".graphml"):
        raise Refused(
            "a strategy is written as .dot or .graphml, not as {name!r:.40}",
            name=suffix or os.path.basename(path),
        )
    strategy = build_strategy(position, question, answer, engine, budget, in_full=True)
    graph = strategy_graph(strategy, budget, voice)
    save(path, (_graphml if suffix == ".graphml" else _dot)(graph), budget)


def strategy_graph(strategy: Strategy, budget: Budget, voice: Voice) -> "networkx.DiGraph[int]":
    """Node 0 is the start. Nodes have `role`, `seat`, `label` and `position`; edges have `label`."""
    with off_the_clock():
        import networkx
    graph: networkx.DiGraph[int] = networkx.DiGraph()
    numbers: dict[State, int] = {}

    def node(state: State) -> int:
        budget.check()
        if state not in numbers:
            numbers[state] = len(numbers)
            graph.add_node(numbers[state], **_attributes(strategy, state, voice))
        return numbers[state]

    node(strategy.start)
    for (position, question), moves in strategy.moves.items():
        for move, following in moves.items():
            following = following or (position.after(move), question.after_turn(position.turn))
            graph.add_edge(node((position, question)), node(following), label=voice.word(move))
    return graph


def _attributes(strategy: Strategy, state: State, voice: Voice) -> dict[str, object]:
    position, question = state
    if state in strategy.moves:
        role = "own" if is_own_turn(position, question, strategy.succeeds) else "other"
        caption = voice.say("{seat:seat} to move", seat=position.turn)
    else:
        ends = _REACHED if question.holds(position) else _SURE if strategy.succeeds else _NEVER
        role, caption = "end", voice.say(ends[question.goal], seat=question.player)
    label, keys = "\n".join([*_rows(position, voice), caption]), position_keys(position)
    return {"role": role, "seat": position.turn, "label": label, "position": json.dumps(keys)}


def _rows(position: Position, voice: Voice) -> list[str]:
    rules = position.rules
    signs = ["." if rules.playable >> cell & 1 else BLOCKED for cell in range(rules.geometry.size)]
    for cell, piece in position.pieces().items():
        signs[cell] = piece_label(rules, piece, voice)
    return [" ".join(signs[start : start + rules.columns]) for start in range(0, len(signs), rules.columns)]


def _graphml(graph: "networkx.DiGraph[int]") -> Iterator[str]:
    import networkx

    yield '<?xml version="1.0" encoding="utf-8"?>'
    yield from networkx.generate_graphml(graph)  # ids from names would give `label` to two keys


def _dot(graph: "networkx.DiGraph[int]") -> Iterable[str]:
    """networkx writes DOT only through pydot or Graphviz itself, which this does not need."""
    yield "digraph strategy {"
    yield '  node [fontname="monospace"];'
    for number, node in graph.nodes(data=True):
        yield f"  {number} [shape={SHAPES[node['role']]}, label={_quoted(node['label'])}];"
    for earlier, later, edge in graph.edges(data=True):
        yield f"  {earlier} -> {later} [label={_quoted(edge['label'])}];"
    yield "}"


def _quoted(label: str) -> str:
    """DOT escapes quotes, backslashes and line ends as JSON does, and takes all else as UTF-8."""
    return json.dumps(label, ensure_ascii=False)
