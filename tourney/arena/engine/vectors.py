"""Arithmetic on (x, y, z) tuples and on angles of 65536 to the turn."""

import math

from tourney.arena.engine.jit.compiling import inner
from tourney.gamedata.physics import FULL_TURN

Vec = tuple[float, float, float]
RADIANS = math.tau / FULL_TURN


@inner
def along(origin: Vec, direction: Vec, distance: float) -> Vec:
    return (
        origin[0] + direction[0] * distance,
        origin[1] + direction[1] * distance,
        origin[2] + direction[2] * distance,
    )


@inner
def between(start: Vec, end: Vec) -> Vec:
    return end[0] - start[0], end[1] - start[1], end[2] - start[2]


@inner
def scaled(v: Vec, factor: float) -> Vec:
    return v[0] * factor, v[1] * factor, v[2] * factor


@inner
def dot(a: Vec, b: Vec) -> float:
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2]


@inner
def length(v: Vec) -> float:
    return math.sqrt(v[0] * v[0] + v[1] * v[1] + v[2] * v[2])


@inner
def flat_length(x: float, y: float) -> float:
    return math.sqrt(x * x + y * y)


@inner
def unit(v: Vec) -> Vec:
    return scaled(v, 1.0 / max(length(v), 1e-9))


@inner
def heading(yaw: float, pitch: float) -> Vec:
    level = math.cos(pitch * RADIANS)
    return math.cos(yaw * RADIANS) * level, math.sin(yaw * RADIANS) * level, math.sin(pitch * RADIANS)


@inner
def angles(v: Vec) -> tuple[float, float]:
    """The yaw and pitch of a direction."""
    return math.atan2(v[1], v[0]) / RADIANS, math.atan2(v[2], flat_length(v[0], v[1])) / RADIANS


@inner
def shorter_turn(angle: float) -> float:
    return angle - FULL_TURN * math.floor(angle / FULL_TURN + 0.5)


@inner
def clamp(value: float, low: float, high: float) -> float:
    return max(low, min(high, value))
