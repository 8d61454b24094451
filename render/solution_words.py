"""A puzzle's solution in detail, as `verify` prints it."""

from collections.abc import Iterable, Iterator, Sequence

from ..game.message import N_, Message
from ..game.moves import Move
from ..game.position import Position
from ..game.question import Question
from ..solver.puzzles.aims import aimed_moves
from ..solver.puzzles.node import Variation
from ..solver.puzzles.puzzle import Puzzle
from ..solver.puzzles.tries import Failure
from ..solver.puzzles.verify import Report
from . import phrases
from .language import Voice
from .puzzle_words import either, point, term, why_it_fails

#: How many tries a person is shown, and how many lines and duals. The JSON has them all.
MOST_TRIES, MOST_LINES = 8, 3


def detail_lines(
    position: Position, question: Question, stated: Move | None, report: Report, voice: Voice
) -> Iterator[str]:
    """The key, its point, the grade and the themes, then the lines, the duals and the tries."""

    def plies(line: Iterable[Move]) -> str:
        return " ".join(phrases.plies(position, line, voice))

    if report.key and report.threat:
        yield voice.say(
            "Key: {move}, which threatens {threat}", move=report.key, threat=either(report.threat, voice)
        )
    elif report.key:
        yield voice.say("Key: {move}", move=report.key)
    if report.point:
        yield voice.say("Point: {point}", point=point(report.point, voice))
    if report.cooks:
        yield from phrases.wrapped(voice.say("Cooks:"), map(voice.word, report.cooks))
    if report.difficulty:
        yield voice.say("Difficulty: {grade}", grade=term(report.difficulty, voice))
    if report.themes:
        # In English they are written as --theme takes them.
        themes = report.themes if voice.lang == "en" else [term(theme, voice) for theme in report.themes]
        yield voice.say("Themes: {themes:commas}", themes=themes)
    if report.shorter:
        yield from _section(N_("Shorter:"), [plies(report.shorter)], 1, voice)
    shown = [plies(line) for line in distinct_lines(position, question, report.lines)[:MOST_LINES]]
    yield from _section(N_("Lines:"), shown, len(report.lines), voice)
    duals = [
        voice.say(
            "after {line}: {moves}", line=" ".join(map(voice.word, it.after)), moves=either(it.moves, voice)
        )
        for it in report.duals
    ]
    yield from _section(N_("Duals:"), duals[:MOST_LINES], len(duals), voice)
    if stated and not position.is_legal(stated):
        yield voice.say("The stated key, {move}, is not a legal move.", move=stated)
    if report.failures and report.failures[0].move == stated:
        subject = Message("The stated key, {move},", move=stated)
        yield voice.sentence(voice.tell(why_it_fails(report.failures[0], subject)))
    tries = sorted(report.tries, key=lambda found: (found.move != stated, not found.only))
    shown = [_try(position, found, voice) for found in tries[:MOST_TRIES]]
    yield from _section(N_("Tries, each with its refutation:"), shown, len(tries), voice)
    if not report.complete:
        yield voice.say("There may be more lines, duals and tries than these.")


def changes(repair: Puzzle, voice: Voice) -> str:
    """What a repair changes."""
    return voice.statements(repair.messages)


def with_repair(verdict: str, repairs: Sequence[Puzzle], voice: Voice) -> str:
    """A verdict's sentence, and the nearest repair after it."""
    if not repairs:
        return voice.say("{verdict} Repair: none was found.", verdict=verdict)
    return voice.say("{verdict} Repair: {changes}.", verdict=verdict, changes=changes(repairs[0], voice))


def _try(position: Position, found: Failure, voice: Voice) -> str:
    if position.rules.players > 2:
        stops = " ".join(f"[{seat}] {voice.word(move)}" for seat, move in found.stops)
    else:
        stops = " ".join(voice.word(move) for _, move in found.stops)
    if found.only:
        line = voice.say("{move}? only {stops}!", move=found.move, stops=stops)
    else:
        line = f"{voice.word(found.move)}? {stops}!"
    if found.threat:
        return voice.say("{line} (threat {threat})", line=line, threat=either(found.threat, voice))
    return voice.say("{line} (any other reply loses)", line=line) if found.only else line


def distinct_lines(position: Position, question: Question, lines: Iterable[Variation]) -> list[Variation]:
    """The first line for each way in which the side goes for the goal."""
    ways: dict[Variation, Variation] = {}
    for line in lines:
        ways.setdefault(tuple(aimed_moves(position, question, line)), line)
    return list(ways.values())


def _section(heading: str, shown: list[str], total: int, voice: Voice) -> Iterator[str]:
    if shown:
        yield voice.say(heading)
        yield from (f"  {item}" for item in shown)
    if total > len(shown):
        yield "  " + voice.say("and {count} more, which --json lists", count=total - len(shown))
