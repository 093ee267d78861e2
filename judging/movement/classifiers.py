"""The classifiers of the movement test."""

from collections.abc import Callable

import numpy as np

from judging.movement.recording import Floats

Scorer = Callable[[Floats], Floats]
# From rows, whether each is the player's, their weights and a generator, to what scores new rows.
Learner = Callable[[Floats, Floats, Floats, np.random.Generator], Scorer]

_TREES = 60
_FARTHEST = 3.0  # standard deviations
_INVERSE_PENALTY = 0.02  # scikit-learn's C: small, since overlapping windows hold less evidence than their number says


def forest(rows: Floats, labels: Floats, weights: Floats, rng: np.random.Generator) -> Scorer:
    """Extremely randomised trees."""
    from sklearn.ensemble import ExtraTreesClassifier

    trees = ExtraTreesClassifier(_TREES, min_samples_leaf=2, random_state=int(rng.integers(2**31)))
    trees.fit(rows, labels, sample_weight=weights)
    return lambda new: trees.predict_proba(new)[:, 1]


def line(rows: Floats, labels: Floats, weights: Floats, rng: np.random.Generator) -> Scorer:
    """Logistic regression on standardised features."""
    from sklearn.linear_model import LogisticRegression

    centre, spread = rows.mean(axis=0), np.maximum(rows.std(axis=0), 1e-6)

    def standard(new: Floats) -> Floats:
        return np.clip((new - centre) / spread, -_FARTHEST, _FARTHEST)

    model = LogisticRegression(C=_INVERSE_PENALTY, max_iter=1000).fit(standard(rows), labels, sample_weight=weights)
    return lambda new: model.predict_proba(standard(new))[:, 1]


def forest_and_line(rows: Floats, labels: Floats, weights: Floats, rng: np.random.Generator) -> Scorer:
    """Trees find a player who is too steady, or odd in one way. A linear model adds up many slight differences."""
    from sklearn import config_context

    with config_context(skip_parameter_validation=True):  # which each tree would repeat
        first, second = forest(rows, labels, weights, rng), line(rows, labels, weights, rng)
    return lambda new: (first(new) + second(new)) / 2
