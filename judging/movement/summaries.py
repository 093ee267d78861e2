"""One figure from each row of an array. Where a row has nothing to go on, the figure is 0."""

import numpy as np

from judging.movement.motion import RATE, WINDOW
from judging.movement.recording import Bools, Floats


def ratio(top: Floats, bottom: Floats) -> Floats:
    return np.divide(top, bottom, out=np.zeros(np.shape(top)), where=bottom > 0)


def mean(values: Floats | Bools, among: Bools | None = None) -> Floats:
    return values.mean(axis=1) if among is None else ratio((values * among).sum(axis=1), among.sum(axis=1))


def percent(flags: Bools, among: Bools | None = None) -> Floats:
    return 100 * mean(flags, among)


def quantile(values: Floats, share: float, among: Bools | None = None) -> Floats:
    among = np.ones(values.shape, bool) if among is None else among
    ordered, counts = np.sort(np.where(among, values, np.inf)), among.sum(axis=1)
    places = np.round(share * np.maximum(counts - 1, 0)).astype(int)
    return np.where(counts > 0, ordered[np.arange(len(values)), places], 0.0)


def spells(flags: Bools) -> Floats:
    return flags[:, 0] + (flags[:, 1:] & ~flags[:, :-1]).sum(axis=1, dtype=float)


def per_minute(flags: Bools) -> Floats:
    return flags.sum(axis=1) * (60 / WINDOW)


def spells_per_minute(flags: Bools) -> Floats:
    return spells(flags) * (60 / WINDOW)


def mean_spell(flags: Bools) -> Floats:
    return ratio(flags.sum(axis=1) / RATE, spells(flags))


def longest_spell(flags: Bools, rate: float = RATE) -> Floats:
    steps = np.arange(1, flags.shape[1] + 1)
    return (steps - np.maximum.accumulate(steps * ~flags, axis=1)).max(axis=1) / rate


def switches_per_minute(values: Floats, least: float) -> Floats:
    return per_minute(switches(values, least))


def switches(values: Floats, least: float) -> Bools:
    """Changes of sign, passing over the values nearer to 0 than `least`."""
    signs = np.sign(values) * (np.abs(values) >= least)
    latest = np.maximum.accumulate(np.arange(values.shape[1]) * (signs != 0), axis=1)
    held = np.take_along_axis(signs, latest, axis=1)
    return held[:, 1:] * held[:, :-1] < 0


def correlation(first: Floats, second: Floats, lag: int = 0) -> Floats:
    """Of `first` with `second` as it is `lag` steps later. A row that varies by less than 1 counts as constant."""
    a, b = first[:, : first.shape[1] - lag], second[:, lag:]
    a, b = a - a.mean(axis=1, keepdims=True), b - b.mean(axis=1, keepdims=True)
    spread_a, spread_b = a.std(axis=1), b.std(axis=1)
    return ratio((a * b).mean(axis=1), spread_a * spread_b * (np.minimum(spread_a, spread_b) >= 1))
