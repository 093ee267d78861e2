"""What other recorders would have made of a track."""

import attrs
import numpy as np
from scipy.interpolate import CubicSpline


def in_rows(track, rows):
    columns = {name: value for name, value in attrs.asdict(track, recurse=False).items() if np.ndim(value)}
    return attrs.evolve(track, **{name: column[rows] for name, column in columns.items()})


def at_rate(track, rate):
    """Frames at another rate, on the match's clock. Places and angles are interpolated."""
    t = np.arange(np.ceil(track.t[0] * rate), track.t[-1] * rate) / rate
    after = np.minimum(np.searchsorted(track.t, t), len(track.t) - 1)
    before = np.maximum(after - 1, 0)
    steps = track.position[after] - track.position[before]
    unbroken = (track.t[after] - track.t[before] < 0.11) & (np.linalg.norm(steps, axis=1) < 100)
    if not unbroken.any():
        return in_rows(track, [0])
    t, kept = t[unbroken], in_rows(track, after[unbroken])
    position = np.column_stack([np.interp(t, track.t, axis) for axis in track.position.T])
    yaw, pitch = (CubicSpline(track.t, angle)(t) for angle in (np.unwrap(track.yaw, period=360), track.pitch))
    return attrs.evolve(kept, t=t, position=position, yaw=yaw, pitch=pitch)


def truncated(track):
    """As a Quake server sends other players' angles."""
    return attrs.evolve(track, yaw=np.trunc(track.yaw), pitch=np.trunc(track.pitch))


def in_unit(track, times):
    return attrs.evolve(track, position=track.position * times)


def mirrored(track):
    return attrs.evolve(track, position=track.position * (1, -1, 1), yaw=-track.yaw)
