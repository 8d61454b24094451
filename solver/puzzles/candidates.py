"""Where puzzles are looked for: the positions of seeded games, each once however it is turned."""

from collections.abc import Hashable, Sequence
from itertools import accumulate
from random import Random
from typing import NamedTuple

from ...game.moves import Move
from ...game.position import Position
from ...game.symmetry import symmetries
from ..budget import Budget
from ..table.chance import random_move
from ..table.greedy import greedy_move

#: The shares of greedy moves in a game. Random play scatters pieces, and greedy play makes threats.
GREED = (0.0, 0.3, 0.6, 0.9)


class Game(NamedTuple):
    """Positions from the empty board on, and the moves between them."""

    positions: list[Position]
    moves: list[Move]


def play_game(start: Position, opening: Sequence[Move], rng: Random, budget: Budget) -> Game:
    """A game that begins with these moves. One that can be endless is cut short."""
    positions, moves = list(accumulate(opening, Position.after, initial=start)), list(opening)
    greed, met = rng.choice(GREED), set(positions)
    most_plies = 4 * (start.rules.geometry.size + start.rules.players)
    while not (position := positions[-1]).is_over and len(moves) < most_plies:
        budget.check()
        moves.append(greedy_move(position, rng) if rng.random() < greed else random_move(position, rng))
        positions.append(position.after(moves[-1]))
        if positions[-1] in met:
            break
        met.add(positions[-1])
    return Game(positions, moves)


def likeness(position: Position) -> frozenset[Hashable]:
    """What a position shares with its mirror images and rotations, under any names of suits and seats."""
    rules = position.rules
    seats = [seat for seat in rules.seats if seat not in position.gone]
    order = sorted(seats, key=lambda seat: (seat < position.turn, seat))
    standing = tuple((position.status(s), s in position.spent, position.streak[s - 1]) for s in order)
    pieces = position.pieces()
    images = set()
    for places in symmetries(rules):
        suits: dict[int, int] = {}
        board = sorted((places[cell], piece) for cell, piece in pieces.items())
        named = [
            (cell, order.index(seat), suits.setdefault(suit, len(suits))) for cell, (seat, suit) in board
        ]
        images.add((standing, tuple(named)))
    return frozenset(images)
