"""How many judges and rounds a precision needs: the intervals that a tournament of that size would typically give."""

import math
from bisect import bisect_left
from collections.abc import Callable, Mapping

import attrs
import numpy as np

from judging.standings import wilson
from judging.stats.cells import Cells
from judging.stats.intervals import effective_votes
from judging.stats.power import Layout, Variation, contrast_power
from judging.stats.variance import LEANING, SENSITIVITY, Prior, posterior, spread
from judging.vote_table import Floats, VoteTable, among
from judging.votes import Kind, humans

MAX_ROUNDS = 200
POWER = 0.8
_Z_POWER = 1.2816  # an estimate is within this many standard errors 80% of the time


@attrs.frozen
class Habits:
    """How much judges vote and how much they differ, which a plan assumes.

    `on_a_bot` and `on_humans` are one judge's votes in one round, on one bot and on all humans. `bots` is how many play
    in a round. The rest are the means of the shares in `Spread`.
    """

    on_a_bot: float
    on_humans: float
    bots: float
    leaning: float
    sensitivity: float
    quirk: float
    showing: float


# `habits` of three vote logs of BotPrize 2014 (Raúl Arrabales, github.com/raul-arrabales/botprize).
BOTPRIZE_2014 = Habits(
    on_a_bot=0.99, on_humans=3.25, bots=6.7, leaning=0.044, sensitivity=0.089, quirk=0.034, showing=0.011
)


@attrs.frozen
class SampleSize:
    """What a number of judges can achieve.

    `rounds` is how many each must play for the precision, and `rounds_for_equivalence` for that verdict. None is more
    than `MAX_ROUNDS`. `best` is the precision after that many, and `reached` after the rounds planned. `power` is
    the chance that those show a difference between two bots, and `rounds_for_difference` how many give `POWER`.
    """

    judges: int
    reached: float
    best: float
    rounds: int | None
    votes: int | None
    rounds_for_equivalence: int | None
    power: float
    rounds_for_difference: int | None


@attrs.frozen
class Comparison:
    """A `difference` in humanness that is to be shown between two of that many `bots`."""

    difference: float
    bots: int
    assumed: Variation


def habits(votes: VoteTable, kinds: Mapping[str, Kind]) -> Habits:
    """Measures them on human judges' votes, of which some must be on humans and some not."""
    is_human = among(votes.players, humans(kinds))
    shares = spread(Cells(votes, is_human))
    # Once for each name, since several people may have shared one.
    round_, judge, target = np.unique([votes.round, votes.judge, votes.target], axis=1)
    on_bot = ~is_human[target]
    judges = np.bincount(np.unique([round_, judge], axis=1)[0])
    bots = np.bincount(np.unique([round_[on_bot], target[on_bot]], axis=1)[0], minlength=len(judges))
    return Habits(
        on_a_bot=float(on_bot.sum() / (judges @ bots)),
        on_humans=float((~on_bot).sum() / judges.sum()),
        bots=float(bots[bots > 0].mean()),
        leaning=float(shares.leaning[0].mean()),
        sensitivity=float(shares.sensitivity.mean()),
        quirk=float(shares.quirk.mean()),
        showing=float(shares.showing.mean()),
    )


def need(
    habits: Habits, judges: int, planned_rounds: int, precision: float, margin: float, comparison: Comparison
) -> SampleSize:
    rounds = _fewest_rounds(lambda rounds: half_width(habits, judges, rounds) <= precision)
    votes = rounds and round(judges * rounds * habits.on_a_bot)
    equivalence = _fewest_rounds(lambda rounds: provable_margin(habits, judges, rounds) <= margin)
    reached, best = (half_width(habits, judges, played) for played in (planned_rounds, MAX_ROUNDS))
    # One round cannot show how a bot varies between rounds.
    differing = _fewest_rounds(lambda rounds: rounds > 1 and power(habits, judges, rounds, comparison) >= POWER)
    chance = power(habits, judges, planned_rounds, comparison)
    return SampleSize(judges, reached, best, rounds, votes, equivalence, chance, differing)


def power(habits: Habits, judges: int, rounds: int, comparison: Comparison) -> float:
    votes = max(judges * rounds * habits.on_a_bot, 1)
    # A judge who does not always vote makes the votes fall unevenly on judges and rounds.
    uneven = (1 - min(habits.on_a_bot, 1)) / votes
    same_judge, same_round = (1 / levels + uneven * (1 - 1 / levels) for levels in (judges, rounds))
    players = comparison.bots + round(habits.on_humans / habits.on_a_bot)
    layout = Layout(votes, same_judge, same_round, 1 / votes, judges, rounds, players)
    return contrast_power(comparison.assumed, layout, comparison.bots, comparison.difference)


def half_width(habits: Habits, judges: int, rounds: int) -> float:
    """Half the width of the interval for a bot's humanness at 50%, where it is widest."""
    each = rounds * habits.on_a_bot
    leaning = _as_estimated(habits.leaning, judges, each * habits.bots, _noise(habits) + habits.quirk * each, LEANING)
    shared = (leaning + habits.quirk) * (1 - 1 / rounds) / judges + habits.showing * (1 - 1 / judges) / rounds
    return _reach(1 / (judges * each) + shared)


def provable_margin(habits: Habits, judges: int, rounds: int) -> float:
    """The margin within which a bot that is truly level with the humans is found equivalent, `POWER` of the time."""
    on_bot, on_humans, people = rounds * habits.on_a_bot, rounds * habits.on_humans, habits.on_humans / habits.on_a_bot
    weight = 1 / (1 / (on_bot * habits.bots) + 1 / on_humans)
    noise = _noise(habits)
    sensitivity = _as_estimated(habits.sensitivity, judges, weight, noise + habits.quirk * on_bot, SENSITIVITY)
    rest = noise * (1 / on_bot + 1 / on_humans) / judges
    rest += (habits.quirk / judges + habits.showing / rounds) * (1 + 1 / people)
    return _reach(rest + sensitivity / judges) + _Z_POWER * math.sqrt(rest + habits.sensitivity / judges) / 2


def _noise(habits: Habits) -> float:
    return max(1 - habits.leaning - habits.quirk - habits.showing, 0.05)


def _as_estimated(share: float, judges: int, weight: float, chance: float, prior: Prior) -> Floats:
    """What a tournament would make of a share whose sum of squares came out as expected."""
    df = judges - 1
    return posterior(df * (chance + weight * share), df, df * chance, df * weight, prior)


def _reach(variance: Floats) -> float:
    votes = float(effective_votes(variance[None])[0])
    return wilson(votes / 2, votes)[1] - 0.5


def _fewest_rounds(is_enough: Callable[[int], bool]) -> int | None:
    rounds = bisect_left(range(1, MAX_ROUNDS + 1), True, key=is_enough) + 1
    return rounds if rounds <= MAX_ROUNDS else None
