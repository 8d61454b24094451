"""Why a goal cannot be brought about: the moves that are bound to come, and the defence to each try."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice
from typing import Generic, NamedTuple, TypeVar

from ...game.errors import Refused
from ...game.message import Message
from ...game.moves import Move
from ...game.position import Position
from ...game.question import Asked, Question
from ...game.reasons import play as said
from ..answer import Reason
from ..budget import Budget, Undecided
from ..engine import Engine
from ..facts.empty_hand import counting_bound
from ..proofs.write.move_choice import MoveChooser
from .cooperative import cooperative_reasons, standing

#: Moves, each with its seat.
Plies = tuple[tuple[int, Move], ...]

#: A raid can offer millions of tries. So many are answered.
MOST_TRIES = 2_000
#: The commonest failure is not spelt out move by move if it has more tries than this.
FEW_TRIES = 6
#: The most rounds that are told before the first try, and after each.
OPENING_ROUNDS, DEFENCE_ROUNDS = 10, 2


Q = TypeVar("Q", bound=Asked)


@dataclass(frozen=True)
class Defender(Generic[Q]):
    """What the defences to one kind of question are worked out with."""

    #: An opponent's move that keeps it a no.
    choose: Callable[[Position, Q], Move]
    #: The facts that rule the goal out with no further move, if there are any.
    facts: Callable[[Position, Q], Sequence[Reason] | None]
    budget: Budget


class _Failure(NamedTuple):
    """What follows a try: the helpers' moves, the defence, and the fact that then rules the goal out."""

    helpers: Plies
    defence: Plies
    fact: Message | None


def defences(position: Position, question: Question, engine: Engine, budget: Budget) -> tuple[Reason, ...]:
    """For a no: the moves up to the side's first choice, then each try there with the answer to it.

    Where no one resists by then, the facts that settle it. It gives what it has when the budget runs out.
    """
    defender = Defender(MoveChooser(engine, budget, succeeds=False).choose, counting_bound, budget)
    reasons, position, question = opening(defender, position, question, OPENING_ROUNDS)
    if reasons and counting_bound(position, question):
        return reasons
    found: Sequence[Reason] = ()
    if question.is_cooperative(position):
        found = cooperative_reasons(position, question, budget)
    elif position.turn in question.side:
        found = list(tries(defender, position, question))
    return *reasons, *(found or (_exhausted(position, question), *standing(position, question)))


def _exhausted(position: Position, question: Question) -> Reason:
    """What can be said when nothing was worked out."""
    if question.within is None:
        kind = said.WINS if question.goal == "win" else said.IS_PUT_OUT
    else:
        kind = said.WINS_IN_TIME if question.goal == "win" else said.IS_PUT_OUT_IN_TIME
    against = set(position.rules.seats) - question.side - position.gone
    goal = Message(kind, seat=question.player)
    return Reason(said.NO_TRY if against else said.NO_WAY, against=against, goal=goal)


def opening(
    defender: Defender[Q], position: Position, question: Q, rounds: int
) -> tuple[tuple[Reason, ...], Position, Q]:
    """The moves before the side's first choice, told with any facts that then settle it, and what is left."""
    plies: Plies = ()
    with suppress(Undecided, Refused):
        plies, position, question = _play_on(defender, position, question, rounds)
    if not plies:
        return (), position, question
    resisted = any(seat not in question.side for seat, _ in plies)
    kind = said.FIRST_DEFENDED if resisted else said.FIRST_FORCED
    reasons = [Reason(kind, _cells(plies), plies=_narrated(plies))]
    if facts := defender.facts(position, question):
        reasons += [Reason(said.THEN, facts[0].cells, fact=facts[0]), *facts[1:]]
    return tuple(reasons), position, question


def _play_on(
    defender: Defender[Q], position: Position, question: Q, rounds: int = DEFENCE_ROUNDS
) -> tuple[Plies, Position, Q]:
    """The defence and forced moves, for up to so many rounds: until the side has a choice or no hope."""
    plies: list[tuple[int, Move]] = []
    while len(plies) < rounds * position.rules.players and not defender.facts(position, question):
        defender.budget.check()
        move, *others = islice(position.generate_moves(), 2)
        if others:
            if position.turn in question.side:
                break
            move = defender.choose(position, question)
        plies.append((position.turn, move))
        position, question = position.after(move), question.after_turn(position.turn)
    return tuple(plies), position, question


def tries(defender: Defender[Q], position: Position, question: Q) -> Iterator[Reason]:
    """Tries that fail in the same way share a reason."""
    seat, rest = position.turn, question.after_turn(position.turn)
    failures: dict[_Failure, list[Move]] = defaultdict(list)
    untried = position.generate_moves()
    try:
        for move in islice(untried, MOST_TRIES):
            defender.budget.check()
            failures[_failure(defender, position.after(move), rest)].append(move)
        complete = next(untried, None) is None
    except (Undecided, Refused):
        complete = False
    groups = sorted(failures.items(), key=lambda item: len(item[1]))
    for failure, moves in groups:
        if complete and moves is groups[-1][1] and len(moves) > FEW_TRIES:
            which = Message(said.ANY_OTHER_MOVE if len(groups) > 1 else said.ANY_MOVE, count=len(moves))
        else:
            which = Message(said.THESE_MOVES, moves=moves)
        yield Reason(
            said.HELPED_TRY if failure.helpers else said.TRY,
            _cells(failure.defence),
            seat=seat,
            tries=which,
            helpers=_narrated(failure.helpers),
            defence=_defence(failure),
        )
    if failures and not complete:
        yield Reason(said.OTHER_TRIES, seat=seat)


def _failure(defender: Defender[Q], position: Position, question: Q) -> _Failure:
    """How a try fails. If a helper chooses before any opponent, one choice stands for all."""
    plies, position, question = _play_on(defender, position, question)
    helpers: Plies = ()
    while not defender.facts(position, question) and all(seat in question.side for seat, _ in plies):
        defender.budget.check()
        move = next(position.generate_moves())
        helpers += (*plies, (position.turn, move))
        plies, position, question = _play_on(
            defender, position.after(move), question.after_turn(position.turn)
        )
    facts = defender.facts(position, question)
    # The fact's cells are left out, so that tries which fail for the same cause are told together.
    return _Failure(helpers, plies, Message(facts[0].kind, **facts[0].arguments) if facts else None)


def _defence(failure: _Failure) -> Message:
    if not failure.defence:
        return Message(said.THEN, fact=failure.fact)
    kind = said.PLIES_THEN if failure.fact else said.PLIES
    return Message(kind, plies=_narrated(failure.defence), fact=failure.fact)


def _narrated(plies: Plies) -> list[Message]:
    return [Message(said.PLAYS, seat=seat, move=move) for seat, move in plies]


def _cells(plies: Plies) -> tuple[int, ...]:
    return tuple(cell for _, move in plies for cell in move.cells)
