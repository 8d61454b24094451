"""The compiled search with a limit on its nodes, for callers whose results must not depend on the clock."""

from ...game.position import Position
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

    def holds(self, position: Position, question: Question, budget: Budget) -> bool:
        scheduler = self.begin(position, question, budget, wants_moves=False)
        scheduler.run(budget, self.nodes)
        self.nodes -= scheduler.nodes + QUESTION_NODES
        if self.nodes <= 0 or budget.remaining <= 0:
            raise Undecided
        return scheduler.holds()
