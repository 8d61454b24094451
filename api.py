"""What the commands do, as functions. The commands call these; the package's `__all__` names the public ones.

Engines and their libraries are imported when they are first needed, with the budget's clock stopped.
"""

import io
import os
from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager, nullcontext
from typing import TYPE_CHECKING, Any, BinaryIO

from .game.errors import HuandokuError, Unreadable
from .game.formats.entry import Entry
from .game.formats.reader import read_entries
from .game.formats.setup import Setup, build_setup
from .game.moves import Move
from .game.position import Position
from .game.question import Goal, Question
from .game.record import replay
from .solver.answer import Answer, Reason, Solution
from .solver.budget import Budget, Undecided
from .solver.engine import Engine, open_engine

if TYPE_CHECKING:
    from .solver.constraints.completion import Completions
    from .solver.evidence.checker import ProofCheck

File = str | os.PathLike[str]
Side = str | Iterable[int]

#: Roughly what a Move costs in a list.
MOVE_BYTES = 300


# Positions and questions


def parse(text: str = "", /, **keys: Any) -> Position:
    """The one position in a text of any format, or the empty board, with `keys` as by --set."""
    stream = io.BytesIO(text.encode(errors="replace"))
    entries = list(read_entries(stream, "text", overrides=keys)) if text else [Entry()]
    if len(entries) != 1:
        raise Unreadable(f"the text holds {len(entries)} positions, not one")
    return _setup(entries[0], keys).position


def read(path: File, /, **keys: Any) -> Iterator[Position]:
    """Each position in a file, with `keys` as by --set."""
    with open(path, "rb") as stream:
        for entry in read_entries(stream, os.fspath(path), overrides=keys):
            yield _setup(entry, keys).position


def play(position: Position, moves: str | Iterable[Move | str]) -> Position:
    """The position after some moves. Raises Illegal, with the rule that one of them breaks."""
    return replay(position, moves if isinstance(moves, str) else map(str, moves))[0]


def question(
    position: Position,
    goal: Goal = "win",
    player: int | None = None,
    *,
    side: Side = "everyone",
    within: int | None = None,
) -> Question:
    """A question that fits the position. The player is by default the seat to move."""
    keys = {"goal": goal, "player": player, "side": side if isinstance(side, str) else list(side)}
    settings = position.rules.settings() | keys | {"within": within}
    asked = build_setup(Entry(keys=settings))
    return Setup(position, position, (), asked.player, asked.side, asked.within).question(
        asked.goal or "win", "everyone"
    )


# Moves


def legal_moves(position: Position, *, engine: str = "auto", budget: Budget | None = None) -> list[Move]:
    """Every legal move. Raises Undecided: a raid can have millions."""
    budget = budget or Budget()
    if engine != "auto":
        with open_engine(engine, budget) as named:
            return named.legal_moves(position)
    moves: list[Move] = []
    for move in position.generate_moves():
        moves.append(move)
        if len(moves) % 4096 == 0:
            budget.check()
            if len(moves) * MOVE_BYTES > budget.memory_mb * 2**20:
                raise Undecided
    return moves


def perft(position: Position, depth: int, *, engine: str = "auto", budget: Budget | None = None) -> int:
    """The number of move sequences of exactly `depth` plies. Raises Undecided."""
    if depth < 0:
        raise Unreadable(f"depth must be 0 or more, not {depth}")
    with _engine(engine, budget) as chosen:
        return chosen.count_sequences(position, depth)


def closed_cells(position: Position) -> tuple[Reason, ...]:
    """Why the seat to move cannot place on each empty cell that is closed to it."""
    from .solver.evidence import why

    return tuple(why.closed_cells(position))


# Answers


def ask(
    position: Position,
    question: Question,
    *,
    fewest: bool = False,
    engine: str | Engine = "auto",
    budget: Budget | None = None,
) -> Answer:
    """Yes with a variation, no, or unknown. With `fewest`, the variation takes the fewest turns."""
    with _engine(engine, budget) as chosen:
        return chosen.fewest(position, question) if fewest else chosen.ask(position, question)


def solve(
    position: Position,
    *,
    all_moves: bool = False,
    engine: str | Engine = "auto",
    budget: Budget | None = None,
) -> Solution:
    """The value under optimal play and, with `all_moves`, that after each move."""
    from .solver import value

    with _engine(engine, budget) as chosen:
        return value.solve(position, chosen, all_moves=all_moves)


def outcomes(position: Position, *, budget: Budget | None = None) -> frozenset[int | None]:
    """The winners under self-interested play, None for nobody. Raises Undecided."""
    budget = budget or Budget()
    with budget.paused():
        from .solver import selfish
    return selfish.outcomes(position, budget)


def reachable(position: Position, *, engine: str = "auto", budget: Budget | None = None) -> Answer:
    """Whether a game arrives at the position. The variation starts from the empty board."""
    budget = budget or Budget()
    with budget.paused():
        from .solver.reachable import reach
    return reach(position, budget, engine)


def complete(
    position: Position, *, limit: int = 2, engine: str = "auto", budget: Budget | None = None
) -> "Completions":
    """The ways to fill the board, counted up to `limit`; 0 counts them all."""
    if limit < 0:
        raise Unreadable(f"limit must be 0 or more, not {limit}")
    budget = budget or Budget()
    with budget.paused():
        from .solver.constraints import completion
    return completion.complete(position, limit, budget, engine)


# Evidence


def explain(
    position: Position,
    question: Question,
    answer: Answer,
    *,
    engine: str | Engine = "auto",
    budget: Budget | None = None,
) -> tuple[Reason, ...]:
    """The reasons for a no, in the game's words."""
    with _engine(engine, budget) as chosen:
        with chosen.budget.paused():
            from .solver.evidence import why
        return why.explain(position, question, answer, chosen)


def explain_solution(
    position: Position, solution: Solution, *, engine: str | Engine = "auto", budget: Budget | None = None
) -> tuple[Reason, ...]:
    """The reasons for a value."""
    with _engine(engine, budget) as chosen:
        with chosen.budget.paused():
            from .solver.evidence import why
        return why.explain_solution(position, solution, chosen)


def write_proof(
    path: File,
    position: Position,
    question: Question,
    answer: Answer,
    *,
    engine: str | Engine = "auto",
    budget: Budget | None = None,
) -> None:
    """Write a certificate of a yes or a no. Raises Undecided."""
    with _engine(engine, budget) as chosen:
        with chosen.budget.paused():
            from .solver.evidence import proofs
        proofs.write_proof(path, position, question, answer, chosen)


def write_value_proof(
    path: File,
    position: Position,
    solution: Solution,
    *,
    engine: str | Engine = "auto",
    budget: Budget | None = None,
) -> None:
    """Write a certificate of a position's value. Raises Undecided."""
    with _engine(engine, budget) as chosen:
        with chosen.budget.paused():
            from .solver.evidence import proofs
        proofs.write_value_proof(path, position, solution, chosen)


def check_proof(file: File | BinaryIO, *, budget: Budget | None = None) -> "ProofCheck":
    """Whether a certificate holds."""
    budget = budget or Budget()
    with budget.paused():
        from .solver.evidence import checker
    with open(file, "rb") if isinstance(file, str | os.PathLike) else nullcontext(file) as stream:
        return checker.check_proof(stream, budget)


def write_strategy(
    path: File,
    position: Position,
    question: Question,
    answer: Answer,
    *,
    engine: str | Engine = "auto",
    budget: Budget | None = None,
) -> None:
    """Write the strategy behind an answer as a graph: .dot or .graphml. Raises Undecided."""
    with _engine(engine, budget) as chosen:
        with chosen.budget.paused():
            from .solver.evidence import strategy
        strategy.write_strategy(path, position, question, answer, chosen)


def export(path: File, position: Position, question: Question, *, budget: Budget | None = None) -> None:
    """Write a question as .cnf, .qdimacs or .pbtxt, where satisfiable means yes. Raises Undecided."""
    budget = budget or Budget()
    with budget.paused():
        from .solver.constraints import export
    export.export(position, question, path, budget)


def _engine(engine: str | Engine, budget: Budget | None) -> AbstractContextManager[Engine]:
    """The engine of a name. A command may pass one that is open, so that what it has learnt is kept."""
    return nullcontext(engine) if isinstance(engine, Engine) else open_engine(engine, budget or Budget())


def _setup(entry: Entry, keys: dict[str, Any]) -> Setup:
    try:
        return build_setup(entry, overrides=keys)
    except HuandokuError as error:
        if entry.place and not entry.error:
            error.add_note(f"in {entry.place}")
        raise
