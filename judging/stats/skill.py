"""A skill rating from who killed whom: Bradley and Terry's model, on the Elo scale."""

import math
from collections.abc import Mapping, Sequence

import numpy as np
import scipy

from judging.stats.results import Estimate, Skill
from judging.vote_table import Floats
from judging.votes import Kind

Kills = Mapping[tuple[str, str], int]

_MEAN_RATING = 1500
_POINTS = 400 / math.log(10)
# A normal prior of 600 points keeps a player who never died at a finite rating.
_RIDGE = (_POINTS / 600) ** 2
_MAX_STEPS = 100


def skills(rounds: Sequence[Kills], kinds: Mapping[str, Kind]) -> tuple[Skill, ...]:
    """Each round counts its kills by killer and victim."""
    names = sorted({name for kills in rounds for pair in kills for name in pair})
    ratings = dict(zip(names, _ratings(rounds, names), strict=True)) if names else {}
    return tuple(Skill(name, kind, ratings.get(name)) for name, kind in kinds.items())


def _ratings(rounds: Sequence[Kills], names: list[str]) -> list[Estimate]:
    size, number = len(names), {name: i for i, name in enumerate(names)}
    rows = [(r, number[a], number[b], n) for r, kills in enumerate(rounds) for (a, b), n in kills.items()]
    round_, killer, victim, count = np.array(rows).T
    wins = np.bincount(killer * size + victim, count, size * size).reshape(size, size)
    strength, covariance = _fit(wins.astype(np.float64))

    # Kills come in streaks and maps suit some players, so the interval grows with how rounds differ.
    def by_round_and_player(as_killer: Floats, as_victim: Floats) -> Floats:
        index, values = np.r_[round_ * size + killer, round_ * size + victim], np.r_[as_killer, as_victim]
        return np.bincount(index, values).astype(np.float64)

    upset = scipy.special.expit(strength[victim] - strength[killer])
    surprise = by_round_and_player(count * upset, -count * upset)
    information = by_round_and_player(*[count * upset * (1 - upset)] * 2)
    played = information > 0
    freedom = int(played.sum()) - size
    reach = scipy.special.stdtrit(freedom or math.inf, 0.975)
    if freedom:
        reach *= math.sqrt(max((surprise[played] ** 2 / information[played]).sum() / freedom, 1))
    centring = np.eye(size) - 1 / size
    reaches = reach * _POINTS * np.sqrt(np.diag(centring @ covariance @ centring))
    values = _MEAN_RATING + _POINTS * strength
    return [Estimate(value, value - half, value + half) for value, half in zip(values, reaches, strict=True)]


def _fit(wins: Floats) -> tuple[Floats, Floats]:
    duels, strength = wins + wins.T, np.zeros(len(wins))
    for _ in range(_MAX_STEPS):
        chance = scipy.special.expit(strength[:, None] - strength)
        weight = duels * chance * (1 - chance)
        information = np.diag(weight.sum(axis=1) + _RIDGE) - weight
        step = np.linalg.solve(information, (wins - duels * chance).sum(axis=1) - _RIDGE * strength)
        strength += step / max(np.abs(step).max(), 1)
        if np.abs(step).max() < 1e-9:
            break
    return strength, np.linalg.inv(information).astype(np.float64)
