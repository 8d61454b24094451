"""`huandoku compare`: rule sets side by side."""

import json
from collections.abc import Iterator, Sequence
from contextlib import ExitStack
from dataclasses import replace
from functools import partial
from itertools import islice
from typing import Any

import click

from ...api.comparisons import MOST_SEARCHED, Comparison, RuleSearch, Source, check_top, rules_file, variants
from ...api.pools import Pool
from ...api.rules import notice_message
from ...api.simulations import prepare
from ...formats.spelling import plain, quoted
from ...game.errors import Refused, Unreadable, located
from ...render import comparison_table, search_words
from .. import options, process
from ..console import complain, notify, notify_once, write
from ..files import check_streams, check_targets
from ..help import Command
from ..inputs import Inputs
from ..language import voice
from ..play.seat_options import strength_option
from ..progress import status
from ..status import exit_status
from ..table_options import games_option, open_table, table_options, take_table, write_beside


@click.command("compare", cls=Command)
@options.position_options()
@click.option(
    "--vary", metavar="KEY=A,B", multiple=True, help="Try each value; repeatable. A list has spaces inside."
)
@click.option(
    "--top",
    type=click.IntRange(1),
    metavar="N",
    help="Search up to 10,000 combinations for the N that score best. --time-limit is then for all.",
)
@games_option(None, help="For each rule set [default: 200; between strong seats, fewer if they are long].")
@strength_option("strong")
@table_options
@click.option(
    "--rivals",
    metavar="NAMES",
    help="Whom the strong seat meets, for skill [default: --strength, with random for strong].",
)
@click.option(
    "--sample",
    type=click.IntRange(1, 10**5),
    metavar="N",
    help="The games for idle turns and for skill [default: up to 500 and 200, fewer if they are long].",
)
@options.file_option("--svg", help="Write a chart.")
@options.file_option("--html", help="Write a page with the table and charts.")
@options.file_option("--csv", help="Write the table for a spreadsheet.")
@options.file_option(
    "--output", help="With --top: keep the games' counts here, so that a second run resumes."
)
def command(
    vary: tuple[str, ...],
    top: int | None,
    rivals: str | None,
    sample: int | None,
    csv: str | None,
    **shared: Any,
) -> None:
    """Compare rule sets by games between computer seats.

    A FILE that ends in .toml is a rule set, as is each --rules. Any other holds positions to play from.

    \b
    Examples:
      huandoku compare --size 6 --vary players=3,4,6 --vary last_seat=plays-on,wins --html report.html
      huandoku compare mine.toml yours.toml --strength greedy
      huandoku compare --size 6 --vary line=2,3 --vary "number_limit=1 1 1,1 1 2,2 2 1" --top 2
    """
    rules_files, files = list(shared.pop("rules_file")), shared.pop("files")
    table, given = take_table(shared), options.Options.gather(files=(*files, *rules_files), **shared)
    given = replace(given, wanted=given.wanted | ({} if csv is None else {"csv": csv}))
    check_top(top, sample)
    if given.output is not None and not top:
        raise Refused("--output goes with --top; without it, --csv or --json keeps the table")
    check_streams(given)
    check_targets(given)
    sources = list(islice(_sources(files, rules_files, given), MOST_SEARCHED + 1))
    reading = {"moves": given.moves, "ply": given.ply}
    rows = variants(sources, _values(vary), table, rivals, given.overrides, is_search=bool(top), **reading)
    said: list[str] = []
    with open_table(given) as pool:
        if top:
            rows, said = _searched(rows, top, given, pool)
        else:
            rows = list(_measured(rows, sample, given, pool))
    if not given.as_json:
        write(*comparison_table.lines(rows, voice(), said))
    verdicts = [row.verdict for row in rows] + list(_write_files(rows, said, given))
    click.get_current_context().exit(exit_status(verdicts))


for _option in command.params:
    if _option.name == "rules_file":
        _option.multiple = True


def _values(assignments: Sequence[str]) -> dict[str, list[str]]:
    values: dict[str, list[str]] = {}
    for assignment in assignments:
        key, equals, listed = plain(assignment).partition("=")
        if not equals or not all(map(str.strip, listed.split(","))):
            raise Unreadable("--vary needs KEY=A,B, such as players=3,4, not {text}", text=quoted(assignment))
        if key in values:
            raise Unreadable("{key} is varied twice", key=quoted(key))
        values[key] = [value.strip() for value in listed.split(",")]
    return values


def _sources(files: Sequence[str], rules_files: Sequence[str], given: options.Options) -> Iterator[Source]:
    """Each rules file, with each position."""
    named = [path for path in files if path.lower().endswith(".toml")]
    bases = [rules_file(path, given.encoding) for path in (*rules_files, *named)] or [Source("", {})]
    positions = tuple(path for path in files if path not in named)
    for base in bases:
        if base.entry.error or not positions:
            yield base
            continue
        for entry in Inputs(replace(given, files=positions, defaults=dict(base.keys))):
            name = str(entry.keys.get("id", entry.place))
            yield Source(f"{base.name}, {name}" if len(bases) > 1 else name, base.keys, entry)


def _measured(
    rows: Sequence[Comparison], sample: int | None, given: options.Options, pool: Pool | None
) -> Iterator[Comparison]:
    """Measure each row, and print its JSON, until Ctrl-C."""
    for number, row in enumerate(rows, 1):
        if row.series:
            notify_once(*row.notices, notice_message(row.series.simulation.start.rules))
            budget = given.budget()
            prepare(row.series, budget)  # while Ctrl-C still ends the process
            with process.on_interrupt(budget.cancel), status(partial(_how_far, row, number, len(rows))):
                row.measure(budget, sample, pool)
        if given.as_json:
            write(json.dumps(row.to_json()))
            if row.fault:
                complain(located(comparison_table.title(row, voice()), row.fault))
        yield row
        if process.interrupted.is_set():
            return


def _searched(
    rows: Sequence[Comparison], top: int, given: options.Options, pool: Pool | None
) -> tuple[list[Comparison], list[str]]:
    """The finalists, whose JSON is printed, and a headline and notes about the search."""
    from ..batch.heats_file import HeatsFile
    from ..batch.line_file import LineFile

    with ExitStack() as stack:
        kept = None if given.output is None else HeatsFile(stack.enter_context(LineFile(given.output)))
        search, budget = RuleSearch(rows, top, kept), given.budget()
        notify_once(*search_words.refusals(search))
        for row in search.candidates:
            assert row.series
            notify_once(*row.notices)
            prepare(row.series, budget)  # while Ctrl-C still ends the process
        with process.on_interrupt(budget.cancel), status(lambda: voice().tell(search.stage)):
            finalists = search.run(budget, pool)
        lines = [json.dumps(row.to_json()) for row in finalists]
        if kept is not None and all(row.is_complete for row in finalists):
            kept.conclude(lines)
    said = [search_words.headline(search, finalists, voice()), *search_words.notes(search, voice())]
    if given.as_json:
        write(*lines)
        for note in said[1:]:
            notify(note)
    return finalists, said


def _how_far(row: Comparison, number: int, count: int) -> str:
    return voice().say("Rule set {number} of {count}: {stage}", number=number, count=count, stage=row.stage)


def _write_files(rows: Sequence[Comparison], said: Sequence[str], given: options.Options) -> Iterator[str]:
    if given.wanted:
        from ...render.comparison_chart import comparison_page, comparison_svg
        from ...render.comparison_csv import spreadsheet

        makers = {
            "svg": partial(comparison_svg, rows, voice(), said),
            "html": partial(comparison_page, rows, voice(), said),
            "csv": partial(spreadsheet, rows),
        }
        yield from (write_beside(path, makers[name]) for name, path in given.wanted.items())
