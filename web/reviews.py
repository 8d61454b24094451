"""The jobs that look back: a game's review, and another try at one of its mistakes."""

from collections.abc import Iterable
from functools import partial

from ..api import review as api
from ..game.errors import Unreadable
from ..game.message import Message
from ..render import drawing, phrases, review_graph, review_words
from ..render.turning_points import turning_points
from ..solver.budget import Budget
from ..solver.review.report import Review
from .lines import GameLine, line_of, plies
from .messages import Json, Send, both, told
from .views import key_json


def review(body: Json, budget: Budget, send: Send) -> None:
    """Ever fuller reviews."""
    line = line_of(body)
    for found in api.reviews(line.positions[0], line.moves, names=line.names, seconds=None, budget=budget):
        send(_review_json(line, found))


def judge(body: Json, budget: Budget, send: Send) -> None:
    """The marks of a line's last move, or None if it is unknown whether it has any."""
    line = line_of(body)
    if not line.moves:
        raise Unreadable("there is no move to judge")
    (ply,) = api.review(line.positions[-2], line.moves[-1:], seconds=None, playouts=0, budget=budget).plies
    send({"marks": _marks(ply.proved_marks) if ply.marks is not None or ply.proved_marks else None})


def _review_json(line: GameLine, found: Review) -> Json:
    graphs = both(partial(review_graph.graph, found), line.names)
    columns = {name: float(graphs[0].attrib[f"data-{name}"]) for name in ("left", "pitch")}
    return {
        # That of the whole table, and then each seat's.
        "stories": [_story(line, found, seat) for seat in (None, *found.start.rules.seats)],
        "graph": list(map(drawing.markup, graphs)),
        "columns": columns | {"width": review_graph.WIDTH},
        "key": both(lambda voice: key_json(review_graph.graph_key(found, voice)), line.names),
        "marks": [_marks(ply.proved_marks) for ply in found.plies],
        "doubts": both(partial(review_words.doubts, found), line.names),
    }


def _story(line: GameLine, found: Review, seat: int | None) -> Json:
    if line.is_repeated:
        repeated = Message(
            "Nobody won: after move {number} the position stood for the third time.", number=len(line.moves)
        )
        headline = told(repeated)
    else:
        headline = both(lambda voice: review_words.headline(found, voice, seat), line.names)
    return {"headline": headline, "points": _points(found, line.names, seat)}


def _marks(marks: Iterable[str]) -> list[Json]:
    return [{"sign": review_words.SIGNS[mark], "name": both(partial(phrases.mark, mark))} for mark in marks]


def _points(found: Review, names: tuple[str, ...], seat: int | None) -> list[Json]:
    english, chinese = both(lambda voice: turning_points(found, voice, seat), names)
    return [
        {
            "number": point.number,
            "isDecisive": point.is_decisive,
            "title": [point.title, other.title],
            "sentences": [point.sentences, other.sentences],
            "facts": [point.facts, other.facts],
            "advice": point.advice and point.advice.text,
            "lines": [
                {
                    "label": [line.label, same.label],
                    "from": point.number - (line.position != found.position(point.number)),
                    "plies": plies(line.position, line.moves),
                }
                for line, same in zip(point.lines, other.lines, strict=True)
            ],
        }
        for point, other in zip(english, chinese, strict=True)
    ]
