"""Fits the aiming network to its own play, since one that has only ever followed people's strokes drifts when it leads.

The network plays through the people's clips, a discriminator learns to tell its aim from theirs, and the strokes that
fooled it are made more likely. This is Ho and Ermon's generative adversarial imitation learning.
"""

from collections.abc import Callable

import numpy as np
from scipy.signal import lfilter

from ...imitation.aim import STEEPEST_PITCH
from ...imitation.features import RECORDER_SIZE
from ...imitation.mixture import AXIS_SIZE, CHOICES, LEAST_SPREAD, MOVEMENTS, WIDEST_LOG_SPREAD
from .aim_clips import LENGTH, WARM_UP, Clips, Singles
from .aim_fitting import Adam, AimLearner, loss_slope, shape_factors
from .discriminator import EVERY, Discriminator

_CLIPS, _TRIES = 96, 4  # in each round. The tries at one clip are measured against each other.
_MOST_ROUNDS, _PLAYS_OF_A_CLIP, _HEAD_START = 250, 6, 8  # in the head start, only the discriminator learns
_LEARNING_RATE, _DISCOUNT = 4e-4, 0.9
_LIKELIHOOD_SAY, _LIKELIHOOD_BATCH = 0.05, 2048  # which keeps the strokes that are too small for the discriminator
_WIDEST_TURN = 90.0


def fit_in_closed_loop(learner: AimLearner, rng: np.random.Generator, progress: Callable[[float], None]) -> None:
    discriminator, optimiser = Discriminator(rng), Adam(learner.layers)
    rounds = min(_MOST_ROUNDS, _PLAYS_OF_A_CLIP * len(learner.clips) // _CLIPS)
    for done in range(-_HEAD_START, rounds):
        chosen = rng.integers(len(learner.clips), size=_CLIPS)
        real, played = learner.clips[chosen], learner.clips[chosen.repeat(_TRIES)]
        styles = learner.styles_near(real.people)
        features, values = play(learner, played, styles.repeat(_TRIES, axis=0), rng)
        scores = discriminator.learn_and_score(real, played, styles)
        if done < 0:
            continue
        strokes = played.strokes[:, WARM_UP:].swapaxes(0, 1).reshape(-1, 3)
        slope = loss_slope(values[-1], features, strokes, np.full(len(strokes), LEAST_SPREAD, np.float32))
        fooling = learner.backward(values, slope, _advantages(scores).T.reshape(-1, 1))[:-1]
        following = learner.likelihood_slopes(_LIKELIHOOD_BATCH)[:-1]
        slopes = [one + _LIKELIHOOD_SAY * other for one, other in zip(fooling, following, strict=True)]
        optimiser.update(slopes, _LEARNING_RATE * min(1.0, (done + 1) / 10, 1.5 * (1 - done / rounds)))
        progress(done / rounds)


def play(learner: AimLearner, clips: Clips, styles: Singles, rng: np.random.Generator) -> tuple[Singles, list[Singles]]:
    """Puts the network's strokes and views in place of the people's. Returns its features and values, by step."""
    recorder, seen = np.zeros((len(clips), RECORDER_SIZE), np.float32), []
    for step, features in clips.features():
        values = learner.forward(features, recorder, styles)
        strokes = clips.strokes[:, step] = draw_strokes(values[-1], features, rng)
        if step + 1 < LENGTH:
            views = clips.views[:, step] + strokes[:, :2]
            clips.views[:, step + 1] = np.clip(views, [-np.inf, -STEEPEST_PITCH], [np.inf, STEEPEST_PITCH])
        seen.append([features, *values])
    features, *values = map(np.concatenate, zip(*seen, strict=True))
    return features, values


def draw_strokes(outputs: Singles, features: Singles, rng: np.random.Generator) -> Singles:
    """A stroke for each row, as `mixture.draw_stroke` draws one."""
    rows = np.arange(len(outputs))
    choices = (outputs[:, :CHOICES] + rng.gumbel(size=(len(rows), CHOICES))).argmax(axis=1)
    shapes = outputs[:, 2 * CHOICES :].reshape(-1, MOVEMENTS, 2, AXIS_SIZE)[rows, choices % MOVEMENTS]
    factors, noise = shape_factors(features), rng.logistic(size=(len(rows), 3))
    spreads = factors[..., -2] * np.exp(np.minimum(shapes[..., -1], WIDEST_LOG_SPREAD)) + LEAST_SPREAD
    moves = ((shapes * factors).sum(axis=2) + spreads * noise[:, :2]) * (choices < MOVEMENTS)[:, None]
    fires = outputs[rows, CHOICES + choices] + noise[:, 2] > 0
    return np.column_stack([np.clip(moves, -_WIDEST_TURN, _WIDEST_TURN), fires]).astype(np.float32)


def _advantages(scores: Singles) -> Singles:
    """By try and step, how much more human the play looked from there on than in the other tries at that clip."""
    by_clip = scores.reshape(_CLIPS, _TRIES, -1)
    above = (by_clip - by_clip.mean(axis=1, keepdims=True)).reshape(scores.shape)
    # A stroke first shows in the glance after it. What the glance before foretells of that is none of its doing.
    before, ahead = above[:, :-1], lfilter([1], [1, -_DISCOUNT], above[:, :0:-1])[:, ::-1]
    better = ahead - before * (before * ahead).sum(axis=0) / ((before**2).sum(axis=0) + 1e-6)
    return np.pad(better / better.std(), ((0, 0), (0, 1))).repeat(EVERY, axis=1).astype(np.float32)
