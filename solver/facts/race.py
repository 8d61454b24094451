"""The race: seats against the side have more lines under way than the others have moves to block.

Up to a deadline, each *racer* has a placement set aside for every turn, on cells of its own, and plays them
in order. Some racers' placements complete a line. Any other seat may play anything. Such a move takes at
most one cell that was set aside, since each placement leaves room in the suit limits for all that those
seats can add before it. So with more lines than such moves, one is completed, unless the game ends sooner.

A racer must place, even when its cell has been taken. So it also has a *spare* placement for each of those
moves before its last turn. Racers may share spares: each such move uses up one at most. No racer is stuck,
so its pieces stay.

The goal then fails. For a win, the player is no racer, and lacks too many pieces of each line that no racer
stands on; nor can it be the last seat. For an elimination, the player is a racer, and so still in play.

The certificate is `{"plies": deadline, "racers": [[seat, placements, spares], ...]}`. A placement is
`[cell, suit]`, and the deadline counts the turns of all the seats that are not gone now.
"""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import cycle, islice
from typing import Any, NamedTuple

from ...game.geometry import cell_set, cells_of, union
from ...game.message import Message
from ...game.position import Position
from ...game.properties import Property
from ...game.question import Question
from ...game.reasons import arguments as said
from ...game.rules import Rules
from ..answer import Reason
from ..budget import Budget
from .argument import Argument
from .bounds import Limit, only, own_pieces
from .wording import line_name

NEEDS = Property.LINE_WINS | Property.HANDS_SHRINK | Property.DOOM_ON_OWN_TURN
#: The most turns that a seat has in a race that `find_race` looks for.
ROUNDS = 3

Placement = tuple[int, int]
#: A racer in a certificate: its seat, its placements and its spares.
Row = tuple[int, tuple[Placement, ...], tuple[Placement, ...]]


@dataclass
class _Seat:
    """A seat's turns up to the deadline, and if it is a racer its part of the plan."""

    turns: int = 0
    #: The moves of seats that are not racers, before its last turn.
    blocks: int = 0
    #: On each of its turns, what those moves are sure to have left of the suit limit.
    limits: list[Limit] = field(default_factory=list)
    placements: list[Placement] = field(default_factory=list)
    spares: list[Placement] = field(default_factory=list)


class _Plan:
    """The turns up to a deadline, and what the racers have set aside for them."""

    def __init__(self, position: Position, holders: tuple[bool, ...], racers: list[int]) -> None:
        self.position, self.holders, self.plies, self.blocks = position, holders, 0, 0
        self.seats = {seat: _Seat() for seat in position.rules.seats}
        self.limit = position.rules.suit_limit
        self.racers = {seat: self.seats[seat] for seat in racers}

    def turns(self) -> Iterator[int]:
        """Move the deadline on, turn by turn. Yields each mover."""
        position = self.position
        order = sorted(set(self.seats) - position.gone, key=lambda s: (s - position.turn) % len(self.seats))
        for seat in cycle(order):
            self.plies += 1
            mover = self.seats[seat]
            mover.turns, mover.blocks = mover.turns + 1, self.blocks
            mover.limits.append(self.limit)
            if seat not in self.racers:
                self.blocks += self.holders[seat - 1]
                row, column, box = (mover.turns <= each for each in position.rules.number_limit)
                self.limit = self.limit[0] - row, self.limit[1] - column, self.limit[2] - box
            yield seat

    def needed(self, seat: int) -> int:
        """The placements that the seat makes if it is never stuck."""
        return min(self.seats[seat].turns, self.position.hand(seat))

    def has_pieces_for(self, seat: int, suit: int, count: int) -> bool:
        """Whether the racer can play any choice among so many placements of a suit."""
        return min(count, self.needed(seat)) <= self.position.hand(seat, suit)

    def line_of(self, seat: int) -> int:
        """The line that the racer's placements complete, or 0."""
        position = self.position
        seats, suits = list(position.seat_cells), list(position.suit_cells)
        for cell, suit in self.racers[seat].placements:
            seats[seat - 1] |= 1 << cell
            suits[suit] |= 1 << cell
        return Position(position.rules, tuple(seats), tuple(suits), seat, position.streak).winning_line(seat)


def _may_race(position: Position, question: Question) -> list[int]:
    """The seats that may be racers. There are none where the argument does not apply."""
    seats = [seat for seat in position.rules.seats if position.in_play(seat) and seat not in question.side]
    if not position.rules.has(NEEDS) or (question.goal == "eliminated" and question.player not in seats):
        return []
    return [seat for seat in seats if question.goal == "eliminated" or seat != question.player]


def _begun_lines(position: Position, seat: int, barred: int) -> Iterator[int]:
    """The lines off the barred cells that the seat's own pieces, by number and by suit, leave possible."""
    barred &= ~position.cells(seat)
    return (line for line in _unspoilt(position.rules, *own_pieces(position, seat)) if not line & barred)


@lru_cache(maxsize=4096)
def _unspoilt(rules: Rules, own: int, suits: tuple[int, ...]) -> tuple[int, ...]:
    shut = rules.geometry.full(own, rules.number_limit) & ~own
    return tuple(
        line
        for line in rules.lines
        if not line & shut and all((line & same).bit_count() < 2 for same in suits)
    )


def _turns_to_win(position: Position, question: Question, racers: Iterable[int]) -> float:
    """The fewest turns in which the player might reach its goal by a line, while the racers' pieces stay."""
    own, standing = position.cells(question.player), sum(map(position.cells, racers))
    lines = _begun_lines(position, question.player, standing) if question.goal == "win" else ()
    return min([(line & ~own).bit_count() for line in lines], default=float("inf"))


def _holders(position: Position) -> tuple[bool, ...]:
    """Whether each seat, from seat 1, has a piece in hand."""
    return tuple([cells.bit_count() < position.rules.pieces for cells in position.seat_cells])


def _rows(certificate: Any) -> tuple[Row, ...]:
    return tuple(
        (seat, tuple(map(tuple, placements)), tuple(map(tuple, spares)))
        for seat, placements, spares in certificate["racers"]
    )


def _read(position: Position, holders: tuple[bool, ...], plies: int, rows: tuple[Row, ...]) -> _Plan:
    plan = _Plan(position, holders, [seat for seat, _, _ in rows])
    for _ in islice(plan.turns(), min(plies, position.rules.players * position.rules.longest_line)):
        pass
    for seat, *lists in rows:
        plan.racers[seat].placements, plan.racers[seat].spares = ([(c, s) for c, s in each] for each in lists)
    return plan


class _Demands(NamedTuple):
    """What a plan asks of the board, if it is in order as far as the racers' own pieces go."""

    #: Each seat's turns up to the deadline, from seat 1.
    turns: tuple[int, ...]
    #: The cells that must be empty.
    cells: int
    #: A suit, a unit, and the most pieces of that suit that may stand there now.
    quotas: frozenset[tuple[int, int, int]]


@lru_cache(maxsize=1024)  # the tries of the other seats change none of this
def _demands(
    racing: Position, holders: tuple[bool, ...], plies: int, rows: tuple[Row, ...]
) -> _Demands | None:
    """None if the plan has a fault. `racing` has only the racers' pieces."""
    rules, geometry, plan = racing.rules, racing.rules.geometry, _read(racing, holders, plies, rows)
    private = [cell for racer in plan.racers.values() for cell, _ in racer.placements]
    everything = {each for racer in plan.racers.values() for each in racer.placements + racer.spares}
    if len(set(private)) < len(private):
        return None
    if not all(cell in range(geometry.size) and suit in rules.kinds for cell, suit in everything):
        return None
    planned, quotas = [cell_set(c for c, s in everything if s == k) for k in rules.kinds], set()
    for seat, racer in plan.racers.items():
        cells, suits = [cell for cell, _ in racer.placements + racer.spares], racer.placements + racer.spares
        if (
            len(racer.placements) != plan.needed(seat)
            or len(racer.spares) < (racer.blocks if racer.placements else 0)
            or len(set(cells)) < len(cells)
            or any(cell in private for cell, _ in racer.spares)
            or geometry.overfull(racing.cells(seat) | cell_set(cells), rules.number_limit)
            or not all(plan.has_pieces_for(seat, *each) for each in Counter(s for _, s in suits).items())
        ):
            return None
        if not rules.suits:
            continue
        # A placement is played on its own turn or sooner, and a spare on any turn.
        timed = [
            *zip(racer.placements, racer.limits, strict=False),
            *((s, racer.limits[-1]) for s in racer.spares),
        ]
        quotas |= {
            (suit, unit, limit[kind] - (planned[suit] & unit).bit_count())
            for (cell, suit), limit in timed
            for kind, _, unit in geometry.units_at[cell]
        }
    if sum(bool(plan.line_of(seat)) for seat in plan.racers) <= plan.blocks:
        return None
    return _Demands(tuple(seat.turns for seat in plan.seats.values()), union(planned), frozenset(quotas))


def _check(position: Position, question: Question, certificate: Any, _: Budget) -> bool:
    rows = _rows(certificate)
    racers = {seat for seat, _, _ in rows}
    if not racers <= set(_may_race(position, question)):
        return False
    if question.goal == "eliminated" and question.player not in racers:
        return False
    racing = only(position, sum(map(position.cells, racers)))
    demands = _demands(racing, _holders(position), certificate["plies"], rows)
    return (
        demands is not None
        and not demands.cells & ~position.empty
        and all((position.suit_cells[suit] & unit).bit_count() <= most for suit, unit, most in demands.quotas)
        and demands.turns[question.player - 1] < _turns_to_win(position, question, racers)
    )


def _reasons(position: Position, question: Question, certificate: Any) -> Iterator[Reason]:
    plan = _read(position, _holders(position), certificate["plies"], _rows(certificate))
    player = question.player
    lines = {seat: line for seat in plan.racers if (line := plan.line_of(seat))}
    yield Reason(said.RACE[question.goal], seat=player, lines=len(lines), blocks=plan.blocks)
    racers = [
        Message(said.RACER, seat=seat, line=line_name(position.rules, line)) for seat, line in lines.items()
    ]
    yield Reason(said.RACERS, (cell for line in lines.values() for cell in cells_of(line)), racers=racers)


RACE = Argument("race", succeeds=False, check=_check, reasons=_reasons)


def find_race(position: Position, question: Question, _: Budget) -> Any:
    """A certificate, or None. The plan is made greedily, as the compiled search makes it."""
    racers = _may_race(position, question)
    if len(racers) < 2:
        return None
    plan = _Plan(position, _holders(position), racers)
    builder = _PlanBuilder(plan)
    if not builder.set_deadline(question) or not builder.fill():
        return None
    rows = [
        [n, [*map(list, racer.placements)], [*map(list, racer.spares)]] for n, racer in plan.racers.items()
    ]
    return {"plies": plan.plies, "racers": rows}


class _PlanBuilder:
    """Sets placements aside, each on the first cell that will do, with the suits in turn."""

    def __init__(self, plan: _Plan) -> None:
        self.plan, self.position, self.rules = plan, plan.position, plan.position.rules
        self.planned = list(self.position.suit_cells)

    def set_deadline(self, question: Question) -> bool:
        """Give the racers lines, turn by turn, until those outnumber the other seats' moves."""
        plan, lines = self.plan, 0
        too_many = _turns_to_win(self.position, question, list(plan.racers))
        for seat in plan.turns():
            is_late = plan.seats[seat].turns > ROUNDS or plan.seats[question.player].turns >= too_many
            if is_late or plan.blocks >= len(plan.racers):
                break
            if seat in plan.racers and not (placements := plan.racers[seat].placements):
                line = self._first_line(seat)
                if not all(self._set_aside(seat, placements, 1 << cell, suit) for cell, suit in line):
                    break
                if (lines := lines + bool(line)) > plan.blocks:
                    return True
        return False

    def fill(self) -> bool:
        """A placement for each turn that a line does not take, and then the spares; if they fit."""
        racers, anywhere = self.plan.racers, self.rules.playable
        for seat, racer in racers.items():
            while len(racer.placements) < self.plan.needed(seat):
                if not self._set_aside(seat, racer.placements, anywhere):
                    return False
        private = sum(self.planned)
        for seat, racer in racers.items():
            while racer.placements and len(racer.spares) < racer.blocks:
                shared = [self.planned[k] & ~private & self._fitting(seat, k) for k in self.rules.kinds]
                if any(shared):
                    racer.spares.append(min((next(cells_of(c)), k) for k, c in enumerate(shared) if c))
                elif not self._set_aside(seat, racer.spares, anywhere):
                    return False
        return True

    def _fitting(self, seat: int, suit: int) -> int:
        racer = self.plan.racers[seat]
        aside = cell_set(cell for cell, _ in racer.placements + racer.spares)
        cells = aside | self.position.cells(seat)
        if not self.plan.has_pieces_for(seat, suit, (aside & self.planned[suit]).bit_count() + 1):
            return 0
        return ~cells & ~self.rules.geometry.full(cells, self.rules.number_limit)

    def _first_line(self, seat: int) -> list[Placement]:
        """What the racer lacks of the first line that it can complete in its turns; scarce suits go first."""
        position, rules = self.position, self.rules
        for line in _begun_lines(position, seat, sum(self.planned)):
            if (missing := line & ~position.occupied).bit_count() > self.plan.needed(seat):
                continue
            suits = [k for k in rules.kinds if position.hand(seat, k) and not line & position.suit_cells[k]]
            placements = []
            for cell in cells_of(missing):
                free = {k: missing & ~self._closed(k) for k in suits} if rules.suits else {0: missing}
                options = [(cells.bit_count(), k) for k, cells in free.items() if cells >> cell & 1]
                if not options:
                    break
                placements.append((cell, min(options)[1]))
                missing, suits = missing & ~(1 << cell), [k for k in suits if k != min(options)[1]]
            else:
                return placements
        return []

    def _closed(self, suit: int) -> int:
        return self.rules.geometry.full(self.planned[suit], self.plan.limit) if self.rules.suits else 0

    def _set_aside(self, seat: int, placements: list[Placement], cells: int, suit: int | None = None) -> bool:
        kinds, taken = self.rules.kinds, sum(self.planned)
        suits = [(taken.bit_count() + i) % len(kinds) for i in kinds] if suit is None else [suit]
        for kind in suits:
            if free := cells & ~taken & self._fitting(seat, kind) & ~self._closed(kind):
                placements.append((next(cells_of(free)), kind))
                self.planned[kind] |= free & -free
                return True
        return False
