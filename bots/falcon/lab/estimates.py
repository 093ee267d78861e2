"""Means, differences and their tests. Each run contributes one value."""

import math
from collections.abc import Sequence

import attrs
import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy import stats

# Scores are whole numbers with a ceiling, so fewer runs than this often agree by chance, and would claim certainty.
FEWEST_RUNS = 5
_ROUNDING = 1e-9


@attrs.frozen
class MeanEstimate:
    """A mean and its 95% interval. The interval is None if the runs are too few, or all equal."""

    mean: float
    low: float | None = None
    high: float | None = None

    def written(self, form: str = "+.1f") -> str:
        interval = "too few runs" if self.low is None else f"{self.low:{form}} to {self.high:{form}}"
        return f"{self.mean:{form}} ({interval})"


def mean_of(values: ArrayLike) -> MeanEstimate:
    """Student's interval."""
    array = np.asarray(values, float)
    if not _has_spread(array):
        return MeanEstimate(float(array.mean()))
    return _estimate(array.mean(), array.var(ddof=1) / len(array), len(array) - 1)


def difference_of(one: ArrayLike, other: ArrayLike) -> tuple[MeanEstimate, float | None]:
    """Welch's interval and two-sided p."""
    arrays = [np.asarray(values, float) for values in (one, other)]
    mean = float(arrays[0].mean() - arrays[1].mean())
    if not _has_spread(*arrays):
        return MeanEstimate(mean), None
    variances = [array.var(ddof=1) / len(array) for array in arrays]
    variance = sum(variances)
    freedom = variance**2 / sum(each**2 / (len(array) - 1) for each, array in zip(variances, arrays, strict=True))
    return _estimate(mean, variance, freedom), float(2 * stats.t.sf(abs(mean) / math.sqrt(variance), freedom))


def _has_spread(*arrays: NDArray[np.float64]) -> bool:
    return min(map(len, arrays)) >= FEWEST_RUNS and any(np.ptp(array) > _ROUNDING for array in arrays)


def holm(ps: Sequence[float | None]) -> list[float | None]:
    """The p-values with Holm's correction for multiple tests."""
    adjusted, highest = list(ps), 0.0
    for rank, (p, index) in enumerate(sorted((p, index) for index, p in enumerate(ps) if p is not None)):
        adjusted[index] = highest = min(1.0, max(highest, (len(ps) - rank) * p))
    return adjusted


def _estimate(mean: float, variance: float, freedom: float) -> MeanEstimate:
    half = stats.t.ppf(0.975, freedom) * math.sqrt(variance)
    return MeanEstimate(float(mean), float(mean - half), float(mean + half))
