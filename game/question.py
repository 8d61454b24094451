"""The one form of every question, and the plain judge of its goal."""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache
from numbers import Integral
from typing import Literal, Self, get_args

from .chinese import Key
from .errors import Unreadable
from .moves import Move
from .position import Position
from .properties import Property

Goal = Literal["win", "eliminated"]
_GOALS = get_args(Goal)


class Asked(ABC):
    """What every question is: a side that wants a goal, within a bound on some of the moves."""

    __slots__ = ()

    side: frozenset[int]
    within: int | None

    @abstractmethod
    def bounded(self, within: int | None) -> Self:
        """The same question with another bound."""

    @abstractmethod
    def counts(self, seat: int) -> bool:
        """Whether a move of this seat counts toward the bound."""

    @abstractmethod
    def holds(self, position: Position) -> bool:
        """Whether the goal is a fact in this position."""

    @abstractmethod
    def settled(self, position: Position) -> bool | None:
        """True if the goal holds, False if it has failed or its bound is used up, None if play goes on."""

    def after_turn(self, seat: int) -> Self:
        """What is left of the question once `seat` has moved."""
        return self.bounded(self.within - 1) if self.within is not None and self.counts(seat) else self

    def is_cooperative(self, position: Position) -> bool:
        """Whether every seat that can still move is on the side."""
        return all(seat in self.side or seat in position.gone for seat in position.rules.seats)

    def is_unaided(self, position: Position) -> bool:
        """Whether no seat that can still move is on the side."""
        return self.side <= position.gone

    def is_duel(self, position: Position) -> bool:
        """Whether one seat on the side faces one against it."""
        return position.rules.players - len(position.gone) == 2 and len(self.side - position.gone) == 1

    def turns_taken(self, position: Position, variation: Iterable[Move]) -> int | None:
        """The turns that count in a variation of legal moves that ends with the goal in time; else None."""
        turns = 0
        for move in variation:
            if not position.is_legal(move):
                return None
            turns += self.counts(position.turn)
            position = position.after(move)
        in_time = self.within is None or turns <= self.within
        return turns if in_time and self.holds(position) else None


@dataclass(frozen=True, slots=True)
class Question(Asked):
    """Can the seats of `side` bring about `goal` for `player` within so many of that seat's own turns?"""

    goal: Goal
    player: int
    side: frozenset[int]
    within: int | None = None

    def __post_init__(self) -> None:
        if self.goal not in _GOALS:
            raise Unreadable("goal must be win or eliminated, not {goal!r:.40}", goal=self.goal)
        if self.within is not None and (not isinstance(self.within, int | Integral) or self.within < 0):
            raise Unreadable(
                "within must be a whole number, 0 or more, not {within!r:.40}", within=self.within
            )
        if not isinstance(self.side, frozenset):
            if isinstance(self.side, str) or not isinstance(self.side, Iterable):
                raise Unreadable("side must be a set of seats, not {side!r:.40}", side=self.side)
            object.__setattr__(self, "side", frozenset(self.side))

    def check_seats(self, position: Position) -> None:
        """Raise Unreadable if the question names a seat that the position does not have."""
        rules = position.rules
        for key, seat in [("player", self.player), *(("side", seat) for seat in self.side)]:
            if not isinstance(seat, int | Integral) or seat not in rules.seats:
                raise Unreadable(
                    "{key} names seat {seat!r:.40}, and the seats are 1 to {players}",
                    key=Key(key),
                    seat=seat,
                    players=rules.players,
                )

    def bounded(self, within: int | None) -> "Question":
        return Question(self.goal, self.player, self.side, within)

    def counts(self, seat: int) -> bool:
        return seat == self.player

    def holds(self, position: Position) -> bool:
        seat = self.player
        if self.goal == "win":
            return position.winner == seat
        return seat in position.gone or (
            seat in position.doomed and (not position.can_be_revived(seat) or position.is_over)
        )

    def settled(self, position: Position) -> bool | None:
        if self.holds(position):
            return True
        if position.is_over or self.player in position.gone:
            return False
        if self.within != 0:
            return None
        needs_own_move = self.goal == "win" and position.rules.has(Property.ONLY_PLACING_WINS)
        return False if needs_own_move or position.turn == self.player else None


def longest_game(position: Position, seat: int) -> int | None:
    """A bound on the turns that the seat can still have, or None if play can be endless.

    A question with a bound this large is the question without one.
    """
    rules = position.rules
    if position.is_over or seat in position.gone:
        return 0
    if rules.can_repeat:
        return None
    if rules.has(Property.PIECES_STAY):
        empty = position.empty.bit_count()
        return min(position.hand(seat), -(-empty // rules.players))
    return _most_turns(position)


@lru_cache(maxsize=64)
def _most_turns(position: Position) -> int:
    """The same for every seat, since one with an empty hand passes for as long as any other plays on."""
    rules = position.rules
    most = min(rules.pieces, rules.geometry.size)

    def own_moves(seat: int) -> int:
        # Its placements, then out and clear; a revival adds one more out and a free pass.
        spare = 2 * position.can_be_revived(seat) + (seat in position.revived)
        return most - position.cells(seat).bit_count() + 2 + spare

    return max(own_moves(seat) for seat in rules.seats if seat not in position.gone)
