"""Where each projectile was at a tick, from the two ends of the legs in the track `shots`."""

import numpy as np

from tourney.arena.engine import weapon_table
from tourney.arena.engine.combat.aim import BOLT_ACCELERATION
from tourney.arena.engine.jit.records import Array
from tourney.arena.engine.players import TICK
from tourney.gamedata.physics import GRAVITY


class Flights:
    """The legs that took time, each with a steady acceleration. `t` counts ticks, and `modes` are the engine's."""

    def __init__(self, shots: Array, modes: Array) -> None:
        self._legs = legs = shots[shots["duration"] > 0]
        self._modes = modes = modes[legs["weapon"], legs["alt"]]
        self._ends_at = legs["t"] + np.round(legs["duration"] / TICK)
        self._starts = _points(legs, "")
        way, ends = _points(legs, "end_") - self._starts, set(map(tuple, _points(shots, "end_").tolist()))
        # A projectile flies already in the tick of its launch, but after a bounce only in the next.
        launched = np.array([tuple(start) not in ends for start in self._starts.tolist()], bool)
        self._began_at = legs["t"] - launched
        seconds = ((self._ends_at - self._began_at - 0.5) * TICK)[:, None]  # it ends at some time in its last tick
        direction = way / np.maximum(np.linalg.norm(way, axis=1, keepdims=True), 1e-9)
        falls, bolt = legs["falls"][:, None] > 0, (modes["kind"] == weapon_table.BOLT)[:, None]
        self._pulls = falls * np.array([0, 0, -GRAVITY]) + bolt * direction * BOLT_ACCELERATION
        straight = direction * modes["speed"][:, None] + self._pulls * TICK / 2
        self._velocities = np.where(falls, way / seconds - self._pulls * seconds / 2, straight)

    def put(self, tick: int, projectiles: Array) -> int:
        """Fills the first rows of the engine's array, and says how many."""
        flying = np.flatnonzero((self._legs["t"] <= tick) & (tick < self._ends_at))[: len(projectiles)]
        rows, seconds = projectiles[: len(flying)], (tick - self._began_at[flying, None]) * TICK
        velocities, gained = self._velocities[flying], self._pulls[flying] * seconds
        rows["x"], rows["y"], rows["z"] = (self._starts[flying] + (velocities + gained / 2) * seconds).T
        rows["vx"], rows["vy"], rows["vz"] = (velocities + gained).T
        rows["owner"], rows["splash_radius"] = self._legs["player"][flying], self._modes["splash_radius"][flying]
        rows["live"] = True
        return len(flying)


def _points(legs: Array, prefix: str) -> Array:
    return np.column_stack([legs[prefix + axis] for axis in "xyz"]).astype(float)
