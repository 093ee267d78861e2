"""Trace files: one person's movement on one map, as `<map>.<person>.<n>.csv`, gzipped or not."""

import re
from contextlib import suppress
from pathlib import Path

import numpy as np

from judging.movement.recording import LONGEST_GAP, Recording
from judging.votes import Kind
from tourney.errors import InputError
from tourney.files.csv_tables import read_columns
from tourney.record.round_tracks import is_csv

POSE_COLUMNS = ("t", "x", "y", "z", "yaw")
VELOCITY_COLUMNS = ("vx", "vy", "vz")

_SUFFIX = re.compile(r"\.csv(\.gz)?$", re.IGNORECASE)
_NAME = re.compile(r"(?P<map>.+)\.(?P<person>[^.]+)\.\d[^.]*")
_SPARSEST = 0.6 * LONGEST_GAP  # seconds between rows, as a rule: 4 a second, and some jitter
_DEGREES = 360
_SLOWEST, _MANY_STEPS = 60.0, 100  # a third of a walk
_DISTINCT_BEARINGS = 20  # a player who hardly turns may have small yaws in any unit


def read_trace(path: Path) -> Recording:
    name = _SUFFIX.sub("", path.name)
    if not (is_csv(path) and (parts := _NAME.fullmatch(name))):
        raise InputError(
            f"{path} is neither a tournament file nor named as a trace is, "
            "<map>.<person>.<n>.csv or .csv.gz, such as DM-Curse4.ann.1.csv"
        )
    table = read_columns(path, POSE_COLUMNS, VELOCITY_COLUMNS)
    t, x, y, z, yaw = map(table.numbers, POSE_COLUMNS)
    steps = np.diff(t)
    for row in np.flatnonzero(steps < 0)[:1] + 1:
        raise table.fault(row, f"t goes back from {t[row - 1]:g} to {t[row]:g}: keep one game to a file, sorted by t")
    if not steps.any():
        raise InputError(f"{path} has no movement in it: it needs rows at two times or more")
    if (usual := np.median(steps[steps > 0])) > _SPARSEST:
        raise InputError(f"{path}: rows are {usual:g} apart in t. It must be in seconds, with 4 rows a second or more")
    if np.abs(yaw).max() <= _DEGREES and len(np.unique(yaw)) > _DISTINCT_BEARINGS:
        raise InputError(f"{path}: yaw seems to be in degrees or radians. It must be 65536 to the turn")
    kept = np.concatenate([[True], steps > 0])
    velocity = None
    if set(VELOCITY_COLUMNS) <= set(table.cells):
        with suppress(InputError):  # some recorders leave these blank, or write NA
            velocity = np.column_stack([table.numbers(column) for column in VELOCITY_COLUMNS])[kept]
    t, x, y, z, yaw = (column[kept] for column in (t, x, y, z, yaw))
    speeds = np.hypot(np.diff(x), np.diff(y)) / np.diff(t)
    if np.count_nonzero(speeds) >= _MANY_STEPS and (speed := np.percentile(speeds[speeds > 0], 90)) < _SLOWEST:
        raise InputError(
            f"{path}: it moves at {speed:.0f} a second, and a run is 440. x, y and z must be in Unreal units"
        )
    return Recording(name, parts["map"], parts["person"], Kind.HUMAN, t, x, y, z, yaw, velocity)
