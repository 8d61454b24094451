"""New puzzles: find a position where the goal can be forced, and change its game until one key is left."""

import math
from collections.abc import Hashable, Iterable, Iterator
from dataclasses import dataclass
from itertools import islice
from random import Random
from typing import NamedTuple

from ...game.errors import Refused
from ...game.formats.entry import Entry
from ...game.formats.setup import PUZZLE_SIDES, Setup, build_setup
from ...game.moves import Move
from ...game.position import Position
from ...game.question import Goal, Question, longest_game
from ...game.rules import Rules
from ..best_play import working_moves
from ..budget import DEFAULT_SECONDS, Budget
from ..engine import Engine, open_engine
from ..evidence.static import is_hopeless
from .candidates import Game, likeness, play_game, rewritten, round_width
from .grading import GRADES, Difficulty, grade
from .verify import is_short

#: The search ends after this many games without a new puzzle, or this many without a new position.
MOST_BARREN_GAMES = 20_000
MOST_STALE_GAMES = 100
#: The positions that are remembered as looked at.
MOST_REMEMBERED = 100_000
#: How many changes a draft is tried with, and the flaws of one that is short or has cooks past counting.
REWRITES = 100
MOST_FLAWS = 8
#: Proving a seat safe is dear on a roomy board. Eliminations are looked for where the play within the bound
#: has at most this many bits of choice, and one bit more for every so many games without a puzzle.
FIRST_WIDTH = 30
GAMES_PER_BIT = 10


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


class _Draft(NamedTuple):
    """A game in whose last position the goal can be forced. Its flaws are its cooks."""

    game: Game
    flaws: int
    puzzle: Puzzle | None = None


def _fair_keys(position: Position, question: Question, most: int, engine: Engine) -> list[Move]:
    """Up to so many keys; none if there is no choice of move, or a turn to spare."""
    if len(list(islice(position.generate_moves(), 2))) < 2 or is_short(position, question, engine):
        return []
    return list(islice(working_moves(position, question, engine), most))


class _Composer:
    """The search, and what it has met."""

    def __init__(self, wanted: Setup, rng: Random, difficulty: Difficulty | None) -> None:
        if wanted.within is None or (difficulty and difficulty not in GRADES):
            raise Refused(f"puzzles need a bound, and their difficulty is one of {', '.join(GRADES)}")
        self._wanted, self._rng, self._difficulty = wanted, rng, difficulty
        self._goal: Goal = wanted.goal or "win"
        self._within = wanted.within
        self._looked_at: set[Position] = set()
        self._positions_met, self._widest = 0, math.inf
        self._given: set[Hashable] = set()
        if obstacle := self._obstacle(wanted.position):
            raise Refused(f"there can be no such puzzle: {obstacle}")

    def next_puzzle(self, engine: Engine) -> Puzzle | None:
        """At most one from a game, which is searched from its end, where questions are cheap."""
        stale = 0
        for barren in range(MOST_BARREN_GAMES):
            self._widest = FIRST_WIDTH + barren / GAMES_PER_BIT if self._goal == "eliminated" else math.inf
            game, known = play_game(self._wanted.position, self._rng, engine.budget), self._positions_met
            best = None
            for ply in reversed(range(len(game.moves))):
                best = self._draft(game.until(ply), best, engine) or best
                if best and best.puzzle:
                    return best.puzzle
            if best and (puzzle := self._polish(best, engine)):
                return puzzle
            stale = stale + 1 if self._positions_met == known else 0
            if stale == MOST_STALE_GAMES:
                break
        return None

    def _polish(self, draft: _Draft, engine: Engine) -> Puzzle | None:
        """Rid a draft of its cooks as a setter does: move a piece, and keep the change if it is no worse."""
        for _ in range(REWRITES):
            draft = self._draft(rewritten(draft.game, self._rng, engine.budget), draft, engine) or draft
            if draft.puzzle:
                break
        return draft.puzzle

    def _draft(self, game: Game, rival: _Draft | None, engine: Engine) -> _Draft | None:
        """The game's last position, if it is new, can be solved, and is no more flawed than the rival."""
        position, best = game.positions[-1], None
        for question in self._questions(position) if self._is_due(position) else ():
            engine.budget.check()
            if question.settled(position) is not None or not engine.holds(position, question):
                continue
            most = rival.flaws if rival else MOST_FLAWS
            keys = _fair_keys(position, question, most + 2, engine)
            if len(keys) == 1 and (puzzle := self._puzzle(game, question, keys[0], engine)):
                return _Draft(game, 0, puzzle)
            if (flaws := min(len(keys) - 1, MOST_FLAWS) if keys else MOST_FLAWS) <= most:
                best = rival = _Draft(game, flaws)
        return best

    def _is_due(self, position: Position) -> bool:
        """Whether to look at a position now: it is new, and narrow enough for now."""
        if position in self._looked_at:
            return False
        self._positions_met += 1
        if self._widest < math.inf and round_width(position) * max(self._within, 1) > self._widest:
            return False
        if len(self._looked_at) > MOST_REMEMBERED:
            self._looked_at.clear()
        self._looked_at.add(position)
        return True

    def _puzzle(self, game: Game, question: Question, key: Move, engine: Engine) -> Puzzle | None:
        """A sound puzzle, unless it has been given before or is of another grade than is wanted."""
        position = game.positions[-1]
        if (alike := likeness(position)) in self._given:
            return None
        difficulty = grade(position, question, key, engine)
        if self._difficulty not in (None, difficulty):
            return None
        self._given.add(alike)
        return Puzzle(position, tuple(game.moves), question, key, difficulty)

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
