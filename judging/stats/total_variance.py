"""Adds the estimated parts of a variance up, for an analysis and for a plan of one."""

from typing import NamedTuple

import numpy as np
import scipy

from judging.standings import Z_95
from judging.vote_table import Floats

# These were chosen by simulation, so that equal bots are called different less than 5% of the time.
ALLOWANCE = 1.12  # on the variance of a contrast
_DF_KEPT, _FEWEST_DF = 0.5, 3
# Estimates err both ways, so a floor at zero would bias their sum. Both floors are shares of the variance by chance.
_LOWEST_PART, _LOWEST_TOTAL = -0.2, 0.9
_TINY = 1e-24


class Part(NamedTuple):
    """An unbiased estimate of a part of a variance, and its degrees of freedom. With none, nothing shows that part."""

    value: Floats
    df: Floats


def total_variance(
    chance: Floats, quirk: Part, clips: Part, rounds: Part, leaning: Part | None = None
) -> tuple[Floats, Floats]:
    """The variance, and its degrees of freedom. `rounds` includes `clips`.

    The degrees of freedom are a share of Satterthwaite's, with the part that is `chance` taken as known.
    """
    of_clips = np.maximum(clips.value, 0)
    # Each part, with the noise that it was measured against.
    parts = [(quirk, chance), (Part(of_clips, clips.df), chance)]
    parts += [(Part(rounds.value - of_clips, rounds.df), chance + of_clips)]
    parts += [(leaning, chance * 0)] if leaning else []
    variance, doubt = chance, chance * 0
    for part, noise in parts:
        value = np.maximum(part.value, _LOWEST_PART * noise) * (part.df > 0)
        variance = variance + value
        doubt = doubt + np.maximum(value, 0) * (value + 2 * noise) / np.maximum(part.df, 1)
    variance = np.maximum(variance, _LOWEST_TOTAL * chance)
    return variance, np.clip(_DF_KEPT * variance**2 / np.maximum(doubt, _TINY), _FEWEST_DF, 1e6)


def widened(variance: Floats, df: Floats) -> Floats:
    """The known variance whose 95% interval is as wide as Student's for this estimate."""
    return np.asarray(variance * (scipy.special.stdtrit(df, 0.975) / Z_95) ** 2)
