"""One seat's slot in a round: which moves are legal, as constraints."""

from collections.abc import Callable, Iterator
from functools import cached_property

from ..game.geometry import cells_of
from ..game.moves import CLEAR, OUT, PASS, Move, placement, raid, take_back
from .facts import Guard, MustPlace, Taken
from .model import FALSE, TRUE, Model
from .pick import Pick, options
from .state import State
from .tally import reaches


class Ply:
    """Its solutions are the seat's legal moves, or one idle slot if the seat is gone or the game is over.

    `never_stuck` is None, or the condition under which the seat is known to have a placement.
    """

    def __init__(
        self,
        model: Model,
        before: State,
        seat: int,
        never_stuck: int | None = None,
        guard: Guard | None = None,
    ) -> None:
        self.model, self.before, self.seat, self.rules = model, before, seat, before.limits.rules
        self.moves = model.both(-before.over, -before.gone[seat])
        self.clears = model.both(self.moves, before.doomed[seat])
        self._ready = model.both(self.moves, -before.doomed[seat])
        self._choose_placement(never_stuck, guard)
        self._obey_limits(guard)

        #: The seat is in play and has no placement.
        self.stalls = model.both(self._ready, -self.places)
        self.passes = self.drops_out = self.takes_back = self.raids = FALSE
        #: The cells that a take-back or a raid lifts, in row-major order.
        self.lifts: list[Pick] = []
        if self.rules.stuck == "eliminate":
            self.drops_out = model.all_of([self.stalls, before.holding[seat], -before.revived[seat]])
            self.passes = model.both(self.stalls, -self.drops_out)
        elif self.rules.stuck == "retreat" and self.stalls != FALSE:
            self._choose_retreat()

    # The rules

    def _choose_placement(self, never_stuck: int | None, guard: Guard | None) -> None:
        """A seat that can place must place: one cell, and one suit."""
        model, rules = self.model, self.rules
        blocks = self.before.all_blocks(self.seat) if self._ready != FALSE else {}
        cells, suits = {cell for cell, _ in blocks}, {suit for _, suit in blocks}
        if guard:
            cells, suits = set(cells_of(rules.playable)), set(rules.kinds)
        if not cells or self._ready == FALSE:
            self.places = FALSE
        elif not guard and (never_stuck == TRUE or any(set(some) == {FALSE} for some in blocks.values())):
            self.places = self._ready
        else:
            self.places = model.literal()
            model.clause([-self.places, self._ready])
            if never_stuck is not None:
                model.clause([self.places, -self._ready, -never_stuck])
            if never_stuck is None:
                for (cell, _), some in blocks.items():
                    fact = guard(MustPlace(self.seat, cell)) if guard else TRUE
                    model.clause([self.places, -self._ready, -fact, *some])
        self.placed = Pick(model, rules.geometry, sorted(cells), self.places)
        chosen = dict(zip(sorted(suits), options(model, len(suits), self.places), strict=True))
        #: Whether a piece of each suit is placed.
        self.suits = [chosen.get(suit, FALSE) for suit in rules.kinds]
        model.at_most(self.suits, 1)

    def _obey_limits(self, guard: Guard | None) -> None:
        model, before = self.model, self.before
        for cell, picked in self.placed.cells.items():
            if (occupied := before.occupied[cell]) != FALSE:
                model.clause([-picked, -occupied, -guard(Taken(cell)) if guard else FALSE])
        #: By limit: whether a piece is placed that counts toward it.
        self.added: dict[int, int] = {}
        if self.places == FALSE:
            return
        for index in before.limits.of_seat[self.seat]:
            _, suit, unit, _ = limit = before.limits.all[index]
            added = self.placed.within(unit)
            if suit is not None:
                added = model.both(added, self.suits[suit]) if unit else self.suits[suit]
            if added != FALSE:
                self.added[index] = added
                if (full := before.full(index)) != FALSE:
                    model.clause([-added, -full, -guard(limit) if guard and unit else FALSE])

    def _choose_retreat(self) -> None:
        """A stuck seat raids, or else takes a piece back, or else drops out."""
        model, before, seat = self.model, self.before, self.seat
        if (may_raid := reaches(before.streak[seat], self.rules.raid_after)) != FALSE:
            others = before.on_board(model, *(other for other in self.rules.seats if other != seat))
            self.raids = model.all_of([self.stalls, may_raid, others])
        retreats = model.both(self.stalls, -self.raids)
        self.takes_back = model.both(retreats, before.on_board(model, seat))
        self.drops_out = model.both(retreats, -self.takes_back)

        cells = [cell for cell, allowed in enumerate(self.liftable) if allowed != FALSE]
        self.lifts = [Pick(model, self.rules.geometry, cells, model.either(self.takes_back, self.raids))]
        while self.raids != FALSE and len(self.lifts) < self.rules.raid_size:
            self.lifts.append(Pick(model, self.rules.geometry, cells, model.literal()))
            self.lifts[-1].follow(self.lifts[-2])
            model.clause([-self.lifts[-1].happens, self.raids])
        for cell in cells:
            model.implies_all(-self.liftable[cell], [-pick.at(cell) for pick in self.lifts])
            # A raid of fewer pieces than its size takes all that there are.
            model.clause([-self.raids, self.lifts[-1].happens, -self.liftable[cell], *self._lifting(cell)])

    @cached_property
    def liftable(self) -> list[int]:
        """By cell: whether this move is a take-back or a raid that may lift the piece there."""
        model = self.model
        return [
            model.both_or(self.takes_back, own, model.all_of([self.raids, occupied, -own]))
            for own, occupied in zip(self.before.own[self.seat], self.before.occupied, strict=True)
        ]

    def _lifting(self, cell: int) -> list[int]:
        return [pick.at(cell) for pick in self.lifts]

    # Moves and literals

    def read(self, holds: Callable[[int], bool]) -> Move | None:
        """The move that a solution makes; None in an idle slot."""
        if holds(self.places):
            suit = self.suits.index(next(filter(holds, self.suits)))
            return placement(self.rules, self.placed.read(holds), suit)
        if cells := [pick.read(holds) for pick in self.lifts if holds(pick.happens)]:
            return raid(self.rules, cells) if holds(self.raids) else take_back(self.rules, cells[0])
        return next((move for move, made in self._forced().items() if holds(made)), None)

    def making(self, move: Move) -> list[int]:
        """Literals that all hold just when this move, which is legal, is made."""
        if move.kind == "place":
            return [self.placed.at(move.cells[0]), self.suits[move.suit]]
        if not move.cells:
            return [self._forced()[move]]
        return [pick.at(cell) for pick, cell in zip(self.lifts, move.cells, strict=False)]

    def making_if_legal(self, move: Move) -> int:
        """Whether this move is made or is not legal. The seat always has a move for which this holds."""
        model = self.model
        if move.kind == "place":
            blocks = self.before.blocks(self.seat, move.cells[0], move.suit)
            return model.any_of([model.all_of(self.making(move)), -self._ready, *blocks])
        if not move.cells or not self.lifts:
            return TRUE
        unable = [-self.liftable[cell] for cell in move.cells]
        unable.append(-self.raids if move.kind == "raid" else -self.takes_back)
        return model.any_of([model.all_of(map(self.lifts_at, move.cells)), *unable])

    def lifts_at(self, cell: int) -> int:
        """Whether a take-back or a raid lifts the piece on this cell."""
        return self.model.any_of(self._lifting(cell))

    def names(self) -> Iterator[tuple[int, str]]:
        """The literals that tell one move from another, with what they stand for."""
        name = self.rules.geometry.name
        yield from ((picked, f"places on {name(cell)}") for cell, picked in self.placed.cells.items())
        yield from zip(self.suits, (f"places {suit}" for suit in self.rules.suits), strict=False)
        for number, pick in enumerate(self.lifts, 1):
            yield from (
                (picked, f"lifts {name(cell)} as piece {number}") for cell, picked in pick.cells.items()
            )
        yield from ((made, f"plays {move}") for move, made in self._forced().items())
        yield self.raids, "raids"

    def _forced(self) -> dict[Move, int]:
        return {PASS: self.passes, OUT: self.drops_out, CLEAR: self.clears}
