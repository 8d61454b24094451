"""Setting up by hand: the settings that there are, and the picture and the faults of a draft."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from ..formats.entry import Entry
from ..formats.idle_keys import idle_notices
from ..formats.keys import RULE_KEYS, STATUSES, read_keys
from ..formats.setup import Mendable, MisfitPiece, Setup, UnsettledTurn, build_setup
from ..formats.writer import rules_keys, setup_keys
from ..game.errors import HuandokuError, Illegal
from ..game.message import Message, Reason
from ..game.moves import FORCED, Move
from ..game.position import Position
from ..game.presets import DECISIVE, PRESETS, preset
from ..game.reasons import legality
from ..game.rules import CHOICES, NUMBERS, SETTINGS, SUIT_LETTERS, Rules
from ..render.language import Voice
from ..solver.budget import Budget
from ..solver.players.strengths import PLAYERS
from .lines import QUESTION_KEYS, REPLAY_SECONDS, check_length, diagram_of, line_of
from .messages import Json, both, field, told
from .records import computer_seats, game_json
from .views import picture

MOST_FAULTS = 50
_LIFTS = Move("back", (), 0, "back:"), Move("raid", (), 0, "raid:")


def vocabulary() -> Json:
    """What the page's forms offer."""
    return {
        "games": {game: list(sizes) for game, sizes in PRESETS.items()},
        "presets": {
            game: {size: _settings(preset(game, size)) for size in sizes} for game, sizes in PRESETS.items()
        },
        "decisive": {game: _settings(preset(game, **changes)) for game, changes in DECISIVE.items()},
        "choices": CHOICES,
        "numbers": NUMBERS,
        "suits": {
            suit: {"letter": letter, "name": both(partial(Voice.suit, suit=suit))}
            for suit, letter in SUIT_LETTERS.items()
        },
        "strengths": list(PLAYERS),
        # How each kind of move but a placement is written, up to its cells.
        "moves": {move.kind: both(partial(Voice.word, value=move)) for move in (*FORCED, *_LIFTS)},
    }


def editable(body: Json) -> Json:
    """The position at the end of a line, as a draft."""
    line = line_of(body)
    return _as_draft(replace(line.start, position=line.position))


def draft_to_mend(mendable: Mendable) -> Json:
    """A file's faulty diagram as a draft, with all else that the file gave. Raises HuandokuError."""
    setup = mendable.setup
    check_length(len(mendable.moves))
    keys = setup_keys(setup)
    draft, geometry = _as_draft(setup), setup.position.rules.geometry
    for cell, (seat, suit, _) in mendable.misfits.items():
        draft["pieces"][geometry.name(cell)] = {"seat": seat, "suit": suit, "isMisfit": True}
    return draft | {
        "turn": mendable.turn,
        "question": {key: keys[key] for key in QUESTION_KEYS if key in keys},
        "computers": computer_seats(setup),
        "file": {
            "notices": [told(notice) for notice in setup.messages],
            "record": {"moves": mendable.moves, "side_lines": setup.side_lines}
            if mendable.moves or setup.side_lines
            else None,
            "aim": {key: keys[key] for key in ("least", "most") if key in keys},
        },
    }


def _as_draft(setup: Setup) -> Json:
    position, rules = setup.position, setup.position.rules
    pieces = {
        rules.geometry.name(cell): {"seat": seat, "suit": rules.suits[suit] if rules.suits else None}
        for cell, (seat, suit) in position.pieces().items()
    }
    seats = {status: sorted(getattr(position, status)) for status in STATUSES}
    nearest = {key: rules_keys(rules)[key] for key in ("game", "size")}
    rest = {"rules": _settings(rules), "pieces": pieces, "turn": position.turn, "names": setup.names or ()}
    remarks = {"id": setup.id, "note": setup.note}
    return nearest | seats | {"streak": list(position.streak), "remarks": remarks} | rest


def draft(body: Json) -> Json:
    """A diagram's picture and notices, if its rules make a game; and its faults, or the game it starts."""
    keys, shown, rules = field(body, "keys", dict), Json(), None
    try:
        givens = {key: value for key, value in keys.items() if key in (*RULE_KEYS, "board")}
        diagram = _fitting_pieces(givens)
        rules = diagram.rules
        shown = {"view": picture(diagram, (), []), "notices": _notices(rules, body)}
        setup = build_setup(Entry(keys=keys), check_time=Budget(REPLAY_SECONDS).check)
        game = game_json(setup)
    except HuandokuError as error:
        return shown | {"faults": [_fault(fault, rules) for fault in _faults(error)[:MOST_FAULTS]]}
    return shown | {"view": picture(setup.start, setup.names or (), []), "faults": [], "game": game}


def _fitting_pieces(givens: Json) -> Position:
    try:
        return diagram_of(givens, givens_only=True).position
    except MisfitPiece as error:
        return error.setup.position


def _faults(error: HuandokuError) -> Sequence[Message]:
    if isinstance(error, MisfitPiece):
        return [
            Reason(legality.ALL_OF, [cell], reasons=[misfit.error.message])
            for cell, misfit in error.misfits.items()
        ]
    if isinstance(error, Illegal):
        return error.messages
    if isinstance(error, UnsettledTurn):
        return [Message("the piece counts do not settle whose turn it is; choose the seat to move")]
    return [error.message]


def _settings(rules: Rules) -> Json:
    return {key: getattr(rules, key) for key in SETTINGS}


def _notices(rules: Rules, body: Json) -> list[list[str]]:
    """The settings that were changed from the request's `game` and `size`, and have no effect."""
    named = read_keys({key: body[key] for key in ("game", "size") if body.get(key)})
    usual = _settings(diagram_of(named).position.rules)
    changed = {key: value for key, value in _settings(rules).items() if value != usual[key]}
    return [told(notice) for notice in idle_notices(rules, named, {}, changed)]


def _fault(fault: Message, rules: Rules | None) -> Json:
    cells = list(map(rules.geometry.name, fault.cells)) if rules and isinstance(fault, Reason) else []
    return {"words": told(fault), "cells": cells}
