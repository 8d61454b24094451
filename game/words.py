"""Runs of numbers, and the word that a mistyped one was meant to be."""

from collections.abc import Iterable, Iterator
from itertools import groupby


def runs(numbers: Iterable[int], dash: str = "-") -> Iterator[str]:
    """Rising numbers, with each run as its ends: 3, 5-9."""
    for _, pairs in groupby(enumerate(numbers), lambda pair: pair[1] - pair[0]):
        first, *rest = (number for _, number in pairs)
        yield f"{first}{dash}{rest[-1]}" if rest else str(first)


def likely_slip(typed: str, known: Iterable[str]) -> str | None:
    """The known word of which this is likely a mistyping, if any. A word that is merely alike is none."""
    from difflib import get_close_matches

    for word in get_close_matches(typed[:40], list(known), 3, 0.65):
        # Two letters more or fewer make another word of a short one, unless they are at its end.
        is_start = word.startswith(typed) or typed.startswith(word)
        if abs(len(word) - len(typed)) > 1 and len(word) < 8 and not is_start:
            continue
        is_swap = sorted(word) == sorted(typed)
        # One wrong letter of four is as likely another word, unless the start is right.
        is_short = len(word) == len(typed) == 4 and word[0] == typed[0]
        if is_swap or get_close_matches(typed[:40], [word], 1, 0.75 if is_short else 0.8):
            return word
    return None
