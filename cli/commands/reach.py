"""`huandoku reach`: can the side bring a condition about?"""

from collections.abc import Sequence
from functools import partial, reduce
from typing import Any

import click

from ...api.evidence import Reason, explain, term_values
from ...api.questions import Answer, ask
from ...formats.writer import question_keys
from ...game.message import N_
from ...game.position import Position
from ...game.reach import Reach
from ...render import phrases, reach_words
from .. import options, progress
from ..goal_commands import write_evidence, write_export
from ..help import Command
from ..job import Job
from ..reply import Reply
from ..runner import run


def answer(job: Job, *, fewest: bool) -> Reply:
    """Decide the question, and write the files that were asked for."""
    position, question, engine = job.setup.position, job.setup.reach(), job.options.engine
    job.progress = partial(progress.describe, job.budget, N_("ruled out within {turns:# ply|# plies}"))
    write_export(job, question)
    found = ask(position, question, fewest=fewest, engine=engine, budget=job.budget)
    write_evidence(job, question, found, engine, fewest=fewest)
    reasons: Sequence[Reason] | None = None
    if job.options.why:
        reasons = explain(position, question, found, engine=engine, budget=job.budget)
    values = term_values(position, question, found.variation)
    reply = Reply(
        _keys(question, found, values, fewest),
        reach_words.answer(position, question, found, job.voice, fewest=fewest),
        position,
        reasons=reasons,
        variation=found.variation,
        counted=values,
    )
    if found.variation:
        reply.origin, reply.position = position, reduce(Position.after, found.variation, position)
        moves = phrases.variation_lines(position, found.variation, job.voice)
        reply.lines = [job.voice.say("The board shows where these moves lead."), *moves]
    return reply


def _keys(question: Reach, found: Answer, values: Sequence[Reason], fewest: bool) -> dict[str, Any]:
    keys: dict[str, Any] = {"verdict": found.verdict, "variation": None}
    if found.verdict == "yes":
        keys["variation"] = [move.text for move in found.variation]
        keys["values"] = {each.arguments["term"]: each.arguments["value"] for each in values}
    if fewest:
        keys["fewest"] = found.fewest
    if found.verdict == "unknown" or (fewest and found.verdict == "yes" and found.fewest is None):
        keys |= {"ruled_out": found.ruled_out, "proved": reach_words.proved(found.ruled_out)}
    return keys | question_keys(question) | {"engine": found.engine}


@click.command("reach", cls=Command)
@options.position_options(
    "player", "side", "where", "always", depth=N_("The most plies [default: no limit].")
)
@click.option("--fewest", is_flag=True, help="Find a way that takes the fewest plies.")
@options.proof_option
@options.drat_option
@options.export_option
@options.analysis_options
def command(fewest: bool, **shared: Any) -> None:
    """Can the side bring a condition about?

    The side is everyone, unless the position or an option names another. A condition is made of pieces,
    open, threats, stuck, won, doomed, revived, gone, turn and over, with numbers, +, -, comparisons, and,
    or and not. The first three count cells, and take suit=, row=, column=, box= and cell=.

    \b
    Examples:
      huandoku reach --where "won(7)" --always "pieces(3, row=5) == 0" --fewest
      huandoku reach --size 4 --where "stuck(4)" --side 1,2,3 --depth 12 --why
    """
    run(partial(answer, fewest=fewest), options.Options.gather(**shared))
