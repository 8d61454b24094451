"""Survival: the player has a placement on each of its next turns, so it is not doomed on any of them.

Only the cells that are open to it now are counted on, and the others are as strong as facts/covering.py
makes them. If the game ends sooner, the player is in play, so the goal fails just the same.

A player that resists need not look at the others' moves one by one. It counts their pieces as *hidden*,
somewhere on its cells, and tries a cell from which it would survive with all of them still hidden. Either
the cell is free, or one hidden piece is now known to stand there, and it tries again. Where suits close
cells, it survives if the hidden pieces cannot close all such placements.

A player on the side may place anywhere, so every set of its placements must leave more than can be closed.

The certificate is the player's patience: how many cells in a row it tries in vain before it gives up.
"""

from collections.abc import Iterator
from itertools import combinations
from typing import Any

from ...game.geometry import cells_of, union
from ...game.position import Position
from ...game.properties import Property
from ...game.question import Question
from ...game.reasons import arguments as said
from ...game.rules import MAX_SIDE
from ..answer import Reason
from ..budget import POSITION_BYTES, Budget
from .argument import Argument
from .bounds import lasting, peers_of, turns_left
from .covering import Covering

NEEDS = Property.STUCK_IS_DOOMED | Property.DOOM_ON_OWN_TURN
#: What a row, column or box with so many open cells counts against a placement that leaves it so.
_DANGER = [2.0**-size for size in range(MAX_SIDE**2 + 1)]


def survives(position: Position, question: Question, patience: int, budget: Budget) -> bool:
    """Whether the argument shows that the player is not put out within the bound. Raises Undecided."""
    rules, seat = position.rules, question.player
    if question.goal != "eliminated" or not rules.has(NEEDS) or not position.in_play(seat):
        return False
    if rules.suits and max(rules.number_limit) > 1:
        return False
    if not (turns := min(turns_left(question), position.hand(seat))):
        return True
    player = _Player(position, seat, turns, patience, budget)
    if seat in question.side:
        return player.cannot_be_shut_out()
    hands = tuple(position.hand(seat, suit) for suit in rules.kinds)
    return player.lasts(1, position.cells(seat), player.cells, hands, 0, player.covering.pieces[1])


class _Player:
    def __init__(self, position: Position, seat: int, turns: int, patience: int, budget: Budget) -> None:
        self.position, self.seat, self.turns, self.budget = position, seat, turns, budget
        self.covering, self.by_suit = Covering(position, seat, turns), position.open_cells(seat)
        self.cells = union(self.by_suit)
        self._peers = peers_of(position.rules.geometry) if max(position.rules.number_limit) == 1 else None
        self._units = [[u.cells for u in position.rules.geometry.units if u.kind == k] for k in range(3)]
        self.patience = patience
        self._known: dict[tuple[Any, ...], bool] = {}

    def closed(self, own: int, cell: int) -> int:
        """The cells that a placement costs the player."""
        rules, bit = self.position.rules, 1 << cell
        return bit | (
            self._peers[cell] if self._peers else rules.geometry.full(own | bit, rules.number_limit)
        )

    def lasts(self, turn: int, own: int, cells: int, hands: tuple[int, ...], taken: int, hidden: int) -> bool:
        """Whether it can place from this turn on, when the others hold `taken` and have pieces `hidden`."""
        by_suit = [cells & some if hand else 0 for some, hand in zip(self.by_suit, hands, strict=True)]
        cells = union(by_suit)
        if turn == self.turns:
            if self.covering.suits_matter:
                return not self.covering.may_close(by_suit, hidden)
            return cells.bit_count() > hidden or not self.covering.may_take(taken | cells)
        key = own, cells, tuple(min(hand, self.turns - turn + 1) for hand in hands), taken
        if key not in self._known:
            self.budget.check(len(self._known) * POSITION_BYTES)
            self._known[key] = self._finds_a_placement(turn, own, cells, hands, taken, hidden)
        return self._known[key]

    def _finds_a_placement(
        self, turn: int, own: int, cells: int, hands: tuple[int, ...], taken: int, hidden: int
    ) -> bool:
        if self._looks_hopeless(cells, self.turns - turn + 1, taken, hidden):
            return False
        covering, good = self.covering, [0] * len(hands)
        coming = covering.pieces[turn + 1] - covering.pieces[turn]
        closed = {cell: self.closed(own, cell) for cell in cells_of(cells)}
        untried, misses = self._safest_first(closed, cells), 0
        while misses < min(self.patience, len(untried)):
            bit, is_good = 1 << (cell := untried.pop(0)), False
            suits = [suit for suit, hand in enumerate(hands) if hand and self.by_suit[suit] & bit]
            if not covering.suits_matter:
                suits = [max(suits, key=hands.__getitem__)]
            for suit in suits:
                rest = (*hands[:suit], hands[suit] - 1, *hands[suit + 1 :])
                if self.lasts(turn + 1, own | bit, cells & ~closed[cell], rest, taken, hidden + coming):
                    good[suit], is_good = good[suit] | bit, True
            if not is_good:
                untried.append(cell)
                misses += 1
                continue
            if covering.suits_matter:
                if not covering.may_close(good, hidden):
                    return True
            elif not hidden or not covering.may_take(taken | bit):
                return True
            else:
                cells, taken, hidden, misses = cells & ~bit, taken | bit, hidden - 1, 0
        return False

    def _safest_first(self, closed: dict[int, int], cells: int) -> list[int]:
        """Its cells, first those that leave fewest rows, columns and boxes with little room."""
        units = [(unit, unit & cells) for kind in self._units for unit in kind if unit & cells]

        def danger(cell: int) -> float:
            rest = ~closed[cell]
            return sum([_DANGER[(here & rest).bit_count()] for unit, here in units if not unit >> cell & 1])

        return sorted(cells_of(cells), key=danger)

    def _looks_hopeless(self, cells: int, placements: int, taken: int, hidden: int) -> bool:
        """Whether the hidden pieces seem able to leave it too few rows, columns or boxes: a time saver."""
        if not self._peers:
            return False
        for units in self._units:
            left = sorted([(here.bit_count(), here) for unit in units if (here := unit & cells)])
            count, pieces = len(left), hidden
            for size, here in left:
                if count < placements or size > pieces:
                    break
                if self.covering.may_take(taken | here):
                    count, pieces = count - 1, pieces - size
            if count < placements:
                return True
        return False

    def cannot_be_shut_out(self) -> bool:
        """Whether all its ways to place leave it a placement. A cell that a clear may free is one way."""
        position, seat, rules = self.position, self.seat, self.position.rules
        own = position.cells(seat)
        closed = lasting(position, seat, self.turns).occupied | rules.geometry.full(own, rules.number_limit)
        options = rules.playable & ~closed
        for placed in range(self.turns - 1, -1, -1):
            pieces = self.covering.pieces[placed + 1]
            most = rules.geometry.size if self.covering.suits_matter else pieces
            # Only the cells of the suits that it still holds count. Units that are closed already leave
            # each suit different cells, even where no further unit can close.
            for by_suit in self._suits_kept(placed):
                for cells in self._cells_left(own, options, union(by_suit), placed, most):
                    if self.covering.may_close([cells & some for some in by_suit], pieces):
                        return False
        return True

    def _suits_kept(self, placed: int) -> Iterator[list[int]]:
        """Its cells by suit, for each largest set of suits that so many placements can use up."""
        hands = {k: hand for k in self.position.rules.kinds if (hand := self.position.hand(self.seat, k))}
        for size in range(len(hands)):
            for used in combinations(hands, size):
                left = placed - sum(hands[suit] for suit in used)
                if 0 <= left < min(hand for suit, hand in hands.items() if suit not in used):
                    yield [0 if suit in used else cells for suit, cells in enumerate(self.by_suit)]

    def _cells_left(self, own: int, options: int, cells: int, placed: int, most: int) -> Iterator[int]:
        """What is left of the cells after each set of so many of the options, if it is at most `most`."""
        if not placed:
            if cells.bit_count() <= most:
                yield cells
            return
        self.budget.check()
        closed = {cell: self.closed(own, cell) for cell in cells_of(options)}
        losses = sorted([((cells & closed[cell]).bit_count(), cell) for cell in closed], reverse=True)
        for loss, cell in losses:
            # Under limits of one, a cell closes no more later than it would now.
            if self._peers and cells.bit_count() - loss * placed > most:
                return
            options &= ~(1 << cell)
            rest = ~closed[cell]
            yield from self._cells_left(own | 1 << cell, options & rest, cells & rest, placed - 1, most)


def _reasons(position: Position, question: Question, _certificate: Any) -> Iterator[Reason]:
    seat = question.player
    turns = min(turns_left(question), position.hand(seat))
    by_suit, pieces = position.open_cells(seat), Covering(position, seat, turns).pieces[turns]
    cells = tuple(cells_of(union(by_suit)))
    yield Reason(said.SURVIVAL, cells, seat=seat, count=len(cells), pieces=pieces, turns=turns)
    yield Reason(said.SURVIVES_ANYWHERE if seat in question.side else said.SURVIVES_WITH_CARE)


def _check(position: Position, question: Question, patience: Any, budget: Budget) -> bool:
    return type(patience) is int and survives(position, question, patience, budget)


SURVIVAL = Argument("survival", False, _check, _reasons)
