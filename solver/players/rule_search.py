"""The best of many rule sets, by successive halving.

Each round gives the rule sets that are left about the same games in all, and keeps the better half. The
finalists then play games that took no part in the choice, and only those are reported.
"""

import math
from collections import Counter
from collections.abc import Hashable, MutableMapping, Sequence
from dataclasses import replace
from random import Random

from ...game.errors import Refused
from ...game.idle_settings import essence
from ...game.message import Message
from ...game.position import Position
from ...game.properties import Property
from ..batches import Pool
from ..budget import Budget
from .comparison import FEWEST_SHARED_GAMES, Comparison, default_games
from .heats import HEAT_GAMES, Heat, Tally, play_heats
from .idleness import idle_share
from .score import MOST_TURNS, Score, score
from .simulation import Simulation, spread_games

#: A round has so many times the games that are asked for one rule set.
ROUND_GAMES = 3
#: If none are asked for: the games of a round, and those that the finalists share.
DEFAULT_ROUND_GAMES, DEFAULT_FINAL_GAMES = 144, 240
#: A strong seat has this part of its playouts in the early rounds, and in the last; and at least so many.
EARLY_PLAYOUTS, LAST_PLAYOUTS, FEWEST_PLAYOUTS = 1 / 8, 1 / 4, 32
#: In every round, a game is stopped when each seat has had so many turns.
ROUND_TURNS = 2 * MOST_TURNS
#: Under a time limit, the final gets the time of so many rounds.
FINAL_ROUNDS = 2
#: The most time for a finalist's exact value.
VALUE_SECONDS = 3.0


class RuleSearch:
    """The work of one search. `kept` has the heats that are played already, by digest, and gets the rest.

    Raises Refused if no row makes a game.
    """

    def __init__(
        self, rows: Sequence[Comparison], top: int, kept: MutableMapping[str, Tally] | None = None
    ) -> None:
        self._top, self._kept = top, kept
        distinct: dict[Hashable, Comparison] = {}
        faults: list[Message] = []
        for row in rows:
            if fault := row.fault or _why_no_game(_simulation(row).start):
                faults.append(fault)
            else:
                distinct.setdefault(_likeness(_simulation(row).start), row)
        self.candidates = list(distinct.values())
        #: Why some make no game, each reason with its count, the commonest first.
        self.faults = _counted(faults)
        if not distinct:
            raise Refused("no combination makes a game: {fault}", fault=self.faults[0][0])
        #: How many were passed over, as they make no game or the same game as an earlier one.
        self.no_game, self.same_game = len(faults), len(rows) - len(faults) - len(distinct)
        self.rounds = max(0, math.ceil(math.log2(len(distinct) / top)))
        #: The games that chose the finalists, the rounds that had any, and whether none is lacking.
        self.games, self.rounds_played, self.is_complete = 0, 0, True
        self._tried: set[int] = set()
        self._round = self._rule_sets = self._heats = self._played = 0

    @property
    def tried(self) -> int:
        """How many candidates have played a game: all, unless the time ran out."""
        return len(self._tried)

    @property
    def stage(self) -> Message:
        """How far `run` has come."""
        done = Message("{done:,} of {total:,} heats", done=self._played, total=self._heats)
        if self._round > self.rounds:
            return Message(
                "Confirming {count:# rule set|# rule sets}: {done}", count=self._rule_sets, done=done
            )
        return Message(
            "Round {number} of {rounds}, with {count:,} rule sets: {done}",
            number=self._round,
            rounds=self.rounds,
            count=self._rule_sets,
            done=done,
        )

    def run(self, budget: Budget, pool: Pool | None = None) -> list[Comparison]:
        """The finalists, the best first."""
        rows = self.candidates
        for number in range(1, self.rounds + 1):
            self._round = number
            rounds_left = self.rounds - number + 1 + FINAL_ROUNDS
            rows = self._better_half(rows, budget.part(budget.remaining / rounds_left), pool)
        self._round = self.rounds + 1
        self._confirm(rows, budget, pool)
        return sorted(rows, key=lambda row: _rank(row.score), reverse=True)

    def _better_half(self, rows: list[Comparison], budget: Budget, pool: Pool | None) -> list[Comparison]:
        """A first round of few games leaves skill out, which they could not show."""
        plans, part = [], LAST_PLAYOUTS if self._round == self.rounds else EARLY_PLAYOUTS
        for row in rows:
            simulation = _for_round(_simulation(row), self._round, part)
            games = DEFAULT_ROUND_GAMES if row.chooses_games else ROUND_GAMES * _asked(row)
            count = math.ceil(games / len(rows) / HEAT_GAMES)
            traces_skill = self._round > 1 or count > 2
            plans.append([Heat(simulation, number, traces_skill) for number in range(count)])
        tallies = self._play(rows, plans, budget, pool)
        self.games += sum(tally.statistics.games + tally.trace.total() for tally in tallies)
        self.rounds_played += self._played > 0
        self.is_complete &= self._played == self._heats
        scores = [_score(row, tally) for row, tally in zip(rows, tallies, strict=True)]
        order = sorted(range(len(rows)), key=lambda index: _rank(scores[index]), reverse=True)
        return [rows[index] for index in order[: max(self._top, math.ceil(len(rows) / 2))]]

    def _confirm(self, rows: list[Comparison], budget: Budget, pool: Pool | None) -> None:
        plans = []
        for row in rows:
            games = _default_final(_simulation(row), len(rows)) if row.chooses_games else _asked(row)
            numbers = range(math.ceil(games / HEAT_GAMES))
            plans.append([Heat(_simulation(row), number, True, row.rivals) for number in numbers])
        for row, plan, tally in zip(rows, plans, self._play(rows, plans, budget, pool), strict=True):
            assert row.series
            row.series.asked, row.series.statistics = len(plan) * HEAT_GAMES, tally.statistics
            row.series.played, row.turns, row.trace = tally.statistics.games, tally.turns, tally.trace
            row.count_contests(tally.contests.elements())
            row.rule_sets = len(rows)
            row.is_complete = self.is_complete and row.games == row.series.asked
        for place, row in enumerate(rows):
            row.find_value(budget.part(min(VALUE_SECONDS, budget.remaining / (len(rows) - place))))

    def _play(
        self, rows: list[Comparison], plans: list[list[Heat]], budget: Budget, pool: Pool | None
    ) -> list[Tally]:
        """Each rule set's heats. All get their first before any gets its second, should the time run out."""
        tallies, waiting = [Tally() for _ in plans], []
        self._rule_sets, self._heats, self._played = len(plans), sum(map(len, plans)), 0
        for index, plan in enumerate(plans):
            for heat in plan:
                if self._kept and (digest := heat.digest()) and (tally := self._kept.get(digest)):
                    tallies[index].add(tally)
                    self._played += 1
                else:
                    waiting.append((index, heat))
        if self._round == 1:  # so that a round that is cut short has not tried only the first values
            Random(0).shuffle(waiting)
        waiting.sort(key=lambda each: each[1].number)
        seats = (seat for _, heat in waiting for seat in heat.seats)
        for results in spread_games(seats, play_heats, waiting, budget, pool, largest=1):
            for index, heat, tally in results:
                if self._kept is not None and (digest := heat.digest()):
                    self._kept[digest] = tally
                tallies[index].add(tally)
                self._played += 1
        self._tried.update(
            id(row) for row, tally in zip(rows, tallies, strict=True) if tally.statistics.games
        )
        return tallies


def _why_no_game(start: Position) -> Message | None:
    rules = start.rules
    if start.is_over:
        return Message("the game is over")
    if rules.has(Property.WIN_NEEDS_LINE) and all(line.bit_count() > rules.pieces for line in rules.lines):
        return Message("no seat can ever make a line")
    return None


def _counted(faults: Sequence[Message]) -> list[tuple[Message, int]]:
    by_text = {fault.text: fault for fault in faults}
    return [(by_text[text], count) for text, count in Counter(fault.text for fault in faults).most_common()]


def _likeness(start: Position) -> Hashable:
    pieces = start.seat_cells, start.suit_cells, start.turn, start.streak
    return essence(start.rules), pieces, start.doomed, start.revived, start.gone, start.spent


def _simulation(row: Comparison) -> Simulation:
    assert row.series
    return row.series.simulation


def _asked(row: Comparison) -> int:
    assert row.series
    return row.series.asked


def _default_final(simulation: Simulation, finalists: int) -> int:
    share = max(FEWEST_SHARED_GAMES, DEFAULT_FINAL_GAMES // finalists)
    return min(share, default_games(simulation, finalists))


def _for_round(simulation: Simulation, number: int, part: float) -> Simulation:
    """Cheaper games, from a seed that neither another round nor the final has."""
    rules, playouts = simulation.start.rules, simulation.move_playouts
    return replace(
        simulation,
        seed=simulation.seed + (number << 64),
        playouts=max(min(playouts, FEWEST_PLAYOUTS), round(playouts * part)),
        max_plies=min(simulation.max_plies, ROUND_TURNS * rules.players),
    )


def _score(row: Comparison, tally: Tally) -> Score | None:
    played = tally.statistics
    if not played.games:
        return None
    wins = [played.wins[seat] for seat in _simulation(row).start.rules.seats]
    return score(wins, played.games, played.mean_length, idle_share(tally.turns).value or 0, tally.trace)


def _rank(found: Score | None) -> tuple[float, ...]:
    """A rule set that there was no time for comes last."""
    return found.rank if found else ()
