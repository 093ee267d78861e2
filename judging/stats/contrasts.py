"""Compares entrants with each other: the difference in adjusted humanness of each pair.

A difference's variance has a part for chance, and one for each thing that votes share: a judge's own view of a bot,
a clip, and a round. What raises both bots alike, as a lenient judge or an easy map does, cancels.
"""

from collections.abc import Mapping, Sequence
from itertools import combinations

import numpy as np

from judging.stats.all_pairs import compare
from judging.stats.intervals import deviation_of
from judging.stats.results import Contrast, Estimate
from judging.stats.total_variance import ALLOWANCE, Part, total_variance
from judging.stats.vote_model import VoteModel
from judging.vote_table import Floats, Ints

MAX_ENTRANTS = 500
_LEAST_WITHIN = 0.25  # of a vote's variance, in case a few votes fit their judges perfectly


def contrasts(entrants: Sequence[str], columns: Mapping[str, int], model: VoteModel | None) -> tuple[Contrast, ...]:
    """One for each pair of the `entrants`. Those who have a column in `model` are compared, and corrected for."""
    compared, found = [name for name in entrants if name in columns], {}
    if model and len(compared) > 1:
        players = np.array([columns[name] for name in compared])
        figures = compare(*as_independent(model, players), len(players))
        for pair, (*limits, p) in zip(combinations(compared, 2), np.transpose(figures).tolist(), strict=True):
            found[pair] = Contrast(*pair, Estimate(*limits), p)
    return tuple(found.get(pair) or Contrast(*pair, None, None) for pair in combinations(entrants, 2))


def as_independent(model: VoteModel, players: Ints) -> tuple[Floats, Floats, Floats, Floats, Floats]:
    """For each pair of the `players`, in the order of `combinations`: the two shares, the numbers of independent votes
    that would give their difference as precisely, and the degrees of freedom.
    """
    a, b = (players[side] for side in np.triu_indices(len(players), 1))
    variance, df = _variance(model, players, a, b)
    humanness, votes = model.fit.humanness, model.cells.count.sum(axis=0)
    deviation = deviation_of(humanness, votes)
    if_independent = deviation[a] ** 2 / votes[a] + deviation[b] ** 2 / votes[b]
    # A judge's leaning moves a share near 50% more than one near either end, so it cancels only between equal shares.
    leaning = (deviation[a] - deviation[b]) ** 2 * np.maximum(model.fit.covariance[a, b], 0)
    worth = 1 / ALLOWANCE / (variance / (1 / votes[a] + 1 / votes[b]) + leaning / if_independent)
    worth *= 1 - 1 / (votes[a] + votes[b])  # Miettinen and Nurminen's correction
    return humanness[a], humanness[b], worth * votes[a], worth * votes[b], df


def _variance(model: VoteModel, players: Ints, a: Ints, b: Ints) -> tuple[Floats, Floats]:
    """Of each `a` less `b`, in units of a vote's variance, and its degrees of freedom."""
    shared, covariance, judges = model.shared, model.fit.covariance, model.cells.shape[0]
    one_vote, assumed = 1 / model.cells.count.sum(axis=0), model.spread.quirk.mean(axis=1) * shared.judges.together
    independent, few = one_vote[a] + one_vote[b], np.full(len(a), max(judges - 2.0, 1))
    quirk, within = Part(assumed[a] + assumed[b], few), 1 - float(model.spread.leaning[0].mean())
    # The model's variance is greater than chance alone makes it if the two did not have the same judges.
    uneven = covariance[a, a] + covariance[b, b] - 2 * covariance[a, b] - quirk.value - within * independent
    quirk, within = shared.of_judges(players) or (quirk, within)
    clips = Part(shared.clips.value[a] + shared.clips.value[b], shared.clips.df[a] + shared.clips.df[b])
    chance = max(within, _LEAST_WITHIN) * independent
    return total_variance(chance, quirk, clips, shared.of_rounds(players), Part(uneven, few))
