"""Self-interested play: each seat prefers its own win to nobody's, and nobody's to another seat's.

The definition ranks sets of outcomes, and seems to need the whole game tree. Three facts, each by
induction from the finished games, turn it into questions about forced wins, which the engines answer.

1. A position's outcomes are "nobody" alone, or seats alone. The kept moves are liked equally, and of
   such sets only "nobody" has nobody's win as its worst outcome and as its best.
2. They are one seat alone just when that seat is forcing. On its own turn one such move is enough.
   Another seat likes that set least of all, so it keeps only such moves when it has no others.
3. So they are "nobody" just when the mover is not forcing and some move leads to "nobody": when there
   is one line of play to a game without a winner on which no seat is forcing at its turn.

Only where there is no such line, and no seat is forcing, must every move be tried.
"""

import random
from collections import Counter
from contextlib import suppress
from itertools import islice

from ...game.chinese import Choice, Key
from ...game.errors import Refused
from ...game.geometry import cells_of
from ...game.moves import Move
from ...game.position import Position
from ...game.properties import Property
from ...game.symmetry import first_twins
from ..budget import POSITION_BYTES, Budget, Undecided
from ..engine import Engine
from ..facts.bounds import FOREVER, peers_of
from ..facts.dead_lines import live_lines
from ..facts.static import is_hopeless
from ..portfolio import SPECIALISTS
from ..trampoline import Descent, descend
from .verdicts import forced_win

#: Winning seats, and None for nobody.
Outcomes = frozenset[int | None]

NOBODY: Outcomes = frozenset({None})
#: What the first look for a drawn line may spend: dead ends, and seconds on one question. Both grow.
FIRST_BACKTRACKS, FIRST_SHARE = 16, 0.03


def outcomes(position: Position, engine: Engine, budget: Budget) -> Outcomes:
    """How self-interested play can end. Raises Undecided, or Refused if play can be endless."""
    if not position.rules.has(Property.FINITE):
        key, word = (
            ("stuck", "retreat") if position.rules.has(Property.STUCK_RETREATS) else ("revival", "always")
        )
        raise Refused(
            'self-interested play needs rules without endless play, and these have {key} = "{word}"',
            key=Key(key),
            word=Choice(word),
        )
    if engine.name in SPECIALISTS:  # the look for a drawn line would ask it again for ever
        raise Undecided
    search, seats = _Search(engine, budget), tuple(position.rules.seats)
    if search.is_forcing(position, position.turn, budget):
        return frozenset({position.turn})
    return NOBODY if search.is_drawn(position, seats) else descend(search.winners(position, seats))


class _Search:
    """`alive` is passed down the tree: a seat that is left out of it cannot win even with help."""

    def __init__(self, engine: Engine, budget: Budget) -> None:
        self.engine, self.budget = engine, budget
        #: Positions that have no drawn line, each with its outcomes if they are known, or else none.
        self._won: dict[Position, Outcomes] = {}
        self._forcing: dict[tuple[Position, int], bool] = {}
        self._backtracks, self._share = 0, 0.0
        self._rng = random.Random(0)

    def is_forcing(self, position: Position, seat: int, budget: Budget) -> bool:
        if position.is_over:
            return position.winner == seat
        if (position, seat) not in self._forcing:
            self._forcing[position, seat] = self.engine.holds(position, forced_win(seat), budget)
        return self._forcing[position, seat]

    def is_drawn(self, position: Position, alive: tuple[int, ...]) -> bool:
        """One line will do, so a look that meets with trouble starts afresh, with more patience."""
        patience = 1.0
        while True:
            self._backtracks, self._share = int(FIRST_BACKTRACKS * patience), FIRST_SHARE * patience
            if (drawn := descend(self._drawn(position, alive))) is not None:
                return drawn
            patience *= 1.25

    def winners(self, position: Position, alive: tuple[int, ...]) -> Descent[Outcomes]:
        """The outcomes of a position that has no drawn line."""
        if position.is_over:
            return frozenset({position.winner})
        if known := self._won.get(position):
            return known
        alive, mover = self._enter(position, alive), position.turn
        forcing = (seat for seat in alive if len(alive) == 1 or self.is_forcing(position, seat, self.budget))
        ends: Outcomes = frozenset(islice(forcing, 1))
        if ends:
            self._won[position] = ends
            return ends
        for move in position.generate_moves():
            after = yield self.winners(position.after(move), alive)
            if (mover in after) == (mover in ends):
                ends |= after
            elif mover in after:
                ends = after
            if len(ends) == len(alive):
                break
        self._won[position] = ends
        return ends

    def _drawn(self, position: Position, alive: tuple[int, ...]) -> Descent[bool | None]:
        """Whether there is a drawn line, or None if this look has not found out."""
        if position.is_over:
            return position.winner is None
        if position in self._won:
            return False
        if not (alive := self._enter(position, alive)):
            return True
        drawn: bool | None = None
        with suppress(Undecided):
            drawn = position.turn in alive and self._wins(position, position.turn)
        if drawn is None:
            self._backtracks = 0  # the same question would be as hard after the moves next to this one
            return None
        if drawn:
            return False
        for move in self._ordered_moves(position, alive):
            after = position.after(move)
            if found := (yield self._drawn(after, alive)):
                return True
            self._backtracks -= 1
            with suppress(Undecided):  # whoever wins there may be winning here already
                winners = {after.winner} if after.is_over else self._won.get(after, frozenset())
                for seat in winners:
                    if seat and self._wins(position, seat):
                        return False
            if self._backtracks < 0:
                return None
            drawn = None if found is None else drawn
        if drawn is False:
            self._won[position] = frozenset()
        return drawn

    def _wins(self, position: Position, seat: int) -> bool:
        """Whether the seat is forcing. Raises Undecided if that takes more than this look's share."""
        if forcing := self.is_forcing(position, seat, self.budget.part(self._share)):
            self._won[position] = frozenset({seat})
        return forcing

    def _enter(self, position: Position, alive: tuple[int, ...]) -> tuple[int, ...]:
        self.budget.check()
        for table in (self._won, self._forcing):
            if len(table) * POSITION_BYTES > self.budget.memory_bytes / 8:
                table.clear()
        return tuple(seat for seat in alive if not is_hopeless(position, forced_win(seat)))

    def _ordered_moves(self, position: Position, alive: tuple[int, ...]) -> list[Move]:
        """One of each set of mirror images, first those that break most lines, the mover's own included."""
        moves = [move for move, twin in first_twins(position, position.legal_moves()) if move == twin]
        self._rng.shuffle(moves)
        if len(moves) < 2 or not position.rules.lines:
            return moves
        # A seat's first pieces only block threats: rival lines are what shows a mover not to be forcing.
        is_loose = position.cells(position.turn).bit_count() < 2
        score: Counter[int] = Counter()
        peers, occupied = peers_of(position.rules.geometry), position.occupied
        for seat in alive:
            own, is_mover = position.cells(seat), seat == position.turn
            for line in live_lines(position, seat, 1 if is_loose else FOREVER):
                danger = 8 ** (line & own).bit_count() * (1 if line & ~own & occupied else 8)
                near = 0
                for cell in cells_of(line & ~own):
                    score[cell] += -4 * danger if is_mover else danger
                    near |= peers[cell]
                if is_mover:
                    for cell in cells_of(near & ~line & ~occupied):
                        score[cell] += danger
        return sorted(moves, key=lambda move: -sum(score[cell] for cell in move.cells))
