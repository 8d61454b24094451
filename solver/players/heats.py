"""A heat is a few games of one rule set: the work that a search of the rules hands out, and keeps."""

import hashlib
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, fields, replace
from random import Random
from typing import Any

from ...formats.writer import position_keys
from ..budget import Budget
from .comparison import contest
from .counts import Statistics
from .idleness import Turns, idle_turns
from .score import RUNGS, Trace
from .simulation import Simulation
from .strengths import Seat, has_bot

#: A heat's games between equal seats. The first is searched for idle turns.
HEAT_GAMES = 8


@dataclass
class Tally:
    """What some heats came to."""

    statistics: Statistics = field(default_factory=Statistics)
    turns: list[Turns] = field(default_factory=list)
    trace: Trace = field(default_factory=Counter)
    #: The results of `contest`, counted.
    contests: Counter[tuple[str, bool]] = field(default_factory=Counter)

    def add(self, other: "Tally") -> None:
        """Count the other's games too."""
        self.statistics.add(other.statistics)
        self.turns = sorted(self.turns + other.turns)
        self.trace += other.trace
        self.contests += other.contests

    def to_json(self) -> dict[str, Any]:
        """Each counter as a list of its items."""
        counters = {each.name: getattr(self.statistics, each.name) for each in fields(Statistics)}
        counters |= {"trace": self.trace, "contests": self.contests}
        return {name: list(counts.items()) for name, counts in counters.items()} | {"turns": self.turns}

    @classmethod
    def from_json(cls, keys: dict[str, Any]) -> "Tally":
        """The inverse of `to_json`. Raises KeyError, TypeError or ValueError unless it can be one heat's."""

        def counter(name: str, read: Callable[[Any], Any]) -> Counter[Any]:
            return Counter({read(key): _count(count) for key, count in keys[name]})

        numbered = {
            each.name: counter(each.name, _count) for each in fields(Statistics) if each.name != "endings"
        }
        statistics = Statistics(counter("endings", str), **numbered)
        turns = [Turns(*map(_count, each)) for each in keys["turns"]]
        tally = cls(statistics, turns, counter("trace", tuple), counter("contests", tuple))
        if not (
            statistics.games == statistics.lengths.total() == HEAT_GAMES
            and statistics.wins.total() == statistics.endings["won"]
            and all(game.idle + game.undecided <= game.made for game in turns)
            and tally.trace.total() in (0, 2 * RUNGS)
            and tally.contests.total() in (0, HEAT_GAMES)
            and all(won_alone in (False, True) for _, won_alone in tally.contests)
        ):
            raise ValueError("the counts do not add up")
        return tally


def _count(given: object) -> int:
    if not isinstance(given, int) or given < 0:
        raise ValueError("not a count")
    return given


@dataclass(frozen=True)
class Heat:
    """The nth heat of a simulation. Without a bot, it always comes to the same."""

    simulation: Simulation
    number: int
    #: Whether it plays two games on each rung of the skill trace.
    traces_skill: bool = False
    #: The seats that one strong seat meets in as many games again, if any.
    rivals: tuple[Seat, ...] = ()

    @property
    def seats(self) -> tuple[Seat, ...]:
        """Those of its table, and the rivals."""
        return self.simulation.strengths + self.rivals

    def digest(self) -> str | None:
        """What tells it from any other heat. None with a bot, since no name tells how that will play."""
        if has_bot(self.seats):
            return None
        table = self.simulation
        game = table.start.rules.settings(), position_keys(table.start)
        seats = table.strengths, table.move_playouts, self.rivals
        described = game, seats, table.seed, table.max_plies, self.number, self.traces_skill
        return hashlib.blake2b(repr(described).encode(), digest_size=10).hexdigest()

    def play(self, budget: Budget) -> Tally:
        """Raises Undecided if the time runs out."""
        simulation, numbers = self.simulation, range(self.number * HEAT_GAMES, (self.number + 1) * HEAT_GAMES)
        statistics, records = simulation.run(numbers, budget, numbers.start + 1)
        tally = Tally(statistics, idle_turns(simulation.start, list(records.values()), budget))
        if self.traces_skill and simulation.start.rules.players > 1:
            for rung in range(RUNGS):
                tally.trace.update((rung, winner) for winner in self._rung(rung, budget))
        if self.rivals:
            tally.contests.update(contest(replace(simulation, strengths=self.rivals), numbers, budget))
        return tally

    def _rung(self, rung: int, budget: Budget) -> list[str]:
        """Two games, in each of which half the seats have twice the playouts: first one half, then the other.

        So if playouts made no difference, they would win half the games however unfair the places are.
        """
        seats = self.simulation.start.rules.seats
        rng = Random(f"{self.simulation.seed}:{self.number}:{rung}")
        half = frozenset(rng.sample(seats, len(seats) // 2))
        playouts, strengths = rung_playouts(self.simulation)[rung], ("strong",) * len(seats)
        results = []
        for doubled in (half, frozenset(seats) - half):
            table = replace(self.simulation, strengths=strengths, playouts=playouts, doubled=doubled)
            wins = replace(table, seed=rng.getrandbits(62)).run([0], budget)[0].wins
            results.append("more" if doubled & wins.keys() else "fewer" if wins else "nobody")
        return results


def rung_playouts(simulation: Simulation) -> list[int]:
    """The fewer playouts on each rung. On the last, twice as many are the simulation's own."""
    return [max(simulation.move_playouts >> RUNGS, 1) << rung for rung in range(RUNGS)]


def play_heats(heats: Sequence[tuple[int, Heat]], budget: Budget) -> list[tuple[int, Heat, Tally]]:
    """For a worker: each heat with the number of its rule set."""
    return [(index, heat, heat.play(budget)) for index, heat in heats]
