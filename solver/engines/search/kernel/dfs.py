"""The depth-first walk. It keeps its own stack, so that it can stop after any node and go on later."""

from ....bitboard.board import has, move_cell, move_kind, play, scramble
from ....bitboard.layout import NO_MOVE, PLACE, Frame
from ....bitboard.moves import list_moves, list_placements, must_place, next_move
from ....bitboard.stack import has_room, push
from ....native.compiler import compiled
from ..task_layout import KILLER_PLIES, NO, OPEN, RACE, REST, SIDE, UNBOUNDED, UNSURE, SearchState
from .history import record_try
from .narrowing import distinct_suits, sensible_cells, without_mirror_images
from .order import order_placements, order_raids
from .race import loses_the_race
from .static_eval import evaluate, settled, team_of
from .transposition import look_up, remember
from .traps import escape, meet


@compiled
def expand(task: SearchState, frame: Frame) -> None:
    """List the moves that are worth trying, with the result that the position has if none does better."""
    game = task.game
    frame.result = NO if has(task.side, frame.turn) else 0
    frame.done, frame.best, frame.nodes_before = 0, NO_MOVE, task.nodes
    if must_place(game, frame):
        cells = without_mirror_images(task, frame, sensible_cells(task, frame))
        list_placements(game, frame, cells, distinct_suits(task, frame))
        if frame.move_count > 1:
            order_placements(task, frame, cells)
    else:
        list_moves(game, frame)
        order_raids(task, frame)


@compiled
def descend(task: SearchState, frame: Frame, move: int) -> Frame:
    """The position after a move, in the next frame."""
    game = task.game
    child = push(game, frame)
    play(game, child, move)
    task.nodes, child.best = task.nodes + 1, NO_MOVE
    task.sizes[child.ply & KILLER_PLIES - 1] = 0
    child.left = frame.left - 1 if frame.turn == task.player and frame.left < UNBOUNDED else frame.left
    if frame.symmetries and move_kind(move) == PLACE:
        cell = move_cell(move, 0)
        for symmetry in range(game.symmetry_count):
            if game.squares[cell].images[symmetry] == cell:
                child.symmetries |= frame.symmetries & 1 << symmetry
    if team_of(task, frame.turn) == task.prover:
        child.discrepancies = frame.discrepancies - (frame.tried - 1)
    else:
        child.discrepancies = task.discrepancies if frame.move_count > 1 else frame.discrepancies
    return child


@compiled
def examine(task: SearchState, frame: Frame) -> int:
    """The result of a position, if it can be had without trying moves; else OPEN."""
    result = settled(task, frame)
    if result == OPEN:
        result = evaluate(task, frame)
    if result == OPEN:
        result = look_up(task, frame)
    if result == OPEN and task.shortcuts & RACE and loses_the_race(task, frame):
        return NO
    return result


@compiled
def absorb(task: SearchState, frame: Frame, result: int) -> None:
    """Take in the result of the move that was just tried."""
    team, ply = team_of(task, frame.turn), frame.ply & KILLER_PLIES - 1
    size = 1 + task.sizes[ply + 1 & KILLER_PLIES - 1]
    task.sizes[ply] = size if team == task.prover else task.sizes[ply] + size
    if result >= 0 and frame.turn == task.player:
        result = min(result + 1, UNBOUNDED)
    if frame.move_count > 1:
        record_try(task, frame, team != task.prover if result == UNSURE else (result >= 0) == (team == SIDE))
    if result == UNSURE:
        frame.result = UNSURE
        # Only the prover gains by going on: it may find a sure move yet.
        frame.done = team != task.prover
    elif (result >= 0) == (team == SIDE):
        frame.result, frame.best, frame.done = result, frame.move, 1
        task.killers[frame.ply & KILLER_PLIES - 1] = frame.move
    elif team == REST and frame.result != UNSURE and result >= frame.result:
        frame.result, frame.best = result, frame.move


@compiled
def choose(task: SearchState, frame: Frame) -> int:
    """The next move to try, or NO_MOVE when the position has its result."""
    if frame.done:
        return NO_MOVE
    move = next_move(task.game, frame)
    if move != NO_MOVE and frame.tried > frame.discrepancies + 1 and team_of(task, frame.turn) == task.prover:
        frame.result = UNSURE
        return NO_MOVE
    return move


@compiled
def conclude(task: SearchState, frame: Frame) -> None:
    if not task.lap:
        if frame.result != UNSURE:
            remember(task, frame, frame.result)
    elif frame.result >= 0:
        escape(task, frame)


@compiled
def enter(task: SearchState, frame: Frame) -> int:
    """The result of a position that the walk arrives at; or OPEN, and then it is ready for its moves."""
    result = examine(task, frame)
    if result == OPEN and task.lap:
        result = meet(task, frame)
    if result == OPEN and not has_room(frame, task.stack_end):
        result = UNSURE
    if result == OPEN:
        expand(task, frame)
    return result


@compiled
def start(task: SearchState) -> None:
    """Begin a pass at the root."""
    root = task.top = task.root
    root.discrepancies, root.best, task.misled = task.discrepancies, NO_MOVE, 0
    task.sizes[0] = 0
    if task.last_line - task.first_line < task.game.line_count:
        root.symmetries = 0
    task.result = enter(task, root)


@compiled
def advance(task: SearchState) -> None:
    """Search on until the root has its result, or the task has used its nodes."""
    frame = task.top
    while task.result == OPEN and task.nodes < task.stop_at:
        move = choose(task, frame)
        if move != NO_MOVE:
            child = descend(task, frame, move)
            result = enter(task, child)
            if result == OPEN:
                frame = child
            else:
                absorb(task, frame, result)
        else:
            conclude(task, frame)
            result = frame.result
            if frame.ply:
                frame = frame.parent
                absorb(task, frame, result)
            elif result == UNSURE and task.reruns:
                task.reruns, task.seed = task.reruns - 1, scramble(task.seed)
                start(task)
            else:
                task.result = result
    task.top = frame
