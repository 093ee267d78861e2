"""Synthetic studies and tournaments in which the true difference between bots is known.

The statistics fit a logistic model with normal effects. Only the world called "logistic" follows it. In the others a
judge's sensitivity multiplies the evidence, some votes are guesses, effects are skewed or heavy-tailed, and bots differ
in how much they vary.
"""

from functools import cache, cached_property

import attrs
import numpy as np
from scipy.special import expit, ndtr

from judging.stats.all_pairs import compare
from judging.stats.cells import Cells
from judging.stats.contrasts import as_independent
from judging.stats.planning import Comparison, Habits, power
from judging.stats.power import variation
from judging.stats.study_planning import ClipStudy, study_power
from judging.stats.vote_model import VoteModel
from judging.vote_table import VoteTable
from judging.votes import Kind

_SAMPLE = 40_000
_SIGNALS = np.linspace(-3, 3, 41)


@attrs.frozen
class World:
    """The spread of each effect, in standard deviations of a judge's noise: 0.6 is about 1 in log-odds."""

    leaning: float = 0.0
    quirk: float = 0.0  # of a judge on a player
    round: float = 0.0  # on all its players alike
    seat: float = 0.0  # one player in one round
    clip: float = 0.0
    sensitivity: float = 0.0
    guesses: float = 0.0
    lost: float = 0.0  # the share of votes on clips that are never cast
    logistic: bool = False
    odd: bool = False  # skewed leanings, heavy-tailed clips, and players who vary by different amounts


WORLDS = {
    "independent": World(),
    "logistic": World(0.5, 0.2, 0.1, 0.15, 0.4, logistic=True),
    "clips": World(0.4, clip=0.7),
    "rounds": World(0.3, 0.1, 0.3, 0.3, 0.3),
    "quirky": World(0.4, 0.5, 0.0, 0.1, 0.2),
    "odd": World(0.6, 0.25, 0.15, 0.15, 0.4, sensitivity=0.5, guesses=0.1, lost=0.15, odd=True),
}


@attrs.frozen
class Design:
    """In the tasks "single" and "pair", each judge casts `each` votes, and about `shared_by` judges see a clip.

    In "play", the judges are the humans, and each votes on a player in a round with the chance `meets`.
    """

    task: str
    judges: int
    bots: int
    rounds: int
    each: int = 0
    shared_by: int = 0
    humans: int = 4
    meets: float = 0.75


class Population:
    """Players with fixed true humanness, on whom any number of studies can be run."""

    def __init__(self, world, design, signals, rng, humans=(0.1, 0.5, 0.3)):
        self.world, self.design, self._rng = world, design, rng
        people = design.judges if design.task == "play" else design.humans
        self.kinds = {f"p{i}": Kind.BOT if i < design.bots else Kind.HUMAN for i in range(design.bots + people)}
        self.signals = np.r_[signals, np.resize(humans, people)]
        # Bots with one signal must have one humanness, so they also vary by the same amount.
        self._varies = 1 + 0.5 * np.sin(9 * self.signals + 1) * world.odd
        self.is_human = np.arange(len(self.kinds)) >= design.bots

    @cached_property
    def truth(self):
        return np.array([self.humanness(bot) for bot in range(self.design.bots)])

    def humanness(self, bot):
        """The mean chance over many new judges and rounds, the same ones for each bot."""
        each, rng = np.arange(_SAMPLE), np.random.default_rng(0)
        return self._chances(rng, each, np.full(_SAMPLE, bot), each, each, each).mean()

    def study(self):
        design, rng, players = self.design, self._rng, len(self.kinds)
        if design.task == "play":
            meets = design.meets * (1 - np.eye(design.judges, players, design.bots))
            meets *= rng.uniform(0.67, 1.33, meets.shape) if self.world.odd else 1
            round_, judge, target = np.nonzero(rng.random((design.rounds, *meets.shape)) < meets)
            clip, judges = round_ * players + target, tuple(self.kinds)[design.bots :]
        else:
            judge, target, round_, clip = self._dealt()
            judges = tuple(f"v{i}" for i in range(design.judges))
        # A human's clip stands beside two different clips of bots.
        said = rng.random(len(judge)) < self._chances(rng, judge, target, round_, clip, clip // 2)
        columns = (round_, clip, judge, target, said.astype(np.int64), np.ones_like(judge))
        return VoteTable(judges, tuple(self.kinds), *columns)

    def contrasts(self, trials):
        """The values, lower and upper limits, and p-values of new studies, each with a row for each study."""
        bots = np.arange(self.design.bots)
        found = [as_independent(VoteModel(Cells(self.study(), self.is_human)), bots) for _ in range(trials)]
        return np.reshape(compare(*np.concatenate(found, axis=1), len(bots)), (4, trials, -1))

    def _dealt(self):
        """Each judge takes the players in turn, and each player's clips are gone through in a new order each time."""
        design, rng = self.design, self._rng
        shown = design.bots + design.humans * (design.task == "single")
        place = np.arange(design.judges * design.each)
        judge, target, turn = place // design.each, place % shown, place // shown
        clips = max(round(len(place) / shown / design.shared_by), 1)
        order = rng.random((shown, turn.max() // clips + 1, clips)).argsort()
        number = order[target, turn // clips, turn % clips]
        clip = number * shown + target
        _, once = np.unique(judge * (clip.max() + 1) + clip, return_index=True)
        once = once[rng.random(len(once)) > self.world.lost]
        # A study draws its clips at random from all that were recorded.
        return judge[once], target[once], rng.integers(design.rounds, size=clip.max() + 1)[clip[once]], clip[once]

    def _chances(self, rng, judge, target, round_, clip, rival_clip):
        world, players = self.world, len(self.kinds)

        def effect(level, odd=None):
            levels, index = np.unique(level, return_inverse=True)
            return (odd if odd and world.odd else rng.standard_normal)(len(levels))[index]

        def look(player, clip):
            varying = world.quirk * effect(judge * players + player) + world.seat * effect(round_ * players + player)
            if self.design.task != "play":
                varying += world.clip * effect(clip, lambda n: rng.standard_t(4, n) / np.sqrt(2))
            return sensitivity * self.signals[player] + varying * self._varies[player]

        sensitivity = np.exp(world.sensitivity * effect(judge))
        evidence = look(target, clip)
        if self.design.task == "pair":
            rival = self.design.bots + rival_clip % self.design.humans
            evidence = (evidence - look(rival, rival_clip)) / np.sqrt(2)
        else:
            evidence += world.leaning * effect(judge, lambda n: rng.exponential(size=n) - 1)
            evidence += world.round * effect(round_)
        chance = expit(1.7 * evidence) if world.logistic else ndtr(evidence)
        return world.guesses / 2 + (1 - world.guesses) * chance


def coverage(population, trials):
    """How often all of a study's intervals held the truth, and how often each did."""
    a, b = np.triu_indices(population.design.bots, 1)
    _, low, high, _ = population.contrasts(trials)
    true = population.truth[a] - population.truth[b]
    held = (low <= true) & (true <= high)
    return held.all(axis=1).mean(), held.mean()


def piloted(world, design, signals, rng):
    """The variation that a large pilot of those bots shows."""
    play = design.task == "play"
    large = attrs.evolve(design, judges=40 if play else 4000, rounds=80 if play else 200, shared_by=5)
    population = Population(world, large, signals, rng)
    return variation(population.study(), population.is_human, of_clips=not play)


def as_planned(design):
    share = design.humans / (design.humans + design.bots)
    return ClipStudy(
        design.task == "pair", design.each, design.bots, design.humans, share, design.shared_by, design.rounds
    )


def planned_power(design, assumed, difference):
    if design.task != "play":
        return study_power(as_planned(design), assumed, design.judges, difference)
    habits = Habits(design.meets, design.meets * (design.judges - 1), design.bots, 0, 0, 0, 0)
    return power(habits, design.judges, design.rounds, Comparison(difference, design.bots, assumed))


@cache
def _curve(world, task):
    return Population(world, Design(task, 4, len(_SIGNALS), 1), _SIGNALS, None).truth


def apart(world, design, difference, rng):
    """A population whose first two bots lie that far apart around 50%, with the others between them."""
    wanted = np.r_[0.5 + difference / 2, 0.5 - difference / 2, np.full(design.bots - 2, 0.5)]
    return Population(attrs.evolve(world, lost=0), design, np.interp(wanted, _curve(world, design.task), _SIGNALS), rng)


def found_power(population, trials):
    """How often the first bot is found to be more human than the second."""
    return (population.contrasts(trials)[1, :, 0] > 0).mean()
