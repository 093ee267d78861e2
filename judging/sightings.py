"""What an observer saw of its targeted opponent, at both ends of each sample of a play log."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray


class Sighting(NamedTuple):
    """One look at an opponent, in whole numbers of the game's units. Angles are signed, with 65536 to the turn."""

    interval: int  # milliseconds since the sighting before, or 0 after a gap
    x: int  # the opponent's position less the observer's
    y: int
    z: int
    vx: int
    vy: int
    vz: int
    yaw: int
    pitch: int
    crouched: int
    firing: int  # 0, 1 for primary or 2 for alternate
    weapon: int  # its key, or 0 if unknown
    own_yaw: int
    own_firing: int


# A row for each Sighting. Each row with an interval ends one sample.
Sightings = NDArray[np.int16]


def as_sightings(rows: Sequence[Sequence[float]] | NDArray[np.float64]) -> Sightings:
    """Angles wrap around. Nothing else that a player can see is too large."""
    return np.array(rows, float).reshape(-1, len(Sighting._fields)).round().astype(np.int64).astype(np.int16)


def sample_count(sightings: Sightings) -> int:
    return int(np.count_nonzero(sightings[:, 0]))


def first(sightings: Sightings, samples: int) -> Sightings:
    """The sightings as they were when the log had this many samples."""
    ends = np.flatnonzero(sightings[:, 0])
    return sightings[: ends[samples - 1] + 1] if samples < len(ends) else sightings
