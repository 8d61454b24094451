"""The facts that an unrolling can leave open, so that a solver can say which of them a "no" needs."""

from collections.abc import Callable
from dataclasses import dataclass

from .limits import Limit


@dataclass(frozen=True)
class Taken:
    """No piece goes on this cell while another is there."""

    cell: int


@dataclass(frozen=True)
class MustPlace:
    """The seat is not stuck while this cell is open to it."""

    seat: int
    cell: int


@dataclass(frozen=True)
class NeverStuck:
    """The seat has so many open cells that it cannot be stuck on this turn of its own, counted from 1."""

    seat: int
    turn: int


Fact = Limit | Taken | MustPlace | NeverStuck

#: Gives the literal on which a fact is made to depend. Without a guard every fact simply holds.
Guard = Callable[[Fact], int]
