"""Games between computer seats and bots."""

import math
from collections import Counter
from collections.abc import Callable, Generator, Iterable, Sequence
from contextlib import closing
from dataclasses import dataclass, field
from functools import partial, reduce
from random import Random
from typing import Any, NamedTuple, TypeVar

from ...game.moves import Move
from ...game.position import Position
from ..batches import Pool, in_batches, one_by_one
from ..bitboard.layout import NO_MOVE
from ..budget import Budget
from ..native.structs import fields_of
from . import arena_layout as layout
from .arena import WORD, Arena, code_of, load_kernel
from .bots import Bot
from .counts import Statistics
from .game import DEFAULT_MAX_PLIES, Game
from .mcts import default_playouts
from .shares import interval
from .strengths import PLAYERS, Seat, has_bot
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

Item = TypeVar("Item")
T = TypeVar("T")


class Played(NamedTuple):
    """A game that has been played."""

    #: From 0.
    number: int
    moves: list[Move]
    #: One of ENDINGS.
    ending: str
    winner: int | None


def spread_games(
    seats: Iterable[Seat],
    work: Callable[[Sequence[Item], Budget], T],
    items: Sequence[Item],
    budget: Budget,
    pool: Pool | None,
    *,
    largest: float = math.inf,
    in_order: bool = False,
) -> Generator[T, None, None]:
    """`in_batches` for these seats' games. A bot may keep a state, so its games go one by one."""
    if has_bot(seats):
        return one_by_one(work, items, budget)
    return in_batches(work, items, budget, pool, largest, in_order=in_order)


@dataclass(frozen=True)
class Simulation:
    """A position and who plays it. Each numbered game has its own seed, so any thread can play it."""

    start: Position
    #: The strength or the bot of each seat, from seat 1.
    strengths: tuple[Seat, ...]
    seed: int = 0
    max_plies: int = DEFAULT_MAX_PLIES
    #: For each move of a strong seat. By default they depend on the rules.
    playouts: int | None = None
    #: The strong seats that have twice as many.
    doubled: frozenset[int] = frozenset()

    @property
    def move_playouts(self) -> int:
        """`playouts`, or else the rules' default."""
        return self.playouts or default_playouts(self.start.rules)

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
            if number >= kept and set(self.strengths) <= {"random", "greedy"}:
                statistics.add(self._play(range(number, numbers[-1] + 1), budget, None))
                break
            moves: list[Move] = []
            statistics.add(self._play(range(number, number + 1), budget, moves))
            if number < kept:
                records[number] = moves
        return statistics, records

    def recorded(self, numbers: Sequence[int], budget: Budget) -> tuple[Statistics, list[Played]]:
        """The same games as `run` plays, each with its moves and its result. Raises Undecided."""
        statistics, games = Statistics(), []
        for number in numbers:
            one, records = self.run([number], budget, number + 1)
            statistics.add(one)
            games.append(Played(number, records[number], next(iter(one.endings)), next(iter(one.wins), None)))
        return statistics, games

    def _play(self, numbers: range, budget: Budget, moves: list[Move] | None) -> Statistics:
        """The kernel plays and counts. A strong seat or a bot chooses here, which needs the game's moves."""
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
                    table.chosen = code_of(self._choose(position, table.number, table.ply, budget))
        statistics.endings += Counter(dict(zip(ENDINGS, table.endings, strict=True)))
        for name in BY_SEAT:
            counts = {seat: getattr(table.counts[seat - 1], name) for seat in self.start.rules.seats}
            setattr(statistics, name, +Counter(counts))
        return statistics

    def _choose(self, position: Position, number: int, ply: int, budget: Budget) -> Move:
        if isinstance(seat := self.strengths[position.turn - 1], Bot):
            return seat.move(position, number + 1)
        rng = Random(f"{self.seed}:{number}:{ply}")
        return strong_move(position, rng, budget, self._playouts_of(position.turn))

    def _playouts_of(self, seat: int) -> int:
        return self.move_playouts * (2 if seat in self.doubled else 1)

    def _arena(self, numbers: range, budget: Budget) -> Arena:
        arena = Arena(self.start.rules, budget)
        table = arena.fields
        arena.pose(self.start, self.seed)
        table.strengths[: len(self.strengths)] = [
            layout.STRONG if isinstance(seat, Bot) else list(PLAYERS).index(seat) for seat in self.strengths
        ]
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
        for statistics, recorded in spread_games(
            self.simulation.strengths, work, range(self.asked), budget, pool
        ):
            self._count(statistics)
            records |= recorded
        return records

    def play_each(self, keep: Callable[[Played], None], budget: Budget, pool: Pool | None = None) -> None:
        """Like `play`, but hand over every game that is counted, in order, and hold on to none."""
        simulation, numbers = self.simulation, range(self.asked)
        load_kernel(simulation.start.rules, budget)
        batches = spread_games(
            simulation.strengths, simulation.recorded, numbers, budget, pool, in_order=True
        )
        with closing(batches):
            for statistics, games in batches:
                for game in games:
                    keep(game)
                self._count(statistics)

    def _count(self, statistics: Statistics) -> None:
        self.statistics.add(statistics)
        self.played += statistics.games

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
            "strength": list(map(str, simulation.strengths)),
            "playouts": simulation.move_playouts,
            "seed": simulation.seed,
        }
