"""A collection that mixes tasks, themes and grades: composers take turns, and the best mix is kept."""

import math
from collections import Counter
from collections.abc import Hashable, Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import islice
from random import Random
from typing import TYPE_CHECKING

from ...formats.setup import Setup, asked_setup
from ...game.errors import Refused
from ...game.properties import Property
from ...game.question import Goal
from ...game.rules import Rules
from ..budget import DEFAULT_SECONDS, Budget, Undecided
from ..engine import Engine
from ..facts.canonical import canonical_key
from ..portfolio import open_engine
from .composer import FIRST_NODES, Composer, Wishes
from .grading import GRADES, Difficulty
from .ideas import Idea, idea_of, task_of
from .puzzle import Puzzle
from .themes import Theme

if TYPE_CHECKING:
    from ..players.node_limited import NodeLimitedEngine

#: The goal, the side and the bound of each task. A win with everyone's help is left out: its moves
#: can nearly always be played in another order.
TASKS: tuple[tuple[Goal, str, int], ...] = (
    ("win", "self", 1),
    ("win", "self", 2),
    ("win", "self", 3),
    ("eliminated", "others", 1),
    ("eliminated", "others", 2),
    ("eliminated", "others", 3),
    ("eliminated", "everyone", 2),
    ("eliminated", "everyone", 3),
)
#: A good mix has so many tasks, every grade, and this share of puzzles with a theme.
LEAST_TASKS, THEMED_SHARE = 3, 0.4
#: For each puzzle that is asked for: the work that is always done, and that after which any mix will do.
LEAST_WORK, MOST_WORK = 5_000, 9_000


def compose_varied(
    rules: Rules,
    count: int,
    *,
    goal: Goal | None = None,
    within: int | None = None,
    seed: int = 0,
    player: int | None = None,
    side: str | Iterable[int] | None = None,
    difficulty: Difficulty | None = None,
    theme: Theme | None = None,
    duals: bool = True,
    engine: str = "auto",
    seconds: float | None = DEFAULT_SECONDS,
    budget: Budget | None = None,
) -> Iterator[Puzzle]:
    """So many sound puzzles from easy to hard, or fewer if no more turn up. What is not given is mixed.

    `seconds` is the time to find each and `budget` that for all. Past either, those found so far are given,
    and Undecided is raised if they are too few. Raises Refused if there can be none.
    """
    wishes, budget = Wishes(difficulty, theme, duals), budget or Budget(None)
    wishes.check()
    given_side = side if side is None or isinstance(side, str) else tuple(side)
    tasks = dict.fromkeys(
        (goal or its_goal, its_side if side is None else given_side, turns if within is None else within)
        for its_goal, its_side, turns in TASKS
        if goal in (None, its_goal) or goal not in ("win", "eliminated")
    )
    wanted = [asked_setup(rules, goal=g, side=s, within=turns, player=player) for g, s, turns in tasks]
    limited = None
    if rules.has(Property.COMPILED) and engine in ("auto", "search"):
        from ..players.node_limited import NodeLimitedEngine

        limited = NodeLimitedEngine(FIRST_NODES)
    pool, is_out_of_time = list[Puzzle](), True
    with limited or open_engine(engine) as opened, suppress(Undecided):
        composers = _composers(wanted, wishes, seed, opened, limited)
        _fill(pool, composers, count, wishes, seconds or math.inf, budget)
        is_out_of_time = False
    yield from sorted(best_mix(pool, count), key=lambda puzzle: puzzle.effort.points)
    if is_out_of_time and len(pool) < count:
        raise Undecided


def _composers(
    tasks: Sequence[Setup], wishes: Wishes, seed: int, engine: Engine, limited: "NodeLimitedEngine | None"
) -> list[Composer]:
    """One for each task that may have a puzzle. If none may, the last one's refusal is raised."""
    composers, refusals = [], []
    for number, task in enumerate(tasks):
        try:
            composers.append(Composer(task, wishes, Random(f"{seed} {number}"), engine, limited))
        except Refused as refusal:
            refusals.append(refusal)
    if not composers:
        raise refusals[-1]
    return composers


def _fill(
    pool: list[Puzzle], composers: list[Composer], count: int, wishes: Wishes, seconds: float, budget: Budget
) -> None:
    """Add puzzles until a good mix can be chosen. The tasks share the work, and a fruitful one gets more."""
    found: dict[Composer, list[Idea]] = {composer: [] for composer in composers}
    boards = set[Hashable]()
    share, is_good = budget.part(seconds), False
    while active := [composer for composer in composers if not composer.is_exhausted]:
        work = sum(composer.work for composer in composers)
        if len(pool) >= count and work >= count * (LEAST_WORK if is_good else MOST_WORK):
            return
        composer = min(active, key=lambda it: it.work / _weight(found[it], count))
        share.threads = 1
        if not (puzzle := composer.from_next_game(share)):
            continue
        found[composer].append(idea_of(puzzle))
        if (board := canonical_key(puzzle.position, any_seat=True)) not in boards:
            boards.add(board)
            pool.append(puzzle)
            share = budget.part(seconds)
            is_good = is_good or _allows_a_good_mix(pool, count, wishes)


def _weight(found: Sequence[Idea], count: int) -> float:
    """A task's share of the work: larger once it has given a puzzle, and small after plenty or repeats."""
    if not found:
        return 1
    return 2 if len(found) < count and len(found) <= 2 * len(set(found)) else 0.5


def _allows_a_good_mix(pool: Sequence[Puzzle], count: int, wishes: Wishes) -> bool:
    grades = Counter(puzzle.difficulty for puzzle in pool)
    return (
        len(set(map(task_of, pool))) >= min(count, LEAST_TASKS)
        and (bool(wishes.difficulty) or all(grades[grade] >= count / 10 for grade in GRADES))
        and sum(bool(puzzle.themes) for puzzle in pool) >= THEMED_SHARE * count
        and len(set(map(idea_of, pool))) >= 0.75 * count
    )


def best_mix(pool: Sequence[Puzzle], count: int) -> list[Puzzle]:
    """So many of these puzzles, each chosen for what those before it lack."""
    left = {number: (puzzle, idea_of(puzzle)) for number, puzzle in enumerate(pool)}
    uses = Counter[Hashable]()
    chosen: list[Puzzle] = []

    def staleness(number: int) -> tuple[float, ...]:
        puzzle, idea = left[number]
        lacks_themes = uses["themed"] < THEMED_SHARE * (len(chosen) + 1)
        return (
            bool(uses[puzzle.difficulty]),
            bool(uses[idea.task]),
            lacks_themes and not puzzle.themes,
            uses[idea],
            2 * uses[idea.task]
            + uses[puzzle.difficulty]
            + uses[idea.task.goal]
            + uses[idea.deed, idea.themes],
            -puzzle.effort.decoys,
        )

    for _ in islice(pool, count):
        puzzle, idea = left.pop(min(left, key=staleness))
        chosen.append(puzzle)
        uses.update([puzzle.difficulty, idea, idea.task, idea.task.goal, (idea.deed, idea.themes)])
        uses["themed"] += bool(puzzle.themes)
    return chosen
