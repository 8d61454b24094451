"""A DRAT refutation: no line of play reaches the goal or, where the side is no one, none avoids it."""

import hashlib
from collections.abc import Iterable, Iterator
from typing import Any

from ....encodings.cnf import Cnf
from ....encodings.questions import horizon_of, unrolling_for
from ....game.message import Message
from ....game.position import Position
from ....game.question import Asked
from ...budget import Budget, off_the_clock

with off_the_clock():
    from dratify import CNF, DRATChecker, parse_proof
    from dratify.lits import from_dimacs

#: The version of the formula. A stored refutation fits only the very clauses that it was made for, so a
#: change to them needs a new version, and write/migration.py must prove the old claims again.
ENCODING = 1

#: The memory for a clause, held both as a list and by the solver or the checker.
CLAUSE_BYTES = 450


def check_refutation(
    position: Position, question: Asked, part: dict[str, Any], budget: Budget
) -> Message | None:
    """What is wrong with a refutation, or None if it holds. Raises Undecided."""
    if fault := side_fault(position, question):
        return fault
    if type(part.get("encoding")) is not int or part["encoding"] != ENCODING:
        return Message("the refutation is not for version {encoding} of the encoding", encoding=ENCODING)
    turns, last, lines = part.get("turns"), horizon_of(position, question), part.get("steps")
    if type(turns) is not int or turns < 0 or (last is not None and turns > last):
        return Message("the refutation's number of turns does not fit the question")
    if not isinstance(lines, list) or lines[-1:] != ["0"]:
        return Message("the refutation does not end with the empty clause")
    cnf = formula(position, question, turns, budget)
    if part.get("digest") != digest_of(cnf, budget):
        return Message("the refutation is for another formula than that of this position and question")
    return step_fault(cnf, lines, budget)


def formula(position: Position, question: Asked, turns: int, budget: Budget) -> Cnf:
    """Satisfiable if some line of so many turns stands against the claim."""
    cnf = Cnf(lambda size: budget.check(size * CLAUSE_BYTES))
    unrolling = unrolling_for(cnf, position, question)
    cnf.clause(
        [unrolling.prospect(turns) if question.is_cooperative(position) else -unrolling.reached(turns)]
    )
    return cnf


def side_fault(position: Position, question: Asked) -> Message | None:
    # With every seat gone the side would be both, and one formula could pass for either claim.
    if question.is_cooperative(position) == question.is_unaided(position):
        return Message("a refutation needs a side of everyone or of no one, and a seat that is not gone")
    return None


def digest_of(cnf: Cnf, budget: Budget) -> str:
    digest = hashlib.sha256()
    for line in cnf.dimacs():
        budget.check()
        digest.update(f"{line}\n".encode())
    return digest.hexdigest()


def step_fault(cnf: Cnf, lines: list[Any], budget: Budget) -> Message | None:
    """Every step must follow by unit propagation.

    RAT steps are not allowed: dratify keeps what a deleted clause has implied, and with that a RAT
    step could refute a formula that has a solution.
    """
    given = CNF(cnf.variables)
    given.clauses = _Watched((tuple(map(from_dimacs, clause)) for clause in cnf.clauses), budget)
    checker = DRATChecker(given, check_rat=False)
    for number, line in enumerate(lines, 1):
        budget.check()
        try:
            ((kind, literals),) = parse_proof(line if isinstance(line, str) else "")
        except ValueError:
            return Message("step {number:,} of the refutation is not a clause", number=number)
        if max(literals, default=0) >= 2 * cnf.variables:
            return Message(
                "step {number:,} of the refutation names a variable that the formula does not have",
                number=number,
            )
        if not checker.check_step(kind, literals):
            return Message(
                "step {number:,} of the refutation does not follow from the steps before it", number=number
            )
    return None


class _Watched(list[tuple[int, ...]]):
    """Clauses that keep an eye on the clock while the checker loads them, which can take seconds."""

    def __init__(self, clauses: Iterable[tuple[int, ...]], budget: Budget) -> None:
        self._budget = budget
        super().__init__(self._timed(clauses))

    def __iter__(self) -> Iterator[tuple[int, ...]]:
        return self._timed(super().__iter__())

    def _timed(self, clauses: Iterable[tuple[int, ...]]) -> Iterator[tuple[int, ...]]:
        for clause in clauses:
            self._budget.check()
            yield clause
