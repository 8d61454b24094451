"""A sound puzzle, as the composer and the repairer give it."""

from dataclasses import dataclass, field

from ...game.message import Message
from ...game.moves import Move
from ...game.position import Position
from ...game.question import Question
from .grading import Difficulty, Effort, effort_of
from .node import PuzzleNode, Variation
from .point import point_of
from .solutions import best_line
from .themes import Theme, themes_of


@dataclass(frozen=True)
class Puzzle:
    """A sound puzzle."""

    position: Position
    #: For a composed one: the moves that reach its position from the empty board.
    moves: Variation
    question: Question
    key: Move
    difficulty: Difficulty
    themes: tuple[Theme, ...] = ()
    #: For a repaired one, which is a diagram and has no `moves`: what was changed, a clause each.
    messages: tuple[Message, ...] = ()
    #: Why the key works.
    point: Message | None = None
    #: What its grade rests on.
    effort: Effort = field(default=Effort(0, 0, 0, False), repr=False)

    @property
    def changes(self) -> tuple[str, ...]:
        """Its messages in English."""
        return tuple(message.text for message in self.messages)


def sound_puzzle(
    node: PuzzleNode, key: Move, moves: Variation = (), changes: tuple[Message, ...] = ()
) -> Puzzle:
    """The puzzle in a node with one key and no turn to spare. Raises Undecided."""
    position, question = node.position, node.question
    line, effort = best_line(node, key), effort_of(node, [key])
    themes, point = themes_of(node, line), point_of(position, question, line)
    return Puzzle(position, moves, question, key, effort.grade, themes, changes, point, effort)
