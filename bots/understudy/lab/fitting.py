"""Fits the two networks by maximum likelihood."""

from collections.abc import Callable, Sequence

import attrs
import numpy as np
from numpy.typing import NDArray
from sklearn.mixture import GaussianMixture
from sklearn.neural_network import MLPClassifier

from judging.movement.recording import Recording, Stretch
from tourney.errors import InputError

from ...imitation.dense_network import DenseNetwork, Floats
from ..acts import TURN_CLASSES
from ..movement.features import MOOD_SIZE, SIZE
from ..movement.model import FOOT_CLASSES, Style, TrainingOrigin, UnderstudyModel
from .examples import SHORTEST, examples, usable_stretches

FEWEST_MINUTES, MOST_MINUTES = 2, 3000
_HIDDEN, _BATCH, _UPDATES_A_PASS = (64, 64), 256, 100
_EPOCHS, _MOST_PASSES = 15, 150
_STYLES, _MOODS_APART = 5, 20
_DECAY = 500.0  # weight decay, divided by the number of examples, since a few minutes of them overfit
_AVERAGED_SHARE = 0.25  # the last passes, whose weights are averaged: each is biased by its last batches


class TooLittle(InputError):
    """The recordings have too little of one kind of play to learn it."""


@attrs.frozen
class TrainingData:
    """The parts of some recordings that can be learned from."""

    stretches: dict[Recording, list[Stretch]]
    minutes: float
    left_out: float

    @staticmethod
    def of(recordings: Sequence[Recording]) -> "TrainingData":
        whole = sum(float(np.ptp(each.t[rows])) for each in recordings for rows in each.unbroken()) / 60
        if whole > MOST_MINUTES:
            raise InputError(
                f"training takes at most {MOST_MINUTES:,} minutes of recordings, and these have {whole:,.0f}"
            )
        usable = {recording: stretches for recording in recordings if (stretches := usable_stretches(recording))}
        minutes = sum(float(np.ptp(stretch.t)) for stretches in usable.values() for stretch in stretches) / 60
        if minutes < FEWEST_MINUTES:
            raise TooLittle(
                f"training needs {FEWEST_MINUTES} minutes of people moving, in stretches of {SHORTEST:g} s or more "
                f"with a steady clock, and these recordings have {minutes:.1f}"
            )
        return TrainingData(usable, minutes, whole - minutes)


def fit(
    data: TrainingData, credit: str, seed: int, progress: Callable[[float], None] = lambda share: None
) -> UnderstudyModel:
    progress(0)
    rng = np.random.default_rng(seed)
    parts = list(examples(data.stretches.values(), rng))
    situations = np.concatenate([part.situations for part in parts])
    moods = situations[:, SIZE - MOOD_SIZE : SIZE]
    moods[:] = (moods - moods.mean(axis=0)) / (moods.std(axis=0) + 0.01)
    turns = np.concatenate([part.turns for part in parts])
    keys_and_leaps = np.concatenate([part.feet for part in parts])
    maps, people = sorted({r.map for r in data.stretches}), len({r.player for r in data.stretches})
    eyes = _fit_network(situations[:, :SIZE], turns, TURN_CLASSES, rng, lambda share: progress(share / 2))
    feet = _fit_network(situations, keys_and_leaps, FOOT_CLASSES, rng, lambda share: progress((1 + share) / 2))
    return UnderstudyModel(
        TrainingOrigin(credit, tuple(maps), people, round(data.minutes, 1), seed),
        eyes,
        feet,
        _fit_styles(moods[::_MOODS_APART].astype(np.float64), rng),
    )


def _fit_styles(moods: Floats, rng: np.random.Generator) -> list[Style]:
    """People differ from each other more than from themselves, and a bot that played their average would stand out."""
    mixture = GaussianMixture(_STYLES, reg_covar=0.01, random_state=int(rng.integers(2**31))).fit(moods)
    parts = zip(mixture.weights_, mixture.means_, np.linalg.cholesky(mixture.covariances_), strict=True)
    return [Style(*part) for part in parts if part[0] >= 0.01]


def _fit_network(
    inputs: NDArray[np.float32], answers: NDArray[np.intp], classes: int, rng: np.random.Generator,
    progress: Callable[[float], None],
) -> DenseNetwork:  # fmt: skip
    decay = _DECAY / len(inputs)
    learner = MLPClassifier(
        _HIDDEN, alpha=decay, batch_size=_BATCH, learning_rate_init=0.003, random_state=int(rng.integers(2**31))
    )
    passes, snapshots = min(_MOST_PASSES, 1 + _EPOCHS * len(inputs) // (_BATCH * _UPDATES_A_PASS)), []
    for done in range(1, passes + 1):
        rows = rng.integers(len(inputs), size=_BATCH * _UPDATES_A_PASS)
        learner.partial_fit(inputs[rows], answers[rows], classes=np.arange(classes))
        if done > passes * (1 - _AVERAGED_SHARE):
            snapshots.append([np.vstack(layer) for layer in zip(learner.coefs_, learner.intercepts_, strict=True)])
        progress(done / passes)
    return DenseNetwork([np.mean(layer, axis=0, dtype=np.float64) for layer in zip(*snapshots, strict=True)])
