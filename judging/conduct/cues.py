"""Turns sightings into cues: what the opponent did in each sample, and which of a few ranges that falls in."""

from collections.abc import Callable
from functools import cached_property

import attrs
import numpy as np
from numpy.typing import NDArray

from judging.movement.motion import wrapped
from judging.neural_gas.gas import Floats
from judging.sightings import Sighting, Sightings

DEGREES = 360 / 65536
_STILL, _RUNNING = 30, 380
_FACING = 20  # degrees
_JUDGING_GUN = 5

# A row for each sample and a column for each range of each cue: whether the sample falls in it.
Marks = NDArray[np.bool_]


def when(condition: NDArray[np.bool_], values: Floats | NDArray[np.bool_]) -> Floats:
    """The values, or NaN where the condition fails."""
    return np.where(condition, values, np.nan)


class OpponentMotion:
    """How an opponent moved and aimed, as arrays with a value for each sighting, or NaN.

    Angles are in degrees. `error` is the angle between where it faces and where the observer is.
    """

    def __init__(self, sightings: Sightings) -> None:
        seen = dict(zip(Sighting._fields, sightings.T.astype(float), strict=True))
        self.follows = seen["interval"] > 0
        self.seconds = when(self.follows, seen["interval"] / 1000)
        self.yaw, self.pitch = seen["yaw"] * DEGREES, seen["pitch"] * DEGREES
        self.vz, self.crouched, self.weapon = seen["vz"], seen["crouched"], seen["weapon"]
        self.fires, self.alternate = (seen["firing"] > 0).astype(float), seen["firing"] == 2
        self.speed, self.airborne = np.hypot(seen["vx"], seen["vy"]), abs(self.vz) > 1
        self.still, self.runs = (self.speed < _STILL) & ~self.airborne, (self.speed > _RUNNING) & ~self.airborne
        self.heading = when(self.speed >= _STILL, np.degrees(np.arctan2(seen["vy"], seen["vx"])))
        self.slip = abs(wrapped(self.heading - self.yaw))
        self.bearing = np.degrees(np.arctan2(-seen["y"], -seen["x"]))
        self.course = abs(wrapped(self.heading - self.bearing))
        self.error = wrapped(self.yaw - self.bearing)
        self.pitch_error = self.pitch - np.degrees(np.arctan2(-seen["z"], np.hypot(seen["x"], seen["y"])))
        self.faces = abs(self.error) < _FACING
        self.tracks = self.faces & (abs(self.before(self.error)) < _FACING)
        self.turn = self.change(self.yaw) / self.seconds
        aimed_at = abs(wrapped(seen["own_yaw"] * DEGREES - self.bearing - 180)) < _FACING
        self.was_shot_at = self.before((aimed_at & (seen["own_firing"] > 0)).astype(float)) > 0

    def before(self, values: Floats) -> Floats:
        return when(self.follows, np.concatenate([values[:1], values[:-1]]))

    def change(self, degrees: Floats) -> Floats:
        return wrapped(degrees - self.before(degrees))

    @cached_property
    def facing_for(self) -> Floats:
        """Seconds since it was last seen facing elsewhere, or came into view."""
        clock = np.nancumsum(self.seconds)
        return clock - np.maximum.accumulate(np.where(self.tracks, 0, clock))


@attrs.frozen
class Cue:
    """One thing that the judge measures in each sample, with the ranges into which its values are sorted."""

    family: str
    name: str
    edges: tuple[float, ...]  # between its ranges
    read: Callable[[OpponentMotion], Floats]  # NaN where it does not apply


_RATES = (1, 8, 20, 45, 90, 180, 270)
_ERRORS = (0.5, 1.5, 3, 6, 12, 25, 60, 120)
_SLIPS = (3, 15, 35, 65, 115, 150)
_YES = (0.5,)

# Models are weights for these, so a change to one needs a new version of their format.
# fmt: off
CUES = (
    Cue("turning", "turn rate", _RATES, lambda m: abs(m.turn)),
    Cue("turning", "change of turn rate", _RATES, lambda m: abs(m.turn - m.before(m.turn))),
    Cue("turning", "turn after a flick", (-45, -8, 8, 45, 150),
        lambda m: when(abs(m.before(m.turn)) > 90, m.turn * np.sign(m.before(m.turn)))),
    Cue("turning", "pitch", (-12, -4, -0.7, 0.7, 4, 12), lambda m: when(~m.faces, m.pitch)),
    Cue("turning", "pitch rate", (1, 8, 16, 40), lambda m: abs(m.change(m.pitch)) / m.seconds),
    Cue("pauses", "ground speed", (_STILL, 150, 250, _RUNNING, 430), lambda m: when(~m.airborne, m.speed)),
    Cue("pauses", "moves on after standing", _YES, lambda m: when(m.before(m.speed) < _STILL, ~m.still)),
    Cue("pauses", "fires while standing", _YES, lambda m: when(m.still, m.fires)),
    Cue("pauses", "turn rate while standing", (1, 8, 45, 180), lambda m: when(m.still, abs(m.turn))),
    Cue("strafing", "facing against heading, firing", _SLIPS, lambda m: when(m.fires > 0, m.slip)),
    Cue("strafing", "facing against heading, not firing", _SLIPS, lambda m: when(m.fires == 0, m.slip)),
    Cue("strafing", "heading off the keys' eight", (2, 5, 10, 16),
        lambda m: when(m.runs & (m.slip > 22.5), abs((m.slip + 22.5) % 45 - 22.5))),
    Cue("strafing", "swerve", (2, 10, 30, 90, 200, 400), lambda m: abs(m.change(m.heading)) / m.seconds),
    Cue("strafing", "course while facing us", (15, 45, 75, 105, 140), lambda m: when(m.faces, m.course)),
    Cue("jumps", "upward speed", (-350, -150, -1.5, 1.5, 150, 280), lambda m: m.vz),
    Cue("jumps", "speed in the air", (150, _RUNNING, 470), lambda m: when(m.airborne, m.speed)),
    Cue("jumps", "crouches", _YES, lambda m: m.crouched),
    Cue("aim", "aim error, firing", _ERRORS, lambda m: when(m.fires > 0, abs(m.error))),
    Cue("aim", "aim error, not firing", _ERRORS, lambda m: when(m.fires == 0, abs(m.error))),
    Cue("aim", "pitch error", (-6, -3, -1.5, 0, 1.5, 4), lambda m: when(m.tracks, m.pitch_error)),
    Cue("aim", "aim wobble", (0.3, 1, 2.5, 5, 10), lambda m: when(m.tracks, abs(m.change(m.error)))),
    Cue("aim", "lead on our movement", (-8, -3, -1, 1, 3, 8),
        lambda m: when(m.tracks & (abs(m.change(m.bearing)) > 2), m.error * np.sign(m.change(m.bearing)))),
    Cue("aim", "lets go of the trigger", _YES, lambda m: when(m.before(m.fires) > 0, 1 - m.fires)),
    Cue("aim", "alternate fire", _YES, lambda m: when(m.fires > 0, m.alternate)),
    Cue("reaction", "share of the error left by a turn", (-0.1, -0.02, 0.02, 0.1, 0.4, 0.8, 1.2),
        lambda m: m.error / when(abs(m.before(m.error)) > _FACING, m.before(m.error))),
    Cue("reaction", "delay from facing us to firing", (0.1, 0.35, 0.7, 1.3),
        lambda m: when(m.faces & (m.fires > m.before(m.fires)), m.facing_for)),
    Cue("reaction", "opens fire while facing us", _YES, lambda m: when(m.tracks & (m.before(m.fires) == 0), m.fires)),
    Cue("reaction", "turn toward our fire", (-20, 20, 90, 200),
        lambda m: when(m.was_shot_at & (abs(m.before(m.error)) > _FACING), -m.turn * np.sign(m.before(m.error)))),
    Cue("reaction", "speed under our fire", (_STILL, _RUNNING, 470), lambda m: when(m.was_shot_at, m.speed)),
    Cue("weapon", "holds the judging gun", _YES, lambda m: (m.weapon == _JUDGING_GUN).astype(float)),
    Cue("weapon", "changes weapon", _YES, lambda m: (m.weapon != m.before(m.weapon)).astype(float)),
)
# fmt: on
FAMILIES = tuple(dict.fromkeys(cue.family for cue in CUES))
STARTS = np.cumsum([0, *(len(cue.edges) + 1 for cue in CUES)])  # of each cue's ranges, among all


def marks(sightings: Sightings) -> Marks:
    """Which range of each cue each sample falls in. A row depends on no later sighting."""
    motion = OpponentMotion(sightings)
    found = np.zeros((np.count_nonzero(motion.follows), STARTS[-1]), bool)
    for cue, start in zip(CUES, STARTS, strict=False):
        values = cue.read(motion)[motion.follows]
        rows = np.flatnonzero(~np.isnan(values))
        found[rows, start + np.searchsorted(cue.edges, values[rows])] = True
    return found
