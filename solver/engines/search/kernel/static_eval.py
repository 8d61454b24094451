"""What can be said of a position without trying its moves."""

from ....bitboard.board import any_winning_cells, has, in_play, is_out_for_good, is_over, open_to
from ....bitboard.layout import Frame
from ....native.cells import count, empty
from ....native.compiler import compiled
from ..task_layout import MOBILITY, NO, OPEN, REST, SIDE, THREATS, UNBOUNDED, SearchState
from .live_lines import cannot_complete_a_line
from .mobility_bounds import (
    can_all_be_taken,
    firm_threats,
    keeps_a_placement,
    reserve,
    seats_before,
    sure_placements,
)


@compiled
def team_of(task: SearchState, seat: int) -> int:
    return SIDE if has(task.side, seat) else REST


@compiled
def settled(task: SearchState, frame: Frame) -> int:
    """0 if the goal holds, NO if it has failed or its turns are used up, else OPEN."""
    game, player = task.game, task.player
    over = is_over(game, frame)
    is_out = is_out_for_good(game, frame, player)
    if task.wants_win:
        if frame.winner == player:
            return 0
        if is_out or (not frame.left and task.only_placing_wins):
            return NO
    elif is_out or (over and has(frame.doomed, player)):
        return 0
    return NO if over or (not frame.left and frame.turn == player) else OPEN


@compiled
def wins_at_once(task: SearchState, frame: Frame) -> int:
    """The result if the mover can win, and that suits its team; else OPEN."""
    mover = frame.turn
    reaches_goal = mover == task.player if task.wants_win else has(frame.doomed, task.player)
    if reaches_goal != has(task.side, mover) or not in_play(frame, mover):
        return OPEN
    if not any_winning_cells(task.game, frame, mover):
        return OPEN
    if not reaches_goal:
        return NO
    return 1 if task.wants_win else 0


@compiled
def threat_is_unstoppable(task: SearchState, frame: Frame) -> bool:
    """Whether the player will have a winning placement on its next turn, if the game lasts until then."""
    game, player = task.game, task.player
    if not task.shortcuts & THREATS:
        return False
    if not in_play(frame, player) or not any_winning_cells(game, frame, player):
        return False
    movers = seats_before(game, frame, player)
    return not can_all_be_taken(game, frame, firm_threats(game, frame, player, movers), movers)


@compiled
def may_end_first(task: SearchState, frame: Frame) -> bool:
    """Whether a seat that moves before the player might win, or end the game by having no placement."""
    game = task.game
    movers = seats_before(game, frame, task.player)
    # A clear can free any cell; otherwise the full ones stay full.
    full = empty() if frame.doomed or game.when_blocked else frame.occupied
    for seat in range(game.players):
        if has(movers, seat):
            other = frame.seats[seat]
            may_win = bool(other.finish & ~other.shut & ~full) if game.wins_by_line else other.hand == 1
            if may_win:
                return True
            if task.pieces_stay and not sure_placements(game, frame, seat, seats_before(game, frame, seat)):
                return True
    return False


@compiled
def keeps_a_piece_down(task: SearchState, frame: Frame) -> bool:
    """For `retreat`: whether the player has more pieces down than take-backs and raids can lift in time."""
    game, removable = task.game, frame.left
    for seat in range(game.players):
        if seat != task.player and not has(frame.gone, seat):
            removable += (frame.left + frame.seats[seat].streak) // (game.raid_after + 1) * game.raid_size
    return not frame.left or count(frame.seats[task.player].own) > removable


@compiled
def is_never_stuck(task: SearchState, frame: Frame) -> bool:
    """For `eliminate`: whether the player can place at every moment at which being stuck would count."""
    game, player = task.game, task.player
    if not in_play(frame, player):
        return False
    needed = min(frame.left + game.when_blocked, frame.seats[player].hand)
    if not needed or (has(frame.revived, player) and frame.left <= 1):
        return True
    movers = seats_before(game, frame, player)
    if needed == 1 and game.suit_binds:
        return keeps_a_placement(game, frame, player, movers)
    if sure_placements(game, frame, player, movers) >= needed:
        return True
    if game.suit_binds or has(task.side, player):
        return False
    # The player chooses for itself, so it may keep to cells that no other seat can ever take.
    private = open_to(game, frame, player)
    for seat in range(game.players):
        if seat != player and not has(frame.gone, seat) and frame.seats[seat].hand:
            private &= frame.seats[seat].shut
    return bool(reserve(game, private, needed))


@compiled
def needs_a_placement(task: SearchState, frame: Frame) -> bool:
    """Whether the player can only win in time by a placement: it does if some other seat stays in play."""
    game = task.game
    if task.only_placing_wins:
        return True
    if not game.last_seat_wins or not task.stuck_is_doomed:
        return False
    for seat in range(game.players):
        if seat != task.player and in_play(frame, seat):
            needed = min(frame.left + 1 + game.when_blocked, frame.seats[seat].hand)
            if sure_placements(game, frame, seat, seats_before(game, frame, seat)) >= needed:
                return True
    return False


@compiled
def evaluate_win(task: SearchState, frame: Frame) -> int:
    game, player = task.game, task.player
    if game.wins_by_line:
        cannot_place_to_win = cannot_complete_a_line(task, frame)
    else:
        cannot_place_to_win = frame.left < min(frame.seats[player].hand, UNBOUNDED)
    if not needs_a_placement(task, frame):
        task.useful = game.playable
    elif cannot_place_to_win:
        return NO
    if frame.left and has(task.side, player) and threat_is_unstoppable(task, frame):
        return OPEN if may_end_first(task, frame) else 1
    return OPEN


@compiled
def evaluate_elimination(task: SearchState, frame: Frame) -> int:
    if task.pieces_stay:
        return NO
    if task.shortcuts & MOBILITY and task.stuck_retreats and keeps_a_piece_down(task, frame):
        return NO
    if task.shortcuts & MOBILITY and task.stuck_is_doomed and is_never_stuck(task, frame):
        return NO
    if not has(task.side, task.player) and threat_is_unstoppable(task, frame):
        return NO
    return OPEN


@compiled
def evaluate(task: SearchState, frame: Frame) -> int:
    """The result of a position that is not settled, if a static argument gives it; else OPEN."""
    if not task.ordinary_turns:
        return OPEN
    result = wins_at_once(task, frame)
    if result != OPEN:
        return result
    return evaluate_win(task, frame) if task.wants_win else evaluate_elimination(task, frame)
