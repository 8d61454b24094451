"""Many games between computer seats and bots."""

from dataclasses import dataclass

from ..formats.setup import Setup
from ..game.position import Position
from ..solver.budget import Budget
from ..solver.players.arena import load_kernel
from ..solver.players.counts import Statistics
from ..solver.players.game import DEFAULT_MAX_PLIES
from ..solver.players.simulation import DEFAULT_GAMES as DEFAULT_GAMES
from ..solver.players.simulation import Series as Series
from ..solver.players.simulation import Simulation
from ..solver.players.strengths import Strength as Strength
from ..solver.players.strengths import full_table, read_seats
from .parameters import File, check_count, check_positive
from .records import RecordFile


@dataclass(frozen=True)
class Table:
    """Who plays, and how much. It is checked when it is made."""

    #: None leaves it to a comparison.
    games: int | None = DEFAULT_GAMES
    strength: Strength = "random"
    seed: int = 0
    max_plies: int = DEFAULT_MAX_PLIES
    playouts: int | None = None

    def __post_init__(self) -> None:
        check_count("games", 0 if self.games is None else self.games)
        check_count("max_plies", self.max_plies)
        check_positive("playouts", self.playouts)
        read_seats(self.strength)

    def series(self, position: Position) -> Series:
        """Its games from a position, not yet played."""
        seats = full_table(read_seats(self.strength), position.rules)
        simulation = Simulation(position, seats, self.seed, self.max_plies, self.playouts)
        return Series(simulation, DEFAULT_GAMES if self.games is None else self.games)


def simulate(
    position: Position,
    games: int = DEFAULT_GAMES,
    *,
    strength: Strength = "random",
    seed: int = 0,
    max_plies: int = DEFAULT_MAX_PLIES,
    playouts: int | None = None,
    records: File | None = None,
    budget: Budget | None = None,
) -> Statistics:
    """Play games from a position between computer seats, on all cores. With a budget, those that it allows.

    `strength` is "random", "greedy", "strong" or a bot, or several from seat 1, whose last serves for the
    rest. A bot is a function from a position to a move or its text; its games are played one by one on the
    caller's thread. `records` is a file for the games, as JSON Lines. Raises BotError.
    """
    series = Table(games, strength, seed, max_plies, playouts).series(position)
    budget = budget or Budget(None)
    if records is None:
        series.play(budget)
    else:
        with RecordFile(records) as file:
            file.play(series, Setup(position, position), budget)
    return series.statistics


def prepare(series: Series, budget: Budget) -> None:
    """Load what the games need, and compile it if need be. Cancelling the budget would not stop that."""
    load_kernel(series.simulation.start.rules, budget)
