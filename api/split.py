"""One hard position, spread over other processes by its first moves."""

from collections.abc import Sequence
from concurrent.futures import wait
from dataclasses import replace
from functools import partial
from itertools import islice

from ..game.moves import Move
from ..game.position import Position
from ..game.symmetry import first_twins
from ..solver.answer import Solution, Value
from ..solver.batches import Pool, in_batches
from ..solver.budget import Budget, off_the_clock
from ..solver.engine import Engine
from .questions import solve

#: A raid may have more first moves than this, and handing them out would take all the time.
MOST_MOVES = 5_000


def solve_split(position: Position, name: str, engine: Engine, budget: Budget, pool: Pool) -> Solution:
    """Solve the position here, and the position after each move in the pool, by the engine of this name."""
    moves = list(islice(position.generate_moves(), MOST_MOVES + 1))
    if not 1 < len(moves) <= MOST_MOVES:
        return solve(position, all_moves=True, engine=engine, budget=budget)
    work = partial(_values_after, position, name)
    with off_the_clock():  # every worker loads the engine
        wait([pool.submit(partial(work, moves[:1], Budget(1e-9))) for _ in range(pool.size())])
    solution, twins = solve(position, engine=engine, budget=budget), dict(first_twins(position, moves))
    values: dict[Move, Value | None] = {}
    # Moves go singly: one that is too hard must not cost the values of others.
    for found in in_batches(work, list(dict.fromkeys(twins.values())), budget, pool, largest=1):
        values |= found
    return replace(solution, moves={move: values.get(twin) for move, twin in twins.items()})


def _values_after(
    position: Position, engine: str, moves: Sequence[Move], budget: Budget
) -> dict[Move, Value | None]:
    return {move: solve(position.after(move), engine=engine, budget=budget).value for move in moves}
