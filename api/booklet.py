"""A collection of puzzles as one page."""

import math
import os
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from functools import partial

from ..formats.setup import Setup
from ..game.errors import HuandokuError
from ..game.message import Message
from ..render import puzzle_words
from ..render.booklet import Exhibit, booklet_page
from ..render.language import Lang, Voice, printable
from ..solver.budget import DEFAULT_SECONDS, Budget, Undecided
from ..solver.portfolio import open_engine
from ..solver.puzzles.node import puzzle_node
from ..solver.puzzles.play_tree import Turn, play_tree
from ..solver.puzzles.puzzle import Puzzle, sound_puzzle
from ..solver.puzzles.solutions import best_line
from ..solver.puzzles.verify import verify
from .parameters import File, voice_for
from .positions import read_setups

_NO_TIME = Message("The time or the memory ran out before its solution was known.")


@dataclass(frozen=True)
class LeftOut:
    """A puzzle that is not in a booklet."""

    #: Its place among those given, from 1, and its `id` if it has one.
    number: int
    id: object
    #: As `verify` gives it, or "error" if it is no puzzle.
    verdict: str
    reason: str
    #: The reason in the booklet's language.
    words: str


@dataclass(frozen=True)
class Booklet:
    """A page that needs no server, and what went into it."""

    html: str
    puzzles: tuple[Puzzle, ...]
    left_out: tuple[LeftOut, ...]
    #: The booklet's numbers for puzzles that can be read but not played on screen: the time ran out.
    print_only: tuple[int, ...] = ()


def booklet(
    puzzles: File | Iterable[Puzzle | Setup | HuandokuError],
    *,
    lang: Lang = "en",
    title: str = "",
    engine: str = "auto",
    seconds: float | None = DEFAULT_SECONDS,
    budget: Budget | None = None,
) -> Booklet:
    """The sound puzzles of a file, or of those given, to solve on screen or to print.

    `seconds` is the time for each, and `budget` that for all.
    """
    voice = voice_for(lang)
    exhibits, left_out, budget = list[Exhibit](), list[LeftOut](), budget or Budget(None)
    source = read_setups(puzzles) if isinstance(puzzles, str | os.PathLike) else puzzles
    for number, given in enumerate(source, 1):
        outcome: Exhibit | tuple[str, str, str]
        try:
            if isinstance(given, HuandokuError):
                raise given
            outcome = _exhibit(given, lang, engine, budget.part(seconds or math.inf))
        except HuandokuError as error:
            outcome = "error", str(error), voice.tell(error.message)
        except (Undecided, MemoryError):
            outcome = "unknown", _NO_TIME.text, voice.tell(_NO_TIME)
        if isinstance(outcome, Exhibit):
            exhibits.append(outcome)
        else:
            left_out.append(LeftOut(number, getattr(given, "id", None), *outcome))
    return Booklet(
        booklet_page(exhibits, title, voice),
        tuple(exhibit.puzzle for exhibit in exhibits),
        tuple(left_out),
        tuple(number for number, exhibit in enumerate(exhibits, 1) if not exhibit.turns),
    )


def _exhibit(
    given: Puzzle | Setup, lang: Lang, engine: str, budget: Budget
) -> Exhibit | tuple[str, str, str]:
    """A sound puzzle with its solution, or else its verdict, and its sentence in English and in `lang`."""
    position = given.position
    setup = given if isinstance(given, Setup) else Setup(position, position)
    question, stated = given.puzzle() if isinstance(given, Setup) else (given.question, given.key)
    with open_engine(engine) as opened:
        node, turns = puzzle_node(position, question, opened, budget), tuple[Turn, ...]()
        report = verify(node, stated, details=False)
        if report.verdict != "sound" or not report.key:
            told = partial(puzzle_words.verdict, position, question, stated, report)
            return report.verdict, told(), told(Voice(lang))
        puzzle, line = sound_puzzle(node, report.key), best_line(node, report.key)
        with suppress(Undecided):
            turns = play_tree(node)
    label, note = ("" if words is None else printable(str(words)) for words in (setup.id, setup.note))
    return Exhibit(puzzle, line, turns, label, note, Voice(lang, setup.names))
