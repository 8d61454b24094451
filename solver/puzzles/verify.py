"""Is a puzzle sound? The verdict and the keys come first, and then what a problem solver would add."""

import time
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace
from itertools import islice
from typing import Any, Literal

from ...game.errors import Refused
from ...game.message import Message
from ...game.moves import Move
from ..budget import Undecided
from .grading import Difficulty, effort_of
from .node import PuzzleNode, Variation
from .point import point_of
from .solutions import Dual, best_line, duals_of, other_defences
from .themes import Theme, themes_of
from .tries import Failure, examine, threat_of

Verdict = Literal["sound", "unsolvable", "short", "cooked", "wrong-key", "unknown"]

#: The details may take as long again as the verdict did, or this many seconds.
DETAIL_SECONDS = 5.0
MOST_LINES = 40
MOST_TRIES = 250


@dataclass(frozen=True)
class Report:
    """A puzzle's verdict and its solution."""

    verdict: Verdict
    #: What answered the puzzle's question.
    engine: str = ""
    #: Every key; for "unknown", those found so far.
    keys: list[Move] = field(default_factory=list)
    #: The key whose lines are given: the stated one if it is a key, or else the first.
    key: Move | None = None
    #: None without a key, and if the time ran out.
    difficulty: Difficulty | None = None
    #: Those of `key`. None if they were not worked out.
    themes: tuple[Theme, ...] | None = None
    #: What `key` threatens, as in a Failure.
    threat: Variation | None = None
    #: The main line, and one for each other reply at the defence's first choice. Each starts with the key.
    lines: list[Variation] = field(default_factory=list)
    duals: list[Dual] = field(default_factory=list)
    #: For "short": a main line that takes the fewest turns.
    shorter: Variation | None = None
    #: The first moves that are no keys, and how each fails. The stated key comes first if it is one of them.
    failures: tuple[Failure, ...] = ()
    #: Whether the details are all there. The verdict and the keys do not depend on it.
    complete: bool = False
    #: Why `key` works. None if that was not worked out.
    point: Message | None = None

    @property
    def cooks(self) -> list[Move]:
        """The keys other than `key`."""
        return [move for move in self.keys if move != self.key]

    @property
    def tries(self) -> list[Failure]:
        """The failures that have a refutation."""
        return [found for found in self.failures if found.refutation]


def verify(node: PuzzleNode, key: Move | None, *, details: bool = True) -> Report:
    """Judge a puzzle and its stated key, if it has one. Without `details`, stop at the difficulty."""
    (position, question, engine, budget), began = node, time.monotonic()
    keys: list[Move] = []
    report = Report("unknown", engine.name, keys)
    # What was found before the time ran out is kept.
    with suppress(Undecided):
        answer = engine.ask(position, question, budget)
        report = replace(report, engine=answer.engine)
        if answer.verdict == "unknown":
            raise Undecided
        if answer.verdict == "yes":
            keys += node.working_moves()
        shown = key if key in keys else next(iter(keys), None)
        report = Report(_verdict(node, key, keys), answer.engine, keys, shown)
        if keys:
            solved = node.fastest() if report.verdict == "short" else node
            fastest = keys if solved is node else list(solved.working_moves())
            report = replace(report, difficulty=effort_of(solved, fastest).grade if fastest else None)
    if details and report.verdict != "unknown":
        share = budget.part(max(DETAIL_SECONDS, time.monotonic() - began))
        with suppress(Undecided, Refused):
            for found in _details(node._replace(budget=share), report, key):
                report = replace(report, **found)
    return report


def _verdict(node: PuzzleNode, stated: Move | None, keys: list[Move]) -> Verdict:
    if not keys:
        return "unsolvable"
    if node.is_short():
        return "short"
    if len(keys) > 1:
        return "cooked"
    return "sound" if stated in (None, keys[0]) else "wrong-key"


def _details(node: PuzzleNode, report: Report, stated: Move | None) -> Iterator[dict[str, Any]]:
    """A report's fields as they grow, what matters most first, since the time may run out at any point."""
    failures, lines, duals = list[Failure](), list[Variation](), list[Dual]()
    keys, position = set(report.keys), node.position
    if node.is_open and stated and stated not in keys and position.is_legal(stated):
        failures.append(examine(node, stated))
        yield {"failures": tuple(failures)}
    if key := report.key:
        after = node.after(key)
        # A line that costs one question, in case there is no time for the best.
        if not after.is_reached and (way := node.engine.ask(*after[:2], node.budget).variation):
            yield {"lines": [(key, *way)]}
        lines.append(best_line(node, key) if node.is_open else (key,))
        yield {"lines": lines, "point": point_of(position, node.question, lines[0]) if node.is_open else None}
    if report.verdict == "short":
        yield {"shorter": best_line(node)}
    if not node.is_open:
        yield {"complete": True}
        return
    if key:
        yield {"themes": themes_of(node, lines[0]), "threat": threat_of(node.after(key)), "duals": duals}
        duals += duals_of(node, lines[0], 1)
    others = (move for move in position.generate_moves() if move not in keys and move != stated)
    for move in islice(others, MOST_TRIES):
        failures.append(examine(node, move))
        yield {"failures": tuple(failures)}
    starts = other_defences(node, lines[0] if lines else ())
    for start in islice(starts, MOST_LINES - 1):
        lines.append(best_line(node, *start))
        duals += duals_of(node, lines[-1], len(start))
    yield {"complete": next(others, None) is None and next(starts, None) is None}
