"""The same play as other games and recorders would show it, so that a judge learns neither a game nor a recorder."""

import attrs
import numpy as np

from judging.conduct.aim import MILLISECONDS, Aim
from judging.conduct.cues import DEGREES
from judging.conduct.people_model import RECORDED, Vantage
from judging.fights.match import LONGEST_GAP, Match, Track
from judging.fights.view import View, view_of
from judging.movement.recording import Floats
from judging.sightings import Sighting, Sightings, as_sightings

_RUN = 440  # Unreal units in a game second
_IN_VIEW = 5.0  # seconds of running


@attrs.frozen
class Variation:
    """One way to change a match. The defaults change nothing."""

    pace: float = 1.0  # of the whole game
    steepness: float = 1.0  # of the map, and of all looking up and down
    smoothing: float = 0.0  # seconds, over which the recorder averages the view
    jitter: float = 0.0  # up to this many seconds late, the view reaches the recorder
    lag: float = 0.0  # seconds by which views trail positions, as over a network

    def of(self, match: Match) -> Match:
        return match if self == Variation() else Match(match.name, map(self._of_track, match.tracks))

    def _of_track(self, track: Track) -> Track:
        moments = track.t - self.lag - self.jitter * np.random.default_rng(len(track.t)).random(len(track.t))
        runs = np.cumsum(np.diff(track.t, prepend=-np.inf) > LONGEST_GAP)
        first, last = track.t[np.searchsorted(runs, runs)], track.t[np.searchsorted(runs, runs, "right") - 1]

        def blurred(angles: Floats) -> Floats:
            spans = np.linspace(-0.5, 0.5, 5) * self.smoothing
            return np.mean([np.interp(np.clip(moments + each, first, last), track.t, angles) for each in spans], axis=0)

        pitch = np.degrees(np.arctan(self.steepness * np.tan(np.radians(blurred(track.pitch).clip(-89.9, 89.9)))))
        yaw, position = blurred(np.unwrap(track.yaw, period=360)), track.position * (1, 1, self.steepness)
        return attrs.evolve(track, position=position, yaw=yaw, pitch=pitch)

    def aim(self, match: Match, track: Track, vantage: Vantage) -> Aim | None:
        """Of a track in a match that `of` gave. None if it has no unbroken play."""
        if (view := view_of(match, track, vantage.rate / self.pace)) is None:
            return None
        view = attrs.evolve(view, rate=vantage.rate)
        return Aim.of_view(view) if vantage is RECORDED else Aim.of_sightings(sightings_of(view))


VARIATIONS = (
    Variation(),
    Variation(pace=0.55, steepness=0.45, smoothing=0.05),
    Variation(pace=1.2, lag=-0.05),
    Variation(pace=0.8, steepness=0.7, smoothing=0.12, lag=0.04),
    Variation(steepness=0.35, smoothing=0.08, lag=-0.08),
    Variation(pace=0.85, steepness=1.3, jitter=0.05, lag=0.05),
)


def sightings_of(view: View) -> Sightings:
    """What the nearest opponent would be sent of this player, if there were no walls. Each step is one sighting."""
    distances = np.nan_to_num(np.linalg.norm(view.offsets, axis=-1), nan=np.inf)
    if not len(steps := np.flatnonzero((distances < _IN_VIEW).any(axis=0))):
        return as_sightings([])
    nearest = distances[:, steps].argmin(axis=0)
    changes = np.diff([steps, view.stretch[steps], nearest], prepend=-2)
    x, y, z = -_RUN * view.offsets[nearest, steps].T
    pitch = (view.pitch[steps] / DEGREES).astype(np.int64).astype(np.uint16) // 256 * 257  # a batch has one byte of it
    intervals = MILLISECONDS / view.rate * (changes.T == (1, 0, 0)).all(axis=1)
    columns = {"interval": intervals, "x": x, "y": y, "z": z, "pitch": pitch}
    columns |= {"yaw": view.yaw[steps] / DEGREES, "firing": view.track.firing[view.row[steps]]}
    return as_sightings(np.column_stack([columns.get(name, 0 * steps) for name in Sighting._fields]))
