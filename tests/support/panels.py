"""Synthetic panels of judges with known truth, for checking the statistics.

The statistics fit an additive logistic model with normal effects. These judges follow another: signal detection with
a sensitivity that multiplies, lapses, skewed or split biases, and quirks that differ in size from player to player.
"""

import attrs
import numpy as np
from scipy.special import ndtr

from judging.stats.intervals import share_estimate
from judging.stats.panel import assess
from judging.stats.results import Verdict
from judging.vote_table import VoteTable
from judging.votes import Kind

BOTS = 6
_POPULATION = 1000


@attrs.frozen
class World:
    """How a population of synthetic judges varies.

    Spreads are in standard deviations of a judge's noise: 0.6 is about 1 in log-odds.
    """

    bias: float
    sensitivity: float = 0.0
    quirk: float = 0.0
    showing: float = 0.0
    lapses: float = 0.0
    shape: str = "normal"
    uneven: bool = False  # some judges vote far more than others, and each meets some players far more


WORLDS = {
    "mild": World(0.3, 0.2, 0.1),
    "biased": World(0.6),
    "mixed": World(0.5, 0.5, 0.3, 0.2, 0.05),
    "extreme": World(1.0, 0.5, 0.3, 0.2),
    "skewed": World(0.6, 0.4, 0.2, shape="skewed"),
    "two camps": World(0.6, 0.4, 0.2, shape="camps"),
    "quirky": World(0.3, 0.3, 0.6, 0.3),
    "uneven": World(0.6, 0.4, 0.2, 0.1, uneven=True),
    "alike": World(0.0),
}


def simulate(world, judges, votes, rng, gap=None):
    """The votes, the kinds, and each player's true humanness. The judges are the human players.

    Each player gets about `votes` votes. With `gap`, every bot's truth is that far below the humans'.
    """
    players = judges + BOTS
    shapes = {
        "normal": lambda: rng.normal(size=_POPULATION),
        "skewed": lambda: rng.exponential(size=_POPULATION) - 1,
        "camps": lambda: rng.choice([-0.95, 0.95], _POPULATION) + rng.normal(0, 0.3, _POPULATION),
    }
    bias = world.bias * shapes[world.shape]()
    sensitivity = np.exp(world.sensitivity * rng.normal(size=_POPULATION))
    quirk = world.quirk * rng.uniform(0.3, 1.6, players)

    def lapsing(evidence):
        return world.lapses / 2 + (1 - world.lapses) * ndtr(evidence)

    def truth_of(signal, quirk):
        return lapsing((np.outer(sensitivity, signal) + bias[:, None]) / np.hypot(np.hypot(1, quirk), world.showing))

    signal = np.r_[rng.normal(0.25, 0.25, judges), rng.uniform(-1.1, 0.3, BOTS)]
    if gap is not None:
        signal[:judges], quirk[:] = signal[0], world.quirk
        grid = np.linspace(-2.5, 2.5, 26)
        curve = truth_of(grid, world.quirk).mean(axis=0)
        signal[judges:] = np.interp(truth_of(signal[:1], world.quirk).mean() - gap, curve, grid)
    truth = truth_of(signal, quirk).mean(axis=0)

    chosen = rng.choice(_POPULATION, judges)
    meets = rng.beta(0.6, 1.2, (judges, players)) * rng.uniform(0.4, 1, (judges, 1)) if world.uneven else 0.75
    meets = meets * (1 - np.eye(judges, players))
    rounds = round(votes / meets[:, judges:].sum(axis=0).mean())
    round_, judge, target = np.nonzero(rng.random((rounds, judges, players)) < meets)
    evidence = np.outer(sensitivity[chosen], signal) + bias[chosen, None] + quirk * rng.normal(size=(judges, players))
    form = world.showing * rng.normal(size=(rounds, players))
    said = rng.random(len(judge)) < lapsing(evidence[judge, target] + form[round_, target])
    kinds = {f"p{i}": Kind.HUMAN if i < judges else Kind.BOT for i in range(players)}
    columns = (round_, round_ * players + target, judge, target, said.astype(np.int64), np.ones_like(judge))
    return VoteTable(tuple(kinds), tuple(kinds), *columns), kinds, truth


@attrs.frozen
class Coverage:
    """How often intervals held the truth.

    `width` is the mean width over that of the narrowest interval of fixed width that would have covered 95%.
    """

    covered: float
    width: float
    error: float  # root mean square


def coverage(world, judges, votes, trials, seed):
    """Of the bots' humanness, the humans' and both; adjusted humanness; the gaps; and plain Wilson intervals."""
    rng = np.random.default_rng(seed)
    found = {"bots": [], "humans": [], "adjusted": [], "gap": [], "wilson": []}
    for _ in range(trials):
        table, kinds, truth = simulate(world, judges, votes, rng)
        humans = np.average(truth[:judges], weights=np.bincount(table.target, minlength=len(truth))[:judges])
        for player, true in zip(assess(table, kinds, 0.1).players, truth, strict=True):
            group = "bots" if player.kind is Kind.BOT else "humans"
            for key, estimate, aim in (
                (group, player.humanness, true),
                ("adjusted", player.adjusted, true),
                ("gap", player.gap, true - humans),
                ("wilson", player.votes and share_estimate(player.votes.value, player.votes.of), true),
            ):
                if estimate:
                    found[key].append((estimate.value - aim, estimate.low - aim, estimate.high - aim))
    found["raw"] = found["bots"] + found["humans"]
    return {key: _summary(*np.array(rows).T) for key, rows in found.items()}


def _summary(error, low, high):
    needed = 2 * np.quantile(np.abs(error), 0.95)
    return Coverage(((low <= 0) & (high >= 0)).mean(), (high - low).mean() / needed, np.sqrt((error**2).mean()))


def verdicts(world, judges, votes, trials, seed, gap, margin):
    """How often each verdict is given to a bot that is truly `gap` below the humans."""
    rng = np.random.default_rng(seed)
    panels = (assess(*simulate(world, judges, votes, rng, gap)[:2], margin) for _ in range(trials))
    given = [player.verdict for panel in panels for player in panel.players if player.verdict]
    return {verdict: given.count(verdict) / len(given) for verdict in Verdict}
