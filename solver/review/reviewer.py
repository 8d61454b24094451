"""Reviewing a game: the prospects at each ply, then the marks, then the lines and reasons that show why."""

import math
from bisect import bisect_left
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import replace
from functools import partial, reduce
from itertools import accumulate

from ...game.errors import Refused
from ...game.geometry import union
from ...game.moves import Move, placement
from ...game.position import Position
from ...game.question import Question
from ..analysis.best_play import fewest_turns, main_line
from ..analysis.verdicts import FIRST_SECONDS, PATIENCE, Verdicts, forced_win, helped_win
from ..answer import Answer, Reason
from ..budget import Budget, Undecided
from ..engine import Engine
from ..explain.why import explain
from ..facts.empty_hand import needs_long_line
from ..players.open_lines import open_lines
from .chances import Evidence
from .marks import Judgement, judge
from .report import LastHope, Ply, Review
from .timeline import Timeline

#: In a round, the search for a ply's marks gets the time of so many questions.
MARK_QUESTIONS = 8
#: Patience with one question takes no more than these parts of its plies' time, and of the whole time.
PATIENT_PLY_SHARE, PATIENT_SHARE = 1 / 2, 1 / 8
#: The most seconds for one line or one set of reasons, and the part of the whole time that is kept for them.
DETAIL_SECONDS, DETAIL_SHARE = 1.0, 0.15
#: Unless their number is given: the playouts for one ply's chances, the most seconds for those chances, and
#: the part of the whole time for all plies'.
PLY_PLAYOUTS, CHANCE_SECONDS, CHANCE_SHARE = 4_000, 1.0, 0.3

#: So many placements on open lines are tried for a better move.
MOST_BUILDING = 4

#: Told how many plies are decided, and how many there are.
Watcher = Callable[[int, int], None]


class Reviewer:
    """The work on one game. All its questions go to one engine, whose tables serve every ply.

    `seconds` is for each ply. The chances, unless `playouts` is 0, get up to half of that. With `overtime`, a
    given number of playouts comes on top of every limit.
    """

    def __init__(
        self,
        start: Position,
        moves: Sequence[Move],
        engine: Engine,
        seconds: float | None,
        *,
        playouts: int | None = 0,
        seed: int = 0,
        overtime: bool = False,
    ) -> None:
        self._moves, self._engine = moves, engine
        self._positions = list(accumulate(moves, Position.after, initial=start))
        self._timeline, self._verdicts = Timeline(self._positions), Verdicts(engine)
        self._judgements = [Judgement()] * len(moves)
        self._witnesses: dict[tuple[Position, int], tuple[Move, ...]] = {}
        self._playouts, self._seed, self._overtime = playouts, seed, overtime and bool(playouts)
        self._evidence: list[Evidence] = []
        self._seconds = seconds = seconds or math.inf
        self._detail_seconds = min(DETAIL_SECONDS, seconds)
        #: What each ply has left for its questions. The other half is kept until the chances are estimated.
        self._seconds_left = [seconds if playouts == 0 else seconds / 2] * len(self._positions)

    def rounds(self, budget: Budget, watcher: Watcher | None = None) -> Iterator[None]:
        """Settle the prospects and marks that the time allows, the easy ones first. Pauses between rounds.

        The chances are estimated after the first round, whose verdicts spare many games.
        """
        kept = 0 if budget.remaining == math.inf else budget.remaining * DETAIL_SHARE
        for seconds in self._verdicts.rounds(budget):
            self._round(budget.part(budget.remaining - kept), seconds, watcher)
            if self._playouts != 0 and not self._evidence:
                yield
                self._estimate(budget)
            is_done = all(left <= 0 or self._is_decided(ply) for ply, left in enumerate(self._seconds_left))
            if is_done or budget.remaining <= kept:
                return
            yield

    def _round(self, budget: Budget, seconds: float, watcher: Watcher | None) -> None:
        self._timeline.decide(
            partial(self._is_alive, budget, seconds), partial(self._is_forcing, budget, seconds)
        )
        undecided = [ply for ply, judgement in enumerate(self._judgements) if judgement.better is None]
        decided = len(self._moves) - len(undecided)
        for ply in undecided:
            with self._charged([ply], budget, MARK_QUESTIONS * seconds) as share:
                before, after = self._timeline.at(ply), self._timeline.at(ply + 1)
                self._judgements[ply] = judge(self._positions[ply], before, after, self._verdicts, share)
            decided += self._judgements[ply].better is not None
            if watcher:
                watcher(decided, len(self._moves))

    def _is_alive(self, budget: Budget, seconds: float, ply: int, seat: int) -> bool | None:
        """The answer may settle any ply at which this is open, so it draws on the time of them all.

        What the first round leaves open is about the few moves that end a seat's chances. Such a question
        is seldom decided by a little more time, so it gets much more at once.
        """
        if budget.remaining <= 0:
            return None
        position, plies = self._positions[ply], self._timeline.open_plies(seat)
        question = helped_win(position, seat)
        if seconds > FIRST_SECONDS or needs_long_line(position, question):
            most = min(self._time_of(plies) * PATIENT_PLY_SHARE, budget.remaining * PATIENT_SHARE)
            seconds = max(seconds, min(PATIENCE * seconds, most))
        return self._ask(position, question, plies, budget, seconds)

    def _is_forcing(self, budget: Budget, seconds: float, ply: int, seat: int) -> bool | None:
        return self._ask(self._positions[ply], forced_win(seat), [ply], budget, seconds)

    def _ask(
        self, position: Position, question: Question, plies: list[int], budget: Budget, seconds: float
    ) -> bool | None:
        if self._time_of(plies) <= 0 or budget.remaining <= 0:
            return None
        with self._charged(plies, budget, 2 * seconds) as share:
            return self._verdicts.holds(position, question, share, seconds)

    def _estimate(self, budget: Budget) -> None:
        """Play from every position, and give the time that is not needed back to its questions."""
        plies = range(len(self._positions))
        if self._overtime:
            with budget.extended():
                self._evidence = [self._played(ply, budget) for ply in plies]
            self._seconds_left = [left + self._seconds / 2 for left in self._seconds_left]
            return
        whole = budget.part(budget.remaining * (1 / 2 if self._playouts else CHANCE_SHARE))
        # A ply whose verdicts settle its chances has no games to play, and takes little of the time.
        unsettled = [ply for ply in plies if not self._timeline.at(ply).settles_chances(self._positions[ply])]
        for ply in plies:
            seconds = self._seconds / 2
            if not self._playouts:
                to_come = len(unsettled) - bisect_left(unsettled, ply)
                seconds = min(seconds, CHANCE_SECONDS, whole.remaining / (to_come + 1))
            self._seconds_left[ply] += self._seconds / 2
            with self._charged([ply], whole, seconds) as share:
                self._evidence.append(self._played(ply, share))

    def _played(self, ply: int, budget: Budget) -> Evidence:
        from ..players.forecast import games_for, winners
        from ..players.mcts import estimate

        position, playouts = self._positions[ply], self._playouts or PLY_PLAYOUTS
        share = budget.part(budget.remaining * (3 / 4 if self._playouts else 1 / 4))
        tree = estimate(position, share, playouts=playouts, seed=self._seed)
        if self._timeline.at(ply).settles_chances(position):
            return Evidence(tree.playouts, tree.chances)
        won = winners(position, range(games_for(playouts)), self._seed, budget)
        return Evidence(tree.playouts, tree.chances, tuple(won))

    def review(self, budget: Budget | None = None) -> Review:
        """What is decided so far. With a budget, the lines and reasons too."""
        prospects = [self._timeline.at(ply) for ply in range(len(self._positions))]
        for ply, evidence in enumerate(self._evidence):
            prospects[ply] = prospects[ply].with_chances(self._positions[ply], evidence)
        plies = [
            Ply(ply + 1, self._positions[ply], move, prospects[ply + 1], *self._judgements[ply])
            for ply, move in enumerate(self._moves)
        ]
        hopes = []
        for seat in self._positions[0].rules.seats:
            if False in (alive := [each.alive[seat - 1] for each in prospects]):
                hopes.append(LastHope(seat, alive.index(False), alive.count(True)))
        hopes.sort(key=lambda hope: hope.number)
        if budget:
            plies = [self._with_lines(ply, budget) if ply.proved_marks else ply for ply in plies]
            hopes = [self._with_reasons(hope, budget) for hope in hopes]
        return Review(self._positions[0], self._positions[-1], prospects[0], tuple(plies), tuple(hopes))

    def _is_decided(self, ply: int) -> bool:
        is_judged = ply == len(self._moves) or self._judgements[ply].better is not None
        return is_judged and self._timeline.at(ply).is_decided

    def _time_of(self, plies: list[int]) -> float:
        return sum(self._seconds_left[ply] for ply in plies)

    @contextmanager
    def _charged(self, plies: list[int], budget: Budget, seconds: float) -> Iterator[Budget]:
        """A share of some plies' own time. Each pays in proportion to what it has left."""
        left = self._time_of(plies)
        seconds = min(seconds, left)
        share = budget.part(seconds)
        granted = share.remaining
        yield share
        if 0 < left < math.inf:
            spent = granted - share.remaining if share.remaining > 0 else seconds
            for ply in plies:
                self._seconds_left[ply] *= 1 - spent / left

    def _with_lines(self, ply: Ply, budget: Budget) -> Ply:
        line: tuple[Move, ...] = ()
        if "missed-win" in ply.proved_marks and (line := self._best_play(ply.position, ply.seat, budget)):
            ply = replace(ply, better=line[:1] if ply.marks else None)
        elif ply.better:
            better = self._purposeful(ply, budget) or ply.better
            ply = replace(ply, better=better)
            witness = self._witness(ply.position.after(better[0]), ply.seat, budget)
            line = (better[0], *witness) if witness and "missed-win" not in ply.proved_marks else ()
        if (rival := ply.prospects.forcing_seat) and {"blunder", "kingmaker"} & {*ply.proved_marks}:
            ply = replace(ply, refutation=self._best_play(self._positions[ply.number], rival, budget))
        return replace(ply, line=line)

    def _purposeful(self, ply: Ply, budget: Budget) -> tuple[Move, ...]:
        """A better move that keeps an open line, or is on one that the mover could make, rather than any."""
        position, seat = ply.position, ply.seat
        if "missed-win" in ply.proved_marks:
            return ()
        witness = self._witness(position, seat, budget)
        line = reduce(Position.after, witness, position).ending.line
        on_line = (move for move in witness if move.kind == "place" and line >> move.cells[0] & 1)
        rivals = [other for other in position.rules.seats if other != seat]
        among = [*_building(position), *filter(position.is_legal, on_line)]
        share = budget.part(self._detail_seconds)
        _, move = self._verdicts.safe_move(position, rivals, share, alive=True, among=among)
        return (move,) if move else ()

    def _with_reasons(self, hope: LastHope, budget: Budget) -> LastHope:
        position, reasons = self._positions[hope.number], tuple[Reason, ...]()
        with suppress(Undecided, Refused):
            no = Answer("no", self._engine.name)
            share = budget.part(self._detail_seconds)
            reasons = explain(position, helped_win(position, hope.seat), no, self._engine, share)
        is_exact = 0 < hope.number == hope.earliest
        witness = self._witness(self._positions[hope.number - 1], hope.seat, budget) if is_exact else ()
        return replace(hope, reasons=reasons, witness=witness)

    def _witness(self, position: Position, seat: int, budget: Budget) -> tuple[Move, ...]:
        if line := self._verdicts.helped_line(position, seat):
            return line
        if (position, seat) not in self._witnesses:
            answer = self._engine.ask(position, helped_win(position, seat), budget.part(self._detail_seconds))
            self._witnesses[position, seat] = answer.variation
        return self._witnesses[position, seat]

    def _best_play(self, position: Position, seat: int, budget: Budget) -> tuple[Move, ...]:
        share = budget.part(self._detail_seconds)
        with suppress(Undecided):
            turns = fewest_turns(position, forced_win(seat), self._engine, share)
            return main_line(position, forced_win(seat, turns), self._engine, share)
        return ()


def _building(position: Position) -> list[Move]:
    """A few placements on open lines that the mover keeps, those on the most advanced first."""
    seat, found = position.turn, dict[Move, int]()
    on_lines = union(open_lines(position, seat))
    for cell, suit in position.spots(seat):
        if on_lines >> cell & 1:
            after = position.after(move := placement(position.rules, cell, suit))
            if kept := [line for line in open_lines(after, seat) if line >> cell & 1]:
                found[move] = min((line & ~after.cells(seat)).bit_count() for line in kept)
    return sorted(found, key=found.__getitem__)[:MOST_BUILDING]
