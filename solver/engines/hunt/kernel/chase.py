"""The walk: a few plans wherever the hunters move, against every reply of the victim's.

Every move is made by the compiled rules, so a victim that is caught is forced out. One that escapes has
only beaten the plans that were tried.
"""

from ....bitboard.board import any_winning_cells, move_cell, move_kind, open_to, play
from ....bitboard.layout import MOVE_BITS, PLACE
from ....bitboard.moves import list_moves
from ....bitboard.stack import copy_position, move_list, set_up
from ....native.cells import count, empty, members, only
from ....native.compiler import compiled, view
from ..hunt_layout import BEGIN, CAUGHT, ESCAPED, OPEN, Hunt, Level
from .heuristics import prospect, survey
from .matching import cornered_cells
from .plans import outcome, plan_and_play, write

hunt_at = view(Hunt)


@compiled
def enter(hunt: Hunt, level: Level, left: int, is_first: bool, allowance: int) -> None:
    level.allowance, level.arrived_at = allowance, hunt.work
    level.left, level.is_first, level.log_start = left, is_first, hunt.log_size
    level.attempts = level.had_choice = 0
    level.reply_count = -1
    level.escape = level.sore = empty()
    for cell in members(hunt.game.playable & ~level.start.seats[hunt.victim].shut):
        level.grudges[cell] = 0


@compiled
def list_replies(hunt: Hunt, level: Level) -> None:
    """The victim's moves that need an answer, the most dangerous first."""
    game, frame = hunt.game, level.end
    cornered = cornered_cells(hunt, frame) if level.end_left > 1 and not level.is_first else empty()
    cells, winning = survey(hunt, frame), any_winning_cells(game, frame, hunt.victim)
    level.reply_count = level.tried = 0
    list_moves(game, frame)
    for i in range(frame.move_count):
        move = move_list(game, frame)[i]
        if move_kind(move) == PLACE:
            cell = move_cell(move, 0)
            if cornered & only(cell):
                continue
            move |= prospect(hunt, level, cells, cell) + 10_000 * count(winning & only(cell)) << MOVE_BITS
        at = level.reply_count
        while at and level.replies[at - 1] < move:
            level.replies[at] = level.replies[at - 1]
            at -= 1
        level.replies[at] = move
        level.reply_count += 1
    hunt.work += frame.move_count
    write(hunt, -1 - level.reply_count)


@compiled
def leave(hunt: Hunt, result: int) -> None:
    """Hand the result of a level to the one above, which learns from an escape."""
    if not hunt.depth:
        hunt.result = result
        return
    hunt.depth -= 1
    if result == ESCAPED:
        level = hunt.levels[hunt.depth]
        reply = level.replies[level.tried - 1]
        level.escape, level.reply_count = hunt.levels[hunt.depth + 1].escape, -1
        if move_kind(reply) == PLACE:
            level.escape |= only(move_cell(reply, 0))
            level.grudges[move_cell(reply, 0)] += 1
        level.sore |= level.escape


@compiled
def attempt(hunt: Hunt, level: Level) -> None:
    game = hunt.game
    is_exact = level.left <= 1 and not game.suit_binds and not game.revival  # the matching is the best
    most = hunt.width if hunt.work - level.arrived_at < level.allowance else 2
    if level.attempts >= (most if level.had_choice and not is_exact else 1):
        leave(hunt, ESCAPED)
        return
    level.attempts, level.began_at = level.attempts + 1, hunt.work
    hunt.log_size = level.log_start
    result = outcome(hunt, level.start, level.left)
    if result == OPEN:
        result = plan_and_play(hunt, level)
    if result == CAUGHT:
        leave(hunt, CAUGHT)
    elif result == OPEN:
        level.escape = open_to(game, level.end, hunt.victim)
        if level.end_left > 1 or not level.escape or game.when_blocked:
            list_replies(hunt, level)


@compiled
def advance(hunt: Hunt) -> None:
    while hunt.result == OPEN and hunt.work < hunt.stop_at:
        level = hunt.levels[hunt.depth]
        if level.reply_count < 0:
            attempt(hunt, level)
        elif level.tried == level.reply_count:
            leave(hunt, CAUGHT)
        else:
            reply = level.replies[level.tried] & (1 << MOVE_BITS) - 1
            level.tried += 1
            hunt.depth += 1
            below = hunt.levels[hunt.depth]
            copy_position(hunt.game, level.end, below.start)
            play(hunt.game, below.start, reply)
            write(hunt, reply)
            # The more work an escape there would undo, the more it is worth to prevent one.
            allowance = (hunt.work - level.began_at) // 2 + level.allowance // 8
            enter(hunt, below, level.end_left - 1, level.is_first != 0 and level.tried == 1, allowance)


def run(order: int, address: int) -> int:
    """Begin or resume the hunt at this address, until `stop_at`, and return how it stands."""
    hunt = hunt_at(address)
    if order == BEGIN:
        set_up(hunt.game, hunt.given, hunt.levels[0].start)
        hunt.result, hunt.depth, hunt.log_size = OPEN, 0, 0
        enter(hunt, hunt.levels[0], hunt.within, True, 500 * hunt.width**2)
    advance(hunt)
    return hunt.result
