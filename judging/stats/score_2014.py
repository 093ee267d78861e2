"""The 2014 BotPrize score, as announced: each judge counts as much as they were reliable."""

from collections.abc import Mapping

import numpy as np

from judging.stats.results import Reliability, Score2014, WeightedScore
from judging.vote_table import VoteTable, totals
from judging.votes import Kind


def score_2014(votes: VoteTable, clip_votes: VoteTable, kinds: Mapping[str, Kind]) -> Score2014:
    """`votes` are the human judges' alone."""
    (fpa, judges), (tpa, viewers) = _weighted(votes, kinds), _weighted(clip_votes, kinds)
    h = {name: (fpa[name] + tpa[name]) / 2 for name in fpa if name in tpa}
    players = tuple(
        WeightedScore(name, kind, fpa.get(name), tpa.get(name), h.get(name)) for name, kind in kinds.items()
    )
    return Score2014(players, judges, viewers)


def _weighted(votes: VoteTable, kinds: Mapping[str, Kind]) -> tuple[dict[str, float], tuple[Reliability, ...]]:
    if not len(votes):
        return {}, ()
    cast = totals(votes.judge, votes.cast)
    reliability = (2 * totals(votes.judge, votes.right(kinds)) - cast) / np.maximum(cast, 1)
    # The announcement divides by the mean reliability, which may be zero, and lets a weight be negative.
    weight = np.maximum(reliability, 0)
    weight /= weight[cast > 0].mean() or 1
    judge, player, human, met = votes.pairs()
    said, of = np.bincount(player, weight[judge] * human / met), np.bincount(player, weight[judge])
    return (
        {votes.players[p]: float(said[p] / of[p]) for p in np.flatnonzero(of)},
        tuple(Reliability(votes.judges[j], float(reliability[j]), float(weight[j])) for j in np.flatnonzero(cast)),
    )
