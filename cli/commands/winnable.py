"""`huandoku winnable`: can the player win?"""

from typing import Any

import click

from .. import options
from ..goal_commands import goal_options, run_goal
from ..help import Command


@click.command("winnable", cls=Command)
@options.position_options(*options.QUESTION)
@click.option("--forced", is_flag=True, help="The side is the player alone.")
@goal_options
def command(fewest: bool, **shared: Any) -> None:
    """Can the player win?

    The side is everyone, unless the position or an option names another.

    \b
    Examples:
      huandoku winnable --player 7 --moves "r4c4 r5c5"
      huandoku winnable --players 2 --moves r4c4 --forced --within 4
    """
    run_goal("win", {"forced": "self"}, fewest, shared)
