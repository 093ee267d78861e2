"""Counts how people moved their feet in fights. Only steps on the ground count, so hopping is not learned."""

from collections.abc import Iterable

import numpy as np

from judging.fights.match import WeaponKind
from judging.movement.recording import Floats, runs_between
from tourney.gamedata.physics import RUN_SPEED

from ...imitation.strafing import BEAT, BEATS, RANGES, SLANTS, Rhythm
from .bouts import Bouts, steps

_STANDING, _LEVEL, _FASTEST = 0.25 * RUN_SPEED, 0.15 * RUN_SPEED, 1.2 * RUN_SPEED
_STAND, _AIRBORNE = 0, 2  # beside the sides, -1 and 1


def fit_rhythm(people: Iterable[tuple[Bouts, float]]) -> Rhythm:
    """Each player's play comes with its weight. Every count starts at 1, so that no share is 0."""
    reached, ended = np.full((2, BEATS), 5.0), np.ones((2, BEATS))
    next_sides, slants = np.ones((1, 2)), np.ones((len(RANGES) + 1, len(SLANTS)))
    for bouts, weight in people:
        usual = _usual_distances(bouts)
        for fight in bouts.fights():
            rows = np.arange(fight.start, fight.stop, steps(BEAT))
            sides, slant, distance = _beats(bouts, rows)
            runs = list(runs_between(np.diff(sides) != 0, len(rows)))
            bands = np.searchsorted(RANGES, distance / usual[bouts.view.weapon_kind[rows]])
            running = abs(sides) == 1
            np.add.at(slants, (bands[running], abs(slant[running, None] - SLANTS).argmin(axis=1)), weight)
            # The first run began before the fight, and one that ends in the air or with the fight was cut short.
            for before, run, after in zip(runs, runs[1:], [*runs[2:], None], strict=False):
                side, ages = sides[run.start], np.minimum(np.arange(run.stop - run.start), BEATS - 1)
                if _AIRBORNE in (side, sides[before.start]):
                    continue
                is_whole = after is not None and sides[after.start] != _AIRBORNE
                np.add.at(reached[int(side == _STAND)], ages if is_whole else ages[:-1], weight)
                ended[int(side == _STAND), ages[-1]] += weight * is_whole
                if sides[before.start] != _STAND:
                    next_sides[0, int(side == _STAND)] += weight
    shares = ended / reached, next_sides / next_sides.sum(), slants / slants.sum(axis=1, keepdims=True)
    return Rhythm(*(np.maximum(each, 0.001) for each in shares))


def _beats(bouts: Bouts, rows: np.ndarray) -> tuple[np.ndarray, Floats, Floats]:
    """At each of these rows: the side to which the player runs, the slant toward the opponent, and the distance."""
    (x, y, _), (vx, vy, vz) = (
        (bouts.opponent_places[bouts.opponent[rows], rows] - bouts.place[rows]).T,
        bouts.velocity[rows].T,
    )
    distance, speed = np.hypot(x, y), np.hypot(vx, vy)
    across, closing = vy * x - vx * y, vx * x + vy * y
    slow = speed < _STANDING
    # A turn to the other side passes through a low speed, and is no stand.
    stands = slow & (np.append(slow[1:], False) | np.append(False, slow[:-1]))
    sides = np.where(
        (abs(vz) > _LEVEL) | (speed > _FASTEST), _AIRBORNE, np.where(stands, _STAND, np.where(across > 0, 1, -1))
    )
    return sides, np.degrees(np.arctan2(closing, abs(across))), distance


def _usual_distances(bouts: Bouts) -> Floats:
    """By kind of weapon, the median distance at which this player fought."""
    rows = np.flatnonzero(bouts.opponent >= 0)
    distances, kinds = _beats(bouts, rows)[2], bouts.view.weapon_kind[rows]
    return np.array([max(1.0, np.median(distances[kinds == kind])) if kind in kinds else 1.0 for kind in WeaponKind])
