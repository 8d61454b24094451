"""The compiled search as an engine: any side against the rest, with or without a bound."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

from ....game.moves import Move
from ....game.position import Position
from ....game.question import Question
from ....game.rules import Rules
from ...answer import Answer
from ...bitboard.kernel_game import kernel_game
from ...bitboard.layout import words_for
from ...budget import MOVE_BYTES, Budget, Undecided
from ...engine import Engine
from ...native.kernel import Kernel
from .attempts import TRAP_SHARE, Attempt, Findings, Found, find_trap
from .hash_table import HashTable, entries_within
from .ordering_weights import ordering_for
from .scheduler import Scheduler
from .task import SharedTable, Task, search_kernel
from .task_layout import ALL_SHORTCUTS, UNBOUNDED, UNSURE

#: Of the memory cap, for the table as it grows: alone, and while another engine works beside the search.
TABLE_SHARE, RACE_SHARE = 0.625, 0.3125
#: The most megabytes for remembering counts. More hardly helps.
COUNT_TABLE_MB = 64
#: The first try at a move that the table has forgotten.
FIRST_NODES = 500


class SearchEngine(Engine):
    """Its questions share one transposition table."""

    name = "search"
    shortcuts = ALL_SHORTCUTS

    def __init__(self) -> None:
        self._table: SharedTable | None = None
        self._tasks: dict[tuple[Rules, Attempt | None], Task] = {}

    @property
    def held_bytes(self) -> int:
        return (self._table.held_bytes if self._table else 0) + self._tasks_bytes()

    def decide(self, position: Position, question: Question, budget: Budget) -> Answer:
        scheduler = self.begin(position, question, budget)
        scheduler.run(budget)
        return self.answer(scheduler, budget)

    def holds(self, position: Position, question: Question, budget: Budget) -> bool:
        scheduler = self.begin(position, question, budget, wants_moves=False)
        scheduler.run(budget)
        return scheduler.holds()

    def kernel(self, position: Position) -> Kernel:
        """The compiled code that this position needs."""
        return search_kernel(words_for(position.rules.geometry.size))

    @contextmanager
    def leaving_room(self, rules: Rules, budget: Budget) -> Iterator[Callable[[], int]]:
        """Hold the table to a quarter of the cap for a while. Gives the bytes that others must leave it."""
        table = self._shared_table(rules, budget, RACE_SHARE)
        try:
            yield lambda: table.most_bytes + self._tasks_bytes()
        finally:
            self._shared_table(rules, budget)

    def begin(
        self, position: Position, question: Question, budget: Budget, *, wants_moves: bool = True
    ) -> Scheduler:
        """Set up the work on a question, for a caller that runs it in stages. One at a time."""

        def new_task(attempt: Attempt) -> Task:
            task = self._task(position, budget, attempt)
            task.aim(question)
            return task

        self._shared_table(position.rules, budget)
        findings = Findings(position, question, budget.memory_bytes / 2**20)
        return Scheduler(findings, new_task, wants_moves=wants_moves)

    def answer(self, scheduler: Scheduler, budget: Budget) -> Answer:
        """What the work on a question has come to."""
        findings = scheduler.findings
        position, question = findings.position, findings.question
        if findings.is_no:
            defence = None if position.turn in question.side else findings.defence
            return Answer("no", self.name, ruled_out=question.within, defence=defence)
        if findings.yes:
            with suppress(Undecided):
                variation = self._variation(position, question, findings.yes, budget)
                return Answer("yes", self.name, variation, findings.ruled_out)
        return Answer("unknown", self.name, ruled_out=findings.ruled_out)

    def legal_moves(self, position: Position, budget: Budget) -> list[Move]:
        return sorted(self._task(position, budget).legal_moves(budget.memory_bytes // MOVE_BYTES))

    def count_sequences(self, position: Position, depth: int, budget: Budget) -> int:
        task = self._task(position, budget)
        megabytes = min(budget.memory_bytes / 2**20 * TRAP_SHARE, COUNT_TABLE_MB if depth > 4 else 1)
        task.use_marks(HashTable(entries_within(megabytes)))
        total = task.finish(task.count(min(depth, 1 << 60)), budget)
        # A count past 61 bits, or a line longer than the stack, is left to Python's integers.
        return super().count_sequences(position, depth, budget) if total == UNSURE else total

    def close(self) -> None:
        self._tasks.clear()
        if self._table:
            self._table.release()
        self._table = None

    def _tasks_bytes(self) -> int:
        return sum(task.held_bytes for task in list(self._tasks.values()))

    def _shared_table(self, rules: Rules, budget: Budget, share: float = TABLE_SHARE) -> SharedTable:
        """The table, limited to a share of the cap, and to what other engines and a trap leave of it."""
        free = budget.memory_bytes / 2**20 * (1 - 2 * TRAP_SHARE if rules.can_repeat else 1)
        megabytes = min(budget.memory_mb * share, free)
        self._table = self._table or SharedTable(megabytes)
        self._table.limit(megabytes)
        return self._table

    def _task(self, position: Position, budget: Budget, attempt: Attempt | None = None) -> Task:
        key = position.rules, attempt
        if not (task := self._tasks.get(key)):
            deep = int(min(budget.memory_bytes * TRAP_SHARE, 2**30)) if attempt is find_trap else 0
            game = kernel_game(position.rules)
            table = self._table or self._shared_table(position.rules, budget)
            task = self._tasks[key] = Task(game, table, budget, deep)
        task.pose(position, self.shortcuts)
        return task

    def _variation(
        self, position: Position, question: Question, found: Found, budget: Budget
    ) -> tuple[Move, ...]:
        """Follow the table from a yes, and search again wherever it has forgotten the way."""
        variation: list[Move] = []
        question, ordering = question.bounded(found.turns), ordering_for(position, question)
        while not question.holds(position):
            if variation:
                budget.check()
            task = self._task(position, budget)
            task.aim(question, found.line)
            known = task.follow(min(question.within or 0, UNBOUNDED), ordering)
            for move in known or [self._keeping_move(position, question, budget)]:
                variation.append(move)
                position, question = position.after(move), question.after_turn(position.turn)
        return tuple(variation)

    def _keeping_move(self, position: Position, question: Question, budget: Budget) -> Move:
        """A move of the side's that keeps a yes. All get a little work first, as some are hard to refute."""
        rest, moves, nodes = question.after_turn(position.turn), position.legal_moves(), FIRST_NODES
        while moves:
            for move in list(moves):
                budget.check()
                scheduler = self.begin(position.after(move), rest, budget, wants_moves=False)
                scheduler.run(budget, nodes)
                if scheduler.findings.yes:
                    return move
                if scheduler.findings.is_no:
                    moves.remove(move)
            nodes *= 8
        raise AssertionError("the search found a yes that none of the side's moves keeps")
