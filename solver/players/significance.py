"""Exact tests of whether a difference between counts is more than chance would make."""

import math
from collections.abc import Callable

from .shares import CONFIDENCE


def is_shown(tail: float, comparisons: int) -> bool:
    """Whether a one-sided tail makes a finding: by a two-sided test, with Bonferroni's correction."""
    return 2 * tail * comparisons <= 1 - CONFIDENCE


def binomial_tail(successes: int, trials: int, chance: float) -> float:
    """The probability of so many successes or more. It is given as 1 if they are no more than expected."""
    if successes <= trials * chance:
        return 1.0

    def log_probability(count: int) -> float:
        return _log_choose(trials, count) + count * math.log(chance) + (trials - count) * math.log1p(-chance)

    return _sum_of_falling(log_probability, range(successes, trials + 1))


def fisher_tail(successes: int, trials: int, other_successes: int, other_trials: int) -> float:
    """Fisher's test: the probability that the first sample gets so many of all the successes, or more.

    It is given as 1 if the first sample's share is not the larger.
    """
    if successes * other_trials <= other_successes * trials:
        return 1.0
    total = successes + other_successes
    ways = _log_choose(trials + other_trials, total)

    def log_probability(count: int) -> float:
        return _log_choose(trials, count) + _log_choose(other_trials, total - count) - ways

    return _sum_of_falling(log_probability, range(successes, min(trials, total) + 1))


def _sum_of_falling(log_probability: Callable[[int], float], counts: range) -> float:
    """Past the mean the terms only fall, so the sum stops where they no longer change it."""
    total = 0.0
    for count in counts:
        term = math.exp(log_probability(count))
        if total + term == total:
            break
        total += term
    return total


def _log_choose(n: int, k: int) -> float:
    return math.lgamma(n + 1) - math.lgamma(k + 1) - math.lgamma(n - k + 1)
