"""The race: the rest have more lines under way than the side has moves to block.

facts/race.py states the argument. This is its search for a plan, pick for pick, so that a proof finds one
wherever the kernel has.
"""

from .....game.rules import MAX_SEATS
from ....bitboard.board import closed_around, closed_by, has, holds_suit, seat_after, suits_on
from ....bitboard.layout import Frame, Game
from ....native.cells import count, empty, how_many, lowest, members, only
from ....native.compiler import compiled
from ....native.structs import Cells
from ..task_layout import RACE_ROUNDS, Racer, SearchState


@compiled
def may_lead(task: SearchState, frame: Frame, racers: int, lead: int) -> bool:
    """A quick bound that spares most plans: whether the lines lead if suits and crossings are ignored."""
    game, lines, begun, fresh = task.game, 0, 0, False
    for i in range(game.line_count):
        line = game.lines[i].cells
        pieces, lacks = line & frame.occupied, count(line & ~frame.occupied)
        if lacks <= RACE_ROUNDS and not pieces:
            lines, fresh = lines + 1, True
        if not pieces or lacks > RACE_ROUNDS:
            continue
        for seat in range(game.players):
            holder = frame.seats[seat]
            if pieces & holder.own:
                if has(racers, seat) and not line & (pieces | holder.shut) & ~holder.own:
                    lines, begun = lines + 1, begun | 1 << MAX_SEATS * max(lacks - 1, 0) + seat
                break
    ready, runners, blocks, seat = 0, 0, 0, frame.turn
    for turn in range(1, RACE_ROUNDS + 1):
        ready |= begun >> MAX_SEATS * (turn - 1) & racers
        if fresh and game.shortest_line <= turn:
            ready = racers
        for _ in range(game.players):
            if has(ready, seat):
                runners |= 1 << seat
                if min(how_many(runners), lines) >= blocks + lead:
                    return True
            elif not has(racers | frame.gone, seat):
                blocks += frame.seats[seat].hand > 0
            seat = seat + 1 if seat + 1 < game.players else 0
    return False


@compiled
def fewest_lacking(task: SearchState, frame: Frame, standing: Cells) -> int:
    """The fewest pieces that the player lacks of a line that avoids `standing`. Those lines are `urgent`."""
    game, player, fewest = task.game, frame.seats[task.player], RACE_ROUNDS + 1
    barred = (standing | player.shut) & ~player.own
    for i in range(game.line_count):
        line = game.lines[i].cells
        lacks = count(line & ~player.own)
        if lacks <= fewest and not line & barred and suits_on(game, frame, line & player.own) >= 0:
            task.urgent = task.urgent | line if lacks == fewest else line
            fewest = lacks
    return fewest


@compiled
def fitting(task: SearchState, frame: Frame, seat: int, suit: int) -> Cells:
    """Where the racer's number limit and its hand let it set this suit aside."""
    game, racer = task.game, task.racers[seat]
    held = game.pieces_per_suit - count(frame.seats[seat].own & frame.suit_cells[suit])
    if (
        held < min(racer.turns, frame.seats[seat].hand)
        and count(racer.cells & task.planned[suit]) >= game.pieces_per_suit
    ):
        return empty()
    return game.playable & ~racer.shut


@compiled
def take(game: Game, racer: Racer, cell: int) -> None:
    racer.cells |= only(cell)
    racer.shut |= only(cell) | closed_around(game, racer.cells, cell, game.number_limit)


@compiled
def set_aside(task: SearchState, frame: Frame, seat: int, cells: Cells, barred_suits: int) -> int:
    """Plan a new placement of the racer's on one of the cells. Returns its suit, or -1."""
    game, first = task.game, count(task.in_plan)
    for i in range(game.kinds):
        suit = (first + i) % game.kinds
        free = cells & fitting(task, frame, seat, suit) & ~(task.in_plan | task.plan_shut[suit])
        if free and not has(barred_suits, suit):
            cell = lowest(free)
            take(game, task.racers[seat], cell)
            task.in_plan |= only(cell)
            task.planned[suit] |= only(cell)
            if game.suit_binds:
                task.plan_shut[suit] |= closed_around(game, task.planned[suit], cell, task.plan_limit)
            return suit
    return -1


@compiled
def suits_for(task: SearchState, frame: Frame, seat: int, line: Cells) -> int:
    """A suit for each empty cell of the line, in three bits each; or -1. The scarcest suit goes first."""
    game, missing, chosen = task.game, line & ~frame.occupied, 0
    used = suits_on(game, frame, line & frame.occupied)
    if game.has_suits and used >= 0:
        for place in range(count(missing)):
            cell, best, fewest = only(lowest(missing)), -1, RACE_ROUNDS + 1
            for suit in range(game.kinds):
                free = missing & ~task.plan_shut[suit]
                if (
                    free & cell
                    and count(free) < fewest
                    and not has(used, suit)
                    and holds_suit(game, frame, seat, suit)
                ):
                    best, fewest = suit, count(free)
            if best < 0:
                return -1
            missing, used, chosen = missing & ~cell, used | 1 << best, chosen | best << 3 * place
    return chosen if used >= 0 else -1


@compiled
def plan_a_line(task: SearchState, frame: Frame, seat: int) -> int:
    """Set aside the first line that the racer can complete in time: 1; 0 for none; -1 to give up."""
    game, holder = task.game, frame.seats[seat]
    barred, turns = (task.in_plan | holder.shut) & ~holder.own, min(task.racers[seat].turns, holder.hand)
    for i in range(game.line_count):
        line = game.lines[i].cells
        if not line & barred and 0 < count(line & ~holder.own) <= turns:
            suits = suits_for(task, frame, seat, line)
            if suits >= 0:
                for cell in members(line & ~holder.own):
                    if set_aside(task, frame, seat, only(cell), ~(1 << (suits & 7))) < 0:
                        return -1
                    suits >>= 3
                return 1
    return 0


@compiled
def leave_room(task: SearchState, turns: int) -> bool:
    """Lower the suit limits for a seat's turn, unless its number limits stop it. False if nothing is left."""
    game, is_lower = task.game, False
    for kind in range(3):
        if turns <= game.number_limit[kind]:
            task.plan_limit[kind], is_lower = task.plan_limit[kind] - 1, True
            if not task.plan_limit[kind]:
                return False
    if not is_lower:
        return True
    for suit in range(game.kinds):
        task.plan_shut[suit] = closed_by(game, task.planned[suit], task.plan_limit)
    return True


@compiled
def begin_plan(task: SearchState, frame: Frame) -> None:
    game, task.in_plan = task.game, frame.occupied
    for kind in range(3):
        task.plan_limit[kind] = game.suit_limit[kind]
    for suit in range(game.kinds):
        same = task.planned[suit] = frame.suit_cells[suit]
        is_known = game.suit_shared or not game.suit_binds
        task.plan_shut[suit] = frame.suit_shut[suit] if is_known else closed_by(game, same, game.suit_limit)
    for seat in range(game.players):
        racer, holder = task.racers[seat], frame.seats[seat]
        racer.cells, racer.shut, racer.turns = holder.own, holder.shut, 0


@compiled
def set_deadline(task: SearchState, frame: Frame, racers: int, lacking: int, lead: int) -> bool:
    """Go through the coming turns, giving each racer a line, until the lines lead the others' moves.

    That must be before the player has had `lacking` turns. Returns whether they come to lead by so many.
    """
    game, seat, runners, blocks = task.game, frame.turn, 0, 0
    begin_plan(task, frame)
    while blocks + lead <= how_many(racers) and task.racers[seat].turns < RACE_ROUNDS:
        racer = task.racers[seat]
        racer.turns, racer.spares = racer.turns + 1, blocks
        if not has(racers, seat):
            blocks += frame.seats[seat].hand > 0
            if seat == task.player and racer.turns >= lacking:
                break
            if game.suit_binds and not leave_room(task, racer.turns):
                break
        elif not has(runners, seat):
            found = plan_a_line(task, frame, seat)
            runners |= found << seat
            if found < 0 or (found and how_many(runners) >= blocks + lead):
                return found > 0
        seat = seat_after(game, frame, seat)
    return False


@compiled
def fill_plan(task: SearchState, frame: Frame, racers: int) -> bool:
    """Set aside a placement for each turn that a line does not take, and then the spares."""
    game = task.game
    for seat in range(game.players):
        racer = task.racers[seat]
        needed = min(racer.turns, frame.seats[seat].hand) if has(racers, seat) else 0
        racer.spares = racer.spares if needed else 0
        for _ in range(needed - count(racer.cells & ~frame.occupied)):
            if set_aside(task, frame, seat, game.playable, 0) < 0:
                return False
    private = task.in_plan
    for seat in range(game.players):
        for _ in range(task.racers[seat].spares):
            shared = empty()
            for suit in range(game.kinds):
                shared |= task.planned[suit] & ~private & fitting(task, frame, seat, suit)
            if shared:
                take(game, task.racers[seat], lowest(shared))
            elif set_aside(task, frame, seat, game.playable, 0) < 0:
                return False
    return True


@compiled
def loses_the_race(task: SearchState, frame: Frame) -> bool:
    """Whether some seat of the rest is sure to win, with the goal not brought about.

    It may fall short by the side's next move alone: the lines only equal the blocks, or the player has just
    enough turns for a line. Then any move off those lines loses the race, and the rest are `relevant`.
    """
    game, player, standing = task.game, task.player, empty()
    racers = ((1 << game.players) - 1) & ~(task.side | frame.gone | frame.doomed | task.wants_win << player)
    task.relevant = game.playable
    if how_many(racers) < 2 or not (task.wants_win or has(racers, player)):
        return False
    side_places = has(task.side, frame.turn) and frame.seats[frame.turn].hand > 0
    if not may_lead(task, frame, racers, 0 if side_places else 1):
        return False
    for seat in range(game.players):
        if has(racers, seat):
            standing |= frame.seats[seat].own
    lacking = fewest_lacking(task, frame, standing) if task.wants_win else RACE_ROUNDS + 1
    least_lead = 0 if side_places else 1
    for lead in range(1, least_lead - 1, -1):
        if set_deadline(task, frame, racers, lacking + (side_places and frame.turn == player), lead):
            relevant = empty() if lead else task.in_plan & ~frame.occupied
            if fill_plan(task, frame, racers):
                task.relevant = relevant | task.urgent if task.racers[player].turns >= lacking else relevant
                return not task.relevant
    return False
