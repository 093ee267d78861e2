"""How far judges who saw the same play agree."""

import numpy as np
import scipy

from judging.stats.results import Agreement
from judging.vote_table import Floats, Ints, VoteTable

_FEWEST_SHOWINGS = 5  # for an interval
_FEWEST_ROUNDS = 3  # to tell how it varies between rounds


def agreement(votes: VoteTable) -> Agreement | None:
    """Krippendorff's alpha, with a showing as the unit. A judge's tags that differ are one split vote.

    Its interval is from jackknives that leave out each showing, each judge and each round in turn.
    """
    votes = votes.where(np.bincount(votes.showing)[votes.showing] > 1)
    said, showing = votes.human / votes.cast, np.unique(votes.showing, return_inverse=True)[1]
    of_vote = np.array([np.ones_like(said), said, said * (1 - said)])
    of_showing = _summed(showing, of_vote)
    terms = _terms(of_showing)
    total, size = terms.sum(axis=1, keepdims=True), of_showing[0]
    if not 0 < total[1, 0] < total[0, 0]:
        return None
    alpha, pairs = float(_alpha(total)[0]), int((size * (size - 1)).sum()) // 2
    observed = float(1 - terms[3] @ (size - 1) / pairs)
    if len(size) < _FEWEST_SHOWINGS:
        return Agreement(pairs, observed, alpha)
    vote_terms = terms[:, showing] - _terms(of_showing[:, showing] - of_vote)
    judge_terms, round_terms = _summed(votes.judge, vote_terms), _summed(votes.round, (terms / size)[:, showing])
    by_showing, judges, rounds = _jackknife(total - terms), judge_terms.shape[1], round_terms.shape[1]
    # Each later part is what its jackknife finds beyond that of the level below.
    parts = [(by_showing, len(size)), (_jackknife(total - judge_terms) - _jackknife(total - vote_terms), judges)]
    parts += [(_jackknife(total - round_terms) - by_showing, rounds)] * (rounds >= _FEWEST_ROUNDS)
    if not (variance := sum(max(part, 0) for part, _ in parts)) > 1e-12:
        return Agreement(pairs, observed, alpha)
    df = variance**2 / sum(max(part, 0) ** 2 / max(levels - 1, 1) for part, levels in parts)
    reach = float(scipy.special.stdtrit(df, 0.975) * np.sqrt(variance))
    return Agreement(pairs, observed, alpha, max(alpha - reach, -1), min(alpha + reach, 1))


def _summed(level: Ints, rows: Floats) -> Floats:
    index = np.unique(level, return_inverse=True)[1]
    return np.array([np.bincount(index, row) for row in rows], np.float64)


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
