"""`huandoku find`: a diagram that meets a condition."""

from functools import partial
from typing import TYPE_CHECKING, Any

import click

from ...api.find import find
from ...formats.writer import board_rows, position_keys
from ...game.message import Message
from ...game.position import Position
from ...render import find_words, phrases
from ...render.setting_words import key_lines
from .. import options
from ..console import notify
from ..help import Command
from ..job import Job
from ..reply import Reply
from ..runner import run

if TYPE_CHECKING:
    from ...api.find import Found


def answer(job: Job, *, limit: int, reachable: bool) -> Reply:
    """Find a best diagram, or count them and show one."""
    texts = job.setup.conditions
    measure, most = texts.get("least") or texts.get("most", ""), "most" in texts

    def show(found: "Found") -> None:
        notify(Message("So far: {proved}.", proved=find_words.so_far(found, measure, most)), job.voice)

    found = find(
        job.setup.position,
        texts.get("where"),
        least=texts.get("least"),
        most=texts.get("most"),
        limit=limit,
        reachable=reachable,
        engine=job.options.engine,
        budget=job.budget,
        on_progress=show,
    )
    keys: dict[str, Any] = {"verdict": found.verdict, "board": found.board and board_rows(found.board)}
    if not measure:
        keys["count"] = found.count
    elif found.verdict == "unknown":
        keys |= {"optimum": None, "value": found.value, "bound": found.bound}
    else:
        keys["optimum"] = found.optimum
    if reachable:
        keys["variation"] = found.board and [move.text for move in found.variation]
    keys |= {"position": found.board and position_keys(found.board), "engine": found.engine}
    if found.verdict == "unknown":
        keys["proved"] = find_words.so_far(found, measure, most)
    if measure:
        return _reply(
            job, keys, find_words.optimised(found, texts.get("where"), measure, most, reachable), found
        )
    return _reply(job, keys, find_words.counted(found, limit, reachable), found)


def _reply(job: Job, keys: dict[str, Any], message: Message, found: "Found") -> Reply:
    """In a file or a pipe, all but the position is a comment, so that it reads back."""
    voice, sentence = job.voice, job.voice.tell(message)
    if not found.board:
        return Reply(keys, sentence, origin=job.setup.position)
    start = Position.start(found.board.rules)
    moves = phrases.variation_lines(start, found.variation, voice)
    reply = Reply(keys, sentence, variation=found.variation, origin=start if found.variation else found.board)
    if job.options.to_terminal:
        headers = {key: value for key, value in keys["position"].items() if key != "board"}
        reply.position, reply.lines = found.board, [*key_lines(headers, voice), *moves]
    else:
        position = key_lines(keys["position"], voice, job.options.output_encoding)
        reply.lines, reply.as_comment = [*position, *(f"# {line}" for line in moves)], True
    return reply


@click.command("find", cls=Command)
@options.position_options("where", "least", "most")
@click.option(
    "--limit",
    type=click.IntRange(min=0),
    default=1,
    metavar="N",
    help="Without --least or --most, stop counting here; 0 counts all [default: 1].",
)
@click.option("--reachable", is_flag=True, help="Only diagrams that a game arrives at, with such a game.")
@options.engine_option
@options.picture_options
@options.answer_options
def command(limit: int, reachable: bool, **shared: Any) -> None:
    """Add pieces so that a condition holds.

    The turn and the statuses stay. In a file or a pipe, the answer reads back as a position.

    \b
    Example:
      huandoku find --where "stuck(1) and not won()" --least "pieces()"
    """
    run(partial(answer, limit=limit, reachable=reachable), options.Options.gather(**shared))
