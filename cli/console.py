"""Lines for standard output and standard error. Whatever the input held, they reach a terminal as text."""

import json
import sys
from contextlib import suppress
from typing import Any

import click

from ..game.message import Message
from ..render.language import Voice, printable
from . import language

#: A message may quote the input, which may be huge.
LONGEST_MESSAGE = 600


def write(*lines: str) -> None:
    """Print lines of an answer, at once."""
    print("".join(f"{printable(line)}\n" for line in lines), end="", flush=True)


def notify(message: Message | str, voice: Voice | None = None) -> None:
    """Print a notice on standard error. If that is closed or full, the answers still go on."""
    text = (voice or language.voice()).word(message)
    if len(text) > LONGEST_MESSAGE:
        text = f"{text[: LONGEST_MESSAGE // 2]} ... {text[-LONGEST_MESSAGE // 2 :]}"
    with suppress(OSError):
        wipe = "\r\x1b[K" if sys.stderr.isatty() else ""  # a progress line may stand there
        print(f"{wipe}{printable(text)}\n", end="", file=sys.stderr, flush=True)


def notify_once(*messages: Message | None) -> None:
    """Print each notice that there is, if this command has not given it yet."""
    for message in filter(None, messages):
        if message not in (given := click.get_current_context().meta.setdefault("notices", set())):
            given.add(message)
            notify(message)


def complain(message: Message | str) -> None:
    """Print an error."""
    notify(f"huandoku: {language.voice().word(message)}")


def parsed(line: bytes | str) -> dict[str, Any] | None:
    """A line's keys, if it is a JSON object. A count with more digits than Python will read stays text."""
    with suppress(ValueError, RecursionError):
        text = line if isinstance(line, str) else line.decode()
        answer = json.loads(text, parse_int=lambda digits: int(digits) if len(digits) < 4_000 else digits)
        if isinstance(answer, dict):
            return answer
    return None


def internal_error(error: Exception) -> Message:
    """The sentence for a fault of our own. In Python's development mode, raise it instead."""
    if sys.flags.dev_mode:
        raise error
    return Message("internal error ({error:.200}); PYTHONDEVMODE=1 shows where", error=repr(error))
