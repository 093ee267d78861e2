"""Works out, from positions and yaw alone, what a recorded player did with mouse and keys."""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray
from scipy.signal import savgol_filter

from judging.movement.recording import Floats, Stretch
from tourney.agent import UNITS_PER_DEGREE
from tourney.gamedata import physics

from ..acts import AT_REST, KEY_ANGLE, KEY_STATES, KEYS_LAG, NO_KEY, STEP, TURN_EDGES, Act, Leap

RATE = 2 / STEP  # samples a second: an act spans two
_TICKS = 4
_ALONG_NOISE, _ACROSS_NOISE, _WORST_MISFIT, _KEY_CHANGE = 90.0, 35.0, 12.0, 2.5
_ARC_SAMPLES, _ARC_MISFIT = 7, 5.0
_DODGE_PACE = 560.0


def read_acts(stretch: Stretch) -> list[Act]:
    """The act of each step, which spans two samples."""
    turns = np.diff(stretch.yaw[::2]) / UNITS_PER_DEGREE
    turns[np.abs(turns) < TURN_EDGES[AT_REST + 1]] = 0
    leaps = _leaps(stretch)
    keys = _cheapest_run(_key_misfits(stretch, _airborne(stretch, leaps)[: 2 * len(turns) : 2]))
    return [
        Act(turn, key, leaps.get(2 * step) or leaps.get(2 * step + 1) or Leap.NONE)
        for step, (turn, key) in enumerate(zip(turns.tolist(), keys, strict=True))
    ]


def _leaps(stretch: Stretch) -> dict[int, Leap]:
    """By the sample of take-off: a kick upward, and then a free flight."""
    seconds = np.arange(_ARC_SAMPLES) / RATE
    weightless = sliding_window_view(stretch.z, _ARC_SAMPLES) + physics.GRAVITY / 2 * seconds**2
    (lift, _), misfit, *_ = np.polyfit(seconds, weightless.T, 1, full=True)
    flies = np.sqrt(misfit / _ARC_SAMPLES) < _ARC_MISFIT
    leaps: dict[int, Leap] = {}
    last = -RATE
    for at in np.flatnonzero(flies & (lift > 140) & (lift < 410)).tolist():
        rise_before = (stretch.z[at] - stretch.z[at - 2]) * RATE / 2
        if at < 2 or at - last < 5 or lift[at] - rise_before < 110:
            continue
        pace = np.hypot(stretch.x[at + 6] - stretch.x[at], stretch.y[at + 6] - stretch.y[at]) * RATE / 6
        if lift[at] < 250 and pace < _DODGE_PACE:
            continue
        if at - last <= 10 and leaps.get(int(last)) is Leap.JUMP and stretch.z[at] - stretch.z[int(last)] > 35:
            leaps[int(last)] = Leap.DOUBLE_JUMP
        elif at - last > 10:
            leaps[at] = Leap.JUMP if lift[at] >= 250 else Leap.DODGE
        last = at
    return leaps


def _airborne(stretch: Stretch, leaps: dict[int, Leap]) -> NDArray[np.bool_]:
    falls = savgol_filter(stretch.z, 9, 2, deriv=2, delta=1 / RATE) < -0.7 * physics.GRAVITY
    for at, leap in leaps.items():
        falls[at + 1 : at + (18 if leap is Leap.DOUBLE_JUMP else 9)] = True
    return falls


def _key_misfits(stretch: Stretch, airborne: NDArray[np.bool_]) -> Floats:
    """For each step and state of the keys: how badly the game's physics then predicts the next velocity."""
    seen = (np.gradient(stretch.x + 1j * stretch.y) * RATE)[::2, None]
    seen /= np.where(np.abs(seen) > 0.87 * physics.RUN_SPEED, np.abs(seen) / physics.RUN_SPEED, 1)
    velocity, wanted, tick = seen[:-1], seen[1:], STEP / _TICKS
    yaw, airborne = np.radians(stretch.yaw[::2, None] / UNITS_PER_DEGREE), airborne[:, None]
    pressed = np.arange(KEY_STATES) != NO_KEY
    grip = np.where(airborne, 0, np.where(pressed, physics.FRICTION, physics.BRAKING)) * tick
    push = np.where(airborne, physics.AIR_CONTROL, 1) * physics.ACCELERATION * tick
    for part in (np.arange(_TICKS) + 0.5) / _TICKS:
        facing = yaw[:-1] + (yaw[1:] - yaw[:-1]) * (part - KEYS_LAG)
        wish = np.exp(1j * (facing + np.radians(KEY_ANGLE) * np.arange(KEY_STATES))) * pressed
        velocity = velocity - (velocity - wish * np.abs(velocity)) * grip + wish * push
        velocity /= np.maximum(1, np.abs(velocity) / physics.RUN_SPEED)
    error = (velocity - wanted) * np.exp(-1j * np.angle(wanted))
    # A wall can do anything to a velocity, so no single step counts for too much.
    return np.minimum((error.real / _ALONG_NOISE) ** 2 + (error.imag / _ACROSS_NOISE) ** 2, _WORST_MISFIT)


def _cheapest_run(misfits: Floats) -> list[int]:
    """Viterbi's algorithm, where every change of keys has one price."""
    totals = misfits.copy()
    for step in range(1, len(totals)):
        totals[step] += np.minimum(totals[step - 1], totals[step - 1].min() + _KEY_CHANGE)
    run = [int(totals[-1].argmin())]
    for row in totals[-2::-1]:
        run.append(run[-1] if row[run[-1]] <= row.min() + _KEY_CHANGE else int(row.argmin()))
    return run[::-1]
