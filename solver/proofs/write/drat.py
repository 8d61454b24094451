"""Finding a DRAT refutation: for a proof file, or as two files for any DRAT checker."""

from concurrent.futures import ThreadPoolExecutor
from itertools import chain, takewhile
from math import inf
from pathlib import Path
from typing import Any

from ....encodings.cnf import Cnf
from ....game.errors import Refused
from ....game.position import Position
from ....game.question import Asked
from ...answer import Answer
from ...budget import Budget, Undecided, off_the_clock
from ...engines.sat.export import aim_in_english
from ...engines.sat.sat_engine import deciding_turns
from ...saving import PathName, save
from ..check.refutation import ENCODING, digest_of, formula, side_fault, step_fault

with off_the_clock():
    from pysat.solvers import Cadical153

#: Conflicts between looks at the clock, and in all for a proof file, which is checked in plain Python.
SLICE, MOST_CONFLICTS = 500, 100_000


def refute(position: Position, question: Asked, budget: Budget) -> dict[str, Any]:
    """The refutation of a cooperative no or an unaided yes, ready for JSON. Raises Refused or Undecided."""
    if fault := side_fault(position, question):
        raise Refused(fault)
    turns = deciding_turns(position, question, budget)
    cnf = formula(position, question, turns, budget)
    steps = _derive(cnf, budget, MOST_CONFLICTS)
    if fault := step_fault(cnf, steps, budget):
        raise Refused("the solver gave a proof that does not check: {fault}", fault=fault)
    return {"encoding": ENCODING, "turns": turns, "digest": digest_of(cnf, budget), "steps": steps}


def write_drat(path: PathName, position: Position, question: Asked, answer: Answer, budget: Budget) -> None:
    """Write the refutation of a cooperative no, and beside it the formula. Raises Refused or Undecided."""
    beside = formula_path(path)
    if not question.is_cooperative(position):
        raise Refused("a DRAT refutation needs a question whose side is everyone")
    if answer.verdict != "no":
        raise Undecided if answer.verdict == "unknown" else Refused("a yes has no DRAT refutation")
    turns = deciding_turns(position, question, budget)
    cnf = formula(position, question, turns, budget)
    steps = _derive(cnf, budget, inf)
    header = [
        f"c Satisfiable if this holds, or may yet: {aim_in_english(question, turns)}.",
        f"p cnf {cnf.variables} {len(cnf.clauses)}",
    ]
    save(beside, chain(header, cnf.dimacs()), budget)
    save(path, steps, Budget(None))  # the deadline must not leave the formula without its refutation


def formula_path(path: PathName) -> Path:
    """Where the formula of a refutation goes. Raises Refused if that is the refutation's own name."""
    given = Path(path)
    if not given.name or given.suffix.lower() == ".cnf":
        raise Refused(
            "the formula is written as .cnf, so a refutation needs another name than {path}", path=str(given)
        )
    return given.with_suffix(".cnf")


def _derive(cnf: Cnf, budget: Budget, conflicts: float) -> list[str]:
    """CaDiCaL's refutation, as lines of DRAT.

    It cannot be interrupted, so it runs in slices. On the main thread it would take SIGINT from Python.
    """
    with Cadical153(with_proof=True) as solver, ThreadPoolExecutor(1) as pool:
        for clause in cnf.clauses:
            budget.check()
            solver.add_clause(clause)
        while (conflicts := conflicts - SLICE) >= 0:
            budget.check()
            solver.conf_budget(SLICE)
            if (satisfiable := pool.submit(solver.solve_limited).result()) is False:
                return [*takewhile("0".__ne__, map(str.strip, solver.get_proof())), "0"]
            if satisfiable:
                raise AssertionError("the formula of a refutation has a solution")
    raise Refused("the refutation would be too long to check")
