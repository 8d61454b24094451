"""What a diagram's counts and statuses tell about the game behind it."""

from bisect import bisect
from collections.abc import Sequence
from functools import lru_cache

from ....game.geometry import cells_of
from ....game.message import Message
from ....game.position import Position
from ....game.properties import Property, needs
from ....game.question import longest_game
from ....game.reasons import diagrams as said
from ....game.rules import Rules
from ...answer import Reason
from ...facts.bounds import FOREVER, cannot_be_stuck, only, peers_of

#: Where play can be endless, games are tried of up to so many more rounds than the pieces call for.
SPARE_ROUNDS = 12


def turn_matters(position: Position) -> bool:
    """Whether the seat to move is part of the diagram. It is not once a game is won or played out."""
    return position.winner is None and (position.rules.has(Property.PIECES_STAY) or not position.is_over)


def is_spent_once(rules: Rules) -> bool:
    """Whether a seat has one revival to spend."""
    return rules.has(Property.FINITE) and not rules.has(Property.DOOM_IS_FINAL)


def moved_this_round(position: Position, seat: int) -> bool:
    """Whether the seat has had one turn more than the last seat."""
    return seat <= last if (last := position.ending.mover) else seat < position.turn


def rounds_shown(position: Position) -> list[int]:
    """For each seat, the finished rounds that its pieces and its streak account for."""
    return [
        cells.bit_count() + 2 * max(streak, 0) - moved_this_round(position, seat)
        for seat, (cells, streak) in enumerate(zip(position.seat_cells, position.streak, strict=True), 1)
    ]


def is_upset(position: Position) -> bool:
    """Whether a status or a streak shows that some seat has been stuck."""
    has_streak = max(position.streak) > 0  # in a backward search, one that is not known is negative
    return has_streak or bool(position.doomed | position.revived | position.gone | position.spent)


def is_opening(position: Position) -> bool:
    """Whether the counts are those of a game in which every move was a placement."""
    return not is_upset(position) and len(set(rounds_shown(position))) == 1


def imbalance(rounds: Sequence[int]) -> float:
    """A guess at how many take-backs and raids explain `rounds_shown`.

    Going backwards, a take-back adds two to its seat. Only a raid changes a parity, and not the sum's.
    """
    most = max(rounds, default=0)
    top = most + (most * len(rounds) - sum(rounds)) % 2
    return sum((top - shown) // 2 + (top - shown) % 2 * 1.5 for shown in rounds)


def contradiction(position: Position) -> Reason | None:
    """A fact that shows that no game arrives at the position, or None."""
    facts = _no_seat_was_stuck, _won_twice, _never_stuck, _turns_disagree
    return next(filter(None, (fact(position) for fact in facts)), None)


def game_lengths(position: Position) -> range:
    """The lengths in slots that a game to the position can have; only the shorter ones if it can be endless.

    Each seat has a slot in every round. A gone seat's is idle, and so are all after the end of the
    game, so that for a finished game the longest stands for the others.
    """
    rules = position.rules
    if not rules.has(Property.HANDS_SHRINK):
        fewest = max(cells.bit_count() for cells in position.seat_cells) - 1
        most = fewest + SPARE_ROUNDS
    else:
        spans = _spans(position)
        fewest = max(fewest for fewest, _ in spans)
        longest = (
            longest_game(Position.start(rules), 1) or min(rules.pieces, rules.geometry.size) + SPARE_ROUNDS
        )
        most = min(longest, *(most for _, most in spans))
    extra = position.turn - 1 if turn_matters(position) else position.ending.mover or rules.players
    lengths = range(max(fewest, 0) * rules.players + extra, most * rules.players + extra + 1, rules.players)
    return lengths if turn_matters(position) or rules.can_repeat else lengths[-1:]


def _spans(position: Position) -> list[tuple[int, int]]:
    """Each seat's bounds on the finished rounds. Without a winning move, a game may end anywhere in one."""
    known = turn_matters(position) or position.ending.mover is not None
    spans = []
    for seat in position.rules.seats:
        fewest, most = turns_had(position, seat)
        moved = moved_this_round(position, seat)
        spans.append((fewest - moved, most - moved) if known else (fewest - 1, most))
    return spans


def turns_had(position: Position, seat: int) -> tuple[int, int]:
    """A seat's turns went on its pieces, on an `out` for each doom, on a free pass, or on an empty hand."""
    rules, pieces = position.rules, position.cells(seat).bit_count()
    if seat in position.gone:
        return _first_stuck(rules, seat) + (not rules.dooms_when_blocked), FOREVER
    doomed, was_revived = seat in position.doomed, seat in position.spent or seat in position.revived
    fewest = pieces + (doomed and not rules.dooms_when_blocked) + was_revived
    passes = not position.hand(seat) and rules.has(Property.STUCK_PLAYS_ON)
    if passes or (rules.can_repeat and (position.gone or position.is_stuck(seat))):
        return fewest, FOREVER
    return fewest, pieces + doomed + was_revived + (was_revived and seat not in position.revived)


@lru_cache(maxsize=256)
def _first_stuck(rules: Rules, seat: int) -> int:
    """A turn before which the seat cannot be stuck, in any game."""
    start, turns = Position.start(rules), range(1, min(rules.pieces, rules.geometry.size) + 1)
    return 1 + bisect(turns, False, key=lambda turn: not cannot_be_stuck(start, seat, turn))


@needs(Property.HANDS_SHRINK)
def _turns_disagree(position: Position) -> Reason | None:
    spans = _spans(position)
    ahead = max(position.rules.seats, key=lambda seat: spans[seat - 1][0])
    behind = min(position.rules.seats, key=lambda seat: spans[seat - 1][1])
    if spans[behind - 1][1] >= max(spans[ahead - 1][0], 0):
        return None
    turns = Message(
        said.FEW_TURNS if ahead == behind else said.UNEVEN_TURNS,
        behind=behind,
        most=turns_had(position, behind)[1],
        ahead=ahead,
        least=turns_had(position, ahead)[0],
    )
    cells = cells_of(position.cells(ahead) | position.cells(behind))
    if mover := position.ending.mover:
        return Reason(said.OUT_OF_ORDER_MOVED, cells, turns=turns, seat=mover)
    if turn_matters(position):
        return Reason(said.OUT_OF_ORDER_TO_MOVE, cells, turns=turns, seat=position.turn)
    return Reason(said.OUT_OF_ORDER, cells, turns=turns)


@needs(Property.STUCK_IS_DOOMED)
def _never_stuck(position: Position) -> Reason | None:
    """Until a seat is cleared the board only fills, so a seat that was stuck once is stuck still."""
    for seat in position.doomed | position.revived | position.spent:
        if not position.gone and not position.is_stuck(seat):
            return Reason(said.NEVER_DOOMED, seat=seat)
    for seat in position.doomed:
        if not position.hand(seat):
            return Reason(said.DOOMED_EMPTY_HAND, seat=seat)
    return None


@needs(Property.LINE_WINS)
def _won_twice(position: Position) -> Reason | None:
    """The last piece must complete every line that the winner has."""
    if not (seat := position.ending.mover):
        return None
    own = position.cells(seat)
    if any(not only(position, ~(1 << cell)).shows_win(seat) for cell in cells_of(own)):
        return None
    return Reason(said.WON_TWICE, cells_of(own), seat=seat)


def reopened(rules: Rules) -> tuple[int, int]:
    """The most placements that a take-back, or a raid, opens to a stuck seat, in the suits that it held."""
    peers, suits = max(map(int.bit_count, peers_of(rules.geometry))), len(rules.kinds)
    return suits * (peers + 1), rules.raid_size * (peers + suits)


@needs(Property.STUCK_RETREATS)
def _no_seat_was_stuck(position: Position) -> Reason | None:
    """Since a seat was last stuck the board has only filled: the pieces then lifted would block it now."""
    rules = position.rules
    if is_opening(position):
        return None
    after_take_back, after_raid = reopened(rules)
    for seat in rules.seats:
        counts = [cells.bit_count() for cells in position.open_cells(seat)]
        last = max((count for k, count in enumerate(counts) if position.hand(seat, k) == 1), default=0)
        if sum(counts) <= max(after_take_back + last, after_raid):
            return None
    return Reason(said.NOBODY_STUCK, counts=[cells.bit_count() for cells in position.seat_cells])
