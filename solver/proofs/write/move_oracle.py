"""The compiled search as a source of moves for a strategy. The checker takes none of them on trust."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import NamedTuple

from ....game.moves import Move
from ....game.position import Position
from ....game.question import Question
from ....game.rules import Rules
from ...bitboard.kernel_game import kernel_game
from ...budget import Budget
from ...engines.search import task_layout
from ...engines.search.attempts import Findings
from ...engines.search.ordering_weights import BLOCK, Ordering
from ...engines.search.task import Pass, SharedTable, Task
from ..check.leaves import is_own_turn
from .move_choice import Stage, stage_of

#: The search for one move may take so many nodes: first without a table, then with one.
FEW_NODES, MOST_NODES = 1_000, 100_000
#: How far each pass may stray from the best moves.
DISCREPANCIES = (0, 1, 2, 3, 5, 8, 1 << 20)
#: A strategy of so few moves, or found in so few nodes, is not worth a search for a smaller one.
SMALL_SIZE, SMALL_NODES = 100, 100
#: Past `TINY_SIZE`, `USUAL` earlier replies are tried. One may take `SLACK` times the nodes of a new one.
TINY_SIZE, USUAL, SLACK = 15, 3, 2
#: The search for a smaller strategy may take so many nodes for each of its moves or nodes, and so many at
#: most. A pass counts as `PASS_NODES` more.
EFFORT, MOST_EFFORT, PASS_NODES = 30, 5_000_000, 100
#: That search earns so many nodes for each move that it saves, and so many for each that it starts from.
MOVE_NODES, ALLOWANCE = 50, 3
#: Past this size other orderings are tried, with so many discrepancies and so many nodes in all at most.
LARGE_SIZE, MOST_DISCREPANCIES, MEASURING_NODES = 1_000, 2, 1_500_000
#: Those orderings: a weight, and what it is multiplied by.
VARIATIONS = (("room", 0), ("crowd", 0), ("crowd", 4))
#: From round to round, each gets so many times the nodes.
GROWTH = 4
#: The shortcuts that leave out moves, and never answer for a position without trying one.
NARROWING = task_layout.FORCED_REPLIES | task_layout.MIRRORS | task_layout.LIKE_SUITS
#: The most megabytes for its table, and the most of the memory that is left.
TABLE_MB, TABLE_SHARE = 40, 0.2


class _RootTask(Task):
    """The table remembers verdicts and not moves, so it is hidden while the root is looked at."""

    root_shortcuts = task_layout.ALL_SHORTCUTS
    _NO_TABLE = SharedTable(0)

    @property
    def size(self) -> int:
        """After a pass that its prover has won: the moves of the strategy, with the tries that it skipped."""
        return int(self._task.sizes[0])

    def _order(self, order: int) -> int:
        if order != task_layout.START:
            return super()._order(order)
        table, self._shared, self._task.shortcuts = self._shared, self._NO_TABLE, self.root_shortcuts
        result = super()._order(order)
        self._shared, self._task.shortcuts = table, task_layout.ALL_SHORTCUTS
        return result


class _Found(NamedTuple):
    """A pass that has borne the verdict out."""

    moves: list[Move]
    how: Pass
    #: The kernel's result: for a yes, the turns that the strategy takes.
    result: int
    #: The nodes of that pass alone, and the moves of its strategy. Neither counts what the table knew.
    nodes: int
    size: int


class MoveOracle:
    """It has a table of its own, filled by narrow searches, since those make the smallest strategies.

    A node of a strategy costs the plain rules a hundred times what it costs the kernel. So where a strategy
    is large, it pays to search many times over for a smaller one.
    """

    def __init__(self, rules: Rules, succeeds: bool, budget: Budget) -> None:
        self.succeeds, self.budget = succeeds, budget
        self._prover = task_layout.SIDE if succeeds else task_layout.REST
        self.table = SharedTable(min(TABLE_MB, budget.memory_bytes / 2**20 * TABLE_SHARE))
        #: By stage: the latest replies of a yes. The same ones to all the tries make lines meet again.
        #: A defence gains more by the lightest reply to each.
        self._usual: dict[Stage, list[_Found]] = defaultdict(list)
        #: By stage: the nodes that `_smallest` may take.
        self._measuring: dict[Stage, int] = defaultdict(lambda: MEASURING_NODES)
        #: How often each ordering has given the smallest strategy.
        self._wins: Counter[Ordering] = Counter()
        #: By stage: the nodes that `_lightened` has left.
        self._credit: dict[Stage, int] = {}
        self._quick, self._thorough = (
            _RootTask(kernel_game(rules), table, budget) for table in (SharedTable(0), self.table)
        )

    def moves(self, position: Position, question: Question, *, insist: bool) -> list[Move] | None:
        """Moves in a row that keep the verdict; None unless a narrow search finds them soon.

        Where the search has the verdict without trying a move, there are none unless the caller insists.
        """
        findings, usual = Findings(position, question, 0), self._usual[stage_of(position)]
        self._quick.root_shortcuts = NARROWING if insist else task_layout.ALL_SHORTCUTS
        # A look-up in the table cuts the row of moves short, so a small search does better without it.
        found = self._first(self._quick, position, question, self._passes(findings), FEW_NODES)
        if found and found.size <= TINY_SIZE:
            return found.moves
        for reply in usual:
            if self._serves(position, question, reply, found):
                usual.sort(key=lambda other: other is not reply)
                return reply.moves
        is_measured = found is not None
        if not found:
            self._thorough.root_shortcuts = NARROWING if insist else task_layout.ALL_SHORTCUTS
            found = self._first(self._thorough, position, question, self._passes(findings), MOST_NODES)
        if found and self.succeeds:
            found = self._shortened(position, question, found)
        needs_table = position.rules.can_repeat or question.is_duel(position)  # lines meet again and again
        if not needs_table and (not is_measured or (found and found.size > LARGE_SIZE)):
            found = self._smallest(findings, found) or found
        if not found:
            return None
        found = self._lightened(position, question, found)
        if self.succeeds and found.moves:
            usual[:] = [found, *usual][:USUAL]
        return found.moves

    def _serves(self, position: Position, question: Question, reply: _Found, found: _Found | None) -> bool:
        """Whether moves that won against another try win here too, at about the same cost."""
        how = reply.how._replace(left=min(Findings(position, question, 0).left, (found or reply).result))
        for move in reply.moves:
            if not is_own_turn(position, question, self.succeeds) or not position.is_legal(move):
                return False
            position, how = position.after(move), _after_turn(how, position, question)
            if how.left < 0:
                return False
        task = self._quick if found else self._thorough
        task.root_shortcuts = task_layout.ALL_SHORTCUTS
        most_nodes = SLACK * (found.nodes if found else max(reply.nodes, FEW_NODES))
        served = self._first(task, position, question, [how], most_nodes)
        return served is not None and served.nodes <= most_nodes

    def _first(
        self, task: _RootTask, position: Position, question: Question, passes: Iterable[Pass], most_nodes: int
    ) -> _Found | None:
        """The first of some passes to bear the verdict out, within so many nodes for them all."""
        task.pose(position, task_layout.ALL_SHORTCUTS)
        task.aim(question)
        for how in passes:
            before = task.nodes
            result = task.finish(task.search(how), self.budget, most_nodes)
            if result != task_layout.UNSURE and (result != task_layout.NO) == self.succeeds:
                moves = task.opening_moves() if is_own_turn(position, question, self.succeeds) else []
                return _Found(moves, how, result, task.nodes - before, task.size)
            if task.nodes >= most_nodes:
                break
        return None

    def _shortened(self, position: Position, question: Question, found: _Found) -> _Found:
        """A yes in fewer turns, if wider passes find one soon."""
        self._thorough.root_shortcuts = NARROWING
        while found.result > 1 and found.nodes > SMALL_NODES:
            passes = (found.how._replace(left=found.result - 1, discrepancies=d) for d in DISCREPANCIES)
            most_nodes = min(EFFORT * found.nodes, MOST_NODES)
            if not (shorter := self._first(self._thorough, position, question, passes, most_nodes)):
                break
            found = shorter
        return found

    def _smallest(self, findings: Findings, found: _Found | None) -> _Found | None:
        """The smallest strategy by any of several orderings. There is no table, which would hide its size.

        Where lines often meet again that is hopeless, so each failure lowers the nodes for its stage.
        """
        position, question, stage = findings.position, findings.question, stage_of(findings.position)
        left = found.result if found and self.succeeds else findings.left
        self._quick.root_shortcuts = NARROWING
        orderings = sorted(self._orderings(findings), key=lambda ordering: -self._wins[ordering])
        best, nodes_left = None, self._measuring[stage]
        passes = [Pass(left, ordering, self._prover) for ordering in orderings]
        most_nodes = SLACK * max(FEW_NODES, found.nodes if found else 0)
        while passes and not best and most_nodes <= nodes_left:
            unfinished = []
            for how in passes:
                other = self._first(self._quick, position, question, [how], min(most_nodes, nodes_left))
                nodes_left -= self._quick.nodes
                if other and (not best or other.size < best.size):
                    best, most_nodes = other, min(most_nodes, SLACK * other.nodes)
                elif self._quick.nodes >= most_nodes:
                    unfinished.append(how)
                elif how.discrepancies < MOST_DISCREPANCIES:
                    unfinished.append(how._replace(discrepancies=how.discrepancies + 1))
            passes, most_nodes = unfinished, GROWTH * most_nodes
        if not best:
            self._measuring[stage] //= 2
            return None
        self._measuring[stage] = min(2 * self._measuring[stage], MEASURING_NODES)
        self._wins[best.how.ordering] += 1
        return best

    def _orderings(self, findings: Findings) -> Iterator[Ordering]:
        """The usual and fitted orderings, and some in which the strategy cares more or less for cells."""
        usual = findings.ordering
        yield usual
        if fitted := findings.fitted(self._prover):
            yield fitted
        if not self.succeeds and findings.question.goal == "win":
            yield usual._replace(foe=BLOCK)
        weights = {"ally": usual.ally} if self.succeeds else {"foe": usual.foe}
        if (findings.question.player in findings.question.side) == self.succeeds:
            weights["player"] = usual.player
        for name, factor in VARIATIONS:
            yield usual._replace(
                **{part: replace(w, **{name: factor * getattr(w, name)}) for part, w in weights.items()}
            )

    def _lightened(self, position: Position, question: Question, found: _Found) -> _Found:
        """Seat by seat, the move after which the same pass has the smallest strategy.

        The search is paid for, stage by stage, by the moves that it has saved.
        """
        stage, task, best, ply, spent = stage_of(position), self._quick, found, 0, 0
        credit = self._credit.get(stage, EFFORT * found.size) + ALLOWANCE * found.size
        task.root_shortcuts = task_layout.ALL_SHORTCUTS
        how = found.how._replace(left=found.result) if self.succeeds else found.how

        def is_worth_it() -> bool:
            return best.size > SMALL_SIZE and spent < min(credit, EFFORT * best.size, MOST_EFFORT)

        while ply < len(best.moves) and is_worth_it():
            how = _after_turn(how, position, question)
            for move in position.generate_moves():
                if not is_worth_it():
                    break
                other = self._first(task, position.after(move), question, [how], SLACK * best.nodes)
                spent += task.nodes + PASS_NODES
                if other and (size := other.size + ply + 1) < best.size:
                    moves = [*best.moves[:ply], move, *other.moves]
                    best = found._replace(moves=moves, nodes=other.nodes, size=size)
            position, ply = position.after(best.moves[ply]), ply + 1
        self._credit[stage] = credit - spent + MOVE_NODES * (found.size - best.size)
        return best

    def _passes(self, findings: Findings) -> Iterator[Pass]:
        """The narrowest first, since those make the smallest strategies.

        At each width the fitted ordering leads. For a yes the usual one then tries the shortest bounds first.
        """
        left, ordering = findings.left, findings.ordering
        for discrepancies in DISCREPANCIES:
            if fitted := findings.fitted(self._prover):
                yield Pass(left, fitted, self._prover, discrepancies)
            if self.succeeds:
                bounds = [*range(min(left, 8)), left]
                yield from (Pass(turns, ordering, task_layout.SIDE, discrepancies) for turns in bounds)
            else:
                yield Pass(left, ordering, task_layout.REST, discrepancies)
                if findings.question.goal == "win":
                    yield Pass(left, ordering._replace(foe=BLOCK), task_layout.REST, discrepancies)


def _after_turn(how: Pass, position: Position, question: Question) -> Pass:
    """The pass for the position after a move."""
    if position.turn != question.player or how.left >= task_layout.UNBOUNDED:
        return how
    return how._replace(left=how.left - 1)
