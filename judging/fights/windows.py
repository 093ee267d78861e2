"""The moments of a player's fights, as windows of its view angles and its target's bearing."""

from functools import cached_property

import attrs
import numpy as np
from numpy.typing import NDArray

from judging.fights.view import RATE, View
from judging.movement.motion import wrapped
from judging.movement.recording import Floats

WINDOW = 3  # seconds
STEPS = WINDOW * RATE
_HOP = 13  # steps, which no bot's cycle divides
_AHEAD = 30.0  # degrees from the crosshair


@attrs.frozen(eq=False, slots=False)
class AimWindows:
    """`angles` has, by window and step, the view's yaw and pitch and then the target's. Yaws are unwrapped.

    Every property has a row for each window, in degrees or degrees a second.
    """

    angles: Floats

    def __len__(self) -> int:
        return len(self.angles)

    @property
    def pitch(self) -> Floats:
        return self.angles[..., 1]

    @cached_property
    def turn(self) -> Floats:
        return np.diff(self.angles[..., 0]) * RATE

    @cached_property
    def tilt(self) -> Floats:
        """The rate at which the view rises."""
        return np.diff(self.pitch) * RATE

    @cached_property
    def target_turn(self) -> Floats:
        return np.diff(self.angles[..., 2]) * RATE

    @cached_property
    def target_tilt(self) -> Floats:
        return np.diff(self.angles[..., 3]) * RATE

    @cached_property
    def aside(self) -> Floats:
        """How far the crosshair is to the left of the target."""
        return wrapped(self.angles[..., 0] - self.angles[..., 2])

    @cached_property
    def above(self) -> Floats:
        return self.pitch - self.angles[..., 3]

    @cached_property
    def miss(self) -> Floats:
        return np.hypot(self.aside, self.above)


def fight_windows(view: View) -> tuple[AimWindows, NDArray[np.int64]]:
    """Each unbroken window in which the player fights, and the step at which it starts.

    A window's target is the opponent who is there throughout and nearest to the crosshair. It is a fight if that one
    is ahead for half of the time, and is fired at. Warm-up is left out. The view must have the usual `RATE`.
    """
    starts = np.concatenate([np.arange(rows.start, rows.stop - STEPS, _HOP) for rows in view.stretches])
    steps = starts[:, None] + np.arange(STEPS + 1)
    wanted = view.firing[steps].any(axis=1) & bool(view.opponents)
    if view.track.warmup is not None:
        wanted &= ~view.track.warmup[view.row][steps].any(axis=1)
    if not len(steps := steps[wanted]):
        return AimWindows(np.empty((0, STEPS + 1, 4))), starts[wanted]
    target = np.nan_to_num(view.misses[:, steps].mean(axis=2), nan=np.inf).argmin(axis=0)[:, None]
    misses = view.misses[target, steps]
    fight = (np.median(misses, axis=1) < _AHEAD) & ((misses < _AHEAD) & view.firing[steps]).any(axis=1)
    steps, bearings = steps[fight], view.bearings[target[fight], steps[fight]]
    angles = (view.yaw[steps], view.pitch[steps], np.unwrap(bearings[..., 0], period=360), bearings[..., 1])
    return AimWindows(np.stack(angles, axis=-1)), steps[:, 0]


def seconds_covered(starts: NDArray[np.int64]) -> Floats:
    """What each window adds to the one before."""
    return np.minimum(np.diff(starts, prepend=-STEPS), STEPS) / RATE
