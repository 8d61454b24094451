"""Reasons, in the game's words: for a closed cell, for a no, and for a position's value."""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress

from ...game.faults import closers
from ...game.geometry import cells_of
from ...game.message import Message
from ...game.position import Position
from ...game.question import Question
from ...game.reasons import legality, values
from ...game.rules import Rules
from ..analysis.verdicts import forced_win
from ..answer import Answer, Reason, Solution
from ..budget import Budget, Undecided
from ..engine import Engine
from ..facts.empty_hand import counting_bound
from ..facts.wording import named
from ..proofs.check.arguments import ARGUMENTS
from ..proofs.write.finders import cite
from .cooperative import ends_first
from .defences import defences


def closed_cells(position: Position) -> tuple[Reason, ...]:
    """What closes each empty cell to the seat to move, or to one of its suits."""
    rules, seat = position.rules, position.turn
    if position.is_over:
        return (Reason(legality.OVER),)
    if seat in position.doomed:
        return (Reason(legality.CLEARS, seat=seat),)
    suits = [suit for suit in rules.kinds if position.hand(seat, suit)]
    if not suits:
        return (Reason(legality.ALL_PLACED, seat=seat),)
    used_up = [
        Reason(legality.SUIT_USED_UP, seat=seat, suit=name)
        for k, name in enumerate(rules.suits)
        if k not in suits
    ]
    empty = cells_of(rules.geometry.all_cells & ~position.occupied)
    return (*used_up, *(reason for cell in empty for reason in _closed_cell(position, cell, suits)))


def _closed_cell(position: Position, cell: int, suits: list[int]) -> Iterator[Reason]:
    rules = position.rules
    by_suit = [closers(position, position.turn, cell, suit) for suit in suits]
    common = [closer for closer in by_suit[0] if all(closer in others for others in by_suit)]
    name = rules.geometry.name(cell)
    if not rules.playable >> cell & 1:
        yield from common
    elif common:
        yield _closed(legality.CLOSED, rules, common, cell=name)
    else:
        for suit, limits in zip(suits, by_suit, strict=True):
            if limits:
                yield _closed(legality.CLOSED_TO_SUIT, rules, limits, cell=name, suit=rules.suits[suit])


def _closed(kind: str, rules: Rules, limits: list[Reason], **arguments: str) -> Reason:
    pieces = sorted({piece for limit in limits for piece in limit.cells})
    clauses = [Message(legality.BY_PIECES, limit=limit, places=named(rules, limit.cells)) for limit in limits]
    return Reason(kind, pieces, limits=clauses, **arguments)


def explain(
    position: Position, question: Question, answer: Answer, engine: Engine, budget: Budget
) -> tuple[Reason, ...]:
    """Why the answer is no: at least one reason, and as good a set as the engine's budget allows."""
    if answer.verdict != "no":
        return answer.reasons
    if (
        facts := counting_bound(position, question)
        or ends_first(position, question, engine, budget)
        or answer.reasons
    ):
        return facts
    with suppress(Undecided):
        cited = cite(position, question, False, budget.part(budget.remaining / 2), quickly=False)
        if cited and (facts := tuple(ARGUMENTS[cited.name].reasons(position, question, cited.certificate))):
            return facts
    return defences(position, question, engine, budget)


def explain_solution(
    position: Position, solution: Solution, engine: Engine, budget: Budget
) -> tuple[Reason, ...]:
    """Why the seat to move has no forced win and, if the value is nobody, why no other seat has."""
    if solution.value is None:
        return ()
    mover, winner = position.turn, solution.value.winner
    if position.is_over:
        return (Reason(legality.OVER_AND_WON, seat=winner) if winner else Reason(legality.OVER_AND_UNWON),)
    if winner == mover:
        first, turns = solution.best.cells if solution.best else (), solution.value.turns or 0
        return (Reason(values.WINS_WITH, first, move=solution.best, seat=mover, turns=turns),)
    reasons = list(_kingmaker(position, solution))
    others = [] if winner else position.rivals(mover)
    for seat in [mover, *others]:
        head, *rest = explain(position, forced_win(seat), Answer("no", engine.name), engine, budget)
        reasons += [Reason(values.CANNOT_FORCE, head.cells, seat=seat, fact=head), *rest]
    return tuple(reasons)


def _kingmaker(position: Position, solution: Solution) -> Iterator[Reason]:
    if not solution.kingmaker:
        return
    yield Reason(values.KINGMAKER, seat=position.turn)
    gifts = defaultdict(list)
    for move, value in (solution.moves or {}).items():
        if value:
            gifts[value.winner].append(move)
    for winner, moves in gifts.items():
        cells = tuple(sorted({cell for move in moves for cell in move.cells}))
        yield Reason(values.WINS_AFTER, cells, seat=winner, moves=moves)
