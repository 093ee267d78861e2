"""The batch neural gas of the ICE paper (IV-B), which stands for one play log."""

from enum import StrEnum
from itertools import product

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]

# The paper's n, l, alpha and T.
NEURONS, RANKS, ALPHA, EPOCHS = 27, 15, 5.0, 100

_START = np.array(list(product((1 / 6, 1 / 2, 5 / 6), repeat=3)))
_GAINS = np.exp(-np.arange(1, RANKS + 1) / ALPHA ** ((EPOCHS - np.arange(EPOCHS)[:, None]) / EPOCHS))
_INDEX_BITS = 5
_RESOLUTION = 2.0**32


class GasUpdate(StrEnum):
    """The rule by which the neurons move in each epoch."""

    PRINTED = "printed"  # as in the paper; its gains sum to over 2, so it overshoots
    NORMALISED = "normalised"  # the same, divided by the summed gains
    COTTRELL = "cottrell"  # the batch rule that the paper cites


class Gas:
    """Neurons that spread out over points in the unit cube. Training can be split up, to fit a bot's time limit."""

    def __init__(self, points: Floats, update: GasUpdate) -> None:
        self.neurons: Floats = _START.copy()
        self._points, self._update, self._epoch = points, update, 0
        self._with_ones = np.column_stack([points, np.ones(len(points))])
        self._rows = np.arange(len(points))[:, None]

    @property
    def trained(self) -> bool:
        return self._epoch == EPOCHS

    def train(self, epochs: int = EPOCHS) -> None:
        for gains in _GAINS[self._epoch : self._epoch + epochs]:
            if self._update is GasUpdate.COTTRELL:
                self._move_to_weighted_means(self._ranking(), gains)
            else:
                self._step_toward_rank_means(self._ranking(), gains)
            self._epoch += 1

    def _ranking(self) -> NDArray[np.int64]:
        """For each point its nearest neurons, in order."""
        squared = self._with_ones @ np.vstack([-2 * self.neurons.T, (self.neurons**2).sum(axis=1)])
        # With the index in the low bits, a plain sort ranks them, and ties fall the same way on any processor.
        keys = (squared * _RESOLUTION).astype(np.int64) << _INDEX_BITS | np.arange(NEURONS)
        keys.sort(axis=1)
        return keys[:, :RANKS] & (1 << _INDEX_BITS) - 1

    def _move_to_weighted_means(self, ranking: NDArray[np.int64], gains: Floats) -> None:
        weights = np.zeros((len(ranking), NEURONS))
        weights[self._rows, ranking] = gains
        sums = weights.T @ self._with_ones
        np.divide(sums[:, :3], sums[:, 3:], out=self.neurons, where=sums[:, 3:] > 0)

    def _step_toward_rank_means(self, ranking: NDArray[np.int64], gains: Floats) -> None:
        sets = ranking * RANKS + np.arange(RANKS)
        weights = np.zeros((len(ranking), NEURONS))
        weights[self._rows, ranking] = gains / np.bincount(sets.ravel())[sets]
        sums = weights.T @ self._with_ones
        steps, summed_gains = sums[:, :3] - sums[:, 3:] * self.neurons, sums[:, 3:]
        if self._update is GasUpdate.NORMALISED:
            np.divide(steps, summed_gains, out=steps, where=summed_gains > 0)
        self.neurons += steps


def train_gas(points: Floats, update: GasUpdate) -> Floats:
    gas = Gas(points, update)
    gas.train()
    return gas.neurons
