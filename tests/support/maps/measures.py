"""How well an imported map agrees with what the real game showed. `benchmarks/studies/real_maps.py` uses these too."""

import zlib
from itertools import pairwise

import numpy as np

from tourney.arena.engine.physics.rays import CLEAR, trace
from tourney.arena.engine.physics.terrain import build_terrain
from tourney.arena.maps.polygons import inward, sides
from tourney.gamedata.physics import HALF_HEIGHT
from tourney.maptools.navigation.link_tests import LinkTester

ITEM_TOTALS = {
    "DM-1on1-Idoma": "weapons=7,ammo=13,health=2,vial=8,adrenaline=6,shield=1",
    "DM-1on1-Spirit": "weapons=7,ammo=23,health=4,vial=13,adrenaline=16,shield=1,super-shield=1",
}


def sight_lines(level, path):
    """Whether each pair is visible here, and whether it was in the game: clear at its height or 50 higher."""
    terrain, rows = build_terrain(level), np.loadtxt(path, delimiter=",", skiprows=1)
    clear = [
        any(trace(terrain, (ax, ay, az + up), (bx, by, bz + up))[0] == CLEAR for up in (0, 50))
        for ax, ay, az, bx, by, bz, _ in rows.tolist()
    ]
    return np.array(clear), rows[:, -1] > 0


def held_out(path):
    """Whether both of each pair's points are in the half that is not to be looked at when changing the import."""
    rows = np.loadtxt(path, delimiter=",", skiprows=1)
    halves = [zlib.crc32(repr(tuple(map(round, point))).encode()) % 2 for point in rows[:, :6].reshape(-1, 3).tolist()]
    return np.reshape(halves, (-1, 2)).all(axis=1)


def sight_agreement(level, path):
    return np.mean(np.equal(*sight_lines(level, path)))


def in_open_space(level, positions):
    """For each position: whether it is in no solid, with one under it and one over it."""
    flat, z = np.column_stack([positions[:, :2], np.ones(len(positions))]), positions[:, 2]
    buried, floored, roofed = np.zeros((3, len(positions)), bool)
    for solid in level.solids:
        within = (np.array([inward(*side) for side in sides(solid.outline)]) @ flat.T >= 0).all(axis=0)
        above, below = z >= flat @ solid.top, z <= flat @ solid.bottom
        buried |= within & ~above & ~below
        floored |= within & above
        roofed |= within & below
    return floored & roofed & ~buried


def retraced(level, tracks):
    """Of the half seconds that people ran on the level, the share that a player can run here. Rows are t, x, y, z."""
    tester, results = LinkTester(level), []
    for track in tracks:
        marks = np.unique(np.searchsorted(track[:, 0], np.arange(track[0, 0], track[-1, 0], 0.5)))
        for run in (track[first : last + 1, 1:] - (0, 0, HALF_HEIGHT) for first, last in pairwise(marks)):
            if np.ptp(run[:, 2]) < 2 and 100 < np.linalg.norm(run[-1] - run[0]) < 300:
                start, end = tester.footing(run[0]), tester.footing(run[-1])
                results.append(bool(start and end and tester.runs_straight(start, end)))
    return np.mean(results)
