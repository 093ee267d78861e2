"""Windows of a recording as steps: speeds, turns and bearings, with nothing left of where on the map they were."""

from functools import cached_property

import attrs
import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from judging.movement.recording import RUN_SPEED, TURN, Bools, Floats, Recording

RATE = 4
WINDOW = 20  # seconds
# From one window's start to the next. Bots think 4 times a second, so with a whole number of steps every window
# would catch them at the same point of their cycle, and the result would depend on when the recorder began.
HOP = 5.05
_PHASES = 5
_COMMON_RATE = 10  # a UT2004 server's. Finer recordings are thinned to it, so that interpolation blurs all alike.

# A recorder's clock jitters by up to 20 ms, which moves a quarter second's speed by a tenth. The arena's is exact,
# so anything finer than this band would tell the recorders apart, and not the players.
_RUNNING = (360.0, 540.0)
_STILL = 30.0
_MOVING = 100.0  # slower steps have no heading to speak of


@attrs.frozen(eq=False, slots=False)
class MotionWindows:
    """A recording cut into windows, with the speeds, turns and bearings of each step.

    Each array has a row for each window. Angles are in degrees, and rates are per game second.
    """

    x: Floats
    y: Floats
    z: Floats
    yaw: Floats

    @cached_property
    def speed(self) -> Floats:
        measured = np.hypot(np.diff(self.x), np.diff(self.y)) * RATE
        return np.where((measured > _RUNNING[0]) & (measured < _RUNNING[1]), RUN_SPEED, measured * (measured > _STILL))

    @cached_property
    def still(self) -> Bools:
        return self.speed == 0

    @cached_property
    def moving(self) -> Bools:
        return self.speed > _MOVING

    @cached_property
    def turn(self) -> Floats:
        """The view's signed rate of turn."""
        return np.diff(self.yaw) * RATE

    @cached_property
    def heading(self) -> Floats:
        return np.degrees(np.arctan2(np.diff(self.y), np.diff(self.x)))

    @cached_property
    def slip(self) -> Floats:
        """The heading less the facing, in the middle of each step. Positive is to the player's right."""
        return wrapped(self.heading - (self.yaw[:, 1:] + self.yaw[:, :-1]) / 2)

    @cached_property
    def keys(self) -> Floats:
        """Which of a keyboard's eight directions is nearest, from -3 to 4, with 0 ahead."""
        return (np.round(self.slip / 45) + 3) % 8 - 3

    @cached_property
    def under_way(self) -> Bools:
        """Whether both of two successive steps have a heading."""
        return self.moving[:, 1:] & self.moving[:, :-1]

    @cached_property
    def bend(self) -> Floats:
        """The change of heading from one step to the next."""
        return wrapped(np.diff(self.heading)) * self.under_way

    @cached_property
    def turn_at_bend(self) -> Floats:
        """The angle through which the view turns, over the same time as `bend`."""
        return (self.turn[:, 1:] + self.turn[:, :-1]) / (2 * RATE)

    @cached_property
    def climb(self) -> Floats:
        return np.diff(self.z) * RATE

    @cached_property
    def flying(self) -> Bools:
        """Whether two successive steps curve down as under gravity, which is 950. Stairs and ramps curve less."""
        return np.diff(self.climb) * RATE < -650

    def displacement(self, seconds: float) -> Floats:
        steps = round(seconds * RATE)
        return np.hypot(self.x[:, steps:] - self.x[:, :-steps], self.y[:, steps:] - self.y[:, :-steps])

    def path_length(self, seconds: float) -> Floats:
        return sliding_window_view(self.displacement(1 / RATE), round(seconds * RATE), axis=1).sum(axis=2)


def motion_of(recording: Recording) -> tuple[MotionWindows, float]:
    """Every whole window, and the seconds that they cover. None spans a gap, a death or a teleport."""
    fine, seconds = RATE * _PHASES, 0.0
    windows = [np.empty((4, 0, WINDOW * RATE + 1))]
    for stretch in recording.stretches(_COMMON_RATE, WINDOW):
        places = np.arange((len(stretch) - 1) * fine // _COMMON_RATE + 1) * _COMMON_RATE / fine
        thinned = (stretch.x, stretch.y, stretch.z, stretch.yaw * (360 / TURN))
        columns = np.stack([np.interp(places, np.arange(len(stretch)), column) for column in thinned])
        windows.append(sliding_window_view(columns, WINDOW * fine + 1, axis=1)[:, :: round(HOP * fine), ::_PHASES])
        seconds += WINDOW + HOP * (windows[-1].shape[1] - 1)
    return MotionWindows(*np.concatenate(windows, axis=1)), seconds


def wrapped(degrees: Floats) -> Floats:
    return (degrees + 180) % 360 - 180
