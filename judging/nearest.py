"""Judges a gas by the known ones that are nearest to it (the ICE paper, IV-B)."""

from typing import Any

import attrs
import numpy as np
from numpy.typing import NDArray

from judging.gas import Floats, Update
from judging.library import UPDATE, Library

K = 7
THRESHOLD = 100  # the paper's log-size threshold, in samples
# Added to each variance: if every known player held one weapon, that column would be constant.
_RIDGE = 1e-3

Labels = NDArray[np.bool_]


def whitening(points: Floats) -> Floats:
    """The matrix that turns Mahalanobis distances, by the covariance of these points, into Euclidean ones."""
    return np.linalg.cholesky(np.linalg.inv(np.cov(points.T) + _RIDGE * np.eye(3)))


def distances(gas: Floats, known: Floats, whitener: Floats) -> Floats:
    """To each known gas: the mean Mahalanobis distance between the neurons that began at the same place."""
    return np.sqrt((((known - gas) @ whitener) ** 2).sum(axis=-1)).mean(axis=-1)


def lead(neighbours: Labels, known: Labels) -> NDArray[np.int64]:
    """Above 0 if the neighbours along the last axis say human, below 0 if bot, and 0 for a tie.

    Each class has the same weight in all, or a library with few people would call everyone a bot.
    """
    humans = neighbours.sum(axis=-1)
    return humans * np.count_nonzero(~known) - (neighbours.shape[-1] - humans) * np.count_nonzero(known)


@attrs.frozen(eq=False)
class KnownGases:
    """All that a judge needs of a library."""

    gases: Floats
    human: Labels
    whitener: Floats

    @staticmethod
    def of(library: Library, update: Update = UPDATE) -> "KnownGases":
        points = np.vstack([library.encoding.points(log.readings) for log in library.logs])
        return KnownGases(library.gases(update), np.array(library.labels()), whitening(points))

    @staticmethod
    def from_json(content: dict[str, Any]) -> "KnownGases":
        return KnownGases(**{name: np.array(value) for name, value in content.items()})

    def as_json(self) -> dict[str, Any]:
        return {name: value.tolist() for name, value in attrs.asdict(self, recurse=False).items()}

    def nearest(self, gas: Floats, k: int) -> NDArray[np.intp]:
        return np.argsort(distances(gas, self.gases, self.whitener), kind="stable")[:k]

    def says_human(self, gas: Floats, k: int = K) -> bool | None:
        """None for a tie."""
        margin = lead(self.human[self.nearest(gas, k)], self.human)
        return bool(margin > 0) if margin else None
