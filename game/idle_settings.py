"""Settings that make no difference to a game."""

from collections.abc import Hashable
from dataclasses import replace
from typing import Any

from .chinese import Choice
from .errors import BadRules
from .message import Message
from .rules import SETTINGS, Rules


def why_idle(rules: Rules, key: str, usual: Any) -> Message | None:
    """Why the game would be the same with the `usual` value of a setting; None if it might not be.

    A setting that is in force at its usual value is not idle.
    """
    try:
        without = replace(rules, **{key: usual})
    except BadRules:
        return None
    return _why_unused(rules, key) or (None if without == rules else _why_same(rules, without, key))


def essence(rules: Rules) -> Hashable:
    """All that makes a difference to the game. Rule sets with the same essence have the same games."""
    tabled = {
        "box",
        "regions",
        "blocked",
        "number_limit",
        "suit_limit",
        "suit_scope",
        "line",
        "directions",
        "shapes",
    }
    keys = [key for key in SETTINGS if key not in tabled and not _why_unused(rules, key)]
    tables = rules.playable, tuple(sorted(rules.lines)), frozenset(_binding_limits(rules))
    return tuple((key, getattr(rules, key)) for key in keys), tables


def _why_unused(rules: Rules, key: str) -> Message | None:
    """Why no value of the setting would matter."""
    if key in ("suit_limit", "suit_scope") and not rules.suits:
        return Message("the game has no suits")
    if key in ("line", "directions", "shapes") and rules.win != "line":
        return Message('no line wins with win = "{word}"', word=Choice(rules.win))
    if key in ("line", "directions") and rules.shapes:
        return Message("shapes gives the lines")
    if key in ("raid_after", "raid_size") and rules.stuck != "retreat":
        return Message('no seat raids with stuck = "{word}"', word=Choice(rules.stuck))
    if key == "box" and rules.regions:
        return Message("regions gives the boxes")
    if key == "elimination" and rules.stuck != "eliminate":
        return Message('no seat is doomed with stuck = "{word}"', word=Choice(rules.stuck))
    if key in ("suit_scope", "elimination", "revival", "raid_size") and rules.players == 1:
        return Message("there is only one seat")
    return None


def _why_same(rules: Rules, without: Rules, key: str) -> Message | None:
    """Why this value and the usual one come to the same."""
    if key in ("directions", "shapes") and set(rules.lines) == set(without.lines):
        if key == "directions" and rules.line == 1:
            return Message("a line of 1 has no direction")
        return Message("on this board and under number_limit, the lines that a seat can make are the same")
    if key in ("number_limit", "suit_limit", "suit_scope", "box", "regions"):
        same_lines = set(rules.lines) == set(without.lines)
        if same_lines and _binding_limits(rules) == _binding_limits(without):
            return Message("the limits that can be reached are the same")
    return None


def _binding_limits(rules: Rules) -> set[tuple[int | None, int | None, int, int]]:
    """Each limit that is less than both its unit's cells and the pieces that it counts.

    All seats have the same limits, as do all suits, so the first of each stands for the rest.
    """
    limits: set[tuple[int | None, int | None, int, int]] = set()
    for seat, suit, most in rules.quotas:
        if suit or seat not in (None, 1):
            continue
        pieces = (rules.pieces if suit is None else rules.pieces_per_suit) * (1 if seat else rules.players)
        for unit in rules.geometry.units:
            if most[unit.kind] < min(pieces, unit.cells.bit_count()):
                limits.add((seat, suit, unit.cells, most[unit.kind]))
    return limits
