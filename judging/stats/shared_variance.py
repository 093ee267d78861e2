"""What it adds to the variance of a share, or of a difference of two, that votes share a judge, a round or a clip.

It is worked out from what the model of adjusted humanness leaves unexplained, in units of a vote's variance. Bots
differ in how they divide the judges and in how steady they are, so each pair's own votes count more as they grow.
"""

from typing import NamedTuple

import numpy as np

from judging.stats.cells import Cells
from judging.stats.likeness import JUDGE, PLAY, Grouping, InCommon, Likeness
from judging.stats.total_variance import Part, total_variance, widened
from judging.vote_table import Bools, Floats, Ints

# What all the players show counts for this many degrees of freedom beside a player's or a pair's own.
POOLED_DF = 12
_MOST_POOLED = 500  # players
_TINY = 1e-12


class Shares(NamedTuple):
    """The shares of a vote's variance, over all players. A `seat` is a player in a round, beyond the `round` itself.

    None is a share that the votes cannot show.
    """

    quirk: float | None
    round: float | None
    seat: float | None
    clip: float | None


class SharedVariance:
    """The likenesses of a panel's votes. `chance` is the model's, for each judge and player, and `weights` the votes'.

    `clips` is what each player's clips add to the variance of their share, and `rounds` what their rounds add, with the
    clips in them.
    """

    def __init__(self, cells: Cells, chance: Floats, weights: Floats) -> None:
        self._is_human, self._votes = cells.is_human, cells.count.sum(axis=0)
        mean = cells.human.sum(axis=0) / self._votes
        variance = mean * (1 - mean) * self._votes / np.maximum(self._votes - 1, 1)
        self._varies: Bools = variance > 0
        residual = cells.said - chance[cells.judge, cells.player]
        residual -= (np.bincount(cells.player, residual) / self._votes)[cells.player]
        residual *= (self._varies / np.sqrt(np.maximum(variance, _TINY)))[cells.player]
        weights = weights / np.bincount(cells.player, weights)[cells.player]

        self.judges, self._rounds = (Grouping(cells, each, residual, weights) for each in (cells.judge, cells.round))
        self._by_round = self._finest = Likeness(cells, self.judges, self._rounds, residual)
        self._clips: Grouping | None = None
        self.rounds, self.clips = _of_each(self._by_round, self._rounds), Part(*np.zeros((2, len(mean))))
        if cells.showing.max() >= len(self._rounds.size):
            self._clips = Grouping(cells, cells.showing, residual, weights)
            self._finest = Likeness(cells, self.judges, self._clips, residual)
            self.clips = _of_each(self._finest, self._clips)

    def of_play(self) -> Floats:
        """What rounds and clips add for each player, raised to allow for how little may be known of it."""
        chance = 1 / self._votes
        return widened(*total_variance(chance, Part(chance * 0, chance * 0), self.clips, self.rounds)) - chance

    def of_judges(self, players: Ints) -> tuple[Part, float] | None:
        """For each pair of bots, what the judges' quirks add; and a vote's variance without its judge's leaning.

        None unless some two bots had two judges in common.
        """
        pool, a, b = self._pairs(players)
        common, is_human = self.judges.in_common(pool), self._is_human[pool]
        known = self._known(pool, common) & (is_human[:, None] == is_human)
        if not (of_bots := common.expected * known * ~is_human).any():
            return None
        likeness, together = self._finest, self.judges.together[pool]
        own, df = likeness.own[pool, JUDGE], likeness.df[pool, JUDGE]
        reach = together[a] + together[b]
        quirk = _moderated(
            ((own[a] + own[b]) / 2 - common.products[a, b] / np.maximum(common.expected[a, b], _TINY)) * reach,
            _beyond(own, common, common.expected * known) * reach,
            (common.df * known)[a, b],
            df.sum() - df[is_human].max(initial=0) - df[~is_human].max(),
        )
        return Part(quirk.value, quirk.df * (reach > _TINY)), _beyond(likeness.variance[pool], common, of_bots)

    def of_rounds(self, players: Ints) -> Part:
        """For each pair, what their rounds add, with the clips in them. What a round does to both cancels."""
        pool, a, b = self._pairs(players)
        common, together = self._rounds.in_common(pool), self._rounds.together[pool]
        known, df = self._known(pool, common), self._by_round.df[pool, PLAY]
        pooled, own = _covariance(common, known), self._by_round.own[pool, PLAY] * together
        covariance = np.where(known[a, b], common.products[a, b] / np.maximum(common.expected[a, b], _TINY), pooled)
        return _moderated(
            own[a] + own[b] - 2 * covariance * common.overlap[a, b],
            self._by_round.pooled[PLAY] * (together[a] + together[b]) - 2 * pooled * common.overlap[a, b],
            np.minimum(df[a], df[b]),
            df.sum() - df.max() * known.any(),
        )

    def shares(self, of_clips: bool) -> Shares:
        """As a plan needs them. In play, people who share a name look like clips of one player, but are not."""
        pool = self._pairs(np.flatnonzero(~self._is_human)[:_MOST_POOLED])[0]
        judges, rounds, is_human = self.judges.in_common(pool), self._rounds.in_common(pool), self._is_human[pool]
        known = self._known(pool, judges) & (is_human[:, None] == is_human) & (self._finest.df[pool, JUDGE] > 0)
        quirk = _beyond(self._finest.own[pool, JUDGE], judges, judges.expected * known)
        in_round, clip = self._by_round.pooled[PLAY], 0.0
        if self._clips and of_clips:
            # Each of the two likenesses includes some of the other.
            of_one_clip = self._clips.together.sum() / max(self._rounds.together.sum(), _TINY)
            of_other_rounds = 1 - np.mean(1 / (self._rounds.df + 1))
            mixed = np.array([[1, of_one_clip * (of_other_rounds > 0)], [of_other_rounds, 1]])
            in_round, clip = np.linalg.lstsq(mixed, np.array([in_round, self._finest.pooled[PLAY]]))[0]
        round_ = np.clip(_covariance(rounds, self._known(pool, rounds)), 0, max(in_round, 0))
        rounds_shown = self.rounds.df.any()
        shown = (known.any(), rounds_shown, rounds_shown, of_clips and self.clips.df.any())
        shares = np.clip([quirk, round_, in_round - round_, clip], 0, 0.9).tolist()
        return Shares(*(share if is_shown else None for share, is_shown in zip(shares, shown, strict=True)))

    def _pairs(self, players: Ints) -> tuple[Ints, Ints, Ints]:
        """The players with as many others as are pooled with them, and the places in that of each pair."""
        others = np.setdiff1d(np.arange(len(self._votes)), players)
        others = others[np.argsort(-self._votes[others], kind="stable")][: max(_MOST_POOLED - len(players), 0)]
        a, b = np.triu_indices(len(players), 1)
        return np.concatenate([players, others]), a, b

    def _known(self, pool: Ints, common: InCommon) -> Bools:
        """The pairs whose votes can show what they have in common."""
        return np.outer(self._varies[pool], self._varies[pool]) & (common.df > 0) & ~np.eye(len(pool), dtype=np.bool_)


def _covariance(common: InCommon, known: Bools) -> float:
    return float(common.products[known].sum() / max(common.expected[known].sum(), _TINY))


def _beyond(own: Floats, common: InCommon, weights: Floats) -> float:
    """The mean of the players' `own` figures, less what pairs of them have in common."""
    return float(own @ weights.sum(axis=1) / max(weights.sum(), _TINY)) - _covariance(common, weights > 0)


def _of_each(likeness: Likeness, play: Grouping) -> Part:
    df = likeness.df[:, PLAY]
    return _moderated(likeness.own[:, PLAY] * play.together, likeness.pooled[PLAY] * play.together, df, df.sum())


def _moderated(own: Floats, pooled: Floats, own_df: Floats, all_df: float) -> Part:
    weight = own_df / (own_df + POOLED_DF)
    return Part(weight * own + (1 - weight) * pooled, np.minimum(own_df + POOLED_DF, all_df))
