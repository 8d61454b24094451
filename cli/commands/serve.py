"""`huandoku serve`: the analysis board."""

import threading
import webbrowser
from dataclasses import replace
from itertools import chain, islice
from typing import Any

import click

from ...api.limits import Budget
from ...formats.setup import Setup
from ...game.errors import HuandokuError, Unreadable
from ...game.message import Message
from .. import options
from ..console import notify, write
from ..help import Command
from ..inputs import Inputs
from ..language import voice

#: A browser keeps its games for each port, so the usual one must not change.
PORT = 8729


@click.command("serve", cls=Command)
@options.position_options(*options.QUESTION)
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    default=PORT,
    show_default=True,
    metavar="N",
    help="The port; 0 for any free one.",
)
@click.option("--no-open", is_flag=True, help="Start no browser.")
@options.time_limit_option(
    help="For a question, a puzzle or Think longer; 0 for none [default: {default:g}]."
)
@options.memory_option
def command(port: int, no_open: bool, **shared: Any) -> None:
    """Open the analysis board in a browser.

    Play, analyse, ask, review and set up, in English or Chinese. Only this machine can reach it.

    \b
    Example:
      huandoku serve examples/crowded.txt
    """
    from ...web import app, server, transfers

    given = options.Options.gather(**shared)
    setups = Inputs(given).setups(mendable=True)
    if given.ply is not None:  # the side lines may leave from moves that are cut off
        setups = (replace(s, side_lines=None) if isinstance(s, Setup) else s for s in setups)
    first = list(islice(setups, 1))
    start = transfers.games(chain(first, setups), Budget(None))
    if not any("keys" in game or "draft" in game for game in start["games"]):
        if first and isinstance(first[0], HuandokuError):
            raise first[0]
        raise Unreadable("the file holds no position")
    is_named = bool(given.files or given.defaults or given.overrides or given.moves)
    board = app.board_app(
        start, given=is_named, seconds=given.time_limit, memory_mb=given.memory, lang=given.lang
    )
    with server.listen(port) as listening:
        address = server.address(listening)
        write(voice().say("The board is at {address}", address=address))
        notify(Message("Ctrl-C stops the server. The browser keeps the games."))
        if not no_open:
            threading.Thread(target=webbrowser.open, args=(address,), daemon=True).start()
        server.server(board).run([listening])
