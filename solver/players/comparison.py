"""A rule set judged by self-play: is it decisive, fair, worth playing to the end, and a game of skill?"""

import math
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import permutations
from typing import Any

from ...game.message import Message
from ...game.moves import Move
from ..analysis.value import solve
from ..answer import Value
from ..batches import Pool, in_batches
from ..budget import Budget
from ..portfolio import open_engine
from .idleness import Turns, idle_share, idle_turns
from .score import RUNGS, Score, Trace, score, trace_wins
from .shares import UNMEASURED, Share, gap, proportion
from .significance import binomial_tail, fisher_tail, is_shown
from .simulation import DEFAULT_GAMES, Series, Simulation, spread_games
from .strengths import Seat

#: Idle turns are sought in the first games: by default at most so many, or so many plies times cells.
IDLE_GAMES, FEWEST_IDLE_GAMES, IDLE_WORK = 500, 3, 650_000
#: The strong seat plays by default at most so many games, or about so many moves.
SKILL_GAMES, SKILL_MOVES = 200, 2_400
#: By default, strong seats play about so many plies for one rule set, and so many for all together. They
#: play at least so many games; and at least so many, however many rule sets there are.
STRONG_PLIES, ALL_STRONG_PLIES, FEWEST_GAMES, FEWEST_SHARED_GAMES = 8_000, 16_000, 4, 30
#: So many games between greedy seats tell how long a game is.
PILOT_GAMES = 10
#: The most time for the exact value, where there is no time limit.
VALUE_SECONDS = 10.0
SHARES = ("decisive", "imbalance", "idle", "skill")


@dataclass
class Comparison:
    """One rule set's row. Its measures fill in while `measure` runs."""

    #: The keys that tell this rule set from the others.
    settings: dict[str, Any]
    #: The file that it comes from, if any.
    source: str = ""
    #: None where the settings make no game, and `fault` says why.
    series: Series | None = None
    fault: Message | None = None
    #: About its settings that have no effect, and what was guessed in reading it.
    notices: tuple[Message, ...] = ()
    #: The strengths among which one strong seat takes each place in turn.
    rivals: tuple[Seat, ...] = ()
    #: Whether `measure` sets the number of games, by `default_games`.
    chooses_games: bool = False
    #: The games whose idle turns were sought.
    turns: list[Turns] = field(default_factory=list)
    #: The games with one strong seat, by who won them: "strong", "rival" or "nobody".
    contest: Counter[str] = field(default_factory=Counter)
    #: Where one seat plays alone: the games that a rival wins in its place, of as many as `contest` has.
    rival_wins_alone: int = 0
    #: The games of the skill trace, which only a search of the rules plays.
    trace: Trace | None = None
    #: Where the opening moves are varied: the seat that made the first.
    opener: int | None = None
    #: How many rule sets are compared. Each is one more chance of a false finding, which the tests allow for.
    rule_sets: int = 1
    #: The exact value, if it was decided.
    value: Value | None = None
    is_complete: bool = False

    @property
    def error(self) -> str | None:
        """Its fault in English."""
        return self.fault.text if self.fault else None

    @property
    def verdict(self) -> str:
        """Unknown if the time ran out before all the games were played and judged."""
        return "error" if self.error else "done" if self.is_complete else "unknown"

    @property
    def games(self) -> int:
        """How many were played."""
        return self.series.played if self.series else 0

    @property
    def lacks_games(self) -> bool:
        """Whether its own games were cut short. A finalist may have them all, though its search was cut."""
        if self.trace is not None and self.series:
            return self.games < self.series.asked
        return not self.is_complete

    @property
    def wins(self) -> list[int]:
        """The games won by each seat, from seat 1."""
        if not self.series:
            return []
        return [self.series.statistics.wins[seat] for seat in self.series.simulation.start.rules.seats]

    @property
    def decisive(self) -> Share:
        """The games with a winner."""
        return proportion(sum(self.wins), self.games)

    @property
    def imbalance(self) -> Share:
        """The best seat's part of those, less the worst seat's. Unless `is_uneven`, its interval has 0."""
        return gap(self.wins) if self.is_uneven else gap(self.wins)._replace(low=0.0)

    @property
    def is_uneven(self) -> bool:
        """Whether some seat is shown to get more than an even part of the wins, or less."""
        seats, total = len(self.wins), sum(self.wins)
        if seats == 1:
            return False
        too_many = binomial_tail(max(self.wins), total, 1 / seats)
        too_few = binomial_tail(total - min(self.wins), total, 1 - 1 / seats)
        tests = 1 if seats == 2 else seats  # of two seats, one has what the other lacks
        return is_shown(min(too_many, too_few), tests * self.rule_sets)

    @property
    def favoured_seat(self) -> int | None:
        """The seat that is shown to win more often than every other."""
        if not self.is_uneven:
            return None
        most, second, *_ = sorted(self.wins, reverse=True)
        return self.wins.index(most) + 1 if self._is_ahead(most, second) else None

    def _is_ahead(self, wins: int, other_wins: int) -> bool:
        """By the sign test, as one of all pairs of seats in all rule sets."""
        pairs = math.comb(len(self.wins), 2)
        return is_shown(binomial_tail(wins, wins + other_wins, 1 / 2), pairs * self.rule_sets)

    @property
    def idle(self) -> Share:
        """The turns made by seats that were proved to be no longer alive."""
        return idle_share(self.turns)

    @property
    def idle_undecided(self) -> float:
        """The turns of which the search could not tell."""
        return sum(game.undecided for game in self.turns) / (sum(game.made for game in self.turns) or 1)

    @property
    def skill(self) -> Share:
        """The games that one strong seat wins against the others, taking each place in turn."""
        return proportion(self.contest["strong"], self.contest.total())

    @property
    def thought_pays(self) -> bool | None:
        """Whether the strong seat is shown to win more than an even part of the games that have a winner."""
        won, lost, games = self.contest["strong"], self.contest["rival"], self.contest.total()
        if not games:
            return None
        if len(self.wins) == 1:  # it has no rival, but the seat whose place it takes
            return is_shown(fisher_tail(won, games, self.rival_wins_alone, games), self.rule_sets)
        return is_shown(binomial_tail(won, won + lost, 1 / len(self.wins)), self.rule_sets)

    @property
    def opener_wins(self) -> Share:
        """The games that the opener wins."""
        return proportion(self.wins[self.opener - 1], self.games) if self.opener else UNMEASURED

    def doubled_wins(self) -> Share:
        """Of the skill trace's games with a winner, those of the seats with twice the playouts."""
        more, fewer = trace_wins(self.trace or Counter())
        return proportion(more, more + fewer)

    @property
    def score(self) -> Score | None:
        """How well it works as a game. None unless it was a finalist in a search of the rules."""
        if self.trace is None or not self.series or not self.games:
            return None
        return score(
            self.wins, self.games, self.series.statistics.mean_length, self.idle.value or 0, self.trace
        )

    @property
    def stage(self) -> Message:
        """How far `measure` has come."""
        if self.is_complete:
            return Message("the exact value")
        if contested := sum(list(self.contest.values())):
            return Message("{count:# game|# games} of the strong seat", count=contested)
        if self.turns:
            return Message("idle turns in {count:# game|# games}", count=len(self.turns))
        return Message("{count:# game|# games}", count=self.games)

    def to_json(self) -> dict[str, Any]:
        """The keys of `compare`."""
        keys: dict[str, Any] = {"settings": self.settings} | ({"file": self.source} if self.source else {})
        if not self.series:
            return keys | {"error": self.error}
        keys |= self.series.to_json() | {"verdict": self.verdict}
        for name in SHARES:
            keys |= _share_keys(name, getattr(self, name))
        if self.opener:
            keys |= {"opener": self.opener} | _share_keys("opener_wins", self.opener_wins)
        if self.trace is not None:
            keys |= self._score_keys(self.trace)
        return keys | {
            "favoured_seat": self.favoured_seat,
            "idle_games": len(self.turns),
            "idle_undecided": round(self.idle_undecided, 6) if self.turns else None,
            "rivals": list(map(str, self.rivals)),
            "skill_games": self.contest.total(),
            "skill_rival_wins": self.contest["rival"],
            "thought_pays": self.thought_pays,
            "value": {"winner": self.value.winner, "turns": self.value.turns} if self.value else "unknown",
        }

    def _score_keys(self, trace: Trace) -> dict[str, Any]:
        found = self.score
        return {
            "score": round(found.value, 6) if found else None,
            "score_factors": {key: round(value, 6) for key, value in found._asdict().items()}
            if found
            else None,
            "skill_trace": [
                {winner: trace[rung, winner] for winner in ("more", "fewer", "nobody")}
                for rung in range(RUNGS)
            ],
        }

    def measure(self, budget: Budget, sample: int | None = None, pool: Pool | None = None) -> None:
        """Play and judge the games. The four stages share the time, and each leaves the next what it saves.

        `sample` is how many games are searched for idle turns, and how many the strong seat plays.
        """
        if not (series := self.series):
            return
        simulation, rules = series.simulation, series.simulation.start.rules
        most_skill_games = min(series.asked, SKILL_GAMES)
        if self.chooses_games:
            series.asked = default_games(simulation, self.rule_sets)
        records = series.play(budget.part(budget.remaining / 2), pool, sample or IDLE_GAMES)
        if not self.games:
            return
        plies = series.statistics.mean_length + 1
        idle_games = sample or max(FEWEST_IDLE_GAMES, int(IDLE_WORK / plies / rules.geometry.size))
        judged: Sequence[Sequence[Move]] = [records[number] for number in sorted(records)[:idle_games]]
        judge = partial(idle_turns, simulation.start)
        for turns in in_batches(judge, judged, budget.part(budget.remaining / 3), pool):
            self.turns += turns
        self.turns.sort()  # so that sums of fractions do not depend on which thread was first

        skill_games = sample or min(most_skill_games, SKILL_MOVES * rules.players / plies)
        numbers = range(math.ceil(skill_games / rules.players) * rules.players)
        play = partial(contest, replace(simulation, strengths=self.rivals))
        for winners in spread_games(self.rivals, play, numbers, budget.part(budget.remaining * 2 / 3), pool):
            self.count_contests(winners)
        done = self.games, len(self.turns), self.contest.total()
        self.is_complete = done == (series.asked, len(judged), len(numbers))
        self.find_value(budget.part(VALUE_SECONDS if budget.remaining == math.inf else math.inf))

    def count_contests(self, results: Iterable[tuple[str, bool]]) -> None:
        """Take in some results of `contest`."""
        for winner, won_alone in results:
            self.contest[winner] += 1
            self.rival_wins_alone += won_alone

    def find_value(self, budget: Budget) -> None:
        """Seek the exact value."""
        if self.series and budget.remaining > 0:
            with open_engine("auto") as engine:
                self.value = solve(self.series.simulation.start, engine, budget).value


def _share_keys(name: str, share: Share) -> dict[str, Any]:
    if share.value is None:
        return {name: None, f"{name}_interval": None}
    return {name: round(share.value, 6), f"{name}_interval": [round(share.low, 6), round(share.high, 6)]}


def default_games(simulation: Simulation, rule_sets: int) -> int:
    """How many games to play for one of so many rule sets. Strong seats play fewer where games are long."""
    if "strong" not in simulation.strengths:
        return DEFAULT_GAMES
    greedy = replace(simulation, strengths=("greedy",) * len(simulation.strengths))
    plies = greedy.run(range(PILOT_GAMES), Budget(None))[0].mean_length + 1
    alone = max(FEWEST_GAMES, min(DEFAULT_GAMES, round(STRONG_PLIES / plies)))
    return min(alone, max(FEWEST_SHARED_GAMES, round(ALL_STRONG_PLIES / rule_sets / plies)))


def less_often(counts: Sequence[tuple[int, int]]) -> list[int]:
    """For each count of wins in games, how many of the others are shown to be lower, by Fisher's test."""
    beaten = [0] * len(counts)
    for one, other in permutations(range(len(counts)), 2):
        beaten[one] += is_shown(fisher_tail(*counts[one], *counts[other]), math.comb(len(counts), 2))
    return beaten


def contest(rivals: Simulation, numbers: Sequence[int], budget: Budget) -> list[tuple[str, bool]]:
    """Who wins each game; and, where one seat plays alone, whether a rival wins in its place."""
    results = []
    for number in numbers:
        place = number % len(rivals.strengths)
        seats = (*rivals.strengths[:place], "strong", *rivals.strengths[place + 1 :])
        wins = replace(rivals, strengths=seats).run([number], budget)[0].wins
        won_alone = len(seats) == 1 and bool(rivals.run([number], budget)[0].wins)
        results.append(("strong" if wins[place + 1] else "rival" if wins.total() else "nobody", won_alone))
    return results
