"""Why a condition can or cannot be reached. Most reasons for a no come from asking easier questions."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cache, reduce
from itertools import islice

from ...game.conditions.parts import clauses_of, conjunction, written_terms
from ...game.conditions.tree import CELL_TERMS, Condition, terms_of
from ...game.conditions.values import counted_cells, is_true, value
from ...game.errors import Refused
from ...game.geometry import cell_set, cells_of, union
from ...game.message import Message
from ...game.moves import Move
from ...game.position import Position
from ...game.reach import Reach
from ...game.reasons import conditions as said
from ..analysis.reach import reach
from ..answer import Answer, Reason
from ..budget import Budget, Undecided
from ..engines.annealing import shortfall
from .defences import MOST_TRIES, Defender, opening, tries

#: The most seconds for one easier question, for the one without a depth, and for all the defences.
ASKING_SECONDS, UNBOUNDED_SECONDS, DEFENCE_SECONDS = 5, 2, 10
#: The most seconds for a look at whether a defence has left no hope at all.
GLANCE_SECONDS = 0.5
#: The most rounds that are told before the side's first choice.
OPENING_ROUNDS = 2


def term_values(position: Position, question: Reach, variation: Sequence[Move] = ()) -> tuple[Reason, ...]:
    """What each term comes to after the moves, with the cells that it counts there."""
    end, kind = (
        reduce(Position.after, variation, position),
        said.VALUE_AT_END if variation else said.VALUE_NOW,
    )
    reasons = []
    for term, text in written_terms(position.rules, question.where, question.always).items():
        cells = counted_cells(term, end) if term.name in CELL_TERMS else 0
        reasons.append(Reason(kind, cells_of(cells), term=text, value=value(term, end)))
    return tuple(reasons)


def explain_reach(
    position: Position, question: Reach, answer: Answer, engine: str, budget: Budget
) -> tuple[Reason, ...]:
    """For a yes, the terms at its end. For a no, as many reasons as there is time for, and the terms now."""
    if answer.verdict == "unknown":
        return ()
    if answer.verdict == "yes":
        return term_values(position, question, answer.variation)
    found = list(_failed(position, question)) or list(_obstacles(position, question, _Asker(engine, budget)))
    return *(found or [Reason(said.RULED_OUT)]), *term_values(position, question)


def _failed(position: Position, question: Reach) -> Iterator[Reason]:
    """The clauses that make it a no without any further move."""
    if question.settled(position) is not False:
        return
    if question.always and not question.allows(position):
        kind, condition = said.ALWAYS_FAILS, question.always
    else:
        kind, condition = said.OVER_WITHOUT if position.is_over else said.NO_PLY_LEFT, question.where
    for clause in clauses_of(position.rules, condition):
        if not is_true(clause.truth, position):
            yield Reason(kind, clause=clause.text)


@dataclass(frozen=True)
class _Asker:
    """Asks further questions, none of which may take all the time."""

    engine: str
    budget: Budget

    def ask(self, position: Position, question: Reach, seconds: float = ASKING_SECONDS) -> Answer:
        share = self.budget.part(min(seconds, self.budget.remaining / 3))
        with suppress(Undecided, Refused):
            return reach(position, question, self.engine, share)
        return Answer("unknown", self.engine)


def _obstacles(position: Position, question: Reach, asker: _Asker) -> Iterator[Reason]:
    yield from _clashing_clauses(position, question, asker)
    if question.always:
        verdict = asker.ask(position, replace(question, always=None)).verdict
        if verdict != "unknown":
            kind = said.ALWAYS_PREVENTS if verdict == "yes" else said.DESPITE_ALWAYS
            yield Reason(kind, always=question.always.text)
    if question.within is not None:
        verdict = asker.ask(position, question.bounded(None), UNBOUNDED_SECONDS).verdict
        if verdict != "unknown":
            yield Reason(said.TOO_FEW_PLIES if verdict == "yes" else said.NO_DEPTH_WOULD_DO)
    if question.is_cooperative(position):
        return
    helped = asker.ask(position, replace(question, side=frozenset(position.rules.seats)))
    if helped.verdict == "no":
        yield Reason(said.HELP_WOULD_NOT_DO)
        return
    if helped.verdict == "yes":
        yield Reason(said.HELP_WOULD_DO, plies=len(helped.variation))
    yield from _defences(position, question, asker.engine, asker.budget.part(DEFENCE_SECONDS))


def _clashing_clauses(position: Position, question: Reach, asker: _Asker) -> Iterator[Reason]:
    """The clauses that cannot be reached alone. If there are none, a least set that cannot be together."""

    def verdict(clauses: Sequence[Condition]) -> str:
        return asker.ask(position, replace(question, where=conjunction(clauses))).verdict

    needed = clauses_of(position.rules, question.where)
    if len(needed) == 1:
        return
    if alone := [clause for clause in needed if verdict([clause]) == "no"]:
        yield from (Reason(said.NOT_ALONE, clause=clause.text) for clause in alone)
        return
    is_least = True
    for clause in list(needed):
        others = [other for other in needed if other != clause]
        without = verdict(others) if others else "yes"
        is_least &= without != "unknown"
        if without == "no":
            needed = others
    if len(needed) == 1:
        yield Reason(said.NOT_ALONE, clause=needed[0].text)
    else:
        quoted = [Message(said.QUOTED, clause=clause.text) for clause in needed]
        yield Reason(said.ONLY_APART if is_least else said.NOT_TOGETHER, clauses=quoted)


def _defences(position: Position, question: Reach, engine: str, budget: Budget) -> Iterator[Reason]:
    """The moves up to the side's first choice, and the answer to each try there."""
    asker, everyone, worked = _Asker(engine, budget), frozenset(position.rules.seats), set[Move]()
    named = union(term.cells or 0 for term in terms_of(question.where.truth))

    @cache
    def facts(at: Position, left: Reach) -> list[Reason]:
        if failed := list(_failed(at, left)):
            return failed[:1]
        helped = asker.ask(at, replace(left, side=everyone), GLANCE_SECONDS)
        return [Reason(said.HELP_WOULD_NOT_DO)] if helped.verdict == "no" else []

    def choose(at: Position, left: Reach) -> Move:
        rest = left.after_turn(at.turn)
        results = {move: at.after(move) for move in islice(at.generate_moves(), MOST_TRIES)}

        def promise(move: Move) -> tuple[bool, bool, float, int]:
            distance = shortfall(left.where.truth, results[move])
            return not left.allows(results[move]), move in worked, distance, cell_set(move.cells) & named

        for move in sorted(results, key=promise, reverse=True):
            budget.check()
            if facts(results[move], rest) or reach(results[move], rest, engine, budget).verdict == "no":
                worked.add(move)
                return move
        raise Undecided

    defender = Defender(choose, facts, budget)
    told, position, question = opening(defender, position, question, OPENING_ROUNDS)
    yield from told
    if position.turn in question.side and not facts(position, question):
        yield from tries(defender, position, question)
