"""Can a side bring a condition about? Which method takes the question, and the fewest plies."""

from collections.abc import Callable
from contextlib import ExitStack, suppress
from dataclasses import replace
from typing import TYPE_CHECKING

from ...game.errors import Refused
from ...game.moves import Move
from ...game.position import Position
from ...game.properties import Property
from ...game.reach import Reach
from ..answer import Answer
from ..budget import Budget, Undecided
from ..engines.annealing import Annealer
from ..engines.reach_graph import ReachGraph
from ..portfolio import SPECIALISTS, check_engine

if TYPE_CHECKING:
    from ..engines.sat.bmc import Prover

#: Works on one question for as long as it is given, and goes on where it stopped when it is called again.
Method = Callable[[Budget], Answer]

#: Under `auto` the methods take turns. A turn is so many seconds at first, and grows with each round.
FIRST_SECONDS, GROWTH = 0.1, 2
#: The graph's first look, in positions. It is not timed, so a small question's answer is repeatable.
FIRST_POSITIONS = 400
#: The turn of the local search, and of the graph where the formula may settle the question, against SAT's.
ANNEALING_SHARE, GRAPH_SHARE = 3.0, 0.25
#: With --engine sat or cpsat, the steps of local search that find the solver a game to start from.
HINT_STEPS = 2_000
#: One depth in a search for the fewest plies gets this part of the time that is left, if that is so much.
PROBE_SHARE, LEAST_SECONDS = 1 / 3, 0.2


def reach(
    position: Position, question: Reach, engine: str, budget: Budget, *, fewest: bool = False
) -> Answer:
    """The plain rules replay every yes. With `fewest`, if there is time, it takes the fewest plies."""
    answer = _decide(position, question, engine, budget)
    if answer.verdict == "yes" and fewest and answer.fewest is None:
        return _quickest(position, question, answer, engine, budget)
    return answer if fewest else replace(answer, fewest=None)


def _decide(position: Position, question: Reach, engine: str, budget: Budget) -> Answer:
    check_engine(engine)
    if engine == "search":
        raise Refused("the search engine does not take conditions; use sat, cpsat or graph")
    settled = question.settled(position)
    if settled is not None and engine in ("auto", "rules"):
        return (
            Answer("yes", "rules", fewest=0) if settled else Answer("no", "rules", ruled_out=question.within)
        )
    if engine in SPECIALISTS:
        return Answer("unknown", engine)
    with ExitStack() as stack:
        if engine == "auto":
            answer = _take_turns(position, question, budget, stack)
        elif engine == "graph":
            answer = ReachGraph(position, question).decide(budget)
        else:
            hint = _hint(position, question, budget)
            answer = _by_formula(position, question, engine, lambda: hint, stack)(budget)
    if answer.verdict == "yes" and question.turns_taken(position, answer.variation) is None:
        raise AssertionError(f"the {answer.engine} engine gave a variation that does not reach the condition")
    return answer


def _hint(position: Position, question: Reach, budget: Budget) -> tuple[Move, ...]:
    if not question.is_cooperative(position) or question.settled(position) is not None:
        return ()
    annealer = Annealer(position, question)
    with suppress(Undecided):
        return annealer.run(budget.part(budget.remaining / 4), HINT_STEPS)
    return annealer.best


def _take_turns(position: Position, question: Reach, budget: Budget, stack: ExitStack) -> Answer:
    graph, annealer = ReachGraph(position, question), Annealer(position, question)
    if (answer := graph.decide(budget, FIRST_POSITIONS)).verdict != "unknown":
        return answer

    def anneal(share: Budget) -> Answer:
        with suppress(Undecided):
            return Answer("yes", annealer.name, annealer.run(share))
        return Answer("unknown", annealer.name)

    shares: dict[Method, float] = {}
    if question.is_cooperative(position):
        shares[anneal] = ANNEALING_SHARE
    if position.rules.has(Property.ENCODED):
        shares[_by_formula(position, question, "sat", lambda: annealer.best, stack)] = 1.0
    is_endless = question.within is None and position.rules.can_repeat
    shares[graph.decide] = 1.0 if is_endless else GRAPH_SHARE
    seconds, ruled_out = FIRST_SECONDS, answer.ruled_out
    while shares and budget.remaining > 0:
        for method, weight in list(shares.items()):
            share = budget.part(seconds * weight)
            if (answer := method(share)).verdict != "unknown":
                return answer
            if answer.ruled_out is not None:
                ruled_out = budget.progress.ruled_out = max(answer.ruled_out, ruled_out or 0)
            if share.remaining > 0:  # it has run out of memory
                del shares[method]
        if anneal in shares:  # a game that is not found soon is seldom found late
            shares[anneal] = max(GRAPH_SHARE, shares[anneal] * 0.7)
        seconds *= GROWTH
    return Answer("unknown", "auto", ruled_out=ruled_out)


def _by_formula(
    position: Position, question: Reach, engine: str, hint: Callable[[], tuple[Move, ...]], stack: ExitStack
) -> Method:
    """The solver is loaded, and the formula begun, at the first call."""
    provers: list[Prover] = []

    def decide(budget: Budget) -> Answer:
        from ..engines.sat.provers import open_prover

        if not provers:
            provers.append(open_prover(engine, position, question, budget))
            stack.enter_context(provers[0].model)
        provers[0].model.budget, provers[0].hint = budget, hint()
        return provers[0].decide()

    return decide


def _next_depth(too_few: int, enough: int, hard: set[int]) -> int:
    """The middle of the wider gap that lies below or above the depths that stayed unknown."""
    below, above = (too_few, min(hard, default=enough)), (max(hard, default=too_few), enough)
    low, high = max(below, above, key=lambda gap: gap[1] - gap[0])
    return (low + high) // 2 if high - low > 1 else min(hard)


def _quickest(position: Position, question: Reach, answer: Answer, engine: str, budget: Budget) -> Answer:
    """Bisect on the depth. Against opponents a variation is no bound, as another defence may last longer."""
    is_helped = question.is_cooperative(position)
    too_few = -1 if answer.ruled_out is None else answer.ruled_out
    enough = len(answer.variation) if is_helped else question.within
    hard: set[int] = set()
    while enough != too_few + 1:
        hard = {depth for depth in hard if too_few < depth < (enough or 0)}
        depth = _next_depth(too_few, enough, hard) if is_helped and enough else too_few + 1
        is_last_resort = not is_helped or depth in hard or enough == too_few + 2
        share = budget if is_last_resort else budget.part(budget.remaining * PROBE_SHARE)
        found = _decide(position, question.bounded(depth), engine, share)
        if found.verdict == "unknown":
            if is_last_resort or budget.remaining < LEAST_SECONDS:
                return replace(answer, ruled_out=too_few if too_few >= 0 else None)
            hard.add(depth)
        elif found.verdict == "no":
            too_few = depth
        elif found.fewest is not None:
            return found
        else:
            answer, enough = found, len(found.variation) if is_helped else depth
    if len(answer.variation) != enough:  # at the tightest bound, the defence that is shown is a longest one
        longest = _decide(position, question.bounded(enough), engine, budget)
        answer = longest if longest.verdict == "yes" else answer
    return replace(answer, fewest=enough, ruled_out=too_few if too_few >= 0 else None)
