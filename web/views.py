"""What the page shows of a position, and what it may do there."""

from collections.abc import Iterable
from functools import partial
from xml.etree.ElementTree import Element

from ..api.rules import notice
from ..formats.record import parse_typed, play
from ..game.errors import Unreadable
from ..game.faults import closers, move_fault
from ..game.geometry import cells_of
from ..game.message import N_, Message
from ..game.moves import Move, placement, take_back
from ..game.position import Piece, Position
from ..game.rules import Rules
from ..render import drawing, legend
from ..render.brief import rules_in_brief
from ..render.language import Voice
from ..render.signs import piece_label, seat_colour, standing, state_of_play
from ..solver.review.effects import effects as effects_of
from .lines import REPEATED, GameLine, line_of, unrepeated_line_of
from .messages import Json, both, field, told
from .news import news


def view(body: Json) -> Json:
    """The position at the end of a line, with the moves that each cell offers."""
    line = line_of(body)
    position, last = line.position, line.moves[-1].cells if line.moves else ()
    due, computers = line.due, field(body, "computers", dict) if "computers" in body else {}
    return picture(position, line.names, last_move_tiles(line)) | {
        "state": both(lambda voice: _state(line, voice), line.names),
        "isRepeated": line.is_repeated,
        "last": last,
        # The kind of every legal move, and for a raid how many pieces it takes.
        "due": due and due.kind,
        "raid": len(due.cells) if due and due.kind == "raid" else 0,
        "offers": _offers(position, due) if due else {},
        "warning": _warning(line),
        "news": news(line, [seat for seat in position.rules.seats if str(seat) not in computers]),
    }


def last_move_tiles(line: GameLine) -> list[Element]:
    """A ground for the cells of the last move."""
    cells = line.moves[-1].cells if line.moves else ()
    return [drawing.on_cell(line.position.rules, cell, drawing.square(fill="#f7e489")) for cell in cells]


def picture(position: Position, names: tuple[str, ...], tiles: list[Element]) -> Json:
    """The board, the seats and the rules."""
    rules, warning = position.rules, notice(position.rules)
    seats = [
        {
            "seat": seat,
            "colour": seat_colour(seat),
            "name": both(partial(Voice.seat, seat=seat), names),
            "status": position.status(seat),
            "standing": both(partial(standing, position, seat)),
        }
        for seat in rules.seats
    ]
    return {
        "board": both(lambda voice: drawing.markup(drawing.diagram(position, tiles, voice))),
        "layout": {
            "rows": rules.rows,
            "columns": rules.columns,
            "cell": drawing.CELL,
            "gutter": drawing.GUTTER,
        },
        "size": drawing.board_size(rules),
        "pieces": {
            cell: both(partial(piece_label, rules, piece)) for cell, piece in position.pieces().items()
        },
        "blocked": list(cells_of(rules.geometry.all_cells & ~rules.playable)),
        "key": both(lambda voice: key_json(legend.board_entries(rules, voice))),
        "turn": position.turn,
        "winner": position.winner,
        "seats": seats,
        "suits": rules.suits,
        "tokens": both(partial(_tokens, rules)),
        "rules": both(lambda voice: rules_in_brief(rules, voice)),
        "notice": warning and told(warning),
    }


def key_json(entries: Iterable[legend.Entry]) -> list[tuple[str, str]]:
    """A legend: each sign as a drawing, with its words."""
    return [(drawing.markup(legend.icon(sign)), words) for sign, words in entries]


def why(body: Json) -> Json:
    """Why the seat to move cannot play on a cell: a sentence for each cause, and the pieces that close it."""
    line, cell = line_of(body), field(body, "cell", int)
    position, rules = line.position, line.position.rules
    if cell not in range(rules.geometry.size):
        raise Unreadable("that cell is off the board")
    if line.is_repeated:
        return {"causes": [{"words": told(REPEATED), "suits": []}], "cells": []}
    due = next(position.generate_moves(), None)
    takes_back = due and due.kind == "back" and position.piece_at(cell)
    tried = [take_back(rules, cell)] if takes_back else [placement(rules, cell, suit) for suit in rules.kinds]
    causes: dict[Message, list[str]] = {}
    by: set[int] = set()
    for move in tried:
        # A stuck seat wants to know what closes the cell, and not only that it is stuck.
        closing = closers(position, position.turn, cell, move.suit) if due and not takes_back else []
        by.update(piece for reason in closing for piece in reason.cells)
        if not closing and (fault := move_fault(position, move)):
            closing = [fault]
        for cause in closing:
            causes.setdefault(cause, []).extend(rules.suits[move.suit : move.suit + 1])
    return {
        "causes": [
            {"words": told(cause, line.names), "suits": suits if len(suits) < len(tried) else []}
            for cause, suits in causes.items()
        ],
        "cells": sorted(by),
    }


def typed(body: Json) -> Json:
    """A move as a person wrote it, in its own spelling if it is legal."""
    position = unrepeated_line_of(body).position
    move = parse_typed(position.rules, field(body, "text", str)[:200])
    play(position, move)
    return {"move": move.text}


def effects(body: Json) -> Json:
    """What a move does: a sentence for each effect, with its cells."""
    line = unrepeated_line_of(body)
    move = parse_typed(line.position.rules, field(body, "move", str)[:200])
    play(line.position, move)
    return {
        "reasons": [
            {"words": both(partial(_sentence, reason), line.names), "cells": reason.cells}
            for reason in effects_of(line.position, move)
        ]
    }


def _sentence(clause: Message, voice: Voice) -> str:
    return voice.sentence(voice.tell(clause))


def _warning(line: GameLine) -> list[str] | None:
    """If the move that is due is a take-back that puts its seat out."""
    seat, due = line.position.turn, line.due
    if not due or due.kind != "back" or seat not in line.position.after(due).gone:
        return None
    kind = N_("{seat:seat} must take back its last piece on the board, which puts it out of the game")
    return both(partial(_sentence, Message(kind, seat=seat)), line.names)


def _state(line: GameLine, voice: Voice) -> str:
    if line.is_repeated:
        return voice.say("The position stands for the third time: nobody wins.")
    return state_of_play(line.position, voice)


def _offers(position: Position, due: Move) -> dict[int, list[str | None]]:
    """By cell: its placement for each suit or None, its take-back, or nothing for a target of a raid."""
    rules = position.rules
    if due.kind == "raid":  # there may be millions
        return {cell: [] for cell in cells_of(position.raid_targets())}
    width = len(rules.kinds) if due.kind == "place" else 1
    offers: dict[int, list[str | None]] = {}
    for move in position.generate_moves():
        for cell in move.cells:
            offers.setdefault(cell, [None] * width)[move.suit] = move.text
    return offers


def _tokens(rules: Rules, voice: Voice) -> list[list[str]]:
    """A drawing of each piece, by seat and suit."""

    def drawn(piece: Piece) -> str:
        return drawing.markup(
            drawing.element("svg", drawing.token(rules, piece, voice), viewBox="-22 -22 44 44")
        )

    return [[drawn(Piece(seat, suit)) for suit in rules.kinds] for seat in rules.seats]
