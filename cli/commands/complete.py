"""`huandoku complete`: the ways to fill the board."""

from dataclasses import replace
from functools import partial
from typing import Any

import click

from ...api.questions import complete
from ...formats.writer import board_rows, position_keys
from ...render import sentences
from ...render.setting_words import key_lines
from .. import options
from ..help import Command
from ..job import Job
from ..reply import Reply
from ..runner import run


def answer(job: Job, *, limit: int) -> Reply:
    """Count the completions, and show one."""
    position = job.setup.position
    found = complete(position, limit=limit, engine=job.options.engine, budget=job.budget)
    rows = board_rows(found.board) if found.board else None
    keys: dict[str, Any] = {
        "verdict": found.verdict,
        "count": found.count,
        "board": rows,
        "engine": found.engine,
    }
    if found.verdict == "unknown":
        keys["proved"] = sentences.completions_so_far(found)
    # A bare grid, without the turn, statuses and wins that a board shows.
    shown = replace(found.board or position, winner=None)
    return Reply(
        keys,
        sentences.completions(found, limit, job.voice),
        lines=[line for line in key_lines(position_keys(shown), job.voice) if ":" not in line],
        origin=shown,
        reasons=found.reasons if found.reasons or job.options.why else None,
    )


@click.command("complete", cls=Command)
@options.position_options()
@click.option(
    "--limit",
    type=click.IntRange(min=0),
    default=2,
    metavar="N",
    help="Stop counting here; 0 counts all [default: 2].",
)
@options.analysis_options
def command(limit: int, **shared: Any) -> None:
    """Fill the board, and count the ways.

    Turns, statuses and wins are ignored. With nine seats of simple, this is Sudoku.

    \b
    Example:
      huandoku complete --size 4 --limit 0
    """
    run(partial(answer, limit=limit), options.Options.gather(**shared), givens_only=True)
