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
from .keys import holds, holds_sooner, working_moves

#: The search ends after this many games without a new puzzle, or this many without a new position.
MOST_BARREN_GAMES = 20_000
MOST_STALE_GAMES = 300
#: The positions that are remembered as looked at.
MOST_REMEMBERED = 500_000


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
        """At most one from a game, which is searched from its end, where questions are cheap."""
        stale = 0
        for _ in range(MOST_BARREN_GAMES):
            positions, moves = play_game(self._wanted.position.rules, self._rng, engine.budget)
            stale += 1
            if len(self._looked_at) > MOST_REMEMBERED:
                self._looked_at.clear()
            for ply, position in reversed(list(enumerate(positions))):
                if position not in self._looked_at:
                    self._looked_at.add(position)
                    stale = 0
                    if puzzle := self._puzzle_at(position, tuple(moves[:ply]), engine):
                        return puzzle
            if stale == MOST_STALE_GAMES:
                break
        return None

    def _puzzle_at(self, position: Position, moves: tuple[Move, ...], engine: Engine) -> Puzzle | None:
        if len(list(islice(position.generate_moves(), 2))) < 2:
            return None
        for question in self._questions(position):
            engine.budget.check()
            if question.settled(position) is not None or is_hopeless(position, question):
                continue
            if holds_sooner(position, question, engine) or not holds(position, question, engine):
                continue
            key, *cooks = islice(working_moves(position, question, engine), 2)
            if cooks or likeness(position) in self._given:
                continue
            difficulty = grade(position, question, key, engine)
            if self._difficulty in (None, difficulty):
                self._given.add(likeness(position))
                return Puzzle(position, moves, question, key, difficulty)
        return None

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
