"""Games between computer seats."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import partial, reduce
from random import Random
from typing import Any

from ...game.moves import Move
from ...game.position import Position
from ..batches import Pool, in_batches
from ..bitboard.layout import NO_MOVE
from ..budget import Budget
from ..native.structs import fields_of
from . import arena_layout as layout
from .arena import WORD, Arena, code_of, load_kernel
from .counts import Statistics
from .game import DEFAULT_MAX_PLIES, Game
from .mcts import default_playouts
from .shares import interval
from .strengths import PLAYERS
from .strong import strong_move

DEFAULT_GAMES = 200
#: How a game can end, in the kernel's order.
ENDINGS = ("won", "nobody", "repeated", "unfinished")
#: The counts that are kept for each seat: fields of Statistics and of the kernel's Counts, and JSON keys.
BY_SEAT = tuple(fields_of(layout.Counts))
#: A game's positions are remembered for so many plies at a stretch, to see whether one repeats.
REMEMBERED_PLIES = 1 << 20

#: The moves of some games, by their numbers.
Records = dict[int, list[Move]]


@dataclass(frozen=True)
class Simulation:
    """A position and who plays it. Each numbered game has its own seed, so any thread can play it."""

    start: Position
    #: The strength of each seat, from seat 1.
    strengths: tuple[str, ...]
    seed: int = 0
    max_plies: int = DEFAULT_MAX_PLIES
    #: For each move of a strong seat. By default they depend on the rules.
    playouts: int | None = None
    #: The strong seats that have twice as many.
    doubled: frozenset[int] = frozenset()

    def game(self, number: int, budget: Budget) -> Game:
        """Play one game. Raises Undecided if the time runs out."""
        game = Game(self.start)
        for move in self.run(range(number, number + 1), budget, number + 1)[1][number]:
            game.play(move)
        return game

    def run(self, numbers: Sequence[int], budget: Budget, kept: int = 0) -> tuple[Statistics, Records]:
        """Play consecutive games on one thread, and record those numbered below `kept`. Raises Undecided."""
        statistics, records = Statistics(), Records()
        for number in numbers:
            if number >= kept and "strong" not in self.strengths:
                statistics.add(self._play(range(number, numbers[-1] + 1), budget, None))
                break
            moves: list[Move] = []
            statistics.add(self._play(range(number, number + 1), budget, moves))
            if number < kept:
                records[number] = moves
        return statistics, records

    def _play(self, numbers: range, budget: Budget, moves: list[Move] | None) -> Statistics:
        """The kernel plays and counts. A strong seat chooses here, and so needs its game's moves."""
        arena, statistics = self._arena(numbers, budget), Statistics()
        table, state, position, followed = arena.fields, layout.PAUSED, self.start, 0
        table.only_counts = moves is None and set(self.strengths) == {"random"} and not table.seen_size
        while state != layout.DONE:
            budget.check()
            state = arena.order(layout.PLAY_GAMES)
            statistics.lengths.update(arena.numbers("lengths", table.ended))
            if moves is not None:
                moves += map(arena.read_move, arena.numbers("record", table.recorded))
                if state == layout.THINK:
                    position, followed = reduce(Position.after, moves[followed:], position), len(moves)
                    rng = Random(f"{self.seed}:{table.number}:{table.ply}")
                    table.chosen = code_of(
                        strong_move(position, rng, budget, self._playouts_of(position.turn))
                    )
        statistics.endings += Counter(dict(zip(ENDINGS, table.endings, strict=True)))
        for name in BY_SEAT:
            counts = {seat: getattr(table.counts[seat - 1], name) for seat in self.start.rules.seats}
            setattr(statistics, name, +Counter(counts))
        return statistics

    def _playouts_of(self, seat: int) -> int:
        playouts = self.playouts or default_playouts(self.start.rules)
        return 2 * playouts if seat in self.doubled else playouts

    def _arena(self, numbers: range, budget: Budget) -> Arena:
        arena = Arena(self.start.rules, budget)
        table = arena.fields
        arena.pose(self.start, self.seed)
        table.strengths[: len(self.strengths)] = [list(PLAYERS).index(name) for name in self.strengths]
        table.number, table.stop, table.ply, table.chosen = numbers.start, numbers.stop, -1, NO_MOVE
        table.max_plies = min(self.max_plies, 1 << 62)
        if self.start.rules.can_repeat:
            table.seen_size = 2 << min(self.max_plies + 1, REMEMBERED_PLIES - 1).bit_length()
            arena.allot("seen", 2 * WORD * table.seen_size)
        for name in ("record", "lengths"):
            arena.allot(name, WORD * layout.FUEL)
        return arena


@dataclass
class Series:
    """The games that are asked of a simulation, and the counts of those played so far."""

    simulation: Simulation
    asked: int
    statistics: Statistics = field(default_factory=Statistics)
    #: The same as `statistics.games`, but safe for another thread to read.
    played: int = 0

    @property
    def verdict(self) -> str:
        """Unknown if the time ran out."""
        return "done" if self.statistics.games == self.asked else "unknown"

    def play(self, budget: Budget, pool: Pool | None = None, kept: int = 0) -> Records:
        """Play the games that there is time for, on all cores or in the pool, and record the first `kept`."""
        load_kernel(self.simulation.start.rules, budget)
        work, records = partial(self.simulation.run, kept=kept), Records()
        for statistics, recorded in in_batches(work, range(self.asked), budget, pool):
            self.statistics.add(statistics)
            self.played, records = self.played + statistics.games, records | recorded
        return records

    def lengths(self) -> dict[str, float]:
        """The plies of the shortest, the median, the mean and the longest of at least one game."""
        statistics = self.statistics
        return {
            "min": min(statistics.lengths),
            "median": statistics.median_length,
            "mean": round(statistics.mean_length, 1),
            "max": max(statistics.lengths),
        }

    def to_json(self) -> dict[str, Any]:
        """The keys of `simulate`. A list has one item for each seat."""
        statistics, simulation, rules = self.statistics, self.simulation, self.simulation.start.rules

        def rounded(count: int) -> list[float]:
            return [round(end, 6) for end in interval(count, statistics.games)]

        return {
            "verdict": self.verdict,
            "games": statistics.games,
            "nobody": statistics.nobody,
            **{name: [getattr(statistics, name)[seat] for seat in rules.seats] for name in BY_SEAT},
            "unfinished": statistics.endings["unfinished"],
            "repeated": statistics.endings["repeated"],
            "win_intervals": [rounded(statistics.wins[seat]) for seat in rules.seats],
            "nobody_interval": rounded(statistics.nobody),
            "lengths": self.lengths() if statistics.games else None,
            "strength": list(simulation.strengths),
            "playouts": simulation.playouts or default_playouts(rules),
            "seed": simulation.seed,
        }
