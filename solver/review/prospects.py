"""Who is alive and who is forcing in one position, and the chances that agree with that."""

from dataclasses import dataclass
from typing import Any

from ...game.position import Position
from .chances import LEAST_CHANCE, Evidence

UNKNOWN = "unknown"


@dataclass(frozen=True)
class Prospects:
    """For each seat from seat 1. A verdict that was not decided is None."""

    alive: tuple[bool | None, ...]
    forcing: tuple[bool | None, ...]
    #: Estimates, but for 0 and 1. Empty if none were made.
    chances: tuple[float, ...] = ()
    #: The tree search's playouts, and the games between strong seats, that the estimates rest on.
    playouts: int = 0
    games: int = 0

    @property
    def is_decided(self) -> bool:
        """Whether every verdict is known."""
        return None not in self.alive and None not in self.forcing

    @property
    def forcing_seat(self) -> int | None:
        """The seat that is known to be forcing."""
        return self.forcing.index(True) + 1 if True in self.forcing else None

    def seats(self, alive: bool | None = True) -> list[int]:
        """The seats that are alive; or those that are not; or, for None, those not decided."""
        return [seat for seat, verdict in enumerate(self.alive, 1) if verdict is alive]

    def to_json(self) -> dict[str, Any]:
        """The keys `alive` and `forcing`, what is known of an unknown `alive`, and those of estimates."""
        keys: dict[str, Any] = {
            "alive": UNKNOWN if None in self.alive else self.seats(),
            "forcing": UNKNOWN if None in self.forcing else self.forcing_seat,
        }
        if None in self.alive:
            keys |= {"proved_alive": self.seats(), "proved_not_alive": self.seats(False)}
        if self.chances:
            keys |= {"chances": list(self.chances), "playouts": self.playouts, "games": self.games}
        return keys

    def settles_chances(self, position: Position) -> bool:
        """Whether the verdicts leave nothing to estimate: a forcing seat, none alive, or a draw."""
        is_draw = is_duel(position) and None not in self.forcing
        return bool(self.forcing_seat) or is_draw or all(alive is False for alive in self.alive)

    def with_chances(self, position: Position, evidence: Evidence) -> "Prospects":
        """These verdicts with estimates, each corrected where a verdict says better."""
        is_settled = self.settles_chances(position)
        if seat := self.forcing_seat:
            chances = [float(other == seat) for other in position.rules.seats]
        else:
            chances = [
                0.0 if alive is False else max(0.0 if is_settled else estimate, LEAST_CHANCE)
                for alive, estimate in zip(self.alive, evidence.chances(self.alive), strict=True)
            ]
            scale = min(1.0, (1 - LEAST_CHANCE * len(chances)) / (sum(chances) or 1))
            chances = [chance and max(int(chance * scale * 1000) / 1000, LEAST_CHANCE) for chance in chances]
        games = 0 if is_settled else len(evidence.winners)
        return Prospects(self.alive, self.forcing, tuple(chances), evidence.playouts, games)


def is_duel(position: Position) -> bool:
    """Whether at most two seats are left, so that best play has one outcome and nobody's is a draw."""
    return position.rules.players - len(position.gone) <= 2
