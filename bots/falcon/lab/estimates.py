"""Means, differences and their tests. Each value is one run's."""

import math
from collections.abc import Sequence

import attrs
import numpy as np
from numpy.typing import ArrayLike
from scipy import stats


@attrs.frozen
class Estimate:
    """With its 95% interval."""

    mean: float
    low: float
    high: float


def mean_of(values: ArrayLike) -> Estimate:
    """Student's interval."""
    array = np.asarray(values, float)
    return _estimate(array.mean(), array.var(ddof=1) / len(array), len(array) - 1)


def difference_of(one: ArrayLike, other: ArrayLike) -> tuple[Estimate, float | None]:
    """Welch's interval and two-sided p. Runs that do not vary at all allow no test."""
    arrays = [np.asarray(values, float) for values in (one, other)]
    mean, variances = arrays[0].mean() - arrays[1].mean(), [array.var(ddof=1) / len(array) for array in arrays]
    if not (variance := sum(variances)):
        return _estimate(mean, 0.0, 1), None
    freedom = variance**2 / sum(each**2 / (len(array) - 1) for each, array in zip(variances, arrays, strict=True))
    return _estimate(mean, variance, freedom), float(2 * stats.t.sf(abs(mean) / math.sqrt(variance), freedom))


def holm(ps: Sequence[float | None]) -> list[float | None]:
    """Adjusted for their number."""
    adjusted, highest = list(ps), 0.0
    for rank, (p, index) in enumerate(sorted((p, index) for index, p in enumerate(ps) if p is not None)):
        adjusted[index] = highest = min(1.0, max(highest, (len(ps) - rank) * p))
    return adjusted


def _estimate(mean: float, variance: float, freedom: float) -> Estimate:
    half = stats.t.ppf(0.975, freedom) * math.sqrt(variance)
    return Estimate(float(mean), float(mean - half), float(mean + half))
