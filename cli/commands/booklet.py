"""`huandoku booklet`: the puzzles of a file as one page."""

import json
from typing import Any

import click

from ...api.booklet import booklet
from ...api.files import save
from ...api.limits import Budget
from ...game.errors import Refused
from ...game.message import Message
from .. import options
from ..console import notify, write
from ..files import check_targets
from ..help import Command
from ..inputs import Inputs
from ..language import voice
from ..progress import status
from ..status import exit_status


@click.command("booklet", cls=Command)
@options.position_options(*options.QUESTION)
@options.goal_option
@options.file_option("--html", help="The page to write.")
@click.option("--title", default="", metavar="TEXT", help="The booklet's heading.")
@options.engine_option
@options.time_limit_option(help="For each puzzle; 0 for none [default: {default:g}].")
@options.memory_option
@options.json_option
def command(title: str, **shared: Any) -> None:
    """Bind puzzles into one page, to solve on screen or to print.

    The page needs no server. Puzzles that are not sound are named here, and left out of it.

    \b
    Example:
      huandoku booklet examples/puzzles/simple.jsonl --html book.html
    """
    given = options.Options.gather(**shared)
    if "html" not in given.wanted:
        raise Refused("booklet needs --html FILE, the page to write.")
    check_targets(given)
    inputs, budget = Inputs(given), Budget(None, given.memory, on_notice=notify)
    with status(lambda: voice().say("Working out puzzle {number}", number=inputs.entries_read)):
        how: dict[str, Any] = {"engine": given.engine, "seconds": given.time_limit, "budget": budget}
        made = booklet(inputs.setups(), lang=given.lang, title=title, **how)
    for it in made.left_out:
        name = it.number if it.id is None else f"{it.number} ({it.id})"
        notify(Message("Left out the input's puzzle {name}: {reason}", name=name, reason=it.words))
    for number in made.print_only:
        notify(
            Message(
                "The booklet's puzzle {number} cannot be played on screen: the time ran out for its moves.",
                number=number,
            )
        )
    path = given.wanted["html"]
    if made.puzzles:
        save(path, made.html)
    if given.as_json:
        left_out = [
            {key: getattr(it, key) for key in ("number", "id", "verdict", "reason")} for it in made.left_out
        ]
        keys = {"puzzles": len(made.puzzles), "left_out": left_out, "print_only": made.print_only}
        write(json.dumps(keys | {"files": [path] if made.puzzles else []}, default=str))
    elif made.puzzles:
        write(
            voice().say(
                "Wrote {path}, with {kept:,} of {count:# puzzle|# puzzles}.",
                path=path,
                kept=len(made.puzzles),
                count=inputs.entries_read,
            )
        )
    else:
        write(voice().say("No page was written: there is no sound puzzle for it."))
    raise click.exceptions.Exit(exit_status(it.verdict for it in made.left_out))
