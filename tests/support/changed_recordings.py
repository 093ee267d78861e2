"""Ways in which another recorder would write the same match. None of them should move a verdict."""

import attrs
import numpy as np

from judging.fights.match import Match
from tests.support.fights.recorders import at_rate, in_rows, in_unit, mirrored, truncated

_OPTIONAL = dict.fromkeys(("team", "weapon", "weapon_kind", "shot", "pov", "warmup"))


def _each_track(change, *arguments):
    return lambda match: Match(match.name, [change(track, *arguments) for track in match.tracks])


def _thinned(track, rate):
    """Keeps the first frame of each tick, stamped with the tick's time, so that its clock jitters."""
    ticks, rows = np.unique(np.floor(track.t * rate + 1e-6), return_index=True)
    return attrs.evolve(in_rows(track, rows), t=ticks / rate)


def _in_bytes(track):
    step = 360 / 256
    return attrs.evolve(track, yaw=(track.yaw / step).round() * step, pitch=(track.pitch / step).round() * step)


def _shots_alone(track):
    return track if track.shot is None else attrs.evolve(track, firing=track.shot)


CHANGES = {
    "in other units": _each_track(in_unit, 1 / 52.5),
    "mirrored": _each_track(mirrored),
    "without optional columns": _each_track(lambda track: attrs.evolve(track, **_OPTIONAL)),
    "firing marked only at shots": _each_track(_shots_alone),
    "cut to whole degrees": _each_track(truncated),
    "rounded to 256ths of a turn": _each_track(_in_bytes),
    "thinned to 10 Hz": _each_track(_thinned, 10),
    "interpolated to 10 Hz": _each_track(at_rate, 10),
    "interpolated to 125 Hz": _each_track(at_rate, 125),
}
