"""A strategy for a question of `reach`. No fact knows a condition, so each line is played to its end."""

from collections.abc import Callable
from itertools import chain

from ....game.moves import Move
from ....game.position import Position
from ....game.reach import Reach
from ...analysis.reach import reach
from ...answer import Answer
from ...budget import POSITION_BYTES, Budget, Undecided
from ...engines.reach_graph import ReachGraph
from ..check.leaves import State, is_own_turn
from .strategy_builder import Strategy

#: Gives a move that keeps the verdict, where one of the strategy's seats has a choice. Raises Undecided.
Policy = Callable[[Position, Reach], Move]


def build_reach_strategy(
    position: Position, question: Reach, answer: Answer, budget: Budget, gives_way: Callable[[int], bool]
) -> Strategy:
    """Raises Undecided past the budget, or once it `gives_way` to other evidence."""
    if answer.verdict == "unknown":
        raise Undecided
    succeeds = answer.verdict == "yes"
    if succeeds:  # the tightest bound makes the smallest strategy, and keeps it out of loops
        fewest = reach(position, question, "auto", budget.part(budget.remaining / 2), fewest=True).fewest
        question = question.bounded(question.within if fewest is None else fewest)
        if question.within is None and position.rules.can_repeat:
            raise Undecided
    policy = (
        _by_graph(position, question, budget) if answer.engine == "graph" else _by_asking(succeeds, budget)
    )
    strategy, count = Strategy(succeeds, (position, question)), 0
    todo = [(position, question)] if question.settled(position) is None else []
    while todo:
        position, question = state = todo.pop()
        if state in strategy.moves:
            continue
        has_choice = is_own_turn(position, question, succeeds) and position.has_choice
        moves = [policy(position, question)] if has_choice else position.generate_moves()
        branches: dict[Move, State | None] = {}
        strategy.moves[state], rest = branches, question.after_turn(position.turn)
        for move in moves:
            if gives_way(count := count + 1):
                raise Undecided
            budget.check(count * POSITION_BYTES)
            after = position.after(move)
            branches[move] = None
            if rest.settled(after) is None:
                branches[move] = after, rest
                todo.append((after, rest))
    return strategy


def _by_graph(position: Position, question: Reach, budget: Budget) -> Policy:
    graph = ReachGraph(position, question)
    if graph.decide(budget).verdict == "unknown":
        raise Undecided
    return graph.best_move


def _by_asking(succeeds: bool, budget: Budget) -> Policy:
    #: By seat, the defence that held last. The tries at one position mostly fail alike.
    latest: dict[int, Move] = {}

    def decided(position: Position, question: Reach) -> Answer:
        answer = reach(position, question, "auto", budget)
        if answer.verdict == "unknown":
            raise Undecided
        return answer

    def choose(position: Position, question: Reach) -> Move:
        if succeeds:
            return decided(position, question).variation[0]
        known = [move for move in [latest.get(position.turn)] if move and position.is_legal(move)]
        rest, moves = question.after_turn(position.turn), chain(known, position.generate_moves())
        latest[position.turn] = next(m for m in moves if decided(position.after(m), rest).verdict == "no")
        return latest[position.turn]

    return choose
