"""Where one player was, and which way it faced, through one game."""

import hashlib
from collections.abc import Iterator
from functools import cached_property
from itertools import pairwise

import attrs
import numpy as np
from numpy.typing import NDArray

from judging.votes import Kind

Floats = NDArray[np.float64]
Bools = NDArray[np.bool_]

TURN = 65536
RUN_SPEED = 440.0
LONGEST_STILLNESS = 10.0  # seconds. A person's character stays in the game while they are away from it.
LONGEST_GAP = 0.5  # seconds between rows. The dead have no rows, and stay dead for longer than this.
# A step beyond these is a teleport or a respawn. The slack is for recorders whose clocks jitter.
_FASTEST_ACROSS, _FASTEST_UPRIGHT, _SLACK = 1500.0, 2500.0, 200.0


def _floats(values: object) -> Floats:
    return np.asarray(values, np.float64)


@attrs.frozen(eq=False)
class Stretch:
    """Unbroken movement at even steps of time. `yaw` is unwrapped: it runs past 65536 and below 0."""

    t: Floats
    x: Floats
    y: Floats
    z: Floats
    yaw: Floats

    def __len__(self) -> int:
        return len(self.t)


@attrs.frozen(eq=False)
class Recording:
    """One player's path through one game, in rows of rising `t` at any rate.

    Units are game seconds, Unreal units, and 65536 to the turn. `velocity` has a row of vx, vy and vz for each `t`, if
    the recorder kept them. `alone` says whether the player had the map to itself, if that is known.
    """

    name: str
    map: str
    player: str
    kind: Kind
    t: Floats = attrs.field(converter=_floats, repr=False)
    x: Floats = attrs.field(converter=_floats, repr=False)
    y: Floats = attrs.field(converter=_floats, repr=False)
    z: Floats = attrs.field(converter=_floats, repr=False)
    yaw: Floats = attrs.field(converter=_floats, repr=False)
    velocity: Floats | None = attrs.field(default=None, repr=False)
    alone: bool | None = None

    @cached_property
    def fingerprint(self) -> bytes:
        """The same for copies of a recording under any name, and for its export."""
        ends = np.round([self.x[[0, -1]], self.y[[0, -1]]]).astype(np.int64)
        return hashlib.sha256(self.yaw.tobytes() + ends.tobytes()).digest()

    def repeats(self, other: "Recording") -> bool:
        """Whether one is a copy of the other, or mostly a part of it, as a shorter game from the same seed is."""
        if self.fingerprint == other.fingerprint:
            return True
        fewest = min(len(self._moments), len(other._moments))
        same_map = map_key(self.map) == map_key(other.map)
        return same_map and 2 * len(np.intersect1d(self._moments, other._moments, assume_unique=True)) > fewest

    @cached_property
    def _moments(self) -> NDArray[np.int64]:
        """A number for each row at which the player has moved, from its time, place and yaw."""
        rows = np.round([100 * self.t, self.x, self.y, self.yaw]).astype(np.int64)
        moved = np.diff(rows[1:]).any(axis=0)
        return np.unique((65537 ** np.arange(4, dtype=np.int64) @ rows)[1:][moved])

    def unbroken(self) -> Iterator[slice]:
        """The runs of rows between gaps, deaths and teleports."""
        return runs_between((np.diff(self.t) > LONGEST_GAP) | teleports(self.t, self.x, self.y, self.z), len(self.t))

    def stretches(self, rate: float, shortest: float = 0.0) -> list[Stretch]:
        """Each unbroken run of at least `shortest` seconds, interpolated to `rate` samples a second."""
        found = []
        for rows in self.unbroken():
            t = self.t[rows]
            if len(t) > 1 and t[-1] - t[0] >= shortest:
                even = t[0] + np.arange(int((t[-1] - t[0]) * rate + 1e-3) + 1) / rate
                columns = (self.x[rows], self.y[rows], self.z[rows], np.unwrap(self.yaw[rows], period=TURN))
                found.append(Stretch(even, *(np.interp(even, t, column) for column in columns)))
        return found


def teleports(t: Floats, x: Floats, y: Floats, z: Floats, run_speed: float = RUN_SPEED) -> Bools:
    """For each step between rows, whether it is too long for a player who runs at this speed."""
    dt, scale = np.diff(t), RUN_SPEED / run_speed
    across, upright = scale * np.hypot(np.diff(x), np.diff(y)), scale * np.abs(np.diff(z))
    return (across > _FASTEST_ACROSS * dt + _SLACK) | (upright > _FASTEST_UPRIGHT * dt + _SLACK)


def runs_between(breaks: Bools, rows: int) -> Iterator[slice]:
    """`breaks` has a flag for each step between rows."""
    edges = [0, *(np.flatnonzero(breaks) + 1).tolist(), rows]
    return (slice(start, end) for start, end in pairwise(edges) if end > start)


def long_stillness(t: Floats, pose: Floats) -> Bools:
    """The rows in long spells with neither a step nor a turn. `pose` has a row for each `t`."""
    changes = np.flatnonzero(np.diff(pose, axis=0).any(axis=1)) + 1
    starts, ends = np.append(0, changes), np.append(changes, len(t))
    return np.repeat(t[ends - 1] - t[starts] > LONGEST_STILLNESS, ends - starts)


def map_key(name: str) -> str:
    """What two spellings of one map's name share."""
    return name.casefold().removeprefix("dm-")
