"""Ways in which another recorder would write the same match. None of them should move a verdict."""

import attrs
import numpy as np

from judging.fights.match import LONGEST_GAP, Match

_OPTIONAL = dict.fromkeys(("team", "weapon", "weapon_kind", "shot", "pov", "warmup"))


def _each_track(change):
    return lambda match: Match(match.name, [attrs.evolve(track, **change(track)) for track in match.tracks])


def _resampled(rate, nearest):
    """Either takes the `nearest` frame, or interpolates."""

    def change(track):
        t = np.arange(np.floor(track.t[0] * rate), track.t[-1] * rate + 1) / rate
        rows = np.searchsorted((track.t[1:] + track.t[:-1]) / 2, t)
        whole = np.concatenate([[False], np.diff(track.t) < LONGEST_GAP, [False]])[np.searchsorted(track.t, t)]
        whole[0] |= not whole.any()
        t, rows = t[whole], rows[whole]
        own = {name: getattr(track, name) for name in ("position", "yaw", "pitch", "firing", "life", *_OPTIONAL)}
        own = {name: column[rows] for name, column in own.items() if column is not None}
        if not nearest:
            own["position"] = np.column_stack([np.interp(t, track.t, axis) for axis in track.position.T])
            own["yaw"] = np.interp(t, track.t, np.unwrap(track.yaw, period=360))
            own["pitch"] = np.interp(t, track.t, track.pitch)
        return own | {"t": t}

    return _each_track(change)


def _rounded(step):
    return _each_track(
        lambda track: {
            "position": track.position.round(),
            "yaw": (track.yaw / step).round() * step,
            "pitch": (track.pitch / step).round() * step,
        }
    )


CHANGES = {
    "in other units": _each_track(lambda track: {"position": track.position / 52.5}),
    "mirrored": _each_track(lambda track: {"position": track.position * (1, -1, 1), "yaw": -track.yaw}),
    "without optional columns": _each_track(lambda track: _OPTIONAL),
    "in whole degrees and units": _rounded(1),
    "in 256ths of a turn": _rounded(360 / 256),
    "10 Hz, nearest frames": _resampled(10, nearest=True),
    "10 Hz, interpolated": _resampled(10, nearest=False),
    "24 Hz, nearest frames": _resampled(24, nearest=True),
    "125 Hz, interpolated": _resampled(125, nearest=False),
}
