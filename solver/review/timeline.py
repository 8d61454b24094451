"""Who is alive and who is forcing at every ply of a game, from as few questions as will settle it.

One verdict carries to many plies:

- A game that wins from a later position wins from every earlier one. So a seat is alive up to one
  ply and never after, and bisection finds that ply.
- A forced win survives every move of another seat, and a seat's own move never creates one. So a
  "no" just before a seat's move holds for the whole round before it, and just after it.
- A forcing seat is alive, and no other seat is forcing.
"""

from collections.abc import Callable, Iterator, Sequence
from typing import Literal

from ...game.position import Position
from .prospects import Prospects

Kind = Literal["alive", "forcing"]
Fact = tuple[Kind, int, int, bool]
#: The verdict on a seat at a ply, or None.
Ask = Callable[[int, int], bool | None]


class Timeline:
    """What is known about the positions of one game, the first being ply 0."""

    def __init__(self, positions: Sequence[Position]) -> None:
        self.positions, self._seats = positions, positions[0].rules.seats
        self._known: dict[tuple[Kind, int, int], bool] = {}
        for ply, position in enumerate(positions):
            finished = self._seats if position.is_over else position.gone
            for seat in finished:
                self.learn("alive", seat, ply, position.winner == seat)
                self.learn("forcing", seat, ply, position.winner == seat)

    def at(self, ply: int) -> Prospects:
        """The verdicts so far."""
        alive = tuple(self._known.get(("alive", seat, ply)) for seat in self._seats)
        return Prospects(alive, tuple(self._known.get(("forcing", seat, ply)) for seat in self._seats))

    def learn(self, kind: Kind, seat: int, ply: int, verdict: bool | None) -> None:
        """Take in a verdict and all that follows from it."""
        facts: list[Fact] = [] if verdict is None else [(kind, seat, ply, verdict)]
        while facts:
            kind, seat, ply, verdict = fact = facts.pop()
            if (kind, seat, ply) not in self._known:
                self._known[kind, seat, ply] = verdict
                facts += (each for each in self._implied(*fact) if 0 <= each[2] < len(self.positions))
            elif self._known[kind, seat, ply] != verdict:
                raise AssertionError(f"the verdicts on seat {seat} after move {ply} contradict each other")

    def open_plies(self, seat: int) -> list[int]:
        """The plies at which it is not known whether the seat is alive."""
        return [ply for ply in range(len(self.positions)) if ("alive", seat, ply) not in self._known]

    def decide(self, is_alive: Ask, is_forcing: Ask) -> None:
        """Put each open question once, unless an earlier answer settles it."""
        for ply in _bisection(len(self.positions)):
            for seat in self._seats:
                if ("alive", seat, ply) not in self._known:
                    self.learn("alive", seat, ply, is_alive(ply, seat))
        last = len(self.positions) - 1
        for ply in range(last, -1, -1):
            position = self.positions[ply]
            for seat in sorted(self._seats, key=lambda seat: seat != position.turn):
                if ("forcing", seat, ply) not in self._known:
                    self.learn("forcing", seat, ply, is_forcing(ply, seat))

    def _implied(self, kind: Kind, seat: int, ply: int, verdict: bool) -> Iterator[Fact]:
        if kind == "alive":
            yield kind, seat, ply - 1 if verdict else ply + 1, verdict
            if not verdict:
                yield "forcing", seat, ply, False
            return
        if (self.positions[ply].turn != seat) == verdict:
            yield kind, seat, ply + 1, verdict
        if ply and (self.positions[ply - 1].turn == seat) == verdict:
            yield kind, seat, ply - 1, verdict
        if verdict:
            yield "alive", seat, ply, True
            yield from ((kind, other, ply, False) for other in self._seats if other != seat)


def _bisection(count: int) -> list[int]:
    """The numbers below `count`: the last, the middle one, the quarters, and so on."""
    return sorted(range(count), key=lambda n: (n < count - 1, -((n + 1) & -(n + 1))))
