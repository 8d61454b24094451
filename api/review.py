"""Reviewing a game, and ranking the moves of a position."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from ..formats.record import replay
from ..game.errors import Unreadable
from ..game.moves import Move
from ..game.position import Position
from ..solver.budget import DEFAULT_SECONDS, Budget
from ..solver.engine import Engine
from ..solver.review import ranking
from ..solver.review.ranking import Analysis as Analysis
from ..solver.review.ranking import Ranking
from ..solver.review.report import Review as Review
from ..solver.review.reviewer import PLY_PLAYOUTS as PLY_PLAYOUTS
from ..solver.review.reviewer import Reviewer
from ..solver.review.standings import Standings as Standings
from .parameters import check_count, using

if TYPE_CHECKING:
    from ..solver.puzzles.puzzle import Puzzle

#: The default time for an analysis, and the most playouts in it.
ANALYSIS_SECONDS, ANALYSIS_PLAYOUTS = ranking.DEFAULT_SECONDS, ranking.PLAYOUTS


def analyses(
    position: Position,
    *,
    seed: int = 0,
    playouts: int | None = None,
    engine: str | Engine = "auto",
    budget: Budget | None = None,
) -> Iterator[Analysis]:
    """Ever fuller analyses, for a caller that shows each as it comes. The last is that of `analyse`."""
    with using(engine) as chosen:
        work = _ranking(position, seed, playouts, chosen, budget, overtime=False)
        for _round in work.rounds():
            yield work.analysis()


def analyse(
    position: Position,
    *,
    seed: int = 0,
    playouts: int | None = None,
    engine: str | Engine = "auto",
    budget: Budget | None = None,
    overtime: bool = False,
) -> Analysis:
    """Every move, best first. Without a budget it takes about two seconds, and `playouts` come on top.

    So may up to two seconds for who is alive in a large game of retreats. Both keep to a budget that is
    given, unless `overtime` lets them come on top of that too.
    """
    with using(engine) as chosen:
        work = _ranking(position, seed, playouts, chosen, budget, overtime)
        for _round in work.rounds():
            pass
        return work.analysis()


def _ranking(
    position: Position, seed: int, playouts: int | None, engine: Engine, budget: Budget | None, overtime: bool
) -> Ranking:
    check_count("playouts", playouts or 0)
    if budget is None:
        budget, overtime = Budget(ANALYSIS_SECONDS), True
    return Ranking(position, engine, budget, seed, playouts, overtime)


def reviews(
    start: Position,
    moves: str | Iterable[Move | str],
    *,
    names: Sequence[str] | None = (),
    seconds: float | None,
    budget: Budget,
) -> Iterator[Review]:
    """Ever fuller reviews, for a caller that shows each as it comes. The last is that of `review`."""
    record, names = _record(start, moves, names), tuple(names or ())
    with using("auto") as engine:
        reviewer = Reviewer(start, record, engine, seconds, playouts=None)
        for _round in reviewer.rounds(budget):
            yield replace(reviewer.review(), names=names)
        yield replace(reviewer.review(budget), names=names)


def review(
    start: Position,
    moves: str | Iterable[Move | str],
    *,
    names: Sequence[str] | None = (),
    seconds: float | None = None,
    playouts: int | None = None,
    seed: int = 0,
    engine: str | Engine = "auto",
    budget: Budget | None = None,
    overtime: bool = False,
    progress: Callable[[int, int], None] | None = None,
) -> Review:
    """Every move of a record, judged. Raises Illegal for a move that breaks the rules.

    `seconds` is the time for each ply: by default 60, and 0 for no limit. `budget` is that for all. If
    neither is given, the game gets `game_seconds`.

    `playouts` are for each ply's chances, and 0 leaves them out. They keep to the caller's limits, unless
    `overtime` is set. `progress` is told the plies decided, and their number.
    """
    check_count("playouts", playouts or 0)
    record = _record(start, moves, names)
    if budget is None and seconds is None:
        budget, overtime = Budget(game_seconds(len(record))), True
    budget, seconds = budget or Budget(None), DEFAULT_SECONDS if seconds is None else seconds
    with using(engine) as chosen:
        reviewer = Reviewer(start, record, chosen, seconds, playouts=playouts, seed=seed, overtime=overtime)
        for _round in reviewer.rounds(budget, progress):
            pass
        return replace(reviewer.review(budget), names=tuple(names or ()))


def _record(
    start: Position, moves: str | Iterable[Move | str], names: Sequence[str] | None
) -> Sequence[Move]:
    if names and len(names) != start.rules.players:
        raise Unreadable(
            "names needs one for each of the {players} seats, not {count}",
            players=start.rules.players,
            count=len(names),
        )
    return replay(start, moves if isinstance(moves, str) else map(str, moves))[1]


def missed_wins(
    review: Review, *, engine: str | Engine = "auto", budget: Budget | None = None
) -> "dict[int, Puzzle]":
    """Sound puzzles from a game's missed wins, by move number. One with several keys is repaired first."""
    from ..solver.review import missed_wins

    with using(engine) as chosen:
        return missed_wins.missed_wins(review, chosen, budget or Budget())


def game_seconds(plies: int) -> float:
    """The default time for a whole game. A long pasture game would otherwise wait a minute at every ply."""
    return min(max(DEFAULT_SECONDS, plies), 5 * DEFAULT_SECONDS)
