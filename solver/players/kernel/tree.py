"""Monte Carlo tree search for any number of seats: PUCT on the greedy ratings, with MCTS-Solver's proofs.

Each seat chooses for itself. A node is proved when self-interested play from it is known: its mover has
a move that wins, or all its moves are proved. It is never played out again.
"""

from collections.abc import Callable

from llvmlite import ir
from numba import types

from ...bitboard.board import has, in_play, is_over, play
from ...bitboard.layout import NO_MOVE, Frame
from ...bitboard.stack import copy_position, move_list
from ...native.cells import instruction
from ...native.compiler import compiled
from ..arena_layout import DONE, DRAW, MOST_DEPTH, MOST_MOVES, NOBODY, OUTCOMES, PAUSED, Arena, TreeNode
from .greedy import UNIT, rate_moves
from .line_set_playout import play_out_by_line_sets
from .line_sets import copy_line_sets, has_line_sets, lay_out_line_sets, note_move
from .playout import hopeless_seats, play_out, winning_move
from .random_moves import random_below, seed_rng

#: A seat's score for its own win, and the sum of a node's priors.
CERTAIN = 1 << 20
EXPLORATION, VISITS_TO_EXPAND = 1.0, 4
#: A move's prior is in proportion to this, plus the square root of its rating up to the cap.
LEAST_PRIOR, RATING_CAP = 0.35, 900 * UNIT
#: Raids can be millions. So many are drawn: at the root of a survey, and elsewhere.
SURVEYED_RAIDS, RAIDS = 2000, 16
#: In a survey, one playout in so many goes to the root's moves in turn.
SURVEY_EVERY = 4
#: Otherwise it looks after so many playouts whether the choice is settled.
SETTLE_EVERY = 16
#: A game is taken to be dead if no seat wins any of so many playouts, which are a quarter of all or more.
DEAD_PLAYOUTS = 200

sqrt: Callable[[float], float] = instruction(
    types.float64,
    [types.float64],
    lambda b, x: b.call(b.module.declare_intrinsic("llvm.sqrt", [ir.DoubleType()]), [x]),
)


@compiled
def preference(outcomes: int, seat: int) -> int:
    """How a seat ranks a set of outcomes: by the worst, then by the best. 0 is a sure loss."""
    worst = 0 if outcomes & ~(1 << seat | 1 << NOBODY) else 1 if has(outcomes, NOBODY) else 2
    return 3 * worst + (2 if has(outcomes, seat) else 1 if has(outcomes, NOBODY) else 0)


@compiled
def any_outcome(arena: Arena, outcomes: int) -> int:
    drawn, seen = NOBODY, 0
    for outcome in range(OUTCOMES):
        if has(outcomes, outcome):
            seen += 1
            drawn = drawn if random_below(arena, seen) else outcome
    return drawn


@compiled
def reset(node: TreeNode, move: int, prior: int) -> None:
    node.move, node.prior = move, prior
    node.visits = node.score = node.next_score = node.outcomes = node.children = node.opened = 0


@compiled
def bring_forward(arena: Arena, node: TreeNode) -> None:
    """Make the unopened child with the highest prior the next to be opened."""
    if node.opened < node.children:
        following = best = arena.nodes[node.first + node.opened]
        for i in range(node.first + node.opened, node.first + node.children):
            if arena.nodes[i].prior > best.prior:
                best = arena.nodes[i]
        following.move, best.move = best.move, following.move
        following.prior, best.prior = best.prior, following.prior


@compiled
def expand(arena: Arena, frame: Frame, node: TreeNode, most_raids: int) -> None:
    node.is_sample = rate_moves(arena, frame, True, most_raids)
    node.first, node.children = arena.node_count, frame.move_count
    arena.node_count += frame.move_count
    arena.fuel -= frame.move_count
    total = 0
    for i in range(frame.move_count):
        weight = LEAST_PRIOR + sqrt(min(arena.ratings[i], RATING_CAP) / UNIT)
        arena.ratings[i] = int(4096 * weight) + random_below(arena, 64)
        total += arena.ratings[i]
    for i in range(frame.move_count):
        reset(
            arena.nodes[node.first + i], move_list(arena.game, frame)[i], arena.ratings[i] * CERTAIN // total
        )
    bring_forward(arena, node)


@compiled
def open_child(arena: Arena, node: TreeNode) -> int:
    node.opened += 1
    bring_forward(arena, node)
    return node.first + node.opened - 1


@compiled
def select_child(arena: Arena, node: TreeNode, seat: int) -> int:
    """An unopened child is taken to be as good as its parent. A proved loss is the last resort."""
    mean = node.next_score / max(node.visits, 1)
    urge = EXPLORATION * sqrt(node.visits + 1.0)
    best, most = node.first, -1.0
    for i in range(node.first, node.first + node.opened):
        child = arena.nodes[i]
        worth = (child.score + mean + urge * child.prior) / (child.visits + 1)
        if child.outcomes == 1 << NOBODY:
            worth = DRAW * CERTAIN
        elif child.outcomes and not preference(child.outcomes, seat):
            continue
        if worth > most:
            best, most = i, worth
    if node.opened < node.children and mean + urge * arena.nodes[node.first + node.opened].prior > most:
        return open_child(arena, node)
    return best


@compiled
def next_in_turn(arena: Arena, root: TreeNode) -> int:
    """Each of the root's moves in turn, but for those that are proved."""
    if root.opened < root.children:
        return open_child(arena, root)
    for _ in range(root.children):
        arena.surveyed = (arena.surveyed + 1) % root.children
        if not arena.nodes[root.first + arena.surveyed].outcomes:
            return root.first + arena.surveyed
    return -1


@compiled
def prove(arena: Arena, node: TreeNode, seat: int) -> None:
    """Give the node its outcomes, if its children settle them."""
    is_known, outcomes, most = node.opened == node.children and not node.is_sample, 0, -1
    for i in range(node.first, node.first + node.opened):
        theirs = arena.nodes[i].outcomes
        if theirs == 1 << seat:
            node.outcomes = theirs
            return
        is_known = is_known and theirs != 0
        liking = preference(theirs, seat)
        if liking >= most:
            outcomes, most = theirs if liking > most else outcomes | theirs, liking
    if is_known:
        node.outcomes = outcomes


@compiled
def score(arena: Arena, frame: Frame, outcome: int, is_cut_off: bool) -> None:
    """Fill in `arena.scores`. Where an empty hand wins, a game that was cut off leans toward small hands."""
    game, hands = arena.game, 0
    for seat in range(game.players):
        arena.scores[seat] = int(DRAW * CERTAIN) if outcome == NOBODY else CERTAIN if seat == outcome else 0
        hands += frame.seats[seat].hand
    if not is_cut_off or game.wins_by_line:
        return
    for seat in range(game.players):
        lead = hands / game.players - frame.seats[seat].hand
        arena.scores[seat] += int(arena.scores[seat] * lead / (abs(lead) + 4))


@compiled
def visit(arena: Arena, first: int) -> None:
    """One playout by way of a move at the root: descend, play out, and tell the nodes on the way."""
    game, frame, path = arena.game, arena.frame, arena.path
    copy_position(game, arena.root, frame)
    arena.hopeless = arena.hopeless_at_root
    if arena.has_line_sets:
        copy_line_sets(game, arena.lines_at_root, arena.lines)
    node, depth, at = arena.nodes[0], 0, first
    while True:
        path[depth], depth = at << 8 | frame.turn, depth + 1
        node, mover = arena.nodes[at], frame.turn
        play(game, frame, node.move)
        if arena.has_line_sets:
            note_move(arena, frame, mover, node.move)
        if node.visits == 0 and is_over(game, frame):
            node.outcomes = 1 << (frame.winner if frame.winner >= 0 else NOBODY)
        elif node.visits == 0 and in_play(frame, frame.turn) and winning_move(arena, frame) != NO_MOVE:
            node.outcomes = 1 << frame.turn
        if node.outcomes or depth == MOST_DEPTH:
            break
        if not node.children:
            if node.visits < VISITS_TO_EXPAND or arena.node_count + MOST_MOVES > arena.most_nodes:
                break
            expand(arena, frame, node, RAIDS)
        at = select_child(arena, node, frame.turn)
    arena.fuel -= 4 * depth
    following = frame.turn
    if node.outcomes:
        outcome = any_outcome(arena, node.outcomes)
    else:
        outcome = play_out_by_line_sets(arena, frame) if arena.has_line_sets else play_out(arena, frame)
    score(arena, frame, outcome, not node.outcomes and not is_over(game, frame))
    arena.results[(first - 1) * OUTCOMES + outcome] += 1
    arena.has_had_winner |= outcome != NOBODY
    for level in range(depth - 1, -1, -1):
        node, seat = arena.nodes[path[level] >> 8], path[level] & 255
        node.visits += 1
        node.score += arena.scores[seat]
        node.next_score += arena.scores[following]
        following = seat
        if node.outcomes:
            prove(arena, arena.nodes[path[level - 1] >> 8 if level else 0], seat)
    arena.nodes[0].visits += 1
    arena.nodes[0].next_score += arena.scores[following]


@compiled
def plant(arena: Arena) -> None:
    """Begin a tree at `arena.root`, an unfinished game. The root is node 0, and its children follow it."""
    seed_rng(arena, arena.number)
    arena.node_count, arena.surveyed, arena.has_had_winner = 1, 0, 0
    arena.hopeless_at_root = hopeless_seats(arena.game, arena.root)
    arena.has_line_sets = has_line_sets(arena.game)
    if arena.has_line_sets:
        lay_out_line_sets(arena)
    reset(arena.nodes[0], NO_MOVE, 0)
    expand(arena, arena.root, arena.nodes[0], SURVEYED_RAIDS if arena.surveys else RAIDS)
    for i in range(arena.nodes[0].children * OUTCOMES):
        arena.results[i] = 0


@compiled
def seems_dead(arena: Arena, root: TreeNode) -> bool:
    """Whether no seat has won in many playouts. Where hands win, even those still tell who leads."""
    has_tried = root.visits >= DEAD_PLAYOUTS and 3 * root.visits >= arena.playouts_left
    return bool(has_tried and arena.game.wins_by_line and not arena.has_had_winner)


@compiled
def is_settled(arena: Arena, root: TreeNode) -> bool:
    """Whether the playouts that are left could not make another move the most visited, or tell nothing."""
    if seems_dead(arena, root):
        return True
    most = second = 0
    for i in range(root.first, root.first + root.opened):
        child = arena.nodes[i]
        visits = 0 if child.outcomes and not preference(child.outcomes, arena.root.turn) else child.visits
        most, second = max(most, visits), max(second, min(most, visits))
    return most - second > arena.playouts_left


@compiled
def grow(arena: Arena) -> int:
    """Make the playouts, or prove the root. A survey tries every move, and goes on until all are proved."""
    root = arena.nodes[0]
    while True:
        is_owed = arena.surveys and root.opened < root.children
        if not is_owed and (arena.playouts_left <= 0 or (root.outcomes and not arena.surveys)):
            return DONE
        if not arena.surveys and arena.playouts_left % SETTLE_EVERY == 0 and is_settled(arena, root):
            return DONE
        if arena.fuel <= 0:
            return PAUSED
        if is_owed or (arena.surveys and (root.outcomes or root.visits % SURVEY_EVERY == 0)):
            first = next_in_turn(arena, root)
            if first < 0:
                return DONE
        else:
            first = select_child(arena, root, arena.root.turn)
        visit(arena, first)
        arena.playouts_left -= 1
