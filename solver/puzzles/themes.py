"""What makes a puzzle worth solving. Each theme is a fact about the key or the main line."""

from collections.abc import Callable, Iterator
from typing import Literal

from ...game.geometry import union
from ...game.moves import CLEAR, FORCED, PASS, Move
from ..facts.tactics import winning_cells
from .node import PuzzleNode, Variation
from .tries import threat_of, waits_on_defence

Theme = Literal["double-threat", "waiting-move", "opened-line", "revival", "raid"]


def themes_of(node: PuzzleNode, line: Variation) -> tuple[Theme, ...]:
    """The themes of a puzzle whose main line this is."""
    return tuple(theme for theme, shows in THEMES.items() if shows(node, line))


def _plies(node: PuzzleNode, line: Variation) -> Iterator[tuple[PuzzleNode, Move, PuzzleNode]]:
    for move in line:
        before, node = node, node.after(move)
        yield before, move, node


def _double_threat(node: PuzzleNode, line: Variation) -> bool:
    """The side moves, a defender is next, and the player could win by a placement on either of two cells."""
    return node.question.goal == "win" and any(
        union(winning_cells(after.position, node.question.player)).bit_count() > 1
        for before, move, after in _plies(node, line)
        if move not in FORCED and not before.is_defence and after.is_defence and after.is_open
    )


def _waiting_move(node: PuzzleNode, line: Variation) -> bool:
    """Standing still would do as well as the key, or the key works only because the defence must move."""
    after = node.after(line[0])
    is_zugzwang = waits_on_defence(after) and threat_of(after) is None
    return node.position.has_choice and (is_zugzwang or node.after(PASS).holds())


def _opened_line(node: PuzzleNode, line: Variation) -> bool:
    """A seat's clearing opens a cell to the piece that the player then has there in its winning line."""
    end, player = node.after(*line).position, node.question.player
    won = end.ending.line if node.question.goal == "win" else 0
    return any(
        won & same & now & ~was
        for before, move, after in _plies(node, line)
        if move == CLEAR
        for same, was, now in zip(
            end.suit_cells, before.position.open_cells(player), after.position.open_cells(player), strict=True
        )
    )


def _revival(node: PuzzleNode, line: Variation) -> bool:
    """A doomed seat is revived."""
    return any(before.position.doomed & after.position.revived for before, _, after in _plies(node, line))


def _raid(node: PuzzleNode, line: Variation) -> bool:
    """A seat of the side raids."""
    return any(move.kind == "raid" and not before.is_defence for before, move, _ in _plies(node, line))


THEMES: dict[Theme, Callable[[PuzzleNode, Variation], bool]] = {
    "double-threat": _double_threat,
    "waiting-move": _waiting_move,
    "opened-line": _opened_line,
    "revival": _revival,
    "raid": _raid,
}
