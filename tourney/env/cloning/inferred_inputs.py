"""The keys with which a person would have moved as a player's poses do. A wall or a blast can mislead it."""

import math

import numpy as np

from tourney.arena.engine.jit.records import Array
from tourney.arena.engine.players import TICK
from tourney.arena.engine.tick import POSE_TICKS
from tourney.gamedata import physics
from tourney.gamedata.geometry import UNITS_PER_RADIAN
from tourney.tracks import INPUT

_SECONDS = POSE_TICKS * TICK
_SWITCH_TICKS = 26  # from the last tick that a weapon's key may have been pressed in, until the weapon is in hand
_STILL, _ROUNDING = 20.0, 3.0  # units a second


def infer_inputs(poses: Array) -> Array:
    """A row of `INPUT` for each of one player's poses that follows another. `t` counts ticks."""
    follows = np.diff(poses["t"]) == POSE_TICKS
    before, after = poses[:-1][follows], poses[1:][follows]
    inputs = np.zeros(len(after), INPUT)
    for name, source in (("t", "t"), ("yaw", "yaw"), ("pitch", "pitch"), ("crouch", "crouched"), ("fire", "firing")):
        inputs[name] = after[source]
    # Level velocities as complex numbers, with ahead as 1 and right as i.
    old, new = (
        (each["vx"] + 1j * each["vy"]) * np.exp(-1j * after["yaw"] / UNITS_PER_RADIAN) for each in (before, after)
    )
    wish = new - old * np.where(after["airborne"], 0.95, math.exp(-physics.FRICTION * _SECONDS))
    braking = abs(new - old * (1 - physics.BRAKING * TICK) ** POSE_TICKS) < _STILL
    keys = np.exp(1j * np.round(np.angle(wish) / (math.pi / 4)) * math.pi / 4) * ~braking * (abs(wish) > _ROUNDING)
    inputs["forward"], inputs["right"] = np.round(keys.real), np.round(keys.imag)
    inputs["walk"] = abs(abs(new) - physics.WALK_SHARE * physics.RUN_SPEED) < _ROUNDING

    def kicked(speed: float) -> Array:
        lost = speed - after["vz"]
        return np.asarray((after["vz"] > before["vz"]) & (lost >= 0) & (lost < physics.GRAVITY * _SECONDS + _ROUNDING))

    inputs["jump"] = (after["airborne"] > 0) & (kicked(physics.JUMP_SPEED) | kicked(physics.DOUBLE_JUMP_SPEED))
    dodged = (after["airborne"] > 0) & kicked(physics.DODGE_LIFT) & (abs(new) > physics.RUN_SPEED + _STILL)
    inputs["dodge"] = dodged * (1 + np.round(np.angle(new) / (math.pi / 2)) % 4)
    switched = after[after["weapon"] != before["weapon"]]
    inputs["weapon"][np.searchsorted(inputs["t"], switched["t"] - _SWITCH_TICKS)] = switched["weapon"]
    return inputs
