"""`huandoku rules`: the rule set in words."""

from typing import Any

import click

from ...api.rules import rules_text
from ...formats.writer import rules_keys
from ...game.rules import SETTINGS
from .. import options
from ..help import Command
from ..job import Job
from ..reply import Reply
from ..runner import run


def answer(job: Job) -> Reply:
    """The words, and every setting."""
    rules = job.setup.position.rules
    keys = rules_keys(rules) | {key: getattr(rules, key) for key in SETTINGS}
    sentence, *lines = rules_text(rules, lang=job.options.lang).split("\n")
    return Reply(keys, sentence, lines=lines)


@click.command("rules", cls=Command)
@options.files_argument
@options.rule_options
@options.json_option
def command(**shared: Any) -> None:
    """Print the rule set in words.

    A number in brackets marks our reading of a point that the designer left open. The readings come
    last, each with the setting that changes it. --json gives every setting.

    \b
    Examples:
      huandoku rules --game pasture
      huandoku rules --set shapes=XX/.X --set blocked=r5c5
    """
    run(answer, options.Options.gather(**shared), givens_only=True, verbatim=True)
