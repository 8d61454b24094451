"""Move ordering. It decides only how soon an answer comes, never which.

A placement's score is a sum of these measures, each weighted by the Weights of the mover's part:

    build     it advances lines of the mover's own
    block     it stands on lines of the rival: the player, or for the player the next seat
    crowd     it takes a cell that the player could use
    spread    that cell would have left the player much room
    squeeze   its suit closes placements of the player's
    room      the cells that the mover has left
    resign    how few it has left, instead, if it is an ally that stands on a live line
    trespass  it takes a cell that a live line lacks
    evict     it takes a cell from a seat that stands on a live line
    starve    its suit closes placements of such a seat
    shield    it closes cells on which the player would have to spoil its lines rather than be revived
    tread     it takes a cell of a line that another seat of its team has begun
    parry     it stands on lines that the other team has begun, the player's apart
    hem       it takes a cell from such a seat: the fewer that has, the more
    jostle    the same for a seat of its own team
    killer    it decided the last position at this ply
    history   it has lately served this seat, at any ply
    noise     chance, from the task's seed
"""

from ....bitboard.board import (
    can_be_revived,
    has,
    in_play,
    move_cell,
    move_kind,
    move_suit,
    open_to,
    open_to_suit,
    scramble,
    seat_after,
    suits_on,
)
from ....bitboard.layout import MAX_SUITS, MOVE_BITS, RAID, Frame
from ....bitboard.moves import add_move, fill_raid, raid_targets
from ....bitboard.stack import move_list
from ....native.cells import count, empty, members, only
from ....native.compiler import compiled
from ....native.structs import Cells
from ..task_layout import ALLY, FOE, KILLER_PLIES, PLAYER, SearchState, Weights
from .history import past_merit
from .static_eval import team_of

MAX_SCORE = (1 << 26) - 1


@compiled
def score_all_suits(task: SearchState, cells: Cells, worth: int) -> None:
    for cell in members(cells):
        for suit in range(task.game.kinds):
            task.scores[cell * MAX_SUITS + suit] += worth


@compiled
def lanes(task: SearchState, frame: Frame) -> Cells:
    """The empty cells of the lines that the mover's team-mates have begun, and can complete."""
    game, cells = task.game, empty()
    for i in range(game.line_count):
        line = game.lines[i].cells
        if not line & frame.occupied:
            continue
        for seat in range(game.players):
            holder = frame.seats[seat]
            if holder.own & line:
                is_mate = seat != frame.turn and team_of(task, seat) == team_of(task, frame.turn)
                if is_mate and not line & (frame.occupied | holder.shut) & ~holder.own:
                    cells |= line & ~holder.own
                break
    return cells


@compiled
def score_lines(
    task: SearchState, frame: Frame, seat: int, cells: Cells, weight: int, avoided: Cells
) -> None:
    """Score those of `cells` that lie on the seat's unblocked lines: the fewer a line lacks, the more."""
    game, holder = task.game, frame.seats[seat]
    barred = (frame.occupied | holder.shut | avoided) & ~holder.own
    first, last = 0, game.line_count
    if seat == task.player:
        first, last = task.first_line, task.last_line
    for i in range(first, last):
        line = game.lines[i].cells
        if line & barred or not line & cells:
            continue
        used, lacks = suits_on(game, frame, line & holder.own), count(line & ~holder.own)
        if used < 0 or lacks > holder.hand:
            continue
        worth = weight * (256 if lacks == 1 else 32 >> min(2 * lacks - 4, lacks - 1, 5))
        for cell in members(line & cells):
            for suit in range(game.kinds):
                if seat != frame.turn or not has(used, suit):
                    task.scores[cell * MAX_SUITS + suit] += worth


@compiled
def score_parries(task: SearchState, frame: Frame, seat: int, cells: Cells, weight: int) -> None:
    """Score those of `cells` that lie on the unblocked lines through each of the seat's pieces."""
    game, holder = task.game, frame.seats[seat]
    barred = (frame.occupied | holder.shut) & ~holder.own
    for piece in members(holder.own):
        for i in range(game.squares[piece].first_line, game.squares[piece].last_line):
            line = game.lines_through[i]
            if not line & barred and line & cells and suits_on(game, frame, line & holder.own) >= 0:
                score_all_suits(task, line & cells, weight * (128 if count(line & ~holder.own) == 1 else 16))


@compiled
def score_teams(task: SearchState, frame: Frame, weights: Weights, cells: Cells) -> None:
    """Score cells by what they are to each seat but the mover and the player."""
    game, mover = task.game, frame.turn
    for seat in range(game.players):
        if seat != mover and seat != task.player and in_play(frame, seat):
            is_mate = team_of(task, seat) == team_of(task, mover)
            weight = weights.jostle if is_mate else weights.hem
            if weight:
                room = open_to(game, frame, seat)
                score_all_suits(task, room & cells, 8 * weight // (count(room) + 2))
            if weights.parry and not is_mate:
                score_parries(task, frame, seat, cells, weights.parry)


@compiled
def score_squeezes(
    task: SearchState, frame: Frame, seat: int, within: Cells, cells: Cells, weight: int
) -> None:
    """Score placements that bring a suit to its limit, by the seat's cells `within` that they close."""
    game = task.game
    for suit in range(game.kinds):
        targets = open_to_suit(game, frame, seat, suit) & within
        if not targets:
            continue
        for unit in range(game.unit_count):
            unit_cells = game.units[unit]
            if count(unit_cells & frame.suit_cells[suit]) + 1 == game.suit_limit[game.unit_kinds[unit]]:
                worth = weight * count(unit_cells & targets)
                if worth:
                    for cell in members(unit_cells & cells):
                        task.scores[cell * MAX_SUITS + suit] += worth


@compiled
def score_suits(task: SearchState, frame: Frame, weights: Weights, cells: Cells) -> None:
    game = task.game
    has_lines = task.wants_win and game.wins_by_line
    if weights.squeeze:
        score_squeezes(
            task, frame, task.player, task.useful if has_lines else game.playable, cells, weights.squeeze
        )
    if not has_lines or not weights.starve:
        return
    for seat in range(game.players):
        if has(task.blockers, seat):
            score_squeezes(task, frame, seat, game.playable, cells, weights.starve)


@compiled
def score_cells(task: SearchState, frame: Frame, weights: Weights, cells: Cells) -> None:
    game, mover, player = task.game, frame.turn, task.player
    room, targets = open_to(game, frame, mover), open_to(game, frame, player)
    wanted, evictable, harmful, room_weight = empty(), empty(), empty(), weights.room
    if task.wants_win and game.wins_by_line:
        if weights.shield and can_be_revived(game, frame, player):
            harmful = targets & ~task.useful
        wanted, targets = task.wanted, targets & task.useful
        if weights.evict:
            for seat in range(game.players):
                if has(task.blockers, seat) and seat != mover:
                    evictable |= open_to(game, frame, seat)
        if mover == player:
            room = targets
        elif has(task.blockers & task.side, mover):
            room_weight = -weights.resign
    for cell in members(cells):
        score = room_weight * count(room & ~game.squares[cell].peers)
        if mover != player and targets & only(cell):
            score += weights.crowd + weights.spread * count(targets & ~game.squares[cell].peers)
        score += weights.shield * count(
            harmful & (game.squares[cell].peers if mover == player else only(cell))
        )
        if wanted & only(cell):
            score += weights.trespass
        if evictable & only(cell):
            score += weights.evict
        for suit in range(game.kinds):
            task.scores[cell * MAX_SUITS + suit] = score


@compiled
def order_raids(task: SearchState, frame: Frame) -> None:
    """If the moves are raids, put one first: on the player if the mover wishes it ill, else on others."""
    if move_kind(move_list(task.game, frame)[0]) != RAID:
        return
    targets, players = raid_targets(frame), frame.seats[task.player].own
    wishes_well = has(task.side, frame.turn) == (task.wants_win != 0)
    chosen = targets & ~players if wishes_well else targets & players
    for cell in members(targets):
        if count(chosen) < task.game.raid_size:
            chosen |= only(cell)
    add_move(task.game, frame, fill_raid(task.game, RAID, 0, chosen) | 1 << MOVE_BITS)


@compiled
def order_placements(task: SearchState, frame: Frame, cells: Cells) -> None:
    """Give each listed move its score. They are all placements on `cells`."""
    game, mover, player = task.game, frame.turn, task.player
    weights = task.ordering[PLAYER if mover == player else ALLY if has(task.side, mover) else FOE]
    score_cells(task, frame, weights, cells)
    avoided = lanes(task, frame) if weights.tread else empty()
    if weights.build:
        score_lines(task, frame, mover, cells, weights.build, avoided)
    rival = seat_after(game, frame, mover) if mover == player else player
    if weights.block and rival != mover:
        score_lines(task, frame, rival, cells, weights.block, empty())
    if weights.parry or weights.hem or weights.jostle:
        score_teams(task, frame, weights, cells)
    if game.suit_shared:
        score_suits(task, frame, weights, cells)
    moves, killer = move_list(game, frame), task.killers[frame.ply & KILLER_PLIES - 1]
    direction = -1 if task.backwards and frame.ply < 2 and team_of(task, mover) != task.prover else 1
    for i in range(frame.move_count):
        move = moves[i]
        cell, suit = move_cell(move, 0), move_suit(move)
        score = task.scores[cell * MAX_SUITS + suit]
        if avoided & only(cell):
            score += weights.tread
        if move == killer:
            score += weights.killer
        if weights.history:
            score += past_merit(task, frame, move, weights.history)
        if weights.noise:
            score += weights.noise * (scramble(frame.key ^ task.seed ^ move) & 255) >> 8
        moves[i] = move | direction * max(-MAX_SCORE, min(score, MAX_SCORE)) << MOVE_BITS
