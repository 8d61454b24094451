"""Notices of the settings that were given and have no effect."""

from collections.abc import Mapping
from functools import lru_cache
from typing import Any

from ..game.chinese import Key
from ..game.idle_settings import why_idle
from ..game.message import Message
from ..game.presets import PRESETS
from ..game.rules import SETTINGS, Rules
from .keys import RULE_KEYS
from .writer import rules_keys


def idle_notices(
    rules: Rules, named: Mapping[str, Any], in_file: Mapping[str, Any], in_options: Mapping[str, Any]
) -> tuple[Message, ...]:
    """A sentence for each idle setting. `named` has the game and the size that the rules started from."""
    given = [key for key in SETTINGS if in_options.get(key, in_file.get(key)) is not None]
    game = named.get("game", next(iter(PRESETS)))
    usual = PRESETS[game][named.get("size") or next(iter(PRESETS[game]))]
    notices = []
    for key in given:
        reason = _why_idle(rules, key, usual.get(key, getattr(Rules, key)))
        if reason and (key in in_options or not _is_spelt_out(rules, key, in_file)):
            notices.append(Message("The setting {key} has no effect: {reason}.", key=Key(key), reason=reason))
    return tuple(notices)


_why_idle = lru_cache(maxsize=256)(why_idle)


def _is_spelt_out(rules: Rules, key: str, in_file: Mapping[str, Any]) -> bool:
    """Whether a program wrote the setting and nobody chose it.

    It is so in a list of all the settings. The writer, too, describes a rule set from the nearest named
    game, and so may state a value that the rule set only inherited from another.
    """
    if rules.settings().keys() <= in_file.keys():
        return True
    written = rules_keys(rules)
    inherited = {game.get(key, getattr(Rules, key)) for sizes in PRESETS.values() for game in sizes.values()}
    return (
        written.keys() == in_file.keys() & set(RULE_KEYS)
        and bool(written.keys() - {"game", "size", "players", key})
        and getattr(rules, key) in inherited
    )
