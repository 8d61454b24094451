"""What every analysis command does: read the positions, answer each, print, and exit with the status."""

import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack
from functools import partial
from typing import NoReturn

import click

from ..game.formats.entry import Entry
from .batch.tally import Tally
from .console import complain, notify, say
from .files import check_targets
from .inputs import Inputs
from .job import Job, Reply, Result, Task
from .options import Options
from .words import listed


def run(
    answer: Callable[[Job], Reply],
    options: Options,
    *,
    givens_only: bool = False,
    verbatim: bool = False,
    splits: bool = False,
    instead: Iterable[Entry] | None = None,
) -> NoReturn:
    """Answer every position of the input. A command's own options go into `answer` by `partial`.

    With `splits`, a lone position is answered here and its job is given the workers. Files that do not
    hold positions are not read: their entries are given `instead`.
    """
    context = click.get_current_context()
    question = None if instead else _question(context, answer, options)
    task = Task(answer, options, question, givens_only, verbatim)
    inputs = Inputs(options)
    check_targets(options)
    with ExitStack() as stack:
        tally = Tally(inputs)
        entries = _numbered(instead or inputs, options)
        results_file = None
        if options.output is not None:
            from .batch.results import ResultsFile

            results_file = stack.enter_context(ResultsFile(options.output, task))
            results_file.resume(entries, tally)
        if options.jobs > 1 or options.scheduler is not None:
            from .batch.spread import spread
            from .batch.workers import open_workers

            results = spread(task, entries, stack.enter_context(open_workers(options)), splits=splits)
        else:
            results = _one_by_one(task, entries)
        stack.enter_context(tally)
        for result in results:
            if results_file:
                results_file.append(result.line)
            with tally.counting(result.verdict):
                _print(result, options, first=tally.total == 0)
    if tally.total > 1 or results_file:
        notify(tally.summary())
    context.exit(tally.status)


def _question(context: click.Context, answer: Callable[[Job], Reply], options: Options) -> str:
    own = sorted(answer.keywords.items()) if isinstance(answer, partial) else []
    changes = [*own, ("engine", options.engine), ("why", options.why), *sorted(options.wanted.items())]
    return " ".join([str(context.info_name), *(f"{name}={value}" for name, value in changes if value)])


def _numbered(inputs: Iterable[Entry], options: Options) -> Iterator[tuple[int, Entry]]:
    for number, entry in enumerate(inputs, 1):
        if options.wanted:
            check_targets(options, number)
        yield number, entry


def _one_by_one(task: Task, entries: Iterable[tuple[int, Entry]]) -> Iterator[Result]:
    for number, entry in entries:
        job = Job(task, number, entry, task.options.budget())
        if number == 1 and sys.stderr.isatty():  # from the second on, the tally's bar has the line
            from .display.progress import watch

            with watch(job.budget):
                result = job.run()
            yield result
        else:
            yield job.run()


def _print(result: Result, options: Options, *, first: bool) -> None:
    if options.as_json:
        say(result.line)
    elif result.reply and (result.reply.sentence or result.reply.lines):
        if not first:
            say("")
        _print_reply(result.reply)
    if result.error:
        complain(result.error)


def _print_reply(reply: Reply) -> None:
    from .display.terminal import print_board

    keys, reasons = reply.keys, reply.reasons or ()
    if reply.verbatim and not sys.stdout.isatty():
        say(*reply.lines)
    else:
        say(f"{keys['id']}: {reply.sentence}" if "id" in keys else reply.sentence)
        if reply.position:
            marked = sorted({cell for reason in reasons for cell in reason.cells})
            print_board(reply.position, last_move=reply.last_move, marked=marked, show_legal=reply.show_legal)
        say(*(() if reply.verbatim else reply.lines))
    if reasons:
        say("Why:", *(f"  - {reason.text}" for reason in reasons))
    if "unfinished" in keys:
        notify(f"The time or the memory ran out for {listed(f'--{name}' for name in keys['unfinished'])}.")
    if "files" in keys:
        notify(f"Wrote {listed(keys['files'])}.")
