"""Brute force about diagrams: those that a small game arrives at, and their completions."""

from collections import deque
from dataclasses import replace

from huandoku.game.geometry import cells_of
from huandoku.game.position import Piece, Position


def diagram(position):
    """The position without what a diagram need not get right."""
    finished = position.winner or (position.is_over and position.rules.stuck != "end")
    return replace(position, turn=0) if finished else position


def all_positions(rules, limit):
    """Every position that a game arrives at, or None if there are too many."""
    found, todo = {Position.start(rules): None}, deque([Position.start(rules)])
    while todo and len(found) < limit:
        position = todo.popleft()
        for after in map(position.after, position.legal_moves()):
            if after not in found:
                found[after] = None
                todo.append(after)
    return None if todo else list(found)


def disturbed(rng, position):
    """A position with a piece, a status, a streak or the turn changed. It may be illegal."""
    rules, pieces, seat = position.rules, position.pieces(), rng.choice(position.rules.seats)
    keys = {key: getattr(position, key) for key in ("turn", "doomed", "revived", "gone", "spent", "streak")}
    key = rng.choice([*keys, "turn", "piece", "piece", "piece"])
    if key == "piece":
        if not pieces.pop(cell := rng.randrange(rules.geometry.size), None) or rng.random() < 0.3:
            pieces[cell] = Piece(seat, rng.choice(rules.kinds))
    elif key == "streak":
        keys[key] = tuple(
            rng.randint(0, rules.raid_after) if s == seat else position.streak[s - 1] for s in rules.seats
        )
    else:
        keys[key] = seat if key == "turn" else keys[key] ^ {seat}
    return Position.diagram(rules, pieces, **keys | {"spent": keys["spent"] - keys["gone"]})


def count_plainly(rules, pieces, limit):
    position = Position.diagram(rules, pieces)
    cell = next(cells_of(position.empty), None)
    if cell is None:
        return 1
    count = 0
    for seat in rules.seats:
        for suit, cells in enumerate(position.open_cells(seat)):
            if cells >> cell & 1 and count < limit:
                count += count_plainly(rules, pieces | {cell: Piece(seat, suit)}, limit - count)
    return count
