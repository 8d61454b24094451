"""The legal moves, as the solutions of one ply."""

from ...encodings.model import FALSE, TRUE
from ...encodings.ply import Ply
from ...encodings.state import State
from ...game.moves import Move
from ...game.position import Position
from .backend import Backend


def list_moves(model: Backend, position: Position) -> list[Move]:
    """The legal moves in the plain rules' order. Raises Undecided."""
    ply = Ply(model, State.of(position), position.turn)
    moves: list[Move] = []

    def note(holding: list[int]) -> bool:
        if move := ply.read({TRUE, *holding}.__contains__):
            moves.append(move)
        return True

    shown = {literal for literal, _ in ply.names()} | {pick.happens for pick in ply.lifts}
    shown -= {TRUE, FALSE}
    # A raid has tens of thousands of solutions. They come faster in small lots, by their first cell.
    for first in ply.lifts[0].cells.values() if ply.raids == TRUE else (TRUE,):
        model.each_solution(sorted(shown), note, [first])
    return sorted(moves)
