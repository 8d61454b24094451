"""Rule sets side by side, for a spreadsheet. It is the same in every language."""

import csv
import io
from collections.abc import Sequence
from typing import Any

from ..solver.players.comparison import SHARES, Comparison
from .language import printable
from .setting_words import setting_value


def spreadsheet(rows: Sequence[Comparison]) -> str:
    """CSV with a line for each rule set. Text that a spreadsheet would take for a formula stays text.

    What was not measured is an empty cell. Excel needs the byte-order mark to read the file as UTF-8.
    """
    flat = [_flat(row) for row in rows]
    named = [key for row in rows for key in _names(row)]
    text = io.StringIO()
    columns = dict.fromkeys([*named, *(key for keys in sorted(flat, key=len, reverse=True) for key in keys)])
    writer = csv.DictWriter(text, list(columns), lineterminator="\n")
    writer.writeheader()
    writer.writerows({key: _inert(value) for key, value in keys.items()} for keys in flat)
    return f"\ufeff{text.getvalue()}"


def _names(row: Comparison) -> dict[str, Any]:
    settings = {key: setting_value(key, value) for key, value in row.settings.items()}
    return {"file": row.source} | settings if row.source else settings


def _flat(row: Comparison) -> dict[str, Any]:
    keys = row.to_json()
    flat = _names(row)
    if row.error:
        return flat | {"verdict": row.verdict, "error": row.error}
    flat |= {"verdict": row.verdict, "games": row.games}
    flat |= {key: keys[key] if row.games else None for key in ("nobody", "unfinished", "repeated")}
    if "score" in keys:
        flat |= {"score": keys["score"], "doubled_wins": row.doubled_wins().value}
    for name in (*SHARES, "opener_wins") if row.opener else SHARES:
        low, high = keys[f"{name}_interval"] or (None, None)
        flat |= {name: keys[name], f"{name}_low": low, f"{name}_high": high}
    flat |= {key: keys[key] for key in ("idle_undecided", "idle_games", "skill_games", "thought_pays")}
    flat |= {f"{name}_plies": plies for name, plies in (keys["lengths"] or {}).items()}
    winner, turns = (row.value.winner or "nobody", row.value.turns) if row.value else ("unknown", None)
    flat |= {"value_winner": winner, "value_turns": turns}
    wins = {f"wins_{seat}": won if row.games else None for seat, won in enumerate(row.wins, 1)}
    return flat | wins | {key: setting_value(key, keys[key]) for key in ("strength", "rivals")}


def _inert(value: Any) -> Any:
    if not isinstance(value, str):
        return value
    is_formula = value.lstrip().startswith(("=", "+", "-", "@"))
    return printable(f"'{value}" if is_formula else value)
