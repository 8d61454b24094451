"""What a move did to one seat's pieces and standing, in a clause."""

from ..game.message import N_, Message
from ..game.moves import Move
from ..game.position import Position

_DEPARTURES = {
    "clear": N_("{seat:seat}'s pieces are cleared, and it is out of the game"),
    "back": N_("{seat:seat} takes back its last piece, and is out of the game"),
    "out": N_("{seat:seat} has no open cell and no piece to take back, and is out of the game"),
}


def fate(before: Position, move: Move, after: Position, seat: int) -> Message | None:
    """None unless the seat was raided, doomed, revived or put out."""
    if move.kind == "raid" and (lost := before.cells(seat) & ~after.cells(seat)):
        kind = N_("{rival:seat} raids {seat:seat}'s {places:piece|pieces} on {places:and}")
        return Message(kind, rival=before.turn, seat=seat, places=before.rules.geometry.names(lost))
    if seat in after.doomed - before.doomed:
        return Message("{seat:seat} has no open cell, and is doomed", seat=seat)
    if seat in after.revived - before.revived:
        return Message("{rival:seat} drops out, which revives {seat:seat}", rival=before.turn, seat=seat)
    if seat in after.gone - before.gone:
        return Message(_DEPARTURES[move.kind], seat=seat)
    return None
