"""`huandoku check`: is the position legal, and can a game arrive at it?"""

from functools import partial
from typing import Any

import click

from ...api.evidence import Reason
from ...api.legality import check
from ...api.questions import Answer
from ...game.errors import Illegal
from ...game.message import Message
from ...game.position import Position
from ...render import phrases, sentences
from ...render.language import Voice
from .. import options
from ..help import Command
from ..job import Job
from ..reply import Reply
from ..runner import run


def answer(job: Job, *, reachable: bool) -> Reply:
    """Name the faults, or look for a game from the empty board."""
    try:
        setup = job.setup
    except Illegal as error:
        return _illegal(error.messages, job.options.why, job.voice)
    found = check(setup, reachable=reachable, engine=job.options.engine, budget=job.budget)
    if found.reachable:
        return _reached(setup.position, found.reachable, job.options.why, job.voice)
    return Reply(
        {"verdict": "yes", "faults": []},
        sentences.legality((), bool(setup.record), job.voice),
        setup.position,
    )


def _illegal(faults: tuple[Message, ...], why: bool, voice: Voice) -> Reply:
    return Reply(
        {"verdict": "no", "faults": list(faults)},
        sentences.legality(faults, False, voice),
        lines=sentences.bulleted(map(voice.tell, faults)) if len(faults) > 1 and not why else (),
        reasons=[_as_reason(fault) for fault in faults] if why else None,
    )


def _as_reason(fault: Message) -> Reason:
    return fault if isinstance(fault, Reason) else Reason(fault.kind, **fault.arguments)


def _reached(position: Position, found: Answer, why: bool, voice: Voice) -> Reply:
    empty = Position.start(position.rules)
    variation = [move.text for move in found.variation] if found.verdict == "yes" else None
    keys = {"verdict": found.verdict, "faults": [], "variation": variation, "engine": found.engine}
    if found.verdict == "unknown":
        keys["proved"] = "the position is legal"
    return Reply(
        keys,
        voice.say(sentences.REACHED[found.verdict]),
        position,
        phrases.variation_lines(empty, found.variation, voice),
        reasons=found.reasons if why else None,
        variation=found.variation,
        origin=empty if found.variation else None,
    )


@click.command("check", cls=Command)
@options.position_options()
@click.option("--reachable", is_flag=True, help="Also look for a game that arrives at the position.")
@options.analysis_options
def command(reachable: bool, **shared: Any) -> None:
    """Is the position legal, and each move of its record?

    \b
    Example:
      huandoku check --players 2 --moves "r1c1 r5c5 r1c9"
    """
    run(partial(answer, reachable=reachable), options.Options.gather(**shared))
