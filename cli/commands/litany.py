"""`huandoku litany`: the designer's questions."""

import json

import click

from ...game.litany import OPERATOR_SETS, PAIRS, litany
from .. import options
from ..console import write
from ..help import Command


@click.command(
    "litany",
    cls=Command,
    epilog="\b\nThe designer's pairs:\n  {pairs}\nand operator sets:\n  {operators}",
    arguments={"pairs": "  ".join(PAIRS), "operators": "\n  ".join(OPERATOR_SETS)},
)
@click.option("--pair", default=PAIRS[0], show_default=True, metavar="WORDS", help="Two opposites.")
@click.option(
    "--operators", default=OPERATOR_SETS[0], show_default=True, metavar="WORDS", help="The operators."
)
@options.json_option
def command(pair: str, operators: str, as_json: bool) -> None:
    """Print the designer's questions: eight for each operator.

    Hyphens, commas or spaces separate the words.

    \b
    Example:
      huandoku litany --pair 生-死 --operators 真-假-多-少-强-弱-内-外
    """
    questions = litany(pair, operators)
    write(*([json.dumps({"questions": questions})] if as_json else questions))
