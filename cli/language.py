"""The language of a run: that of --lang, or else the locale's."""

import os
from collections.abc import Sequence
from typing import get_args

import click

from ..render.language import ENGLISH, Lang, Voice

#: In gettext's order. Babel would read them too, and add a seventh to the time that a command takes to start.
LOCALE_VARIABLES = ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG")

_voice = ENGLISH


def lang_option() -> click.Option:
    """--lang, which every command takes. `choose` has read it by the time that they parse it."""
    return click.Option(
        ["--lang"],
        type=click.Choice(get_args(Lang)),
        expose_value=False,
        help="English or Chinese [default: the locale's].",
    )


def choose(arguments: Sequence[str]) -> None:
    """Set the language before the arguments are parsed, so that their errors are told in it too."""
    global _voice
    finder = click.Command(None, params=[click.Option(["--lang"])], add_help_option=False)
    given = finder.make_context(
        None, list(arguments), resilient_parsing=True, ignore_unknown_options=True
    ).params.get("lang")
    locale = next(filter(None, map(os.getenv, LOCALE_VARIABLES)), "")
    is_chinese = given == "zh" or (given != "en" and locale.startswith("zh"))
    _voice = Voice("zh" if is_chinese else "en")


def voice() -> Voice:
    """This process's voice, without names. A job has its own, since it may run in another process."""
    return _voice
