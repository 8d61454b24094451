"""The moves that plainly aim at a puzzle's goal: those that a solver looks at first."""

from collections.abc import Iterator

from ...game.geometry import cell_set, union
from ...game.moves import Move
from ...game.position import Position
from ...game.question import Question
from ...game.threats import threats
from ..players.open_lines import open_lines


def is_aimed(position: Position, question: Question, move: Move) -> bool:
    """Whether a legal move meets the goal, works toward it, or takes a cell on which a defender would win."""
    after = position.after(move)
    if question.holds(after) or _parries(position, question, move):
        return True
    if question.goal == "win":
        return _builds(position, question, move)
    hunted = question.player
    if position.turn == hunted:
        return not after.placeable(hunted)
    loses_piece = after.hand(hunted) > position.hand(hunted)
    return loses_piece or bool(position.placeable(hunted) & ~after.placeable(hunted))


def aimed_moves(position: Position, question: Question, line: tuple[Move, ...]) -> Iterator[Move]:
    """Those of the side's moves in a line that are aimed."""
    for move in line:
        if position.turn in question.side and is_aimed(position, question, move):
            yield move
        position, question = position.after(move), question.after_turn(position.turn)


def _parries(position: Position, question: Question, move: Move) -> bool:
    defenders = (seat for seat in position.rules.seats if seat not in question.side)
    dangers = union(union(threats(position, seat)) for seat in defenders if position.in_play(seat))
    return move.kind == "place" and bool(dangers & cell_set(move.cells))


def _builds(position: Position, question: Question, move: Move) -> bool:
    """The player's placement empties its hand further, or is on a line that it can then finish in time."""
    player = question.player
    if position.turn != player or move.kind != "place":
        return False
    if position.rules.win != "line":
        return True
    after = position.after(move)
    return any(
        line & cell_set(move.cells) and (line & ~after.cells(player)).bit_count() < (question.within or 0)
        for line in open_lines(after, player)
    )
