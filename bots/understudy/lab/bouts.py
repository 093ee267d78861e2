"""Works out, with hindsight, whom a recorded player was fighting at each step, and where else it looked."""

import attrs
import numpy as np
from numpy.typing import NDArray
from scipy.ndimage import uniform_filter1d

from judging.fights.view import View
from judging.movement.recording import Bools, Floats, runs_between
from tourney.gamedata.physics import EYE_BELOW_TOP, GAME_SECONDS_PER_SECOND, HALF_HEIGHT, RUN_SPEED

from ...imitation.features import STROKE, Look

RATE = GAME_SECONDS_PER_SECOND / STROKE  # steps in a second as felt
UNITS = RUN_SPEED * GAME_SECONDS_PER_SECOND  # in a second of running
_SHOT_AT_WITHIN, _FARTHEST = 25.0, 3500.0  # degrees, and units
# In seconds. A bout begins a varying time before its first shot, or the network would learn to fire by the clock.
_BEFORE, _AFTER, _LONGEST_LULL, _EXPECTED_FOR = (0.4, 1.0), 0.5, 2.0, 1.0
_WAY_AHEAD, _LOOSENESS_SPAN = 1.0, 2.5


@attrs.frozen(eq=False)
class Bouts:
    """A view in the arena's units, with the target of each step. That is an opponent, or the way ahead."""

    view: View
    look: NDArray[np.intp]
    opponent: NDArray[np.intp]  # -1 where the look is TRAVEL
    place: Floats
    velocity: Floats
    opponent_places: Floats  # by opponent and step
    way: Floats
    misses: Floats  # the mean log of the degrees by which the aim is off, around each step of a fight

    @staticmethod
    def of(view: View, rng: np.random.Generator) -> "Bouts":
        place = view.position * UNITS
        look, opponent = np.full(len(place), int(Look.TRAVEL)), np.full(len(place), -1)
        velocity, way, misses = np.zeros_like(place), place.copy(), np.zeros(len(place))
        offsets = view.offsets * UNITS
        near = np.linalg.norm(view.of_target(offsets), axis=1) < _FARTHEST
        shot_at = np.where(view.firing & near & (view.of_target(view.misses) < _SHOT_AT_WITHIN), view.target, -1)
        for rows in view.stretches:
            velocity[rows] = np.gradient(place[rows], STROKE, axis=0)
            way[rows] = place[np.minimum(np.arange(rows.start, rows.stop) + steps(_WAY_AHEAD), rows.stop - 1)]
            _mark(shot_at[rows], ~np.isnan(offsets[:, rows, 0]), look[rows], opponent[rows], rng)
        bouts = Bouts(view, look, opponent, place, velocity, offsets + place, way, misses)
        for rows in bouts.fights():
            misses[rows] = uniform_filter1d(
                _log_misses(view, offsets, opponent[rows.start], rows), steps(_LOOSENESS_SPAN)
            )
        return bouts

    def fights(self) -> list[slice]:
        changes = np.count_nonzero(np.diff([self.look, self.opponent, self.view.stretch]), axis=0) > 0
        return [rows for rows in runs_between(changes, len(self.look)) if self.look[rows.start] == Look.FIGHT]


def steps(seconds: float) -> int:
    return round(seconds / STROKE)


def _mark(
    shot_at: NDArray[np.intp], there: Bools, look: NDArray[np.intp], opponent: NDArray[np.intp],
    rng: np.random.Generator,
) -> None:  # fmt: skip
    """Fills in `look` and `opponent` for one stretch. A later bout takes over from an earlier."""
    shots = np.flatnonzero(shot_at >= 0)
    ends = (np.diff(shots) > steps(_LONGEST_LULL)) | (np.diff(shot_at[shots]) != 0)
    bouts = [
        (shot_at[each[0]], each[0] - steps(rng.uniform(*_BEFORE)), each[-1] + steps(_AFTER))
        for each in np.split(shots, np.flatnonzero(ends) + 1)
        if len(each)
    ]
    for why, margin in (Look.EXPECT, steps(_EXPECTED_FOR)), (Look.FIGHT, 0):
        for other, first, last in bouts:
            rows = np.arange(max(first - margin, 0), min(last + margin, len(look)))
            rows = rows[there[other, rows]]
            look[rows], opponent[rows] = why, other


def _log_misses(view: View, offsets: Floats, other: int, rows: slice) -> Floats:
    """A near target is missed by more degrees, so misses are scaled to one distance."""
    x, y, z = offsets[other, rows].T
    flat = np.hypot(x, y)
    low = view.pitch[rows] - np.degrees(np.arctan2(z - HALF_HEIGHT + EYE_BELOW_TOP, flat))
    return np.log(1 + np.hypot(view.errors[other, rows, 0], low) * np.sqrt(flat / 700))
