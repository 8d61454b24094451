"""`huandoku show`: the position, in a form that reads back."""

from typing import Any

import click

from ...formats.keys import CONDITION_KEYS
from ...formats.writer import setup_keys
from ...render.setting_words import key_lines
from .. import options
from ..help import Command
from ..job import Job
from ..reply import Reply
from ..runner import run


def answer(job: Job) -> Reply:
    """The position as a file holds it or, for a terminal, its board and then its other keys."""
    keys = setup_keys(job.setup)
    if not job.options.to_terminal:
        lines = () if job.options.as_json else key_lines(keys, job.voice, job.options.output_encoding)
        return Reply(keys, lines=lines, origin=job.setup.position)
    headers = key_lines({key: value for key, value in keys.items() if key != "board"}, job.voice)
    return Reply(keys, "", job.setup.position, headers, show_legal=True)


@click.command("show", cls=Command)
@options.position_options(*options.QUESTION, "depth", *CONDITION_KEYS)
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
