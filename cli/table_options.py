"""What `simulate` and `compare` share: the options for their games, and the workers that play them."""

from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from dataclasses import fields, replace
from typing import Any

import click

from ..api.files import save
from ..api.pools import Pool
from ..api.simulations import Table
from ..game.errors import HuandokuError
from ..game.message import Message
from . import options, process
from .console import complain, notify
from .options import Callback
from .play.seat_options import max_plies_option


def games_option(default: int | None, help: str) -> Callable[[Callback], Callback]:
    """--games."""
    return click.option(
        "--games",
        type=click.IntRange(1, 10**9),
        default=default,
        show_default=True,
        metavar="N",
        help=help,
    )


table_options = options.together(
    click.option(
        "--playouts",
        type=click.IntRange(1, 10**9),
        metavar="N",
        help="A strong seat's work for each move [default: by the rules, up to 4,000].",
    ),
    click.option(
        "--seed",
        type=int,
        default=0,
        show_default=True,
        metavar="N",
        help="The same seed gives the same games.",
    ),
    max_plies_option(help="Stop a game, unfinished, at this length."),
    click.option(
        "--time-limit",
        type=options.Amount(),
        default=0,
        metavar="SECONDS",
        help="For each position or rule set: count only the games played by then.",
    ),
    options.memory_option,
    options.json_option,
    options.jobs_option,
    options.scheduler_option,
)


def take_table(given: dict[str, Any]) -> Table:
    """Take the options for the games out of a command's arguments."""
    return Table(**{option.name: given.pop(option.name) for option in fields(Table)})


def open_table(given: options.Options) -> AbstractContextManager[Pool | None]:
    """The workers of --jobs or --scheduler. Without them the games are played on this process's threads."""
    if given.jobs == 1 and given.scheduler is None:
        return nullcontext()
    from .batch.workers import open_pool

    return open_pool(replace(given, wanted={}))  # the files are written here, not by them


def write_beside(path: str, text: Callable[[], str]) -> str:
    """Write a file beside an answer that is printed already. The verdict is "error" if that fails.

    After Ctrl-C the file is left as it is, since part of a report must not replace a whole one.
    """
    if process.interrupted.is_set():
        notify(Message("Interrupted, so {path} was not written.", path=path))
        return "unknown"
    try:
        save(path, text())
    except HuandokuError as error:
        complain(error.message)
        return "error"
    notify(Message("Wrote {files:and}.", files=[path]))
    return "done"
