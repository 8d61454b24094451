"""Files come and go as the bytes of a request or an answer. The server opens none by its name."""

import io
from base64 import b64decode
from collections.abc import Iterable
from itertools import islice

from ..api.positions import read_setups
from ..formats.setup import Mendable, Setup
from ..formats.writer import keys_text, setup_keys
from ..game.errors import HuandokuError, Unreadable
from ..game.position import Position
from ..render.language import Voice, printable
from ..render.page import html
from ..render.picture import svg
from ..solver.budget import Budget
from .lines import asked_about, line_of
from .messages import Json, Send, failure, field, told
from .records import game_json, record_text
from .set_up import draft_to_mend

MOST_GAMES = 200


def opened(body: Json, budget: Budget, send: Send) -> None:
    """The games in a file of any format."""
    try:
        stream = io.BytesIO(b64decode(field(body, "data", str), validate=True))
    except ValueError:
        raise Unreadable("the request needs data, in base64") from None
    stream.name = printable(field(body, "name", str))[:100]  # for messages only
    send(games(read_setups(stream), budget))


def games(setups: Iterable[Setup | HuandokuError], budget: Budget) -> Json:
    """The first of these games, each error in its place, and whether there are more."""
    found = []
    for setup in islice(setups, MOST_GAMES + 1):
        budget.check()
        try:
            found.append(_listed(setup))
        except HuandokuError as error:
            found.append(failure(error))
    return {"games": found[:MOST_GAMES], "more": len(found) > MOST_GAMES}


def _listed(found: Setup | HuandokuError) -> Json:
    if isinstance(found, Setup):
        return game_json(found) | {"notices": [told(notice) for notice in found.messages]}
    if isinstance(found, Mendable):
        empty = Position.start(found.setup.position.rules)
        return failure(found) | {"draft": draft_to_mend(found), "emptyGame": game_json(Setup(empty, empty))}
    return failure(found)


def saved(body: Json) -> Json:
    """The text of a file: a game's record, a page that steps through a line, or the line's last position."""
    line = line_of(body)
    start, voice = line.start, Voice("zh" if body.get("lang") == "zh" else "en", line.names)
    caption = " · ".join(str(part) for part in (start.id, start.note) if part is not None)
    match field(body, "kind", str):
        case "record":
            text = record_text(line, body)
        case "position":
            text = keys_text(setup_keys(asked_about(line, body))) + "\n"
        case "picture":
            text = svg(line.position, caption=caption, voice=voice)
        case "page":
            text = html(start.position, variation=line.moves, caption=caption, voice=voice)
        case _:
            raise Unreadable("kind must be record, position, picture or page")
    return {"text": text}
