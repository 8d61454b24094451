"""The positions with right answers that the benchmarks use too."""

import json
from pathlib import Path

from huandoku.formats.entry import Entry
from huandoku.formats.setup import build_setup
from huandoku.game.moves import parse_move
from huandoku.game.position import Position
from huandoku.game.question import Question
from huandoku.game.rules import SETTINGS

ROOT = Path(__file__).parents[2]
CASES = ROOT / "benchmarks" / "cases"


def load_cases(name):
    return [json.loads(line) for line in (CASES / f"{name}.jsonl").read_text().splitlines()]


def played(rules, moves):
    """The position after moves, all written out, from the empty board."""
    position = Position.start(rules)
    for text in moves.split() if isinstance(moves, str) else moves:
        move = parse_move(rules, text)
        assert position.is_legal(move), text
        position = position.after(move)
    return position


def case_position(case):
    known = (*SETTINGS, "game", "size", "board", "turn", "moves")
    return build_setup(Entry(keys={key: case[key] for key in known if key in case})).position


def case_question(case, goal="win"):
    side = frozenset(case.get("side", range(1, case["players"] + 1)))
    return Question(case.get("goal", goal), case.get("player") or case["turn"], side, case.get("within"))
