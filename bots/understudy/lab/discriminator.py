"""A classifier that learns to tell the aiming network's play from people's, while the network learns to fool it.

It sees whole degrees at half the rate of strokes, which is all that the coarsest recordings have. It is not the fight
test's classifier and has other inputs, since a test says little of a model that was fitted to pass it.
"""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from scipy.signal import lfilter
from scipy.special import logit
from sklearn.neural_network import MLPClassifier

from judging.movement.motion import wrapped

from ...imitation.features import IN_FIGHT, compressed
from .aim_clips import PLAYED, Clips, Singles

EVERY = 2  # steps
_GLANCES = PLAYED // EVERY
_RECENT, _FADING = 6, 0.07  # glances that it sees one by one, and the weight of the last in its running means
_LEARNING_RATE = 1e-3


class Discriminator:
    """It judges each glance at a clip, by the moments before it."""

    def __init__(self, rng: np.random.Generator) -> None:
        seed = np.random.RandomState(rng.integers(2**32))
        self._classifier = MLPClassifier(
            (128, 64), batch_size=256, learning_rate_init=_LEARNING_RATE, random_state=seed
        )

    def learn_and_score(self, real: Clips, played: Clips, styles: Singles) -> Singles:
        """The log odds that each glance at `played` is a person's. It has equally many tries at each of `real`."""
        tries = len(played) // len(real)
        theirs, ours = _glances(real, styles), _glances(played, styles.repeat(tries, axis=0))
        rows = np.concatenate([theirs, ours[::tries]]).reshape(-1, ours.shape[-1])
        is_human = np.arange(len(rows)) < len(rows) / 2
        if not hasattr(self._classifier, "coefs_"):
            self._classifier.partial_fit(rows, is_human, classes=[False, True])
        # Scored first, or the tries that it has just learned from would score lower for that alone.
        said = self._classifier.predict_proba(ours.reshape(-1, ours.shape[-1]))[:, 1]
        self._classifier.partial_fit(rows, is_human)
        return logit(np.clip(said, 0.01, 0.99)).reshape(len(played), _GLANCES)


def _glances(clips: Clips, styles: Singles) -> Singles:
    """By clip and glance, what the discriminator sees."""
    views, bearings = clips.views[:, ::EVERY].round(), clips.bearings[:, ::EVERY]
    moves, target_moves = (np.diff(each, axis=1, prepend=each[:, :1]) for each in (views, bearings))
    errors, changes = wrapped(np.subtract(views, bearings)), np.diff(moves, axis=1, prepend=moves[:, :1])
    fires = np.roll(clips.strokes[..., 2:], 1, axis=1)[:, ::EVERY]
    signed = compressed(np.concatenate([moves, target_moves], axis=2))
    sizes = compressed(abs(np.concatenate([moves, changes, target_moves, errors / 2, moves - target_moves], axis=2)))
    rests = np.concatenate([moves == 0, ~moves.any(axis=2, keepdims=True)], axis=2)
    series = np.tanh(np.stack([moves / 3, target_moves / 3, errors / 8], axis=3))  # by clip, glance, axis and series
    earlier = np.concatenate([np.roll(series, lag, axis=1) for lag in range(3)], axis=3)
    products = 2 * (series[..., ::2, None] * earlier[..., None, :]).reshape(*sizes.shape[:2], -1)
    habits = np.concatenate([sizes - 0.5, rests - 0.5, fires - 0.5, products], axis=2, dtype=np.float32)
    recent = sliding_window_view(np.concatenate([signed, rests[..., :2], fires], axis=2), _RECENT, axis=1)
    parts = [
        recent.reshape(len(clips), recent.shape[1], -1) / 2,
        2 * lfilter(np.array([_FADING], np.float32), np.array([1, _FADING - 1], np.float32), habits, axis=1),
        sizes / 2,
        compressed(np.concatenate([errors / 3, np.roll(errors, 3, axis=1) / 3, views[..., 1:] / 6], axis=2)),
        clips.situations[:, ::EVERY, IN_FIGHT - 3 :],
        clips.looseness[:, ::EVERY, None],
        styles[:, None].repeat(_GLANCES, axis=1),
    ]
    return np.concatenate([part[:, -_GLANCES:] for part in parts], axis=2, dtype=np.float32)
