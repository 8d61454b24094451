"""The specialist for long games of emptying the hand: bounds for a no, and guided searches for a strategy."""

from collections.abc import Container, Iterator, Mapping
from contextlib import suppress

from ....game.moves import Move
from ....game.position import Position
from ....game.properties import Property
from ....game.question import Question
from ....game.reasons import pasture
from ...answer import Answer, Reason
from ...budget import Budget, Undecided
from ...facts.empty_hand import (
    SMALL,
    SOON,
    counting_bound,
    is_about_emptying,
    is_about_hands,
    needs_long_line,
)
from ...facts.last_piece import LAST_PIECE, keeps_its_last_piece
from ..specialist import Specialist
from .beam import HASTY_WIDTHS, WIDTHS, Beam
from .forcing import Forcing
from .packing import no_packing, win_by_packing
from .waypoints import Waypoints

#: Each try at a strategy: its widest beam, and about how many lines the strategy may have.
EFFORTS = ((4, 100), (6, 2_000), (16, 20_000), (48, 20_000))
#: A seat is well ahead if it holds no more than this share of its pieces.
AHEAD = 1 / 3


class EmptyHandEngine(Specialist):
    """Counts first, and then the searches."""

    name = "empty-hand"

    def __init__(self) -> None:
        self._waypoints = Waypoints()

    def holds(self, position: Position, question: Question, budget: Budget) -> bool:
        """A bare yes needs no short line, so an earlier line or a hasty search may give it."""
        if needs_long_line(position, question) and _applies(position, question):
            if self._waypoints.serves(position, question):
                return True
            line = Beam(question, HASTY_WIDTHS[-1], budget).search(position, hasty=True)
            if line and question.turns_taken(position, line):
                self._waypoints.add(position, question, line)
                return True
        return super().holds(position, question, budget)

    def takes(self, position: Position, question: Question) -> bool:
        return is_about_hands(position, question)

    def decide_open(self, position: Position, question: Question, budget: Budget) -> Answer:
        if reasons := _counts(position, question) or no_packing(position, question, budget):
            return Answer("no", self.name, ruled_out=question.within, reasons=reasons)
        with suppress(Undecided):
            if line := find_helped_line(position, question, budget):
                return Answer("yes", self.name, line)
            for aim, forcing in _strategies(position, question, (True, False), budget):
                line = forcing.variation(position)
                if aim == question:
                    return Answer("yes", self.name, line)
                kind = pasture.RIVAL_FORCES if aim.goal == "win" else pasture.FORCED_OUT
                reason = Reason(kind, seat=aim.player, turns=aim.turns_taken(position, line) or 0)
                defence = None if position.turn in question.side else line[0]
                return Answer("no", self.name, (), question.within, (reason,), defence=defence)
        return Answer("unknown", self.name)


def find_strategy(
    position: Position, question: Question, succeeds: bool, budget: Budget
) -> Mapping[Position, Move] | None:
    """For a proof: the moves by which the engine came to a yes or a no, if it did. Raises Undecided."""
    found = _strategies(position, question, (succeeds,), budget)
    return next((forcing.moves for _, forcing in found), None)


def find_helped_line(position: Position, question: Question, budget: Budget) -> tuple[Move, ...] | None:
    """Where everyone helps, a variation to the goal. None proves nothing. Raises Undecided."""
    if not _applies(position, question) or not question.is_cooperative(position):
        return None
    if position.rules.has(Property.PIECES_STAY):
        return win_by_packing(position, question, budget)
    widest = EFFORTS[2][0] if question.goal == "eliminated" and _is_near(position, question) else WIDTHS[-1]
    line = Beam(question, widest, budget).search(position)
    if line and question.goal == "win" and (turns := question.turns_taken(position, line)):
        with suppress(Undecided):
            sooner = Beam(question.bounded(turns - 1), WIDTHS[0], budget.part(budget.remaining / 2))
            return sooner.search(position) or line
    return line


def _is_near(position: Position, question: Question) -> bool:
    """Whether the exact engines should not be kept waiting."""
    return position.rules.geometry.size <= SMALL or (question.within is not None and question.within <= SOON)


def _counts(position: Position, question: Question) -> tuple[Reason, ...] | None:
    if keeps_its_last_piece(position, question):
        return tuple(LAST_PIECE.reasons(position, question, True))
    return counting_bound(position, question)


def _applies(position: Position, question: Question) -> bool:
    """Whether it is about emptying a hand or putting a retreating seat out, and no count says no."""
    return (
        (is_about_emptying(position, question) or position.rules.has(Property.STUCK_RETREATS))
        and question.settled(position) is None
        and not _counts(position, question)
    )


def _strategies(
    position: Position, question: Question, verdicts: Container[bool], budget: Budget
) -> Iterator[tuple[Question, Forcing]]:
    """Strategies that show one of these verdicts, each with the question to which it is a yes.

    A no to a win is shown by the other seats' forcing a win for one that is well ahead, or the player out.
    """
    if question.is_cooperative(position):
        return
    aims = [question] if True in verdicts else []
    if False in verdicts and question.goal == "win":
        others = frozenset(position.rules.seats) - question.side
        ahead = (s for s in others - {question.player} if position.hand(s) <= AHEAD * position.rules.pieces)
        aims += [Question("win", seat, others) for seat in sorted(sorted(ahead), key=position.hand)]
        aims.append(Question("eliminated", question.player, others))
    builders = {aim: Forcing(budget) for aim in aims if _applies(position, aim)}
    for widest, lines in EFFORTS[: 1 if _is_near(position, question) else None]:
        yield from ((aim, each) for aim, each in builders.items() if each.wins(position, aim, widest, lines))
