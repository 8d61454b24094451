"""New puzzles: find a position where the goal can be forced, and change its game until one key is left."""

import math
from collections.abc import Hashable, Iterable, Iterator
from dataclasses import replace
from random import Random
from typing import TYPE_CHECKING, NamedTuple

from ...formats.setup import PUZZLE_SIDES, Setup, asked_setup
from ...game.errors import Refused
from ...game.moves import Move
from ...game.position import Position
from ...game.properties import Property
from ...game.question import Goal, Question
from ...game.random_play import random_move
from ...game.rules import Rules
from ..budget import DEFAULT_SECONDS, Budget, Undecided
from ..engine import Engine
from ..facts.canonical import canonical_key
from ..portfolio import open_engine
from .candidates import Game, must_raid, play_out, rewritten, round_width
from .drafts import can_be_mended, fair_keys, is_near
from .duals import is_free_of_duals
from .grading import GRADES, Difficulty
from .node import PuzzleNode
from .obstacles import obstacle, own_win_obstacle, theme_obstacle
from .puzzle import Puzzle, sound_puzzle
from .solutions import best_line
from .steering import raided_games, steered_games
from .themes import THEMES, Theme

if TYPE_CHECKING:
    from ..players.node_limited import NodeLimitedEngine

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
#: With raids there is no telling which questions are dear. A position is dropped after this many nodes,
#: and so many more for each game without a puzzle.
FIRST_NODES, NODES_PER_GAME = 150_000, 3_000


def compose(
    rules: Rules,
    goal: Goal = "win",
    within: int = 2,
    *,
    seed: int = 0,
    player: int | None = None,
    side: str | Iterable[int] | None = None,
    difficulty: Difficulty | None = None,
    theme: Theme | None = None,
    duals: bool = True,
    engine: str = "auto",
    seconds: float | None = DEFAULT_SECONDS,
    budget: Budget | None = None,
) -> Iterator[Puzzle]:
    """Sound puzzles that differ up to symmetry, for as long as new ones turn up.

    With `duals=False`, the side has one fastest move at each turn against every defence.
    The same arguments give the same puzzles, whatever the clock. `seconds` is the time for each
    and `budget` that for all; past either it raises Undecided. Raises Refused if there can be none.
    """
    if difficulty not in (None, *GRADES):
        raise Refused(
            "a puzzle's difficulty is {known:or}, not {value!r:.40}", known=list(GRADES), value=difficulty
        )
    if theme not in (None, *THEMES):
        raise Refused("a puzzle's theme is {known:or}, not {value!r:.40}", known=list(THEMES), value=theme)
    wanted = asked_setup(rules, goal=goal, within=within, player=player, side=side)
    budget = budget or Budget(None)
    # Where the goal may come by raids that put a seat out, some questions would never end.
    is_won_by_placing = goal == "win" and rules.has(Property.ONLY_PLACING_WINS)
    limited = None
    if rules.has(Property.STUCK_RETREATS) and not is_won_by_placing and engine in ("auto", "search"):
        from ..players.node_limited import NodeLimitedEngine

        limited = NodeLimitedEngine(FIRST_NODES)
    with limited or open_engine(engine) as opened:
        composer = _Composer(wanted, _Wishes(difficulty, theme, duals), Random(f"{seed}"), opened, limited)
        while True:
            share = budget.part(seconds or math.inf)
            share.threads = 1 if limited else share.threads
            if not (puzzle := composer.next_puzzle(share)):
                return
            yield puzzle


class _Wishes(NamedTuple):
    """What is asked of a puzzle beyond being sound."""

    difficulty: Difficulty | None
    theme: Theme | None
    duals: bool


class _Draft(NamedTuple):
    """A game in whose last position the goal can be forced. Its flaws are its cooks."""

    game: Game
    flaws: int
    puzzle: Puzzle | None = None


class _Composer:
    """The search, and what it has met."""

    def __init__(
        self, wanted: Setup, wishes: _Wishes, rng: Random, engine: Engine, limited: "NodeLimitedEngine | None"
    ) -> None:
        self._limited = limited
        self._wanted, self._wishes, self._rng, self._engine = wanted, wishes, rng, engine
        self._goal: Goal = wanted.goal or "win"
        self._within = wanted.within or 0
        self._looked_at: set[Position] = set()
        self._positions_met = self._barren = 0
        self._given: set[Hashable] = set()
        rules = wanted.position.rules
        if not any(any(self._questions(Position.diagram(rules, {}, turn))) for turn in rules.seats):
            raise Refused("a puzzle's side must include the seat to move, and this side has no seat")
        reason = obstacle(rules, self._goal, self._within) or theme_obstacle(rules, self._goal, wishes.theme)
        if self._goal == "win" and wanted.side in (None, "self"):
            reason = reason or own_win_obstacle(rules, self._within, wishes.theme)
        if reason:
            raise Refused("there can be no such puzzle: {reason}", reason=reason)

    def next_puzzle(self, budget: Budget) -> Puzzle | None:
        """At most one from a game."""
        stale = 0
        for self._barren in range(MOST_BARREN_GAMES):
            best, known = None, self._positions_met
            for game in self._candidates(budget):
                if (best := self._better(game, best, budget)) and best.puzzle:
                    return best.puzzle
            # Rid the draft of its cooks as a setter does: move a piece, and keep that if it is no worse.
            for _ in range(REWRITES):
                best = best and self._better(rewritten(best.game, self._rng, budget), best, budget)
                if best and best.puzzle:
                    return best.puzzle
            stale = stale + 1 if self._positions_met == known else 0
            if stale == MOST_STALE_GAMES:
                break
        return None

    def _candidates(self, budget: Budget) -> Iterator[Game]:
        """Random games give the most varied puzzles, and steered ones the rare. They take turns."""
        start, player = self._wanted.position, self._wanted.player
        if self._wishes.theme == "raid" and self._barren % 4:
            return raided_games(start, self._rng, budget)
        if self._barren % 2:
            return steered_games(start, self._goal, self._within, player, self._rng, budget)
        return play_out(start, lambda position: random_move(position, self._rng), budget).backwards()

    def _better(self, game: Game, rival: _Draft | None, budget: Budget) -> _Draft | None:
        """The game's last position, if it is new, can be solved, and is no more flawed; else the rival."""
        if not self._is_due(game.position):
            return rival
        if self._limited:
            self._limited.nodes = FIRST_NODES + NODES_PER_GAME * self._barren
        try:
            for question in self._questions(game.position):
                rival = (
                    self._draft(game, PuzzleNode(game.position, question, self._engine, budget), rival)
                    or rival
                )
                if rival and rival.puzzle:
                    break
        except Undecided:
            if not self._limited or budget.remaining <= 0:
                raise
        return rival

    def _draft(self, game: Game, node: PuzzleNode, rival: _Draft | None) -> _Draft | None:
        if not is_near(node) or not node.holds():
            return None
        most, theme = rival.flaws if rival else MOST_FLAWS, self._wishes.theme
        keys = fair_keys(node, most + 2)
        flaws = min(len(keys) - 1, MOST_FLAWS) if keys else MOST_FLAWS
        if flaws > most or (theme and not any(THEMES[theme](node, best_line(node, key)) for key in keys[:2])):
            return None
        if len(keys) == 1 and (puzzle := self._puzzle(game, node, keys[0])):
            return _Draft(game, 0, puzzle)
        return _Draft(game, flaws) if can_be_mended(node, keys) else None

    def _is_due(self, position: Position) -> bool:
        """Whether to look at a position now: it is new, and narrow enough for now or has the wanted raid."""
        if position in self._looked_at:
            return False
        self._positions_met += 1
        widest = FIRST_WIDTH + self._barren / GAMES_PER_BIT
        is_wide = self._goal == "eliminated" and round_width(position) * max(self._within, 1) > widest
        is_due = must_raid(position) if self._wishes.theme == "raid" else not is_wide
        if not is_due:
            return False
        if len(self._looked_at) > MOST_REMEMBERED:
            self._looked_at.clear()
        self._looked_at.add(position)
        return True

    def _puzzle(self, game: Game, node: PuzzleNode, key: Move) -> Puzzle | None:
        """A sound puzzle, unless it has been given before or is not of the kind that is wanted."""
        alike = canonical_key(game.position, any_seat=True)
        if alike in self._given or not (self._wishes.duals or is_free_of_duals(node.after(key))):
            return None
        puzzle = sound_puzzle(node, key, tuple(game.moves))
        if self._wishes.difficulty not in (None, puzzle.difficulty):
            return None
        self._given.add(alike)
        return puzzle

    def _questions(self, position: Position) -> Iterator[Question]:
        """The questions whose side includes the seat to move. A win is by default that seat's own."""
        wanted = self._wanted
        own_win = self._goal == "win" and wanted.side in (None, "self", "everyone")
        if wanted.player:
            players = [wanted.player]
        else:
            players = [position.turn] if own_win else list(position.rules.seats)
        for player in players:
            question = replace(wanted, player=player).question(self._goal, PUZZLE_SIDES[self._goal])
            if position.turn in question.side:
                yield question
