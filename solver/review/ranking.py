"""Every move of a position, best first: by its exact value, by whether the mover lives on, by its chance.

Moves that leave the mover no chance go by how well they stop the others, and then keep it in the game.
"""

import math
from collections.abc import Iterator
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass, replace
from itertools import islice
from typing import Any

from ...game.message import Reason
from ...game.moves import Move
from ...game.position import Position
from ...game.symmetry import first_twins
from ..analysis.verdicts import Verdicts, helped_win
from ..answer import Value, value_rank
from ..budget import Budget
from ..engine import Engine
from ..facts.empty_hand import needs_long_line
from .chances import LEAST_CHANCE, Evidence
from .effects import effects
from .outlook import Outlook, outlook
from .prospects import UNKNOWN, Prospects, is_duel

DEFAULT_SECONDS = 1.8
#: Unless their number is given: the most playouts; and the part of the time and the most seconds for them,
#: and as much again for the games between strong seats.
PLAYOUTS, PLAYOUT_SHARE, MOST_PLAYOUT_SECONDS = 50_000, 0.3, 5.0
#: If it is given, each of the two may take this part of the time that is left.
ASKED_SHARE = 0.75
#: Where helped wins are long they come before the games. At a full table they get this part of the time that
#: is left, so many seconds at most, and so many on top of the default time.
ALIVE_SHARE, MOST_ALIVE_SECONDS, ALIVE_OVERTIME = 0.9, 10.0, 2.0
#: Fewer seats get less of the time that is left, in proportion, since their games end sooner.
FULL_TABLE = 9
#: A raid can have millions of moves. Past this many the rest are not listed.
MOST_MOVES = 100_000
#: And past this many, more than any board has placements, they get no reasons.
MOST_EXPLAINED = 4_000


@dataclass(frozen=True)
class RankedMove:
    """A move and what follows from it. What was not decided is None."""

    move: Move
    #: Its `turns` is None if the winner is known and how soon it wins is not.
    value: Value | None
    #: Whether the mover can still win after it.
    alive: bool | None
    #: The mover's: an estimate, but for 0 and 1. None for a raid that no playout tried.
    chance: float | None

    @property
    def is_decided(self) -> bool:
        """Whether its value and `alive` are known."""
        return self.alive is not None and UNKNOWN not in self.to_json().values()

    def to_json(self) -> dict[str, Any]:
        """An item of `moves`."""
        value = self.value
        return {
            "move": self.move.text,
            "winner": value.winner if value else UNKNOWN,
            "turns": UNKNOWN if not value or (value.winner and value.turns is None) else value.turns,
            "alive": UNKNOWN if self.alive is None else self.alive,
            "chance": UNKNOWN if self.chance is None else self.chance,
        }


@dataclass(frozen=True)
class Analysis:
    """A position with its moves, best first."""

    position: Position
    prospects: Prospects
    moves: tuple[RankedMove, ...]
    #: How many playouts the estimates rest on.
    playouts: int
    #: Whether `moves` has every legal move.
    is_whole: bool = True

    @property
    def verdict(self) -> str:
        """ "done", or "unknown" if anything was not decided."""
        is_decided = self.is_whole and self.prospects.is_decided and all(m.is_decided for m in self.moves)
        return "done" if is_decided else UNKNOWN

    @property
    def is_hopeless(self) -> bool:
        """Whether the seat to move is proved unable to win."""
        return self.prospects.alive[self.position.turn - 1] is False

    def why(self, move: Move) -> tuple[Reason, ...]:
        """What a move does."""
        return effects(self.position, move)

    def outlook(self, move: Move) -> Outlook:
        """The counts of what a move leaves."""
        return outlook(self.position, move, self.prospects.seats(False))

    def to_json(self, *, why: bool = False) -> dict[str, Any]:
        """What `analyse --json` prints."""
        moves = [ranked.to_json() for ranked in self.moves]
        if why:
            for keys, ranked in zip(moves[:MOST_EXPLAINED], self.moves, strict=False):
                keys["reasons"] = [reason.text for reason in self.why(ranked.move)]
        return {"verdict": self.verdict} | self.prospects.to_json() | {"moves": moves}

    def _repr_svg_(self) -> str:
        from ...render.ranking_picture import ranking_svg

        return ranking_svg(self)


class Ranking:
    """The work on one position.

    With `overtime`, a given number of playouts comes on top of the budget, and so may long helped wins.
    """

    def __init__(
        self,
        position: Position,
        engine: Engine,
        budget: Budget,
        seed: int,
        playouts: int | None,
        overtime: bool,
    ) -> None:
        from ..players.mcts import estimate

        self.position, self.verdicts = position, Verdicts(engine)
        self._budget, self._seed, self._playouts = budget, seed, playouts
        self._overtime = overtime
        self._seconds = min(budget.remaining * PLAYOUT_SHARE, MOST_PLAYOUT_SECONDS)
        with self._time_to_play() as share:
            self.estimate = estimate(position, share, playouts=playouts or PLAYOUTS, seed=seed)
        self.evidence = Evidence(self.estimate.playouts, self.estimate.chances)
        legal = list(islice(position.generate_moves(), MOST_MOVES + 1))
        self.is_whole = len(legal) <= MOST_MOVES
        self.moves = list(dict.fromkeys([*self.estimate.moves, *legal[:MOST_MOVES]]))
        self.twins = dict(first_twins(position, self.estimate.moves))
        #: The playouts of twins are pooled, so that they get one chance.
        self.pooled: dict[Move, tuple[float, int]] = {}
        for move, found in self.estimate.moves.items():
            wins, visits = self.pooled.get(self.twins[move], (0.0, 0))
            weight = max(found.visits, 1)
            self.pooled[self.twins[move]] = wins + found.chances[position.turn - 1] * weight, visits + weight
        self.values: dict[Move, Value | None] = {}
        self.alive: dict[Move, bool | None] = {}
        self.prospects = self._prospects(_no_time())

    def rounds(self) -> Iterator[None]:
        """Finish the estimates, and then decide ever more. It pauses wherever there is more to show."""
        if needs_long_line(self.position, helped_win(self.position, self.position.turn)):
            self._find_living()
        self.prospects = self._prospects(self._budget.part(self._seconds / 4))
        with self._time_to_play() as share:
            self._play_games(share)
        yield
        for _ in self.verdicts.rounds(self._budget):
            self._decide(self._budget)
            yield
        # The games that there was no time for get what the exact questions have left.
        self._play_games(self._budget.part(math.inf if self._playouts else MOST_PLAYOUT_SECONDS))
        yield

    def _find_living(self) -> None:
        """Who is alive, before anything else can take the time."""
        fullness = min((self.position.rules.players - len(self.position.gone)) / FULL_TABLE, 1)
        seconds = min(self._budget.remaining * ALIVE_SHARE, MOST_ALIVE_SECONDS)
        self._ask_who_lives(self._budget.part(fullness * seconds))
        if self._overtime:
            with self._budget.extended() as budget:
                self._ask_who_lives(budget.part(ALIVE_OVERTIME))

    def _ask_who_lives(self, budget: Budget) -> None:
        for _ in self.verdicts.rounds(budget):
            for seat in self.position.rules.seats:
                self.verdicts.is_alive(self.position, seat, budget)

    def _play_games(self, budget: Budget) -> None:
        from ..players.forecast import games_for, winners

        if not self.prospects.settles_chances(self.position):
            played = self.evidence.winners
            numbers = range(len(played), games_for(self._playouts or PLAYOUTS))
            more = winners(self.position, numbers, self._seed, budget)
            self.evidence = replace(self.evidence, winners=(*played, *more))

    def _time_to_play(self) -> AbstractContextManager[Budget]:
        if self._overtime and self._playouts:
            return self._budget.extended()
        seconds = self._budget.remaining * ASKED_SHARE if self._playouts else self._seconds
        return nullcontext(self._budget.part(seconds))

    def _decide(self, budget: Budget) -> None:
        """One round over the position and its moves, the likeliest first."""
        self.prospects = self._prospects(budget)
        if (
            None in self.prospects.forcing
        ):  # the values after the moves are then likely to be too hard as well
            share = budget.part(budget.remaining / 2)
            for move, after in self._followers(share):
                self.alive[move] = self._mover_lives(after, self.values.get(move), share)
        for move, after in self._followers(budget):
            self.values[move] = value = self._value(after, budget)
            self.alive[move] = self._mover_lives(after, value, budget)

    def _followers(self, budget: Budget) -> Iterator[tuple[Move, Position]]:
        """The moves, but for twins, with what they lead to, for as long as there is time."""
        for move in self.moves:
            if self.verdicts.is_spent(budget):
                return
            if self.twins.get(move, move) == move:
                yield move, self.position.after(move)

    def analysis(self) -> Analysis:
        """What is known so far."""
        mover = self.position.turn
        if self.prospects.settles_chances(self.position):  # or it would matter how soon that was found
            self.evidence = replace(self.evidence, winners=())

        def rank(ranked: RankedMove) -> tuple[object, ...]:
            life = (True, None, False).index(ranked.alive)
            guess = self._guess(ranked.move) or 0
            resistance = self._resistance(ranked.move) if ranked.alive is False else ()
            return value_rank(mover, ranked.value), life, -(ranked.chance or 0), resistance, -guess

        moves = tuple(sorted(map(self._ranked, self.moves), key=rank))
        prospects = self.prospects.with_chances(self.position, self.evidence)
        return Analysis(self.position, prospects, moves, self.estimate.playouts, self.is_whole)

    def _resistance(self, move: Move) -> tuple[float, ...]:
        """Of a raid's many choices, only those that were played out are looked at."""
        if move not in self.estimate.moves:
            return (math.inf,)
        return outlook(self.position, move, self.prospects.seats(False)).resistance()

    def _prospects(self, budget: Budget) -> Prospects:
        position, seats = self.position, self.position.rules.seats
        alive = [self.verdicts.is_alive(position, seat, budget) for seat in seats]
        value = self._winner(position, [seat for seat in seats if alive[seat - 1] is not False], budget)
        if value is None:
            forcing = [
                lives is not False and self.verdicts.is_forcing(position, seat, _no_time())
                for seat, lives in enumerate(alive, 1)
            ]
        else:
            forcing = [seat == value.winner for seat in seats]
        return Prospects(
            tuple(wins or lives for wins, lives in zip(forcing, alive, strict=True)), tuple(forcing)
        )

    def _winner(self, position: Position, seats: list[int], budget: Budget) -> Value | None:
        """Which of these seats is forcing, if one is. It does not say how soon."""
        found: Value | None = Value(None, None)
        for seat in sorted(seats, key=lambda seat: (seat - position.turn) % position.rules.players):
            if is_forcing := self.verdicts.is_forcing(position, seat, budget):
                return Value(seat, None)
            found = None if is_forcing is None else found
        return found

    def _value(self, after: Position, budget: Budget) -> Value | None:
        """The value after a move.

        A seat that was not alive stays so, another seat's forced win stands, and a mover that was not
        forcing does not become so. Only the rest is asked.
        """
        mover, before = self.position.turn, self.prospects
        if before.forcing_seat not in (None, mover):
            value: Value | None = Value(before.forcing_seat, None)
        else:
            hopeless = {*before.seats(False), *([mover] if before.forcing[mover - 1] is False else [])}
            value = self._winner(after, [seat for seat in after.rules.seats if seat not in hopeless], budget)
        if value and value.winner:
            return Value(value.winner, self.verdicts.fewest_turns(after, value.winner, budget))
        return value

    def _mover_lives(self, after: Position, value: Value | None, budget: Budget) -> bool | None:
        mover = self.position.turn
        if self.prospects.alive[mover - 1] is False:
            return False
        return bool(value and value.winner == mover) or self.verdicts.is_alive(after, mover, budget)

    def _guess(self, move: Move) -> float | None:
        wins, visits = self.pooled.get(self.twins.get(move, move), (0.0, 0))
        return wins / visits if visits else None

    def _ranked(self, move: Move) -> RankedMove:
        twin, mover, before = self.twins.get(move, move), self.position.turn, self.prospects
        value, alive, chance = self.values.get(twin), self.alive.get(twin), self._guess(move)
        if before.forcing_seat not in (None, mover):
            value = value or Value(before.forcing_seat, None)
        if before.alive[mover - 1] is False:
            alive = False
        if alive is False or (value and value.winner):
            chance = float(bool(value and value.winner == mover))
        elif value and is_duel(self.position):
            chance = LEAST_CHANCE
        elif chance is not None:
            chance = self.evidence.after_move(mover, chance, before.alive)
        return RankedMove(move, value, alive, chance)


def _no_time() -> Budget:
    """A budget under which only what is known already is answered."""
    budget = Budget()
    budget.cancel()
    return budget
