"""Fits the aiming network by maximum likelihood, together with a style for each person.

scikit-learn has no network whose outputs are a mixture, so the gradients are worked out here.
"""

from collections.abc import Callable
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray
from scipy.special import expit, softmax

from ...imitation.dense_network import DenseNetwork
from ...imitation.features import INPUTS, SIZE, STYLE_SIZE, TERMS, TILT, TURN, WEAPON, squashed
from ...imitation.mixture import AXIS_SIZE, CHOICES, LEAST_SPREAD, MOVEMENTS, OUTPUTS, WIDEST_LOG_SPREAD, unit_of
from .aim_examples import AimExamples

Singles = NDArray[np.float32]
_HIDDEN, _BATCH = (64, 64), 512
_EPOCHS, _FEWEST_UPDATES = 25, 800
_LEARNING_RATE, _STEEPEST = 0.004, 5.0
_DECAY = 4000.0  # weight decay, divided by the number of examples, since a few minutes of them overfit
_STYLE_NOISE, _STYLE_PULL = 0.3, 0.01  # so that styles between and around the people's make sense too
_ROUNDING_SPREAD = 0.15  # degrees


def fit_aim(
    examples: AimExamples, weights: NDArray[np.float64], step: float, most_updates: int, rng: np.random.Generator,
    progress: Callable[[float], None],
) -> DenseNetwork:  # fmt: skip
    """Rows are drawn in proportion to their `weights`."""
    layers, styles = _first_layers(rng), np.zeros((examples.people.max() + 1, STYLE_SIZE), np.float32)
    optimiser = _Adam([*layers, styles])
    updates = min(most_updates, max(_FEWEST_UPDATES, _EPOCHS * len(weights) // _BATCH))
    drawn = rng.choice(len(weights), (updates, _BATCH), p=weights / weights.sum())
    inputs = squashed(np.column_stack([examples.features, examples.recorder]))
    # A recorder that never varies teaches nothing of a finer one, and the inputs that it leaves at 0 stay unused.
    inputs[:, SIZE:] -= inputs[:, SIZE:].min(axis=0)
    terms = np.stack([examples.features[:, first : first + TERMS] for first in (TURN, TILT)], axis=1)
    floors = LEAST_SPREAD + _ROUNDING_SPREAD * examples.recorder[:, 0]
    for done, rows in enumerate(drawn):
        people = examples.people[rows]
        own_styles = styles[people] + _STYLE_NOISE * rng.standard_normal((_BATCH, STYLE_SIZE), np.float32)
        values, own_terms, strokes = [np.hstack([inputs[rows], own_styles])], terms[rows], examples.strokes[rows]
        for mirrored in values[0][::2, :TILT], own_terms[::2, 0], strokes[::2, 0]:
            mirrored *= -1
        for layer in layers[:-1]:
            values.append(np.maximum(values[-1] @ layer[:-1] + layer[-1], 0))
        slope = loss_slope(values[-1] @ layers[-1][:-1] + layers[-1][-1], own_terms, strokes, floors[rows], step)
        slope = np.clip(slope, -_STEEPEST, _STEEPEST) / np.float32(_BATCH)
        slopes = []
        for layer, before in zip(layers[::-1], values[::-1], strict=True):
            slopes.append(np.vstack([before.T @ slope, slope.sum(axis=0)]))
            slope = slope @ layer[:-1].T if layer is layers[0] else (slope @ layer[:-1].T) * (before > 0)
        by_style = np.zeros_like(styles)
        np.add.at(by_style, people, slope[:, -STYLE_SIZE:] + _STYLE_PULL / _BATCH * styles[people])
        rate = _LEARNING_RATE * min(1.0, (done + 1) / 50, 1.5 * (1 - done / updates))
        optimiser.update([*slopes[::-1], by_style], rate)
        for layer in layers:
            layer[:-1] *= 1 - rate * min(1.0, _DECAY / len(weights))
        if done % 100 == 0:
            progress(done / updates)
    return _with_standard_styles(layers, styles, np.bincount(examples.people, weights).astype(float))


def loss_slope(outputs: Singles, terms: Singles, strokes: Singles, floors: Singles, step: float) -> Singles:
    """The slope, by each output, of minus the log of the likelihood that `mixture` gives to each stroke."""
    moves, fires = strokes[:, :2], strokes[:, 2:]
    shapes = outputs[:, 2 * CHOICES :].reshape(-1, MOVEMENTS, 2, AXIS_SIZE)
    unit = unit_of(terms[:, :, 0], step)  # type: ignore[type-var]
    factors = np.concatenate([terms, unit[..., None], np.zeros_like(unit)[..., None]], axis=2)
    widths = unit[:, None] * np.exp(np.minimum(shapes[..., -1], WIDEST_LOG_SPREAD))
    spreads = widths + floors[:, None, None]
    off = (moves[:, None] - np.einsum("rmat,rat->rma", shapes, factors)) / spreads
    densities = -abs(off) - np.log(spreads * (1 + np.exp(-np.minimum(abs(off), 30))) ** 2)
    firing = expit(np.clip(outputs[:, CHOICES : 2 * CHOICES], -15, 15))
    fit = outputs[:, :CHOICES] + np.log(abs(1 - fires - firing))
    fit[:, :-1] += densities[..., 0] + densities[..., 1]
    rests = ~moves.any(axis=1)
    fit[rests, :-1] = fit[~rests, -1] = -np.inf
    shares = softmax(fit, axis=1)
    shares[shares < 1e-6] = 0  # tinier numbers slow the processor down
    pull, share = np.tanh(off / 2), shares[:, :-1, None] / spreads
    by_shape = (-share * pull)[..., None] * factors[:, None]
    by_shape[..., -1] = share * widths * (1 - off * pull)
    odds = softmax(np.maximum(outputs[:, :CHOICES], -30), axis=1) - shares
    return np.hstack([odds, shares * (firing - fires), by_shape.reshape(len(outputs), -1)])


def _first_layers(rng: np.random.Generator) -> list[Singles]:
    layers = [rng.normal(0, size**-0.5, (size + 1, after)) for size, after in pairwise((INPUTS, *_HIDDEN, OUTPUTS))]
    layers[0][WEAPON] = layers[0][SIZE : INPUTS - STYLE_SIZE] = 0  # so that what was never recorded has no effect
    layers[-1] *= 0.05
    shapes = layers[-1][-1, 2 * CHOICES :].reshape(MOVEMENTS, 2, AXIS_SIZE)
    shapes[..., 0], shapes[..., -1] = 0.6, np.linspace(-2, 1, MOVEMENTS)[:, None]
    return [layer.astype(np.float32) for layer in layers]


def _with_standard_styles(layers: list[Singles], styles: Singles, weights: NDArray[np.float64]) -> DenseNetwork:
    """Folds the mean and the spread of the people's styles into the first layer. No person's own style is kept."""
    first, *others = (layer.astype(float) for layer in layers)
    mean = np.average(styles, axis=0, weights=weights)
    variances, axes = np.linalg.eigh(np.cov(styles.T, aweights=weights, ddof=0))
    by_style = first[-1 - STYLE_SIZE : -1]
    first[-1] += mean @ by_style
    by_style[:] = (axes * np.sqrt(np.maximum(variances, 0))).T @ by_style
    return DenseNetwork([first, *others])


class _Adam:
    """Kingma and Ba's optimiser. It changes the arrays in place."""

    def __init__(self, arrays: list[Singles]) -> None:
        self._arrays, self._count = [(each, np.zeros_like(each), np.zeros_like(each)) for each in arrays], 0

    def update(self, slopes: list[Singles], rate: float) -> None:
        self._count += 1
        rate *= (1 - 0.99**self._count) ** 0.5 / (1 - 0.9**self._count)
        for (array, mean, square), slope in zip(self._arrays, slopes, strict=True):
            mean += 0.1 * (slope + 1e-15 - mean)
            square += 0.01 * (slope * slope + 1e-15 - square)
            array -= rate * mean / np.sqrt(square)
