"""The ways to attack a question. Each is a generator that pauses often and writes down what it proves.

A full search is quick where both teams have few moves. Against eight seats it drowns in their joint
choices, though one good choice is all that they need. So the other attempts let one team, the
prover, try only its best moves, and allow it more discrepancies from them pass by pass.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import count
from typing import NamedTuple

from ....game.moves import Move
from ....game.position import Position
from ....game.question import Question, longest_game
from . import task_layout
from .fitted_orderings import fitted_ordering
from .hash_table import FIRST_ENTRIES, HashTable, entries_within
from .ordering_weights import BLOCK, CONSPIRE, Ordering, ordering_for
from .task import Pass, Task
from .task_layout import NO, UNBOUNDED, UNSURE

#: Of the memory cap, for the marks of a search for a trap, and as much again for its stack.
TRAP_SHARE = 0.25
#: Passes that the kernel runs in one go. Python must wait for the GIL in between, while SAT encodes.
MOST_RERUNS = 400
#: The size of `refute_at_a_glance`.
GLANCE_NODES, GLANCE_DISCREPANCIES = 20_000, 2
#: Of a team's share, the part for a fitted ordering and for the usual one. Each has questions that it misses.
FITTED_PART, USUAL_PART = 2.0, 0.75
#: The noise in the order of `play_on`.
WANDERING = 200


class Found(NamedTuple):
    """A yes: the turns that it needs at most, and the line that the search was held to."""

    turns: int
    line: int | None = None


@dataclass
class Findings:
    """A question, and what the attempts have proved of it."""

    position: Position
    question: Question
    memory_mb: float
    yes: Found | None = None
    is_no: bool = False
    #: It is a yes without a bound, though no strategy is in the table.
    is_possible: bool = False
    ruled_out: int | None = None
    defence: Move | None = None

    def __post_init__(self) -> None:
        within = self.question.within
        #: The question's bound, as the kernel takes it.
        self.left = UNBOUNDED if within is None or within >= self.longest else within
        self.is_endless = self.position.rules.can_repeat and self.longest == UNBOUNDED
        self.ordering: Ordering = ordering_for(self.position, self.question)

    @cached_property
    def longest(self) -> int:
        """From this many turns on, a bound makes no difference."""
        longest = longest_game(self.position, self.question.player)
        return UNBOUNDED if longest is None else min(longest, UNBOUNDED)

    def fitted(self, prover: int) -> Ordering | None:
        """The ordering that was fitted for this team to prove such a question, if there is one."""
        return None if self.is_endless else fitted_ordering(self.position, self.question, prover)

    @property
    def is_decided(self) -> bool:
        """Whether the work is done."""
        return self.is_no or self.yes is not None

    def note(self, task: Task, left: int, result: int) -> None:
        """Write down the result of a pass within `left` turns."""
        if result >= 0:
            self.yes = self.yes or Found(result)
        elif result == NO and (left >= self.left or left >= self.longest):
            self.defence, self.is_no = next(iter(task.opening_moves()), None), True
        elif result == NO:
            self.ruled_out = max(left, self.ruled_out or 0)

    def horizon(self, effort: int) -> int:
        """The bound for a pass. Where play can be endless, it grows with the effort."""
        return min(self.left, UNBOUNDED - 1, 8 * (effort + 1)) if self.is_endless else self.left


Attempt = Callable[[Task, Findings], Iterator[None]]


def deepen(task: Task, findings: Findings) -> Iterator[None]:
    """Full searches within 0, 1, 2 turns and so on. A yes is then the quickest there is."""
    for turns in range(min(findings.left, findings.longest, UNBOUNDED - 1) + 1):
        result = yield from task.search(Pass(turns, findings.ordering))
        findings.note(task, turns, result)
        if result != NO or findings.is_decided:
            return
        yield


def search_whole(task: Task, findings: Findings) -> Iterator[None]:
    """One full search within the question's own bound."""
    result = yield from task.search(Pass(findings.left, findings.ordering))
    findings.note(task, findings.left, result)


def _prove(task: Task, findings: Findings, prover: int, ordering: Ordering) -> Iterator[None]:
    # In a duel the full search is hardly slower, so the two share the work from opposite ends.
    backwards = findings.question.is_duel(findings.position)
    discrepancies = 0
    while discrepancies < 1 << 30:
        left = findings.horizon(discrepancies)
        result = yield from task.search(Pass(left, ordering, prover, discrepancies, backwards=backwards))
        findings.note(task, left, result)
        discrepancies += 1 + discrepancies // 3
        yield


def prove_yes(task: Task, findings: Findings) -> Iterator[None]:
    """Look for a strategy among the side's best moves."""
    return _prove(task, findings, task_layout.SIDE, findings.ordering)


def prove_no(task: Task, findings: Findings) -> Iterator[None]:
    """Look for a defence among the best moves of the rest."""
    return _prove(task, findings, task_layout.REST, findings.ordering)


def prove_yes_as_fitted(task: Task, findings: Findings) -> Iterator[None]:
    """`prove_yes` by the fitted ordering."""
    return _prove(task, findings, task_layout.SIDE, findings.fitted(task_layout.SIDE) or findings.ordering)


def prove_no_as_fitted(task: Task, findings: Findings) -> Iterator[None]:
    """`prove_no` by the fitted ordering."""
    return _prove(task, findings, task_layout.REST, findings.fitted(task_layout.REST) or findings.ordering)


def prove_no_by_blocking(task: Task, findings: Findings) -> Iterator[None]:
    """The same against a win, for when the rest have no quick win of their own to race for."""
    return _prove(task, findings, task_layout.REST, findings.ordering._replace(foe=BLOCK))


def refute_at_a_glance(task: Task, findings: Findings) -> Iterator[None]:
    """A first look for a defence by many seats, which spares deepening the same work at every bound."""
    how = Pass(findings.left, findings.ordering, task_layout.REST, GLANCE_DISCREPANCIES)
    if (yield from task.search(how, GLANCE_NODES)) == NO:
        findings.note(task, findings.left, NO)


def line_by_line(task: Task, findings: Findings) -> Iterator[None]:
    """For a win that everyone helps with: play for one line at a time, with chance in the order.

    A win is by some line, so if each is refuted the answer is no.
    """
    lines = list(range(len(findings.position.rules.lines)))
    for lap in count():
        ordering, reruns = CONSPIRE if lap else findings.ordering, min(4 * lap * lap, MOST_RERUNS)
        how = Pass(findings.horizon(lap), ordering, task_layout.SIDE, 1, seed=lap << 40, reruns=reruns)
        for line in list(lines):
            task.aim(findings.question, line)
            result = yield from task.search(how)
            if result >= 0:
                findings.yes = findings.yes or Found(result, line)
            elif result == NO and how.left == findings.left:
                lines.remove(line)
            yield
        if not lines:
            findings.is_no = not findings.question.holds(findings.position)
            return


def play_on(task: Task, findings: Findings) -> Iterator[None]:
    """Where play can be endless and everyone helps: long games, with some chance in the order."""
    ordering = Ordering(*(replace(weights, noise=WANDERING) for weights in findings.ordering))
    for lap in count():
        left = findings.horizon(1 << lap % 6)
        result = yield from task.search(Pass(left, ordering, task_layout.SIDE, seed=lap << 40))
        findings.note(task, left, result)
        yield


def find_trap(task: Task, findings: Findings) -> Iterator[None]:
    """Where play can be endless: prove "never" by finding positions that the side cannot get out of."""
    most = entries_within(findings.memory_mb * TRAP_SHARE)
    size = min(4 * FIRST_ENTRIES, most)
    while size:
        marks = HashTable(size)
        for lap in count(1):
            task.use_marks(marks, lap)
            result = yield from task.search(Pass(UNBOUNDED, findings.ordering))
            if result != NO or not task.was_misled:
                break
            yield
        if result != UNSURE:
            findings.is_possible = result != NO
            if result == NO:
                findings.note(task, UNBOUNDED, NO)
            return
        size = min(16 * size, most) if size < most and marks.is_crowded else 0


def attempts_for(findings: Findings) -> list[tuple[Attempt, float]]:
    """The attempts that suit a question, each with its share of the work.

    A team with more seats is likelier to have its way, and a full search is hopeless against many.
    """
    position, question = findings.position, findings.question
    side = len(question.side - position.gone)
    rest = position.rules.players - len(position.gone) - side
    attempts: list[tuple[Attempt, float]]
    if findings.is_endless:
        attempts = [(deepen, 1.0), (find_trap, 4.0 if findings.left == UNBOUNDED else 0.25)]
    else:
        attempts = [(deepen, 0.25), (search_whole, 1.0 if max(side, rest) < 3 else 0.5)]
    if rest > side + 1 and not findings.is_endless:
        attempts.append((refute_at_a_glance, 1.0))
    if not rest and question.goal == "win" and position.rules.lines:
        return [*attempts, (line_by_line, 2.0)]
    if findings.is_endless and not rest:
        attempts.append((play_on, 2.0))
    if rest > 1 and question.goal == "win":
        attempts.append((prove_no_by_blocking, rest / 4))
    for prover, seats, usual, fitted in (
        (task_layout.SIDE, side, prove_yes, prove_yes_as_fitted),
        (task_layout.REST, rest, prove_no, prove_no_as_fitted),
    ):
        share = max(0.5, seats / 2)
        if findings.fitted(prover):
            attempts += [(fitted, FITTED_PART * share), (usual, USUAL_PART * share)]
        elif seats:
            attempts.append((usual, share))
    return attempts
