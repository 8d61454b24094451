"""Turning an engine's verdicts into a strategy: for the side after a yes, against it after a no."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import islice
from math import inf

from ....game.errors import Refused
from ....game.moves import Move
from ....game.position import Position
from ....game.question import Question, longest_game
from ...answer import Answer
from ...budget import POSITION_BYTES, Budget, Undecided
from ...engine import Engine
from ...facts.canonical import canonical_key, has_like_lines
from ...facts.tactics import tries
from ..check.leaves import State, is_certain, is_evident, is_own_turn, may_end_at_images
from .backoff import Backoff
from .finders import STRATEGISTS, Citation, cite
from .line_ends import LineEnds
from .move_choice import MoveChooser, Outplayed, Stage, stage_of

#: Roughly what one move of a strategy costs in memory.
STEP_MOVE_BYTES = 100
#: How many of the runs that have lately ended a line are tried again.
RECENT = 2
#: How many other moves of a seat are looked at as ways to end a line: each time, at first in all, and more
#: for each that does.
LOOKS, FIRST_CREDIT, END_WORTH = 30, 120, 60
#: With loops, a no within more turns than this is shown without the bound if it is true without.
LONG_BOUND = 12
#: The share of the time left for each question about another bound, and for a special method.
BOUND_SHARE, METHOD_SHARE = 0.03, 0.6
#: A special method gets less where one of the general engines was the quicker.
SIDE_SHARE = 0.25
#: An engine that keeps more than this share of the memory gives it up to the strategy.
KEPT_SHARE = 0.3

#: Moves in a row of the strategy's own seats, each with the state that it leads to.
Run = list[tuple[Move, State]]


@dataclass(frozen=True)
class Strategy:
    """One move wherever the strategy's seats are to move, and every try of the others."""

    #: Whether it is the side's, and brings the goal about, or the other seats', and prevents it.
    succeeds: bool
    start: State
    #: What each move leads to. None ends the line, as does a start that is not listed.
    moves: dict[State, dict[Move, State | None]] = field(default_factory=dict)
    #: The states that an argument settles.
    cited: dict[State, Citation] = field(default_factory=dict)


def build_strategy(
    position: Position,
    question: Question,
    answer: Answer,
    engine: Engine,
    budget: Budget,
    *,
    gives_way: Callable[[int], bool] = lambda moves: False,
    in_full: bool = False,
) -> Strategy:
    """A strategy that bears the answer out. Raises Undecided past the budget, or once it `gives_way`.

    `in_full` is for a reader: it answers every legal move, and plays on until nothing can go wrong.
    """
    if answer.verdict == "unknown":
        raise Undecided
    succeeds, start = answer.verdict == "yes", (position, question)
    if (is_certain if in_full else is_evident)(position, question, succeeds):
        return Strategy(succeeds, start)
    share = budget.beside(lambda: engine.held_bytes).part(
        budget.remaining * (SIDE_SHARE if answer.engine in ("search", "sat") else METHOD_SHARE)
    )
    with suppress(Undecided):
        if not in_full and (citation := cite(position, question, succeeds, share, quickly=False)):
            return Strategy(succeeds, start, cited={start: citation})
    if engine.held_bytes > budget.memory_bytes * KEPT_SHARE and answer.engine != "graph":
        engine.close()
    for strategist in STRATEGISTS:
        known = None
        with suppress(Undecided):
            known = strategist(position, question, succeeds, share)
        if known:
            return _Builder(start, MoveChooser(engine, budget, succeeds), in_full, known).build(gives_way)
    if succeeds:
        question = _with_short_bound(position, question, answer, engine, budget)
    else:
        question = _without_idle_bound(position, question, engine, budget)
    foresight = LONG_BOUND if question.within is None and position.rules.can_repeat else None
    while True:
        try:
            chooser = MoveChooser(engine, budget, succeeds, foresight)
            return _Builder((position, question), chooser, in_full, {}).build(gives_way)
        except Outplayed:
            if foresight is None:
                raise
            foresight *= 2


def _with_short_bound(
    position: Position, question: Question, answer: Answer, engine: Engine, budget: Budget
) -> Question:
    """A yes under a bound that is not far from the least. A bound keeps the strategy out of loops."""
    turns = question.turns_taken(position, answer.variation) or 0
    longest = longest_game(position, question.player)
    while turns < min(inf if bound is None else bound for bound in (question.within, longest)):
        budget.check()
        with suppress(Undecided):
            if engine.holds(position, question.bounded(turns), budget.part(budget.remaining * BOUND_SHARE)):
                return question.bounded(turns)
        turns += 1 + turns // 4
    return question


def _without_idle_bound(position: Position, question: Question, engine: Engine, budget: Budget) -> Question:
    """A no without a bound that makes no difference, so that each position is met only once."""
    unbounded, longest = question.bounded(None), longest_game(position, question.player)
    if question.within is None or question.within < (LONG_BOUND + 1 if longest is None else longest):
        return question
    with suppress(Refused, Undecided):
        if longest is not None or not engine.holds(position, unbounded, budget.part(budget.remaining / 4)):
            return unbounded
    return question


class _Builder:
    """Follows every line from a state that has the verdict, by the `known` moves where there are any."""

    def __init__(
        self, start: State, chooser: MoveChooser, in_full: bool, known: Mapping[Position, Move]
    ) -> None:
        self.chooser, self.budget, self.succeeds = chooser, chooser.budget, chooser.succeeds
        self.in_full, self.known, self.strategy = in_full, known, Strategy(chooser.succeeds, start)
        self.merges_images = (
            not in_full and may_end_at_images(*start, self.succeeds) and has_like_lines(start[0])
        )
        #: The states that some move already leads to, by their keys.
        self.met: dict[Hashable, State] = {}
        #: The states to go on from, each with the moves that are already chosen there.
        self.todo: list[tuple[State, Run]] = []
        #: By stage: how many more runs `_varied` may look at.
        self.credit: dict[Stage, int] = defaultdict(lambda: FIRST_CREDIT)
        #: When to look whether a line ends before a recent run is tried.
        self.glancing = Backoff(patience=3, pause=16)
        #: By stage: the runs that have lately ended a line there.
        self.recent: dict[Stage, list[list[Move]]] = defaultdict(list)
        self.ends = LineEnds(self.succeeds, self.budget, in_full=in_full)

    def build(self, gives_way: Callable[[int], bool]) -> Strategy:
        count, listed = 0, self.strategy.moves
        self._arrive(self.strategy.start, [])
        while self.todo:
            self.budget.check(self.chooser.strategy_bytes + self.chooser.held_bytes)
            state, run = self.todo.pop()
            position, question = state
            branches: Iterable[tuple[Move, State]] = run[:1]
            if not run:
                rest = question.after_turn(position.turn)
                options = position.generate_moves() if self.in_full else tries(position, question)
                branches = ((move, (position.after(move), rest)) for move in options)
            moves = listed[state] = {}
            for move, following in branches:
                if gives_way(count := count + 1):
                    raise Undecided
                self.chooser.strategy_bytes = count * STEP_MOVE_BYTES + len(self.met) * POSITION_BYTES * 2
                self.budget.check(self.chooser.strategy_bytes)
                moves[move] = self._arrive(following, run[1:])
        return self.strategy

    def _arrive(self, state: State, run: Run) -> State | None:
        """The state if it has a step of its own, which is then on the way; None if the line ends here."""
        key = self._key(*state)
        if (twin := self.met.get(key)) is not None:
            return twin if twin == state else None
        if not run and is_own_turn(*state, self.succeeds) and state[1].settled(state[0]) is None:
            run = self._run(state)
        end = None if run else self.ends.find(*state)
        if end == "evident":
            return None
        self.met[key] = state
        if isinstance(end, Citation):
            self.strategy.cited[state] = end
        elif end == "no-tries":
            self.strategy.moves[state] = {}
        elif not run and state[1].settled(state[0]) is not None:
            raise Outplayed(f"the {self.chooser.engine.name} engine's verdict does not hold in every line")
        else:
            self.todo.append((state, run))
        return state

    def _run(self, state: State) -> Run:
        """The strategy's next moves, or none if the line can end here.

        The tries at one position mostly fail alike, so what has just ended a line is tried before a search.
        """
        position = state[0]
        if position in self.known:
            return [] if self._ends(*state) else self._played(state, [self.known[position]]) or []
        recent = self.recent[stage := stage_of(position)]
        if recent and self.glancing.is_due(stage) and self._ends(*state):
            self.glancing.note_success(stage)
            return []
        for moves in recent:
            if (run := self._played(state, moves)) is not None and self._ends(
                *(run[-1][1] if run else state)
            ):
                recent.sort(key=lambda other: other is not moves)
                return run
        run, last = [], state
        while len(run) < position.rules.players and is_own_turn(*last, self.succeeds):
            if not (moves := self._next_moves(*last)):
                break
            run += self._played(last, moves) or []
            last = run[-1][1]
        if self._ends(*last):
            ending = run
        elif not (ending := self._varied(state, [move for move, _ in run])):
            del recent[-1:]
            return run
        recent[:] = [[move for move, _ in ending], *recent][:RECENT]
        return ending

    def _varied(self, state: State, moves: list[Move]) -> Run:
        """A run that ends the line and differs from these moves in one, or none.

        The kernel's shortcuts are not the plain facts, so its moves can miss an end that another has. Looking
        is paid for, stage by stage, by the tries that it has saved.
        """
        stage, position = stage_of(state[0]), state[0]
        self.credit[stage] += 1
        for ply, played in enumerate(moves):
            if self.credit[stage] < LOOKS or self.in_full:
                break
            for move in islice(position.generate_moves(), LOOKS):
                self.budget.check()
                self.credit[stage] -= 1
                run = self._played(state, [*moves[:ply], move, *moves[ply + 1 :]])
                if run and self._ends(*run[-1][1]):
                    self.credit[stage] += END_WORTH
                    return run
            position = position.after(played)
        return []

    def _next_moves(self, position: Position, question: Question) -> list[Move]:
        """Where the search has had to try moves a line seldom ends, and asking it costs less than looking.

        Where play can go on for ever, a defence had better look for a way back first.
        """
        if question.settled(position) is not None:
            return []
        chooser, is_endless = self.chooser, self.chooser.foresight is not None
        moves = None if is_endless else [] if self.in_full else chooser.searched(position, question)
        if moves or self._ends(position, question):
            return moves or []
        if moves is not None and (moves := chooser.searched(position, question, insist=True)):
            return moves[: 1 if self.in_full else None]
        return [chooser.choose(position, question, self._ends, self._is_met if is_endless else None)]

    def _played(self, state: State, moves: list[Move]) -> Run | None:
        """None unless each move is legal, and the strategy's to choose."""
        run: Run = []
        for move in moves:
            position, question = state
            if question.settled(position) is not None or not is_own_turn(*state, self.succeeds):
                return run or None
            if not position.is_legal(move):
                return None
            run.append((move, state := (position.after(move), question.after_turn(position.turn))))
        return run

    def _ends(self, position: Position, question: Question) -> bool:
        return self.ends.find(position, question) is not None

    def _is_met(self, position: Position, question: Question) -> bool:
        return self._key(position, question) in self.met

    def _key(self, position: Position, question: Question) -> Hashable:
        return (canonical_key(position) if self.merges_images else position), question.within
