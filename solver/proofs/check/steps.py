"""A strategy as a proof holds it: numbered steps, each of which may serve many positions.

A step maps moves to the steps that follow them. Step 0 ends a line. Where the strategy's own seat is
to move the step has one move; elsewhere "*" stands for every try that it does not name. A step may
instead be a list: the name of an argument that ends the line, and its certificate.
"""

from collections.abc import Hashable, Iterable, Iterator, Sequence
from functools import lru_cache
from typing import Any

from ....game.errors import Illegal
from ....game.message import N_, Message
from ....game.moves import Move, parse_move
from ....game.position import Position
from ....game.reach import Reach
from ...budget import Budget
from ...facts.canonical import canonical_key
from ...facts.tactics import tries
from .arguments import ARGUMENTS, shows
from .leaves import State, is_evident, is_own_turn, may_end_at_images

Step = dict[str, int] | Sequence[Any]

END = 0
ANY = "*"

#: Roughly what the checker keeps for a position that it has met: less than the writer did.
VISIT_BYTES = 1000


def check_steps(start: State, first: int, steps: Sequence[Step], succeeds: bool, budget: Budget) -> None:
    """Play a strategy out by the plain rules. Raises Illegal with its first fault, or Undecided.

    A strategy for the side may only lead to earlier steps, so each of its lines ends. One against the
    side may loop, since endless play brings no goal about.
    """
    _check_form(first, steps, succeeds)
    seen: set[tuple[State, int]] = set()
    #: The ends of lines that are not evident, each with the step before it.
    loose: dict[Hashable, int] = {}
    todo: list[tuple[int, Iterator[tuple[State, int]]]] = [(END, iter([(start, first)]))]
    while todo:
        budget.check((len(seen) + len(loose)) * VISIT_BYTES)
        origin, branches = todo[-1]
        if (visit := next(branches, None)) is None:
            todo.pop()
            continue
        (position, question), number = visit
        if (settled := question.settled(position)) is not None:
            if settled != succeeds:
                kind = N_("{place} the goal has failed") if succeeds else N_("{place} the goal holds")
                raise Illegal(Message(kind, place=_place(origin)))
            if number != END:
                raise Illegal(
                    Message("step {number:,} plays on after the question is settled", number=number)
                )
        elif isinstance(question, Reach) and (number == END or not isinstance(steps[number - 1], dict)):
            # No fact, argument or symmetry knows a condition.
            raise Illegal(Message("{place} a line ends, and the goal is still open", place=_place(origin)))
        elif number == END:
            if not is_evident(position, question, succeeds):
                loose.setdefault((canonical_key(position), question.within), origin)
        elif visit not in seen:
            seen.add(visit)
            if isinstance(step := steps[number - 1], dict):
                todo.append((number, _branches(visit[0], number, step, succeeds)))
            elif (argument := ARGUMENTS[step[0]]).succeeds != succeeds or not shows(
                argument, position, question, step[1], budget
            ):
                raise Illegal(
                    Message(
                        "{place} the argument of step {number:,}, {name}, does not hold",
                        place=_place(origin),
                        number=number,
                        name=step[0],
                    )
                )
    if loose and may_end_at_images(*start, succeeds):
        for (position, question), _ in seen:
            budget.check()
            loose.pop((canonical_key(position), question.within), None)
    if loose:
        place = _place(next(iter(loose.values())))
        raise Illegal(Message("{place} a line ends, and the goal is still open", place=place))
    if unused := set(range(1, len(steps) + 1)) - {number for _, number in seen}:
        raise Illegal(Message("no line leads to step {number:,}", number=min(unused)))


def _place(step: int) -> Message:
    return Message("after step {step:,}", step=step) if step else Message("at the start")


def _check_form(first: int, steps: Sequence[Step], succeeds: bool) -> None:
    if not 0 <= first <= len(steps):
        raise Illegal(Message("the strategy starts at a step that is not there"))
    for number, step in enumerate(steps, 1):
        last = number - 1 if succeeds else len(steps)
        if isinstance(step, list) and len(step) == 2 and isinstance(step[0], str):
            if step[0] not in ARGUMENTS:
                raise Illegal(
                    Message(
                        "step {number:,} names {name!r:.40}, an argument that this release lacks",
                        number=number,
                        name=step[0],
                    )
                )
        elif not isinstance(step, dict) or not all(type(target) is int for target in step.values()):
            raise Illegal(Message("step {number:,} does not map moves to steps", number=number))
        elif not all(0 <= target <= last for target in step.values()):
            if succeeds:
                raise Illegal(Message("step {number:,} leads to a step that is not earlier", number=number))
            raise Illegal(Message("step {number:,} leads to a step that is not there", number=number))


def _branches(state: State, number: int, step: dict[str, int], succeeds: bool) -> Iterator[tuple[State, int]]:
    """The states that a step leads to, each with its own step."""
    position, question = state
    if is_own_turn(position, question, succeeds):
        moves: Iterable[Move] = [_own_move(position, number, step)]
    elif isinstance(question, Reach):
        moves = position.generate_moves()
    else:
        moves = tries(position, question)
    rest, unmet = question.after_turn(position.turn), set(step) - {ANY}
    for move in moves:
        unmet.discard(move.text)
        if (target := step.get(move.text, step.get(ANY))) is None:
            raise Illegal(
                Message(
                    "step {number:,} has no answer to {seat:seat}'s {move}",
                    number=number,
                    seat=position.turn,
                    move=move,
                )
            )
        yield (position.after(move), rest), target
    if unmet:
        raise Illegal(
            Message(
                "step {number:,} answers {text!r:.40}, which is not one of the tries",
                number=number,
                text=min(unmet),
            )
        )


_parsed = lru_cache(maxsize=4096)(parse_move)


def _own_move(position: Position, number: int, step: dict[str, int]) -> Move:
    if len(step) != 1 or ANY in step:
        raise Illegal(
            Message("step {number:,} must name one move for {seat:seat}", number=number, seat=position.turn)
        )
    move = _parsed(position.rules, next(iter(step)))
    if not position.is_legal(move):
        raise Illegal(
            Message(
                "step {number:,} plays {move}, which is not legal for {seat:seat}",
                number=number,
                move=move,
                seat=position.turn,
            )
        )
    return move
