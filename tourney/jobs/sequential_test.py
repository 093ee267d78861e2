"""A sequential test of a mean between 0 and 1, whose error rate holds wherever it is stopped.

Against each candidate mean, a gambler bets that the next value will be above it, and another that it will be below.
If the candidate is right their games are fair, so by Ville's inequality each multiplies their stake by 2 / e with a
chance of at most e / 2, ever, where e is the error rate. The interval is the candidates against which neither has.
"""

from enum import StrEnum

import numpy as np

_STEPS = 200
_CANDIDATES = np.arange(1, _STEPS) / _STEPS
_STAKES = np.array([[0.1], [0.2], [0.4], [0.6], [0.9]])  # each gambler splits their money among these ways to bet


class SequentialResult(StrEnum):
    """What the test has found: A is better, B is better, they are level, or it cannot tell yet."""

    A = "a"
    B = "b"
    LEVEL = "level"
    UNDECIDED = "undecided"


class SequentialTest:
    """Whether the mean is above a half (A), below it (B), or within `margin` of it."""

    def __init__(self, margin: float, error_rate: float) -> None:
        self.low, self.high = 0.0, 1.0
        self._margin, self._enough = margin + 1e-9, 2 / error_rate
        self._above, self._below = np.ones((2, len(_STAKES), len(_CANDIDATES)))

    def add(self, value: float) -> None:
        gain = _STAKES * (value - _CANDIDATES)
        # A candidate that is out stays out, so the cap changes nothing but keeps the numbers finite.
        self._above = np.minimum(self._above * (1 + gain / _CANDIDATES), 1e100)
        self._below = np.minimum(self._below * (1 - gain / (1 - _CANDIDATES)), 1e100)
        self.low = float(_CANDIDATES[self._above.mean(axis=0) >= self._enough].max(initial=self.low))
        self.high = float(_CANDIDATES[self._below.mean(axis=0) >= self._enough].min(initial=self.high))

    @property
    def verdict(self) -> SequentialResult:
        if self.low >= 0.5:
            return SequentialResult.A
        if self.high <= 0.5:
            return SequentialResult.B
        return (
            SequentialResult.LEVEL
            if max(0.5 - self.low, self.high - 0.5) <= self._margin
            else SequentialResult.UNDECIDED
        )
