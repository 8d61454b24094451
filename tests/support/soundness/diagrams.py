"""The counts that say no of a diagram: that no game arrives at it, or that it has no completion."""

from functools import lru_cache

from huandoku.game.faults import position_faults
from huandoku.solver.analysis.clashes import obstacles
from huandoku.solver.analysis.retro import piece_counts
from support.diagrams import all_positions, count_plainly, diagram, disturbed
from support.soundness.conclusions import Subject

TINY = {"sides": (1, 2, 2, 3)}


@lru_cache(maxsize=1)
def listed(rules):
    """Every position that a game arrives at, and their diagrams; none where there are too many."""
    positions = all_positions(rules, 400) or []
    return positions, set(map(diagram, positions))


def unreachable(fact, finished=False):
    """The source for a fact, on real positions that are changed a little or not at all."""

    def source(rng, start):
        real = [position for position in listed(start.rules)[0] if position.is_over or not finished]
        for position in rng.choices(real, k=8) if real else ():
            for _ in range(rng.randrange(3)):
                position = disturbed(rng, position)
            if not position_faults(position) and fact(position):
                yield position, "reachable", False

    return source


def is_reached(position, _):
    return diagram(position) in listed(position.rules)[1]


def short_of_pieces(rng, position):
    if obstacles(position):
        yield position, "completable", False


def has_a_completion(position, _):
    return count_plainly(position.rules, position.pieces(), 1) > 0


DIAGRAMS = {
    "turns disagree": Subject(unreachable(piece_counts._turns_disagree), (TINY,), is_reached),
    "never stuck": Subject(
        unreachable(piece_counts._never_stuck), (TINY | {"stuck": "eliminate"},), is_reached
    ),
    "won twice": Subject(
        unreachable(piece_counts._won_twice, finished=True),
        (TINY | {"win": "line", "line": [1, 1, 2], "players": [1, 2], "number_limit": (9, 9, 9)},),
        is_reached,
    ),
    "no completion": Subject(
        short_of_pieces, ({"sides": (1, 2, 2, 3), "suits": [(), ("rock", "paper")]},), has_a_completion
    ),
}
