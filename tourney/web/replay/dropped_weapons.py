"""The weapons that lie on the floor: as they were recorded, and as a blind clip shows them."""

import numpy as np

from tourney.arena.maps.model import Map
from tourney.arena.maps.polygons import height, inward, sides
from tourney.gamedata import physics
from tourney.gamedata.items import WEAPON_KINDS
from tourney.gamedata.weapons import Weapon
from tourney.record.hide_judging_gun import Rows, by_life
from tourney.tracks import DROP, LONGEST_POSE_GAP, PICKUP

_SECONDS_ON_THE_FLOOR = 16.0
_ITEM = WEAPON_KINDS[Weapon.ASSAULT_RIFLE]  # every dropped weapon has its size
_SHOWN = ["t", "weapon", "x", "y", "z", "duration"]


def lying_weapons(drops: Rows) -> Rows:
    """A row for each weapon, whose `duration` is how long it really lay."""
    drops = drops[np.argsort(drops["number"], kind="stable")]
    until_next = np.where(np.diff(drops["number"]) == 0, np.diff(drops["t"]), np.inf)
    drops["duration"][:-1] = np.minimum(drops["duration"][:-1], until_next)
    return drops[drops["duration"] > 0][_SHOWN]


def with_drops_from_poses(tracks: dict[str, Rows], level: Map) -> dict[str, Rows]:
    """Everyone drops the weapon that they are shown to die with, and the first to touch it takes it.

    Whoever dies with the judging gun really drops nothing, so the recorded drops would tell who judges. These follow
    from the poses alone, and so tell a viewer nothing more.
    """
    poses, spawns = by_life(tracks["poses"])
    deaths = poses[np.roll(spawns, -1) & (poses["t"] < poses["t"].max(initial=0) - LONGEST_POSE_GAP)]
    poses = poses[np.argsort(poses["t"], kind="stable")]
    drops, taken = [], tracks["pickups"][tracks["pickups"]["item"] >= 0].tolist()
    for t, weapon, x, y, z in deaths[deaths["weapon"] != Weapon.SHIELD_GUN][["t", "weapon", "x", "y", "z"]].tolist():
        if (floor := _floor_below(level, x, y, z)) is None:
            continue
        z, gone = floor + _ITEM.half_height, t + _SECONDS_ON_THE_FLOOR
        later = poses[slice(*np.searchsorted(poses["t"], (t, gone), "right"))]
        near = np.hypot(later["x"] - x, later["y"] - y) < _ITEM.radius + physics.RADIUS
        if len(takers := later[near & (abs(later["z"] - z) < _ITEM.half_height + physics.HALF_HEIGHT)]):
            gone, player = np.sort(takers, order=["t", "x", "y"])[["t", "player"]][0].item()
            taken.append((gone, player, -1))
        drops.append((t, 0, weapon, x, y, z, gone - t))
    return tracks | {"drops": np.array(drops, DROP)[_SHOWN], "pickups": np.array(taken, PICKUP)}


def _floor_below(level: Map, x: float, y: float, z: float) -> float | None:
    tops = sorted(((top, index) for index, s in enumerate(level.solids) if (top := height(s.top, (x, y))) <= z))
    for top, index in reversed(tops):
        if all(height(inward(*side), (x, y)) >= 0 for side in sides(level.solids[index].outline)):
            return top
    return None
