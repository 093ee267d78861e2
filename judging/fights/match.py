"""Every player's rows in one match, as recorded, in seconds as felt and degrees."""

import hashlib
from collections.abc import Iterable
from enum import IntEnum
from functools import cached_property

import attrs
import numpy as np
from numpy.typing import NDArray

from judging.movement.recording import Bools, Floats, long_stillness, runs_between, teleports
from judging.votes import Kind

Texts = NDArray[np.object_]

LONGEST_GAP = 0.25  # seconds between rows: at the lowest rate, one lost row
_SPEED_SPAN = 0.2  # seconds, over which a recorder's jitter and rounding matter little
_MOVING = 0.25  # of a fast speed


class WeaponKind(IntEnum):
    """How a weapon is aimed: held on the target, snapped to it for one shot, or pointed ahead of it."""

    OTHER = 0
    TRACK = 1
    FLICK = 2
    LEAD = 3


@attrs.frozen(eq=False)
class Track:
    """One player's rows while alive, by rising `t`. A column that was not recorded is None.

    z is up. Yaw 0 is +x and 90 is +y, and pitch is positive up. `life` rises at each death that the recorder marked.
    `team` is 0 if all are opponents. `pov` marks the rows of the player on whose machine the match was recorded.
    """

    player: str
    kind: Kind | None
    t: Floats = attrs.field(repr=False)
    position: Floats = attrs.field(repr=False)  # a row of x, y and z for each t, in the game's own unit
    yaw: Floats = attrs.field(repr=False)
    pitch: Floats = attrs.field(repr=False)
    firing: Bools = attrs.field(repr=False)
    life: NDArray[np.int64] | None = attrs.field(default=None, repr=False)
    team: NDArray[np.int64] | None = attrs.field(default=None, repr=False)
    weapon: Texts | None = attrs.field(default=None, repr=False)
    weapon_kind: NDArray[np.int8] | None = attrs.field(default=None, repr=False)
    shot: Bools | None = attrs.field(default=None, repr=False)
    pov: Bools | None = attrs.field(default=None, repr=False)
    warmup: Bools | None = attrs.field(default=None, repr=False)

    def breaks(self, run_speed: float) -> Bools:
        """For each step between rows, whether it spans a death, a gap or a teleport."""
        x, y, z = self.position.T
        found = (np.diff(self.t) > LONGEST_GAP) | teleports(self.t, x, y, z, run_speed)
        return found if self.life is None else found | (np.diff(self.life) != 0)

    def unbroken(self, run_speed: float) -> list[slice]:
        """The runs of rows between deaths, gaps and teleports, without those in which the player seems to be away."""
        away = long_stillness(self.t, np.column_stack([self.position, self.yaw, self.pitch, self.firing]))
        runs = runs_between(self.breaks(run_speed) | np.diff(away), len(self.t))
        return [rows for rows in runs if not away[rows.start]]

    def speeds(self) -> Floats:
        """Over the ground, for all spans that have no gap."""
        later = np.minimum(np.searchsorted(self.t, self.t + _SPEED_SPAN - 1e-6), len(self.t) - 1)
        seconds, steps = self.t[later] - self.t, self.position[later] - self.position
        whole = (seconds > _SPEED_SPAN / 2) & (seconds < 2 * _SPEED_SPAN)
        return np.hypot(steps[whole, 0], steps[whole, 1]) / seconds[whole]


def _tracks(tracks: Iterable[Track]) -> tuple[Track, ...]:
    return tuple(tracks)


@attrs.frozen(eq=False, slots=False)
class Match:
    """One game or round: a `Track` for each player, on one clock."""

    name: str
    tracks: tuple[Track, ...] = attrs.field(converter=_tracks)
    never_alive: tuple[str, ...] = ()  # players who have rows, but no track

    @cached_property
    def run_speed(self) -> float:
        """The median speed of those who move. Lengths are divided by it, so that no game's unit matters."""
        speeds = np.concatenate([np.empty(0), *(track.speeds() for track in self.tracks)])
        if not len(speeds := speeds[speeds > 0]):
            return 1.0
        return float(np.median(speeds[speeds > _MOVING * np.percentile(speeds, 90)]))

    @cached_property
    def fingerprint(self) -> bytes:
        """The same for copies of a match under any names, and for its export."""
        return hashlib.sha256(b"".join(sorted(track.yaw.tobytes() for track in self.tracks))).digest()
