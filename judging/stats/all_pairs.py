"""Intervals and p-values that hold for all pairs of several shares at once, and always agree with each other.

Both come from the score test for a difference of two shares (Mee's), referred to the studentised range (Tukey's).
"""

from functools import cache

import numpy as np
import scipy

from judging.stats.results import ALPHA
from judging.vote_table import Floats

_Z = np.linspace(0, 12, 601)


def critical_value(shares: int, df: Floats | float) -> Floats:
    """How many standard errors from zero a difference must be, when there are that many `shares` to compare."""
    return np.asarray(
        -scipy.special.stdtrit(df, scipy.special.ndtr(-np.interp(-np.log(ALPHA), -_log_tail(shares), _Z)))
    )


def compare(
    a: Floats, b: Floats, votes_a: Floats, votes_b: Floats, df: Floats, shares: int
) -> tuple[Floats, Floats, Floats, Floats]:
    """Each `a` less `b`, its lower and upper limits, and its p-value. The votes count as independent."""

    def score(difference: Floats) -> Floats:
        first = _likeliest(a, b, votes_b / votes_a, difference)
        second = first - difference
        variance = first * (1 - first) / votes_a + second * (1 - second) / votes_b
        return np.asarray(np.abs(a - b - difference) / np.sqrt(np.maximum(variance, 1e-18)))

    critical = critical_value(shares, df)
    inside, outside = np.array([a - b, a - b]), np.outer([-1.0, 1.0], np.ones(len(a)))
    for _ in range(30):
        middle = (inside + outside) / 2
        rejected = score(middle) > critical
        inside, outside = np.where(rejected, inside, middle), np.where(rejected, middle, outside)
    z = -scipy.special.ndtri(scipy.special.stdtr(df, -score(np.zeros(len(a)))))
    return a - b, inside[0], inside[1], np.exp(np.interp(z, _Z, _log_tail(shares)))


@cache
def _log_tail(shares: int) -> Floats:
    """For each of `_Z`, the log of the chance that some pair of equal shares lies that many standard errors apart."""
    highest, step = np.linspace(-8, 16, 481, retstep=True)
    below = scipy.special.ndtr(highest)
    far = np.minimum(scipy.special.ndtr(highest - np.sqrt(2) * _Z[:, None]) / below, 1 - 1e-16)
    density = shares * np.exp(-(highest**2) / 2) / np.sqrt(2 * np.pi) * below ** (shares - 1)
    return np.asarray(np.minimum(np.log(-np.expm1((shares - 1) * np.log1p(-far)) @ density * step), 0))


def _likeliest(a: Floats, b: Floats, ratio: Floats, difference: Floats) -> Floats:
    """The likeliest first share, given the true `difference`. It is the root of a cubic (Farrington and Manning)."""
    square = -(1 + ratio + a + ratio * b + difference * (ratio + 2)) / (1 + ratio) / 3
    linear = (difference**2 + difference * (2 * a + ratio + 1) + a + ratio * b) / (1 + ratio)
    constant = -a * difference * (1 + difference) / (1 + ratio)
    v = square * (square**2 - linear / 2) + constant / 2
    u = np.copysign(np.sqrt(np.maximum(square**2 - linear / 3, 1e-18)), v)
    root = 2 * u * np.cos((np.pi + np.arccos(np.clip(v / (u * u * u), -1, 1))) / 3) - square
    return np.asarray(np.clip(root, np.maximum(difference, 0), np.minimum(1 + difference, 1)))
