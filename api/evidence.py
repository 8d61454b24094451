"""What stands behind an answer: reasons, proofs, strategies, and the question for another solver."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, BinaryIO

from ..game.errors import Refused
from ..game.moves import Move
from ..game.position import Position
from ..game.question import Question
from ..game.reach import Reach
from ..render.language import Lang
from ..solver.answer import Answer, Solution
from ..solver.answer import Reason as Reason
from ..solver.budget import Budget
from ..solver.engine import Engine
from .parameters import (
    File,
    check_question,
    check_solution,
    engine_name,
    fitted_answer,
    reading,
    using,
    voice_for,
)

if TYPE_CHECKING:
    from ..solver.proofs.check.checker import ProofCheck


def explain(
    position: Position,
    question: Question | Reach,
    answer: Answer,
    *,
    engine: str | Engine = "auto",
    budget: Budget | None = None,
) -> tuple[Reason, ...]:
    """The reasons for a no, in the game's words. For a yes to `reach`, what each term comes to at the end."""
    answer = fitted_answer(position, question, answer)
    if isinstance(question, Reach):
        from ..solver.explain.reach import explain_reach

        return explain_reach(position, question, answer, engine_name(engine), budget or Budget())
    from ..solver.explain import why

    with using(engine) as chosen:
        return why.explain(position, question, answer, chosen, budget or Budget())


def term_values(position: Position, question: Reach, variation: Sequence[Move] = ()) -> tuple[Reason, ...]:
    """What each term of the conditions comes to after some legal moves, with the cells that it counts."""
    from ..solver.explain import reach

    return reach.term_values(position, question, variation)


def explain_value(
    position: Position, solution: Solution, *, engine: str | Engine = "auto", budget: Budget | None = None
) -> tuple[Reason, ...]:
    """The reasons for the value that `solve` found."""
    from ..solver.explain import why

    check_solution(position, solution)
    with using(engine) as chosen:
        return why.explain_solution(position, solution, chosen, budget or Budget())


def write_proof(
    path: File,
    position: Position,
    question: Question | Reach,
    answer: Answer,
    *,
    engine: str | Engine = "auto",
    budget: Budget | None = None,
) -> None:
    """Write a certificate of a yes or a no. Raises Undecided."""
    from ..solver.proofs.write import certificate

    answer = fitted_answer(position, question, answer)
    with using(engine) as chosen:
        certificate.write_proof(path, position, question, answer, chosen, budget or Budget())


def write_value_proof(
    path: File,
    position: Position,
    solution: Solution,
    *,
    engine: str | Engine = "auto",
    budget: Budget | None = None,
) -> None:
    """Write a certificate of the value that `solve` found. Raises Undecided."""
    from ..solver.proofs.write import certificate

    check_solution(position, solution)
    with using(engine) as chosen:
        certificate.write_value_proof(path, position, solution, chosen, budget or Budget())


def write_drat(
    path: File,
    position: Position,
    question: Question | Reach,
    answer: Answer,
    *,
    budget: Budget | None = None,
) -> None:
    """Write a DRAT refutation of a no whose side is everyone, and its formula as .cnf. Raises Undecided."""
    from ..solver.proofs.write import drat

    drat.write_drat(path, position, question, fitted_answer(position, question, answer), budget or Budget())


def check_proof(file: File | BinaryIO, *, budget: Budget | None = None) -> "ProofCheck":
    """Whether a certificate holds."""
    from ..solver.proofs.check import checker
    from ..solver.proofs.write.migration import renewed

    with reading(file) as stream:
        return checker.check_proof(stream, budget or Budget(), renewed)


def write_strategy(
    path: File,
    position: Position,
    question: Question,
    answer: Answer,
    *,
    engine: str | Engine = "auto",
    budget: Budget | None = None,
    names: Sequence[str] | None = None,
    lang: Lang = "en",
) -> None:
    """Write the strategy behind an answer as a graph: .dot or .graphml. Raises Undecided."""
    from ..render import strategy_graph

    if isinstance(question, Reach):
        raise Refused("reach has no strategy graph; a proof holds its strategy")
    answer, voice = fitted_answer(position, question, answer), voice_for(lang, names)
    with using(engine) as chosen:
        strategy_graph.write_strategy(path, position, question, answer, chosen, budget or Budget(), voice)


def export(
    path: File, position: Position, question: Question | Reach, *, budget: Budget | None = None
) -> None:
    """Write a question as .cnf, .qdimacs or .pbtxt, where satisfiable means yes. Raises Undecided."""
    from ..solver.engines.sat import export

    check_question(position, question)
    export.export(position, question, path, budget or Budget())
