"""The game's own random numbers (SplitMix64), so that its state is all in its arrays."""

import math

import numpy as np

from tourney.arena.engine.jit.compiling import inner
from tourney.arena.engine.jit.records import Array
from tourney.arena.engine.vectors import Vec

_STEP, _FIRST, _SECOND = np.uint64(0x9E3779B97F4A7C15), np.uint64(0xBF58476D1CE4E5B9), np.uint64(0x94D049BB133111EB)


@inner
def uniform(rng: Array, low: float, high: float) -> float:
    rng[0] += _STEP
    bits = rng[0]
    bits = (bits ^ (bits >> np.uint64(30))) * _FIRST
    bits = (bits ^ (bits >> np.uint64(27))) * _SECOND
    return low + (high - low) * (((bits ^ (bits >> np.uint64(31))) >> np.uint64(11)) / 2.0**53)


@inner
def any_direction(rng: Array) -> Vec:
    z, angle = uniform(rng, -1.0, 1.0), uniform(rng, 0.0, math.tau)
    level = math.sqrt(1 - z * z)
    return level * math.cos(angle), level * math.sin(angle), z
