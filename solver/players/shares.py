"""Shares that were measured in a sample of games, with their 95% confidence intervals."""

import math
from collections.abc import Sequence
from itertools import permutations
from statistics import NormalDist
from typing import NamedTuple

CONFIDENCE = 0.95


class Share(NamedTuple):
    """A share from 0 to 1, and its interval."""

    #: None if it was not measured.
    value: float | None
    low: float
    high: float


UNMEASURED = Share(None, 0.0, 1.0)


def interval(successes: float, trials: float) -> tuple[float, float]:
    """Wilson's confidence interval for a proportion, which holds up near 0 and 1."""
    if not trials:
        return 0.0, 1.0
    z = _quantile(1)
    middle = successes + z * z / 2
    spread = z * math.sqrt(max(0, successes * (trials - successes)) / trials + z * z / 4)
    return max(0.0, (middle - spread) / (trials + z * z)), min(1.0, (middle + spread) / (trials + z * z))


def proportion(successes: int, trials: int) -> Share:
    """Of independent trials."""
    return Share(successes / trials, *interval(successes, trials)) if trials else UNMEASURED


def ratio(games: Sequence[tuple[int, int]]) -> Share:
    """Of turns, from each game's part and whole.

    A game's turns are not independent, so they count as fewer trials: as many as the spread between the games
    bears out (the design effect), with a little spread added, which a small sample may lack by chance.
    """
    part, whole = sum(part for part, _ in games), sum(whole for _, whole in games)
    if not whole:
        return UNMEASURED
    share, length = part / whole, whole / len(games)
    variance = (sum((some - share * every) ** 2 for some, every in games) + length**2 / 2) / whole**2
    trials = min(whole, max(len(games), share * (1 - share) / variance))
    return Share(share, *interval(share * trials, trials))


def gap(wins: Sequence[int]) -> Share:
    """The best seat's part of the wins less the worst seat's.

    Chance alone makes a gap, so the interval holds for all pairs of seats at once (Bonett and Price's for a
    pair, with Bonferroni's correction).
    """
    if not sum(wins):
        return UNMEASURED
    if len(wins) < 2:
        return Share(0.0, 0.0, 0.0)
    z, games, low, high = _quantile(math.comb(len(wins), 2)), sum(wins) + 2, 0.0, 0.0
    for one, other in permutations(wins, 2):
        difference = (one - other) / games
        spread = z * math.sqrt(((one + other + 2) / games - difference**2) / games)
        low, high = max(low, difference - spread), max(high, difference + spread)
    value = (max(wins) - min(wins)) / sum(wins)
    return Share(value, low, min(1.0, max(high, value)))


def _quantile(comparisons: int) -> float:
    return NormalDist().inv_cdf(1 - (1 - CONFIDENCE) / 2 / comparisons)
