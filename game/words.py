"""Counts and lists as a sentence has them."""

from collections.abc import Iterable


def counted(count: int, noun: str) -> str:
    """1 piece, 2 pieces."""
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def listed(items: Iterable[object], most: int = 12, joint: str = "and") -> str:
    """a, b and c; past `most` of them, a, b and 7 more."""
    words = list(map(str, items))
    if len(words) > most:
        words[most - 1 :] = [f"{len(words) - most + 1:,} more"]
    return f" {joint} ".join(filter(None, [", ".join(words[:-1]), *words[-1:]]))
