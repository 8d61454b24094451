"""The options that commands share: decorators that add them, and the value that gathers them."""

import math
import sys
from collections.abc import Callable, Iterable
from contextlib import suppress
from contextvars import ContextVar
from dataclasses import dataclass, field
from functools import partial
from typing import Any, TypeVar

import click

from ..api.limits import DEFAULT_MEMORY_MB, DEFAULT_SECONDS, ENGINES, Budget
from ..formats.encoding import check_encoding
from ..formats.entry import Entry
from ..formats.keys import CONDITION_KEYS, GOALS, key_name, read_keys
from ..formats.setup import Setup, build_setup
from ..game.chinese import Choice, Key
from ..game.errors import HuandokuError
from ..game.message import N_, Message
from ..game.presets import PRESETS
from ..render.language import Lang, Voice
from .console import notify
from .files import check_streams
from .help import Option
from .language import voice

MAX_JOBS = 256
#: The options that set the key of the same name.
KEY_OPTIONS = ("game", "size", "players", "player", "side", "within", "depth", "goal", *CONDITION_KEYS)
#: The options that name a file to write for each position.
FILE_OPTIONS = ("proof", "drat", "strategy", "export", "svg", "html", "puzzles")

#: In a cluster's worker: the budgets of the task at hand, so that they can be cancelled.
issued_budgets: ContextVar[list[Budget]] = ContextVar("issued_budgets")

Callback = TypeVar("Callback", bound=Callable[..., Any])


@dataclass(frozen=True)
class Options:
    """What the shared options said."""

    files: tuple[str, ...] = ()
    rules_file: str | None = None
    #: The keys of --rules, which a position's own override.
    defaults: dict[str, Any] = field(default_factory=dict)
    #: The keys of --set and KEY_OPTIONS, which override a position's own.
    overrides: dict[str, Any] = field(default_factory=dict)
    #: That of every input file; None if it is to be recognised.
    encoding: str | None = None
    moves: str = ""
    ply: int | None = None
    lang: Lang = "en"
    as_json: bool = False
    to_terminal: bool = False
    #: That in which printed positions must read back. A terminal only shows them.
    output_encoding: str = "utf-8"
    time_limit: float = DEFAULT_SECONDS
    memory: float = DEFAULT_MEMORY_MB
    engine: str = "auto"
    why: bool = False
    #: The paths of those FILE_OPTIONS that were given.
    wanted: dict[str, str] = field(default_factory=dict)
    jobs: int = 1
    scheduler: str | None = None
    output: str | None = None
    #: The one file for the games of all positions.
    records: str | None = None

    @classmethod
    def gather(cls, assignments: tuple[str, ...] = (), **given: Any) -> "Options":
        """From the keyword arguments that the decorators below give a command."""
        given = {name: value for name, value in given.items() if value is not None}
        defaults, overrides = {}, {}
        if assignments or "rules_file" in given:
            from ..formats.rules_file import parse_assignment, read_rules_file

            if "rules_file" in given:
                defaults = read_rules_file(given["rules_file"], given.get("encoding"))
            overrides = dict(map(parse_assignment, assignments))
            _notify_unused(overrides)
        overrides |= {key: given.pop(key) for key in KEY_OPTIONS if key in given}
        wanted = {name: given.pop(name) for name in FILE_OPTIONS if name in given}
        if sys.stdout.isatty():
            given["to_terminal"] = True
        else:
            given["output_encoding"] = sys.stdout.encoding or "utf-8"
        options = cls(defaults=defaults, overrides=overrides, wanted=wanted, lang=voice().lang, **given)
        check_streams(options)
        return options

    def setup(self, entry: Entry, **how: Any) -> Setup:
        """An entry as these options change it. Raises HuandokuError."""
        how |= {"defaults": self.defaults, "overrides": self.overrides, "moves": self.moves, "ply": self.ply}
        return build_setup(entry, **how)

    def id_keys(self, entry: Entry) -> dict[str, Any]:
        """The `id` for an answer to carry, if there is one, even when the rest of the entry is unreadable."""
        given = [name for key, name in entry.keys.items() if key_name(str(key)) == "id"]
        name = self.overrides.get("id", given[0] if given else self.defaults.get("id"))
        with suppress(HuandokuError):
            return {} if name is None else read_keys({"id": name})
        return {}

    def budget(self, threads: int | None = None, seconds: float | None = None) -> Budget:
        """A budget for one position, or for so many `seconds`, whose clock starts now."""
        limit = self.time_limit if seconds is None else max(seconds, 1e-9)
        budget = Budget(
            limit, self.memory, threads=threads, on_notice=partial(notify, voice=Voice(self.lang))
        )
        issued_budgets.get([]).append(budget)
        return budget


def _notify_unused(keys: Iterable[str]) -> None:
    """Point out the keys of a question that --set gave to a command which does not use them."""
    context = click.get_current_context()
    used = {option.name for option in context.command.params if not getattr(option, "hidden", False)}
    if "goal" in used or context.info_name in ("show", "serve"):
        used |= {"goal", "key"}
    for key in keys:
        if key in (*_ASKED, "goal", "key") and key not in used:
            notify(
                Message("--set {key} has no effect on {command}.", key=Key(key), command=context.info_name)
            )


class Amount(click.types.FloatParamType):
    """A finite number that is not negative. `click.FloatRange` lets NaN through."""

    name = "number"

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> float:
        with suppress(ValueError):
            if 0 <= (number := float(value)) < math.inf:
                return number
        raise click.BadParameter(
            voice().say("{value!r:.40} is not a number of 0 or more.", value=value), ctx, param
        )


class Words(click.Choice[str]):
    """One of some words, which may be typed in Chinese too."""

    def __init__(self, choices: Iterable[str], in_chinese: Callable[[str], str]) -> None:
        super().__init__(choices)
        self._in_chinese = in_chinese

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> str:
        if not value.isascii():
            value = next((word for word in self.choices if self._in_chinese(word) == value), value)
        return super().convert(value, param, ctx)


def together(*decorators: Callable[[Any], Any]) -> Callable[[Callback], Callback]:
    """One decorator that adds several options, in this order."""

    def decorate(callback: Callback) -> Callback:
        for decorator in reversed(decorators):
            callback = decorator(callback)
        return callback

    return decorate


def file_option(*names: str, help: str) -> Callable[[Callback], Callback]:
    """An option that names a file."""
    return click.option(*names, metavar="FILE", type=click.Path(readable=False), help=help)


files_argument = click.argument("files", metavar="[FILE]...", nargs=-1, type=click.Path(readable=False))

rule_options = together(
    click.option(
        "--game",
        metavar="NAME",
        shell_complete=lambda _ctx, _param, typed: [game for game in PRESETS if game.startswith(typed)],
        cls=Option,
        help="The rule set to start from: {games:commas}.",
        arguments={"games": list(map(Choice, PRESETS))},
    ),
    click.option("--size", type=int, metavar="N", help="The side of the board."),
    click.option("--players", type=int, metavar="N", help="The number of seats."),
    file_option("--rules", "rules_file", help="A TOML file of settings."),
    click.option("--set", "assignments", metavar="KEY=VALUE", multiple=True, help="Set any key; repeatable."),
    click.option(
        "--encoding",
        metavar="NAME",
        callback=lambda _ctx, _param, name: name if name is None else check_encoding(name),
        help="The encoding of the input files, where it is not recognised.",
    ),
)


class Seat(click.types.IntParamType):
    """A seat's number, typed in any way that a file may have it."""

    name = "seat"

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        return read_keys({"player": value})["player"]


#: The options for the keys of a question.
_ASKED: dict[str, dict[str, Any]] = {
    "player": {"type": Seat(), "metavar": "SEAT", "help": N_("The seat asked about [default: to move].")},
    "side": {"metavar": "SEATS", "help": N_("Who acts together: seats, everyone, self, others or nobody.")},
    "within": {"type": int, "metavar": "N", "help": N_("The most turns of its own that the seat may take.")},
    "depth": {"type": int, "metavar": "N", "help": N_("The plies: exactly for perft, at most for reach.")},
    "where": {"metavar": "CONDITION", "help": N_("What is to hold, such as 'won(7) and gone() == 0'.")},
    "always": {"metavar": "CONDITION", "help": N_("What must hold in every position on the way.")},
    "least": {"metavar": "SUM", "help": N_("A sum of terms to make as small as can be.")},
    "most": {"metavar": "SUM", "help": N_("A sum of terms to make as large as can be.")},
}
QUESTION = ("player", "side", "within")


def asked_options(*used: str, **helps: str) -> Callable[[Callback], Callback]:
    """The keys of a question. As in a file all are taken, but --help lists only those that are used.

    `helps` are for those that mean something else in this command.
    """

    def unused(context: click.Context, option: click.Parameter, value: object) -> object:
        if value is not None and not context.resilient_parsing:
            notify(
                Message(
                    "--{option} has no effect on {command}.", option=option.name, command=context.info_name
                )
            )
        return value

    ignored: dict[str, Any] = {"hidden": True, "callback": unused}
    own: dict[str, dict[str, str]] = {key: {} for key in used}
    own |= {key: {"help": text} for key, text in helps.items()}
    return together(*(click.option(f"--{key}", **how | own.get(key, ignored)) for key, how in _ASKED.items()))


def position_options(*used: str, **helps: str) -> Callable[[Callback], Callback]:
    """The files, the rule set, --moves, --ply, and the keys of a question, of which a command uses these."""
    moves = click.option("--moves", metavar="MOVES", help="Moves to play first, after the file's own.")
    ply = click.option(
        "--ply",
        type=click.IntRange(0),
        metavar="N",
        help="Stop after the first N moves, forced ones counted.",
    )
    return together(files_argument, rule_options, moves, ply, asked_options(*used, **helps))


goal_option = click.option(
    "--goal", type=Words(GOALS, lambda goal: Choice(goal).chinese), help="A puzzle's goal [default: win]."
)

memory_option = click.option(
    "--memory",
    type=Amount(),
    metavar="MB",
    cls=Option,
    help="The cap on search tables and formulas [default: {default}].",
    arguments={"default": DEFAULT_MEMORY_MB},
)


def time_limit_option(help: str, default: float = DEFAULT_SECONDS) -> Callable[[Callback], Callback]:
    """--time-limit. Its `default` is only for the help."""
    return click.option(
        "--time-limit",
        type=Amount(),
        metavar="SECONDS",
        cls=Option,
        help=help,
        arguments={"default": default},
    )


budget_options = together(
    time_limit_option(help="For each position; 0 for none [default: {default:g}]."), memory_option
)

engine_option = click.option(
    "--engine",
    type=click.Choice(list(ENGINES)),
    help="A named engine answers by itself or refuses [default: auto].",
)

why_option = click.option("--why", is_flag=True, help="Give the reasons.")

json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON, one object a line.")

proof_option = file_option("--proof", help="Write a certificate for check-proof.")

drat_option = file_option(
    "--drat", help="For a no whose side is everyone: write a DRAT refutation, and its .cnf."
)

export_option = file_option(
    "--export", help="Write the question for another solver: .cnf, .qdimacs or .pbtxt."
)

evidence_options = together(
    proof_option,
    drat_option,
    file_option("--strategy", help="Write the strategy as a graph: .dot or .graphml."),
    export_option,
)

picture_options = together(
    file_option("--svg", help="Write a picture."),
    file_option("--html", help="Write a page that steps through the moves."),
)

jobs_option = click.option(
    "--jobs", type=click.IntRange(1, MAX_JOBS), metavar="N", help="Work in this many processes."
)

scheduler_option = click.option("--scheduler", metavar="ADDRESS", help="Work on this Dask cluster.")

batch_options = together(
    json_option,
    jobs_option,
    scheduler_option,
    file_option("--output", help="Keep the JSON lines in a file, which a second run resumes."),
)

#: What every command that goes through `runner.run` takes.
answer_options = together(budget_options, batch_options)

#: The same for one that asks an engine, and can give reasons and a picture.
analysis_options = together(engine_option, why_option, picture_options, answer_options)
