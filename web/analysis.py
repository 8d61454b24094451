"""The job that ranks a position's moves."""

from dataclasses import replace
from functools import partial

from ..api import review as api
from ..api.parameters import using
from ..game.message import Message
from ..render import drawing, ranking
from ..render.language import Voice
from ..render.ranking_picture import rank_tiles
from ..solver.budget import Budget
from ..solver.review.ranking import Analysis, RankedMove
from .lines import GameLine, unrepeated_line_of
from .messages import Json, Send, both, told
from .views import last_move_tiles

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
        "isHopeless": found.is_hopeless,
        "headline": both(partial(ranking.headline, found), line.names),
        "board": both(board, line.names),
        "tiled": sorted({cell for ranked in shown.moves for cell in ranked.move.cells}),
        "cells": {cell: reason(ranked) for cell, ranked in best.items()},
        "moves": [
            {
                "move": ranked.move.text,
                "cells": ranked.move.cells,
                "reason": reason(replace(ranked, chance=None)),
                "counts": list(map(told, _counts(found, ranked))),
                "sign": "" if found.is_hopeless else ranking.chance_sign(ranked.chance),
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


def _counts(found: Analysis, ranked: RankedMove) -> list[Message]:
    """What a move leaves. A seat that cannot win gets the counts that rank its moves."""
    left, counts = found.outlook(ranked.move), []
    if found.is_hopeless and left.rival_threats:
        counts.append(Message("{count:# rival threatens|# rivals threaten}", count=left.rival_threats))
    if found.position.rules.lines and found.is_hopeless:
        counts.append(Message("{count:# rival line|# rival lines}", count=left.rival_lines))
    elif found.position.rules.lines:
        counts.append(Message("{count:# line|# lines}", count=left.lines))
    if left.room is not None:
        counts.append(Message("{count:# open cell|# open cells}", count=left.room))
    return counts
