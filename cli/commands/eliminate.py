"""`huandoku eliminate`: can the player be put out?"""

from typing import Any

import click

from .. import options
from ..goal_commands import goal_options, run_goal
from ..help import Command


@click.command("eliminate", cls=Command)
@options.position_options(*options.QUESTION)
@click.option("--forced", is_flag=True, help="The side is the other seats.")
@click.option("--unavoidable", is_flag=True, help="The side is no one.")
@goal_options
def command(fewest: bool, **shared: Any) -> None:
    """Can the player be put out?

    The side is everyone, unless the position or an option names another.

    \b
    Example:
      huandoku eliminate --size 4 --player 3 --forced --within 4
    """
    run_goal("eliminated", {"forced": "others", "unavoidable": "nobody"}, fewest, shared)
