"""Move lists. Raids are too many to list, so a list ends with the first and each leads to the next."""

from ...game.rules import MAX_RAID
from ..native.cells import beyond, count, lowest, members
from ..native.compiler import compiled, inlined
from ..native.structs import Cells
from .board import has, move_cell, move_kind, open_to, open_to_suit
from .layout import (
    BACK,
    CELL_BITS,
    CELL_SHIFT,
    CLEAR,
    MOVE_BITS,
    NO_CELL,
    NO_MOVE,
    OUT,
    PASS,
    PLACE,
    RAID,
    RETREAT,
    Frame,
    Game,
)
from .stack import move_list

#: After so many moves the order hardly matters, and the rest are taken as they come.
SORTED_MOVES = 24


@compiled
def add_move(game: Game, frame: Frame, move: int) -> None:
    move_list(game, frame)[frame.move_count] = move
    frame.move_count += 1


@compiled
def raid_targets(frame: Frame) -> Cells:
    return frame.occupied & ~frame.seats[frame.turn].own


@compiled
def fill_raid(game: Game, move: int, kept: int, targets: Cells) -> int:
    """The raid that keeps the first cells of this one, and goes on with the lowest of `targets`."""
    move &= (1 << CELL_SHIFT + CELL_BITS * kept) - 1
    for which in range(kept, MAX_RAID):
        cell = NO_CELL
        if targets and which < game.raid_size:
            cell = lowest(targets)
            targets &= beyond(cell)
        move |= cell << CELL_SHIFT + CELL_BITS * which
    return move


@compiled
def raid_count(game: Game, frame: Frame) -> int:
    """How many raids the mover has to choose from."""
    targets, ways = count(raid_targets(frame)), 1
    for taken in range(min(game.raid_size, targets)):
        ways = ways * (targets - taken) // (taken + 1)
    return ways


@compiled
def next_raid(game: Game, frame: Frame, move: int) -> int:
    if move_cell(move, game.raid_size - 1) != NO_CELL:
        for kept in range(game.raid_size - 1, -1, -1):
            later = raid_targets(frame) & beyond(move_cell(move, kept))
            if count(later) >= game.raid_size - kept:
                return fill_raid(game, move, kept, later)
    return NO_MOVE


@compiled
def must_place(game: Game, frame: Frame) -> bool:
    return not has(frame.doomed, frame.turn) and bool(open_to(game, frame, frame.turn))


@compiled
def list_placements(game: Game, frame: Frame, cells: Cells, suits: int) -> None:
    """List the mover's placements on some of the cells, in some of the suits."""
    frame.move_count = frame.tried = 0
    for suit in range(game.kinds):
        if has(suits, suit):
            for cell in members(open_to_suit(game, frame, frame.turn, suit) & cells):
                add_move(game, frame, PLACE | suit << 3 | cell << CELL_SHIFT)


@inlined
def kind_without_placement(game: Game, frame: Frame) -> int:
    """The kind of move that is left to a seat that cannot place."""
    seat = frame.turn
    mover = frame.seats[seat]
    if has(frame.doomed, seat):
        return CLEAR
    if not mover.hand or has(frame.revived, seat):
        return PASS
    if mover.streak == game.raid_after and raid_targets(frame):
        return RAID
    return BACK if game.stuck == RETREAT and mover.own else OUT


@compiled
def list_moves(game: Game, frame: Frame) -> None:
    """List the legal moves of an unfinished game."""
    frame.move_count = frame.tried = 0
    kind = PLACE if must_place(game, frame) else kind_without_placement(game, frame)
    if kind == PLACE:
        list_placements(game, frame, game.playable, -1)
    elif kind == RAID:
        add_move(game, frame, fill_raid(game, RAID, 0, raid_targets(frame)))
    elif kind == BACK:
        for cell in members(frame.seats[frame.turn].own):
            add_move(game, frame, BACK | cell << CELL_SHIFT)
    else:
        add_move(game, frame, kind)


@compiled
def next_move(game: Game, frame: Frame) -> int:
    """The best-scored move that has not been tried, or NO_MOVE."""
    moves, tried = move_list(game, frame), frame.tried
    if tried >= frame.move_count and tried and move_kind(frame.move) == RAID:
        move = next_raid(game, frame, frame.move)
    elif tried < frame.move_count:
        best = tried
        if tried < SORTED_MOVES:
            for i in range(tried + 1, frame.move_count):
                if moves[i] > moves[best]:
                    best = i
        moves[tried], moves[best] = moves[best], moves[tried]
        move = moves[tried] & (1 << MOVE_BITS) - 1
    else:
        move = NO_MOVE
    if move != NO_MOVE:
        frame.move, frame.tried = move, tried + 1
    return move
