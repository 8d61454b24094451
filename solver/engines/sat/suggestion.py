"""A line of play for a solver to start from.

Left to itself, a solver guesses at late states and can take minutes to find any legal line on a full
board. From a legal one it needs only repairs. A suggestion never changes an answer.
"""

from collections.abc import Sequence
from itertools import islice
from random import Random

from ....encodings.aimed import AimedUnrolling
from ....game.moves import Move
from ....game.position import Position
from ....game.question import Asked, Question
from ....game.random_play import random_move
from .backend import Backend

#: Each move is the best of so many, drawn from the first so many legal ones.
DRAWN, LISTED = 6, 2_000


def suggest_line(
    model: Backend, unrolling: AimedUnrolling, turns: int, rng: Random, hint: Sequence[Move] = ()
) -> None:
    """Suggest the moves of the hint, and then random ones."""
    position, literals, hinted = unrolling.position, [], iter(hint)
    for slot in range(unrolling.slots(turns)):
        model.budget.check()
        if position.is_over:
            break
        if unrolling.seat_at(slot) == position.turn:
            move = next(hinted, None) or _likely_move(position, unrolling.question, rng)
            literals += unrolling.ply(slot).making(move)
            position = position.after(move)
    model.suggest(literals)


def _likely_move(position: Position, question: Asked, rng: Random) -> Move:
    """Where there is a player, a move that tends to spare it, or to crowd it if the mover wants it out."""
    if not isinstance(question, Question):
        return random_move(position, rng)

    def room(move: Move) -> int:
        return sum(cells.bit_count() for cells in position.after(move).open_cells(question.player))

    moves = list(islice(position.generate_moves(), LISTED))
    crowds = question.goal == "eliminated" and position.turn in question.side
    return (min if crowds else max)(rng.sample(moves, min(DRAWN, len(moves))), key=room)
