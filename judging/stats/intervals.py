"""Intervals for humanness that allow for votes sharing a judge or a round.

Each is a Wilson interval on the number of independent votes that would be as precise as the votes at hand.
"""

import math

import numpy as np
import scipy  # which loads `special`, a quarter of a second, only when that is used

from judging.standings import Z_95, wilson
from judging.stats.results import Estimate
from judging.stats.vote_model import VoteModel
from judging.vote_table import Floats


class Intervals:
    """Each player's raw and adjusted humanness, and its gap to the humans' average, with intervals.

    Lists have an entry for each player of the model's cells. `humans` and `gaps` are None if no human was judged.
    """

    def __init__(self, model: VoteModel, of_clips: bool = False) -> None:
        cells, shares, fit = model.cells, model.spread, model.fit
        self._spread, self._fit = shares, fit
        self._judges = cells.shape[0]
        self._leaning = shares.leaning[cells.is_human.astype(np.int64)]

        def of_play(together: Floats) -> Floats:
            """`spread` sees only what a judge's votes on one player show, and takes all clips to be unrelated."""
            draws = shares.showing * together
            return draws + np.maximum(model.shared.of_play()[:, None] - _mean(draws), 0) if of_clips else draws

        vote, judge, showing = (chance[:, None] for chance in cells.concentration(cells.cast))
        by_judge = np.minimum(self._leaning + shares.quirk, 1)
        variance = vote + by_judge * (judge - vote) + of_play(showing - vote)
        raw = cells.sum(cells.said * cells.cast).sum(axis=0) / cells.sum(cells.cast).sum(axis=0)
        self.raw = list(map(share_estimate, raw, effective_votes(variance)))

        vote, judge, showing = (chance[:, None] for chance in cells.concentration(model.weights))
        # The fit's covariance is at the mean of each share. This is what a draw adds to it for one player alone.
        self._own = _centred(shares.quirk) * (judge - vote) + of_play(showing - vote)
        self._variance = np.diag(fit.covariance)[:, None] + self._own + _centred(self._leaning) / self._judges
        self._votes = effective_votes(self._variance)
        self.adjusted = list(map(share_estimate, fit.humanness, self._votes))

        self.humans: Estimate | None = None
        self.gaps: list[Estimate] | None = None
        if cells.is_human.any():
            votes_on_humans = cells.count.sum(axis=0) * cells.is_human
            self.humans, self.gaps = self._against(votes_on_humans / votes_on_humans.sum())

    def _against(self, weights: Floats) -> tuple[Estimate, list[Estimate]]:
        """The weighted mean of some players, and each player's difference from it by Newcombe's method."""
        humanness, covariance, shares = self._fit.humanness, self._fit.covariance, self._spread
        deviation = deviation_of(humanness, self._votes)
        part = weights * deviation
        mean, reach = float(weights @ humanness), part.sum()
        alone = part @ covariance @ part + part**2 @ self._own
        votes = effective_votes((alone / reach**2 + _centred(shares.leaning[1]) / self._judges)[None])[0]

        # A judge's leaning moves both sides alike, so mostly cancels. Their sensitivity does not.
        between = np.outer(deviation * reach, _centred(shares.sensitivity))
        between += np.outer((deviation - reach) ** 2, _centred(shares.leaning.mean(axis=0)))
        fixed = deviation**2 * np.diag(covariance) - 2 * deviation * (covariance @ part)
        variance = fixed[:, None] + deviation[:, None] ** 2 * self._own + alone + between / self._judges
        if_independent = deviation**2 / self._votes + deviation_of(mean, votes) ** 2 / votes
        gains = effective_votes(variance) * if_independent
        gaps = [
            difference(share_estimate(value, own_votes * gain), share_estimate(mean, votes * gain))
            for value, own_votes, gain in zip(humanness, self._votes, gains, strict=True)
        ]
        return share_estimate(mean, votes), gaps


def effective_votes(variance: Floats) -> Floats:
    """For each row of equally likely variances, 1 / the one variance whose 95% interval holds 95% of their mixture."""
    deviation = np.sqrt(np.maximum(variance, 1e-12))
    low, high = deviation.min(axis=1), deviation.max(axis=1)
    for _ in range(24):
        middle = np.sqrt(low * high)
        enough = scipy.special.ndtr(Z_95 * middle[:, None] / deviation).mean(axis=1) >= 0.975
        low, high = np.where(enough, low, middle), np.where(enough, middle, high)
    return 1 / high**2


def difference(a: Estimate, b: Estimate) -> Estimate:
    """Of two independent estimates, from their own limits."""
    value = a.value - b.value
    below, above = math.hypot(a.value - a.low, b.high - b.value), math.hypot(a.high - a.value, b.value - b.low)
    return Estimate(value, value - below, value + above)


def share_estimate(share: float, votes: float) -> Estimate:
    return Estimate(share, *wilson(share * votes, votes))


def deviation_of(share: Floats | float, votes: Floats) -> Floats:
    """Of one vote. Half a vote each way keeps it above zero."""
    smoothed = (share * votes + 0.5) / (votes + 1)
    return np.sqrt(smoothed * (1 - smoothed))


def _centred(draws: Floats) -> Floats:
    return draws - _mean(draws)


def _mean(draws: Floats) -> Floats:
    return np.asarray(draws.mean(axis=-1, keepdims=True))
