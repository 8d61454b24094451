"""The strong seat: exact as far ahead as the search can decide, and Monte Carlo tree search beyond.

The tree search ranks the moves. The exact search then looks one turn further at a time: it takes the
fastest forced win, and strikes off the best-ranked moves while they hand another seat one.
"""

import math
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from random import Random

from ...game.message import Message
from ...game.moves import Move
from ...game.position import Position
from ...game.question import Question, longest_game
from ..analysis.verdicts import forced_win
from ..budget import Budget, Undecided, off_the_clock
from .mcts import Branch, default_playouts, ranked_branches

#: With a clock: the most seconds for the tree search, and for the whole move.
TREE_SECONDS, MOVE_SECONDS = 0.35, 0.75
#: Without one: the exact search's nodes for each playout. It is asked only in a duel, or where some seat
#: has at least this chance: at a full table it would seldom find anything.
NODES_PER_PLAYOUT, SUSPECT_CHANCE = 10, 0.4
#: A quick move's part of the work in the tree search, and in the exact search. With more seats in play than
#: this it does without the exact search, whose nodes would not go round the table.
QUICK_TREE, QUICK_EXACT, QUICK_SEATS = 1 / 8, 1 / 2, 6
MOST_TURNS = 24
MEMORY_MB = 64

#: Whether a question's answer is yes. Raises Undecided.
Judge = Callable[[Position, Question], bool]


def choose(position: Position, rng: Random, on_notice: Callable[[Message], None] | None = None) -> Move:
    """A move for an unfinished game, within a second."""
    budget = Budget(MOVE_SECONDS, on_notice=on_notice)
    branches = ranked_branches(position, rng.getrandbits(64), math.inf, budget.part(TREE_SECONDS))
    return _checked(position, [branch.move for branch in branches], position.rules.seats, math.inf, budget)


def strong_move(position: Position, rng: Random, budget: Budget, playouts: int | None = None) -> Move:
    """Like `choose`, but bounded by work, so that a generator always gives the same move.

    Raises Undecided if the budget's time is up first.
    """
    playouts = playouts or default_playouts(position.rules)
    branches = ranked_branches(position, rng.getrandbits(64), playouts, budget)
    return _best(position, branches, NODES_PER_PLAYOUT * playouts, budget)


def quick_move(position: Position, rng: Random, budget: Budget) -> Move:
    """Like `strong_move`, for a fraction of its work."""
    work = default_playouts(position.rules)
    playouts = math.ceil(work * QUICK_TREE)
    branches = ranked_branches(position, rng.getrandbits(64), playouts, budget, only_tried=True)
    if sum(map(position.in_play, position.rules.seats)) > QUICK_SEATS:
        budget.check()
        return branches[0].move
    return _best(position, branches, NODES_PER_PLAYOUT * work * QUICK_EXACT, budget)


def _best(position: Position, branches: list[Branch], nodes: float, budget: Budget) -> Move:
    best, everyone = branches[0], position.rules.seats
    is_open_duel = len(everyone) - len(position.gone) <= 2 and not best.outcomes
    suspects = [seat for seat in everyone if is_open_duel or best.chance(seat - 1) >= SUSPECT_CHANCE]
    # A move that stops one seat may let in another, so it takes all of them to strike a move off.
    seats = suspects if set(suspects) <= {position.turn} else everyone
    ranked = [branch.move for branch in branches]
    move = _checked(position, ranked, seats, nodes, budget)
    budget.check()
    return move


def _checked(
    position: Position, ranked: list[Move], seats: Sequence[int], nodes: float, budget: Budget
) -> Move:
    if len(ranked) == 1 or not seats or position.after(ranked[0]).winner == position.turn:
        return ranked[0]
    with off_the_clock():
        from .node_limited import NodeLimitedEngine

    own = budget.part()
    own.memory_mb = MEMORY_MB
    if nodes < math.inf:
        own.threads = 1
    with NodeLimitedEngine(nodes) as engine:
        return vetted(position, ranked, seats, lambda after, question: engine.holds(after, question, own))


def vetted(position: Position, ranked: list[Move], seats: Sequence[int], holds: Judge) -> Move:
    """The best of the ranked moves, by what the judge can tell of these seats' wins before it gives up."""
    mover, choice = position.turn, ranked[0]
    others = [seat for seat in seats if seat != mover and seat not in position.gone]
    lengths = [longest_game(position, seat) for seat in (mover, *others)]

    def forces(after: Position, seats: Iterable[int], turns: int) -> bool:
        return any(holds(after, forced_win(seat, turns)) for seat in seats)

    with suppress(Undecided):
        for turns in range(1, min(MOST_TURNS, max(MOST_TURNS if n is None else n for n in lengths)) + 1):
            if mover in seats and forces(position, [mover], turns):
                return next(
                    (move for move in ranked if forces(position.after(move), [mover], turns - 1)), choice
                )
            for index, move in enumerate(ranked):
                # Only a move that lasts as long as the one that it replaces may stand if the time runs out.
                if index and forces(position.after(move), others, turns - 1):
                    continue
                choice = move
                if not forces(position.after(move), others, turns):
                    break
            else:
                return ranked[0]  # every move loses, and this one no sooner than any
            ranked = ranked[index:]
    return choice
