"""What a variation leads to, as cells of its first position and a sentence: why a yes is true."""

from collections.abc import Sequence
from itertools import accumulate
from typing import NamedTuple

from ..game.message import N_, Message
from ..game.moves import Move
from ..game.position import Position
from ..solver.facts.wording import line_name
from ..solver.players.open_lines import open_lines
from .language import ENGLISH, Voice


class Outcome(NamedTuple):
    """The line that a seat completes, or the cells that are open to a seat that drops out."""

    seat: int
    cells: int
    #: A clause about the cells.
    words: str
    #: For a line that is not open at first: the move after which it is open for good, from 1.
    opens_at: int | None = None


def outcome(position: Position, variation: Sequence[Move], voice: Voice = ENGLISH) -> Outcome | None:
    """What the last move brings about, if it completes a line or puts a seat out."""
    if not variation:
        return None
    positions = list(accumulate(variation, Position.after, initial=position))
    before, end = positions[-2:]
    if end.winner and end.ending.line:
        return _line(positions, end.winner, end.ending.line, voice)
    put_out = (seat for seat in position.rules.seats if before.in_play(seat) and not end.in_play(seat))
    if (seat := next(put_out, None)) and (cells := position.placeable(seat)):
        kind = N_("open to {seat:seat} now; at move {number} it has no cell, and drops out")
        return Outcome(seat, cells, voice.say(kind, seat=seat, number=len(variation)))
    return None


def _line(positions: list[Position], seat: int, line: int, voice: Voice) -> Outcome:
    rules = positions[0].rules
    kind = N_("{seat:seat}'s shape {cells}") if rules.shapes else N_("{seat:seat}'s line {cells}")
    name = Message(kind, seat=seat, cells=line_name(rules, line))
    if line in open_lines(positions[0], seat):
        return Outcome(seat, line, voice.say("{line}, which is open", line=name))
    ply = next(i for i in reversed(range(len(positions) - 1)) if line not in open_lines(positions[i], seat))
    before = positions[ply]
    if before.in_play(seat):  # only pieces that leave the board can open a line
        kind, cause = N_("{line} opens at move {number}, when {seat:seat} is cleared"), before.turn
    else:
        kind, cause = N_("{line} opens at move {number}, when {seat:seat} is revived"), seat
    return Outcome(seat, line, voice.say(kind, line=name, number=ply + 1, seat=cause), ply + 1)
