"""How the player differs from people in each feature, taken alone."""

from collections.abc import Sequence
from typing import Any, Literal

import attrs
import numpy as np

from judging.movement.features import Feature
from judging.movement.pairs import Measured, pair_weights, weight_below
from judging.movement.recording import Floats

Direction = Literal["higher", "lower", "steadier", "more varied"]

MOST_GIVEAWAYS = 8
TELLING = 0.65  # the AUC from which one feature is worth an author's attention
_SAME_THING = 0.75  # the correlation from which a second feature only repeats the first


@attrs.frozen
class Typical:
    """A feature's median over windows, and the range that holds the middle 80% of them."""

    median: float
    low: float
    high: float


@attrs.frozen
class FeatureDifference:
    """How the player and the people differ in one feature.

    `auc` is that of this feature alone, in the `direction` in which the player differs, so it is 0.5 or more.
    """

    feature: Feature[Any]
    auc: float
    direction: Direction
    player: Typical
    people: Typical


def differences(
    player: Sequence[Measured], people: Sequence[Measured], features: Sequence[Feature[Any]]
) -> list[FeatureDifference]:
    """One for each feature, the most telling first."""
    by_pair = pair_weights(player, people)
    ours, our_maps, our_weights = weighted_windows(player, by_pair.sum(axis=1))
    theirs, their_maps, their_weights = weighted_windows(people, by_pair.sum(axis=0))
    maps = [(our_maps == name, their_maps == name) for name in np.unique(our_maps)]

    def auc(a: Floats, b: Floats) -> float:
        return float(sum(our_weights[i] @ weight_below(a[i], b[j], their_weights[j]) for i, j in maps))

    found = []
    for feature, a, b in zip(features, ours.T, theirs.T, strict=True):
        own, usual = _typical(a, our_weights), _typical(b, their_weights)
        higher, wider = auc(a, b), 0.5
        if usual.low < own.median < usual.high:
            # A player may be right on average, and give itself away by being too much the same all the time.
            centre = (own.median + usual.median) / 2
            wider = auc(abs(a - centre), abs(b - centre))
        ways: list[tuple[float, Direction]] = [(higher, "higher"), (1 - higher, "lower")]
        ways += [(1 - wider, "steadier"), (wider, "more varied")]
        found.append(FeatureDifference(feature, *max(ways, key=lambda way: round(way[0], 9)), own, usual))
    return sorted(found, key=lambda difference: -difference.auc)


def giveaways(
    ranked: Sequence[FeatureDifference],
    player: Sequence[Measured],
    people: Sequence[Measured],
    features: Sequence[Feature[Any]],
) -> list[FeatureDifference]:
    """The most telling differences, without those that only repeat one above them."""
    sides = [np.concatenate([each.rows for each in side]) for side in (player, people)]
    within = np.concatenate([(rows - rows.mean(axis=0)) / np.sqrt(len(rows)) for rows in sides])
    within /= np.maximum(np.linalg.norm(within, axis=0), 1e-9)
    alike = abs(within.T @ within) > _SAME_THING
    chosen: dict[int, FeatureDifference] = {}
    for difference in ranked:
        column = features.index(difference.feature)
        if difference.auc >= TELLING and not alike[column, list(chosen)].any():
            chosen[column] = difference
    return list(chosen.values())[:MOST_GIVEAWAYS]


def weighted_windows(side: Sequence[Measured], shares: Floats) -> tuple[Floats, Floats, Floats]:
    """Every window's features, map and weight."""
    counts = [len(each.rows) for each in side]
    maps = np.repeat([each.map for each in side], counts)
    return np.concatenate([each.rows for each in side]), maps, np.repeat(shares / counts, counts)


def _typical(values: Floats, weights: Floats) -> Typical:
    order = np.argsort(values)
    places = np.searchsorted(np.cumsum(weights[order]), np.array([0.5, 0.1, 0.9]) * weights.sum())
    return Typical(*(round(value, 2) + 0.0 for value in values[order][places].tolist()))
