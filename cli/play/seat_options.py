"""The options that `play` and `simulate` share."""

from collections.abc import Callable

import click

from ...api.seats import DEFAULT_MAX_PLIES, STRENGTHS
from ..help import Option
from ..options import Callback


def strength_option(default: str) -> Callable[[Callback], Callback]:
    """--strength."""
    return click.option(
        "--strength",
        default=default,
        show_default=True,
        metavar="NAMES",
        shell_complete=lambda _ctx, _param, typed: [name for name in STRENGTHS if name.startswith(typed)],
        cls=Option,
        help="The computer seats: {names:commas}; or a list from seat 1, whose last serves for the rest.",
        arguments={"names": STRENGTHS},
    )


def max_plies_option(help: str) -> Callable[[Callback], Callback]:
    """--max-plies."""
    return click.option(
        "--max-plies",
        type=click.IntRange(0),
        default=DEFAULT_MAX_PLIES,
        show_default=True,
        metavar="N",
        help=help,
    )
