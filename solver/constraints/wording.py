"""Limits in the game's words."""

from ...encodings.limits import Limit
from ...game.rules import Rules
from ...game.words import counted


def limit_text(rules: Rules, limit: Limit, where: str | None = None) -> str:
    """A limit as a sentence. `where` stands in for its unit."""
    of_suit = f"{rules.suits[limit.suit]} " if rules.suits and limit.suit is not None else ""
    pieces = counted(limit.most, f"{of_suit}piece")
    if limit.unit is None:
        return f"seat {limit.seat} owns only {pieces}"
    who = f"seat {limit.seat} may have" if limit.seat else "there may be"
    return f"{who} at most {pieces} in {where or limit.unit}"
