"""How a player turned and aimed, and the cues in that which mean the same in any game.

They use whole degrees and treat left as right. They use no length, footwork, weapon or rhythm of firing.
"""

import attrs
import numpy as np

from judging.conduct.cues import DEGREES, Marks, when
from judging.fights.view import View
from judging.movement.motion import wrapped
from judging.movement.recording import Bools, Floats
from judging.sightings import Sighting, Sightings

MILLISECONDS = 1100  # of the game's clock, in a second as felt
_SHORTEST_STEP = 195  # game milliseconds
_UNEVEN = 1.4  # times the usual step
_FIGHT, _ACTIVE = 0.5, 1.5  # seconds on either side of a shot, and of any turn or shot
_ON_TARGET = 30  # degrees


@attrs.frozen(eq=False)
class Aim:
    """One player's facing at even steps, `rate` a second. Angles are in degrees.

    `bearing` and `elevation` say where its opponent lies, and are NaN if it has none. `follows` is false after a break,
    and `same_opponent` also after a change of opponent.
    """

    rate: float
    follows: Bools
    yaw: Floats
    pitch: Floats
    firing: Bools
    bearing: Floats
    elevation: Floats
    same_opponent: Bools

    @staticmethod
    def of_view(view: View) -> "Aim":
        follows = np.diff(view.stretch, prepend=-1) == 0
        bearing, elevation = view.of_target(view.bearings).T
        same = follows & (np.diff(view.target, prepend=-1) == 0)
        return Aim(view.rate, follows, view.yaw, view.pitch, view.firing, bearing, elevation, same)

    @staticmethod
    def of_sightings(sightings: Sightings) -> "Aim":
        """The opponent is the observer. A quick cycle's sightings are thinned to about the default one's."""
        rows, waits, waited = [], [], 0
        for row, interval in enumerate(sightings[:, 0].tolist()):
            waited += interval
            if not interval or waited >= _SHORTEST_STEP:
                rows.append(row)
                waits.append(waited if interval else 0)
                waited = 0
        seen = dict(zip(Sighting._fields, sightings[rows].T.astype(float), strict=True))
        steps = np.array(waits)
        usual = float(np.median(steps[steps > 0])) if steps.any() else _SHORTEST_STEP
        follows = (steps > 0) & (steps < _UNEVEN * usual)
        yaw, pitch = (seen["yaw"] * DEGREES).round(), (seen["pitch"] * DEGREES).round()
        bearing = np.degrees(np.arctan2(-seen["y"], -seen["x"]))
        elevation = np.degrees(np.arctan2(-seen["z"], np.hypot(seen["x"], seen["y"])))
        return Aim(MILLISECONDS / usual, follows, yaw, pitch, seen["firing"] > 0, bearing, elevation, follows)

    def before(self, values: Floats) -> Floats:
        return when(self.follows, np.roll(values, 1))

    def speed(self, degrees: Floats) -> Floats:
        return wrapped(degrees - self.before(degrees)) * self.rate

    def near(self, flags: Bools, seconds: float) -> Bools:
        reach = round(seconds * self.rate)
        running = np.cumsum(np.pad(flags, (reach + 1, reach)))
        return running[2 * reach + 1 :] > running[: len(flags)]


# The edges between each cue's ranges. Speeds are in degrees a second, and the rest are ratios or degrees.
# Models hold figures for these, so a change to one needs a new version of their format.
AIM_CUES: dict[str, tuple[float, ...]] = {
    "turn speed": (15, 35, 65, 125, 245),
    "turn speed in a fight": (15, 35, 65, 125, 245),
    "change of turn speed": (15, 35, 65, 125, 245),
    "turn after a slow turn": (-0.3, 0.15, 0.45, 0.8, 1.25, 2.1),
    "turn after a fast turn": (-0.15, 0.08, 0.3, 0.6, 0.88, 1.13, 1.6),
    "turn before a fast turn": (-0.15, 0.08, 0.3, 0.6, 0.88, 1.13, 1.6),
    "turn two steps after a fast turn": (-0.3, -0.08, 0.08, 0.3, 0.7, 1.3),
    "roughness of a turn": (0.06, 0.15, 0.3, 0.55),
    "turn from rest": (15, 35, 85, 205),
    "looks dead level outside fights": (0.5,),
    "pitch speed": (15, 35, 65, 125),
    "pitch speed in a fast turn": (5, 15, 35, 75, 155),
    "pitch speed in a slow turn": (5, 15, 35, 75),
    "pitch speed without turning": (5, 15, 35),
    "turn speed while pitching": (15, 35, 85, 205),
    "pitching after pitching": (-0.3, 0.15, 0.45, 0.8, 1.25),
    "error on a moving target": (1.5, 3, 6, 12),
    "turn against the target's": (-0.2, 0.2, 0.6, 0.85, 1.15, 1.6),
    "pitching against the target's": (-0.2, 0.2, 0.6, 1.3),
    "share of the error left": (-0.3, 0.15, 0.5, 0.85, 1.2),
    "share of the pitch error left": (0.15, 0.5, 0.85, 1.2),
}
# The cue to which each range belongs.
CUE_OF_RANGE = np.repeat(np.arange(len(AIM_CUES)), [len(edges) + 1 for edges in AIM_CUES.values()])


def aim_marks(aim: Aim) -> Marks:
    """A row for each step in which the player is not idle, and a column for each range of each cue."""
    turn, pitching = aim.speed(aim.yaw), aim.speed(aim.pitch)
    active = aim.follows & aim.near((abs(turn) > 0) | (abs(pitching) > 0) | aim.firing, _ACTIVE)
    values = _turning(aim, turn, pitching) | _aiming(aim, turn, pitching)
    columns = []
    for name, edges in AIM_CUES.items():
        kept = values[name][active]
        places = np.where(np.isnan(kept), -1, np.searchsorted(edges, kept))
        columns.append(places[:, None] == np.arange(len(edges) + 1))
    return np.hstack(columns)


def _turning(aim: Aim, turn: Floats, pitching: Floats) -> dict[str, Floats]:
    last, last_pitching, fights = aim.before(turn), aim.before(pitching), aim.near(aim.firing, _FIGHT)
    earlier, speed = aim.before(last), abs(turn)
    total = speed + abs(last) + abs(earlier)
    return {
        "turn speed": speed,
        "turn speed in a fight": when(fights, speed),
        "change of turn speed": abs(turn - last),
        "turn after a slow turn": turn / when((abs(last) > 35) & (abs(last) < 125), last),
        "turn after a fast turn": turn / when(abs(last) > 125, last),
        "turn before a fast turn": last / when(speed > 125, turn),
        "turn two steps after a fast turn": turn / when(abs(earlier) > 125, earlier),
        "roughness of a turn": abs(turn - 2 * last + earlier) / 2 / when(total > 155, total),
        "turn from rest": when(abs(last) + abs(earlier) < 15, speed),
        "looks dead level outside fights": when(~fights & ~np.isnan(aim.pitch), aim.pitch == 0),
        "pitch speed": abs(pitching),
        "pitch speed in a fast turn": when(speed > 105, abs(pitching)),
        "pitch speed in a slow turn": when((speed > 25) & (speed < 105), abs(pitching)),
        "pitch speed without turning": when(speed < 15, abs(pitching)),
        "turn speed while pitching": when(abs(pitching) > 25, speed),
        "pitching after pitching": pitching / when(abs(last_pitching) > 25, last_pitching),
    }


def _aiming(aim: Aim, turn: Floats, pitching: Floats) -> dict[str, Floats]:
    """Only what is hard counts: anybody keeps the crosshair on a target that hardly moves across the screen."""
    error, pitch_error = wrapped(aim.yaw - aim.bearing), aim.pitch - aim.elevation
    on_target = aim.near(aim.firing, _FIGHT) & (abs(error) < _ON_TARGET) & (abs(pitch_error) < _ON_TARGET)
    tracks = on_target & np.roll(on_target, 1) & aim.same_opponent
    across, upward = (when(tracks, aim.speed(angle)) for angle in (aim.bearing, aim.elevation))
    last_error, last_pitch_error = (when(tracks, aim.before(each)) for each in (error, pitch_error))
    return {
        "error on a moving target": when(abs(across) > 20, abs(error)),
        "turn against the target's": turn / when(abs(across) > 20, across),
        "pitching against the target's": pitching / when(abs(upward) > 15, upward),
        "share of the error left": error / when(abs(last_error) > 5, last_error),
        "share of the pitch error left": pitch_error / when(abs(last_pitch_error) > 4, last_pitch_error),
    }
