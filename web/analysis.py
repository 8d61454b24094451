"""The jobs that judge play: a position's ranked moves, a game's review, and another try at a mistake."""

from collections.abc import Iterable
from dataclasses import replace
from functools import partial

from ..api import review as api
from ..api.parameters import using
from ..game.errors import Unreadable
from ..game.message import Message
from ..render import drawing, phrases, ranking, review_graph, review_words
from ..render.language import Voice
from ..render.ranking_picture import rank_tiles
from ..render.turning_points import turning_points
from ..solver.budget import Budget
from ..solver.review.ranking import Analysis, RankedMove
from ..solver.review.report import Review
from .lines import GameLine, line_of, plies, unrepeated_line_of
from .messages import Json, Send, both, told
from .views import key_json, last_move_tiles

#: A first look at a position, and the look that follows by itself.
GLANCE_SECONDS, LOOK_SECONDS = 1.0, 10.0
MOST_LISTED = 100
#: Where moves name more cells than this, only the first in rank are drawn: the rest would bury the pieces.
FEW_CELLS, MOST_TILED = 24, 12


def seconds_for(name: str, body: Json, limit: float) -> float:
    """The time for a job, where `limit` is that for one position, or 0 for none."""
    if name == "analyse" and body.get("deep") is not True:
        return min(limit or LOOK_SECONDS, LOOK_SECONDS)
    if name == "review" and isinstance(moves := body.get("moves"), list):
        return limit * api.game_seconds(len(moves)) / api.game_seconds(0)
    return limit


def analyse(body: Json, budget: Budget, send: Send) -> None:
    """Ever fuller analyses. The long look starts afresh, so it is shown only once it knows as much."""
    line, least = unrepeated_line_of(body), None
    with using("auto") as engine:
        for share in (budget.part(GLANCE_SECONDS), budget):
            for found in api.analyses(line.position, engine=engine, budget=share):
                if least is None or _undecided(found) <= least:
                    least = _undecided(found)
                    send(_analysis_json(line, found))
            if not least or not budget.remaining:
                return


def review(body: Json, budget: Budget, send: Send) -> None:
    """Ever fuller reviews."""
    line = line_of(body)
    for found in api.reviews(line.positions[0], line.moves, names=line.names, seconds=None, budget=budget):
        stage = _review_json(found, line.names)
        if line.is_repeated:
            stage["headline"] = told(
                Message(
                    "Nobody won: after move {number} the position stood for the third time.",
                    number=len(line.moves),
                )
            )
        send(stage)


def judge(body: Json, budget: Budget, send: Send) -> None:
    """The marks of a line's last move, or None if it is unknown whether it has any."""
    line = line_of(body)
    if not line.moves:
        raise Unreadable("there is no move to judge")
    (ply,) = api.review(line.positions[-2], line.moves[-1:], seconds=None, playouts=0, budget=budget).plies
    send({"marks": _marks(ply.proved_marks) if ply.marks is not None or ply.proved_marks else None})


def _undecided(found: Analysis) -> int:
    verdicts = (*found.prospects.alive, *found.prospects.forcing)
    return verdicts.count(None) + sum(not ranked.is_decided for ranked in found.moves)


def _analysis_json(line: GameLine, found: Analysis) -> Json:
    def reason(ranked: RankedMove) -> list[str]:
        return both(lambda voice: ranking.reason(found, ranked, voice), line.names)

    best = {cell: ranked for ranked in reversed(found.moves) for cell in ranked.move.cells}
    shown = found if len(best) <= FEW_CELLS else replace(found, moves=found.moves[:MOST_TILED])
    prospects = found.prospects

    def board(voice: Voice) -> str:
        tiles = [*last_move_tiles(line), *rank_tiles(shown, voice)]
        return drawing.markup(drawing.diagram(found.position, tiles, voice))

    return {
        "undecided": _undecided(found),
        "headline": both(partial(ranking.headline, found), line.names),
        "board": both(board, line.names),
        "tiled": sorted({cell for ranked in shown.moves for cell in ranked.move.cells}),
        "cells": {cell: reason(ranked) for cell, ranked in best.items()},
        "moves": [
            {
                "move": ranked.move.text,
                "cells": ranked.move.cells,
                "reason": reason(replace(ranked, chance=None)),
                "sign": ranking.chance_sign(ranked.chance),
            }
            for ranked in found.moves[:MOST_LISTED]
        ],
        "seats": [
            {"alive": alive, "forcing": forcing, "chance": chance, "sign": ranking.chance_sign(chance)}
            for alive, forcing, chance in zip(
                prospects.alive, prospects.forcing, prospects.chances, strict=True
            )
        ],
        "doubts": both(lambda voice: list(ranking.doubts(found, voice)), line.names),
    }


def _review_json(found: Review, names: tuple[str, ...]) -> Json:
    graphs = both(partial(review_graph.graph, found), names)
    columns = {name: float(graphs[0].attrib[f"data-{name}"]) for name in ("left", "pitch")}
    return {
        "headline": both(partial(review_words.headline, found), names),
        "graph": list(map(drawing.markup, graphs)),
        "columns": columns | {"width": review_graph.WIDTH},
        "key": both(lambda voice: key_json(review_graph.graph_key(found, voice)), names),
        "points": _points(found, names),
        "marks": [_marks(ply.proved_marks) for ply in found.plies],
        "doubts": both(partial(review_words.doubts, found), names),
    }


def _marks(marks: Iterable[str]) -> list[Json]:
    return [{"sign": review_words.SIGNS[mark], "name": both(partial(phrases.mark, mark))} for mark in marks]


def _points(found: Review, names: tuple[str, ...]) -> list[Json]:
    english, chinese = both(lambda voice: turning_points(found, voice), names)
    return [
        {
            "number": point.number,
            "title": [point.title, other.title],
            "sentences": [point.sentences, other.sentences],
            "better": list(map(str, found.plies[point.number - 1].better or ())) if point.number else [],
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
