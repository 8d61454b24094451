"""Setting up by hand: the settings that there are, and the picture and the faults of a draft."""

from functools import partial

from ..formats.idle_keys import idle_notices
from ..formats.keys import RULE_KEYS, STATUSES, read_keys
from ..formats.writer import rules_keys
from ..game.errors import HuandokuError, Illegal
from ..game.message import Message, Reason
from ..game.moves import FORCED, Move
from ..game.presets import PRESETS
from ..game.rules import CHOICES, NUMBERS, SETTINGS, SUIT_LETTERS, Rules
from ..render.language import Voice
from ..solver.players.strengths import PLAYERS
from .lines import diagram_of, line_of
from .messages import Json, both, field, told
from .records import game_json
from .views import picture

MOST_FAULTS = 50
_LIFTS = Move("back", (), 0, "back:"), Move("raid", (), 0, "raid:")


def vocabulary() -> Json:
    """What the page's forms offer."""
    return {
        "games": {game: list(sizes) for game, sizes in PRESETS.items()},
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


def settings(body: Json) -> Json:
    """Every setting of the rule set that some keys name."""
    return _settings(diagram_of(field(body, "keys", dict)).position.rules)


def editable(body: Json) -> Json:
    """The position at the end of a line, as a draft."""
    line = line_of(body)
    position, rules = line.position, line.position.rules
    pieces = {
        rules.geometry.name(cell): {"seat": seat, "suit": rules.suits[suit] if rules.suits else None}
        for cell, (seat, suit) in position.pieces().items()
    }
    seats = {status: sorted(getattr(position, status)) for status in STATUSES}
    preset = {key: rules_keys(rules)[key] for key in ("game", "size")}
    rest = {"rules": _settings(rules), "pieces": pieces, "turn": position.turn, "names": line.names}
    remarks = {"id": line.start.id, "note": line.start.note}
    return preset | seats | {"streak": list(position.streak), "remarks": remarks} | rest


def draft(body: Json) -> Json:
    """A diagram's picture and notices, if its rules make a game; and its faults, or the game it starts."""
    keys, shown, rules = field(body, "keys", dict), Json(), None
    try:
        givens = {key: value for key, value in keys.items() if key in (*RULE_KEYS, "board")}
        diagram = diagram_of(givens, givens_only=True).position
        rules = diagram.rules
        shown = {"view": picture(diagram, (), []), "notices": _notices(rules, body)}
        setup = diagram_of(keys)
    except HuandokuError as error:
        faults = error.messages if isinstance(error, Illegal) else [error.message]
        return shown | {"faults": [_fault(fault, rules) for fault in faults[:MOST_FAULTS]]}
    return shown | {
        "view": picture(setup.position, setup.names or (), []),
        "faults": [],
        "game": game_json(setup),
    }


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
