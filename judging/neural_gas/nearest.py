"""Judges a gas by the known ones that are nearest to it (the ICE paper, IV-B)."""

import bisect
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import linear_sum_assignment
from scipy.spatial.distance import cdist

from judging.neural_gas.gas import Floats, GasUpdate
from judging.neural_gas.library import UPDATE, Library

K = 11
THRESHOLD = 100  # the paper's log-size threshold, in samples
# Added to each variance: if every known player held one weapon, that column would be constant.
_RIDGE = 1e-3

Labels = NDArray[np.bool_]


def whitening(points: Floats) -> Floats:
    """The matrix that turns Mahalanobis distances, by the covariance of these points, into Euclidean ones."""
    return np.linalg.cholesky(np.linalg.inv(np.cov(points.T) + _RIDGE * np.eye(3)))


def distance(one: Floats, other: Floats) -> float:
    """The mean distance between the neurons of two whitened gases, under the pairing that makes it least."""
    costs = cdist(one, other)
    return float(costs[linear_sum_assignment(costs)].mean())


def lead(neighbours: Labels, known: Labels) -> int:
    """Above 0 if the neighbours say human, below 0 if bot, and 0 for a tie.

    Each class has the same weight in all, or a library with few people would call everyone a bot.
    """
    return int(neighbours.sum() * (~known).sum() - (~neighbours).sum() * known.sum())


def vote_share(neighbours: Labels, known: Labels) -> float:
    """The share of the neighbours that says human, weighted as in `lead`."""
    human, bot = neighbours.sum() * (~known).sum(), (~neighbours).sum() * known.sum()
    return float(human / (human + bot))


class KnownGases:
    """A library reduced to what judging needs: its gases, their labels, and the matrix that scales distances."""

    def __init__(self, gases: Floats, human: Labels, whitener: Floats) -> None:
        self.gases, self.human, self.whitener = gases, human, whitener
        self.whitened = gases @ whitener
        self.sorted_axes = np.sort(self.whitened, axis=1)

    @staticmethod
    def of(library: Library, update: GasUpdate = UPDATE) -> "KnownGases":
        points = np.vstack([library.encoding.points(log.readings) for log in library.logs])
        return KnownGases(library.gases(update), np.array(library.labels()), whitening(points))

    @staticmethod
    def from_json(content: dict[str, Any]) -> "KnownGases":
        return KnownGases(**{name: np.array(value) for name, value in content.items()})

    def as_json(self) -> dict[str, Any]:
        return {"gases": self.gases.tolist(), "human": self.human.tolist(), "whitener": self.whitener.tolist()}


class Search:
    """Finds the `k` nearest known gases. The search can be split up, to fit a bot's time limit."""

    def __init__(self, known: KnownGases, gas: Floats, k: int) -> None:
        self._known, self._gas, self._k = known, gas @ known.whitener, k
        # Pairing each axis on its own can only do better, which bounds the distance and spares most comparisons.
        bounds = np.linalg.norm(np.abs(known.sorted_axes - np.sort(self._gas, axis=0)).mean(axis=1), axis=1)
        self._waiting = sorted(zip(bounds.tolist(), range(len(bounds)), strict=True), reverse=True)
        self._found: list[tuple[float, int]] = []

    @property
    def done(self) -> bool:
        return not self._waiting or (len(self._found) == self._k and self._waiting[-1][0] > self._found[-1][0])

    def advance(self, comparisons: int | None = None) -> "Search":
        for _ in range(comparisons or len(self._waiting)):
            if self.done:
                break
            _, index = self._waiting.pop()
            bisect.insort(self._found, (distance(self._gas, self._known.whitened[index]), index))
            del self._found[self._k :]
        return self

    def nearest(self) -> list[int]:
        return [index for _, index in self._found]

    def says_human(self) -> bool | None:
        """None for a tie."""
        margin = lead(self._known.human[self.nearest()], self._known.human)
        return margin > 0 if margin else None
