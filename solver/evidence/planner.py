"""Turning an engine's verdicts into a strategy: for the side after a yes, against it after a no."""

from collections import defaultdict
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from math import inf

from ...game.errors import Refused
from ...game.geometry import cells_of
from ...game.moves import Move
from ...game.position import Position
from ...game.question import Question, longest_game
from ..answer import Answer
from ..budget import Undecided
from ..engine import POSITION_BYTES, Engine
from ..grazing.bounds import counting_bound, is_about_emptying
from .lines import own_break
from .static import is_hopeless, is_inevitable

#: A position, and what is left of the question there.
State = tuple[Position, Question]

#: Roughly what one move of a strategy costs in memory.
MOVE_BYTES = 250
#: How many of a seat's recent choices, and of its most promising moves, are tried as ways to end a line.
RECENT, PROMISING = 4, 6
#: With loops, a no within more turns than this is shown without the bound if it is true without.
LONG_BOUND = 12


class Outplayed(AssertionError):
    """The planner has come to a position without the verdict: it did not look far enough ahead."""


@dataclass(frozen=True)
class Strategy:
    """One move wherever the strategy's seats are to move, and every move of the others."""

    #: Whether it is the side's, and brings the goal about, or the other seats', and prevents it.
    succeeds: bool
    start: State
    #: What each move leads to. None ends the line, as does a start that is not listed.
    moves: dict[State, dict[Move, State | None]]


def is_evident(position: Position, question: Question, succeeds: bool) -> bool:
    """Whether a line of a strategy may end here."""
    if succeeds:
        return is_inevitable(position, question)
    if is_about_emptying(position, question) and not question.holds(position):
        return counting_bound(position, question) is not None
    return is_hopeless(position, question)


def is_own_turn(position: Position, question: Question, succeeds: bool) -> bool:
    """Whether the seat to move follows the strategy."""
    return (position.turn in question.side) == succeeds


def plan(
    position: Position, question: Question, answer: Answer, engine: Engine, most: float = inf
) -> Strategy:
    """A strategy that bears the answer out. Raises Undecided past the budget, or past `most` moves."""
    if answer.verdict == "unknown":
        raise Undecided
    succeeds = answer.verdict == "yes"
    if is_evident(position, question, succeeds):
        return Strategy(succeeds, (position, question), {})
    if succeeds:
        question = _with_short_bound(position, question, answer, engine)
    else:
        question = _without_idle_bound(position, question, engine)
    foresight = LONG_BOUND if question.within is None and position.rules.can_repeat else None
    while True:
        try:
            return Planner(engine, succeeds, foresight).strategy((position, question), most)
        except Outplayed:
            if foresight is None:
                raise
            foresight *= 2


def _with_short_bound(position: Position, question: Question, answer: Answer, engine: Engine) -> Question:
    """A yes under a bound that is not far from the least. A bound keeps the strategy out of loops."""
    turns = question.turns_taken(position, answer.variation) or 0
    while question.within is None or turns < question.within:
        if engine.holds(position, question.bounded(turns)):
            return question.bounded(turns)
        turns += 1 + turns // 4
    return question


def _without_idle_bound(position: Position, question: Question, engine: Engine) -> Question:
    """A no without a bound that makes no difference, so that each position is met only once."""
    if question.within is not None:
        unbounded, longest = question.bounded(None), longest_game(position, question.player)
        if longest is not None and question.within >= longest:
            return unbounded
        with suppress(Refused):
            if longest is None and question.within > LONG_BOUND and not engine.holds(position, unbounded):
                return unbounded
    return question


class Planner:
    """Chooses, among the moves that keep the verdict, those that keep the strategy small.

    With `foresight` it asks only whether a defence lasts for so many turns, which is far cheaper than
    "for ever" where play can loop. A strategy that closes on itself holds for ever all the same.
    """

    def __init__(self, engine: Engine, succeeds: bool, foresight: int | None = None) -> None:
        self.engine, self.budget, self.succeeds, self.foresight = engine, engine.budget, succeeds, foresight
        self._moves: dict[State, dict[Move, State | None]] = {}
        #: The states that some move already leads to.
        self._met: set[State] = set()
        self._recent: dict[int, list[Move]] = defaultdict(list)

    def strategy(self, start: State, most: float) -> Strategy:
        """Follow every line from a state that has the verdict."""
        todo, count, self._met = [start], 0, {start}
        while todo:
            position, question = state = todo.pop()
            if question.settled(position) is not None:
                raise Outplayed(f"the {self.engine.name} engine's verdict does not hold in every line")
            moves = self._moves[state] = {}
            if is_own_turn(position, question, self.succeeds):
                move, question = self.choose(position, question)
                options = iter([move])
            else:
                options = position.generate_moves()
            rest = question.after_turn(position.turn)
            for move in options:
                count += 1
                self._watch(count, most)
                following = position.after(move), rest
                if following not in self._met and not is_evident(*following, self.succeeds):
                    self._met.add(following)
                    todo.append(following)
                moves[move] = following if following in self._met else None
        return Strategy(self.succeeds, start, self._moves)

    def choose(self, position: Position, question: Question) -> tuple[Move, Question]:
        """A move that keeps the verdict, and the question it is for: a yes gets the least bound."""
        recent, rest = self._recent[position.turn], question.after_turn(position.turn)
        move = next((m for m in recent if position.is_legal(m) and self._ends(position.after(m), rest)), None)
        if move is None:
            ranked = self._ranked(position, question)
            move = next((m for m, after in ranked[:PROMISING] if self._ends(after, rest)), None)
            if move is None and len(ranked) > 1:
                question = self._tightened(position, question)
                move = self._keeping(ranked, question.after_turn(position.turn))
            move = move or ranked[0][0]
        recent[:] = [move, *(other for other in recent if other != move)][:RECENT]
        return move, question

    def _ends(self, position: Position, question: Question) -> bool:
        return (position, question) in self._met or is_evident(position, question, self.succeeds)

    def _tightened(self, position: Position, question: Question) -> Question:
        while (
            self.succeeds and question.within and self._keeps(position, question.bounded(question.within - 1))
        ):
            question = question.bounded(question.within - 1)
        return question

    def _keeping(self, ranked: list[tuple[Move, Position]], rest: Question) -> Move:
        for move, after in ranked:
            if (after, rest) in self._met:
                return move
        for move, after in ranked:
            if self._keeps(after, rest):
                return move
        raise Outplayed(f"the {self.engine.name} engine has no move that bears its verdict out")

    def _keeps(self, position: Position, question: Question) -> bool:
        self.budget.check()
        if is_hopeless(position, question):
            return not self.succeeds
        asked = question.bounded(self.foresight) if self.foresight else question
        return (question.holds(position) or self.engine.holds(position, asked)) == self.succeeds

    def _ranked(self, position: Position, question: Question) -> list[tuple[Move, Position]]:
        """The legal moves and their results, the most promising first."""
        merit, rest = self._merit(position, question), question.after_turn(position.turn)
        scored: list[tuple[float, Move, Position]] = []
        for move in position.generate_moves():
            self._watch(len(scored), inf)
            after = position.after(move)
            settled = rest.settled(after)
            score = merit(move, after) if settled is None else inf if settled == self.succeeds else -inf
            if score == inf:
                return [(move, after)]
            scored.append((score, move, after))
        scored.sort(key=lambda entry: -entry[0])
        return [(move, after) for _, move, after in scored]

    def _merit(self, position: Position, question: Question) -> Callable[[Move, Position], float]:
        """A guess at a move's worth: by the player's lines through it, or by the placements it leaves it."""
        player = question.player
        friendly = self.succeeds == (question.goal == "win")
        if question.goal == "win" and position.rules.lines:
            weights = _line_weights(position, player)
            sign = -1 if friendly and position.turn != player else 1
            return lambda move, _: sign * sum(weights[cell] for cell in move.cells)
        sign = 1 if friendly else -1
        return lambda _, after: sign * sum(cells.bit_count() for cells in after.open_cells(player))

    def _watch(self, moves: int, most: float) -> None:
        self.budget.check()
        size = moves * MOVE_BYTES + len(self._moves) * POSITION_BYTES * 2
        if moves > most or size > self.budget.memory_mb * 2**20:
            raise Undecided


def _line_weights(position: Position, seat: int) -> dict[int, int]:
    """For each cell, the seat's unbroken lines through it, the fuller ones counting for more."""
    weights: dict[int, int] = defaultdict(int)
    own = position.cells(seat)
    foreign = position.occupied & ~own
    for line in position.rules.lines:
        if not line & foreign and not own_break(position, seat, line, position.hand(seat)):
            for cell in cells_of(line & ~own):
                weights[cell] += 4 ** (line & own).bit_count()
    return weights
