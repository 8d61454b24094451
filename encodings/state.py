"""A position whose facts are literals."""

from copy import copy
from dataclasses import dataclass

from ..game.geometry import cells_of
from ..game.position import Position
from .limits import Limits, limits_of
from .model import FALSE, TRUE, Model, constant
from .tally import Tally, reaches, tally_of


@dataclass
class State:
    """What a move leaves unchanged is the same literal before and after it. Seats count from 1.

    A gone seat's tallies and its `spent` are not kept up, since nothing depends on them.
    """

    limits: Limits
    #: By seat and cell, by suit and cell, and by cell. A game without suits has no `suit`.
    own: dict[int, list[int]]
    suit: list[list[int]]
    occupied: list[int]
    #: How many pieces count toward each limit.
    tallies: list[Tally]
    #: By seat and limit: the seat's share of a tally that counts all seats, where it may be cleared.
    shares: dict[int, dict[int, Tally]]
    doomed: dict[int, int]
    revived: dict[int, int]
    gone: dict[int, int]
    spent: dict[int, int]
    won: dict[int, int]
    streak: dict[int, Tally]
    #: Whether each seat has a piece in its hand.
    holding: dict[int, int]
    #: With `stuck = "end"`, a game that is stuck is over only after the slot of the seat that cannot place.
    over: int
    #: The seats that a count shows not to be stuck. Only `Unrolling.moment` works them out.
    never_stuck: frozenset[int] = frozenset()

    @classmethod
    def of(cls, position: Position) -> "State":
        """A known position: every literal is TRUE or FALSE."""
        rules, limits = position.rules, limits_of(position.rules)

        def by_cell(cells: int) -> list[int]:
            return [constant(cells >> cell & 1) for cell in range(rules.geometry.size)]

        def by_seat(seats: frozenset[int]) -> dict[int, int]:
            return {seat: constant(seat in seats) for seat in rules.seats}

        counted = [limit.counted(position) for limit in limits.all]
        clears = rules.stuck == "eliminate"
        shared = [i for i, x in enumerate(limits.all) if x.seat is None and clears]
        return cls(
            limits,
            own={seat: by_cell(position.cells(seat)) for seat in rules.seats},
            suit=[by_cell(cells) for cells in position.suit_cells if rules.suits],
            occupied=by_cell(position.occupied),
            tallies=[tally_of(cells.bit_count()) for cells in counted],
            shares={
                seat: {i: tally_of((counted[i] & position.cells(seat)).bit_count()) for i in shared}
                for seat in rules.seats
            },
            doomed=by_seat(position.doomed),
            revived=by_seat(position.revived),
            gone=by_seat(position.gone),
            spent=by_seat(position.spent),
            won={seat: constant(seat == position.winner) for seat in rules.seats},
            streak={seat: tally_of(min(position.streak[seat - 1], rules.raid_after)) for seat in rules.seats},
            holding={seat: constant(position.hand(seat) > 0) for seat in rules.seats},
            over=constant(position.is_over),
        )

    def copy(self) -> "State":
        """A state whose entries can be replaced. A list of cells is shared, so replace it whole."""
        return State(**{key: copy(value) if key != "limits" else value for key, value in vars(self).items()})

    def full(self, limit: int) -> int:
        """Whether a limit is reached."""
        return reaches(self.tallies[limit], self.limits.all[limit].most)

    def blocks(self, seat: int, cell: int, suit: int) -> list[int]:
        """The seat may place this suit on this cell just when none of these holds."""
        if not self.limits.rules.playable >> cell & 1:
            return [TRUE]
        return [self.occupied[cell], *map(self.full, self.limits.closing(seat)[cell][suit])]

    def all_blocks(self, seat: int) -> dict[tuple[int, int], list[int]]:
        """`blocks` by cell and suit, but for those placements that are known to be closed."""
        full = {limit: self.full(limit) for limit in self.limits.of_seat[seat]}
        closing, found = self.limits.closing(seat), {}
        for cell in cells_of(self.limits.rules.playable):
            for suit, limits in enumerate(closing[cell]):
                blocks = [self.occupied[cell], *[full[limit] for limit in limits]]
                if TRUE not in blocks:
                    found[cell, suit] = blocks
        return found

    def on_board(self, model: Model, *seats: int) -> int:
        """Whether any of these seats, none of them cleared, has a piece on the board."""
        return model.any_of(reaches(self.tallies[i], 1) for seat in seats for i in self.limits.hands(seat))

    def can_be_revived(self, seat: int) -> int:
        """Whether another seat's dropping out would revive this one, were it doomed."""
        return FALSE if self.limits.rules.revival == "never" else -self.spent[seat]
