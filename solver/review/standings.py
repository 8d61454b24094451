"""What a collection of reviews says about each name."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from typing import Any

from .marks import MARKS
from .prospects import UNKNOWN

COLUMNS = ("games", "wins", "moves", *MARKS, UNKNOWN)


class Standings:
    """Counts by name. A seat without one goes by its number. `unknown` counts moves with unknown marks."""

    def __init__(self, reviews: Iterable[Mapping[str, Any]] = ()) -> None:
        self._counts: defaultdict[str | int, Counter[str]] = defaultdict(Counter)
        for review in reviews:
            self.add(review)

    def add(self, review: Mapping[str, Any]) -> None:
        """Take in one review's JSON keys, which a results file also holds."""
        names = review.get("names") or range(1, review["players"] + 1)
        for name in dict.fromkeys(names):
            self._counts[name]["games"] += 1
        if review["winner"]:
            self._counts[names[review["winner"] - 1]]["wins"] += 1
        for ply in review["plies"]:
            marks = [UNKNOWN, *ply["proved_marks"]] if ply["marks"] == UNKNOWN else ply["marks"]
            self._counts[names[ply["seat"] - 1]].update(["moves", *marks])

    def by_name(self) -> dict[str | int, dict[str, int]]:
        """Each name's counts, the most wins first."""
        ordered = sorted(self._counts.items(), key=lambda item: -item[1]["wins"])
        return {name: {column: counts[column] for column in COLUMNS} for name, counts in ordered}
