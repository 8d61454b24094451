"""Puzzles for one task: find a position where the goal can be forced, and rid it of its cooks."""

from collections.abc import Hashable, Iterator
from dataclasses import replace
from random import Random
from typing import TYPE_CHECKING, NamedTuple

from ...formats.setup import PUZZLE_SIDES, Setup
from ...game.errors import Refused
from ...game.moves import Move
from ...game.position import Position
from ...game.properties import Property
from ...game.question import Goal, Question
from ...game.random_play import random_move
from ..budget import Budget, Undecided
from ..engine import Engine
from ..facts.canonical import canonical_key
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
#: With raids there is no telling which questions are dear. There the hunted seat must be down to so many
#: open cells, and one more as the width grows.
FIRST_ROOM = 6
#: A node-limited engine drops a position after this many nodes, and so many more for each game without
#: a puzzle. One that is sound gets more, for its line and its grade.
FIRST_NODES, NODES_PER_GAME, FINISHING_NODES = 15_000, 1_000, 200_000
#: So many nodes are about as much work as a look at one position with so many cells.
NODES_PER_POSITION, USUAL_CELLS = 500, 81


class Wishes(NamedTuple):
    """What is asked of a puzzle beyond being sound."""

    difficulty: Difficulty | None
    theme: Theme | None
    duals: bool

    def check(self) -> None:
        """Raise Refused for a grade or a theme that there is not."""
        if self.difficulty not in (None, *GRADES):
            raise Refused(
                "a puzzle's difficulty is {known:or}, not {value!r:.40}",
                known=list(GRADES),
                value=self.difficulty,
            )
        if self.theme not in (None, *THEMES):
            raise Refused(
                "a puzzle's theme is {known:or}, not {value!r:.40}", known=list(THEMES), value=self.theme
            )


class _Draft(NamedTuple):
    """A game in whose last position the goal can be forced. Its flaws are its cooks."""

    game: Game
    flaws: int
    puzzle: Puzzle | None = None


class Composer:
    """The search, and what it has met."""

    def __init__(
        self, wanted: Setup, wishes: Wishes, rng: Random, engine: Engine, limited: "NodeLimitedEngine | None"
    ) -> None:
        self._limited = limited
        self._wanted, self._wishes, self._rng, self._engine = wanted, wishes, rng, engine
        self._goal: Goal = wanted.goal or "win"
        self._within = wanted.within or 0
        self._looked_at: set[Position] = set()
        self._positions_met = self._barren = self._stale = 0
        #: The work so far, in positions played or looked at. Unlike time, it is alike on every machine.
        self.work = 0.0
        self._given: set[Hashable] = set()
        rules = wanted.position.rules
        self._step = max(1, rules.geometry.size / USUAL_CELLS)
        self._is_raided = rules.has(Property.STUCK_RETREATS)
        if not any(any(self._questions(Position.diagram(rules, {}, turn))) for turn in rules.seats):
            raise Refused("a puzzle's side must include the seat to move, and this side has no seat")
        reason = obstacle(rules, self._goal, self._within) or theme_obstacle(rules, self._goal, wishes.theme)
        if self._goal == "win" and wanted.side in (None, "self"):
            reason = reason or own_win_obstacle(rules, self._within, wishes.theme)
        if reason:
            raise Refused("there can be no such puzzle: {reason}", reason=reason)

    @property
    def is_exhausted(self) -> bool:
        """Whether new puzzles have stopped turning up."""
        return self._barren >= MOST_BARREN_GAMES or self._stale >= MOST_STALE_GAMES

    def from_next_game(self, budget: Budget) -> Puzzle | None:
        """Play one more game, and give its puzzle if it has one."""
        known, spent = self._positions_met, self._limited.spent if self._limited else 0
        puzzle = self._look(budget)
        if self._limited:
            self.work += (self._limited.spent - spent) / NODES_PER_POSITION
        self._barren = 0 if puzzle else self._barren + 1
        self._stale = self._stale + 1 if self._positions_met == known else 0
        return puzzle

    def _look(self, budget: Budget) -> Puzzle | None:
        best = None
        for number, game in enumerate(self._candidates(budget)):
            if not number:
                self.work += self._step * len(game.moves)
            if (best := self._better(game, best, budget)) and best.puzzle:
                return best.puzzle
        # Rid the draft of its cooks as a setter does: move a piece, and keep that if it is no worse.
        for _ in range(REWRITES):
            best = best and self._better(rewritten(best.game, self._rng, budget), best, budget)
            if best and best.puzzle:
                return best.puzzle
        return None

    def _candidates(self, budget: Budget) -> Iterator[Game]:
        """Random games give the most varied puzzles, and steered ones the rare. They take turns.

        With raids a random game is long and seldom has one, so there it has every fourth turn.
        """
        start, player = self._wanted.position, self._wanted.player
        if self._wishes.theme == "raid" and self._barren % 4:
            return raided_games(start, self._rng, budget)
        if self._barren % 4 != 3 if self._is_raided else self._barren % 2:
            return steered_games(start, self._goal, self._within, player, self._rng, budget)
        return play_out(start, lambda position: random_move(position, self._rng), budget).backwards()

    def _better(self, game: Game, rival: _Draft | None, budget: Budget) -> _Draft | None:
        """The game's last position, if it is new, can be solved, and is no more flawed; else the rival."""
        self.work += self._step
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
        is_due = must_raid(position) if self._wishes.theme == "raid" else self._is_narrow(position)
        if not is_due:
            return False
        if len(self._looked_at) > MOST_REMEMBERED:
            self._looked_at.clear()
        self._looked_at.add(position)
        return True

    def _is_narrow(self, position: Position) -> bool:
        """Whether its questions are likely to be cheap."""
        if self._goal == "win":
            return True
        slack = self._barren / GAMES_PER_BIT
        if not (self._limited and self._is_raided):
            return round_width(position) * max(self._within, 1) <= FIRST_WIDTH + slack
        return any(
            position.cells(seat).bit_count() <= self._within + slack
            and position.placeable(seat).bit_count() <= FIRST_ROOM + slack
            for seat in position.rules.seats
            if seat not in position.gone
        )

    def _puzzle(self, game: Game, node: PuzzleNode, key: Move) -> Puzzle | None:
        """A sound puzzle, unless it has been given before or is not of the kind that is wanted."""
        if self._limited:
            self._limited.nodes += FINISHING_NODES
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
