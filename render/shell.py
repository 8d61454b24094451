"""The HTML around every page."""

import json
from collections.abc import Iterable, Mapping
from importlib.resources import files
from xml.etree.ElementTree import Element

from ..game.message import in_context
from .catalogue import translations_for
from .drawing import element, markup
from .language import Voice

#: What a page's own script starts with: its data, and `t` to word a template.
_PRELUDE = """
const data = JSON.parse(document.getElementById("data").textContent);
const t = (kind, values) => worded(data.catalogue, kind, values);
"""


def resource(name: str) -> str:
    """A file that ships beside this one."""
    return files(__package__).joinpath(name).read_text(encoding="utf-8")


def document(title: str, head: Iterable[Element], body: Iterable[Element], voice: Voice) -> str:
    """A whole HTML file."""
    first = [
        element("meta", charset="utf-8"),
        element("meta", name="viewport", content="width=device-width, initial-scale=1"),
        element("title", text=title),
    ]
    lang = voice.say(in_context("language tag", "en"))
    root = element("html", element("head", *first, *head), element("body", *body), lang=lang)
    return f"<!doctype html>\n{markup(root)}\n"


def standalone(
    title: str,
    body: Iterable[Element],
    voice: Voice,
    style: str,
    script: str = "",
    data: Mapping[str, object] | None = None,
) -> str:
    """A page that holds all it needs, and may load nothing. The script gets `data` and its words."""
    policy, body = "default-src 'none'; style-src 'unsafe-inline'", list(body)
    if script:
        policy += "; script-src 'unsafe-inline'"
        given = {**(data or {}), "catalogue": translations_for(script, voice.lang)}
        # Without a "<", no text in the data can end the element that holds it.
        inert = json.dumps(given, separators=(",", ":")).replace("<", "\\u003c")
        body.append(_code("script", inert, id="data", type="application/json"))
        body.append(_code("script", resource("wording.js") + _PRELUDE + script, type="module"))
    head = [element("meta", http_equiv="Content-Security-Policy", content=policy), _code("style", style)]
    return document(title, head, body, voice)


def _code(tag: str, code: str, **attributes: str) -> Element:
    """A style or a script, which keeps its line breaks."""
    made = element(tag, **attributes)
    made.text = code
    return made
