"""The rules unrolled from a position, slot by slot.

Every seat has a slot in every round, starting with the seat to move, so each ply's mover is known.
A slot is idle once its seat is gone or the game is over. Each line of play is exactly one solution.
"""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

from ..game.moves import Move
from ..game.position import Position
from .effects import state_after
from .facts import Guard, NeverStuck
from .model import FALSE, TRUE, Model
from .ply import Ply
from .room import Room
from .state import State


class Unrolling:
    """The plies from a legal position, encoded when they are first asked for."""

    def __init__(self, model: Model, position: Position, guard: Guard | None = None) -> None:
        self.model, self.position, self._guard = model, position, guard
        self.plies: list[Ply] = []
        self._states = [State.of(position)]
        #: For each seat, the plies so far in which it may have placed.
        self._placings: Counter[int] = Counter()
        self._rooms: dict[int, Room] = {}

    def seat_at(self, slot: int) -> int:
        """Whose slot this is. Slots count from 0."""
        return (self.position.turn - 1 + slot) % self.position.rules.players + 1

    def ply(self, slot: int) -> Ply:
        """The move in a slot."""
        while len(self.plies) <= slot:
            before, seat = self.state(len(self.plies)), self.seat_at(len(self.plies))
            self.model.grow(len(before.occupied) + len(before.tallies) // 8 + 20)
            never_stuck = None
            if self._is_never_stuck(seat):
                never_stuck = self._guard(NeverStuck(seat, self._placings[seat] + 1)) if self._guard else TRUE
            self.plies.append(Ply(self.model, before, seat, never_stuck, self._guard))
            self._placings[seat] += self.plies[-1].places != FALSE
        return self.plies[slot]

    def state(self, slots: int) -> State:
        """The state after so many slots."""
        while len(self._states) <= slots:
            ply = self.ply(len(self._states) - 1)
            self._states.append(state_after(ply, self._lines_in_reach(ply.seat), self._is_never_stuck))
        return self._states[slots]

    def moment(self, slots: int) -> tuple[State, int]:
        """For a condition: the state after so many slots, and the seat that has the next."""
        state = self.state(slots)
        placings = Counter(ply.seat for ply in self.plies[:slots] if ply.places != FALSE)
        never_stuck = frozenset(seat for seat in self.position.rules.seats if self._has_room(seat, placings))
        return replace(state, never_stuck=never_stuck), self.seat_at(slots)

    def move_names(self) -> Iterator[tuple[int, str]]:
        """The literals that tell one move from another, with what they stand for."""
        for slot, ply in enumerate(self.plies):
            for literal, what in ply.names():
                yield literal, f"{self.slot_name(slot)} {what}"

    def slot_name(self, slot: int) -> str:
        """round 2, seat 7."""
        return f"round {slot // self.position.rules.players + 1}, seat {self.seat_at(slot)}"

    def variation(self, holds: Callable[[int], bool], slots: int | None = None) -> list[Move]:
        """The moves that a solution makes in the first so many slots, by default in all."""
        return [move for ply in self.plies[:slots] if (move := ply.read(holds))]

    def _is_never_stuck(self, seat: int) -> bool:
        return self._has_room(seat, self._placings)

    def _has_room(self, seat: int, placings: Counter[int]) -> bool:
        if seat not in self._rooms:
            self._rooms[seat] = Room(self.position, seat)
        return self._rooms[seat].outlasts(placings[seat], placings.total() - placings[seat])

    def _lines_in_reach(self, seat: int) -> list[int]:
        """The lines that the seat has had enough turns to complete."""
        missing, turns = ~self.position.cells(seat), self._placings[seat]
        return [line for line in self.position.rules.lines if (line & missing).bit_count() <= turns]


def by_variable(names: Sequence[tuple[int, str]]) -> dict[int, str]:
    """Each variable's name, from those of literals. Where two share a variable, the first names it."""
    return {abs(literal): name if literal > 0 else f"not ({name})" for literal, name in reversed(names)}
