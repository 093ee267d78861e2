"""How well an automatic judge did on known players, and how well it agreed with the human judges' votes."""

from collections import defaultdict
from collections.abc import Iterable, Sequence, Set

import attrs
import numpy as np

from judging.stats.results import Estimate
from judging.vote_table import Floats

_RESAMPLES = 4000


@attrs.frozen
class Said:
    """What one judge said of one player in one round: how many of its votes, as a rule one, said human and bot."""

    judge: str
    round: int
    player: str
    human: int
    bot: int


@attrs.frozen
class JudgeScore:
    """A judge's figures. Each is None if there is nothing to base it on.

    `pairs` counts the pairs of one of its verdicts and a human judge's vote on the same player in the same round.
    `agreement` is the share of those that match, and `kappa` is Cohen's: 0 by chance, and 1 if all match.
    """

    on_humans: Estimate | None  # the share of verdicts that were right
    on_bots: Estimate | None
    balanced_accuracy: Estimate | None
    pairs: int
    agreement: Estimate | None
    kappa: Estimate | None


def score_judge(verdicts: Sequence[Said], votes: Iterable[Said], humans: Set[str]) -> JudgeScore:
    """`votes` are the human judges'. No verdict is paired with a vote of its own judge's, so they can be scored too.

    Intervals resample whole players, since the verdicts on one are not independent.
    """
    beside: dict[tuple[int, str], list[Said]] = defaultdict(list)
    for vote in votes:
        beside[vote.round, vote.player].append(vote)
    said: dict[str, Floats] = defaultdict(lambda: np.zeros(2))
    paired: dict[str, Floats] = defaultdict(lambda: np.zeros(4))
    for each in verdicts:
        said[each.player] += (each.human, each.bot) if each.player in humans else (each.bot, each.human)
        if others := [(vote.human, vote.bot) for vote in beside[each.round, each.player] if vote.judge != each.judge]:
            paired[each.player] += np.outer((each.human, each.bot), np.sum(others, axis=0)).ravel()
    rng = np.random.default_rng(0)
    classes = [[counts for player, counts in said.items() if (player in humans) is human] for human in (True, False)]
    on_humans, on_bots = (_resampled(rows, np.eye(2), rng)[:, 0] if rows else None for rows in classes)
    balanced = None if on_humans is None or on_bots is None else (on_humans + on_bots) / 2
    agreement = kappa = None
    if paired:
        cells = _resampled(list(paired.values()), np.array([[0.5, 0, 0, 0.5], [0, 0.5, 0.5, 0]]), rng)
        agreement, first, second = cells[:, 0] + cells[:, 3], cells[:, 0] + cells[:, 1], cells[:, 0] + cells[:, 2]
        chance = first * second + (1 - first) * (1 - second)
        kappa = (agreement - chance) / (1 - chance) if chance[0] < 1 else None
    pairs = round(sum(counts.sum() for counts in paired.values()))
    return JudgeScore(
        _estimate(on_humans), _estimate(on_bots), _estimate(balanced), pairs, _estimate(agreement), _estimate(kappa)
    )


def _resampled(players: Sequence[Floats], extremes: Floats, rng: np.random.Generator) -> Floats:
    """Each column's share of the counts: first as observed, then by the Bayesian bootstrap over the players.

    Its prior adds the two `extremes` as players of half weight, or a few players who are alike would give certainty.
    """
    counts = np.array(sorted(map(tuple, players)))
    weights = rng.dirichlet([*[1.0] * len(counts), 0.5, 0.5], _RESAMPLES)
    totals = np.vstack([counts.sum(axis=0), weights @ np.vstack([counts, extremes * counts.sum(axis=1).mean()])])
    return totals / totals.sum(axis=1, keepdims=True)


def _estimate(values: Floats | None) -> Estimate | None:
    if values is None:
        return None
    low, high = np.quantile(values[1:], (0.025, 0.975))
    return Estimate(values[0], min(low, values[0]), max(high, values[0]))
