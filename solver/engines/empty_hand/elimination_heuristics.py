"""Advice for putting a retreating player out: it must be stuck with one piece on the board, or none."""

from math import log2, sqrt

from ....game.position import Position
from .bitboard import Bitboard
from .move_ordering import Cost, Heuristic, seats_until
from .slots import sample

#: What each of the player's pieces on the board costs, and each seat that is gone.
PIECE, GONE = 4.0, 50.0
#: What a hole costs: a piece that a suit still needs before it is closed.
HOLE = 2.5
#: What it costs that a slot is open to the player and to none of the seats that move before it.
UNCLAIMED = 1.0
#: What the slots that another seat wants are worth, by the square root of their number.
WANTED = 0.7

#: What a seat's streak is worth, by the turns that it is from the end of a raid. The feeder's raid would
#: give the player a choice.
STREAK, FEEDER_STREAK = (9, 5, 2, 0, 0), (-4, -4, 0, 0, 0)
#: What it costs that the player will have many slots, by their logarithm, and that it will not have one.
ROOM, UNFORCED = 2.0, 8.0


class HelpedElimination(Heuristic):
    """The player helps. The others take its slots over, and close the board with few pieces."""

    crowding, patience = 2.0, 25

    def cost(self, position: Position, kind: str) -> Cost:
        player, waiting = self.player, seats_until(position, self.player)
        others, base = position.rivals(player), GONE * len(position.gone)

        def cost(bits: Bitboard) -> float:
            total = base + PIECE * bits.pieces(player).bit_count()
            if free := bits.open(player):
                # The open slots of a suit are where its free rows cross its free columns.
                total += HOLE * sum([sqrt((free & suit).bit_count()) for suit in bits.slots.of_suit])
                if bits.closed_to(waiting, free):
                    total += UNCLAIMED
            return total - WANTED * sum([sqrt(bits.wanted(seat).bit_count()) for seat in others])

        return cost

    def favoured(self, position: Position, bits: Bitboard) -> int:
        following = seats_until(position, position.turn) or [position.turn]
        return bits.open(self.player) or bits.wanted(following[0])

    def prey(self, bits: Bitboard, targets: int, size: int) -> int:
        return sample(self.random, targets & bits.pieces(self.player), size)


class ForcedElimination(HelpedElimination):
    """The player resists. It is fed one slot a turn, so it has no choice, while raids take more from it."""

    crowding, patience, tries = 3.0, 5, 8

    def cost(self, position: Position, kind: str) -> Cost:
        player, waiting = self.player, seats_until(position, self.player)
        streaks = dict(enumerate(position.streak, 1))
        streaks[position.turn] = (
            min(streaks[position.turn] + 1, position.rules.raid_after) if kind == "back" else 0
        )
        others = sorted(position.rivals(player), key=lambda seat: (player - seat) % len(streaks))
        raided = position.rules.raid_after + 1
        worth = {seat: FEEDER_STREAK if seat == others[0] else STREAK for seat in others}
        base = GONE * len(position.gone) - sum(
            [worth[seat][raided - streaks[seat]] for seat in others if seat not in waiting[:1]]
        )

        def cost(bits: Bitboard) -> float:
            own, free = bits.pieces(player).bit_count(), bits.open(player)
            room, aim = free.bit_count(), own > 1
            total = base + PIECE * own + ROOM * log2(1 + max(0, room - len(waiting) - aim))
            # One move ahead: the next seat fills a slot and loses its streak, or is stuck and frees some.
            for seat in waiting[:1]:
                if usable := bits.open(seat):
                    room -= bool(usable & free)
                else:
                    total -= worth[seat][raided - streaks[seat] - 1]
                    room += position.rules.raid_size if streaks[seat] == position.rules.raid_after else 1
            is_unforced = room != aim if len(waiting) < 2 else len(waiting) == 2 and room > aim + 1
            return total + UNFORCED if is_unforced else total

        return cost
