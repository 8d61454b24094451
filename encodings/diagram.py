"""The legal diagrams that differ from a position only by added pieces, as a state for conditions."""

from collections.abc import Iterable, Iterator, Sequence, Set
from dataclasses import replace
from itertools import combinations

from ..game.conditions.tree import AllOf, Expression, NotNegative, Term, Truth, terms_of
from ..game.geometry import cells_of
from ..game.position import Piece, Position
from .census import Census
from .conditions import ConditionEncoder, Count
from .layout import Layout
from .limits import limits_of
from .model import FALSE, TRUE, Model, constant
from .state import State


class Diagram(Layout):
    """Each diagram is one solution. The position must be legal, and its turn and statuses stay."""

    def __init__(self, model: Model, position: Position) -> None:
        rules, self.position = position.rules, position
        seats, suits = {}, {}
        pieces: dict[tuple[int, int, int], int] = {}
        #: By playable cell, whether it has no piece.
        self._empty: dict[int, int] = {}
        for cell, options in _options(model, position):
            self._empty[cell] = _none_of(model, list(options.values()))
            seats[cell] = {
                s: _one_of(model, [x for piece, x in options.items() if piece.seat == s]) for s in rules.seats
            }
            suits[cell] = {0: TRUE}
            if rules.suits:
                suits[cell] = {
                    k: _one_of(model, [x for piece, x in options.items() if piece.suit == k])
                    for k in rules.kinds
                }
                model.exactly([self._empty[cell], *seats[cell].values()], 1)
                model.exactly([self._empty[cell], *suits[cell].values()], 1)
            for seat in rules.seats:
                pieces |= {(cell, seat, k): options.get(Piece(seat, k), FALSE) for k in rules.kinds}
        super().__init__(model, rules, seats, suits)
        self._pieces = pieces
        # With these, what holds in one diagram is never a part of what holds in another.
        self.choices += [x for x in self._empty.values() if x not in (TRUE, FALSE)]
        self.census = Census(self)
        #: By seat and line, whether the seat has completed it.
        self.lines = self._lines()
        #: By seat, whether the board shows that it has won.
        self.shows_win: dict[int, int] = {}
        self.state = self._state()
        self._conditions = _CensusConditions(model, self.census)

    def holds(self, truth: Truth) -> int:
        """The literal of a truth about the diagram."""
        return self._conditions.holds(truth, self.state, self.position.turn)

    def count(self, node: Expression) -> Count:
        """The number of a node, in the diagram."""
        return self._conditions.count(node, self.state, self.position.turn)

    def counts(self, node: Expression) -> list[Count]:
        """The same number, in each way that the census has. A bound on all of them propagates best."""
        found = []
        for way in range(max([1, *(len(self._conditions.ways(term)) for term in terms_of(node))])):
            self._conditions.way = way
            found.append(self.count(node))
        self._conditions.way = 0
        return found

    def require(self, truth: Truth) -> None:
        """Allow only the diagrams in which a truth holds."""
        if isinstance(truth, AllOf):
            for part in truth.parts:
                self.require(part)
        elif isinstance(truth, NotNegative):
            for literals, added in self.counts(truth.total):
                self.model.at_least(literals, -added)
        else:
            self.model.clause([self.holds(truth)])

    def diagram(self, holding: Iterable[int]) -> Position:
        """The position of a solution, given those of `choices` that hold in it."""
        return self.position.with_pieces(self.read(holding))

    def being(self, diagram: Position) -> list[int]:
        """The literals that all hold just when the solution is this diagram."""
        given = [x for cell, piece in diagram.pieces().items() for x in self.giving(cell, piece)]
        return given + [self._empty[cell] for cell in cells_of(diagram.empty)]

    def count_bystanders(self, named: Set[int]) -> None:
        """Count the pieces in one more way: those of the seats that a question is about, and the rest.

        A solver then learns what the other seats must block between them, and not once for each of them.
        """
        if 0 < len(named) < self.rules.players:
            pieces = [x for seat in sorted(named) for x in self.census.totals[seat, None][0]]
            for cell, seats in self._seat.items():
                own = [seats[seat] for seat in sorted(named)]
                pieces.append(_one_of(self.model, [x for s, x in seats.items() if s not in named]))
                self.model.exactly([self._empty[cell], pieces[-1], *own], 1)
            self.census.totals[None, None].append(pieces)

    def _has(self, cell: int, seat: int | None, suit: int | None) -> int:
        if seat is None and (suit is None or not self.rules.suits):
            return -self._empty[cell]
        return super()._has(cell, seat, suit)

    def _lines(self) -> dict[int, dict[int, int]]:
        model, rules = self.model, self.rules
        completed: dict[int, dict[int, int]] = {seat: {} for seat in rules.seats}
        for line in rules.lines:
            cells = list(cells_of(line))
            alike = model.any_of(
                model.both(self._suit[a][k], self._suit[b][k])
                for a, b in combinations(cells, 2)
                for k in range(len(rules.suits))
            )
            for seat in rules.seats:
                completed[seat][line] = model.all_of([-alike, *(self._seat[cell][seat] for cell in cells)])
        return completed

    def _state(self) -> State:
        """It also states who may show a win."""
        model, position, rules = self.model, self.position, self.rules
        limits, cells = limits_of(rules), range(rules.geometry.size)

        def by_cell(seat: int | None, suit: int | None) -> list[int]:
            return [self._has(cell, seat, suit) if cell in self._empty else FALSE for cell in cells]

        state = replace(
            State.of(position),
            own={seat: by_cell(seat, None) for seat in rules.seats},
            suit=[by_cell(None, suit) for suit in range(len(rules.suits))],
            occupied=by_cell(None, None),
            tallies=[self.census.tallies[limit.seat, limit.suit, limit.unit] for limit in limits.all],
            shares={},
        )
        for seat in rules.seats:
            state.holding[seat] = -model.all_of(map(state.full, limits.hands(seat)))
            by_line = model.any_of(self.lines[seat].values())
            self.shows_win[seat] = by_line if rules.win == "line" else -state.holding[seat]
        model.at_most(self.shows_win.values(), 1)
        model.implies_all(TRUE, [-self.shows_win[seat] for seat in sorted(position.doomed)])

        state.won = dict(self.shows_win)
        if survivor := position.with_pieces({}).winner:
            state.won[survivor] = -model.any_of(x for seat, x in self.shows_win.items() if seat != survivor)
        in_hand = [state.holding[seat] for seat in rules.seats if position.in_play(seat)]
        played_out = FALSE if rules.stuck == "end" else -model.any_of(in_hand)
        state.over = model.any_of([*state.won.values(), played_out])
        return state


class _CensusConditions(ConditionEncoder):
    """Counts pieces by the census. Of its ways to count them on the whole board, it takes number `way`."""

    def __init__(self, model: Model, census: Census) -> None:
        super().__init__(model)
        self.way, self._totals = 0, census.totals
        self._in_units = {
            Term("pieces", seat, suit, unit.cells): tally
            for (seat, suit, unit), tally in census.tallies.items()
            if unit
        }

    def ways(self, term: Term) -> list[list[int]]:
        """The census's lists of literals that count a term, if it has any."""
        if term.name == "pieces" and term.cells is None:
            return self._totals[term.seat, term.suit]
        return [list(self._in_units[term])] if term in self._in_units else []

    def _term(self, term: Term, state: State, next_seat: int) -> list[int]:
        ways = self.ways(term)
        return ways[self.way % len(ways)] if ways else super()._term(term, state, next_seat)


def _options(model: Model, position: Position) -> Iterator[tuple[int, dict[Piece, int]]]:
    """Each playable cell, with a literal for each piece that it may have."""
    rules, given = position.rules, position.pieces()
    is_open = {
        Piece(seat, suit): cells
        for seat in rules.seats
        if seat not in position.gone
        for suit, cells in enumerate(position.open_cells(seat))
    }
    for cell in cells_of(rules.playable):
        if cell in given:
            yield cell, {given[cell]: TRUE}
        else:
            yield cell, {piece: model.literal() for piece, cells in is_open.items() if cells >> cell & 1}


def _none_of(model: Model, literals: Sequence[int]) -> int:
    """Allow at most one of these. The result is a variable of its own, or a constant."""
    if not literals or TRUE in literals:
        return constant(not literals)
    none = model.literal()
    model.exactly([none, *literals], 1)
    return none


def _one_of(model: Model, literals: Sequence[int]) -> int:
    """Whether one of some literals holds, of which no two can."""
    possible = [literal for literal in literals if literal != FALSE]
    if len(possible) < 2:
        return possible[0] if possible else FALSE
    one = model.literal()
    model.exactly([-one, *possible], 1)
    return one
