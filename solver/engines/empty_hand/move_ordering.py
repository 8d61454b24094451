"""Which moves of the side are worth trying, and how far their results are from the goal.

None of this bears on soundness: bad advice only means that nothing is found.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from itertools import islice
from random import Random

from ....game.geometry import cells_of
from ....game.moves import Move, raid
from ....game.position import Position
from ....game.properties import Property
from ....game.question import Question
from .bitboard import Bitboard
from .slots import sample

Cost = Callable[[Bitboard], float]


class Heuristic(ABC):
    """Advice on one question. The same calls get the same advice."""

    #: What a move costs for each better one from the same position, so that no position fills a beam.
    crowding: float
    #: An attempt is dropped after so many rounds without a gain.
    patience = 5
    #: The moves tried in each position, or more if the beam is far from full.
    tries = 5

    def __init__(self, question: Question, random: Random) -> None:
        self.question, self.player, self.random = question, question.player, random

    @abstractmethod
    def cost(self, position: Position, kind: str) -> Cost:
        """How far from the goal the boards are that the mover's moves, all of this kind, lead to."""

    @abstractmethod
    def favoured(self, position: Position, bits: Bitboard) -> int:
        """The slots where the mover may do best to place, or to take a piece back."""

    @abstractmethod
    def prey(self, bits: Bitboard, targets: int, size: int) -> int:
        """At most so many of the targets, for one raid."""

    def moves(self, position: Position, bits: Bitboard, count: int) -> list[Move]:
        """Some legal moves in an unfinished game: `count` at most."""
        rules, seat, slots = position.rules, position.turn, bits.slots

        def some(among: int) -> Iterator[int]:
            chosen = sample(self.random, among & self.favoured(position, bits), count // 2)
            chosen |= sample(self.random, among ^ chosen, count - chosen.bit_count())
            return cells_of(chosen)

        if position.in_play(seat) and (free := bits.open(seat)):
            return [slots.placements[slot] for slot in some(free)]
        if position.raid_targets():
            raids = dict.fromkeys(self._raid(bits, seat) for _ in range(count))
            return [raid(rules, (slots.places[slot][0] for slot in cells_of(lifted))) for lifted in raids]
        if rules.has(Property.STUCK_RETREATS) and (own := bits.pieces(seat)):
            return [slots.take_backs[slot] for slot in some(own)]
        return list(islice(position.generate_moves(), 1))

    def _raid(self, bits: Bitboard, seat: int) -> int:
        """The prey, and then any pieces, the player's last."""
        targets = bits.everyone.pieces ^ bits.pieces(seat)
        size = min(bits.slots.rules.raid_size, targets.bit_count())
        chosen = self.prey(bits, targets, size)
        for pool in (targets & ~bits.pieces(self.player), targets):
            chosen |= sample(self.random, pool & ~chosen, size - chosen.bit_count())
        return chosen


def seats_until(position: Position, seat: int) -> list[int]:
    """The seats that move after the seat to move and before this one does."""
    players = position.rules.players
    ring = ((position.turn + step) % players + 1 for step in range((seat - position.turn - 1) % players))
    return [other for other in ring if other not in position.gone]
