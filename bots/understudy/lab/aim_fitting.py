"""Fits the aiming network by maximum likelihood, together with a style for each person.

scikit-learn has no network whose outputs are a mixture, so the gradients are worked out here.
"""

from collections.abc import Callable
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray
from scipy.special import expit, softmax

from ...imitation.dense_network import DenseNetwork
from ...imitation.features import INPUTS, SIZE, STYLE_SIZE, TERMS, TILT, TURN, WEAPON, compressed
from ...imitation.mixture import AXIS_SIZE, CHOICES, LEAST_SPREAD, MOVEMENTS, OUTPUTS, WIDEST_LOG_SPREAD, unit_of
from .aim_clips import WARM_UP, Clips, Singles

_HIDDEN, _BATCH = (64, 64), 512
_EPOCHS, _FEWEST_UPDATES, _MOST_UPDATES = 8, 800, 10_000
_LEARNING_RATE, _STEEPEST = 0.004, 5.0
_DECAY = 12_000.0  # weight decay, divided by the number of examples, since a few minutes of them overfit
_STYLE_NOISE, _STYLE_PULL = 0.3, 0.01  # so that styles between and around the people's make sense too
_ROUNDING_SPREAD = 0.15  # degrees


class AimLearner:
    """The network and the people's styles while they are being fitted to these clips."""

    def __init__(self, clips: Clips, rng: np.random.Generator) -> None:
        self.clips, self._rng = clips, rng
        self.layers, self.styles = _first_layers(rng), np.zeros((clips.people.max() + 1, STYLE_SIZE), np.float32)
        self._features = np.stack([features for _, features in clips.features()], axis=1)
        # A recorder that never varies teaches nothing of a finer one, and the inputs that it leaves at 0 stay unused.
        self._recorder = clips.recorder - clips.recorder.min(axis=(0, 1))

    def fit(self, progress: Callable[[float], None]) -> None:
        optimiser, examples = Adam([*self.layers, self.styles]), self._features[..., 0].size
        updates = min(_MOST_UPDATES, max(_FEWEST_UPDATES, _EPOCHS * examples // _BATCH))
        for done in range(updates):
            rate = _LEARNING_RATE * min(1.0, (done + 1) / 50, 1.5 * (1 - done / updates))
            optimiser.update(self.likelihood_slopes(_BATCH), rate)
            for layer in self.layers:
                layer[:-1] *= 1 - rate * min(1.0, _DECAY / examples)
            if done % 100 == 0:
                progress(done / updates)

    def likelihood_slopes(self, count: int) -> list[Singles]:
        """By each layer and then by the styles, over this many of the people's strokes."""
        clips, steps = (self._rng.integers(size, size=count) for size in self._features.shape[:2])
        features, people = self._features[clips, steps], self.clips.people[clips]
        steps += WARM_UP
        values = self.forward(features, self._recorder[clips, steps], self.styles_near(people))
        floors = LEAST_SPREAD + _ROUNDING_SPREAD * self.clips.recorder[clips, steps, 0]
        slope = loss_slope(values[-1], features, self.clips.strokes[clips, steps], floors)
        *slopes, by_input = self.backward(values, slope)
        by_style = np.zeros_like(self.styles)
        np.add.at(by_style, people, by_input[:, -STYLE_SIZE:] + _STYLE_PULL / count * self.styles[people])
        return [*slopes, by_style]

    def styles_near(self, people: NDArray[np.intp]) -> Singles:
        return self.styles[people] + _STYLE_NOISE * self._rng.standard_normal((len(people), STYLE_SIZE), np.float32)

    def forward(self, features: Singles, recorder: Singles, styles: Singles) -> list[Singles]:
        """The inputs, each hidden layer's values, and the outputs."""
        values = [np.hstack([compressed(features), recorder, styles])]
        for layer in self.layers:
            values.append(values[-1] @ layer[:-1] + layer[-1])
            if layer is not self.layers[-1]:
                np.maximum(values[-1], 0, out=values[-1])
        return values

    def backward(self, values: list[Singles], slope: Singles, weights: Singles | float = 1.0) -> list[Singles]:
        """From the slope by the outputs, the mean slope by each layer, and then the slope by the inputs."""
        slope, slopes = np.clip(slope, -_STEEPEST, _STEEPEST) * weights / np.float32(len(slope)), []
        for layer, before in zip(self.layers[::-1], values[-2::-1], strict=True):
            slopes.append(np.vstack([before.T @ slope, slope.sum(axis=0)]))
            slope = slope @ layer[:-1].T if layer is self.layers[0] else (slope @ layer[:-1].T) * (before > 0)
        return [*slopes[::-1], slope]

    def network(self) -> DenseNetwork:
        """Folds the mean and the spread of the people's styles into the first layer. No person's own style is kept."""
        first, *others = (layer.astype(float) for layer in self.layers)
        styles = self.styles[self.clips.people]
        variances, axes = np.linalg.eigh(np.cov(styles.T, ddof=0))
        by_style = first[-1 - STYLE_SIZE : -1]
        first[-1] += styles.mean(axis=0) @ by_style
        by_style[:] = (axes * np.sqrt(np.maximum(variances, 0))).T @ by_style
        return DenseNetwork([first, *others])


def shape_factors(features: Singles) -> Singles:
    """By row and axis, what each of a movement's outputs is multiplied by to give its mean."""
    terms = np.stack([features[:, first : first + TERMS] for first in (TURN, TILT)], axis=1)
    unit = unit_of(terms[:, :, :1])
    return np.concatenate([terms, unit, np.zeros_like(unit)], axis=2)


def loss_slope(outputs: Singles, features: Singles, strokes: Singles, floors: Singles) -> Singles:
    """The slope, by each output, of minus the log of the likelihood that `mixture` gives to each stroke."""
    moves, fires = strokes[:, :2], strokes[:, 2:]
    shapes = outputs[:, 2 * CHOICES :].reshape(-1, MOVEMENTS, 2, AXIS_SIZE)
    factors = shape_factors(features)
    widths = factors[:, None, :, -2] * np.exp(np.minimum(shapes[..., -1], WIDEST_LOG_SPREAD))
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


class Adam:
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
