"""Fit the weights of a move ordering to random questions of one kind, for search/fitted_orderings.py.

The cost of an ordering is the logarithm of the nodes that narrow passes need. It is lowered by simultaneous
perturbation: one question is searched with the weights moved both ways along a random direction, and they
take a step toward the cheaper. Half of the questions are held out. With --seconds 0 it only measures.

usage: python benchmarks/ordering.py {team-win,lone-win,out} {yes,no} [--seconds S] [--questions N] [--seed N]
"""

import argparse
import math
import time
from random import Random
from statistics import fmean

from huandoku.game.position import Position
from huandoku.game.presets import preset
from huandoku.game.question import Question
from huandoku.game.random_play import random_move
from huandoku.solver.bitboard.kernel_game import kernel_game
from huandoku.solver.budget import Budget
from huandoku.solver.engines.search.fitted_orderings import FITTED, kind_of
from huandoku.solver.engines.search.ordering_weights import Ordering, ordering_for
from huandoku.solver.engines.search.task import Pass, SharedTable, Task
from huandoku.solver.engines.search.task_layout import (
    ALL_SHORTCUTS,
    NO,
    REST,
    SIDE,
    UNBOUNDED,
    UNSURE,
    Weights,
)
from measure import row, table

#: A weight is its scale times the hyperbolic sine of a coordinate, so that large weights take large steps.
SCALES = Weights(build=3, block=3, crowd=20, spread=2, squeeze=3, room=2, resign=3, trespass=30, evict=15,
                 starve=3, shield=5, tread=60, parry=3, hem=20, jostle=20, killer=20, history=40)  # fmt: skip
COORDINATES = [(part, name, scale) for part in range(3) for name, scale in vars(SCALES).items() if scale]
#: How far a trial moves a coordinate, the size of the first steps, and the most that one question counts.
NUDGE, PACE, MOST_GAP = 0.5, 0.08, 1.5
#: A question is kept if the better of the usual and the fitted ordering takes nodes in this range.
LEAST_NODES, MOST_NODES = 5_000, 100_000

Asked = tuple[Position, Question]


def nodes_for(asked: Asked, ordering: Ordering, prover: int) -> int:
    """The nodes in which ever wider passes prove the prover's case; twice the limit if they do not."""
    (position, question), budget = asked, Budget(None)
    task, discrepancies = Task(kernel_game(position.rules), SharedTable(8), budget), 0
    task.pose(position, ALL_SHORTCUTS)
    task.aim(question)
    while task.nodes < MOST_NODES:
        result = task.finish(
            task.search(Pass(UNBOUNDED, ordering, prover, discrepancies)), budget, MOST_NODES
        )
        if result != UNSURE:
            return task.nodes + 1 if (result == NO) == (prover == REST) else 2 * MOST_NODES
        discrepancies += 1 + discrepancies // 3
    return 2 * MOST_NODES


def draw(rng: Random, kind: str, prover: int) -> Asked | None:
    """Going back through a random game, the first position in which a question of this kind is not easy."""
    rules = preset(rng.choice(["simple", "suits"]), players=rng.choice([3, 5, 9]))
    player, *others = rng.sample(list(rules.seats), rules.players)
    allies = [] if kind == "lone-win" else others[: rng.randint(1, len(others))]
    if kind == "out":
        question = Question("eliminated", player, frozenset(allies))
    else:
        question = Question("win", player, frozenset([player, *allies]))
    game = [Position.start(rules)]
    while not game[-1].is_over and len(game) < 5 * rules.players:
        game.append(game[-1].after(random_move(game[-1], rng)))
    for position in game[::-3]:
        if question.settled(position) is None and kind_of(position, question) == kind:
            orderings = ordering_for(position, question), FITTED[kind, prover]
            nodes = min(nodes_for((position, question), ordering, prover) for ordering in orderings)
            if nodes >= LEAST_NODES:
                return (position, question) if nodes <= MOST_NODES else None
    return None


def ordering_at(point: list[float]) -> Ordering:
    parts: list[dict[str, int]] = [{}, {}, {}]
    for (part, name, scale), coordinate in zip(COORDINATES, point, strict=True):
        parts[part][name] = round(scale * math.sinh(coordinate))
    return Ordering(*(Weights(**part) for part in parts))


def fit(rng: Random, start: Ordering, questions: list[Asked], prover: int, seconds: float) -> Ordering:
    point = [math.asinh(getattr(start[part], name) / scale) for part, name, scale in COORDINATES]
    began = time.process_time()

    def moved(direction: list[int], distance: float) -> list[float]:
        return [at + distance * way for at, way in zip(point, direction, strict=True)]

    while (spent := time.process_time() - began) < seconds:
        asked, direction = rng.choice(questions), rng.choices((-1, 0, 0, 1), k=len(point))
        ahead, behind = (nodes_for(asked, ordering_at(moved(direction, d)), prover) for d in (NUDGE, -NUDGE))
        gap = max(-MOST_GAP, min(math.log(behind / ahead), MOST_GAP))
        point = moved(direction, gap * PACE * (1 - 0.7 * spent / seconds))
    return ordering_at(point)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("kind", choices=sorted({kind for kind, _ in FITTED}))
    parser.add_argument("verdict", choices=["yes", "no"])
    parser.add_argument("--seconds", type=float, default=120, help="of processor time, for the fitting")
    parser.add_argument("--questions", type=int, default=200)
    parser.add_argument("--seed", type=int, default=1)
    given = parser.parse_args()
    rng, prover = Random(given.seed), SIDE if given.verdict == "yes" else REST
    if (given.kind, prover) not in FITTED:
        parser.error("there is no ordering to start from for this kind and verdict")
    questions: list[Asked] = []
    while len(questions) < given.questions:
        if asked := draw(rng, given.kind, prover):
            questions.append(asked)
    orderings = {"usual": None, "fitted": FITTED[given.kind, prover]}
    if given.seconds:
        orderings["new"] = fit(rng, FITTED[given.kind, prover], questions[::2], prover, given.seconds)
        print(*orderings["new"], sep="\n")
        questions = questions[1::2]
    table("ordering", f"decided in {MOST_NODES:,} nodes, of {len(questions)}", "nodes, geometric mean")
    for name, ordering in orderings.items():
        costs = [nodes_for(asked, ordering or ordering_for(*asked), prover) for asked in questions]
        mean = math.exp(fmean(map(math.log, costs)))
        row(name, sum(cost < 2 * MOST_NODES for cost in costs), f"{mean:,.0f}")


if __name__ == "__main__":
    main()
