"""`huandoku compose`: new sound puzzles."""

import json
from functools import partial
from typing import Any

import click

from ...api.limits import Budget, Undecided
from ...api.puzzles import GRADES, THEMES, Difficulty, Puzzle, Theme, compose, compose_varied, puzzle_keys
from ...game.errors import Unreadable
from ...game.message import N_, Message
from ...render import phrases
from ...render.language import Voice
from ...render.puzzle_words import term
from ...render.setting_words import key_lines
from .. import options
from ..console import notify, write
from ..help import Command
from ..inputs import one_setup
from ..language import voice
from ..progress import status
from ..status import UNKNOWN

DEFAULT_WITHIN = 2

_in_chinese = partial(term, voice=Voice("zh"))


def _text(puzzle: Puzzle, number: int, encoding: str) -> list[str]:
    """A puzzle as a diagram that `verify` reads."""
    task = phrases.stipulation(puzzle.position, puzzle.question, voice())
    heading = voice().say(
        "Puzzle {number}: {seat:seat} moves, and {task}.", number=number, seat=puzzle.position.turn, task=task
    )
    return [f"# {heading}", *key_lines(puzzle_keys(puzzle, diagram=True), voice(), encoding)]


@click.command("compose", cls=Command)
@options.rule_options
@options.goal_option
@options.asked_options(*options.QUESTION)
@click.option("--count", type=click.IntRange(0), default=1, metavar="N", help="How many [default: 1].")
@click.option("--seed", type=int, default=0, metavar="N", help="The same seed gives the same puzzles.")
@click.option("--varied", is_flag=True, help="Mix goals, bounds, themes and grades, from easy to hard.")
@click.option(
    "--difficulty", type=options.Words(GRADES, _in_chinese), help="Keep only the puzzles of this grade."
)
@click.option(
    "--theme", type=options.Words(THEMES, _in_chinese), help="Keep only the puzzles that show this."
)
@click.option(
    "--no-duals", is_flag=True, help="Against every defence, one move alone is fastest at each turn."
)
@options.engine_option
@options.time_limit_option(help="For each puzzle; 0 for none [default: {default:g}].")
@options.memory_option
@options.json_option
def command(
    count: int,
    seed: int,
    varied: bool,
    difficulty: Difficulty | None,
    theme: Theme | None,
    no_duals: bool,
    **shared: Any,
) -> None:
    """Make new sound puzzles, which verify reads back.

    By default the seat to move wins within 2 turns. If new puzzles stop turning up, or one takes
    longer than --time-limit, it stops there with exit status 3.

    \b
    Example:
      huandoku compose --size 6 --players 2 --within 2 --count 4 --seed 1
    """
    given = options.Options.gather(**shared)
    wanted = one_setup(given)
    if wanted.position.occupied or wanted.record:
        raise Unreadable("compose starts from the empty board, and takes no board or moves")
    rules, goal = wanted.position.rules, wanted.goal or ("eliminated" if theme == "raid" else None)
    wishes: dict[str, Any] = {
        "seed": seed,
        "player": wanted.player,
        "side": wanted.side,
        "difficulty": difficulty,
        "theme": theme,
        "duals": not no_duals,
        "engine": given.engine,
        "seconds": given.time_limit,
        "budget": Budget(None, given.memory, on_notice=notify),
    }
    if varied:
        puzzles = compose_varied(rules, count, goal=goal, within=wanted.within, **wishes)
    else:
        puzzles = compose(
            rules, goal or "win", DEFAULT_WITHIN if wanted.within is None else wanted.within, **wishes
        )
    doing = (
        N_("Composing {count:# puzzle|# puzzles}") if varied else N_("Composing puzzle {number} of {count}")
    )
    for made in range(count):
        try:
            with status(partial(voice().say, doing, number=made + 1, count=count)):
                puzzle = next(puzzles)
        except (StopIteration, Undecided, MemoryError) as stop:
            cause = (
                Message("no more turn up")
                if isinstance(stop, StopIteration)
                else Message("the time or the memory ran out")
            )
            notify(
                Message(
                    "Found {made} of {count:# puzzle|# puzzles}: {cause}. There may be others.",
                    made=made,
                    count=count,
                    cause=cause,
                )
            )
            raise click.exceptions.Exit(UNKNOWN) from None
        if given.as_json:
            write(json.dumps(puzzle_keys(puzzle)))
        else:
            if made:
                write("")
            write(*_text(puzzle, made + 1, given.output_encoding))
