"""Which lines the player can still complete in time, and when that proves a no."""

from ....bitboard.board import has, holds_suit, open_to, seat_after, suits_on
from ....bitboard.layout import Frame, Game
from ....native.cells import count, empty
from ....native.compiler import compiled
from ....native.structs import Cells
from ..task_layout import HOLDING_OUT, LIVE_LINES, POTENTIAL, UNBOUNDED, SearchState
from .mobility_bounds import reserve, sure_placements, turns_to_place_in

#: The danger of a line that lacks no piece. Each piece that it lacks halves it.
CERTAIN = 1 << 30


@compiled
def suits_allow(game: Game, frame: Frame, seat: int, line: Cells) -> bool:
    """Whether the seat's pieces on the line differ in suit, and its hand has others for the rest."""
    if not game.has_suits:
        return True
    used = suits_on(game, frame, line & frame.seats[seat].own)
    different = 0
    for suit in range(game.kinds):
        if has(used, suit) or holds_suit(game, frame, seat, suit):
            different += 1
    return used >= 0 and different >= count(line)


@compiled
def find_waits(task: SearchState, frame: Frame) -> None:
    """For each seat, the player's turns that must pass before its pieces can be cleared."""
    game = task.game
    seat, movers = frame.turn, 0
    while not has(movers, seat):
        if has(frame.doomed, seat):
            clears_on = 1
        else:
            sure = sure_placements(game, frame, seat, movers)
            if sure >= frame.seats[seat].hand:
                clears_on = 2 * UNBOUNDED
            else:
                clears_on = max(sure, frame.revived >> seat & 1) + (1 if game.when_blocked else 2)
        task.waits[seat] = clears_on if has(movers, task.player) else clears_on - 1
        movers |= 1 << seat
        seat = seat_after(game, frame, seat)


@compiled
def survey(task: SearchState, frame: Frame, turns: int) -> bool:
    """Whether the player has a line that it might complete within `turns`; the task gets the details.

    The player's own pieces never leave, so what they close stays closed. Other seats' pieces leave
    only by `clear`, and the player needs a turn for each such cell after that.
    """
    game, player = task.game, frame.seats[task.player]
    placements = min(player.hand, turns)
    wanted, useful = empty(), empty()
    blockers, fewest_blocked, danger, knows_waits = 0, UNBOUNDED, 0, False
    for i in range(task.first_line, task.last_line):
        line = game.lines[i]
        missing = line.cells & ~player.own
        blocked = missing & frame.occupied
        if missing & player.shut or (task.pieces_stay and blocked) or count(missing) > placements:
            continue
        if not suits_allow(game, frame, task.player, line.cells):
            continue
        if blocked:
            if not knows_waits:
                find_waits(task, frame)
                knows_waits = True
            seats, soonest, latest = 0, 2 * UNBOUNDED, 0
            for seat in range(game.players):
                if blocked & frame.seats[seat].own:
                    seats |= 1 << seat
                    soonest, latest = min(soonest, task.waits[seat]), max(latest, task.waits[seat])
            needed = max(soonest + count(blocked), latest + 1)
            if needed > turns and (turns < UNBOUNDED or latest > UNBOUNDED):
                continue
            blockers |= seats
        fewest_blocked = min(fewest_blocked, count(blocked))
        danger += CERTAIN >> count(missing)
        wanted |= missing
        useful |= missing if count(missing) == placements else ~line.excludes
    task.wanted, task.useful = wanted, useful & game.playable & ~player.shut
    task.blockers, task.fewest_blocked, task.danger = blockers, fewest_blocked, danger
    return bool(wanted)


@compiled
def blockers_hold_out(task: SearchState, frame: Frame, turns: int) -> bool:
    """Whether every live line is blocked, and the other seats can all keep placing until it is too late.

    Each reserves cells of its own that the player cannot take without closing its last line. All of
    them must be against the player, none doomed, and suits must not close cells.
    """
    game = task.game
    if not task.fewest_blocked or game.suit_binds or frame.doomed or turns >= UNBOUNDED:
        return False
    if task.side & ~frame.gone & ~(1 << task.player):
        return False
    # A seat that still places just before this turn of the player's is cleared too late.
    last_turn = turns - task.fewest_blocked + game.when_blocked
    taken, seat, rounds = task.useful, frame.turn, last_turn
    for _ in range(game.players):
        if seat == task.player:
            rounds -= 1
        elif not has(frame.gone, seat) and min(rounds, frame.seats[seat].hand) > 0:
            cells = reserve(game, open_to(game, frame, seat) & ~taken, min(rounds, frame.seats[seat].hand))
            if not cells:
                return False
            taken |= cells
        seat = seat + 1 if seat + 1 < game.players else 0
    return True


@compiled
def is_outweighed(task: SearchState, frame: Frame) -> bool:
    """The Erdős–Selfridge test, for the player's turn in a game where any seat may take any empty cell.

    An opponent who always takes the most dangerous cell keeps the danger from growing from round to
    round, so below one half it never reaches a whole line.
    """
    game = task.game
    is_free = not game.number_binds and not game.suit_binds
    opponents = ~task.side & ~(1 << task.player) & (1 << game.players) - 1
    return is_free and opponents != 0 and frame.turn == task.player and task.danger < CERTAIN // 2


@compiled
def cannot_complete_a_line(task: SearchState, frame: Frame) -> bool:
    turns = min(frame.left, turns_to_place_in(task.game, frame, task.player) if task.finite else UNBOUNDED)
    if not survey(task, frame, turns):
        return task.shortcuts & LIVE_LINES != 0
    if task.shortcuts & POTENTIAL and is_outweighed(task, frame):
        return True
    return task.shortcuts & HOLDING_OUT != 0 and blockers_hold_out(task, frame, turns)
