"""`huandoku simulate`: statistics of games between computer seats."""

import json
from collections.abc import Iterator
from contextlib import nullcontext
from functools import partial
from typing import Any

import click

from ...api.pools import Pool
from ...api.records import RecordFile
from ...api.simulations import DEFAULT_GAMES, Series, prepare
from ...formats.setup import Setup
from ...game.errors import HuandokuError
from ...game.message import Message
from ...render.language import Voice
from ...render.simulation_words import lines, sentence
from .. import options, process
from ..console import complain, notify, write
from ..files import check_targets, numbered
from ..help import Command
from ..inputs import Inputs, read_setup
from ..language import voice
from ..play.seat_options import strength_option
from ..progress import status
from ..status import exit_status
from ..table_options import games_option, open_table, table_options, take_table, write_beside


@click.command("simulate", cls=Command)
@options.position_options()
@games_option(DEFAULT_GAMES, help="How many.")
@strength_option("random")
@table_options
@options.file_option("--svg", help="Write a chart.")
@options.file_option("--records", help="Save the games, as JSON Lines that review reads.")
def command(**shared: Any) -> None:
    """Play games between computer seats, and count what happens.

    It uses every core. Ctrl-C reports the games played so far.

    \b
    Example:
      huandoku simulate --game suits --games 500 --set revival=never --svg wins.svg
    """
    table, given = take_table(shared), options.Options.gather(**shared)
    verdicts: set[str] = set()
    records = None if given.records is None else RecordFile(given.records)
    if records:
        check_targets(given)
    with open_table(given) as pool, records or nullcontext():
        for number, entry in enumerate(Inputs(given), 1):
            try:
                check_targets(given, number)
                setup = read_setup(entry, given)
                series = table.series(setup.position)
                _play(series, setup, given, pool, records)
                verdicts.update(_report(series, setup, given, number))
            except HuandokuError as error:
                message = entry.located(error)
                if given.as_json:
                    write(json.dumps(given.id_keys(entry) | {"error": message.text}))
                complain(message)
                verdicts.add("error")
            if process.interrupted.is_set():
                break
    if records and records.games:
        notify(Message("Saved {count:# game|# games} in {path}.", count=records.games, path=records.path))
    click.get_current_context().exit(exit_status(verdicts))


def _play(
    series: Series, setup: Setup, given: options.Options, pool: Pool | None, records: RecordFile | None
) -> None:
    budget = given.budget()
    prepare(series, budget)  # while Ctrl-C still ends the process
    with process.on_interrupt(budget.cancel), status(partial(_how_far, series)):
        if records:
            records.play(series, setup, budget, pool)
        else:
            series.play(budget, pool)


def _how_far(series: Series) -> str:
    return voice().say("{played:,} of {asked:,} games", played=series.played, asked=series.asked)


def _report(series: Series, setup: Setup, given: options.Options, number: int) -> Iterator[str]:
    """Print and draw the nth position's report, and yield the verdicts."""
    named = Voice(given.lang, setup.names)
    caption = sentence(series, named) if setup.id is None else f"{setup.id}: {sentence(series, named)}"
    if given.as_json:
        write(json.dumps(({} if setup.id is None else {"id": setup.id}) | series.to_json()))
    else:
        if number > 1:
            write("")
        write(caption, *lines(series, named))
    yield series.verdict
    if "svg" in given.wanted and series.statistics.games:
        from ...render.chart import chart

        path = numbered(given.wanted["svg"], number)
        yield write_beside(path, lambda: chart(setup.position.rules, series.statistics, caption, named))
