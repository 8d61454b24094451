"""One figure for how well a rule set works as a game, and the games that it rests on."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

#: A game is of a playable length if each seat has from so many to so many turns.
FEWEST_TURNS, MOST_TURNS = 5, 30
#: The skill trace has so many rungs. On each, some seats have twice the playouts of the rest.
RUNGS = 3
#: It counts so many more games as split evenly, so that a few lucky ones show no skill.
EVEN_GAMES = 20
#: Skill is full where the seats with twice the playouts win this much more of the games than the rest.
FULL_EDGE = 0.5

#: Games by their rung from 0, and by who won them: "more" or "fewer" playouts, or "nobody".
Trace = Counter[tuple[int, str]]


class Score(NamedTuple):
    """The factors of a score, each from 0 to 1."""

    decisive: float
    fairness: float
    skill: float
    activity: float
    length: float

    @property
    def value(self) -> float:
        """Their product, in which a game without skill, or with only idle turns, keeps half."""
        return self.decisive * self.fairness * self.length * (1 + self.skill) / 2 * (1 + self.activity) / 2

    @property
    def rank(self) -> tuple[float, float]:
        """The higher the better. Games that one seat always wins all score 0, and go by the rest."""
        return self.value, self._replace(fairness=1).value


def score(wins: Sequence[int], games: int, mean_plies: float, idle: float, trace: Trace) -> Score:
    """From each seat's wins in at least one game."""
    turns = mean_plies / len(wins)
    length = min(1.0, turns / FEWEST_TURNS, MOST_TURNS / max(turns, 1))
    return Score(sum(wins) / games, fairness(wins), skill(trace), 1 - idle, length)


def fairness(wins: Sequence[int]) -> float:
    """1 if the wins are spread over all seats evenly, and 0 if one seat has them all.

    It goes by how often two won games have the same winner. Unlike the gap between the best seat and the
    worst, that does not grow as the games get fewer.
    """
    total, alike = sum(wins), sum(won * (won - 1) for won in wins)
    if len(wins) == 1 or not alike:
        return 1.0
    effective_seats = total * (total - 1) / alike
    return min(1.0, (effective_seats - 1) / (len(wins) - 1))


def trace_wins(trace: Trace) -> tuple[int, int]:
    """The wins of the seats with twice the playouts and of the rest, over all the rungs."""
    more, fewer = (sum(trace[rung, winner] for rung in range(RUNGS)) for winner in ("more", "fewer"))
    return more, fewer


def skill(trace: Trace) -> float:
    """How much more often the seats with twice the playouts win."""
    more, fewer = trace_wins(trace)
    return min(1.0, max(0.0, (more - fewer) / (more + fewer + EVEN_GAMES) / FULL_EDGE))
