"""The compiled search with a limit on its nodes, for callers whose results must not depend on the clock."""

from ...game.position import Position
from ...game.properties import Property
from ...game.question import Question
from ..budget import Budget, Undecided
from ..engines.search.search_engine import SearchEngine

#: What posing a question counts as.
QUESTION_NODES = 500


class NodeLimitedEngine(SearchEngine):
    """`holds` raises Undecided once `nodes` are used up. On one thread, always at the same point."""

    def __init__(self, nodes: float) -> None:
        super().__init__()
        self.nodes = nodes
        #: All that have been used.
        self.spent = 0

    def holds(self, position: Position, question: Question, budget: Budget) -> bool:
        if _is_too_far(position, question):
            self._spend(0, budget)
            return False
        scheduler = self.begin(position, question, budget, wants_moves=False)
        scheduler.run(budget, self.nodes)
        self._spend(scheduler.nodes, budget)
        return scheduler.holds()

    def _spend(self, nodes: int, budget: Budget) -> None:
        self.nodes -= nodes + QUESTION_NODES
        self.spent += nodes + QUESTION_NODES
        if self.nodes <= 0 or budget.remaining <= 0:
            raise Undecided


def _is_too_far(position: Position, question: Question) -> bool:
    """Whether each line lacks more pieces than the seat has turns. That spares posing the question."""
    rules, own, turns = position.rules, position.cells(question.player), question.within
    if question.goal != "win" or turns is None or not rules.has(Property.WIN_NEEDS_LINE):
        return False
    return all((line & ~own).bit_count() > turns for line in rules.lines)
