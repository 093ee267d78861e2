"""How well each judge tells humans from bots."""

import math
from collections.abc import Sequence
from statistics import NormalDist

from judging.standings import Z_95, Share
from judging.stats.intervals import difference, share_estimate
from judging.stats.results import Estimate, JudgeStats
from judging.votes import Kind

_NORMAL = NormalDist()


def judge(
    name: str,
    kind: Kind | None,
    on_panel: bool,
    accuracy: Share,
    said: Sequence[Share | None],
    independent: Sequence[float],
) -> JudgeStats:
    """A judge's figures.

    `said` is the false alarms and the hits, of which at least one is given. `independent` is how many independent votes
    each of the two is worth.
    """
    false_alarms, hits = said
    balanced = d_prime = criterion = None
    if hits and false_alarms and 0 < hits.count + false_alarms.count < accuracy.of:
        edge = difference(
            share_estimate(hits.value, independent[1]), share_estimate(false_alarms.value, independent[0])
        )
        balanced = Estimate((1 + edge.value) / 2, (1 + edge.low) / 2, (1 + edge.high) / 2)
        (z_hit, hit_variance), (z_false, false_variance) = (
            _probit(hits, independent[1]),
            _probit(false_alarms, independent[0]),
        )
        reach = Z_95 * math.sqrt(hit_variance + false_variance)
        d_prime, criterion = _around(z_hit - z_false, reach), _around(-(z_hit + z_false) / 2, reach / 2)
    # Kish's effective size again, over both kinds of target.
    squares = sum(share.of**2 / worth for share, worth in zip(said, independent, strict=True) if share)
    estimate = share_estimate(accuracy.value, accuracy.of**2 / squares)
    return JudgeStats(name, kind, on_panel, accuracy, estimate, hits, false_alarms, balanced, d_prime, criterion)


def _probit(share: Share, votes: float) -> tuple[float, float]:
    """The z-score and its variance. Half a vote each way (the log-linear rule) keeps a perfect record finite."""
    rate = (share.value * votes + 0.5) / (votes + 1)
    z = _NORMAL.inv_cdf(rate)
    return z, rate * (1 - rate) / (votes + 1) / _NORMAL.pdf(z) ** 2


def _around(value: float, reach: float) -> Estimate:
    return Estimate(value + 0.0, value - reach, value + reach)  # adding zero turns -0.0 into 0.0
