"""How much votes vary by judge and by round, as shares of a vote's variance.

Each share comes from a sum of squares of an analysis of variance (Henderson's method III). Four judges say little about
how judges differ, so a share is not one estimate but `DRAWS` equally likely values from its posterior.
"""

from typing import NamedTuple

import attrs
import numpy as np

from judging.stats.cells import Cells
from judging.vote_table import Bools, Floats

DRAWS = 64


class Prior(NamedTuple):
    """A half-normal prior on a share's square root. Both fields were chosen for coverage in simulations.

    `scale` is the prior's width. For comparison, a spread of 1 in log-odds gives a square root of about 0.4.

    A lower `exponent` gives wider intervals, and 0.5 gives Student's t where votes are many. The prior is divided by
    the expected sum of squares raised to this power.
    """

    scale: float
    exponent: float


LEANING, SENSITIVITY, _QUIRK, _SHOWING = Prior(0.55, 0.0), Prior(0.4, 0.4), Prior(0.25, 0.5), Prior(0.12, 0.5)
# The pooled quirks count for this many degrees of freedom beside a player's own.
_POOLED_DF = 6
_ROOTS = np.linspace(0, 0.95, 1000)
_TINY = 1e-9
# The variance within cells starts from this many imaginary degrees of freedom, each with a variance of 1.
_PRIOR_DF = 4
_SENSITIVITY_STRIDE, _QUIRK_STRIDE, _SHOWING_STRIDE = 27, 19, 11  # for `_shuffled`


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

    def __init__(self, count: Floats, total: Floats, players: Bools) -> None:
        count, total = count[:, players], total[:, players]
        self._count, self._by_judge = count, np.maximum(count.sum(axis=1, keepdims=True), _TINY)
        self._judge_shares = count / self._by_judge
        values, vectors = np.linalg.eigh(np.diag(count.sum(axis=0)) - count.T @ self._judge_shares)
        kept = values > _TINY * count.sum()
        self._inverse = (vectors[:, kept] / values[kept]) @ vectors[:, kept].T
        self.rank = int(count.any(axis=1).sum() + kept.sum())
        judge_mean = total.sum(axis=1, keepdims=True) / self._by_judge
        effect = self._inverse @ (total - count * judge_mean).sum(axis=0)
        fitted = judge_mean + effect - (self._judge_shares @ effect)[:, None]
        self.explained = float((fitted * total).sum())
        self.residual: Floats = (total - count * fitted) ** 2 / np.maximum(count, 1)
        weighted_shares = self._judge_shares @ self._inverse
        distance = (
            np.diag(self._inverse)
            - 2 * weighted_shares
            + (weighted_shares * self._judge_shares).sum(axis=1, keepdims=True)
        )
        self.leverage: Floats = count * (1 / self._by_judge + distance)
        self.quirk_weight = float((count * self.leverage).sum())

    def weight_of_sensitivity(self, is_human: Bools) -> float:
        """The squares left over if each judge in turn were one unit kinder to humans alone."""
        on_humans = self._count * is_human
        n = on_humans.sum(axis=1, keepdims=True)
        left = on_humans - n * self._judge_shares
        return float((n - n**2 / self._by_judge).sum() - ((left @ self._inverse) * left).sum())


def spread(cells: Cells) -> Spread:
    """Estimates the four shares in turn, from votes that are scaled to a variance of 1 for each player.

    Each has a sum of squares whose expected value is `by_chance + weight * share`, which `posterior` solves.
    """
    n = cells.count.sum(axis=0)
    mean = cells.human.sum(axis=0) / n
    # Unanimous votes say nothing about how judges differ.
    informative = (mean > 0) & (mean < 1) & (n > 1)
    scale = np.where(informative, np.sqrt((n - 1) / n / np.maximum(mean * (1 - mean), _TINY)), 0)
    score = (cells.said - mean[cells.player]) * scale[cells.player]
    count, total = cells.count * informative, cells.sum(score)
    noise, showing = _within_cells(cells, score, count, total)

    # Quirk: what is left after fitting judge plus player, to bots and to humans apart.
    groups = [informative & ~cells.is_human, informative & cells.is_human]
    fits = [_Fit(count, total, group) for group in groups]
    squares, player_df, weight = np.zeros((3, len(n)))
    for group, fit in zip(groups, fits, strict=True):
        residual_df = (count[:, group] > 0) - fit.leverage
        squares[group], player_df[group] = fit.residual.sum(axis=0), residual_df.sum(axis=0)
        weight[group] = (residual_df * count[:, group]).sum(axis=0)
    pooled = posterior(squares.sum(), player_df.sum(), noise * player_df.sum(), weight.sum(), _QUIRK)
    quirk = pooled.mean()

    # Leaning: what the judges explain in each of those two fits.
    leaning = []
    for group, fit in zip(groups, fits, strict=True):
        df, taken_by_players = fit.rank - group.sum(), (count[:, group] ** 2 / n[group]).sum()
        by_chance = noise * df + quirk * (fit.quirk_weight - taken_by_players)
        leaning.append(posterior(fit.explained, df, by_chance, n[group].sum() - taken_by_players, LEANING))

    # Sensitivity: what the two fits explain beyond one fit to all players.
    both = _Fit(count, total, informative)
    df = sum(fit.rank for fit in fits) - both.rank
    sensitivity = posterior(
        sum(fit.explained for fit in fits) - both.explained,
        df,
        noise * df + quirk * (sum(fit.quirk_weight for fit in fits) - both.quirk_weight),
        both.weight_of_sensitivity(cells.is_human[informative]),
        SENSITIVITY,
    )

    # One player may divide the judges more than the rest do, so each one's quirk is a mix of their own and the pool's.
    own = (squares - noise * player_df) / np.maximum(weight, _TINY)
    own_weight = np.where(weight > 1e-6, player_df / (player_df + _POOLED_DF), 0) * quirk * weight
    own_weight /= np.maximum(quirk * weight + noise * player_df, _TINY)
    quirks = np.maximum((1 - own_weight[:, None]) * pooled + (own_weight * own)[:, None], 0)
    return Spread(
        np.array(leaning),
        _shuffled(sensitivity, _SENSITIVITY_STRIDE),
        _shuffled(quirks, _QUIRK_STRIDE),
        _shuffled(showing, _SHOWING_STRIDE),
    )


def _within_cells(cells: Cells, score: Floats, count: Floats, total: Floats) -> tuple[float, Floats]:
    """The variance of one judge's votes on one player, less the showings' share; and that share."""
    n = count[cells.judge, cells.player]
    residual_df = np.where(n > 0, 1 - 1 / np.maximum(n, 1), 0)
    residual = score - total[cells.judge, cells.player] / np.maximum(n, 1)
    # This tends to 1 when few judges met a player twice.
    within = float((residual @ residual + _PRIOR_DF) / (residual_df.sum() + _PRIOR_DF))
    size = np.bincount(cells.showing)
    per_vote = (size > 1) / size
    df = float(np.bincount(cells.showing, residual_df) @ per_vote)
    if df < 1:  # nothing shows how rounds differ, which is no reason to take them for alike
        return within, posterior(0, 0, 0, 0, _SHOWING)
    squares = float(np.bincount(cells.showing, residual) ** 2 @ per_vote)
    weight = float(np.bincount(cells.showing, np.sqrt(residual_df)) ** 2 @ per_vote) - df
    showing = posterior(squares, df, within * df, weight, _SHOWING)
    return max(within - showing.mean(), within / 10), showing


def posterior(squares: float, df: float, by_chance: float, weight: float, prior: Prior) -> Floats:
    """Quantiles of a share, given `squares` distributed as (`by_chance` + `weight` * share) * χ² / `df`."""
    log_density = -((_ROOTS / prior.scale) ** 2) / 2
    if df > 0.5 and weight > 1e-6:
        expected = max(by_chance, _TINY) + weight * _ROOTS**2
        log_density -= df / 2 * (np.log(expected) + squares / expected) + prior.exponent * np.log(expected)
    mass = np.cumsum(np.exp(log_density - log_density.max()))
    return _ROOTS[np.searchsorted(mass, (np.arange(DRAWS) + 0.5) / DRAWS * mass[-1])] ** 2


def _shuffled(draws: Floats, stride: int) -> Floats:
    """Reorders the draws by a fixed odd stride, so that different shares are not paired in order of size."""
    return draws[..., (np.arange(DRAWS) * stride + stride // 2) % DRAWS]
