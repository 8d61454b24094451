"""An answer is a value: yes, no or unknown, with its evidence."""

from dataclasses import dataclass
from typing import Literal

from ..game.message import Reason as Reason
from ..game.moves import Move

Verdict = Literal["yes", "no", "unknown"]


@dataclass(frozen=True)
class Answer:
    """The answer to a Question."""

    verdict: Verdict
    #: What answered.
    engine: str
    #: For a yes: legal moves, forced ones included, at whose end the goal holds within the bound.
    variation: tuple[Move, ...] = ()
    #: The goal is proved impossible within this many turns. It is what an unknown has to show.
    ruled_out: int | None = None
    #: Why, where the engine found that out on its way.
    reasons: tuple[Reason, ...] = ()
    #: For a yes, if it was asked for and proved: the fewest turns against the best defence.
    fewest: int | None = None
    #: For a no with an opponent to move: a move that keeps it a no, where the engine has one to hand.
    defence: Move | None = None


@dataclass(frozen=True)
class Value:
    """The seat that can force a win and the fewest turns that it needs; None for nobody."""

    winner: int | None
    turns: int | None


def value_rank(mover: int, value: Value | None) -> tuple[int, float]:
    """Sorts values for the mover: the fastest win, nobody, unknown, and then the slowest loss."""
    if value is None:
        return 2, 0
    if value.winner is None:
        return 1, 0
    turns = float("inf") if value.turns is None else value.turns
    return (0, turns) if value.winner == mover else (3, -turns)


@dataclass(frozen=True)
class Solution:
    """A position under optimal play."""

    #: None if it is unknown.
    value: Value | None
    engine: str
    #: None for a kingmaker, in a finished game, and if it is unknown.
    best: Move | None = None
    variation: tuple[Move, ...] = ()
    #: The mover cannot win or keep "nobody": each move hands some other seat a forced win.
    kingmaker: bool = False
    #: If asked for: the value after each move, None where it is unknown.
    moves: dict[Move, Value | None] | None = None
    #: No seat can force a win within this many turns.
    ruled_out: int | None = None
