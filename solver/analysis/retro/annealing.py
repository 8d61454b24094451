"""A game that arrives at a diagram, found by simulated annealing over scripts of whole games.

It is for seats that do not retreat. A seat that is still there can only have placed what the diagram
shows, in some order, and the script of a gone seat invents its pieces. It can never show a no.
"""

from dataclasses import replace
from itertools import count
from math import exp, inf, isqrt
from operator import or_
from random import Random
from typing import NamedTuple

from ....game.geometry import cells_of
from ....game.moves import Move, placement
from ....game.position import Position
from ....game.properties import Property
from ...budget import Budget
from .piece_counts import game_lengths, is_spent_once
from .trail import Finding, Search
from .unmoves import Spot, is_same

#: A change that adds one fault is kept with a probability of exp(-1 / TEMPERATURE).
TEMPERATURE = 0.33
#: How often a change is to a seat that is at fault, and how often a gone seat takes one of that seat's cells.
FOCUS, STEAL = 0.6, 0.3
#: How often an invented piece ignores the room that the diagram's pieces need.
BOLD = 0.1
#: An invented piece is the best of so many, and what a loophole counts for beside a misplaced piece.
CANDIDATES, LOOPHOLE = 2, 0.5
#: A start from scratch gets so many steps, and later ones more.
STEPS = 2000

#: The spots that each seat means to place on, in order.
Script = dict[int, list[Spot]]


class Slot(NamedTuple):
    """A seat's slot in a round. A gone seat's has no move, and nor has the one after the last."""

    position: Position
    move: Move | None = None
    #: For a placement: where, and how many there were to choose from.
    spot: Spot | None = None
    choices: int = 0


def anneal(diagram: Position, budget: Budget) -> Search:
    """It is seeded, so a diagram always gets the same game."""
    for start in count(1):
        annealer = _Annealer(diagram, Random(start), budget)
        for _ in range(isqrt(start) * STEPS):
            if (game := annealer.step()) is not None:
                return Finding(game)
            yield
    return None


class _Annealer:
    def __init__(self, diagram: Position, random: Random, budget: Budget) -> None:
        self.diagram, self.rules, self.random, self.budget = diagram, diagram.rules, random, budget
        self.lengths = game_lengths(diagram)
        self.shown: Script = {seat: [] for seat in self.rules.seats}
        for cell, (seat, suit) in diagram.pieces().items():
            self.shown[seat].append((cell, suit))
        #: For each suit, the cells that only a gone seat's pieces can have closed to a seat that was stuck.
        self.to_close = [0] * len(self.rules.kinds)
        for seat in diagram.doomed | diagram.revived | diagram.spent:
            self.to_close = list(map(or_, self.to_close, diagram.open_cells(seat)))
        #: The game last kept, and how far each seat is in it from what the diagram shows.
        self.game = [Slot(Position.start(self.rules))]
        self.faults = dict.fromkeys(self.rules.seats, inf)

    def step(self) -> list[Move] | None:
        game = self._played(self._changed_script())
        endings = [game[: length + 1] for length in self.lengths[: len(game) // self.rules.players + 1]]
        for ending in endings:
            if is_same(ending[-1].position, self.diagram):
                return [slot.move for slot in ending[:-1] if slot.move]
        faults = min(map(self._faults, endings or [game]), key=lambda by_seat: sum(by_seat.values()))
        worse = sum(faults.values()) - sum(self.faults.values())
        if worse <= 0 or self.random.random() < exp(-worse / TEMPERATURE):
            self.game, self.faults = game, faults
        return None

    def _placings(self, game: list[Slot], seat: int) -> list[Slot]:
        return [slot for slot in game[seat - 1 : -1 : self.rules.players] if slot.spot]

    def _changed_script(self) -> Script:
        """The last game kept, with a few of one seat's pieces to be chosen afresh, or one stolen."""
        random, seats, gone = self.random, self.rules.seats, sorted(self.diagram.gone)
        script = {s: [slot.spot for slot in self._placings(self.game, s) if slot.spot] for s in seats}
        faulty = random.choice([seat for seat in seats if self.faults[seat]] or seats)
        if script[faulty] and gone and random.random() < STEAL:
            cell, _ = random.choice(script[faulty][-2:])
            script[random.choice(gone)].insert(0, (cell, random.choice(self.rules.kinds)))
        else:
            spots = script[faulty if random.random() < FOCUS else random.choice([*seats, *gone * 3])]
            for spot in random.sample(spots, min(len(spots), random.choice([1, 2, 2, 3]))):
                spots.remove(spot)
        return {seat: self._shown_first(seat, spots) for seat, spots in script.items()}

    def _shown_first(self, seat: int, spots: list[Spot]) -> list[Spot]:
        shown = self.shown[seat]
        missing = [spot for spot in shown if spot not in spots]
        self.random.shuffle(missing)
        return [*(s for s in spots if s in shown), *missing, *(s for s in spots if s not in shown)]

    def _played(self, script: Script) -> list[Slot]:
        """Each seat takes the first open spot of its script. The last game serves until they differ."""
        game, players = [], self.rules.players
        for number, slot in enumerate(self.game[:-1]):
            if slot.spot and script[number % players + 1][number // players :][:1] != [slot.spot]:
                break
            game.append(slot)
        position = self.game[len(game)].position
        while len(game) < max(self.lengths, default=0) and not position.is_over:
            self.budget.check()
            seat = len(game) % players + 1
            game.append(
                slot := self._slot(position, script[seat]) if position.turn == seat else Slot(position)
            )
            position = position.after(slot.move) if slot.move else position
        return [*game, Slot(position)]

    def _slot(self, position: Position, spots: list[Spot]) -> Slot:
        seat = position.turn
        if seat in position.doomed or not any(by_suit := position.open_cells(seat)):
            return Slot(position, next(position.generate_moves()))
        spot = next(((c, k) for c, k in spots if by_suit[k] >> c & 1), None) or self._invented(position)
        return Slot(position, placement(self.rules, *spot), spot, sum(cells.bit_count() for cells in by_suit))

    def _invented(self, position: Position) -> Spot:
        """An open spot: as a rule one that leaves room for the diagram's pieces."""
        free = position.empty
        both = zip(position.suit_cells, self.diagram.suit_cells, strict=True)
        reserved = replace(position, suit_cells=tuple(now | shown & free for now, shown in both))
        spots = [] if self.random.random() < BOLD else reserved.spots(position.turn)
        candidates = self.random.choices(spots or position.spots(position.turn), k=CANDIDATES)
        if position.turn not in self.diagram.gone:
            return candidates[0]
        gone = sum(map(position.cells, self.diagram.gone))
        standing = [(cell, k) for k, same in enumerate(position.suit_cells) for cell in cells_of(same & gone)]
        return min(candidates, key=lambda spot: self._loopholes([*standing, spot]))

    def _loopholes(self, invented: list[Spot]) -> int:
        """How many of the spots that had to be closed these pieces leave open, even beside all others."""
        rules, suits, closed = self.rules, list(self.diagram.suit_cells), 0
        for cell, suit in invented:
            suits[suit] |= 1 << cell
            closed |= 1 << cell
        shared = not rules.has(Property.PRIVATE_LIMITS)
        return sum(
            (cells & ~closed & ~(rules.geometry.full(same, rules.suit_limit) if shared else 0)).bit_count()
            for cells, same in zip(self.to_close, suits, strict=True)
        )

    def _faults(self, game: list[Slot]) -> dict[int, float]:
        """A seat that should have been stuck sooner is the nearer to it, the fewer choices it last had."""
        end, diagram, faults = game[-1].position, self.diagram, {}
        for seat in self.rules.seats:
            placings, shown = self._placings(game, seat), self.shown[seat]
            right = sum(slot.spot in shown for slot in placings)
            strays = 0 if seat in diagram.gone else len(placings) - right
            lag = _decline(diagram, seat) - _decline(end, seat)
            freedom = 1 - 1 / placings[-1].choices if placings and (strays or lag > 0) else 0
            wrong_end = (end.winner == seat) != (diagram.winner == seat)
            faults[seat] = len(shown) - right + strays + wrong_end + (abs(lag) + freedom) / 2
        invented = [slot.spot for seat in diagram.gone for slot in self._placings(game, seat) if slot.spot]
        for seat in diagram.gone:
            faults[seat] += LOOPHOLE * self._loopholes(invented) / len(diagram.gone)
        return faults


def _decline(position: Position, seat: int) -> int:
    """How far a seat has come on its way out."""
    stages = {"active": 0, "revived": -1, "doomed": 1, "gone": 2}
    revivals = seat in position.spent or (seat in position.gone and is_spent_once(position.rules))
    return stages[position.status(seat)] + 3 * revivals
