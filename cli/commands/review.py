"""`huandoku review`: a whole record, move by move."""

import json
import math
from dataclasses import replace
from functools import partial
from typing import Any

import click

from ...api import review as api
from ...api.files import save
from ...api.limits import DEFAULT_SECONDS
from ...game.message import N_, Message
from ...render import review_words
from ...render.review_graph import review_svg
from ...render.review_page import review_html
from .. import language, options
from ..console import notify, write
from ..files import check_targets
from ..help import Command, Option
from ..job import Job
from ..reply import Reply
from ..runner import run


def answer(job: Job, *, seed: int, playouts: int | None, puzzles: bool, is_timed: bool) -> Reply:
    """Review one game, up to an illegal move if it has one."""
    given, threads = job.options, job.budget.threads
    # The time limit is for each move, and not for reading them all.
    job.budget = given.budget(threads, math.inf)
    setup = job.setup
    budget = job.budget if is_timed else given.budget(threads, api.game_seconds(len(setup.record)))

    def show(done: int, total: int) -> None:
        job.progress = lambda: job.voice.say(
            "Reviewing: {done} of {total:# move|# moves} decided", done=done, total=total
        )

    show(0, len(setup.record))
    if playouts is None and not given.wanted:  # only a picture shows the chances
        playouts = 0
    found = api.review(
        setup.start, setup.record, names=setup.names, seconds=given.time_limit, playouts=playouts, seed=seed,
        engine=given.engine, budget=budget, overtime=not is_timed, progress=show,
    )  # fmt: skip
    found, voice = replace(found, fault=setup.fault.message if setup.fault else None), job.voice
    keys = found.to_json()
    if setup.fault:
        keys["error"] = job.entry.located(setup.fault)
    lines = list(review_words.review_lines(found, voice, setup.player))
    if found.verdict == "unknown" and is_timed:
        lines.append(voice.say("A longer --time-limit may decide more."))
    elif found.verdict == "unknown":
        had = Message(
            "The whole game had {seconds:.0f} s. --time-limit gives each move a time of its own instead.",
            seconds=api.game_seconds(len(setup.record)),
        )
        lines.append(voice.tell(had))
    if puzzles:
        keys["puzzles"], left = _puzzles(found, given)
        if left:
            lines.append(voice.say("No sound puzzle was found for move {numbers:or}.", numbers=left))
    pictures = {
        "svg": partial(review_svg, found, voice),
        "html": partial(review_html, found, voice, setup.player),
    }
    return Reply(keys, review_words.headline(found, voice, setup.player), lines=lines, pictures=pictures)


def _puzzles(found: api.Review, given: options.Options) -> tuple[list[dict[str, Any]], list[int]]:
    """The puzzles as `verify` reads them, and the numbers of the missed wins that gave none."""
    from ...api.puzzles import puzzle_keys

    made = api.missed_wins(found, engine=given.engine, budget=given.budget(seconds=DEFAULT_SECONDS))
    names = {"names": list(found.names)} if found.names else {}
    puzzles = [puzzle_keys(one, diagram=True) | names | {"id": f"move {n}"} for n, one in made.items()]
    left = [ply.number for ply in found.plies if "missed-win" in ply.proved_marks and ply.number not in made]
    return puzzles, left


class _Summary:
    """The table by name after several games, and the file of all their puzzles."""

    def __init__(self, as_json: bool, path: str | None) -> None:
        self._tell, self._path = notify if as_json else write, path
        self._standings, self._games, self._puzzles = api.Standings(), 0, list[str]()

    def add(self, keys: dict[str, Any], /) -> None:
        if "plies" in keys:
            self._games += 1
            self._standings.add(keys)
            game = f"{keys.get('id', f'game {self._games}')}"
            self._puzzles += (
                json.dumps(one | {"id": f"{game}, {one['id']}"}) for one in keys.get("puzzles", ())
            )

    def report(self) -> None:
        if self._games > 1:
            for line in ["", *review_words.standings_lines(self._standings.by_name(), language.voice())]:
                self._tell(line)
        if self._path and self._puzzles:
            save(self._path, self._puzzles)
            notify(
                Message(
                    "Wrote {count:# puzzle|# puzzles} to {path}.", count=len(self._puzzles), path=self._path
                )
            )
        elif self._path:
            notify(Message("No missed win makes a sound puzzle, so {path} was not written.", path=self._path))


@click.command("review", cls=Command)
@options.position_options(player=N_("Tell the game as this seat sees it."))
@options.file_option("--puzzles", help="Write the missed wins of all the games as sound puzzles.")
@click.option("--seed", type=int, default=0, metavar="N", help="Fix the playouts' random choices.")
@click.option(
    "--playouts",
    type=click.IntRange(0, 10**9),
    metavar="N",
    cls=Option,
    help="For each move's chances, which a --seed repeats [default: up to {most:,} for a picture].",
    arguments={"most": api.PLY_PLAYOUTS},
)
@options.engine_option
@options.picture_options
@options.time_limit_option(help="For each move; 0 for none [default: {default:g}].")
@options.memory_option
@options.batch_options
def command(puzzles: str | None, seed: int, playouts: int | None, **shared: Any) -> None:
    """Review a game: where it was won and lost, and what was better.

    Without --time-limit, a game also gets at most a second a move in all, and from one to five minutes.

    \b
    Example:
      huandoku review examples/game.txt --html review.html
    """
    given = options.Options.gather(**shared)
    if puzzles is not None:
        check_targets(replace(given, wanted=given.wanted | {"puzzles": puzzles}))
    is_timed = shared["time_limit"] is not None
    reviewing = partial(answer, seed=seed, playouts=playouts, puzzles=puzzles is not None, is_timed=is_timed)
    run(reviewing, given, summary=_Summary(given.as_json, puzzles), whole_record=True, lenient=True)
