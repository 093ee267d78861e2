"""How likely a tournament or a study of some size is to show that two bots differ."""

from typing import NamedTuple

import attrs
import numpy as np
from scipy.special import chdtri, ndtr

from judging.stats.all_pairs import critical_value
from judging.stats.cells import Cells
from judging.stats.shared_variance import POOLED_DF
from judging.stats.total_variance import ALLOWANCE, Part, total_variance
from judging.stats.vote_model import VoteModel
from judging.vote_table import Bools, Floats, VoteTable

_QUANTILES = (np.arange(24) + 0.5) / 24


@attrs.frozen
class Variation:
    """The shares of a vote's variance that a plan assumes. The first three are as in `Spread`, the rest in `Shares`."""

    leaning: float
    sensitivity: float
    quirk: float
    round: float
    seat: float
    clip: float


# All but `clip` are `variation` of three vote logs of BotPrize 2014. Those have no clips, so that share is a guess.
USUAL_VARIATION = Variation(leaning=0.044, sensitivity=0.089, quirk=0.034, round=0.0, seat=0.011, clip=0.1)


class Layout(NamedTuple):
    """How one player's `votes` are spread: each `same_` is the chance that two, drawn in turn, share that thing.

    `judges` and `rounds` are how many they come from, and `players` how many are judged like this one.
    """

    votes: float
    same_judge: float
    same_round: float
    same_clip: float
    judges: float
    rounds: int
    players: int


def variation(votes: VoteTable, is_human: Bools, of_clips: bool) -> Variation:
    """Measures it on a pilot. What those votes cannot show is as usual."""
    model = VoteModel(Cells(votes, is_human))
    shares = model.spread
    measured = model.shared.shares(of_clips)._asdict()
    found = {name: share for name, share in measured.items() if share is not None}
    if not of_clips:  # few judges play, so the posterior is the steadier estimate
        found["quirk"] = float(shares.quirk.mean())
        found["seat"] = max(float(shares.showing.mean()) - found.get("round", 0), 0)
    if model.cells.is_human.any():
        found["sensitivity"] = float(shares.sensitivity.mean())
    return attrs.evolve(USUAL_VARIATION, leaning=float(shares.leaning[0].mean()), **found)


def of_play(assumed: Variation, layout: Layout) -> tuple[float, float]:
    """What clips add to the variance of a player's share, and what rounds add with them. One round adds nothing."""
    clips = assumed.clip * (layout.same_clip - 1 / layout.votes)
    return clips, clips + (assumed.round + assumed.seat) * (layout.same_round - 1 / layout.votes) * (layout.rounds > 1)


def estimates(part: float, noise: float, levels: float, players: int) -> Part:
    """Equally likely estimates of a part of a variance, from that many judges or rounds with each of the `players`."""
    own_df = max(levels - 1, 0)
    df = min(own_df + POOLED_DF, own_df * max(players, 1))
    scatter = chdtri(max(df, 1), _QUANTILES) / max(df, 1)
    return Part((part + noise) * scatter - noise, np.array(df, np.float64))


def contrast_power(assumed: Variation, layout: Layout, bots: int, difference: float) -> float:
    """The chance that two of the `bots`, whose true humanness lies that far apart around 50%, are found to differ."""
    votes, one_vote = layout.votes, 1 / layout.votes
    # A judge's leaning cancels only as far as they see both bots.
    chance = 2 * one_vote * (1 - assumed.leaning * min(votes / layout.judges, 1))
    quirk = 2 * assumed.quirk * (layout.same_judge - one_vote)
    clips, rounds = (2 * part for part in of_play(assumed, layout))
    rounds -= 2 * assumed.round / layout.rounds * (layout.rounds > 1)
    clips += 2 * (assumed.round + assumed.seat) * (layout.same_clip - one_vote) * (layout.rounds > 1)
    true = chance + quirk + rounds

    by_judge = estimates(quirk, chance, layout.judges * (layout.same_judge > one_vote * 1.001), layout.players - 1)
    by_round = estimates(rounds, chance, layout.rounds, layout.players - 1)
    by_clip = Part(np.array(clips), np.array(2 * (1 / layout.same_clip - 1 + POOLED_DF)))
    variance, df = total_variance(np.array(chance), Part(by_judge.value[:, None], by_judge.df), by_clip, by_round)
    needed: Floats = critical_value(bots, df) * np.sqrt(ALLOWANCE * variance / (1 - one_vote / 2)) / 2
    return float(ndtr((difference - needed) / np.sqrt(true * (1 - difference**2) / 4)).mean())
