"""The form of an argument that settles a question without a tree of moves."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any

from ...game.position import Position
from ...game.question import Question
from ..answer import Reason
from ..budget import Budget


@dataclass(frozen=True)
class Argument:
    """A proof may end a line by naming an argument, with a certificate: any small JSON value but null.

    Once released, a name keeps its meaning: `check` may come to accept more, and never fewer true claims.
    """

    name: str
    #: What it shows: that the side brings the goal about in time, or that it cannot.
    succeeds: bool
    #: Whether the certificate shows that, in a position where the question is not settled. It is trusted,
    #: so it tests the properties that it needs and takes nothing for granted. On a malformed certificate
    #: it may raise TypeError, ValueError or LookupError. An argument that needs none is given True.
    check: Callable[[Position, Question, Any, Budget], bool]
    #: The argument in the game's words, for a certificate that checks. With none, the moves are told.
    reasons: Callable[[Position, Question, Any], Iterable[Reason]]
