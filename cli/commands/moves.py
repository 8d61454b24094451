"""`huandoku moves`: every legal move."""

from typing import Any

import click

from ...api.moves import closed_cells, legal_moves
from ...render import phrases, sentences
from .. import options
from ..help import Command
from ..job import Job
from ..reply import Reply
from ..runner import run


def answer(job: Job) -> Reply:
    """List the legal moves and, with --why, what closes the other cells."""
    position, engine = job.setup.position, job.options.engine
    moves = legal_moves(position, engine=engine, budget=job.budget)
    keys = {
        "count": len(moves),
        "moves": [move.text for move in moves],
        "over": not moves,
        "winner": position.winner,
    }
    keys["engine"] = "rules" if engine == "auto" else engine
    lines: list[str] = []
    if moves and not job.options.as_json:
        lines = phrases.wrapped(job.voice.say("Moves:"), moves, job.voice)
    return Reply(
        keys,
        sentences.legal_moves(position, len(moves), job.voice),
        position,
        lines,
        reasons=closed_cells(position) if job.options.why else None,
        show_legal=True,
    )


@click.command("moves", cls=Command)
@options.position_options()
@options.analysis_options
def command(**shared: Any) -> None:
    """List every legal move.

    With --why, name the pieces that close each other empty cell.

    \b
    Example:
      huandoku moves --size 4 --players 2 --moves "r1c1 r2c2" --why
    """
    run(answer, options.Options.gather(**shared))
