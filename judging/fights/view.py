"""What one player did in a match and where its opponents were, at even steps, alike for every game and recorder."""

from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import Any

import attrs
import numpy as np
from numpy.typing import NDArray

from judging.fights.match import Match, Texts, Track
from judging.movement.motion import wrapped
from judging.movement.recording import Bools, Floats, runs_between
from judging.votes import Kind

RATE = 10  # steps a second: the lowest rate that a recording may have
_SHORTEST = 0.5  # seconds of unbroken play
_TARGET_SPAN = 1.0  # seconds, over which the target is the opponent nearest to the crosshair
_SAME_TIME = 1e-6


@attrs.frozen(eq=False, slots=False)
class View:
    """One player's play in one match, with an entry in each array for each step.

    It is a series of `stretches`, with no death, gap or teleport inside one. Never take a difference across two.
    Lengths are in seconds of running. `yaw` is unwrapped within a stretch. `offsets` has each opponent's position
    less the player's, by opponent, step and axis, and is NaN where that one is dead, unrecorded or a friend.
    """

    match: Match
    track: Track
    rate: float
    t: Floats = attrs.field(repr=False)
    stretch: NDArray[np.int64] = attrs.field(repr=False)  # the number of each step's stretch
    row: NDArray[np.int64] = attrs.field(repr=False)  # the nearest of the track's rows
    position: Floats = attrs.field(repr=False)
    yaw: Floats = attrs.field(repr=False)
    pitch: Floats = attrs.field(repr=False)
    opponents: tuple[str, ...]
    offsets: Floats = attrs.field(repr=False)

    @property
    def player(self) -> str:
        return self.track.player

    @property
    def kind(self) -> Kind | None:
        return self.track.kind

    @property
    def stretches(self) -> list[slice]:
        return list(runs_between(np.diff(self.stretch) != 0, len(self.t)))

    @cached_property
    def firing(self) -> Bools:
        """Whether the trigger was down at any time since the step before, so that no tap is lost."""
        return self._since_the_step_before(self.track.firing)

    @property
    def shot(self) -> Bools | None:
        return None if self.track.shot is None else self._since_the_step_before(self.track.shot)

    @property
    def weapon(self) -> Texts | None:
        return None if self.track.weapon is None else self.track.weapon[self.row]

    @property
    def weapon_kind(self) -> NDArray[np.int8]:
        kinds = self.track.weapon_kind
        return np.zeros(len(self.t), np.int8) if kinds is None else kinds[self.row]

    @cached_property
    def bearings(self) -> Floats:
        """The yaw and the pitch at which each opponent lies, by opponent, step and angle."""
        x, y, z = np.moveaxis(self.offsets, -1, 0)
        return np.degrees(np.stack([np.arctan2(y, x), np.arctan2(z, np.hypot(x, y))], axis=-1))

    @cached_property
    def errors(self) -> Floats:
        """The view's yaw and pitch less each of `bearings`."""
        return wrapped(np.column_stack([self.yaw, self.pitch]) - self.bearings)

    @cached_property
    def misses(self) -> Floats:
        """How many degrees each opponent is from the crosshair, by opponent and step."""
        return np.hypot(self.errors[..., 0] * np.cos(np.radians(self.pitch)), self.errors[..., 1])

    @cached_property
    def target(self) -> NDArray[np.int64]:
        """The index of the opponent that stays nearest to the crosshair around each step, or -1 if there is none.

        Walls are unknown, so it may be out of sight.
        """
        if not self.opponents:
            return np.full(len(self.t), -1)
        steps, half = np.arange(len(self.t)), round(_TARGET_SPAN * self.rate / 2)
        first = np.maximum(steps - half, np.searchsorted(self.stretch, self.stretch))
        end = np.minimum(steps + half + 1, np.searchsorted(self.stretch, self.stretch, "right"))
        there = ~np.isnan(self.misses)
        sums, counts = (np.pad(each.cumsum(axis=1), ((0, 0), (1, 0))) for each in (np.nan_to_num(self.misses), there))
        mean = (sums[:, end] - sums[:, first]) / np.maximum(counts[:, end] - counts[:, first], 1)
        return np.where(there.any(axis=0), np.where(there, mean, np.inf).argmin(axis=0), -1)

    def of_target(self, by_opponent: Floats) -> Floats:
        """The target's part of `offsets`, `bearings`, `errors` or `misses`. It is NaN where there is no target."""
        nobody = np.full((1, *by_opponent.shape[1:]), np.nan)
        return np.concatenate([by_opponent, nobody])[self.target, np.arange(len(self.t))]

    def _since_the_step_before(self, flags: Bools) -> Bools:
        running, first = np.append(0, flags.cumsum()), np.diff(self.stretch, prepend=-1) != 0
        since = np.where(first, self.row, np.minimum(np.roll(self.row, 1) + 1, self.row))
        return running[self.row + 1] > running[since]


def views(matches: Iterable[Match], rate: float = RATE, whole_degrees: bool = True) -> Iterator[View]:
    """One for each player in each match, unless it has no unbroken play."""
    found = (view_of(match, track, rate, whole_degrees) for match in matches for track in match.tracks)
    return (view for view in found if view)


def view_of(match: Match, track: Track, rate: float = RATE, whole_degrees: bool = True) -> View | None:
    """Some recorders keep only whole degrees, so players can be compared only with `whole_degrees`."""
    from scipy.interpolate import PchipInterpolator

    runs = [rows for rows in track.unbroken(match.run_speed) if np.ptp(track.t[rows]) >= _SHORTEST]
    if not runs:
        return None
    times = [track.t[rows.start] + np.arange(int(np.ptp(track.t[rows]) * rate + 1e-3) + 1) / rate for rows in runs]
    stretch = np.repeat(np.arange(len(runs)), list(map(len, times)))
    t = np.minimum(np.concatenate(times), track.t[[rows.stop - 1 for rows in runs]][stretch])
    # Rounded before, so that fine and coarse recorders start alike, and after, so that all rates end alike.
    rounded = np.round if whole_degrees else np.asarray
    angles = np.stack([np.unwrap(rounded(track.yaw), period=360), rounded(track.pitch)])
    # Straight lines between rows would smooth a slow recorder's aim, by enough for a classifier to notice.
    yaw, pitch = rounded(PchipInterpolator(track.t, angles, axis=1)(t))
    row, position = _nearest(track.t, t), _places(track, t) / match.run_speed
    team = np.zeros(len(t)) if track.team is None else track.team[row]
    others = {other.player: _as_opponent(match, other, t, team) for other in match.tracks if other is not track}
    others = {name: places for name, places in others.items() if not np.isnan(places).all()}
    offsets = np.array(list(others.values())).reshape(len(others), len(t), 3) - position
    return View(match, track, rate, t, stretch, row, position, yaw, pitch, tuple(others), offsets)


def _nearest(times: Floats, t: Floats) -> NDArray[Any]:
    return np.searchsorted((times[1:] + times[:-1]) / 2, t)


def _places(track: Track, t: Floats) -> Floats:
    return np.column_stack([np.interp(t, track.t, axis) for axis in track.position.T])


def _as_opponent(match: Match, other: Track, t: Floats, team: NDArray[Any]) -> Floats:
    """Its places, with NaN for at least a step at each of its breaks."""
    breaks = np.concatenate([[True], other.breaks(match.run_speed), [True]])
    row = _nearest(other.t, t)
    there = ~breaks[np.searchsorted(other.t, t)] | (abs(other.t[row] - t) < _SAME_TIME)
    there[1:] &= ~there[:-1] | (np.diff(breaks.cumsum()[row]) == 0)
    if other.team is not None:
        there &= (team == 0) | (other.team[row] != team)
    return np.where(there[:, None], _places(other, t) / match.run_speed, np.nan)
