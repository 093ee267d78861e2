"""Positions and directions. A position is a plain (x, y, z) tuple, so `math.dist` measures distance."""

import math

from tourney.gamebots.values import Vec
from tourney.gamedata.physics import FULL_TURN

UNITS_PER_RADIAN = FULL_TURN / math.tau
UNITS_PER_DEGREE = FULL_TURN / 360
_WHOLE_TURN, _HALF_TURN = float(FULL_TURN), FULL_TURN / 2


def flat_distance(a: Vec, b: Vec) -> float:
    """The distance between two positions, seen from above."""
    return math.hypot(b[0] - a[0], b[1] - a[1])


def bearing(origin: Vec, target: Vec) -> float:
    """The yaw that faces `target` from `origin`."""
    return math.atan2(target[1] - origin[1], target[0] - origin[0]) * UNITS_PER_RADIAN


def elevation(origin: Vec, target: Vec) -> float:
    """The pitch that faces `target` from `origin`; positive is up."""
    x, y = target[0] - origin[0], target[1] - origin[1]
    return math.atan2(target[2] - origin[2], math.hypot(x, y)) * UNITS_PER_RADIAN


def turn_between(start: float, end: float) -> float:
    """The shorter turn from one angle to another; positive is to the right."""
    return (end - start + _HALF_TURN) % _WHOLE_TURN - _HALF_TURN


def ahead(origin: Vec, yaw: float, distance: float) -> Vec:
    """The position `distance` from `origin` along `yaw`, at the same height."""
    angle = yaw / UNITS_PER_RADIAN
    return origin[0] + math.cos(angle) * distance, origin[1] + math.sin(angle) * distance, origin[2]
