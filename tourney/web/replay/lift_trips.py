"""Works out from a round's poses when each lift was called, by the rule of `arena/engine/physics/lifts.py`."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from tourney.arena.maps.model import Lift
from tourney.arena.maps.polygons import inward, sides
from tourney.gamedata.lifts import CALL_REACH, DELAY, REST
from tourney.gamedata.physics import CROUCHED_HALF_HEIGHT, HALF_HEIGHT, STEP_HEIGHT


def calls_during(lift: Lift, poses: NDArray[Any], start: float, length: float) -> list[float]:
    """The calls whose trips show in a stretch of the round, in seconds from its start."""
    calls = (round(t - start, 3) for t in _call_times(lift, poses))
    return [t for t in calls if -_trip_seconds(lift) < t < length]


def _trip_seconds(lift: Lift) -> float:
    """From a call until the lift is back."""
    return DELAY + 2 * lift.seconds + lift.wait


def _call_times(lift: Lift, poses: NDArray[Any]) -> list[float]:
    x, y = poses["x"].astype(float), poses["y"].astype(float)
    edges = (inward(*side) for side in sides(lift.outline))
    beyond = np.max([-(a * x + b * y + c) for a, b, c in edges], axis=0)
    feet = poses["z"] - np.where(poses["crouched"], CROUCHED_HALF_HEIGHT, HALF_HEIGHT)
    waits = (poses["vx"] == 0) & (poses["vy"] == 0) & (beyond < CALL_REACH) & (abs(feet - lift.high) < STEP_HEIGHT)
    calling = (poses["airborne"] == 0) & (waits | ((beyond < 0) & (abs(feet - lift.low) < STEP_HEIGHT)))
    calls: list[float] = []
    for t in np.unique(poses["t"][calling].astype(float).round(2)).tolist():
        if not calls or t - calls[-1] > _trip_seconds(lift) + REST:
            calls.append(t)
    return calls
