"""Finds a fight recording's wrong units or axes, which would silently skew every result."""

import numpy as np

from judging.fights.match import Match
from judging.fights.view import RATE
from judging.movement.motion import wrapped
from judging.movement.recording import Floats

_SPARSEST = 1.15 / RATE  # seconds between rows as a rule, with some jitter
_STEEPEST = 91.0  # degrees
_MANY = 200  # rows, distinct angles or moments of firing, below which a check could be misled by chance
_MOST_MOMENTS = 300  # of each player
_CLEARLY = 2.0  # times as many moments on target as the stated axes give
_ON_TARGET, _SLOPING = 20.0, 10.0  # degrees


def unit_fault(match: Match) -> str | None:
    """What is wrong, if anything."""
    lives = (np.zeros(len(track.t)) if track.life is None else track.life for track in match.tracks)
    steps = np.concatenate(
        [np.diff(each.t)[np.diff(life) == 0] for each, life in zip(match.tracks, lives, strict=True)]
    )
    yaw, pitch = (np.concatenate([getattr(track, name) for track in match.tracks]) for name in ("yaw", "pitch"))
    if len(steps) and (usual := np.median(steps)) > _SPARSEST:
        return f"a player's rows are {usual:g} apart in t. It must be in seconds, with {RATE} rows a second or more"
    if np.mean(abs(pitch) > _STEEPEST) > 0.01:
        return f"pitch reaches {pitch[abs(pitch).argmax()]:g}. It must be in degrees, from -90 (down) to 90 (up)"
    if abs(yaw).max() <= 2 * np.pi + 0.01 and np.ptp(yaw) > np.pi and len(np.unique(yaw)) > _MANY:
        return "yaw seems to be in radians. Yaw and pitch must be in degrees"
    if len(yaw) > _MANY and np.mean(abs(np.diff(yaw)) > 400) > 0.02:  # more than a step round the back
        return f"yaw reaches {yaw[abs(yaw).argmax()]:g}. It must be in degrees"
    return _axis_fault(_moments(match))


def _moments(match: Match) -> Floats:
    """For some moments of firing, a row of yaw and pitch, and of the bearing and elevation of the nearest player."""
    found = [np.empty((0, 4))]
    for track in match.tracks:
        rows = np.flatnonzero(track.firing)
        rows = rows[:: len(rows) // _MOST_MOMENTS + 1]
        nearest = np.full((len(rows), 3), np.inf)
        for other in (other for other in match.tracks if other is not track):
            theirs = np.minimum(np.searchsorted(other.t, track.t[rows]), len(other.t) - 1)
            offsets, there = other.position[theirs] - track.position[rows], abs(other.t[theirs] - track.t[rows]) < 0.1
            if track.team is not None and other.team is not None:
                there &= (track.team[rows] == 0) | (track.team[rows] != other.team[theirs])
            nearer = there & (np.linalg.norm(offsets, axis=1) < np.linalg.norm(nearest, axis=1))
            nearest[nearer] = offsets[nearer]
        x, y, z = nearest.T
        angles = track.yaw[rows], track.pitch[rows], *np.degrees([np.arctan2(y, x), np.arctan2(z, np.hypot(x, y))])
        found.append(np.column_stack(angles)[np.isfinite(x)])
    return np.concatenate(found)


def _axis_fault(moments: Floats) -> str | None:
    """Players fire at one another, so the right axes put far more of their shots on target than any others."""
    if len(moments) < _MANY:
        return None
    yaw, pitch, bearing, elevation = moments.T
    on_target = {
        (sign, turn): abs(wrapped(sign * yaw + turn - bearing)) < _ON_TARGET
        for sign in (1, -1)
        for turn in (0, 90, 180, -90)
    }
    sign, turn = max(on_target, key=lambda way: on_target[way].sum())
    if on_target[sign, turn].mean() > max(_CLEARLY * on_target[1, 0].mean(), 0.4):
        right = ("yaw" if sign > 0 else "-yaw") + (f" {'+' if turn > 0 else '-'} {abs(turn)}" if turn else "")
        return f"players fire at one another only if yaw is replaced by {right}. Yaw 0 must be +x, and 90 must be +y"
    sloping = on_target[1, 0] & (abs(elevation) > _SLOPING) & (abs(pitch) > _SLOPING / 2)
    if sloping.sum() >= _MANY / 2 and np.mean(pitch[sloping] * elevation[sloping] < 0) > 0.8:
        return "players look down at those above them. Pitch must be positive up, and z must be up"
    return None
