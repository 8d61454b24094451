"""Why a goal cannot be reached even if everyone helps, where no static fact says so."""

from collections.abc import Iterator
from contextlib import suppress

from ...game.errors import Refused
from ...game.geometry import cells_of
from ...game.message import Message
from ...game.position import Position
from ...game.properties import Property
from ...game.question import Question
from ...game.reasons import cores, seats
from ..answer import Reason
from ..budget import Budget, Undecided
from ..engine import Engine
from ..facts.bounds import turns_before, turns_left
from ..facts.empty_hand import counting_bound
from ..facts.line_reasons import line_reasons

#: With more rivals than this, each gets one sentence.
FEW_RIVALS = 2
#: How far ahead a win that ends the game is looked for.
ROUNDS = 4


def ends_first(position: Position, question: Question, engine: Engine, budget: Budget) -> tuple[Reason, ...]:
    """For a seat that cannot be put out: the win that is soon to end the game whatever is played, if any."""
    if question.goal != "eliminated":
        return ()
    # The last seat could win by the player's own dropping out, a turn too late to count.
    end, rounds = position, min(turns_left(question) + position.rules.has(Property.ONLY_PLACING_WINS), ROUNDS)
    for _ in range(rounds * position.rules.players):
        if move := next(end.generate_moves(), None):  # any one line shows which seat it would have to be
            end = end.after(move)
    with suppress(Undecided, Refused):
        if winner := end.winner:
            turns = turns_before(position, winner, question.player, rounds)
            is_sure = Question("win", winner, frozenset(), turns)
            if engine.holds(position, is_sure, budget.part(budget.remaining / 4)):
                ending = Message(cores.WINS_FIRST, seat=winner)
                return Reason(cores.ALWAYS, ending=ending), *_holdings(position, winner)
    return ()


def cooperative_reasons(position: Position, question: Question, budget: Budget) -> tuple[Reason, ...]:
    """What happens instead, how the player stands, and a core of facts; nothing if time is short."""
    with suppress(Undecided, Refused):
        budget.check()
        from .cores import find_core

        core = find_core(position, question, budget)
        told = standing(position, question)
        if question.goal == "eliminated" and core.names_ending:
            told = iter(())
        elif (
            question.goal == "eliminated" and core.may_be_doomed and position.can_be_revived(question.player)
        ):
            told = _revival(position, question, budget)
        return core.conclusion, *told, *core.facts
    return ()


def standing(position: Position, question: Question) -> Iterator[Reason]:
    """The player's lines where they matter, and else its pieces and placements."""
    if question.goal == "win" and position.rules.has(Property.LINE_WINS | Property.HANDS_SHRINK):
        yield from line_reasons(position, question.player, turns_left(question))
    else:
        yield from _holdings(position, question.player)


def _holdings(position: Position, seat: int) -> Iterator[Reason]:
    own, placements = position.cells(seat), sum(cells.bit_count() for cells in position.open_cells(seat))
    hand, down = position.hand(seat), own.bit_count()
    yield Reason(seats.HOLDINGS, cells_of(own), seat=seat, hand=hand, down=down, placements=placements)


def _revival(position: Position, question: Question, budget: Budget) -> Iterator[Reason]:
    """A doomed seat that can be revived is out only once it is cleared, or another seat ends the game."""
    seat = question.player
    yield Reason(seats.REVIVABLE, seat=seat)
    rivals = position.rivals(seat)
    for rival in rivals:
        budget.check()
        turns = None if question.within is None else turns_before(position, rival, seat, question.within + 1)
        if turns != 0 and (facts := counting_bound(position, Question("win", rival, question.side, turns))):
            yield Reason(seats.RIVAL_CANNOT_WIN, facts[0].cells, rival=rival, fact=facts[0])
            if len(rivals) <= FEW_RIVALS:
                yield from facts[1:]
