"""How far judges who saw the same play agree."""

import numpy as np
from scipy.special import stdtrit

from judging.stats.results import Agreement
from judging.vote_table import Floats, VoteTable

_FEWEST_SHOWINGS = 5  # for an interval


def agreement(votes: VoteTable) -> Agreement | None:
    """Krippendorff's alpha, with a showing as the unit. A judge's tags that differ are one split vote.

    Its interval is a two-way jackknife, which leaves out each showing and each judge in turn.
    """
    votes = votes.where(np.bincount(votes.showing)[votes.showing] > 1)
    said, showing = votes.human / votes.cast, np.unique(votes.showing, return_inverse=True)[1]
    of_vote = np.array([np.ones_like(said), said, said * (1 - said)])
    of_showing = np.array([np.bincount(showing, row) for row in of_vote], np.float64)
    terms = _terms(of_showing)
    total, size = terms.sum(axis=1, keepdims=True), of_showing[0]
    if not 0 < total[1, 0] < total[0, 0]:
        return None
    alpha, pairs = float(_alpha(total)[0]), int((size * (size - 1)).sum()) // 2
    observed = float(1 - terms[3] @ (size - 1) / pairs)
    if len(size) < _FEWEST_SHOWINGS:
        return Agreement(pairs, observed, alpha)
    vote_terms = terms[:, showing] - _terms(of_showing[:, showing] - of_vote)
    judge = np.unique(votes.judge, return_inverse=True)[1]
    judge_terms = np.array([np.bincount(judge, row) for row in vote_terms])
    by_showing, by_judge, by_vote = (_jackknife(total - each) for each in (terms, judge_terms, vote_terms))
    # Chance is in both of the first two.
    of_judges = max(by_judge - by_vote, 0)
    if not (variance := by_showing + of_judges) > 1e-12:
        return Agreement(pairs, observed, alpha)
    df = variance**2 / (by_showing**2 / (len(size) - 1) + of_judges**2 / max(judge.max(), 1))
    reach = float(stdtrit(df, 0.975) * np.sqrt(variance))
    return Agreement(pairs, observed, alpha, max(alpha - reach, -1), min(alpha + reach, 1))


def _terms(sums: Floats) -> Floats:
    """What showings add to alpha's four sums. One with a single vote adds nothing."""
    size, human, split = sums
    disagreeing = (human * (size - human) - split) / np.maximum(size - 1, 1)
    return np.asarray(np.array([size, human, split, disagreeing]) * (size > 1))


def _alpha(sums: Floats) -> Floats:
    """Zero if all votes are the same."""
    votes, human, split, disagreeing = sums
    by_chance = human * (votes - human) - split
    return np.where(by_chance > 1e-9, 1 - (votes - 1) * disagreeing / np.maximum(by_chance, 1e-9), 0)


def _jackknife(sums: Floats) -> float:
    return float(_alpha(sums).var() * (sums.shape[1] - 1))
