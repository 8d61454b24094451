"""`huandoku perft`: the number of move sequences of one length."""

import sys
from typing import Any

import click

from ...api.moves import perft
from ...api.parameters import using
from ...game.errors import Unreadable
from ...game.message import N_
from ...render import sentences
from .. import options
from ..help import Command
from ..job import Job
from ..reply import Reply
from ..runner import run


def answer(job: Job) -> Reply:
    """Count the sequences."""
    position, depth = job.setup.position, job.setup.depth
    if depth is None:
        raise Unreadable("perft needs a depth: give --depth, or the key depth")
    with using(job.options.engine) as engine:
        count = perft(position, depth, engine=engine, budget=job.budget)
    if count.bit_length() > 4096:
        sys.set_int_max_str_digits(0)  # or Python would refuse to print the longest
    keys = {"count": count, "engine": engine.decided_by}
    return Reply(keys, sentences.sequences(count, depth, job.voice), position)


@click.command("perft", cls=Command)
@options.position_options(depth=N_("The plies in each sequence."))
@options.engine_option
@options.picture_options
@options.answer_options
def command(**shared: Any) -> None:
    """Count the move sequences of exactly --depth plies.

    \b
    Example:
      huandoku perft --game mnk --size 3 --depth 9
    """
    run(answer, options.Options.gather(**shared))
