"""What the aiming network's outputs mean, and how a stroke is drawn from them.

They are a mixture: a mouse at rest, or one of several movements, such as holding on, correcting or flicking, which the
fit finds for itself. Each has its odds, its odds of firing, and for each axis a logistic distribution.
"""

import math
import random
from bisect import bisect
from itertools import accumulate
from operator import mul

from .features import TERMS, TILT, TURN, Values

MOVEMENTS = 6
CHOICES = MOVEMENTS + 1  # the last is rest
AXIS_SIZE = TERMS + 2  # a weight for each term, an offset, and the log of the spread
OUTPUTS = 2 * CHOICES + MOVEMENTS * 2 * AXIS_SIZE
LEAST_SPREAD, WIDEST_LOG_SPREAD = 0.02, 4.0


def unit_of(last: Values) -> Values:
    """Offsets and spreads are in a unit that grows with the last stroke along the axis."""
    return 0.3 + 0.25 * abs(last)


def draw_stroke(
    outputs: list[float], features: list[float], rng: random.Random, steadiness: float, turn: float | None = None
) -> tuple[float, float, float]:
    """The turn, the tilt and an urge, which fires if it is above 0.

    `steadiness` scales the spread of the turn. If `turn` is given, the rest is drawn to go with it.
    """
    if turn == 0:
        return 0.0, 0.0, -math.inf
    log_odds = outputs[:CHOICES]
    if turn is not None:
        shapes = (_shape(outputs, features, movement, 0) for movement in range(MOVEMENTS))
        log_odds = [odds + _log_density(turn, *shape) for odds, shape in zip(log_odds, shapes, strict=False)]
    most = max(log_odds)
    running = list(accumulate([math.exp(odds - most) for odds in log_odds]))
    choice = bisect(running, rng.random() * running[-1])
    urge = outputs[CHOICES + choice] + _logistic(rng)
    if choice == MOVEMENTS:
        return 0.0, 0.0, urge
    if turn is None:
        mean, spread = _shape(outputs, features, choice, 0)
        turn = mean + spread * steadiness * _logistic(rng)
    mean, spread = _shape(outputs, features, choice, 1)
    return turn, mean + spread * _logistic(rng), urge


def _shape(outputs: list[float], features: list[float], movement: int, axis: int) -> tuple[float, float]:
    start, first = 2 * CHOICES + (2 * movement + axis) * AXIS_SIZE, TILT if axis else TURN
    *weights, offset, log_spread = outputs[start : start + AXIS_SIZE]
    unit = unit_of(features[first])
    mean = sum(map(mul, weights, features[first : first + TERMS])) + offset * unit
    return mean, unit * math.exp(min(log_spread, WIDEST_LOG_SPREAD)) + LEAST_SPREAD


def _log_density(value: float, mean: float, spread: float) -> float:
    off = abs(value - mean) / spread
    return -off - 2 * math.log1p(math.exp(-off)) - math.log(spread)


def _logistic(rng: random.Random) -> float:
    share = rng.uniform(1e-4, 1 - 1e-4)
    return math.log(share / (1 - share))
