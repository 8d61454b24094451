"""Where a command may write: never into an input, and never two things into one file."""

import os
import stat
import sys
from contextlib import suppress
from typing import TYPE_CHECKING, TextIO

import click

from ..api.files import is_special
from ..game.errors import Refused
from ..game.message import Message
from .console import write
from .language import voice
from .status import BAD_INPUT

if TYPE_CHECKING:
    from .options import Options


def numbered(path: str, number: int) -> str:
    """The file for the nth position: board.svg, board-2.svg, board-3.svg and so on."""
    stem, suffix = os.path.splitext(path)
    return path if number == 1 or is_special(path) else f"{stem}-{number}{suffix}"


def check_streams(options: "Options") -> None:
    """Refuse a redirection into an input, which would be read without end, or into the results file."""
    taken, results = _inputs(options), Message("{path}, the file of --output", path=options.output)
    if options.output is not None:
        taken.setdefault(_identity(options.output), results)
    if options.records is not None:
        games = Message("{path}, the file of --records", path=options.records)
        taken.setdefault(_identity(options.records), games)
    output, errors = taken.get(_file_behind(sys.stdout)), taken.get(_file_behind(sys.stderr))
    if errors:  # so this cannot be said in the usual place
        if not output:
            write(voice().say("huandoku: standard error is {file}; send it to another file", file=errors))
        raise click.exceptions.Exit(BAD_INPUT)
    if output and (options.as_json or output != results):
        raise Refused("standard output is {file}; send it to another file", file=output)


def check_targets(options: "Options", number: int = 1) -> None:
    """Refuse to write the nth position's files over an input, the results file or one another."""
    shared = {"output": options.output, "records": options.records}
    targets = [(name, path) for name, path in shared.items() if path is not None]
    for name, path in options.wanted.items():
        targets += [(name, file) for file in written(name, numbered(path, number))]
    taken = dict.fromkeys(_inputs(options), Message("an input"))
    for name, path in targets:
        if not path or os.path.isdir(path):
            raise Refused("--{option} needs the name of a file, not {path!r}", option=name, path=path)
        if (identity := _identity(path)) in taken:
            raise Refused(
                "--{option} would overwrite {path}, which is {use}",
                option=name,
                path=path,
                use=taken[identity],
            )
        taken[identity] = Message("the file of --{option}", option=name)


def written(option: str, path: str) -> list[str]:
    """The files that an option writes. --drat puts its formula beside its own."""
    return [path, f"{os.path.splitext(path)[0]}.cnf"] if option == "drat" else [path]


def _inputs(options: "Options") -> dict[object, Message]:
    paths = [path for path in (*options.files, options.rules_file) if path and path != "-"]
    inputs = {_identity(path): Message("{path}, an input", path=path) for path in paths}
    if "-" in options.files:
        inputs[_file_behind(sys.stdin)] = Message("the file on standard input")
    return inputs


def _file_behind(stream: TextIO) -> object:
    with suppress(OSError, ValueError):
        return _identity(stream.fileno())
    return object()


def _identity(file: str | int) -> object:
    """What is the same for every name of one plain file, even if it does not exist yet. A device has none."""
    try:
        found = os.stat(file)
    except OSError:
        return os.path.realpath(str(file))
    return (found.st_dev, found.st_ino) if stat.S_ISREG(found.st_mode) else object()
