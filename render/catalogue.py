"""The one catalogue of translations, for the terminal, the pages and the board's script."""

import json
from functools import cache

from ..game.message import CONTEXT_END, in_context


@cache
def translations(lang: str) -> dict[str, str]:
    """Each kind of message with its template in a language. English has none: a kind is its own."""
    if lang == "en":
        return {}
    from importlib.resources import files

    from babel.messages.pofile import read_po

    with files(__package__).joinpath("locale", f"{lang}.po").open("rb") as file:
        entries = [entry for entry in read_po(file) if entry.id and entry.string]
    return {
        in_context(entry.context, str(entry.id)) if entry.context else str(entry.id): str(entry.string)
        for entry in entries
    }


def translations_for(script: str, lang: str) -> dict[str, str]:
    """The part of the catalogue that a script needs: the templates that stand in it as strings."""
    return {
        kind: template
        for kind, template in translations(lang).items()
        if json.dumps(kind.rpartition(CONTEXT_END)[2], ensure_ascii=False) in script
    }
