"""Other solvers give our verdicts on the exported files."""

import re
import shutil
import subprocess

import pytest
from ortools.sat.python import cp_model
from pysat.formula import CNF
from pysat.solvers import Cadical153

from huandoku.game.errors import Refused
from huandoku.game.moves import parse_move
from huandoku.game.position import Position
from huandoku.game.presets import preset
from huandoku.game.question import Question
from huandoku.solver.budget import Budget
from huandoku.solver.engines.sat.export import export

BOUNDED = (0, 1, 2, 2, 3, 3, 4)
START = Position.start(preset("simple", 4, players=2))
WIN = Question("win", 1, frozenset({1, 2}))


@pytest.mark.slow
def test_dimacs(questions, tmp_path):
    for position, question, right in questions(1, 80, ["everyone"], bounds=BOUNDED):
        export(position, question, tmp_path / "q.cnf", Budget())
        assert Cadical153(bootstrap_with=CNF(from_file=str(tmp_path / "q.cnf"))).solve() == right


def test_cp_sat_model(questions, tmp_path):
    for position, question, right in questions(2, 50, ["everyone"], bounds=BOUNDED):
        export(position, question, tmp_path / "q.pbtxt", Budget())
        model, solver = cp_model.CpModel(), cp_model.CpSolver()
        solver.parameters.num_workers = 1
        assert model.proto.parse_text_format((tmp_path / "q.pbtxt").read_text())
        assert solver.solve(model) == (cp_model.OPTIMAL if right else cp_model.INFEASIBLE)


@pytest.mark.slow
@pytest.mark.skipif(not shutil.which("depqbf"), reason="depqbf is not installed")
def test_depqbf_agrees_for_every_side(questions, tmp_path):
    path, contested = tmp_path / "q.qdimacs", set()
    for position, question, right in questions(3, 200, limit=100, bounds=BOUNDED):
        export(position, question, path, Budget())
        assert subprocess.run(["depqbf", path], capture_output=True).returncode == (10 if right else 20)
        if "\na " in path.read_text():
            contested.add(right)
    assert contested == {True, False}


@pytest.mark.slow
def test_qdimacs_obeys_its_standard(questions, tmp_path):
    path, alternating = tmp_path / "q.qdimacs", 0
    for position, question, _ in questions(4, 150, limit=100, bounds=BOUNDED):
        export(position, question, path, Budget())
        rows = [line.split() for line in path.read_text("ascii").splitlines()]
        assert re.fullmatch("c*p(e|a)+0+", "".join(row[0] if row[0].isalpha() else "0" for row in rows))
        (problem,), prefix = ([row for row in rows if row[0] in starts] for starts in (["p"], ["a", "e"]))
        clauses = [list(map(int, row)) for row in rows if not row[0].isalpha()]
        assert re.fullmatch("e?(ae)*", "".join(row[0] for row in prefix))
        assert all(len(row) > 2 and row[-1] == "0" for row in prefix)
        assert all(len(clause) > 1 and clause.index(0) == len(clause) - 1 for clause in clauses)
        used = sorted({abs(literal) for clause in clauses for literal in clause[:-1]})
        assert sorted(int(x) for row in prefix for x in row[1:-1]) == used
        assert problem == ["p", "cnf", str(used[-1]), str(len(clauses))]
        alternating += len(prefix) > 1
    assert alternating > 30


def test_the_comments_turn_a_solution_into_moves(tmp_path):
    export(START, WIN, str(tmp_path / "q.cnf"), Budget())
    formula = CNF(from_file=str(tmp_path / "q.cnf"))
    solver = Cadical153(bootstrap_with=formula)
    assert solver.solve()
    names = [line.removeprefix("c ").split(": ") for line in formula.comments if " places on " in line]
    moves = [parse_move(START.rules, name.split()[-1]) for x, name in names if int(x) in solver.get_model()]
    assert WIN.turns_taken(START, moves)


@pytest.mark.parametrize(
    ("position", "question", "name", "words"),
    [
        (START, WIN, "q.txt", "must end in"),
        (START, Question("win", 1, frozenset({1})), "q.cnf", "use .qdimacs"),
        (START, Question("eliminated", 1, frozenset()), "q.pbtxt", "use .qdimacs"),
        (Position.start(preset("pasture", 4, players=2)), WIN, "q.qdimacs", "endless"),
        (Position.start(preset("pasture", 4, players=2)), WIN.bounded(10**9), "q.cnf", "too large"),
        (START, WIN, "missing/q.cnf", "cannot write"),
    ],
)
def test_refusals(position, question, name, words, tmp_path):
    with pytest.raises(Refused, match=words):
        export(position, question, tmp_path / name, Budget(None, 8))
    assert not list(tmp_path.iterdir())
