"""Exit statuses, and how they follow from answers."""

from collections.abc import Iterable, Mapping
from typing import Any

YES, NO, BAD_INPUT, UNKNOWN = 0, 1, 2, 3
#: What a shell reports for SIGINT and SIGPIPE.
INTERRUPTED, CLOSED_PIPE = 130, 141

_GOOD_VERDICTS = ("yes", "sound", "solved", "done")


def verdict_of(answer: Mapping[str, Any]) -> str:
    """The word under which an answer, given as its JSON keys, is counted."""
    if "error" in answer:
        return "error"
    return "unknown" if "unfinished" in answer else str(answer.get("verdict", "done"))


def exit_status(verdicts: Iterable[str]) -> int:
    """The first of 2, 3, 1 and 0 that any of the verdicts has."""
    others = set(verdicts).difference(_GOOD_VERDICTS)
    if "error" in others:
        return BAD_INPUT
    if "unknown" in others:
        return UNKNOWN
    return NO if others else YES
