"""Advice for emptying the player's hand.

A crowded board has room only where a piece has just left, and the next seat that can use that room
must. So the player is fed by the seat just before it, which does best to stand where the player
wants to go and to take that piece back, or to raid whatever closes such a slot.
"""

from ....game.geometry import cells_of
from ....game.position import Position
from ....game.properties import Property
from ...facts.empty_hand import finishes_first
from .bitboard import Bitboard
from .move_ordering import Cost, Heuristic, seats_until
from .slots import sample

#: What each of the player's pieces on the board is worth. It outweighs the box that the piece uses up.
PIECE = 12.0
#: What a box is worth if it has a slot that the player wants; and more if such a slot is nearly open,
#: is open, or is held by the feeder.
WANTED, NEARLY_OPEN, OPEN, FED = 3.0, 1.5, 0.5, 1.5
#: What it is worth that a slot is open to the player and to none of the seats that move before it.
RESERVED = 4.0
#: What it costs that a box is open to a rival.
RIVAL = 1.0
#: For a seat against the side: what its pieces cost, what a box is worth where it could soon be fed, and
#: what it costs that it will not have just one slot.
RESISTING_PIECE, FEEDABLE, UNFORCED = 6.0, 1.0, 6.0


class HelpedWin(Heuristic):
    """A rival, which should get stuck, is on its way to winning first; or anyone, if that clears a seat."""

    crowding = 0.7

    def cost(self, position: Position, kind: str) -> Cost:
        rules, player = position.rules, self.player
        waiting = seats_until(position, player)
        feeder = waiting[-1] if waiting else position.turn
        others = position.rivals(player)
        if rules.has(Property.STUCK_IS_DOOMED):
            rivals, held = others, 0
        else:
            halfway = (seat for seat in others if 2 * position.hand(seat) <= rules.pieces)
            rivals = [seat for seat in halfway if finishes_first(position, seat, player)]
            held = sum(map(position.hand, rivals))  # so that the cost does not leap when a seat becomes one

        def cost(bits: Bitboard) -> float:
            boxes, wanted, free = bits.slots.boxes, bits.wanted(player), bits.open(player)
            return RIVAL * (sum([boxes(bits.open(seat)) for seat in rivals]) - held) - (
                PIECE * bits.pieces(player).bit_count()
                + WANTED * boxes(wanted)
                + NEARLY_OPEN * boxes(wanted & bits.nearly_open())
                + OPEN * boxes(free)
                + FED * boxes(wanted & bits.pieces(feeder))
                + (RESERVED if free and bits.closed_to(waiting, free) else 0)
            )

        return cost

    def favoured(self, position: Position, bits: Bitboard) -> int:
        return bits.wanted(self.player)

    def prey(self, bits: Bitboard, targets: int, size: int) -> int:
        """The pieces that close a few slots that the player wants."""
        wanted, chosen = bits.wanted(self.player), 0
        for _ in range(size):
            aims = self.random.choice([wanted & targets, wanted]) or wanted
            for slot in cells_of(sample(self.random, aims, 1)):
                more = chosen | bits.blockers(self.player, slot) & targets
                chosen = more if more.bit_count() <= size else chosen
        return chosen


class ForcedWin(HelpedWin):
    """Some seats resist. The next of them is fed one slot a turn as well, so that it has no choice."""

    crowding = 1.5

    def cost(self, position: Position, kind: str) -> Cost:
        fed = super().cost(position, kind)
        ring = [*seats_until(position, position.turn), position.turn]
        seat = next((other for other in ring if other not in self.question.side), self.player)
        waiting = seats_until(position, seat)

        def cost(bits: Bitboard) -> float:
            free = bits.open(seat)
            room = free.bit_count()
            if len(waiting) == 1:
                room += -bool(usable & free) if (usable := bits.open(waiting[0])) else 1
            return (
                fed(bits)
                + RESISTING_PIECE * bits.pieces(seat).bit_count()
                - FEEDABLE * bits.slots.boxes(bits.wanted(seat) & bits.nearly_open())
                + UNFORCED * (room != 1 if len(waiting) < 2 else (room > 2) / 3)
            )

        return cost
