"""Planning the hunters' moves: a draft by matching, then simulated annealing.

A plan is only a list of wishes. `perform` plays legal moves whatever it says.
"""

from .....game.rules import MAX_SEATS
from ....bitboard.board import (
    any_winning_cells,
    has,
    is_out_for_good,
    is_over,
    move_cell,
    move_suit,
    open_to,
    open_to_suit,
    play,
    put,
    scramble,
    seat_after,
    winning_cells,
)
from ....bitboard.layout import CELL_SHIFT, NO_MOVE, PLACE, Frame
from ....bitboard.moves import list_moves
from ....bitboard.stack import copy_position, move_list
from ....native.cells import count, empty, lowest, members, only
from ....native.compiler import compiled
from ....native.structs import Cells
from ..hunt_layout import CAUGHT, ESCAPED, OPEN, Hunt, Level
from .heuristics import LOST, POINT, most_wanted, score, suit_gain, survey
from .matching import assign, find_reaches

#: In a wish, the suit that is left to be chosen.
ANY_SUIT = 7


@compiled
def random_below(hunt: Hunt, sides: int) -> int:
    hunt.rng += 1
    return (scramble(hunt.rng) >> 32 & 0xFFFFFF) * sides >> 24


@compiled
def some_cell(hunt: Hunt, cells: Cells) -> int:
    skipped = random_below(hunt, count(cells))
    for cell in members(cells):
        if not skipped:
            return cell
        skipped -= 1
    return lowest(cells)


@compiled
def placement(cell: int, suit: int) -> int:
    return PLACE | suit << 3 | cell << CELL_SHIFT


@compiled
def write(hunt: Hunt, entry: int) -> None:
    if hunt.log_size < hunt.log_room:
        hunt.log[hunt.log_size] = entry
    hunt.log_size += 1


@compiled
def outcome(hunt: Hunt, frame: Frame, left: int) -> int:
    """Question.settled."""
    over = is_over(hunt.game, frame)
    if is_out_for_good(hunt.game, frame, hunt.victim) or (over and has(frame.doomed, hunt.victim)):
        return CAUGHT
    return ESCAPED if over or (not left and frame.turn == hunt.victim) else OPEN


@compiled
def quiet_cells(hunt: Hunt, frame: Frame, suit: int) -> Cells:
    game = hunt.game
    return open_to_suit(game, frame, frame.turn, suit) & ~winning_cells(game, frame, frame.turn, suit)


@compiled
def improvise(hunt: Hunt, frame: Frame, cells: Cells, targets: Cells) -> int:
    """A placement on one of the cells that does not win, in a suit that threatens `targets`; or NO_MOVE."""
    best, most = NO_MOVE, -1
    for suit in range(hunt.game.kinds):
        choice = cells & quiet_cells(hunt, frame, suit)
        if choice:
            cell = some_cell(hunt, choice)
            gain = suit_gain(hunt, frame, targets, cell, suit) + random_below(hunt, 8)
            if gain > most:
                best, most = placement(cell, suit), gain
    return best


@compiled
def grant(hunt: Hunt, frame: Frame, wish: int, targets: Cells) -> int:
    """A legal move, as near to the wish as may be. It wins just if the victim is doomed, or it must."""
    game, move = hunt.game, NO_MOVE
    if not has(frame.doomed, frame.turn):
        if has(frame.doomed, hunt.victim):
            for suit in range(game.kinds):
                winning = winning_cells(game, frame, frame.turn, suit)
                if winning:
                    return placement(lowest(winning), suit)
        if wish != NO_MOVE:
            cell = only(move_cell(wish, 0))
            if move_suit(wish) != ANY_SUIT and cell & quiet_cells(hunt, frame, move_suit(wish)):
                return wish
            move = improvise(hunt, frame, cell, targets)
        if move == NO_MOVE:
            move = improvise(hunt, frame, targets, targets)
        if move == NO_MOVE:
            move = improvise(hunt, frame, game.playable, targets)
    if move == NO_MOVE:
        list_moves(game, frame)
        move = move_list(game, frame)[0]
    return move


@compiled
def perform(hunt: Hunt, level: Level, rounds: int, targets: Cells, is_final: bool) -> int:
    """Play the plan, through so many turns of the victim's and up to its next, and note what was played."""
    game, frame, done = hunt.game, level.end, 0
    copy_position(game, level.start, frame)
    result = outcome(hunt, frame, level.left)
    while result == OPEN and (frame.turn != hunt.victim or done < rounds):
        slot = MAX_SEATS * done + frame.turn
        move = grant(hunt, frame, hunt.plan[slot], targets)
        hunt.plan[slot] = move if move & 7 == PLACE else NO_MOVE
        level.had_choice |= move & 7 == PLACE
        if is_final:
            write(hunt, move)
        done += frame.turn == hunt.victim
        play(game, frame, move)
        hunt.work += 1
        result = outcome(hunt, frame, level.left - done)
    level.end_left = level.left - done
    return result


@compiled
def draft_round(hunt: Hunt, level: Level, placements: int) -> Cells:
    """Wish for the cells that matter most, as far as they can be matched. Returns the victim's others."""
    game, frame = hunt.game, level.start
    hunters, seat, idle = 0, frame.turn, 0
    while seat != hunt.victim:
        hunters, idle, seat = hunters | 1 << seat, idle + 1, seat_after(game, frame, seat)
    find_reaches(hunt, frame, hunters)
    cells = untried = survey(hunt, frame)
    urgent = any_winning_cells(game, frame, hunt.victim)
    while idle and untried:
        if untried & urgent:
            cell = lowest(untried & urgent)
        elif placements > 0:
            cell = most_wanted(hunt, level, cells, untried)
        else:
            cell = some_cell(hunt, untried)
        hunt.work += count(cells) // 4
        untried &= ~only(cell)
        if assign(hunt, cell):
            cells, idle = cells & ~only(cell), idle - 1
    for seat in range(game.players):
        cell = hunt.given_cell[seat]
        hunt.plan[seat] = NO_MOVE if cell < 0 else placement(cell, ANY_SUIT)
    return cells


@compiled
def draft_help(hunt: Hunt, level: Level, rounds: int) -> Cells:
    """Wish for placements of the victim's that leave it little. Returns what they leave."""
    game, victim, frame, trial = hunt.game, hunt.victim, level.end, hunt.trial
    copy_position(game, level.start, frame)
    for slot in range(MAX_SEATS * (rounds + 1)):
        hunt.plan[slot] = NO_MOVE
    for done in range(rounds):
        best, least = NO_MOVE, LOST
        for suit in range(game.kinds):
            for cell in members(open_to_suit(game, frame, victim, suit)):
                copy_position(game, frame, trial)
                points = 0 if put(game, trial, victim, cell, suit) else -LOST // 2
                points += score(hunt, level, trial, 0) + random_below(hunt, POINT * 4 * game.kinds)
                points -= 4 * POINT * count(frame.seats[victim].own & frame.suit_cells[suit]) * game.has_suits
                hunt.work += 2
                if points < least:
                    best, least = placement(cell, suit), points
        if best != NO_MOVE:
            hunt.plan[MAX_SEATS * done + victim] = best
            put(game, frame, victim, move_cell(best, 0), move_suit(best))
    return survey(hunt, frame)


@compiled
def copy_plan(hunt: Hunt, rounds: int, plan: list[int], copy: list[int]) -> None:
    for done in range(rounds + 1):
        for slot in range(MAX_SEATS * done, MAX_SEATS * done + hunt.game.players):
            copy[slot] = plan[slot]


@compiled
def change(hunt: Hunt, level: Level, rounds: int, targets: Cells) -> Cells:
    """Alter a wish, or exchange the cells of two. Returns the cell that is given up."""
    game = hunt.game
    seat = random_below(hunt, game.players)
    slot, kind = MAX_SEATS * random_below(hunt, rounds + 1) + seat, random_below(hunt, 8)
    wish = hunt.plan[slot]
    if wish == NO_MOVE:
        return empty()
    cell, suit = move_cell(wish, 0), random_below(hunt, game.kinds)
    cells = game.playable & ~level.start.occupied & ~level.start.seats[seat].shut
    if kind == 0:
        other = MAX_SEATS * random_below(hunt, rounds + 1) + random_below(hunt, game.players)
        hunt.plan[slot], hunt.plan[other] = hunt.plan[other], wish
        return empty()
    if kind <= 2 and game.suit_binds:
        cells = only(cell)
    elif kind <= 5 and cells & targets:
        cells &= targets
    elif kind == 6:
        cells, suit = cells & game.squares[cell].peers, move_suit(wish)
    if cells:
        hunt.plan[slot] = placement(some_cell(hunt, cells), suit)
    return only(cell)


@compiled
def rate(hunt: Hunt, level: Level, rounds: int, targets: Cells) -> int:
    result = perform(hunt, level, rounds, targets, False)
    if result != OPEN:
        return 0 if result == CAUGHT else LOST
    hunt.work += 4
    return score(hunt, level, level.end, level.end_left - 1 - hunt.spare)


@compiled
def anneal(hunt: Hunt, level: Level, rounds: int, first_targets: Cells, steps: int) -> None:
    """Leave the best plan that so many changes come across."""
    best = kept = rate(hunt, level, rounds, first_targets)
    targets = open_to(hunt.game, level.end, hunt.victim)
    copy_plan(hunt, rounds, hunt.plan, hunt.kept_plan)
    copy_plan(hunt, rounds, hunt.plan, hunt.best_plan)
    heat = 2 * POINT if level.left - rounds - 1 - hunt.spare <= 0 else POINT // 2
    for step in range(steps):
        if not best:
            break
        points = rate(hunt, level, rounds, targets | change(hunt, level, rounds, targets))
        allowed, unit = 0, 1 + heat * (2 * steps - step) // (2 * steps)
        while not random_below(hunt, 3):  # close to an exponential distribution
            allowed += unit
        if points <= kept + allowed + random_below(hunt, unit):
            kept, targets = points, open_to(hunt.game, level.end, hunt.victim)
            copy_plan(hunt, rounds, hunt.plan, hunt.kept_plan)
            if points < best:
                best = points
                copy_plan(hunt, rounds, hunt.plan, hunt.best_plan)
        else:
            copy_plan(hunt, rounds, hunt.kept_plan, hunt.plan)
    copy_plan(hunt, rounds, hunt.best_plan, hunt.plan)


@compiled
def plan_and_play(hunt: Hunt, level: Level) -> int:
    """Fill in `level.end`, and give its outcome. The more hangs on a plan, the more care it gets."""
    game, victim = hunt.game, hunt.victim
    placements, rounds, steps = max(level.left - 1 - hunt.spare, 0), 0, 0
    if hunt.is_helped and not hunt.depth:
        targets, rounds, steps = draft_help(hunt, level, placements), placements, hunt.effort
    else:
        targets = draft_round(hunt, level, placements)
        if not placements:
            steps = 60 * level.attempts if game.suit_binds or game.revival else 0
        else:
            size = count(open_to(game, level.start, victim)) * (placements if placements > 1 else 0)
            steps = min(size * size // 64 + 24 * (level.attempts - 1), 4000)
    if steps and not has(level.start.doomed, victim) and (rounds or level.start.turn != victim):
        anneal(hunt, level, rounds, targets, steps)
    return perform(hunt, level, rounds, targets, True)
