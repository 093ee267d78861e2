"""Compares two sides' recordings pair by pair on the same map, so that the map cannot give a side away."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import Any, Protocol

import attrs
import numpy as np

from judging.movement.features import measure
from judging.movement.motion import WINDOW, motion_of
from judging.movement.recording import Floats, Recording, map_key
from judging.votes import Kind

LEVEL = 0.95
# Each recording is tested by classifiers that the others trained, and trains theirs. So errors come in correlated
# pairs, and where there is nothing to find, the variance is twice what the test scores alone suggest.
_CROSS_VALIDATION = 2.0
# However alike a few recordings look, windows of one are taken to be correlated at least this much.
_LEAST_CORRELATION = 0.1
# For weighing recordings: a long one says more than a short one, but far from in proportion.
_USUAL_CORRELATION = 0.3


class Recorded(Protocol):
    """Play that is held out as a whole: whose it is, and where it was."""

    @property
    def name(self) -> str: ...
    @property
    def map(self) -> str: ...
    @property
    def player(self) -> str: ...
    @property
    def kind(self) -> Kind | None: ...
    @property
    def alone(self) -> bool | None: ...
    @property
    def fingerprint(self) -> bytes: ...
    def repeats(self, other: Any) -> bool: ...


@attrs.frozen(eq=False)
class Measured:
    """A recording's windows as rows of features, and the seconds that they cover."""

    recording: Recorded
    rows: Floats
    seconds: float
    window: float = WINDOW

    @property
    def map(self) -> str:
        return map_key(self.recording.map)

    @property
    def weight(self) -> float:
        return self.evidence(_USUAL_CORRELATION)

    def evidence(self, correlation: float) -> float:
        """How many independent windows it is worth, if its own are this much alike."""
        windows = self.seconds / self.window
        return windows / (1 + (windows - 1) * correlation)


def measured(recordings: Iterable[Recording | Measured]) -> list[Measured]:
    return [each if isinstance(each, Measured) else _measured(each) for each in recordings]


def _measured(recording: Recording) -> Measured:
    motion, seconds = motion_of(recording)
    return Measured(recording, measure(motion), seconds)


@attrs.frozen
class Auc:
    """The chance that a window of the player's ranks above one of people's on the same map, with a 95% interval."""

    value: float
    low: float
    high: float


def pair_weights(player: Sequence[Measured], people: Sequence[Measured]) -> Floats:
    """A row for each of the player's recordings and a column for each of people's, which sum to 1.

    A map weighs the same on both sides: by the harmonic mean of their evidence on it, as that sets its precision.
    """
    ours, theirs = ([each.weight for each in side] for side in (player, people))
    on_map: dict[str, float] = defaultdict(float)
    for each, evidence in zip((*player, *people), (*ours, *theirs), strict=True):
        on_map[each.map] += evidence
    same_map = np.equal.outer([each.map for each in player], [each.map for each in people])
    weights = np.outer(np.divide(ours, [on_map[each.map] for each in player]), theirs) * same_map
    return weights / weights.sum()


def share_above(first: Floats, second: Floats) -> float:
    """Of all pairs of one value from each, with ties as halves."""
    return float(weight_below(first, second, np.ones(len(second))).mean())


def weight_below(values: Floats, others: Floats, weights: Floats) -> Floats:
    """For each value, the share of the others' weight that lies below it, with ties as halves."""
    order = np.argsort(others)
    running = np.append(0, weights[order].cumsum())
    below, up_to = np.searchsorted(others[order], values, "left"), np.searchsorted(others[order], values, "right")
    return (running[below] + running[up_to]) / (2 * running[-1])


def pooled(aucs: Floats, player: Sequence[Measured], people: Sequence[Measured]) -> Auc:
    """The weighted mean of the pairs' AUCs, with Wilson's interval at the size that the recordings' scatter implies."""
    from scipy.special import stdtrit

    weights = pair_weights(player, people)
    value = min(float((weights * aucs).sum()), 1.0)
    variances, freedoms, least = np.zeros(2), np.zeros(2), np.zeros(2)
    for side, recordings in enumerate((player, people)):
        shares = weights.sum(axis=1 - side)
        pulls = (weights * (aucs - value)).sum(axis=1 - side)
        variances[side] = _CROSS_VALIDATION * ((pulls / (1 - shares)) ** 2).sum()  # the jackknife's
        freedoms[side] = max(1 / (shares**2).sum() - 1, 1)
        least[side] = (shares**2 / [each.evidence(_LEAST_CORRELATION) for each in recordings]).sum() / 2
    one_over_size = max(variances.sum() / max(value * (1 - value), 1e-9), least.sum())
    freedom = least.sum() ** 2 / (least**2 / freedoms).sum()  # Satterthwaite's
    k = float(stdtrit(freedom, (1 + LEVEL) / 2)) ** 2 * one_over_size
    centre, half = (value + k / 2) / (1 + k), float(np.sqrt(k * value * (1 - value) + k * k / 4)) / (1 + k)
    return Auc(value, float(np.clip(centre - half, 0, value)), float(np.clip(centre + half, value, 1)))
