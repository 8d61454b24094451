"""The turns of a game that were made by seats that could no longer win, even with everyone's help."""

from bisect import bisect_left
from collections.abc import Sequence
from functools import cache
from itertools import accumulate
from typing import NamedTuple

from ...game.moves import Move
from ...game.position import Position
from ..analysis.verdicts import helped_win
from ..budget import Budget, Undecided, off_the_clock
from .shares import UNMEASURED, Share, ratio

#: The search's work for one question on a board of 81 cells. No clock is used, so the counts are repeatable.
QUESTION_NODES = 30_000
MEMORY_MB = 64


class Turns(NamedTuple):
    """A game's turns: all, those proved idle, and those of which the search could not tell."""

    made: int
    idle: int
    undecided: int


def idle_turns(start: Position, records: Sequence[Sequence[Move]], budget: Budget) -> list[Turns]:
    """Judge every turn of these games. Raises Undecided if the time runs out."""
    own = budget.part()
    own.threads, own.memory_mb = 1, MEMORY_MB
    return [_judged(list(accumulate(moves, Position.after, initial=start)), own) for moves in records]


def idle_share(games: Sequence[Turns]) -> Share:
    """The share of turns that are proved idle. The interval reaches up to take in the undecided ones."""
    if all(game.undecided == game.made for game in games):
        return UNMEASURED
    proved = ratio([(game.idle, game.made) for game in games])
    return proved._replace(high=ratio([(game.idle + game.undecided, game.made) for game in games]).high)


def _judged(positions: list[Position], budget: Budget) -> Turns:
    """A seat that is not alive never is again, so a few questions find where that begins."""
    with off_the_clock():
        from .node_limited import NodeLimitedEngine

    *earlier, end = positions
    rules, engine = end.rules, NodeLimitedEngine(0)

    @cache
    def is_alive(position: Position) -> bool | None:
        engine.nodes = QUESTION_NODES * min(1, 81 / rules.geometry.size)
        try:
            return engine.holds(position, helped_win(position, position.turn), budget)
        except Undecided:
            budget.check()
            return None

    idle = undecided = 0
    with engine:
        for seat in rules.seats:
            turns = [] if seat == end.winner else [before for before in earlier if before.turn == seat]
            dead = bisect_left(turns, True, key=lambda before: is_alive(before) is False)
            doubtful = bisect_left(turns, True, key=lambda before: not is_alive(before))
            idle, undecided = idle + len(turns) - dead, undecided + dead - doubtful
    return Turns(len(earlier), idle, undecided)
