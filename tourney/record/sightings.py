"""Works out, from a round's poses and play logs, what each observer was shown, and packs that for a library.

The arena records poses on the very ticks of its batches, and the play log says who was in view on each.
"""

import base64
import zlib
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from judging.playlog import Sample
from judging.sightings import Sighting, Sightings, as_sightings, sample_count
from tourney.record.fact_reader import FactReader
from tourney.record.facts import Attempt
from tourney.tracks import POSE

_SAME_MOMENT = 0.002
# A granted cycle may put a batch between two poses, and the round's first pose comes after its first batch.
_NEAR_ENOUGH = 0.051


class RoundPoses:
    """Each player's poses in one round, in which the two ends of a play log's samples are looked up."""

    def __init__(self, file: FactReader, attempt: Attempt) -> None:
        poses = np.concatenate([np.empty(0, POSE), *file.track(attempt, "poses")])
        self._of = {player.name: poses[poses["player"] == seat] for seat, player in enumerate(file.players)}

    def sightings(self, observer: str, log: Sequence[Sample]) -> Sightings | None:
        """What the observer saw of the one opponent in `log`. None if a pose is missing."""
        return sightings_between(self._of[observer], self._of[log[0].opponent], log)


def sightings_between(own_poses: NDArray[Any], other_poses: NDArray[Any], log: Sequence[Sample]) -> Sightings | None:
    moments: list[tuple[float, float]] = []
    for sample in log:
        if not moments or abs(sample.t - sample.interval - moments[-1][0]) > _SAME_MOMENT:
            moments.append((sample.t - sample.interval, 0))
        moments.append((sample.t, 1000 * sample.interval))
    times, intervals = np.array(moments).T
    own, other = _at(own_poses, times), _at(other_poses, times)
    if own is None or other is None:
        return None
    pitch = other["pitch"].astype(np.uint16) // 256 * 257  # a batch has one byte of it
    columns = [intervals, *(other[axis] - own[axis] for axis in "xyz")]
    columns += [other[name] for name in ("vx", "vy", "vz", "yaw")]
    columns += [pitch, other["crouched"], other["firing"], other["weapon"], own["yaw"], own["firing"]]
    return as_sightings(np.column_stack(columns))


def _at(poses: NDArray[Any], times: NDArray[np.float64]) -> NDArray[Any] | None:
    if not len(poses):
        return None
    found = poses[np.searchsorted((poses["t"][:-1] + poses["t"][1:]) / 2, times)]
    return found if (abs(found["t"] - times) < _NEAR_ENOUGH).all() else None


def pack_sightings(sightings: Sightings) -> str:
    """Column by column, which compresses best."""
    return base64.b64encode(zlib.compress(sightings.T.astype("<i2").tobytes())).decode()


def unpack_sightings(text: str, samples: int, where: str) -> Sightings:
    columns, inflater = len(Sighting._fields), zlib.decompressobj()
    most_bytes = 2 * samples * columns * 2  # a sample has at most two sightings
    try:
        data = inflater.decompress(base64.b64decode(text, validate=True), most_bytes + 1)
        sightings = np.frombuffer(data, "<i2").reshape(columns, -1).T.astype(np.int16)
    except (ValueError, zlib.error) as error:
        raise ValueError(f"{where} cannot be unpacked") from error
    if not inflater.eof or sample_count(sightings) != samples or sightings[0, 0] or sightings[:, 0].min() < 0:
        raise ValueError(f"{where} are not those of {samples} samples")
    return sightings
