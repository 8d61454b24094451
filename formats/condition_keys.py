"""The keys that hold a condition or a sum of terms."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any

from ..game.chinese import Key
from ..game.conditions.parser import check_form, parse_condition, parse_measure
from ..game.conditions.tree import Condition, Measure
from ..game.errors import Unreadable, located
from ..game.rules import Rules
from .keys import CONDITION_KEYS


def read_conditions(rules: Rules, keys: Mapping[str, Any]) -> dict[str, Condition | Measure]:
    """Those that are given, parsed. Raises Unreadable."""
    parsed: dict[str, Condition | Measure] = {}
    for key in filter(keys.get, CONDITION_KEYS):
        with _about(key):
            parse = parse_measure if key in ("least", "most") else parse_condition
            parsed[key] = parse(rules, keys[key])
    return parsed


def check_conditions(keys: Mapping[str, Any]) -> None:
    """Raise Unreadable for the mistakes that show before the rules are known."""
    for key in filter(keys.get, CONDITION_KEYS):
        with _about(key):
            check_form(keys[key])


@contextmanager
def _about(key: str) -> Iterator[None]:
    try:
        yield
    except Unreadable as error:
        raise Unreadable(located(Key(key), error.message)).about(key) from None
