"""`huandoku check-proof`: does a certificate hold?"""

from typing import Any

import click

from ...api.evidence import check_proof
from ...formats.entry import Entry
from ...formats.writer import position_keys, question_keys
from ...render import sentences
from .. import options
from ..help import Command
from ..inputs import name_of, opened
from ..job import Job
from ..reply import Reply
from ..runner import run


def answer(job: Job) -> Reply:
    """Check one file, and say what it proves."""
    with opened(job.options.files[job.number - 1]) as stream:
        found = check_proof(stream, budget=job.budget)
    keys: dict[str, Any] = {"verdict": found.verdict, "faults": list(found.faults)}
    if found.verdict == "yes" and found.position:
        keys["position"] = position_keys(found.position)
        keys["claims"] = [
            question_keys(claim.question) | {"verdict": claim.verdict} for claim in found.claims
        ]
    sentence, *lines = sentences.proof(found, job.voice)
    return Reply(keys, sentence, found.position if found.verdict == "yes" else None, lines)


@click.command("check-proof", cls=Command)
@click.argument("files", metavar="FILE...", nargs=-1, required=True, type=click.Path(readable=False))
@options.time_limit_option(help="For each proof; 0 for none [default: {default:g}].")
@options.memory_option
@options.json_option
def command(**shared: Any) -> None:
    """Does a file written by --proof hold?

    The answer is yes if it does, whichever answer it proves.

    \b
    Example:
      huandoku winnable --size 4 --players 2 --forced --proof no.proof
      huandoku check-proof no.proof
    """
    given = options.Options.gather(**shared)
    run(answer, given, instead=[Entry(name_of(path)) for path in given.files])
