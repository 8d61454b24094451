"""A question as a file for another solver. Satisfiable, true or feasible means yes."""

from collections.abc import Iterator
from itertools import chain, groupby
from pathlib import Path

from ....encodings.aimed import AimedUnrolling
from ....encodings.cnf import Cnf
from ....encodings.cp_proto import VARIABLE, CpProto
from ....encodings.model import TRUE
from ....encodings.quantified import quantify
from ....encodings.questions import horizon_of, unrolling_for
from ....encodings.unrolling import by_variable
from ....game.errors import Refused
from ....game.message import PLAIN_ENGLISH
from ....game.position import Position
from ....game.question import Asked, Question
from ....game.reach import Reach
from ...budget import Budget, Undecided
from ...saving import PathName, save

#: The memory for a clause, held both as a list and as text.
CLAUSE_BYTES = 250


def export(position: Position, question: Asked, path: PathName, budget: Budget) -> None:
    """Write DIMACS, QDIMACS or a CP-SAT model, by the file's suffix. Raises Refused or Undecided."""
    suffix, turns = Path(path).suffix.lower(), horizon_of(position, question)
    if suffix not in (".cnf", ".qdimacs", ".pbtxt"):
        raise Refused(
            "cannot export to {name:.60}: its name must end in .cnf, .qdimacs or .pbtxt", name=Path(path).name
        )
    if suffix != ".qdimacs" and not question.is_cooperative(position):
        raise Refused(
            "a {suffix} file can state only a question whose side is everyone; use .qdimacs", suffix=suffix
        )
    if turns is None and isinstance(question, Reach):
        raise Refused("play can be endless, so the question can be exported only with a depth (--depth)")
    if turns is None:
        raise Refused("play can be endless, so the question can be exported only with a bound (--within)")

    def watch(size: int) -> None:
        budget.check(size * CLAUSE_BYTES)

    model = (CpProto if suffix == ".pbtxt" else Cnf)(watch)
    try:
        unrolling = unrolling_for(model, position, question)
        # Counting the slots may unroll them, and each ply's wishes must be numbered before it.
        slots = unrolling_for(Cnf(watch), position, question).slots(turns)
        wishes = quantify(unrolling, turns, slots)
        names = _names(unrolling, turns, wishes)
        if isinstance(model, CpProto):
            mark, body = "#", _cp_model(model, names)
        else:
            mark, body = (
                "c",
                _dimacs(model, names, set(chain(*wishes.values())) if suffix == ".qdimacs" else None, budget),
            )
        save(path, chain((f"{mark} {line}" for line in _preamble(question, turns)), body), budget)
    except Undecided:
        budget.check()
        raise Refused(
            "the formula for {turns:# turn|# turns} is too large to export in {cap:g} MB (--memory)",
            turns=turns,
            cap=budget.memory_mb,
        ) from None


def _dimacs(cnf: Cnf, names: dict[int, str], universal: set[int] | None, budget: Budget) -> Iterator[str]:
    """QDIMACS wants an existential block innermost, and in the prefix only variables of some clause."""
    if universal is not None:
        cnf.clause([cnf.literal()])
    used: set[int] = set()
    for clause in cnf.clauses:
        budget.check()
        used.update(map(abs, clause))
    yield from (f"c {variable}: {names[variable]}" for variable in sorted(used & names.keys()))
    yield f"p cnf {cnf.variables} {len(cnf.clauses)}"
    if universal is not None:
        for is_universal, block in groupby(sorted(used), universal.__contains__):
            yield " ".join(["a" if is_universal else "e", *map(str, block), "0"])
    yield from cnf.dimacs()


def _cp_model(proto: CpProto, names: dict[int, str]) -> Iterator[str]:
    for variable in range(1, proto.variables + 1):
        name = names.get(variable)
        yield f'variables {{ name: "{name}" domain: [0, 1] }}  # {variable - 1}: {name}' if name else VARIABLE
    yield from proto.constraints


def aim_in_english(question: Asked, turns: int) -> str:
    """What a formula asks for, as its file's comment has it."""
    if isinstance(question, Reach):
        always = f", with {question.always.text} all the way" if question.always else ""
        return f"{question.where.text} within {turns:,} {'ply' if turns == 1 else 'plies'}{always}"
    assert isinstance(question, Question)
    goal = "wins" if question.goal == "win" else "is out for good"
    return f"seat {question.player} {goal} within {turns:,} {'turn' if turns == 1 else 'turns'}"


def _preamble(question: Asked, turns: int) -> Iterator[str]:
    side = PLAIN_ENGLISH.seats(question.side) if question.side else "no one"
    yield f"huandoku: {aim_in_english(question, turns)}; the side is {side}."
    yield "A solution means yes. A move that the position forces may have no variable."
    yield "Variables without a name are helpers: the board, the counts and the statuses."


def _names(unrolling: AimedUnrolling, turns: int, wishes: dict[int, list[int]]) -> dict[int, str]:
    wished = [
        (bit, f"{unrolling.slot_name(slot)} wishes for a move: bit {n}")
        for slot, bits in wishes.items()
        for n, bit in enumerate(bits)
    ]
    goal = unrolling.reached(turns), "the goal holds"
    return by_variable([(TRUE, "always true"), *wished, *unrolling.move_names(), goal])
