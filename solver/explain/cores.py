"""Why a cooperative goal cannot be reached: what comes first instead, and a minimised core of facts."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from ...encodings.facts import Fact, MustPlace, NeverStuck, Taken
from ...encodings.goals import GoalUnrolling, horizon
from ...encodings.limits import Limit
from ...game.geometry import cells_of, union
from ...game.message import Message
from ...game.position import Position
from ...game.properties import Property
from ...game.question import Question
from ...game.reasons import cores as said
from ..answer import Reason
from ..budget import Budget
from ..engines.sat.sat import SatModel
from ..engines.sat.sat_engine import deciding_turns
from ..facts.wording import named, stated

#: The effort spent on showing that a fact or an ending is not needed.
EFFORT = 0.1
#: The core is made smaller for at most this long.
SECONDS = 5.0


class Core(NamedTuple):
    """What holds in every line of play, and the pieces, limits and duties that are enough for that."""

    conclusion: Reason
    facts: tuple[Reason, ...]
    #: Whether the conclusion names what comes first, and does not just say that the time is too short.
    names_ending: bool
    #: Whether those facts leave the player open to being doomed when its time is up.
    may_be_doomed: bool


def find_core(position: Position, question: Question, budget: Budget) -> Core:
    """The core of a cooperative no. Raises Undecided, or Refused if no formula settles the question."""
    turns, player = deciding_turns(position, question, budget), question.player
    with SatModel(budget) as model:
        guards: defaultdict[Fact, int] = defaultdict(model.literal)
        unrolling = GoalUnrolling(model, position, question, guards.__getitem__)
        doomed = unrolling.state(unrolling.slots(turns)).doomed[player]
        # Facts about the other seats go first, so that those that stay are about the player if they can be.
        assumed = [guards[fact] for fact in sorted(guards, key=lambda fact: _concerns(fact, player))]
        is_last = turns == horizon(position, question)
        endings = (
            {} if is_last and question.goal == "win" else _needed(model, _endings(unrolling, turns), assumed)
        )
        otherwise = model.literal()
        model.implies_all(otherwise, [-ending for ending in endings.values()] or [unrolling.prospect(turns)])
        if model.solve([*assumed, otherwise]):
            raise AssertionError("the rules allow a line that was ruled out")
        model.budget = budget.part(min(SECONDS, budget.remaining / 2))
        core = set(model.small_core([*assumed, otherwise], EFFORT)) - {otherwise}
        model.budget = budget
        may_be_doomed = not endings and model.attempt([*core, doomed], EFFORT) is not False
    facts = [fact for fact, guard in guards.items() if guard in core]
    reasons = (
        *_taken(position, [fact for fact in facts if isinstance(fact, Taken)]),
        *_limits(position, [fact for fact in facts if isinstance(fact, Limit)]),
        *_duties(position, facts),
    )
    return Core(_conclusion(question, turns, list(endings)), reasons, bool(endings), may_be_doomed)


def _concerns(fact: Fact, player: int) -> bool:
    return isinstance(fact, Taken) or fact.seat in (player, None)


def _endings(unrolling: GoalUnrolling, turns: int) -> dict[Message, int]:
    """Each way in which the goal can have failed after so many turns, the least telling first."""
    model, rules, seat = unrolling.model, unrolling.position.rules, unrolling.question.player
    state = unrolling.state(unrolling.slots(turns))
    endings = {Message(said.NOBODY_WINS): model.both(state.over, -model.any_of(state.won.values()))}
    if unrolling.question.goal == "eliminated":
        endings[Message(said.EMPTIES_HAND, seat=seat)] = model.both(-state.holding[seat], -state.doomed[seat])
    else:
        out = model.both_or(state.doomed[seat], -state.can_be_revived(seat), state.gone[seat])
        endings[Message(said.OUT_FIRST, seat=seat)] = out
        if rules.has(Property.WIN_NEEDS_LINE):
            endings[Message(said.EMPTIES_WITHOUT_LINE, seat=seat)] = -state.holding[seat]
            endings[Message(said.LAST_LINE_BROKEN, seat=seat, turns=turns)] = -unrolling.has_means(state)
    return endings | {Message(said.WINS_FIRST, seat=other): won for other, won in state.won.items()}


def _needed(model: SatModel, endings: dict[Message, int], assumed: list[int]) -> dict[Message, int]:
    """As few of the endings as cover every line of play; none if some line has not come to any."""
    if model.solve([*assumed, *(-ending for ending in endings.values())]):
        return {}
    for spare in list(endings):
        fewer = {other: ending for other, ending in endings.items() if other != spare}
        if model.attempt([*assumed, *(-ending for ending in fewer.values())], EFFORT) is False:
            endings = fewer
    return endings


def _conclusion(question: Question, turns: int, endings: list[Message]) -> Reason:
    if len(endings) > 1:
        return Reason(said.ALWAYS_ONE_OF, endings=endings[::-1])
    if endings:
        return Reason(said.ALWAYS, ending=endings[0])
    if turns != question.within:
        kinds = said.NOT_IN_TURNS_LEFT
    else:
        kinds = said.NOT_WITHIN if turns else said.NOT_BEFORE_TURN
    return Reason(kinds[question.goal], seat=question.player, turns=turns)


def _taken(position: Position, facts: list[Taken]) -> Iterator[Reason]:
    rules = position.rules
    by_seat: defaultdict[int, list[int]] = defaultdict(list)
    for cell in sorted(fact.cell for fact in facts):
        piece = position.piece_at(cell)
        by_seat[piece.seat if piece else 0].append(cell)
    for seat, cells in sorted(by_seat.items()):
        yield Reason(said.HOLDS if seat else said.ONE_AT_A_TIME, cells, seat=seat, places=named(rules, cells))


def _limits(position: Position, facts: list[Limit]) -> Iterator[Reason]:
    alike: defaultdict[tuple[int, int, int], list[Limit]] = defaultdict(list)
    for limit in facts:
        alike[limit.seat or 0, -1 if limit.suit is None else limit.suit, limit.most].append(limit)
    for _, limits in sorted(alike.items()):
        cells = list(cells_of(union(limit.counted(position) for limit in limits)))
        clause = stated(position.rules, limits)
        if cells:
            yield Reason(said.COUNTING, cells, limit=clause, places=named(position.rules, cells))
        else:
            yield Reason(clause.kind, **clause.arguments)


def _duties(position: Position, facts: list[Fact]) -> Iterator[Reason]:
    rules = position.rules
    for seat in rules.seats:
        if turns := [fact.turn for fact in facts if isinstance(fact, NeverStuck) and fact.seat == seat]:
            yield Reason(said.NEVER_STUCK, seat=seat, turns=max(turns))
        if cells := sorted(fact.cell for fact in facts if isinstance(fact, MustPlace) and fact.seat == seat):
            yield Reason(said.MUST_PLACE, cells, seat=seat, places=named(rules, cells))
