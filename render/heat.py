"""The heat map: what each move is worth to the seat that makes it, by colour and by sign."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple
from xml.etree.ElementTree import Element

from rich.cells import cell_len

from ..game.message import in_context
from ..game.moves import Move
from ..game.position import Position
from ..solver.answer import Value, value_rank
from .drawing import CELL, element, label, on_cell
from .language import ENGLISH, Voice
from .signs import suit_sign
from .values import value_words

Values = Mapping[Move, Value | None]

#: From soonest to latest. Blue against orange reads with any colour vision.
WIN_COLOURS = ("#4d9be6", "#69abeb", "#86bcf0", "#a3ccf4", "#bfdcf8")
LOSS_COLOURS = ("#ee8550", "#f29a6b", "#f5ae87", "#f8c2a3", "#fad6c0")
NOBODY_COLOUR, UNKNOWN_COLOUR = "#dcebd9", "#e4e4e8"


class Worth(NamedTuple):
    """A value as the mover sees it. The best sorts first."""

    rank: tuple[int, float]
    sign: str
    meaning: str
    colour: str


def win_sign(turns: int | str | None, voice: Voice) -> str:
    """The sign of the mover's win in so many more turns: W2, or W alone."""
    return voice.say(in_context("sign of a win", "W")) + str(turns or "")


def worth(position: Position, value: Value | None, voice: Voice = ENGLISH) -> Worth:
    """What it means to the seat to move that its move leads to this value."""
    order = value_rank(position.turn, value)
    meaning = voice.sentence(voice.tell(value_words(position.rules, value, position.turn)))[:-1]
    if value is None:
        return Worth(order, "?", meaning, UNKNOWN_COLOUR)
    if value.winner is None:
        return Worth(order, "=", meaning, NOBODY_COLOUR)
    turns = value.turns or 0
    shade = min(turns, len(WIN_COLOURS) - 1)
    if value.winner == position.turn:
        return Worth(order, win_sign(turns, voice), meaning, WIN_COLOURS[shade])
    sign = voice.say(in_context("sign of a loss", "L")) + str(turns)
    if position.rules.players > 2:
        sign += f"·{value.winner}"
    return Worth(order, sign, meaning, LOSS_COLOURS[max(shade - 1, 0)])


def by_worth(
    position: Position, values: Iterable[tuple[Move, Value | None]], voice: Voice = ENGLISH
) -> dict[Worth, list[Move]]:
    """The moves of each worth, the best first."""
    groups: dict[Value | None, list[Move]] = {}
    for move, value in values:
        groups.setdefault(value, []).append(move)
    return dict(sorted((worth(position, value, voice), moves) for value, moves in groups.items()))


def heat_tiles(position: Position, values: Values, voice: Voice = ENGLISH) -> list[Element]:
    """A tile on each cell of a placement or take-back, in bands where its suits differ in worth."""
    at_cell: dict[int, list[tuple[Move, Value | None]]] = {}
    for move, value in values.items():
        if move.kind in ("place", "back"):
            at_cell.setdefault(move.cells[0], []).append((move, value))
    tiles = []
    for cell, moves in at_cell.items():
        groups = by_worth(position, moves, voice)
        height = CELL / len(groups)
        bands = (
            _band(position, kind, group, i * height - CELL / 2, height, len(groups) > 1, voice)
            for i, (kind, group) in enumerate(groups.items())
        )
        tiles.append(on_cell(position.rules, cell, *bands))
    return tiles


def _band(
    position: Position, kind: Worth, moves: list[Move], top: float, height: float, shared: bool, voice: Voice
) -> Element:
    suits = "".join(suit_sign(position.rules, move.suit, voice) for move in moves)
    text = f"{suits} {kind.sign}" if shared else kind.sign
    return element(
        "g",
        element("title", text=voice.say("{moves:commas}: {value}", moves=moves, value=kind.meaning)),
        element("rect", x=-CELL / 2, y=top, width=CELL, height=height, fill=kind.colour),
        label(text, min(15, height * 0.8, 1.5 * CELL / cell_len(text)), 0, top + height / 2),
    )
