"""Puzzles as XML: the `<game>` elements of OpenSudoku."""

import re
from collections.abc import Callable, Iterator
from typing import Any
from xml.sax import ContentHandler, SAXParseException
from xml.sax.xmlreader import AttributesImpl

from defusedxml import DefusedXmlException
from defusedxml.expatreader import DefusedExpatParser

from ..game.errors import Unreadable
from ..game.message import Message
from .decoding import TOO_LONG, SourceLine
from .entry import MAX_NESTING, Entry
from .keys import RULE_KEYS, key_name
from .spelling import quoted

#: The elements that describe a collection.
_ELEMENTS = (
    "opensudoku", "opensudoku2", "folder", "name", "author", "description", "comment", "created", "source",
    "level", "sourceurl",
)  # fmt: skip
#: The attributes of a game that hold its cells, or say how far its player has come.
_STATE = (
    "data", "cells_data", "original_values", "id", "folder_id", "name", "created", "state", "time",
    "last_played", "note", "user_note", "command_stack", "mistake_counter", "hint_usage",
)  # fmt: skip


class _Parser(DefusedExpatParser):  # type: ignore[misc]
    """Refuses entities, and also the defaults of attributes, which are copied into every element."""

    def reset(self) -> None:
        super().reset()
        self._parser.AttlistDeclHandler = self._refuse

    def _refuse(self, *_: object) -> None:
        raise DefusedXmlException


class _Games(ContentHandler):
    """Gathers an entry for each game, and for each element that is unknown."""

    def __init__(self, place: Callable[[], tuple[str | Message, int]]) -> None:
        super().__init__()
        self.found: list[Entry] = []
        self._place, self._depth = place, 0

    def startElement(self, tag: str, attributes: AttributesImpl) -> None:  # noqa: N802
        self._depth += 1
        if self._depth > MAX_NESTING:
            raise Unreadable("the XML is nested more than {most} deep", most=MAX_NESTING)
        try:
            if tag == "game":
                self.found.append(Entry(*self._place(), _game_keys(dict(attributes.items()))))
            else:
                _check_element(tag, attributes.getNames())
        except Unreadable as error:
            self.found.append(Entry.unreadable(*self._place(), error.message))

    def endElement(self, tag: str) -> None:  # noqa: N802
        self._depth -= 1


def xml_entries(lines: Iterator[SourceLine | None], name: str | Message) -> Iterator[Entry]:
    """Each game's givens. A document that declares entities is refused, so that nothing expands."""
    # An external DTD is allowed to be named. The parser never fetches one.
    parser, skipped, read = _Parser(forbid_external=False), None, 0

    def place() -> tuple[str | Message, int]:
        return name, parser.getLineNumber() + (skipped or 0)

    parser.setContentHandler(games := _Games(place))
    cause = None
    try:
        for line in filter(None, lines):
            if line.too_long:
                raise Unreadable(TOO_LONG)
            if skipped is None:
                skipped = read = line.number - 1
            text = "\n" * (line.number - read - 1) + line.text.lstrip() + "\n"
            parser.feed(text.encode(errors="replace").decode())
            read = line.number
            yield from games.found
            games.found.clear()
        parser.close()
    except SAXParseException as error:
        cause = Message("this is not XML: {cause}", cause=error.getMessage())
    except DefusedXmlException:
        cause = Message("the XML declares entities or defaults, which could expand without limit")
    except Unreadable as error:
        cause = error.message
    yield from games.found
    if cause:
        yield Entry.unreadable(*place(), cause)


def _check_element(tag: str, attributes: list[str]) -> None:
    if tag.lower() not in _ELEMENTS:
        raise Unreadable("{text} is no element of OpenSudoku's", text=quoted(tag))
    if setting := next((name for name in attributes if key_name(name) in RULE_KEYS), None):
        raise Unreadable(
            "{attribute} is an attribute of {tag}; give it to each game",
            attribute=quoted(setting),
            tag=quoted(tag),
        )


def _game_keys(attributes: dict[str, str]) -> dict[str, Any]:
    """The givens, and any other attribute as a key, so that an unknown one is refused."""
    data = attributes.get("cells_data", attributes.get("data"))
    if data is None:
        raise Unreadable("the game has no data or cells_data attribute")
    keys = {name: value for name, value in attributes.items() if name not in _STATE}
    return keys | {"board": [_givens(data)]}


def _givens(data: str) -> str:
    """A saved cell has its value first, then its marks, and last a flag that is 0 for a given."""
    if not (saved := re.match(r"\s*version: *([0-9]{1,9})\s+(.*)", data, re.DOTALL)):
        return "".join(data.split()) if "|" not in data and data.count(" ") < 20 else data
    fields = saved[2].strip().removesuffix("|").split("|")
    width, rest = divmod(len(fields), 81)
    if rest or width < 3 or not set(fields[width - 1 :: width]) <= {"0", "1"}:
        raise Unreadable(
            "these cells of version {version} are not 81 values, each with its marks and a flag",
            version=saved[1],
        )
    cells = zip(fields[::width], fields[width - 1 :: width], strict=True)
    return " ".join(value if flag == "0" else "." for value, flag in cells)
