"""The strong seat: exact as far ahead as the engine can decide, and Monte Carlo tree search beyond.

The tree search ranks the moves. The engine then looks one turn further at a time: it takes the fastest
forced win, and strikes off the best-ranked moves for as long as they hand another seat one.
Only the engine's verdicts are used, so the move does not depend on how the engine found them.
"""

import math
from collections.abc import Callable, Iterable
from contextlib import suppress
from random import Random
from typing import NamedTuple

from ...game.moves import Move
from ...game.position import Position
from ...game.question import Question, longest_game
from ..budget import Budget, Undecided
from ..engine import Engine, open_engine
from .chance import placements, random_move
from .greedy import greedy_move
from .tree import ranked_moves

#: The tree search's work for one move, in the units of `_ply_cost`.
TREE_WORK = 400_000
#: With a clock: the seconds for the tree search, and for the whole move.
TREE_SECONDS, MOVE_SECONDS = 0.3, 0.75
#: Without a clock, the engine is only asked about trees that seem to have at most this many leaves.
EXACT_LEAVES = 1e12
#: Even so it is given up on after this long, which may make a game unrepeatable.
SAFETY_SECONDS = 20.0
MOST_TURNS = 24
MEMORY_MB = 32


class Choice(NamedTuple):
    """A move, and what was proved of it."""

    move: Move
    #: The mover forces a win in this many turns, this one included.
    wins_in: int | None = None
    #: No other seat then forces a win within this many turns; infinity for never.
    safe_for: float = 0
    #: Every move hands some other seat a forced win. This one puts it off longest.
    lost: bool = False


def choose(
    position: Position, rng: Random, *, clocked: bool = True, notify: Callable[[str], None] | None = None
) -> Choice:
    """A move for an unfinished game, within a second.

    Unless `clocked`, the thinking is bounded by work instead, so that a seed always gives the same move.
    """
    rng = Random(rng.random())  # however much is drawn here, the caller's next draw is the same
    moves = position.generate_moves()
    if next(moves) and next(moves, None) is None:
        return Choice(random_move(position, rng))
    if position.after(obvious := greedy_move(position, rng)).winner:
        return Choice(obvious, wins_in=1)
    budget = Budget(
        MOVE_SECONDS if clocked else SAFETY_SECONDS, MEMORY_MB, threads=None if clocked else 1, notify=notify
    )
    horizon = MOST_TURNS if clocked else _affordable_turns(position, rng)
    plies = TREE_WORK // _ply_cost(position)
    ranked = ranked_moves(position, rng, plies, budget.part(TREE_SECONDS) if clocked else budget)
    with open_engine("auto", budget) as engine:
        return vetted(position, ranked, horizon, engine)


def vetted(position: Position, ranked: list[Move], horizon: int, engine: Engine) -> Choice:
    """The best of the ranked moves, by what the engine proves within `horizon` turns and its budget."""
    mover, choice = position.turn, Choice(ranked[0])
    others = [seat for seat in position.rules.seats if seat != mover and seat not in position.gone]
    lengths = [longest_game(position, seat) for seat in (mover, *others)]
    longest = max(math.inf if length is None else length for length in lengths)
    all_moves = ranked[0].kind != "raid"

    def forces(after: Position, seats: Iterable[int], turns: int) -> bool:
        engine.budget.check()
        return any(engine.holds(after, Question("win", seat, frozenset({seat}), turns)) for seat in seats)

    with suppress(Undecided):
        for turns in range(1, int(min(horizon, longest)) + 1):
            if forces(position, [mover], turns):
                keys = (move for move in ranked if forces(position.after(move), [mover], turns - 1))
                return Choice(key, wins_in=turns) if (key := next(keys, None)) else choice
            longest_defence = choice
            for index, move in enumerate(ranked):
                # Only a move that lasts as long as the one that it replaces may stand if the time runs out.
                if index and forces(position.after(move), others, turns - 1):
                    continue
                choice = Choice(move, safe_for=turns - 1)
                if not forces(position.after(move), others, turns):
                    break
            else:
                return longest_defence._replace(lost=all_moves)
            ranked, choice = ranked[index:], Choice(move, safe_for=math.inf if turns == longest else turns)
    return choice


def _ply_cost(position: Position) -> int:
    """Roughly the microseconds that a greedy ply takes."""
    rules = position.rules
    return 20 + len(rules.geometry.units) * (1 + len(rules.suits)) // 2 + len(rules.lines)


def _affordable_turns(position: Position, rng: Random) -> int:
    """How many of the mover's turns deep a random line of play suggests that the tree stays small."""
    mover, leaves, turns = position.turn, 1.0, 0
    while turns < MOST_TURNS:
        turns += position.turn == mover
        leaves *= max(sum(map(int.bit_count, placements(position))), 1)
        if leaves > EXACT_LEAVES:
            return max(turns - 1, 1)
        # A chance win ends this line, and says nothing of the others.
        position = position.after(random_move(position, rng))
        if position.is_over:
            return MOST_TURNS
    return turns
