"""Conditions as constraints: each term of a state as literals to count, and each truth as one literal."""

from functools import lru_cache
from itertools import combinations
from typing import NamedTuple, assert_never

from ..game.conditions.tree import AllOf, AnyOf, Expression, NotNegative, Sum, Term, Truth, terms_of
from ..game.geometry import cells_of
from .model import FALSE, TRUE, Model
from .state import State

#: The terms that take many gates. A truth that has one is stated last, and not at all if the rest settle it.
COSTLY = ("open", "threats", "stuck")


class Count(NamedTuple):
    """A constant plus the number of some literals that hold. One that is listed twice counts twice."""

    literals: list[int]
    constant: int = 0


class ConditionEncoder:
    """States conditions about the states of one model. Like gates are shared: a move changes little."""

    def __init__(self, model: Model) -> None:
        self.model = model
        self._conjunctions: dict[tuple[int, ...], int] = {}
        self._thresholds: dict[tuple[tuple[int, ...], int], int] = {}

    def holds(self, truth: Truth, state: State, seat: int) -> int:
        """The literal of a truth. `seat` has the next slot: it is to move, unless it is gone."""
        if isinstance(truth, NotNegative):
            literals, constant = self.count(truth.total, state, seat)
            return self._at_least(literals, -constant)
        sign, parts = 1 if isinstance(truth, AllOf) else -1, []
        for part in _cheap_first(truth):
            parts.append(sign * self.holds(part, state, seat))
            if parts[-1] == FALSE:
                break
        return sign * self._all_of(parts)

    def count(self, node: Expression, state: State, seat: int) -> Count:
        """The number of a node, without constant literals."""
        if isinstance(node, Sum):
            literals, constant = [], node.constant
            for factor, part in node.parts:
                counted = self.count(part, state, seat)
                constant += factor * counted.constant
                if factor > 0:
                    literals += factor * counted.literals
                else:  # -x is (not x) - 1
                    literals += -factor * [-literal for literal in counted.literals]
                    constant += factor * len(counted.literals)
            return Count(literals, constant)
        found = self._term(node, state, seat) if isinstance(node, Term) else [self.holds(node, state, seat)]
        return Count([literal for literal in found if abs(literal) != TRUE], found.count(TRUE))

    def is_over(self, state: State, seat: int) -> int:
        """Whether the game has ended. A state learns only a slot later that a stuck mover ends it."""
        if state.limits.rules.stuck != "end":
            return state.over
        return self._any_of([state.over, -self._can_place(state, seat)])

    def _term(self, term: Term, state: State, next_seat: int) -> list[int]:
        rules = state.limits.rules
        seats = list(rules.seats) if term.seat is None else [term.seat]
        suits = list(rules.kinds) if term.suit is None else [term.suit]
        cells = list(cells_of(rules.playable if term.cells is None else rules.playable & term.cells))
        match term.name:
            case "pieces" if term.cells is None:
                return [
                    piece for seat in seats for suit in suits for piece in self._placed(state, seat, suit)
                ]
            case "pieces":
                return [self._has_piece(state, term, cell) for cell in cells]
            case "open":
                return [self._is_open(state, seats[0], cell, suits) for cell in cells]
            case "threats":
                return [self._is_threat(state, seats[0], cell, suits) for cell in cells]
            case "stuck":
                return [
                    self._all_of([-state.gone[s], state.holding[s], -self._can_place(state, s)])
                    for s in seats
                ]
            case "won" | "doomed" | "revived" | "gone":
                return [getattr(state, term.name)[seat] for seat in seats]
            case "turn":
                skipped = [
                    (next_seat - 1 + i) % rules.players + 1
                    for i in range((seats[0] - next_seat) % rules.players)
                ]
                goes_on = -self.is_over(state, next_seat)
                return [self._all_of([goes_on, -state.gone[seats[0]], *(state.gone[s] for s in skipped)])]
            case "over":
                return [self.is_over(state, next_seat)]
            case _:
                assert_never(term.name)

    def _placed(self, state: State, seat: int, suit: int) -> list[int]:
        """The tally of a hand is mostly constant, where the cells are not. A gone seat's is not kept up."""
        tally = state.tallies[state.limits.hands(seat)[suit]]
        return [self._all_of([piece, -state.gone[seat]]) for piece in tally]

    def _has_piece(self, state: State, term: Term, cell: int) -> int:
        of_seat = state.occupied[cell] if term.seat is None else state.own[term.seat][cell]
        return of_seat if term.suit is None else self._all_of([of_seat, state.suit[term.suit][cell]])

    def _is_open(self, state: State, seat: int, cell: int, suits: list[int]) -> int:
        """The number limits are the same for every suit, so they are stated once."""
        if TRUE in (state.occupied[cell], state.gone[seat]):
            return FALSE
        limits, closing = state.limits.all, state.limits.closing(seat)[cell]
        by_number = [-state.full(i) for i in closing[0] if limits[i].suit is None]
        if FALSE in by_number:
            return FALSE
        by_suit = [self._all_of([-state.full(i) for i in closing[k] if limits[i].suit == k]) for k in suits]
        return self._all_of([-state.occupied[cell], -state.gone[seat], *by_number, self._any_of(by_suit)])

    def _can_place(self, state: State, seat: int) -> int:
        if seat in state.never_stuck:
            return TRUE
        rules, somewhere = state.limits.rules, []
        for cell in cells_of(rules.playable):
            somewhere.append(self._is_open(state, seat, cell, list(rules.kinds)))
            if somewhere[-1] == TRUE:
                break
        return self._any_of(somewhere)

    def _is_threat(self, state: State, seat: int, cell: int, suits: list[int]) -> int:
        rules = state.limits.rules
        if rules.win == "empty-hand":
            placed = self.count(Term("pieces", seat), state, seat)
            holds_one = self._at_least(placed.literals, rules.pieces - 1 - placed.constant)
            return (
                FALSE
                if holds_one == FALSE
                else self._all_of([holds_one, self._is_open(state, seat, cell, suits)])
            )
        wins = []
        for line in rules.lines_at[cell]:
            others = list(cells_of(line & ~(1 << cell)))
            if (held := self._all_of([state.own[seat][other] for other in others])) == FALSE:
                continue
            alike = [
                self._all_of([same[a], same[b]]) for a, b in combinations(others, 2) for same in state.suit
            ]
            for suit in suits:
                used = [state.suit[suit][other] for other in others] if state.suit else []
                is_open = self._is_open(state, seat, cell, [suit])
                wins.append(self._all_of([held, is_open, *(-clash for clash in alike + used)]))
        return self._any_of(wins)

    def _all_of(self, literals: list[int]) -> int:
        if FALSE in literals:
            return FALSE
        key = tuple(sorted(set(literals) - {TRUE}))
        if key not in self._conjunctions:
            self._conjunctions[key] = self.model.all_of(key)
        return self._conjunctions[key]

    def _any_of(self, literals: list[int]) -> int:
        return -self._all_of([-literal for literal in literals])

    def _at_least(self, literals: list[int], least: int) -> int:
        # Counting those that do not hold instead lets a comparison and its opposite share a gate.
        if literals and min(literals, key=abs) < 0:
            return -self._threshold([-literal for literal in literals], len(literals) - least + 1)
        return self._threshold(literals, least)

    def _threshold(self, literals: list[int], least: int) -> int:
        key = tuple(sorted(literals)), least
        if key not in self._thresholds:
            self._thresholds[key] = self.model.threshold(*key)
        return self._thresholds[key]


@lru_cache(maxsize=1024)
def _cheap_first(truth: AllOf | AnyOf) -> list[Truth]:
    return sorted(truth.parts, key=lambda part: sum(term.name in COSTLY for term in terms_of(part)))
