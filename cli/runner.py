"""What every analysis command does: read the positions, answer each, print, and exit with the status."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack
from functools import partial
from itertools import chain, islice
from typing import TYPE_CHECKING, NoReturn

import click

from ..formats.entry import Entry
from ..game.message import Message
from . import process, progress
from .console import notify
from .files import check_targets
from .inputs import Inputs
from .job import Assignment, Job, Numbered
from .options import Options
from .printer import Printer, Summary, with_messages
from .reply import Reply, Result
from .status import exit_status

if TYPE_CHECKING:
    from ..api.pools import Pool


def run(
    answer: Callable[[Job], Reply],
    options: Options,
    *,
    splits: bool = False,
    summary: Summary | None = None,
    instead: Iterable[Entry] | None = None,
    **reading: bool,
) -> NoReturn:
    """Answer every position of the input. A command's own options go into `answer` by `partial`.

    With `splits`, a lone position is answered here and its job is given the workers. Files that do not
    hold positions are not read: their entries are given `instead`. `reading` has the Assignment's flags.
    """
    context = click.get_current_context()
    assignment = Assignment(
        answer, options, None if instead else _question(context, answer, options), **reading
    )
    inputs, printer, results_file = Inputs(options), Printer(options.as_json, summary), None
    pool: Pool | None = None
    check_targets(options)
    at_hand: list[Job] = []

    def results(entries: Iterator[Numbered]) -> Iterator[Result]:
        head: list[Numbered] = list(islice(entries, 2)) if pool and splits else []
        if pool and len(head) != 1:
            from .batch.spread import Dispatcher

            yield from Dispatcher(assignment, pool).results(chain(head, entries))
            return
        for number, entry in chain(head, entries):
            at_hand[:] = [Job(assignment, number, entry, options.budget(), pool)]
            yield at_hand[0].run()

    def how_far() -> str:
        """The first job's own progress, and from then on the count."""
        if at_hand and not printer.verdicts:
            return at_hand[0].progress() if at_hand[0].progress else progress.describe(at_hand[0].budget)
        share = inputs.share_done(printer.verdicts.total())
        return printer.tally() if share is None else f"{progress.bar(share)} {printer.tally()}"

    with ExitStack() as stack:
        if options.jobs > 1 or options.scheduler is not None:
            from .batch.workers import open_pool

            pool = stack.enter_context(open_pool(options))
        # No spinner runs over a position that someone is still typing.
        stack.enter_context(progress.status(lambda: how_far() if inputs.entries_read or instead else ""))
        entries = _numbered(instead or inputs, options)
        if options.output is not None:
            from .batch.results import ResultsFile

            results_file = stack.enter_context(ResultsFile(options.output, assignment))
            if again := results_file.resume(entries):
                results_file.mend(again, lambda these: map(with_messages, results(these)))
            printer.take_stored(results_file.lines(), len(again))
        for result in results(entries):
            if results_file and not process.interrupted.is_set():
                results_file.append(result.line)
            printer.take(result)
            if process.interrupted.is_set():
                break
    if summary:
        summary.report()
    if printer.verdicts.total() > 1 or results_file:
        notify(Message("{clause}.", clause=printer.tally()))
    context.exit(exit_status(printer.verdicts))


def _question(context: click.Context, answer: Callable[[Job], Reply], options: Options) -> str:
    """An option that is off is left out, so that adding one changes no stored digest."""
    own = sorted(answer.keywords.items()) if isinstance(answer, partial) else []
    changes = [*own, ("engine", options.engine), ("why", options.why), *sorted(options.wanted.items())]
    return " ".join([str(context.info_name), *(f"{name}={value}" for name, value in changes if value)])


def _numbered(inputs: Iterable[Entry], options: Options) -> Iterator[Numbered]:
    for number, entry in enumerate(inputs, 1):
        if options.wanted:
            check_targets(options, number)
        yield number, entry
