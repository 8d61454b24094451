"""`huandoku verify`: is the puzzle sound?"""

from collections.abc import Iterable, Iterator
from functools import partial
from typing import Any

import click

from ...api import puzzles
from ...api.parameters import using
from ...api.puzzles import Failure, Puzzle, Report
from ...game.message import Message
from ...game.moves import Move
from ...render import puzzle_words as words
from ...render import solution_words
from ...render.setting_words import key_lines
from .. import options
from ..help import Command
from ..job import Job
from ..reply import Reply
from ..runner import run


def answer(job: Job, *, brief: bool, repair: bool) -> Reply:
    """The verdict and the keys, then the solution, then the repairs."""
    position, voice = job.setup.position, job.voice
    question, stated = job.setup.puzzle()
    reasons = repairs = None
    with using(job.options.engine) as engine:
        given: dict[str, Any] = {"engine": engine, "budget": job.budget}
        report = puzzles.verify(position, question, stated, details=job.options.why or not brief, **given)
        if job.options.why:
            with job.extras.attempt("why"):
                reasons = puzzles.explain_puzzle(position, question, report, **given)
        if repair and report.verdict != "unknown":
            with job.extras.attempt("repair"):
                repairs = puzzles.repair(position, question, stated, **given)
    keys: dict[str, Any] = {"verdict": report.verdict, "keys": _texts(report.keys)}
    keys["difficulty"] = report.difficulty
    sentence, lines = words.verdict(position, question, stated, report, voice), list[str]()
    if report.verdict == "unknown":
        keys["proved"] = (
            Message("at least {count:# key|# keys}", count=len(report.keys)) if report.keys else "nothing yet"
        )
    elif not brief:
        keys |= _detail_keys(report)
        lines += solution_words.detail_lines(position, question, stated, report, voice)
    if repairs is not None:
        names = {"names": list(job.setup.names)} if job.setup.names else {}
        keys["repairs"] = [names | puzzles.puzzle_keys(puzzle) for puzzle in repairs]
        if report.verdict != "sound" and brief:
            sentence = solution_words.with_repair(sentence, repairs, voice)
        elif report.verdict != "sound":
            lines += _repair_lines(repairs, job)
    return Reply(
        keys | {"engine": report.engine},
        sentence,
        None if brief else position,
        lines,
        reasons=reasons,
        variation=report.lines[0] if report.lines else (),
        origin=position if brief else None,
    )


def _texts(moves: Iterable[Move] | None) -> list[str] | None:
    return None if moves is None else [move.text for move in moves]


def _detail_keys(report: Report) -> dict[str, Any]:
    def try_keys(found: Failure) -> dict[str, Any]:
        lines = {"threat": _texts(found.threat), "refutation": _texts(found.refutation)}
        return {"move": found.move.text} | lines | {"only": found.only}

    return {
        "point": words.point(report.point) if report.point else None,
        "themes": None if report.themes is None else list(report.themes),
        "threat": _texts(report.threat),
        "cooks": _texts(report.cooks),
        "lines": [_texts(line) for line in report.lines],
        "duals": [{"after": _texts(dual.after), "moves": _texts(dual.moves)} for dual in report.duals],
        "shorter": _texts(report.shorter or None),
        "tries": list(map(try_keys, report.tries)),
        "complete": report.complete,
    }


def _repair_lines(repairs: tuple[Puzzle, ...], job: Job) -> Iterator[str]:
    """Each as a diagram that `verify` reads."""
    if not repairs:
        yield job.voice.say("No sound puzzle was found within a few changes of it.")
    for number, puzzle in enumerate(repairs, 1):
        keys = puzzles.puzzle_keys(puzzle)
        del keys["changes"]
        heading = job.voice.say(
            "Repair {number}: {changes}.", number=number, changes=solution_words.changes(puzzle, job.voice)
        )
        yield from ("", f"# {heading}", *key_lines(keys, job.voice, job.options.output_encoding))


@click.command("verify", cls=Command)
@options.position_options(*options.QUESTION)
@options.goal_option
@click.option("--brief", is_flag=True, help="One line a puzzle: the verdict and the keys.")
@click.option("--repair", is_flag=True, help="Offer the nearest sound puzzles to one that is not.")
@options.analysis_options
def command(brief: bool, repair: bool, **shared: Any) -> None:
    """Is the puzzle sound?

    It is if one first move alone meets the goal within the bound, none does it sooner, and that move
    is the stated key, if there is one. The report has its point, difficulty, themes, lines, duals and tries.

    \b
    Example:
      huandoku verify --size 6 --players 2 --moves "r2c2 r1c6 r3c3 r6c1" --within 1
    """
    run(partial(answer, brief=brief, repair=repair), options.Options.gather(**shared))
