"""New puzzles: play seeded games, and keep the positions that have exactly one key and no shorter way."""

import math
from collections.abc import Hashable, Iterable, Iterator
from dataclasses import dataclass
from itertools import islice
from random import Random

from ...game.errors import Refused
from ...game.formats.entry import Entry
from ...game.formats.setup import PUZZLE_SIDES, Setup, build_setup
from ...game.moves import Move
from ...game.position import Position
from ...game.question import Goal, Question, longest_game
from ...game.rules import Rules
from ..budget import DEFAULT_SECONDS, Budget
from ..engine import Engine, open_engine
from ..evidence.static import is_hopeless
from .candidates import likeness, play_game
from .grading import GRADES, Difficulty, grade
from .keys import holds_sooner, working_moves

#: The search ends after this many games without a new puzzle, or this many without a new position.
MOST_BARREN_GAMES = 20_000
MOST_STALE_GAMES = 300
#: The positions that are remembered as looked at.
MOST_REMEMBERED = 100_000
#: A promising opening is given up after this many games at most.
GAMES_PER_OPENING = 25


@dataclass(frozen=True)
class Puzzle:
    """A sound puzzle, and the moves that reach its position from the empty board."""

    position: Position
    moves: tuple[Move, ...]
    question: Question
    key: Move
    difficulty: Difficulty


def compose(
    rules: Rules,
    goal: Goal = "win",
    within: int = 2,
    *,
    seed: int = 0,
    player: int | None = None,
    side: str | Iterable[int] | None = None,
    difficulty: Difficulty | None = None,
    engine: str = "auto",
    seconds: float | None = DEFAULT_SECONDS,
    budget: Budget | None = None,
) -> Iterator[Puzzle]:
    """Sound puzzles that differ up to symmetry, for as long as new ones turn up.

    The seed alone decides which: neither the engine nor the clock does. `seconds` is the time for each
    and `budget` that for all; past either it raises Undecided. Raises Refused if there can be none.
    """
    asked: dict[str, object] = {"goal": goal, "within": within, "player": player}
    asked["side"] = side if side is None or isinstance(side, str) else list(side)
    composer = _Composer(build_setup(Entry(keys=rules.settings() | asked)), Random(f"{seed}"), difficulty)
    with open_engine(engine, budget or Budget(None)) as opened:
        while True:
            with opened.within(seconds or math.inf):
                puzzle = composer.next_puzzle(opened)
            if puzzle is None:
                return
            yield puzzle


class _Composer:
    """The search, and what it has met."""

    def __init__(self, wanted: Setup, rng: Random, difficulty: Difficulty | None) -> None:
        if wanted.within is None or (difficulty and difficulty not in GRADES):
            raise Refused(f"puzzles need a bound, and their difficulty is one of {', '.join(GRADES)}")
        self._wanted, self._rng, self._difficulty = wanted, rng, difficulty
        self._goal: Goal = wanted.goal or "win"
        self._within = wanted.within
        self._looked_at: set[Position] = set()
        self._given: set[Hashable] = set()
        if obstacle := self._obstacle(wanted.position):
            raise Refused(f"there can be no such puzzle: {obstacle}")

    def next_puzzle(self, engine: Engine) -> Puzzle | None:
        """At most one from a game, which is searched from its end, where questions are cheap.

        Where the goal can be forced, puzzles are often near: such a game is tried again with other endings.
        """
        start, stale = self._wanted.position, 0
        promising: list[Move] = []
        for number in range(MOST_BARREN_GAMES):
            if number % GAMES_PER_OPENING == 0:
                promising = []
            undone = self._rng.randint(1, (self._within + 1) * start.rules.players)
            positions, moves = play_game(start, promising[:-undone], self._rng, engine.budget)
            stale += 1
            for ply in reversed(range(len(moves))):
                if self._is_new(position := positions[ply]):
                    stale = 0
                    for question in self._solvable(position, engine):
                        promising = moves[: ply + 1]
                        if puzzle := self._puzzle(position, tuple(moves[:ply]), question, engine):
                            return puzzle
            if stale == MOST_STALE_GAMES:
                break
        return None

    def _is_new(self, position: Position) -> bool:
        if len(self._looked_at) > MOST_REMEMBERED:
            self._looked_at.clear()
        is_new = position not in self._looked_at
        self._looked_at.add(position)
        return is_new

    def _solvable(self, position: Position, engine: Engine) -> Iterator[Question]:
        for question in self._questions(position):
            engine.budget.check()
            if question.settled(position) is None and engine.holds(position, question):
                yield question

    def _puzzle(
        self, position: Position, moves: tuple[Move, ...], question: Question, engine: Engine
    ) -> Puzzle | None:
        """A question that can be solved, if it leaves a choice and is sound, new and of the right grade."""
        if len(list(islice(position.generate_moves(), 2))) < 2 or holds_sooner(position, question, engine):
            return None
        key, *cooks = islice(working_moves(position, question, engine), 2)
        if cooks or likeness(position) in self._given:
            return None
        difficulty = grade(position, question, key, engine)
        if self._difficulty not in (None, difficulty):
            return None
        self._given.add(likeness(position))
        return Puzzle(position, moves, question, key, difficulty)

    def _questions(self, position: Position) -> Iterator[Question]:
        """The questions whose side includes the seat to move. A win is by default that seat's own."""
        wanted, side = self._wanted, PUZZLE_SIDES[self._goal]
        own_win = self._goal == "win" and wanted.side in (None, "self", "everyone")
        for player in (
            [wanted.player] if wanted.player else [position.turn] if own_win else position.rules.seats
        ):
            asked = Setup(position, position, player=player, side=wanted.side, within=self._within)
            if position.turn in (question := asked.question(self._goal, side)).side:
                yield question

    def _obstacle(self, start: Position) -> str | None:
        """Why the rule set has no such puzzle, where that is plain."""
        rules, seats = start.rules, frozenset(start.rules.seats)
        if not any(any(self._questions(Position.diagram(rules, {}, turn))) for turn in seats):
            return "its side must include the seat to move, and this side has no seat"
        if self._goal == "win" and self._within == 0:
            return "a win takes at least one turn"
        if self._goal == "eliminated" and rules.stuck == "end":
            return 'no seat is ever eliminated with stuck = "end"'
        if all(is_hopeless(start, Question(self._goal, seat, seats)) for seat in seats):
            return f"no seat can ever {'win' if self._goal == 'win' else 'be eliminated'} under these rules"
        lengths = [longest_game(start, seat) for seat in seats]
        if all(length is not None and length < self._within for length in lengths):
            return "no game of these rules gives a seat that many turns"
        return None
