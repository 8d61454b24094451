"""The `huandoku` command: it finds a subcommand, and turns whatever goes wrong into a sentence."""

from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module
from typing import Any, NoReturn

import click

from ..game.errors import HuandokuError, Refused, system_cause
from ..game.message import N_, Message
from ..game.words import likely_slip
from . import language, process
from .console import complain, internal_error
from .help import Command
from .status import BAD_INPUT, CLOSED_PIPE, INTERRUPTED

#: Each is `command` in the module of its name under `commands`, which is imported only when it is used.
COMMANDS = (
    "rules", "show", "moves", "check", "perft", "winnable", "eliminate", "reach", "find", "solve",
    "analyse", "review", "verify", "complete", "compose", "booklet", "check-proof", "play", "serve",
    "simulate", "compare", "litany",
)  # fmt: skip


@contextmanager
def _failures_as_sentences() -> Iterator[None]:
    try:
        yield
    except click.exceptions.NoArgsIsHelpError:
        raise
    except (KeyboardInterrupt, click.Abort):
        raise click.exceptions.Exit(INTERRUPTED) from None
    except BrokenPipeError:
        raise click.exceptions.Exit(CLOSED_PIPE) from None
    except click.NoSuchOption as error:
        alike = [name.lstrip("-") for name in error.possibilities or ()]
        meant = likely_slip(error.option_name.lstrip("-"), alike)
        if meant:
            kind = N_("there is no option {typed!r:.40}; did you mean --{meant}?")
        else:
            kind = N_("there is no option {typed!r:.40}; --help lists the options")
        _refuse(Message(kind, typed=error.option_name, meant=meant))
    except click.ClickException as error:
        _refuse(" ".join(error.format_message().split()))
    except HuandokuError as error:
        _refuse(error.message)
    except OSError as error:
        place = error.filename or Message("cannot write the output")
        _refuse(Message("{place}: {cause}", place=place, cause=system_cause(error)))


def _refuse(message: Message | str) -> NoReturn:
    complain(message)
    raise click.exceptions.Exit(BAD_INPUT)


class _Commands(click.Group, Command):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        module = import_module(f".commands.{cmd_name.replace('-', '_')}", __package__)
        command: click.Command = module.command
        return command

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        if args[0] not in COMMANDS and not ctx.resilient_parsing:
            meant = likely_slip(args[0], COMMANDS)
            if meant:
                raise Refused(
                    "there is no command {typed!r:.40}; did you mean {meant}?", typed=args[0], meant=meant
                )
            raise Refused("there is no command {typed!r:.40}; `huandoku --help` lists them", typed=args[0])
        return super().resolve_command(ctx, args)

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        language.choose(args)
        with _failures_as_sentences():
            return super().parse_args(ctx, args)

    def invoke(self, ctx: click.Context) -> Any:
        with _failures_as_sentences():
            return super().invoke(ctx)


@click.group("huandoku", cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="huandoku", message="%(prog)s %(version)s")
def huandoku() -> None:
    """Analyse and play many-player Sudoku games.

    A command reads positions from its FILEs (- is standard input), or starts from the empty board.
    It exits with 0 for yes or done, 1 for no, 2 for bad input and 3 for unknown.

    \b
    Examples:
      huandoku winnable --player 7
      huandoku solve --players 2 --moves r4c4
      huandoku play --size 6 --players 3

    \b
    Shell completion (for zsh or fish, write its name instead of bash):
      eval "$(_HUANDOKU_COMPLETE=bash_source huandoku)"
    """


def main() -> NoReturn:
    """Run the command line as the whole of a process."""
    process.begin()
    try:
        huandoku.main(prog_name="huandoku")
    except SystemExit as stop:
        process.end(stop.code if isinstance(stop.code, int) else 0)
    except Exception as error:  # Python's own status for this is 1, which here means no
        complain(internal_error(error))
        process.end(BAD_INPUT)
