"""Moves that fail: what each threatens, and which defence stops it.

As in chess problems, a move's threat is what the side could force if the defence stood still.
"""

from dataclasses import dataclass
from itertools import islice
from typing import Literal

from ...game.moves import FORCED, PASS, Move
from .node import PuzzleNode, Variation

#: How many of the ways to carry out a threat are named.
MOST_THREATS = 4


@dataclass(frozen=True)
class Failure:
    """A move of the side's after which the goal cannot be brought about in time."""

    move: Move
    #: refuted: it fails because of `reply`.
    #: guarded: it has a threat, but more defenders can stop that than are needed.
    #: idle: it fails even if the defenders who move next stand still.
    #: lost: it fails before a defender has anything but a forced move to make.
    kind: Literal["refuted", "guarded", "idle", "lost"]
    #: Legal moves after it, each of which keeps it failing. The last is a defender's.
    reply: Variation = ()
    #: The side's fastest ways to go on if the defence stood still. None if there is no threat.
    threat: Variation | None = None
    #: The moves of a refutation that the defence cannot do without, each after its seat.
    stops: tuple[tuple[int, Move], ...] = ()
    #: Every other move in place of the last of `reply` would let the goal through: a try in the strict sense.
    only: bool = False

    @property
    def refutation(self) -> Variation:
        """The moves up to the one that stops it, if one defence is what it fails to."""
        return self.reply if self.kind == "refuted" else ()


def examine(node: PuzzleNode, move: Move) -> Failure:
    """How a legal move fails, given that it does."""
    after = node.after(move)
    threat = threat_of(after)
    if line := sole_defence(after):
        defender = after.after(*line[:-1]).position.turn
        return Failure(move, "refuted", line, threat, ((defender, line[-1]),), True)
    if threat is None and not waits_on_defence(after):
        return Failure(move, "lost", _forced_replies(after))
    if threat is None:
        return Failure(move, "idle", _first_reply(after))
    line = _stopping_line(after)
    points = [after.after(*line[:ply]) for ply in range(len(line))]
    if not points[-1].after(PASS).holds():
        return Failure(move, "guarded", line, threat)
    stops = tuple(
        (at.position.turn, reply)
        for at, reply in zip(points, line, strict=True)
        if reply not in FORCED and at.after(PASS).holds()
    )
    only = points[-1].position.has_choice and bool(sole_defence(points[-1]))
    return Failure(move, "refuted", line, threat, stops, only)


def sole_defence(node: PuzzleNode) -> Variation:
    """In a node that fails: the moves up to the round's first choice, if a defender has one way out there."""
    line: list[Move] = []
    while node.is_open and len(line) <= node.position.rules.players:
        if node.position.has_choice:
            defences = list(islice(node.defences(), 2)) if node.is_defence else []
            return (*line, *defences) if len(defences) == 1 else ()
        line += node.position.generate_moves()
        node = node.after(line[-1])
    return ()


def waits_on_defence(node: PuzzleNode) -> bool:
    """Whether a defender has a move to think of before the side's next turn."""
    return _standing_still(node)[1]


def threat_of(node: PuzzleNode) -> Variation | None:
    """The side's fastest moves if the defence stood still; empty if the goal would come by itself."""
    still, stood = _standing_still(node)
    if not (stood and still.holds()):
        return None
    is_due = still.is_open and not still.is_defence
    return tuple(islice(still.fastest().working_moves(), MOST_THREATS)) if is_due else ()


def _standing_still(node: PuzzleNode) -> tuple[PuzzleNode, bool]:
    """The side's next turn if the defenders make only forced moves, and whether one left a move out."""
    stood, seats = False, set()
    while node.is_open and node.is_defence and node.position.turn not in seats:
        seats.add(node.position.turn)
        move = next(node.position.generate_moves())
        stood |= move not in FORCED
        node = node.after(move if move in FORCED else PASS)
    return node, stood


def _forced_replies(node: PuzzleNode) -> Variation:
    """The moves of the defenders who are next, where none of them has a move to think of."""
    line: list[Move] = []
    while node.is_open and node.is_defence and len(line) < node.position.rules.players:
        if (move := next(node.position.generate_moves())) not in FORCED:
            break
        line.append(move)
        node = node.after(move)
    return tuple(line)


def _first_reply(node: PuzzleNode) -> Variation:
    """The forced moves, and then a defence."""
    move = next(node.defences())
    return (move, *_first_reply(node.after(move))) if move in FORCED else (move,)


def _stopping_line(node: PuzzleNode) -> Variation:
    """Defences to a threat, up to the first after which the other defenders could stand still."""
    line: list[Move] = []
    while True:
        waiting = None
        for move in node.defences():
            if not _standing_still(node.after(move))[0].holds():
                return (*line, move)
            waiting = waiting or move
        assert waiting, "in a node that fails, the defence has a move that keeps it so"
        line.append(waiting)
        node = node.after(waiting)
