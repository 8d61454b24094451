"""Commands whose help and usage errors are in the reader's language."""

import inspect
import re
from collections.abc import Iterable, Mapping
from copy import copy
from typing import Any

import click
import click.parser

from ..game.message import N_
from .language import lang_option, voice

#: Those of click's own words that these commands can meet.
CLICKS_WORDS = (
    N_("Usage:"),
    N_("Options"),
    N_("Commands"),
    N_("Show this message and exit."),
    N_("Show the version and exit."),
    N_("default: {default}"),
    N_("Missing command."),
    N_("Missing argument"),
    N_("Got unexpected extra argument ({args})"),
    N_("Got unexpected extra arguments ({args})"),
    N_("Option {name!r} does not take a value."),
    N_("Option {name!r} requires an argument."),
    N_("Invalid value for {param_hint}: {message}"),
    N_("{value!r} is not one of {choices}."),
    N_("{value} is not in the range {range}."),
    N_("{value!r} is not a valid {number_type}."),
)

# click asks gettext's global domain, which takes only compiled catalogues and only the locale's language.
for _module in (click.core, click.exceptions, click.formatting, click.parser, click.types):
    vars(_module).update(
        _=lambda kind: voice().template(kind),
        ngettext=lambda one, several, count: voice().template(one if count == 1 else several),
    )

#: What a line may not break inside: a Latin word or a Chinese character, with the punctuation after it.
_UNBROKEN = re.compile(r"[（“\[]?(?:[!-~]+|\S)[，。、；：？）”]* *")


class Option(click.Option):
    """An option whose help is a template with `arguments`."""

    def __init__(self, *names: Any, arguments: Mapping[str, Any], **how: Any) -> None:
        super().__init__(*names, **how)
        self.arguments = arguments


class _Formatter(click.HelpFormatter):
    """click breaks lines at spaces and counts characters, and neither suits Chinese."""

    def write_text(self, text: str) -> None:
        paragraphs = (_broken(part, self.width - self.current_indent) for part in text.split("\n\n"))
        super().write_text("\n\n".join(paragraphs))

    def write_dl(self, rows: Iterable[tuple[str, str]], col_max: int = 30, col_spacing: int = 2) -> None:
        rows = list(rows)
        indent = self.current_indent + min(max(len(term) for term, _ in rows), col_max) + col_spacing
        super().write_dl(
            [(term, _broken(text, self.width - indent)) for term, text in rows], col_max, col_spacing
        )


def _broken(paragraph: str, width: int) -> str:
    """A Chinese paragraph in lines, after the sign by which click leaves them alone."""
    from ..render.phrases import flowed

    if paragraph.isascii() or paragraph.startswith("\b"):
        return paragraph
    return "\n".join(["\b", *map(str.rstrip, flowed(_UNBROKEN.findall(paragraph), width, gap=""))])


class _Context(click.Context):
    formatter_class = _Formatter


class Command(click.Command):
    """It takes --lang. Its epilog is a template with `arguments`."""

    context_class = _Context

    def __init__(self, *names: Any, arguments: Mapping[str, Any] | None = None, **how: Any) -> None:
        super().__init__(*names, **how)
        self.arguments = arguments or {}
        self.params.append(lang_option())

    def get_short_help_str(self, limit: int = 45) -> str:
        return self._help().partition("\n")[0]

    def format_help_text(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        formatter.write_paragraph()
        with formatter.indentation():
            formatter.write_text(self._help())

    def format_options(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        records = (
            _translated(it).get_help_record(ctx)
            for it in self.get_params(ctx)
            if isinstance(it, click.Option)
        )
        with formatter.section(voice().say("Options")):
            formatter.write_dl(filter(None, records))

    def format_epilog(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        if self.epilog:
            formatter.write_paragraph()
            with formatter.indentation():
                formatter.write_text(voice().say(self.epilog, **self.arguments))

    def _help(self) -> str:
        return voice().say(inspect.cleandoc(self.help or ""))


def _translated(option: click.Option) -> click.Option:
    shown = copy(option)
    shown.help = voice().say(option.help or "", **(option.arguments if isinstance(option, Option) else {}))
    return shown
