"""Synthetic recordings whose differences are known, and recorders that blur real ones."""

import attrs
import numpy as np

from judging.movement.features import FEATURES
from judging.movement.pairs import Measured
from judging.movement.recording import TURN, Recording
from judging.votes import Kind
from tourney.tracks import POSE

STEP = 0.05


def walk(seconds=21, speed=440.0, turn=0.0, slip=0.0, z=0.0, map_name="DM-Hall", player="ann"):
    """Each of the four may be a function of time. `turn` is in degrees a second, and `slip` in degrees."""
    t = np.arange(round(seconds / STEP) + 1) * STEP
    speed, turn, slip, z = (np.broadcast_to(f(t) if callable(f) else f, t.shape) for f in (speed, turn, slip, z))
    yaw = np.cumsum(turn) * STEP
    heading = np.radians(yaw - turn * STEP / 2 + slip)
    x, y = (np.cumsum(speed * way(heading)) * STEP for way in (np.cos, np.sin))
    return Recording(player, map_name, player, Kind.HUMAN, t, x, y, z, np.round(yaw * TURN / 360) % TURN)


def wander(seed, seconds=60, pausing=0.05, turning=60.0, **more):
    """Takes a new rate of turn every half second, and stands still for a share of those."""
    rng = np.random.default_rng(seed)
    turns, moves = rng.normal(0, turning, 2 * seconds + 1), rng.random(2 * seconds + 1) > pausing
    return walk(seconds, lambda t: 440 * moves[(2 * t).astype(int)], lambda t: turns[(2 * t).astype(int)], **more)


def write_trace(path, recording):
    rows = np.column_stack([recording.t, recording.x, recording.y, recording.z, recording.yaw])
    np.savetxt(path, rows, "%.2f", ",", header="t,x,y,z,yaw", comments="")
    return path


def drawn(rng, count, map_effects, shift=0.0, likeness=0.3, windows=12):
    """Features drawn at random. Each map adds its `map_effects`. `likeness` is the correlation in a recording."""
    side = []
    for index in range(count):
        whole = max(1, int(windows * rng.uniform(0.4, 1.6)))
        quarters = rng.normal(size=(4 * whole, map_effects.shape[1]))
        rows = (quarters[:-3] + quarters[1:-2] + quarters[2:-1] + quarters[3:]) / 2  # overlapping, as real ones are
        rows = rows * (1 - likeness) ** 0.5 + rng.normal(size=rows.shape[1]) * likeness**0.5
        rows += map_effects[index % len(map_effects)]
        rows[:, 0] += shift
        recording = Recording("", str(index % len(map_effects)), "", Kind.BOT, [0], [0], [0], [0], [rng.random()])
        side.append(Measured(recording, rows, 20.0 * whole))
    return side


def ridge(rows, labels, weights, rng):
    """A learner that is quick enough for simulations."""
    spread = rows.std(axis=0) + 1e-6
    z = (rows - rows.mean(axis=0)) / spread
    slopes = np.linalg.solve((z.T * weights) @ z + 200 * np.eye(z.shape[1]), (z.T * weights) @ (labels - 0.5))
    return lambda new: new / spread @ slopes


def column(key):
    return [feature.key for feature in FEATURES].index(key)


def as_stored(recording, rate=20):
    """At a tournament file's rate and rounding."""
    poses = []
    for stretch in recording.stretches(rate):
        poses.append(np.zeros(len(stretch), POSE))
        for name in ("t", "x", "y", "z"):
            poses[-1][name] = getattr(stretch, name)
        poses[-1]["yaw"] = np.round(stretch.yaw) % TURN
    stored = np.concatenate(poses)
    return attrs.evolve(recording, velocity=None, **{name: stored[name] for name in ("t", "x", "y", "z", "yaw")})


def in_whole_units(recording):
    return attrs.evolve(recording, x=recording.x.round(), y=recording.y.round(), z=recording.z.round())


def with_jitter(recording, seconds, rng):
    """Each row stamped with a slightly wrong time, to two decimals."""
    t, kept = np.unique(np.sort(recording.t + rng.normal(0, seconds, len(recording.t))).round(2), return_index=True)
    columns = {name: getattr(recording, name)[kept] for name in ("x", "y", "z", "yaw")}
    return attrs.evolve(recording, t=t, velocity=None, **columns)
