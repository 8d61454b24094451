"""How long a seat is sure to be able to place."""

from ....bitboard.board import can_be_revived, has, open_to, open_to_suit, seat_after, winning_cells
from ....bitboard.layout import Frame, Game
from ....native.cells import count, empty, how_many, members, only
from ....native.compiler import compiled
from ....native.structs import Cells
from ..task_layout import UNBOUNDED

SHARES = 60


@compiled
def seats_before(game: Game, frame: Frame, seat: int) -> int:
    """The seats that move before this one's next turn."""
    seats, other = 0, frame.turn
    while other != seat:
        seats |= 1 << other
        other = seat_after(game, frame, other)
    return seats


@compiled
def turns_to_place_in(game: Game, frame: Frame, seat: int) -> int:
    """Where hands shrink and games are finite: the latest of its turns on which the seat could still place.

    Each turn costs it a piece, except that a revival can give it an `out` and a `pass`.
    """
    spare = 1 if has(frame.revived, seat) else 0
    if can_be_revived(game, frame, seat):
        spare += 1 if has(frame.doomed, seat) else 2
    return min(frame.seats[seat].hand + spare, UNBOUNDED)


@compiled
def firm_cells(game: Game, frame: Frame, seat: int, suit: int, movers: int) -> Cells:
    """Cells open to the seat for this suit, which one move by each of `movers` cannot close by suit.

    A mover counts in a row, column or box only if its number limit leaves it a cell there. With
    `retreat`, a raid can change that, so there must be just one mover, the seat to move.
    """
    cells = open_to_suit(game, frame, seat, suit)
    if not game.suit_shared or not movers:
        return cells
    for unit in range(game.unit_count):
        unit_cells = game.units[unit]
        if unit_cells & cells:
            same = count(unit_cells & frame.suit_cells[suit])
            for other in range(game.players):
                if has(movers, other) and unit_cells & ~frame.seats[other].shut:
                    same += 1
            if same >= game.suit_limit[game.unit_kinds[unit]]:
                cells &= ~unit_cells
    return cells


@compiled
def firm_threats(game: Game, frame: Frame, seat: int, movers: int) -> Cells:
    """The seat's winning cells that `movers` can only stop by taking them."""
    threats = empty()
    for suit in range(game.kinds):
        cells = winning_cells(game, frame, seat, suit)
        if cells:
            threats |= cells & firm_cells(game, frame, seat, suit, movers)
    return threats


@compiled
def can_all_be_taken(game: Game, frame: Frame, cells: Cells, movers: int) -> bool:
    """False if one move by each of `movers` cannot fill all these cells.

    A seat's number limit only changes on its own turn, unless there are raids: not for `retreat`.
    """
    reached, takers = empty(), 0
    for other in range(game.players):
        if has(movers, other) and frame.seats[other].hand and cells & ~frame.seats[other].shut:
            reached |= cells & ~frame.seats[other].shut
            takers += 1
    return takers >= count(cells) and not cells & ~reached


@compiled
def closing_rate(game: Game, frame: Frame, suit: int, cells: Cells, moves: int) -> int:
    """The most of these cells that one of so many placements can close to a suit, in SHARES of a cell.

    A row, column or box that lacks n pieces of its limit gives each of them an nth of its cells.
    """
    row = column = box = 0
    for unit in range(game.unit_count):
        kind = game.unit_kinds[unit]
        lacks = game.suit_limit[kind] - count(game.units[unit] & frame.suit_cells[suit])
        if 0 < lacks <= moves:
            rate = (SHARES * count(game.units[unit] & cells) + lacks - 1) // lacks
            if kind == 0:
                row = max(row, rate)
            elif kind == 1:
                column = max(column, rate)
            else:
                box = max(box, rate)
    return row + column + box


@compiled
def keeps_a_placement(game: Game, frame: Frame, seat: int, movers: int) -> bool:
    """Where suits close cells: whether the seat can still place after one move by each of `movers`."""
    moves, firm, placements, fastest = how_many(movers), empty(), 0, 0
    for suit in range(game.kinds):
        cells = open_to_suit(game, frame, seat, suit)
        rate = closing_rate(game, frame, suit, cells, moves) if game.suit_shared and cells else 0
        placements, fastest = placements + count(cells), max(fastest, rate)
        firm |= firm_cells(game, frame, seat, suit, movers) if rate else cells
    if SHARES * placements > moves * (SHARES * game.kinds + fastest):
        return True
    return not can_all_be_taken(game, frame, firm, movers)


@compiled
def sure_placements(game: Game, frame: Frame, seat: int, movers: int) -> int:
    """How many times the seat can place from now on, however badly everyone plays. Not for `retreat`.

    `movers` move before its next turn. Another seat's move takes one cell from it, and its own at
    most `reach`. Where suits close cells too, only its next turn is looked at.
    """
    if game.suit_binds:
        return 1 if not movers and open_to(game, frame, seat) else 0
    cells = open_to(game, frame, seat)
    if can_all_be_taken(game, frame, cells, movers):
        return 0
    each_round = game.reach + game.players - 1
    room = count(cells) - how_many(movers)
    return min(frame.seats[seat].hand, 1 + max(room - 1, 0) // each_round)


@compiled
def reserve(game: Game, cells: Cells, wanted: int) -> Cells:
    """Pick `wanted` of the cells, no two of them peers, so that one seat can fill them all; or none."""
    picked = empty()
    for still in range(wanted, 0, -1):
        best, most = -1, still - 2
        for cell in members(cells):
            room = count(cells & ~game.squares[cell].peers)
            if room > most:
                best, most = cell, room
        if best < 0:
            return empty()
        picked |= only(best)
        cells &= ~game.squares[best].peers
    return picked
