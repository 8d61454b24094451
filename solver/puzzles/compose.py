"""A run of new puzzles for one task, which repeats an idea only when no new one turns up."""

import math
from collections import Counter
from collections.abc import Iterable, Iterator
from random import Random

from ...formats.setup import asked_setup
from ...game.properties import Property
from ...game.question import Goal
from ...game.rules import Rules
from ..budget import DEFAULT_SECONDS, Budget
from ..portfolio import open_engine
from .composer import FIRST_NODES, Composer, Wishes
from .grading import Difficulty
from .ideas import Idea, idea_of
from .puzzle import Puzzle
from .themes import Theme

#: The work that is spent on finding a new idea. Each search that fails halves it, and a new idea restores it.
PATIENCE = 8_000


def compose(
    rules: Rules,
    goal: Goal = "win",
    within: int = 2,
    *,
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
    """Sound puzzles that differ up to symmetry, for as long as new ones turn up.

    An idea comes again only after a search for a new one.
    With `duals=False`, the side has one fastest move at each turn against every defence.
    The same arguments give the same puzzles, whatever the clock. `seconds` is the time for each
    and `budget` that for all; past either it raises Undecided. Raises Refused if there can be none.
    """
    wishes = Wishes(difficulty, theme, duals)
    wishes.check()
    wanted = asked_setup(rules, goal=goal, within=within, player=player, side=side)
    budget = budget or Budget(None)
    # Where the goal may come by raids that put a seat out, some questions would never end.
    is_won_by_placing = goal == "win" and rules.has(Property.ONLY_PLACING_WINS)
    limited = None
    if rules.has(Property.STUCK_RETREATS) and not is_won_by_placing and engine in ("auto", "search"):
        from ..players.node_limited import NodeLimitedEngine

        limited = NodeLimitedEngine(FIRST_NODES)
    with limited or open_engine(engine) as opened:
        run = _Run(Composer(wanted, wishes, Random(f"{seed}"), opened, limited))
        while True:
            share = budget.part(seconds or math.inf)
            share.threads = 1 if limited else share.threads
            if not (puzzle := run.next_puzzle(share)):
                return
            yield puzzle


class _Run:
    """The ideas that have been given, and the puzzles that are held back since they repeat one."""

    def __init__(self, composer: Composer) -> None:
        self._composer, self._patience = composer, float(PATIENCE)
        self._uses = Counter[Idea]()
        self._held: dict[Idea, list[Puzzle]] = {}

    def next_puzzle(self, budget: Budget) -> Puzzle | None:
        """One with a new idea, or else with the least used."""
        composer, held = self._composer, self._held
        enough = composer.work + self._patience
        while not composer.is_exhausted and (not held or composer.work < enough):
            if puzzle := composer.from_next_game(budget):
                held.setdefault(idea := idea_of(puzzle), []).append(puzzle)
                if not self._uses[idea]:
                    break
        if not held:
            return None
        idea = min(held, key=self._uses.__getitem__)
        self._patience = self._patience / 2 if self._uses[idea] else PATIENCE
        self._uses[idea] += 1
        puzzle = held[idea].pop(0)
        if not held[idea]:
            del held[idea]
        return puzzle
