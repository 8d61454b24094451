"""`huandoku analyse`: every move, best first."""

from functools import partial
from typing import Any

import click

from ...api.review import ANALYSIS_PLAYOUTS, ANALYSIS_SECONDS, analyse
from ...render import ranking
from ...render.ranking_picture import ranking_html, ranking_svg
from .. import options
from ..help import Command, Option
from ..job import Job
from ..reply import Reply
from ..runner import run


def answer(is_timed: bool, job: Job, *, seed: int, playouts: int | None) -> Reply:
    """Rank the moves, and draw them if a picture was asked for."""
    position, voice = job.setup.position, job.voice
    found = analyse(
        position,
        seed=seed,
        playouts=playouts,
        engine=job.options.engine,
        budget=job.budget,
        overtime=not is_timed,
    )
    lines = list(ranking.ranking_lines(found, voice, why=job.options.why))
    if found.verdict == "unknown":
        lines.append(voice.say("A longer --time-limit may decide more."))
    pictures = {
        "svg": partial(ranking_svg, found, voice, why=job.options.why),
        "html": partial(ranking_html, found, voice),
    }
    keys = found.to_json(why=job.options.why)
    return Reply(keys, ranking.headline(found, voice), position, lines, pictures=pictures)


@click.command("analyse", cls=Command)
@options.position_options()
@click.option("--seed", type=int, default=0, metavar="N", help="Fix the playouts' random choices.")
@click.option(
    "--playouts",
    type=click.IntRange(1, 10**9),
    metavar="N",
    cls=Option,
    help="For the chances, which a --seed repeats unless --time-limit stops them [default: up to {most:,}].",
    arguments={"most": ANALYSIS_PLAYOUTS},
)
@options.engine_option
@options.why_option
@options.picture_options
@options.time_limit_option(
    help="For each position; 0 for none [default: about {default:g}].", default=ANALYSIS_SECONDS
)
@options.memory_option
@options.batch_options
def command(seed: int, playouts: int | None, **shared: Any) -> None:
    """Rank every move of the seat to move.

    Each has its exact value, whether the mover can still win after it, and the mover's estimated chance.
    --why says what each does: its lines, threats, blocks and room.

    \b
    Example:
      huandoku analyse examples/game.txt --ply 12 --svg moves.svg
    """
    is_timed = shared["time_limit"] is not None
    if not is_timed:
        shared["time_limit"] = ANALYSIS_SECONDS
    # A keyword would become part of the question, and a results file may be resumed under any time limit.
    run(partial(answer, is_timed, seed=seed, playouts=playouts), options.Options.gather(**shared))
