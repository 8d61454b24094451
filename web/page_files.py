"""The files that a browser loads: those in static/, the page around them, and the script's catalogue."""

import json
from importlib.resources import files

from ..render.catalogue import translations_for
from ..render.drawing import element
from ..render.language import Lang, Voice
from ..render.shell import document, resource
from .messages import both


def page_files(lang: Lang) -> dict[str, str]:
    """Each file's text by its name. They are read once, so no name in a request reaches the file system."""
    folder = files(__package__).joinpath("static")
    static = {file.name: file.read_text(encoding="utf-8") for file in folder.iterdir()}
    scripts = "".join(static.values())
    catalogues = dict(both(lambda voice: (voice.lang, translations_for(scripts, voice.lang))))
    return static | {
        "index.html": _index(lang),
        "wording.js": resource("wording.js"),
        "catalogue.js": f"export const CATALOGUES = {json.dumps(catalogues)};\n",
    }


def _index(lang: Lang) -> str:
    head = [
        element("link", rel="icon", href="icon.svg"),
        element("link", rel="stylesheet", href="style.css"),
        element("link", rel="stylesheet", href="forms.css"),
        element("script", type="module", src="main.js"),
    ]
    warning = " ".join(both(lambda voice: voice.say("The board needs JavaScript.")))
    return document(
        "huandoku", head, [element("noscript", text=warning), element("div", id="app")], Voice(lang)
    )
