"""How much votes vary by judge and by round, as shares of a vote's variance.

Each share comes from a sum of squares of an analysis of variance (Henderson's method III). Four judges say little about
how judges differ, so a share is not one estimate but `DRAWS` equally likely values from its posterior.
"""

from typing import NamedTuple

import attrs
import numpy as np

from judging.stats.cells import Cells
from judging.vote_table import Flags, Floats

DRAWS = 64


class Prior(NamedTuple):
    """A half-normal prior on a share's square root, on which scale a spread of 1 in log-odds is about 0.4.

    It is divided by the expected sum of squares to the power `exponent`: 0.5 would give Student's t where votes are
    many, and less is more cautious. Both fields were chosen for coverage in simulations.
    """

    scale: float
    exponent: float


LEANING, SENSITIVITY, _QUIRK, _SHOWING = Prior(0.55, 0.0), Prior(0.4, 0.4), Prior(0.25, 0.5), Prior(0.12, 0.5)
# The pooled quirks count for this many degrees of freedom beside a player's own.
_POOLED_FREEDOM = 6
_ROOTS = np.linspace(0, 0.95, 1000)
_TINY = 1e-9


@attrs.frozen(eq=False)
class Spread:
    """The shares of a vote's variance that have each cause. The last axis of each array holds the draws.

    - `leaning`: how judges differ in calling bots human (row 0), and in calling humans human (row 1).
    - `sensitivity`: how they differ in the gap between those two.
    - `quirk`: how they differ on each player beyond that, which is the interaction of judge and player.
    - `showing`: how one player's rounds or clips differ.
    """

    leaning: Floats
    sensitivity: Floats
    quirk: Floats
    showing: Floats


class _Fit:
    """Least squares of judge plus player, on some of the players."""

    def __init__(self, count: Floats, total: Floats, players: Flags) -> None:
        count, total = count[:, players], total[:, players]
        self._count, self._by_judge = count, np.maximum(count.sum(axis=1, keepdims=True), _TINY)
        self._mix = count / self._by_judge
        values, vectors = np.linalg.eigh(np.diag(count.sum(axis=0)) - count.T @ self._mix)
        kept = values > _TINY * count.sum()
        self._inverse = (vectors[:, kept] / values[kept]) @ vectors[:, kept].T
        self.rank = int(count.any(axis=1).sum() + kept.sum())
        judge_mean = total.sum(axis=1, keepdims=True) / self._by_judge
        effect = self._inverse @ (total - count * judge_mean).sum(axis=0)
        fitted = judge_mean + effect - (self._mix @ effect)[:, None]
        self.explained = float((fitted * total).sum())
        self.residual: Floats = (total - count * fitted) ** 2 / np.maximum(count, 1)
        pull = self._mix @ self._inverse
        distance = np.diag(self._inverse) - 2 * pull + (pull * self._mix).sum(axis=1, keepdims=True)
        self.leverage: Floats = count * (1 / self._by_judge + distance)
        self.quirk_weight = float((count * self.leverage).sum())

    def weight_of_sensitivity(self, is_human: Flags) -> float:
        """The squares left over if each judge in turn were one unit kinder to humans alone."""
        on_humans = self._count * is_human
        n = on_humans.sum(axis=1, keepdims=True)
        left = on_humans - n * self._mix
        return float((n - n**2 / self._by_judge).sum() - ((left @ self._inverse) * left).sum())


def spread(cells: Cells) -> Spread:
    n = cells.count.sum(axis=0)
    mean = cells.human.sum(axis=0) / n
    # Unanimous votes say nothing about how judges differ.
    telling = (mean > 0) & (mean < 1) & (n > 1)
    scale = np.where(telling, np.sqrt((n - 1) / n / np.maximum(mean * (1 - mean), _TINY)), 0)
    score = (cells.said - mean[cells.player]) * scale[cells.player]
    count, total = cells.count * telling, cells.sum(score)
    noise, showing = _within_cells(cells, score, count, total)

    groups = [telling & ~cells.is_human, telling & cells.is_human]
    fits = [_Fit(count, total, group) for group in groups]
    squares, freedom, weight = np.zeros((3, len(n)))
    for group, fit in zip(groups, fits, strict=True):
        free = (count[:, group] > 0) - fit.leverage
        squares[group], freedom[group] = fit.residual.sum(axis=0), free.sum(axis=0)
        weight[group] = (free * count[:, group]).sum(axis=0)
    pooled = posterior(squares.sum(), freedom.sum(), noise * freedom.sum(), weight.sum(), _QUIRK)
    quirk = pooled.mean()

    leaning = []
    for group, fit in zip(groups, fits, strict=True):
        df, absorbed = fit.rank - group.sum(), (count[:, group] ** 2 / n[group]).sum()
        chance = noise * df + quirk * (fit.quirk_weight - absorbed)
        leaning.append(posterior(fit.explained, df, chance, n[group].sum() - absorbed, LEANING))

    both = _Fit(count, total, telling)
    df = sum(fit.rank for fit in fits) - both.rank
    sensitivity = posterior(
        sum(fit.explained for fit in fits) - both.explained,
        df,
        noise * df + quirk * (sum(fit.quirk_weight for fit in fits) - both.quirk_weight),
        both.weight_of_sensitivity(cells.is_human[telling]),
        SENSITIVITY,
    )

    # One player may divide the judges more than the rest do.
    own = (squares - noise * freedom) / np.maximum(weight, _TINY)
    trust = np.where(weight > 1e-6, freedom / (freedom + _POOLED_FREEDOM), 0) * quirk * weight
    trust /= np.maximum(quirk * weight + noise * freedom, _TINY)
    quirks = np.maximum((1 - trust[:, None]) * pooled + (trust * own)[:, None], 0)
    return Spread(np.array(leaning), _shuffled(sensitivity, 27), _shuffled(quirks, 19), _shuffled(showing, 11))


def _within_cells(cells: Cells, score: Floats, count: Floats, total: Floats) -> tuple[float, Floats]:
    """The variance of one judge's votes on one player, less the showings' share; and that share."""
    n = count[cells.judge, cells.player]
    free = np.where(n > 0, 1 - 1 / np.maximum(n, 1), 0)
    residual = score - total[cells.judge, cells.player] / np.maximum(n, 1)
    within = float((residual @ residual + 4) / (free.sum() + 4))  # towards 1 when few judges met a player twice
    size = np.bincount(cells.showing)
    per_vote = (size > 1) / size
    df = float(np.bincount(cells.showing, free) @ per_vote)
    if df < 1:  # nothing shows how rounds differ, which is no reason to take them for alike
        return within, posterior(0, 0, 0, 0, _SHOWING)
    squares = float(np.bincount(cells.showing, residual) ** 2 @ per_vote)
    weight = float(np.bincount(cells.showing, np.sqrt(free)) ** 2 @ per_vote) - df
    showing = posterior(squares, df, within * df, weight, _SHOWING)
    return max(within - showing.mean(), within / 10), showing


def posterior(squares: float, df: float, chance: float, weight: float, prior: Prior) -> Floats:
    """Quantiles of a share, given `squares` distributed as (`chance` + `weight` * share) * χ² / `df`."""
    log_density = -((_ROOTS / prior.scale) ** 2) / 2
    if df > 0.5 and weight > 1e-6:
        expected = max(chance, _TINY) + weight * _ROOTS**2
        log_density -= df / 2 * (np.log(expected) + squares / expected) + prior.exponent * np.log(expected)
    mass = np.cumsum(np.exp(log_density - log_density.max()))
    return _ROOTS[np.searchsorted(mass, (np.arange(DRAWS) + 0.5) / DRAWS * mass[-1])] ** 2


def _shuffled(draws: Floats, stride: int) -> Floats:
    """A lattice order, so that the shares vary independently without any randomness."""
    return draws[..., (np.arange(DRAWS) * stride + stride // 2) % DRAWS]
