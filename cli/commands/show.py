"""`huandoku show`: the position, in a form that reads back."""

from typing import Any

import click

from ...game.formats.writer import setup_keys, setup_text
from .. import options, words
from ..job import Job, Reply
from ..runner import run


def answer(job: Job) -> Reply:
    """The position and its keys."""
    setup = job.setup
    return Reply(
        setup_keys(setup),
        words.state_of_play(setup.position),
        setup.position,
        () if job.options.as_json else setup_text(setup).splitlines(),
        last_move=job.last_move,
        show_legal=True,
        verbatim=True,
    )


@click.command("show")
@options.position_options
@options.question_options
@options.depth_option
@options.picture_options
@options.answer_options
def command(**shared: Any) -> None:
    """Show the position.

    In a file or a pipe, and with --json, it reads back as the same position.

    \b
    Example:
      huandoku show --game suits --size 6 --moves "r1c1:rock r2c4:paper" > game.txt
    """
    run(answer, options.Options.gather(**shared), verbatim=True)
