"""Humanness as if every judge had met every player equally often.

The model is logistic: a term for the player, and one for the judge's leaning on that kind of player (human or not).
Judges are random effects, so one with few votes is taken to be nearly average.
"""

import numpy as np
import scipy

from judging.stats.cells import Cells
from judging.stats.variance import Spread
from judging.vote_table import Floats

# Keeps a player whom nobody called human at a finite log-odds, and moves no other figure visibly.
_RIDGE = 1e-3
_MAX_STEPS = 40
_MAX_CORRELATION = 0.98


class Adjustment:
    """The fitted model.

    `chance` is that of each judge calling each player human, and `humanness` its mean for each player. `covariance` is
    theirs, in units of a vote's standard deviation.
    """

    def __init__(self, cells: Cells, spread: Spread) -> None:
        self._group = cells.is_human.astype(np.int64)
        self._in_group = np.eye(2)[self._group]
        leaning, quirk = np.maximum(spread.leaning.mean(axis=1), 1e-6), spread.quirk.mean(axis=1)
        shared = (leaning.sum() - spread.sensitivity.mean()) / 2 / np.sqrt(leaning.prod())
        correlation = np.eye(2) + np.clip(shared, -_MAX_CORRELATION, _MAX_CORRELATION) * (1 - np.eye(2))
        noise = np.maximum(1 - leaning[self._group] - quirk, 0.05)
        # A judge's quirk repeats in each of their votes on a player, so these are worth less than their number.
        self.precision: Floats = cells.count / (noise + cells.count * quirk)
        self.covariance = np.linalg.inv(self._system(self.precision, _inverse(correlation, np.sqrt(leaning)))[0])
        in_log_odds = 2 * np.sqrt(leaning) / (1 - leaning)
        said = cells.human / np.maximum(cells.count, 1)
        self.chance = self._fit(said, self.precision * (noise + quirk), _inverse(correlation, in_log_odds))
        self.humanness: Floats = self.chance.mean(axis=0)

    def _fit(self, said: Floats, votes: Floats, prior: Floats) -> Floats:
        """Newton's method on the penalised likelihood."""
        start = ((said * votes).sum(axis=0) + 0.01) / (votes.sum(axis=0) + 0.02)
        player, judge = np.log(start / (1 - start)), np.zeros((len(said), 2))
        for _ in range(_MAX_STEPS):
            chance = scipy.special.expit(player + judge[:, self._group])
            weight, surprise = votes * chance * (1 - chance), votes * (said - chance)
            matrix, judge_inverse = self._system(weight, prior)
            judge_slope = surprise @ self._in_group - judge @ prior
            alone = np.einsum("jab,jb->ja", judge_inverse, judge_slope)
            slope = (surprise - weight * alone[:, self._group]).sum(axis=0) - _RIDGE * player
            step = np.linalg.solve(matrix, slope)
            judge_step = alone - np.einsum("jab,jb->ja", judge_inverse, (weight * step) @ self._in_group)
            longest = max(np.abs(step).max(), np.abs(judge_step).max())
            player += step / max(longest / 2, 1)
            judge += judge_step / max(longest / 2, 1)
            if longest < 1e-4:
                break
        return scipy.special.expit(player + judge[:, self._group])

    def _system(self, weight: Floats, prior: Floats) -> tuple[Floats, Floats]:
        """The players' information matrix with the judges eliminated, and the inverse of each judge's own."""
        judge_inverse = np.linalg.inv(prior + (weight @ self._in_group)[:, :, None] * np.eye(2))
        matrix = np.diag(weight.sum(axis=0) + _RIDGE)
        for group in (0, 1):
            members = self._group == group
            matrix[members] -= weight[:, members].T @ (weight * judge_inverse[:, group, self._group])
        return matrix, judge_inverse.astype(np.float64)


def _inverse(correlation: Floats, deviations: Floats) -> Floats:
    return np.linalg.inv(correlation * np.outer(deviations, deviations)).astype(np.float64)
