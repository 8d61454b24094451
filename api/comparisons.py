"""Rule sets side by side."""

import math
import os
from collections.abc import Iterable, Mapping, Sequence
from itertools import product
from typing import Any, NamedTuple

from ..formats.entry import Entry
from ..formats.keys import RULE_KEYS, key_name, read_keys
from ..formats.setup import build_setup
from ..formats.spelling import quoted
from ..game.chinese import Key
from ..game.errors import HuandokuError, Refused, Unreadable
from ..game.rules import Rules
from ..solver.budget import Budget
from ..solver.players.comparison import Comparison as Comparison
from ..solver.players.game import DEFAULT_MAX_PLIES
from ..solver.players.heats import Tally as Tally
from ..solver.players.rule_search import RuleSearch as RuleSearch
from ..solver.players.strengths import full_table, read_seats
from .parameters import File, check_positive
from .simulations import Strength, Table

#: The most that are compared, and the most that are searched for the best.
MOST_RULE_SETS, MOST_SEARCHED = 256, 10_000


class Source(NamedTuple):
    """What rule sets start from: a rules file's keys, and over them a position's."""

    name: str
    keys: Mapping[str, Any]
    entry: Entry = Entry()


def compare(
    *rule_sets: Rules | File,
    vary: Mapping[str, Iterable[Any]] | None = None,
    games: int | None = None,
    strength: Strength = "strong",
    rivals: Strength | None = None,
    seed: int = 0,
    max_plies: int = DEFAULT_MAX_PLIES,
    playouts: int | None = None,
    sample: int | None = None,
    seconds: float | None = None,
    top: int | None = None,
    **keys: Any,
) -> list[Comparison]:
    """Judge each rule set or rules file, with `keys` as by --set, in every combination of `vary`'s values.

    `seconds` is for each row. A combination that makes no game has its `error`, and the rest are compared.
    With `top`, only the best so many are given, in order, and `seconds` is for the whole search.
    `strength` and `rivals` are as for `simulate`, bots included.
    """
    from ..formats.writer import rules_keys

    check_positive("sample", sample)
    check_top(top, sample)
    sources = [
        Source("", rules_keys(each)) if isinstance(each, Rules) else rules_file(each) for each in rule_sets
    ]
    table = Table(games, strength, seed, max_plies, playouts)
    rows = variants(sources or [Source("", {})], vary or {}, table, rivals, keys, is_search=bool(top))
    if top:
        return RuleSearch(rows, top).run(Budget(seconds))
    for row in rows:
        row.measure(Budget(seconds), sample)
    return rows


def check_top(top: int | None, sample: int | None) -> None:
    """Raise an error unless `top` is None or a number of finalists."""
    check_positive("top", top)
    if top and top > MOST_RULE_SETS:
        raise Refused("top is at most {most}", most=MOST_RULE_SETS)
    if top and sample:
        raise Refused("sample cannot go with top, where every measure grows with games")


def rules_file(path: File, encoding: str | None = None) -> Source:
    """A rules file to compare. If it cannot be read, its rows say so."""
    from ..formats.rules_file import read_rules_file

    name = os.fspath(path)
    try:
        return Source(name, read_rules_file(name, encoding))
    except Unreadable as error:
        return Source(name, {}, Entry(error=error.message))


def variants(
    sources: Sequence[Source],
    vary: Mapping[str, Iterable[Any]],
    table: Table,
    rivals: Strength | None,
    overrides: Mapping[str, Any],
    *,
    is_search: bool = False,
    **reading: Any,
) -> list[Comparison]:
    """Each source in every combination of the values, not yet measured. `reading` is for `build_setup`."""
    varied, overrides = _varied(vary), read_keys(overrides)
    seats = read_seats(table.strength)
    weaker = ["random" if seat == "strong" else seat for seat in seats]
    rival_seats = read_seats(rivals, seats) if rivals or callable(rivals) else weaker
    count = len(sources) * math.prod(map(len, varied.values()))
    if count > (MOST_SEARCHED if is_search else MOST_RULE_SETS):
        raise Refused(
            "that makes {count:,} rule sets; at most {most} are compared, and --top searches {searched:,}",
            count=count,
            most=MOST_RULE_SETS,
            searched=MOST_SEARCHED,
        )
    if is_search:
        reading["seeks_idle"] = False
        for source in sources:
            if source.entry.error:  # or it would only be passed over
                raise Unreadable(source.entry.error)
    owns = [_own_keys(source, sources, overrides) for source in sources]
    rows = []
    for (source, own), values in product(zip(sources, owns, strict=True), product(*varied.values())):
        chosen = dict(zip(varied, values, strict=True))
        settings = {key: list(v) if isinstance(v, tuple) else v for key, v in (own | chosen).items()}
        rows.append(
            row := Comparison(settings, source.name, chooses_games=table.games is None, rule_sets=count)
        )
        try:
            setup = build_setup(source.entry, defaults=source.keys, overrides=overrides | chosen, **reading)
            start, row.notices = setup.position, setup.messages
            row.rivals = full_table(rival_seats, start.rules)
            row.opener = setup.start.turn if "moves" in varied else None
            row.series = table.series(start)
        except HuandokuError as error:
            row.fault = source.entry.located(error)
    return rows


def _own_keys(source: Source, sources: Sequence[Source], overrides: Mapping[str, Any]) -> dict[str, Any]:
    """The settings in which it differs from some other source."""
    return {
        key: value
        for key, value in source.keys.items()
        if key in RULE_KEYS and key not in overrides and any(value != s.keys.get(key) for s in sources)
    }


def _varied(vary: Mapping[str, Iterable[Any]]) -> dict[str, list[Any]]:
    varied: dict[str, list[Any]] = {}
    for written, given in vary.items():
        key = key_name(written)
        is_single = isinstance(given, str) or not isinstance(given, Iterable)
        values = [given] if is_single else given
        checked = list(dict.fromkeys(_variable(written, value) for value in values))
        if not checked:
            raise Unreadable("{text} is given no values", text=quoted(written))
        if key in varied:
            raise Unreadable("{key} is varied twice", key=Key(key))
        varied[key] = checked
    return varied


def _variable(written: str, value: Any) -> Any:
    ((key, checked),) = read_keys({written: value}).items()
    if key not in (*RULE_KEYS, "moves"):
        raise Unreadable("{key} cannot be varied: only game, size, the settings and moves can", key=Key(key))
    return checked
