"""Many games between computer seats."""

from collections.abc import Sequence
from dataclasses import dataclass

from ..game.position import Position
from ..solver.budget import Budget
from ..solver.players.arena import load_kernel
from ..solver.players.counts import Statistics
from ..solver.players.game import DEFAULT_MAX_PLIES
from ..solver.players.simulation import DEFAULT_GAMES as DEFAULT_GAMES
from ..solver.players.simulation import Series as Series
from ..solver.players.simulation import Simulation
from ..solver.players.strengths import strength_names, strengths
from .parameters import check_count, check_positive

Strength = str | Sequence[str]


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
        strength_names(self.strength)

    def series(self, position: Position) -> Series:
        """Its games from a position, not yet played."""
        seats = strengths(self.strength, position.rules)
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
    budget: Budget | None = None,
) -> Statistics:
    """Play games from a position between computer seats, on all cores. With a budget, those that it allows.

    `strength` is "random", "greedy" or "strong", or several from seat 1, whose last serves for the rest.
    """
    series = Table(games, strength, seed, max_plies, playouts).series(position)
    series.play(budget or Budget(None))
    return series.statistics


def prepare(series: Series, budget: Budget) -> None:
    """Load what the games need, and compile it if need be. Cancelling the budget would not stop that."""
    load_kernel(series.simulation.start.rules, budget)
