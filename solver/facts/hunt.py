"""The hunt: a whole strategy by which all the other seats put the player out, written compactly.

The certificate is a list of numbers, depth first. A placement is `cell * suits + suit`, and a move that is
forced and places nothing is left out. A turn of the player's has the number of its moves that are answered,
and then each of these, followed by its answer.

A placement needs no answer if it *corners* the player: its cells that are left can be shared out among the
others, one each, and none of them can be left with only a winning move. Each then takes its cell, unless
that is taken already. One that is stuck drops out, and is not cleared before the player does too.
"""

from collections.abc import Iterator
from typing import Any

from ...game.geometry import cells_of, union
from ...game.moves import placement
from ...game.position import Position
from ...game.properties import Property
from ...game.question import Question
from ...game.reasons import arguments as said
from ...game.rules import Rules
from ..answer import Reason
from ..budget import Budget
from .argument import Argument
from .tactics import winning_cells

CORNERING = (
    Property.STUCK_IS_DOOMED | Property.DOOM_ON_OWN_TURN | Property.DOOM_IS_FINAL | Property.ONLY_PLACING_WINS
)


def is_hunt(position: Position, question: Question) -> bool:
    """Whether the goal is to put the player out where stuck seats are doomed, and no other seat resists."""
    is_out = question.goal == "eliminated" and position.rules.has(Property.STUCK_IS_DOOMED)
    return is_out and question.side.issuperset(position.rivals(question.player))


def may_corner(rules: Rules) -> bool:
    """Whether the argument about cornering holds under these rules."""
    return not rules.suits and rules.has(CORNERING)


def _check(position: Position, question: Question, certificate: Any, budget: Budget) -> bool:
    if not is_hunt(position, question) or any(type(n) is not int or n < 0 for n in certificate):
        return False
    numbers = iter(certificate)
    try:
        return _catches(position, question, numbers, budget) and next(numbers, None) is None
    except (StopIteration, RecursionError):
        return False


def _catches(position: Position, question: Question, numbers: Iterator[int], budget: Budget) -> bool:
    budget.check()
    player = question.player
    while (settled := question.settled(position)) is None and position.turn != player:
        position = _after_a_move(position, numbers)
    if settled is not None:
        return settled
    rest, count = question.after_turn(player), next(numbers)
    open_cells = _placements(position)
    if not any(open_cells):
        return count == 1 and _catches(position.after(next(position.generate_moves())), rest, numbers, budget)
    unanswered = list(open_cells)
    for _ in range(count):
        cell, suit = divmod(next(numbers), len(open_cells))
        if not unanswered[suit] >> cell & 1:
            return False
        unanswered[suit] ^= 1 << cell
        if not _catches(position.after(placement(position.rules, cell, suit)), rest, numbers, budget):
            return False
    return not any(unanswered) or (rest.within != 0 and _is_cornered(position, unanswered[0]))


def _placements(position: Position) -> tuple[int, ...]:
    return () if position.turn in position.doomed else position.open_cells(position.turn)


def _after_a_move(position: Position, numbers: Iterator[int]) -> Position:
    """The position after the move that the numbers give, or the forced one. Raises ValueError."""
    if not any(by_suit := _placements(position)):
        return position.after(next(position.generate_moves()))
    cell, suit = divmod(next(numbers), len(by_suit))
    if not by_suit[suit] >> cell & 1:
        raise ValueError
    return position.after(placement(position.rules, cell, suit))


def _is_cornered(position: Position, choices: int) -> bool:
    """Whether each of these placements of the player, who is to move, corners it."""
    rules, player = position.rules, position.turn
    if not may_corner(rules) or position.doomed or position.hand(player) < 2:
        return False
    (cells,), own, reaches = position.open_cells(player), position.cells(player), []
    if choices & sum(winning_cells(position, player)):
        return False
    for seat in position.rivals(player):
        winning = sum(winning_cells(position, seat))
        reach = position.open_cells(seat)[0] & ~winning
        if winning and reach.bit_count() < rules.players:
            return False
        reaches.append(reach & cells)
    return _are_shared_out(cells, reaches) or all(
        _are_shared_out(
            cells & ~(1 << cell | rules.geometry.full(own | 1 << cell, rules.number_limit)), reaches
        )
        for cell in cells_of(choices)
    )


def _are_shared_out(cells: int, reaches: list[int]) -> bool:
    """Whether each cell can go to a seat of its own, whose reach holds it: a bipartite matching."""
    held = [0] * len(reaches)

    def give(bit: int, asked: set[int]) -> bool:
        for seat, reach in enumerate(reaches):
            if reach & bit and not held[seat]:
                held[seat] = bit
                return True
        for seat, reach in enumerate(reaches):
            if reach & bit and seat not in asked:
                asked.add(seat)
                if give(held[seat], asked):
                    held[seat] = bit
                    return True
        return False

    return all(give(1 << cell, set()) for cell in cells_of(cells))


def _reasons(position: Position, question: Question, certificate: Any) -> Iterator[Reason]:
    seat = question.player
    cells = tuple(cells_of(union(position.open_cells(seat))))
    yield Reason(said.HUNT, cells, seat=seat)


HUNT = Argument("hunt", True, _check, _reasons)
