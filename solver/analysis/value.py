"""The value of a position under optimal play, from any engine's answers about forced wins."""

from contextlib import suppress
from dataclasses import replace
from itertools import chain

from ...game.moves import Move
from ...game.position import Position
from ...game.properties import Property
from ...game.question import Question
from ...game.symmetry import first_twins
from ..answer import Answer, Solution, Value
from ..budget import Budget, Undecided
from ..engine import Engine, listed_moves
from .best_play import fewest_turns, main_line
from .verdicts import Verdicts, forced_win

NOBODY = Value(None, None)
#: The first share of the time that each seat's question gets, in seconds. It grows fourfold.
FIRST_SHARE = 1.0
#: The most of the time left that goes to finding a best move that keeps the mover alive.
ALIVE_SHARE = 0.5


def solve(position: Position, engine: Engine, budget: Budget, *, all_moves: bool = False) -> Solution:
    """The value, the best move and a variation; with `all_moves`, the value after each move too."""
    solution = _Solver(position, engine, budget).solve()
    if not all_moves:
        return solution
    try:
        moves = listed_moves(position, budget)
    except Undecided:
        return Solution(None, solution.engine, moves={}, ruled_out=solution.ruled_out)
    values: dict[Move, Value | None] = dict.fromkeys(moves)
    with suppress(Undecided):
        for move, twin in first_twins(position, moves):
            budget.check()
            after = _Solver(position.after(move), engine, budget, is_bare=True)
            if solution.value and solution.value.winner != position.turn:
                del after.ruled_out[position.turn]  # or the mover would be forcing here too
            values[move] = values[twin] or after.value()
    return replace(solution, moves=values)


class _Solver:
    """If it `is_bare`, only the value is wanted, so the engine need not find moves or bounds."""

    def __init__(self, position: Position, engine: Engine, budget: Budget, *, is_bare: bool = False) -> None:
        self.position, self.engine, self.budget, self._is_bare = position, engine, budget, is_bare
        players = position.rules.players
        self.seats = [(position.turn + i - 1) % players + 1 for i in range(players)]
        #: For each seat that may yet have a forced win, the turns within which it has none; -1 if it may
        #: even win before its turn.
        self.ruled_out = dict.fromkeys(
            self.seats, 0 if position.rules.has(Property.ONLY_PLACING_WINS) else -1
        )
        self.defences: list[Move] = []
        self.answered_by = engine.name

    def solve(self) -> Solution:
        position = self.position
        if position.is_over:
            return Solution(self.value(), "rules")
        try:
            value = self.value()
            if value.winner:
                variation = main_line(
                    position, forced_win(value.winner, value.turns), self.engine, self.budget
                )
                return Solution(value, self.answered_by, variation[0], variation)
            best = self._move_that_keeps_nobody()
            return Solution(value, self.answered_by, best and self._keeping_alive(best), kingmaker=not best)
        except Undecided:
            proved = min(self.ruled_out.values(), default=-1)
            return Solution(None, self.answered_by, ruled_out=proved if proved >= 0 else None)

    def value(self) -> Value:
        """Raises Undecided."""
        if self.position.is_over:
            return Value(self.position.winner, 0) if self.position.winner else NOBODY
        share = min(FIRST_SHARE, self.budget.remaining / (2 * len(self.seats)))
        while self.ruled_out:
            for seat in list(self.ruled_out):
                if value := self._try_seat(seat, share):
                    return value
            self.budget.check()
            share *= 4
        return NOBODY

    def _try_seat(self, seat: int, seconds: float) -> Value | None:
        """At most one seat has a forced win, so a hard no for one seat must not starve another's yes."""
        position, engine, question = self.position, self.engine, forced_win(seat)
        share = self.budget.part(seconds)
        answer = self._ask(question, share)
        self.answered_by = answer.engine
        if answer.ruled_out is not None:
            self.ruled_out[seat] = max(self.ruled_out[seat], answer.ruled_out)
        if answer.verdict == "no":
            del self.ruled_out[seat]
            if answer.defence:
                self.defences.append(answer.defence)
        elif answer.verdict == "yes":
            self.ruled_out = {seat: self.ruled_out[seat]}
            return Value(seat, fewest_turns(position, question, engine, self.budget, self.ruled_out[seat]))
        elif share.remaining > 0:
            raise Undecided  # more time would not help
        return None

    def _ask(self, question: Question, budget: Budget) -> Answer:
        if not self._is_bare:
            return self.engine.ask(self.position, question, budget)
        with suppress(Undecided):
            return Answer(
                "yes" if self.engine.holds(self.position, question, budget) else "no", self.engine.name
            )
        return Answer("unknown", self.engine.name)

    def _move_that_keeps_nobody(self) -> Move | None:
        position, others = self.position, self.seats[1:]
        for move in chain(self.defences, position.generate_moves()):
            self.budget.check()
            if not any(
                self.engine.holds(position.after(move), forced_win(seat), self.budget) for seat in others
            ):
                return move
        return None

    def _keeping_alive(self, safe: Move) -> Move:
        """A safe move after which the mover can still win; `safe` if there is none, or no time to find it."""
        position, verdicts = self.position, Verdicts(self.engine)
        share = self.budget.part(self.budget.remaining * ALIVE_SHARE)
        for _ in verdicts.rounds(share):
            lives = verdicts.is_alive(position.after(safe), position.turn, share)
            if lives or verdicts.is_alive(position, position.turn, share) is False:
                break
            exists, move = verdicts.safe_move(position, self.seats[1:], share, alive=True)
            if exists is not None:
                return move or safe
        return safe
