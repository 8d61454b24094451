"""Moves played backwards. Every last move is among the guesses here, and the plain rules judge each."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import lru_cache
from itertools import chain, combinations, combinations_with_replacement, permutations

from ....game.geometry import cells_of
from ....game.moves import CLEAR, OUT, PASS, Move, placement, raid, take_back
from ....game.position import Position
from ....game.properties import Property
from ...facts.bounds import only, peers_of
from .piece_counts import imbalance, is_spent_once, rounds_shown, turn_matters

#: A streak that may have been anything, since a placement then reset it.
ANY_STREAK = -1

#: A position, and the move played from it. None is a guess that was given up: there can be millions.
Guess = tuple[Position, Move] | None
#: A cell and a suit.
Spot = tuple[int, int]


def is_same(position: Position, wanted: Position) -> bool:
    """Whether a position is the wanted one, but for what that leaves open."""
    streak = tuple(w if w == ANY_STREAK else s for s, w in zip(position.streak, wanted.streak, strict=True))
    if position.streak != streak or position.turn != wanted.turn:
        position = replace(
            position, streak=streak, turn=position.turn if turn_matters(wanted) else wanted.turn
        )
    return position == wanted


def last_movers(position: Position) -> Iterator[int]:
    """The seats that may have moved last. A gone seat may have left with that move."""
    if winner := position.ending.mover:
        yield winner
        return
    for back in range(1, position.rules.players + 1):
        yield (seat := (position.turn - back - 1) % position.rules.players + 1)
        if seat not in position.gone and turn_matters(position):
            return


def guesses(position: Position) -> Iterator[Iterator[Guess]]:
    """The guesses at the last move, in one stream for each seat and kind of move."""
    for seat in last_movers(position):
        before = replace(position, turn=seat, winner=None, gone=position.gone - {seat})
        retreats, streak = position.rules.has(Property.STUCK_RETREATS), position.streak[seat - 1]
        if seat in position.gone:
            yield _leavings(before) if retreats else _clearings(before)
        elif seat in position.doomed:
            yield _dropping_out(before)
        elif seat not in position.revived:
            if streak <= 0:
                yield _placements(before)
            if position.winner:
                continue
            if not retreats:
                yield ((earlier, PASS) for earlier in _in_play(before))
                continue
            if streak:
                yield _take_backs(before, _streaks_before(streak, before.rules.raid_after))
            if streak <= 0:
                yield _raids(_with_streak(before, before.rules.raid_after))


def _subsets(seats: Iterable[int]) -> Iterator[frozenset[int]]:
    members = sorted(seats)
    return map(frozenset, chain.from_iterable(combinations(members, n) for n in range(len(members) + 1)))


def _with_pieces(position: Position, pieces: list[tuple[int, Spot]]) -> Position | None:
    """The position with more pieces; None if one closes another's spot, or would have won.

    Each is on a spot that is open to its seat by itself.
    """
    for seat, (cell, suit) in pieces:
        if len(pieces) > 1 and not position.open_cells(seat)[suit] >> cell & 1:
            return None
        seats, suits = list(position.seat_cells), list(position.suit_cells)
        seats[seat - 1] |= 1 << cell
        suits[suit] |= 1 << cell
        position = replace(position, seat_cells=tuple(seats), suit_cells=tuple(suits))
        if position.shows_win(seat, cell):
            return None
    return position


def _with_streak(position: Position, streak: int) -> Position:
    seat = position.turn
    return replace(position, streak=(*position.streak[: seat - 1], streak, *position.streak[seat:]))


def _in_play(before: Position) -> Iterator[Position]:
    """The mover as it may have stood before it placed or passed."""
    yield _with_streak(before, ANY_STREAK) if before.rules.has(Property.STUCK_RETREATS) else before
    if before.turn in before.spent or (before.rules.can_repeat and before.can_be_revived(before.turn)):
        yield replace(before, revived=before.revived | {before.turn})


def _placements(before: Position) -> Iterator[Guess]:
    rules, seat = before.rules, before.turn
    maybe_doomed_by_it = filter(before.is_stuck, before.doomed) if rules.dooms_when_blocked else ()
    for blocked in _subsets(maybe_doomed_by_it):
        undoomed = replace(before, doomed=before.doomed - blocked) if blocked else before
        for standing in _in_play(undoomed):
            for suit, same in enumerate(before.suit_cells):
                for cell in cells_of(same & before.cells(seat)):
                    earlier = only(standing, ~(1 << cell))
                    yield None if earlier.shows_win(seat) else (earlier, placement(rules, cell, suit))


def _dropping_out(before: Position) -> Iterator[Guess]:
    for saved in _subsets(before.revived):
        doomed = before.doomed - {before.turn} | saved
        yield replace(before, doomed=doomed, revived=before.revived - saved, spent=before.spent - saved), OUT


def _clearings(before: Position) -> Iterator[Guess]:
    """The seat may have had any pieces at all."""
    seat = before.turn
    todo: list[tuple[Position | None, int]] = [(replace(before, doomed=before.doomed | {seat}), 0)]
    while todo:
        earlier, first_cell = todo.pop()
        if earlier:
            yield earlier, CLEAR
            if is_spent_once(before.rules):
                yield replace(earlier, spent=earlier.spent | {seat}), CLEAR
            later = (spot for spot in earlier.spots(seat) if spot[0] >= first_cell)
            todo += [(_with_pieces(earlier, [(seat, spot)]), spot[0] + 1) for spot in later]


def _leavings(before: Position) -> Iterator[Guess]:
    streaks = range(before.rules.raid_after + 1)
    yield from ((_with_streak(before, streak), OUT) for streak in streaks)
    yield from _take_backs(before, streaks)


def _streaks_before(streak: int, most: int) -> list[int]:
    return [n for n in range(most + 1) if streak in (ANY_STREAK, min(n + 1, most))]


def _take_backs(before: Position, streaks: Iterable[int]) -> Iterator[Guess]:
    """The piece must have closed every placement that is open now."""
    seat, peers = before.turn, peers_of(before.rules.geometry)
    by_suit = before.open_cells(seat)
    for cell, suit in before.spots(seat):
        last = suit if before.hand(seat, suit) == 1 else None
        if any(cells & ~peers[cell] & ~(1 << cell) for k, cells in enumerate(by_suit) if k != last):
            continue
        if (earlier := _with_pieces(before, [(seat, (cell, suit))])) and earlier.is_stuck(seat):
            yield from ((_with_streak(earlier, n), take_back(before.rules, cell)) for n in streaks)


def _raids(before: Position) -> Iterator[Guess]:
    """The owners that best even out the counts come first."""
    victims = tuple(before.rivals(before.turn))
    open_to = {seat: set(before.spots(seat)) for seat in victims}
    spots = sorted(set().union(*open_to.values()))
    most = before.rules.raid_size
    fewest = most if before.raid_targets() else 1  # a smaller raid leaves no target behind
    for size in range(most, fewest - 1, -1):
        ranked: list[tuple[int, ...]] = []
        found: list[list[Spot]] = []
        for blocking in _blockings(before, spots, size):
            if blocking:
                ranked = ranked or _owners(tuple(rounds_shown(before)), victims, size)
                yield from _restored(before, ranked[len(found) % len(ranked)], sorted(blocking), open_to)
                found.append(sorted(blocking))
            yield None
        for shift in range(1, len(ranked)):
            for number, lifted in enumerate(found):
                yield from _restored(before, ranked[(number + shift) % len(ranked)], lifted, open_to)
                yield None


@lru_cache(maxsize=256)
def _owners(rounds: tuple[int, ...], victims: tuple[int, ...], size: int) -> list[tuple[int, ...]]:
    """Whose the raided pieces may have been, from those that leave the rounds shown most even."""

    def unevenness(owners: tuple[int, ...]) -> float:
        return imbalance([shown + owners.count(seat) for seat, shown in enumerate(rounds, 1)])

    return sorted(combinations_with_replacement(victims, size), key=unevenness)


def _blockings(before: Position, spots: list[Spot], size: int) -> Iterator[frozenset[Spot] | None]:
    """Every set of so many spots whose pieces, being another seat's, may close all the mover's placements."""
    rules, peers = before.rules, peers_of(before.rules.geometry)
    shared = not rules.has(Property.PRIVATE_LIMITS)
    seen: set[frozenset[Spot]] = set()

    def closes(piece: Spot, spot: Spot) -> bool:
        return piece[0] == spot[0] or (
            shared and piece[1] == spot[1] and bool(peers[piece[0]] >> spot[0] & 1)
        )

    def extend(chosen: frozenset[Spot], still_open: list[Spot]) -> Iterator[frozenset[Spot] | None]:
        seen.add(chosen)
        if len(chosen) == size:
            yield None if still_open else chosen
            return
        for piece in spots:
            fits = (not still_open or closes(piece, still_open[0])) and all(piece[0] != c for c, _ in chosen)
            if fits and chosen | {piece} not in seen:
                yield from extend(chosen | {piece}, [spot for spot in still_open if not closes(piece, spot)])

    return extend(frozenset(), before.spots(before.turn))


def _restored(
    before: Position, owners: tuple[int, ...], lifted: list[Spot], open_to: dict[int, set[Spot]]
) -> Iterator[Guess]:
    """The raid of these pieces, with the owners in any order."""
    for order in sorted(set(permutations(owners))):
        pieces = list(zip(order, lifted, strict=True))
        if all(spot in open_to[seat] for seat, spot in pieces) and (earlier := _with_pieces(before, pieces)):
            yield earlier, raid(before.rules, (cell for cell, _ in lifted))
