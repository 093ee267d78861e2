"""Adds the floors that a navmesh lacks, such as stairs and gratings, where links show that there is a way."""

import math
from itertools import combinations, groupby

import numpy as np

from tourney.arena.maps.model import Place
from tourney.arena.maps.polygons import flat, hull
from tourney.arena.maps.real_points import JUMP_ROLES, PointRole
from tourney.gamedata.physics import STEP_HEIGHT
from tourney.maptools.importing.geometry.grid import CELL, FloorGrid
from tourney.maptools.importing.geometry.layout import GUESS, INSET, LANE, LEVEL, FloorLayout
from tourney.maptools.importing.geometry.surfaces import RAMP, plane_through
from tourney.maptools.navigation.routes import Routes

_NEIGHBOURS, _CLOSE = 700.0, 450.0
_STEP = STEP_HEIGHT - 3
_OVERLAP = 4  # cells, by which a bridge reaches over the guessed borders of the floors that it joins


def likely_links(layout: FloorLayout) -> list[tuple[int, int]]:
    """For a source without links: the shortest that it takes to join up points which no floor joins."""
    places, routes, gaps, links = layout.places, Routes(), [], []
    for a, b in combinations(range(len(places)), 2):
        length, rise = math.dist(places[a], places[b]), abs(places[a][2] - places[b][2])
        if length < _NEIGHBOURS and _walks(layout.grid, places[a], places[b]):
            _join(routes, a, b, length)
        elif length < _NEIGHBOURS and rise < RAMP * math.dist(places[a][:2], places[b][:2]):
            gaps.append((length + 2 * rise, a, b))
    for length, a, b in sorted(gaps):
        # Where the mesh lacks a floor, it is likely to lack the way on too, even if there is a long way round.
        level = abs(places[a][2] - places[b][2]) < LEVEL
        doubtful = {a, b} & layout.off_mesh and (length < _CLOSE or (level and {a, b} <= layout.off_mesh))
        if not routes.is_within(a, b, 4 * length + 600 if doubtful else math.inf):
            _join(routes, a, b, length)
            links += [(a, b), (b, a)]
    return links


def bridge_links(layout: FloorLayout) -> None:
    grid, places, routes, given = layout.grid, layout.places, Routes(), set(layout.links)
    broken = []
    for length, a, b in sorted((math.dist(places[a], places[b]), a, b) for a, b in layout.pairs()):
        if _walks(grid, places[a], places[b]):
            _join(routes, a, b, length)
            _widen(grid, _follow(grid, _line(places[a], places[b])))
        else:
            broken.append((length, a, b))
    for length, a, b in broken:
        roles, level = {layout.role(a), layout.role(b)}, abs(places[a][2] - places[b][2]) < LEVEL
        if PointRole.LIFT in roles and not level:
            continue
        leapt = roles & {*JUMP_ROLES, PointRole.PAD} and not (length < _CLOSE and {a, b} & layout.off_mesh)
        walked = not leapt and (level or {(a, b), (b, a)} <= given)
        needed = not routes.is_within(a, b, 1.5 * length + 200) or (
            {a, b} <= layout.off_mesh and not roles & JUMP_ROLES
        )
        if walked and needed and (_walks(grid, places[a], places[b]) or _bridge(layout, places[a], places[b])):
            _join(routes, a, b, length)
        else:
            _open_up(grid, places[a], places[b])


def _join(routes: Routes, a: int, b: int, length: float) -> None:
    routes.add(a, b, length)
    routes.add(b, a, length)


def _line(start: Place, end: Place) -> list[Place]:
    count = max(1, math.ceil(math.dist(start[:2], end[:2]) / CELL))
    return [(x, y, z) for x, y, z in np.linspace(start, end, count + 1).tolist()]


def _follow(grid: FloorGrid, way: list[Place]) -> list[Place]:
    """As much of the way as can be walked from its start."""
    walked = way[:1]
    for x, y, _ in way[1:]:
        if (floor := grid.floor_near((x, y, walked[-1][2]), _STEP, _STEP)) is None:
            break
        walked.append((x, y, floor))
    return walked


def _walks(grid: FloorGrid, start: Place, end: Place) -> bool:
    way = _line(start, end)
    walked = _follow(grid, way)
    return len(walked) == len(way) and abs(walked[-1][2] - end[2]) < STEP_HEIGHT


def _widen(grid: FloorGrid, way: list[Place]) -> None:
    """Gives a way that is known to be walked the room that bots need, where the mesh left it less."""
    dx, dy = way[-1][0] - way[0][0], way[-1][1] - way[0][1]
    scale = (LANE - CELL / 2) / max(math.hypot(dx, dy), 1e-9)
    for x, y, z in way[::2]:
        beside = (grid.floors((x + dy * side, y - dx * side)) for side in (scale, -scale))
        if any(min(floors, default=math.inf) > z + 2 * LEVEL for floors in beside):
            grid.lay(((x, y),), grid.plane_at((x, y, z)), LANE, GUESS)


def _bridge(layout: FloorLayout, start: Place, end: Place) -> bool:
    """Joins the floors at the two ends by about the shortest ramp that can be walked."""
    way = _line(start, end)
    onward, back = _follow(layout.grid, way), _follow(layout.grid, way[::-1])
    step, last = math.dist(way[0][:2], way[1][:2]), len(way) - 1
    spans = [
        (steps, abs(i - j), one, other)
        for i, one in enumerate(onward)
        for j, other in enumerate(back)
        if (steps := last - i - j) >= min(_OVERLAP, last) and abs(one[2] - other[2]) <= RAMP * steps * step
    ]
    if not spans or step < 1:
        return False
    wanted = min(spans)[0] + _OVERLAP
    _, _, one, other = min(spans, key=lambda span: (abs(span[0] - wanted), span[1]))
    dx, dy, dz = (far - near for near, far in zip(one, other, strict=True))
    length = math.hypot(dx, dy)
    sloping = plane_through(one, dz * dx / length**2, dz * dy / length**2)
    plane = sloping if abs(dz) > CELL else flat(round(max(one[2], other[2])))
    strip = hull((x - dy * side / length, y + dx * side / length) for x, y, _ in (one, other) for side in (LANE, -LANE))
    layout.grid.lay(strip, plane, CELL / 2)
    layout.grid.lay(strip, plane, INSET / 2, GUESS)
    layout.bridges += 1
    return True


def _open_up(grid: FloorGrid, start: Place, end: Place) -> None:
    """Where a link would pass through rock, extends the lower of the floors before and after it."""
    low, high = sorted((start[2], end[2]))
    way = [
        (x, y, max((z for z in grid.floors((x, y)) if z < high + LEVEL), default=math.inf))
        for x, y, _ in _line(start, end)
    ]
    runs = [list(run) for _, run in groupby(way, lambda place: place[2] == math.inf)]
    for before, run, after in zip(runs, runs[1:], runs[2:], strict=False):
        if run[0][2] == math.inf:
            grid.lay((run[0][:2], run[-1][:2]), flat(round(max(min(before[-1][2], after[0][2]), low))), LANE, GUESS)
