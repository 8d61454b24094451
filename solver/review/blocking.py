"""Threats, and who can block them as the board stands."""

from dataclasses import replace

from ...game.geometry import cells_of, union
from ...game.moves import placement
from ...game.position import Position
from ...game.threats import threats


def winning_cells(position: Position, seat: int) -> int:
    """The cells on which a seat that is in play could win, were it to move."""
    return union(threats(position, seat)) if position.in_play(seat) else 0


def blockers(position: Position, seat: int) -> list[int]:
    """The seats that move before this one, and have a placement that leaves it no winning cell."""
    rules, near = position.rules, position.rules.playable
    for cell in cells_of(winning_cells(position, seat)):  # a piece closes only cells of its own units
        near &= union(unit.cells for unit in rules.geometry.units_at[cell])

    def can_block(rival: int) -> bool:
        turn = replace(position, turn=rival)
        moves = (placement(rules, cell, suit) for cell, suit in turn.spots(rival) if near >> cell & 1)
        return any(not winning_cells(turn.after(move), seat) for move in moves)

    waits = (seat - position.turn) % rules.players
    earlier = [rival for rival in rules.seats if (rival - position.turn) % rules.players < waits]
    return [rival for rival in earlier if position.in_play(rival) and can_block(rival)]
