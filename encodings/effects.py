"""What a ply leads to: the board, the tallies, the statuses and the end of the game."""

from collections.abc import Callable
from itertools import combinations
from typing import assert_never

from ..game.geometry import cells_of
from .model import FALSE, TRUE
from .ply import Ply
from .state import State
from .tally import minus, plus, reaches


def state_after(ply: Ply, lines: list[int], is_never_stuck: Callable[[int], bool]) -> State:
    """The next state. `lines` are those that the mover may have completed by now.

    `is_never_stuck` tells the seats that are known not to be stuck after the ply.
    """
    if ply.moves == FALSE:
        return ply.before
    state = ply.before.copy()
    _move_pieces(ply, state)
    _count_lifted(ply, state)
    _count_placed(ply, state)
    wins = _wins(ply, state, lines)
    state.won[ply.seat] = ply.model.either(state.won[ply.seat], wins)
    match ply.rules.stuck:
        case "eliminate":
            _doom_and_revive(ply, state)
            if ply.rules.dooms_when_blocked:
                _doom_the_blocked(ply, state, ply.model.both(ply.places, -wins), is_never_stuck)
            ends = _is_played_out(ply, state)
        case "retreat":
            _retreat(ply, state)
            ends = _is_played_out(ply, state)
        case "end":
            ends = ply.stalls
        case unknown:
            assert_never(unknown)
    state.over = ply.model.any_of([state.over, wins, ends])
    match ply.rules.last_seat:
        case "wins":
            _crown_the_last_seat(ply, state, ply.model.both(ply.moves, -wins))
        case "plays-on":
            pass
        case unheard:
            assert_never(unheard)
    return state


def _move_pieces(ply: Ply, state: State) -> None:
    model, seat = ply.model, ply.seat
    if ply.lifts:
        stays = [-ply.lifts_at(cell) for cell in range(len(state.occupied))]
    else:
        stays = [-model.both(ply.clears, own) for own in state.own[seat]]
    placed = list(map(ply.placed.at, range(len(stays))))
    state.occupied = list(map(model.both_or, state.occupied, stays, placed))
    state.own[seat] = list(map(model.both_or, state.own[seat], stays, placed))
    for suit, same in enumerate(state.suit):
        added = [model.both(picked, ply.suits[suit]) for picked in placed]
        state.suit[suit] = list(map(model.both_or, same, stays, added))
    if ply.raids == FALSE:
        return
    for other in ply.rules.seats:
        if other != seat:
            state.own[other] = list(map(model.both, state.own[other], stays))


def _count_lifted(ply: Ply, state: State) -> None:
    model, before, tallies = ply.model, ply.before, state.tallies
    if ply.clears != FALSE:
        for index, share in before.shares[ply.seat].items():
            for piece in share:
                tallies[index] = minus(model, tallies[index], model.both(ply.clears, piece))
    for pick in ply.lifts:
        suits = [pick.finds(same) for same in before.suit]
        seats: dict[int | None, int] = {None: TRUE, ply.seat: ply.takes_back}
        if ply.raids != FALSE:
            seats |= {other: pick.finds(own) for other, own in before.own.items() if other != ply.seat}
        for index, (seat, suit, unit, _) in enumerate(before.limits.all):
            if seat in seats and tallies[index]:
                of_suit = suits[suit] if suits and suit is not None else TRUE
                lifted = model.all_of([pick.within(unit), seats[seat], of_suit])
                tallies[index] = minus(model, tallies[index], lifted)


def _count_placed(ply: Ply, state: State) -> None:
    model, seat, limits = ply.model, ply.seat, state.limits
    shares = state.shares[seat] = state.shares[seat].copy()
    for index, added in ply.added.items():
        _, _, unit, most = limits.all[index]
        state.tallies[index] = plus(model, state.tallies[index], added, most)
        if unit and index in shares:
            shares[index] = plus(model, shares[index], added, min(most, ply.rules.number_limit[unit.kind]))
    owners = (seat,) if ply.raids == FALSE else ply.rules.seats
    for other in owners:
        state.holding[other] = model.any_of(-state.full(hand) for hand in limits.hands(other))


def _wins(ply: Ply, state: State, lines: list[int]) -> int:
    model, own = ply.model, state.own[ply.seat]
    if ply.places == FALSE:
        return FALSE
    if ply.rules.win == "empty-hand":
        return model.both(ply.places, -state.holding[ply.seat])
    complete = []
    for line in lines:
        if (held := model.all_of([own[cell] for cell in cells_of(line)])) != FALSE:
            # With the whole line held, its suits differ if no two cells share one.
            pairs = combinations(cells_of(line), 2)
            alike = [model.both(same[a], same[b]) for a, b in pairs for same in state.suit]
            complete.append(model.all_of([held, *[-pair for pair in alike]]))
    return model.both(ply.places, model.any_of(complete))


def _doom_and_revive(ply: Ply, state: State) -> None:
    model, seat = ply.model, ply.seat
    state.gone[seat] = model.either(state.gone[seat], ply.clears)
    state.doomed[seat] = model.both_or(state.doomed[seat], -ply.moves, ply.drops_out)
    state.revived[seat] = model.both(state.revived[seat], -ply.moves)
    for other in ply.rules.seats:
        if other != seat:
            saved = model.all_of([ply.drops_out, state.doomed[other], state.can_be_revived(other)])
            state.doomed[other] = model.both(state.doomed[other], -saved)
            state.revived[other] = model.either(state.revived[other], saved)
            if ply.rules.revival == "once":
                state.spent[other] = model.either(state.spent[other], saved)


def _doom_the_blocked(ply: Ply, state: State, plays_on: int, is_never_stuck: Callable[[int], bool]) -> None:
    model = ply.model
    if plays_on == FALSE:
        return
    for other in ply.rules.seats:
        if (
            other != ply.seat
            and TRUE not in (state.gone[other], state.doomed[other])
            and not is_never_stuck(other)
        ):
            closed = [model.any_of(blocks) for blocks in state.all_blocks(other).values()]
            stuck = model.all_of([plays_on, -state.gone[other], state.holding[other], *closed])
            state.doomed[other] = model.either(state.doomed[other], stuck)


def _retreat(ply: Ply, state: State) -> None:
    model, seat = ply.model, ply.seat
    keeps_some = FALSE if ply.takes_back == FALSE else state.on_board(model, seat)
    leaves = model.both_or(ply.takes_back, -keeps_some, ply.drops_out)
    state.gone[seat] = model.either(state.gone[seat], leaves)
    goes_on, longer = model.both(ply.takes_back, keeps_some), (TRUE, *state.streak[seat])
    state.streak[seat] = tuple(
        model.both_or(goes_on, reaches(longer, n), model.both(-ply.moves, reaches(state.streak[seat], n)))
        for n in range(1, ply.rules.raid_after + 1)
    )


def _crown_the_last_seat(ply: Ply, state: State, plays_on: int) -> None:
    model, seats = ply.model, ply.rules.seats
    out = {s: model.both_or(state.doomed[s], -state.can_be_revived(s), state.gone[s]) for s in seats}
    for seat in seats:
        others = (out[other] for other in seats if other != seat)
        is_last = model.all_of([plays_on, -state.gone[seat], -state.doomed[seat], *others])
        state.won[seat] = model.either(state.won[seat], is_last)
        state.over = model.either(state.over, is_last)


def _is_played_out(ply: Ply, state: State) -> int:
    model = ply.model
    playing = (model.all_of([-state.gone[s], -state.doomed[s], state.holding[s]]) for s in ply.rules.seats)
    return -model.any_of(playing)
