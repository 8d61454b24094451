"""The arguments that a proof may name. facts/argument.py says what one is."""

from typing import Any

from ....game.errors import HuandokuError
from ....game.position import Position
from ....game.question import Question
from ...budget import Budget
from ...facts.argument import Argument
from ...facts.hunt import HUNT
from ...facts.last_piece import LAST_PIECE
from ...facts.late_clears import LATE_CLEARS
from ...facts.mobility import IDLE_SUITS, ONE_ROUND
from ...facts.race import RACE
from ...facts.survival import SURVIVAL
from ...facts.threat_tree import THREAT_TREE
from ...facts.zone_defence import ZONE_DEFENCE

_ALL: list[Argument] = [
    # One a line, the cheapest first.
    IDLE_SUITS,
    ONE_ROUND,
    LAST_PIECE,
    RACE,
    LATE_CLEARS,
    SURVIVAL,
    HUNT,
    ZONE_DEFENCE,
    THREAT_TREE,
]

ARGUMENTS = {argument.name: argument for argument in _ALL}


def shows(
    argument: Argument, position: Position, question: Question, certificate: Any, budget: Budget
) -> bool:
    """Whether a certificate, which may be any JSON value, bears the argument out. Raises Undecided."""
    try:
        return argument.check(position, question, certificate, budget)
    except (TypeError, ValueError, LookupError, AttributeError, OverflowError, HuandokuError):
        return False
