"""How well each judge tells humans from bots, and how far the judges agree."""

import math
from statistics import NormalDist

import numpy as np

from judging.figures import Agreement, Estimate, Judge
from judging.intervals import difference
from judging.standings import Z_95, Share
from judging.vote_table import VoteTable
from judging.votes import Kind

_NORMAL = NormalDist()


def judge(name: str, kind: Kind | None, on_panel: bool, hits: Share | None, false_alarms: Share | None) -> Judge:
    """At least one of the shares is given."""
    rejections = false_alarms and Share(false_alarms.of - false_alarms.count, false_alarms.of)
    accuracy = sum((share for share in (hits, rejections) if share), Share(0, 0))
    balanced = d_prime = criterion = None
    if hits and false_alarms and 0 < hits.count + false_alarms.count < accuracy.of:
        edge = difference(*(Estimate(share.value, share.low, share.high) for share in (hits, false_alarms)))
        balanced = Estimate((1 + edge.value) / 2, (1 + edge.low) / 2, (1 + edge.high) / 2)
        (z_hit, hit_variance), (z_false, false_variance) = _probit(hits), _probit(false_alarms)
        reach = Z_95 * math.sqrt(hit_variance + false_variance)
        d_prime, criterion = _around(z_hit - z_false, reach), _around(-(z_hit + z_false) / 2, reach / 2)
    return Judge(name, kind, on_panel, accuracy, hits, false_alarms, balanced, d_prime, criterion)


def agreement(votes: VoteTable) -> Agreement | None:
    """Krippendorff's alpha, with a showing as the unit. A judge's tags that differ are one split vote."""
    said = votes.human / votes.cast
    size, human = np.bincount(votes.showing), np.bincount(votes.showing, said)
    split = np.bincount(votes.showing, said * (1 - said))
    size, human, split = (column[size > 1] for column in (size, human, split))
    n, all_human = int(size.sum()), human.sum()
    if not 0 < all_human < n:
        return None
    disagreeing, pairs = human * (size - human) - split, int((size * (size - 1)).sum()) // 2
    alpha = 1 - (n - 1) * (disagreeing / (size - 1)).sum() / (all_human * (n - all_human) - split.sum())
    return Agreement(pairs, float(1 - disagreeing.sum() / pairs), float(alpha))


def _probit(share: Share) -> tuple[float, float]:
    """The z-score and its variance. Half a vote each way (the log-linear rule) keeps a perfect record finite."""
    rate = (share.count + 0.5) / (share.of + 1)
    z = _NORMAL.inv_cdf(rate)
    return z, rate * (1 - rate) / (share.of + 1) / _NORMAL.pdf(z) ** 2


def _around(value: float, reach: float) -> Estimate:
    return Estimate(value + 0.0, value - reach, value + reach)  # adding zero turns -0.0 into 0.0
