"""Many related questions under one budget. Each gets a little time first, so that none starves the rest."""

import math
from collections.abc import Iterable, Iterator
from itertools import chain

from ...game.moves import Move
from ...game.position import Position
from ...game.question import Question
from ...game.symmetry import first_twins
from ..budget import Budget, Undecided
from ..engine import Engine
from ..facts.empty_hand import needs_long_line

#: The time for one question in the first round, and how it grows from round to round.
FIRST_SECONDS, GROWTH = 0.05, 4
#: A question that is known to be slow gets so many times that, since each try begins again.
PATIENCE = 16


def forced_win(seat: int, within: int | None = None) -> Question:
    """Can the seat win by itself, whatever the others do?"""
    return Question("win", seat, frozenset({seat}), within)


def helped_win(position: Position, seat: int) -> Question:
    """Can the seat still win, if everyone helps?"""
    return Question("win", seat, frozenset(position.rules.seats))


def all_of(verdicts: Iterable[bool | None]) -> bool | None:
    """`all` where None is unknown: one False decides it."""
    found: bool | None = True
    for verdict in verdicts:
        if verdict is False:
            return False
        found = found and verdict
    return found


def negated(verdict: bool | None) -> bool | None:
    """`not` where None is unknown."""
    return None if verdict is None else not verdict


class Verdicts:
    """An engine's verdicts, remembered. None is unknown.

    A caller repeats its whole work for each of `rounds`: what is decided then costs nothing.
    """

    def __init__(self, engine: Engine) -> None:
        self.engine, self._seconds, self._wants_time = engine, FIRST_SECONDS, False
        self._known: dict[tuple[Position, Question], bool] = {}
        self._tried: dict[tuple[Position, Question], float] = {}
        self._lines: dict[tuple[Position, Question], tuple[Move, ...]] = {}

    def rounds(self, budget: Budget) -> Iterator[float]:
        """Each round's time for a question, for as long as there is time and more of it could help."""
        self._seconds, self._wants_time = FIRST_SECONDS, True
        while self._wants_time and budget.remaining > 0:
            self._wants_time = False
            yield self._seconds
            self._seconds *= GROWTH

    def is_spent(self, budget: Budget) -> bool:
        """Whether a part of the round has no time left. If so, there will be another round."""
        self._wants_time |= (is_spent := budget.remaining <= 0)
        return is_spent

    def holds(
        self, position: Position, question: Question, budget: Budget, seconds: float | None = None
    ) -> bool | None:
        """The verdict, if it is known or is found in `seconds`: by default, this round's time."""
        key = position, question
        if (verdict := self._known.get(key, question.settled(position))) is not None:
            return verdict
        if seconds is None:
            seconds = self._seconds * (PATIENCE if needs_long_line(position, question) else 1)
        if self._tried.get(key, 0) < seconds and not self.is_spent(budget):
            share = budget.part(seconds)
            try:
                return self._known.setdefault(key, self._decide(position, question, share))
            except Undecided:
                if budget.remaining > 0:
                    self._tried[key] = math.inf if share.remaining > 0 else seconds
        self._wants_time |= self._tried.get(key) != math.inf
        return None

    def _decide(self, position: Position, question: Question, budget: Budget) -> bool:
        """The line of a helped goal that needed a second try is kept, as it would be slow to find again.

        Not where play can be endless: there a line can cost far more than its verdict.
        """
        is_helped = question.within is None and question.is_cooperative(position)
        if (position, question) not in self._tried or not is_helped or position.rules.can_repeat:
            return self.engine.holds(position, question, budget)
        answer = self.engine.ask(position, question, budget)
        if answer.verdict == "unknown":
            raise Undecided
        if answer.verdict == "no":
            return False
        for ply, move in enumerate(answer.variation):
            self._known[position, question], self._lines[position, question] = True, answer.variation[ply:]
            position = position.after(move)
        return True

    def helped_line(self, position: Position, seat: int) -> tuple[Move, ...]:
        """A line by which the seat wins with everyone's help, if one was kept."""
        return self._lines.get((position, helped_win(position, seat)), ())

    def is_alive(self, position: Position, seat: int, budget: Budget) -> bool | None:
        """Whether the seat can still win with everyone's help."""
        return self.holds(position, helped_win(position, seat), budget)

    def is_forcing(self, position: Position, seat: int, budget: Budget) -> bool | None:
        """Whether the seat can win alone."""
        return self.holds(position, forced_win(seat), budget)

    def fewest_turns(self, position: Position, seat: int, budget: Budget) -> int | None:
        """The turns that a forcing seat needs against the best defence."""
        turns = 0
        while (verdict := self.holds(position, forced_win(seat, turns), budget)) is False:
            turns += 1
        return turns if verdict else None

    def find_move(
        self,
        position: Position,
        wanted: Iterable[tuple[Question, bool]],
        budget: Budget,
        among: Iterable[Move] | None = None,
    ) -> tuple[bool | None, Move | None]:
        """Whether after some move each unbounded question has its wanted verdict, and one such move."""
        wanted, exists = list(wanted), False
        moves = position.generate_moves() if among is None else among
        for move, twin in first_twins(position, moves):
            if move != twin:
                continue
            after = position.after(move)
            verdicts = ((self.holds(after, question, budget), want) for question, want in wanted)
            fits = all_of(None if verdict is None else verdict == want for verdict, want in verdicts)
            if fits:
                return True, move
            exists |= fits is None
            if self.is_spent(budget):
                return None, None
        return (None if exists else False), None

    def safe_move(
        self,
        position: Position,
        rivals: Iterable[int],
        budget: Budget,
        *,
        alive: bool,
        among: Iterable[Move] | None = None,
    ) -> tuple[bool | None, Move | None]:
        """A move after which none of the rivals is forcing and, with `alive`, the mover can still win."""
        lives = [(helped_win(position, position.turn), True)] if alive else []
        if among is None and alive:
            among = chain(self.helped_line(position, position.turn)[:1], position.generate_moves())
        # Safety first: a rival's win is found far sooner than every game with help is ruled out.
        return self.find_move(position, [(forced_win(seat), False) for seat in rivals] + lives, budget, among)
