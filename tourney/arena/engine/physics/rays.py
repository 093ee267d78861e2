"""Straight lines against the map and against bodies."""

import math

from tourney.arena.engine.jit.compiling import entry, inner
from tourney.arena.engine.jit.records import Array, Record
from tourney.arena.engine.physics.terrain import CELL, Terrain, nearby
from tourney.arena.engine.vectors import Vec, along, between, unit

CLEAR = 1.0
NO_SOLID = -1


@entry
def trace(terrain: Terrain, start: Vec, end: Vec) -> tuple[float, Vec]:
    """The share of the way that is free, CLEAR if all of it, and the normal of what blocks the rest."""
    share, normal, _ = _first_hit(terrain, start, between(start, end))
    return share, unit(normal)


@inner
def is_clear(terrain: Terrain, start: Vec, end: Vec) -> bool:
    return _first_hit(terrain, start, between(start, end))[0] == CLEAR


@inner
def is_clear_again(terrain: Terrain, start: Vec, end: Vec, blockers: Array, line: int) -> bool:
    """For a line that is asked about often: what blocked it last time, `blockers[line]`, mostly still does."""
    way = between(start, end)
    if blockers[line] != NO_SOLID and _enter(terrain, terrain.solids[blockers[line]], start, way)[0] < CLEAR:
        return False
    blockers[line] = _first_hit(terrain, start, way)[2]
    return blockers[line] == NO_SOLID


@inner
def _first_hit(terrain: Terrain, start: Vec, way: Vec) -> tuple[float, Vec, int]:
    grid = terrain.grid[0]
    enter_x, leave_x, next_x, stride_x = _crossings(start[0] - grid.x, way[0], grid.columns)
    enter_y, leave_y, next_y, stride_y = _crossings(start[1] - grid.y, way[1], grid.rows)
    best, normal, blocker = CLEAR, (0.0, 0.0, 0.0), NO_SOLID
    share = max(enter_x, enter_y)
    while share < min(best, min(leave_x, leave_y)):
        until = min(min(next_x, next_y), CLEAR)
        if until > share:
            middle = (share + until) / 2
            first, last = nearby(terrain, start[0] + way[0] * middle, start[1] + way[1] * middle)
            near, far = along(start, way, share), along(start, way, until)
            west, south, low = min(near[0], far[0]), min(near[1], far[1]), min(near[2], far[2])
            east, north, high = max(near[0], far[0]), max(near[1], far[1]), max(near[2], far[2])
            for position in range(first, last):
                solid = terrain.solids[terrain.cells[position]]
                # `&` rather than `and`, since the processor cannot guess the outcome of each comparison.
                level = (solid.lowest <= high) & (low <= solid.highest)
                if (
                    level
                    & (solid.west <= east)
                    & (west <= solid.east)
                    & (solid.south <= north)
                    & (south <= solid.north)
                ):
                    hit, face = _enter(terrain, solid, start, way)
                    if hit < best:
                        best, normal, blocker = hit, face, terrain.cells[position]
            share = until
        if next_x < next_y:
            next_x += stride_x
        else:
            next_y += stride_y
    return best, normal, blocker


@inner
def _crossings(start: float, way: float, cells: int) -> tuple[float, float, float, float]:
    """On one axis, as shares of the way: entering the grid, leaving it, the next cell border, and one cell."""
    if abs(way) < 1e-9:
        return 0.0, 2.0, math.inf, math.inf
    near, far = -start / way, (cells * CELL - start) / way
    enter = max(0.0, min(near, far))
    border = (math.floor((start + way * enter) / CELL) + (1 if way > 0 else 0)) * CELL
    return enter, max(near, far), (border - start) / way, CELL / abs(way)


@inner
def _enter(terrain: Terrain, solid: Record, start: Vec, way: Vec) -> tuple[float, Vec]:
    """Clips the line by each of the solid's faces in turn: its top and bottom, then its sides."""
    enter, leave, normal = 0.0, CLEAR, (0.0, 0.0, 1.0)
    for index in range(solid.first_side - 2, solid.end_side):
        if index >= solid.first_side:
            side = terrain.sides[index]
            face, offset = (side.normal_x, side.normal_y, 0.0), side.normal_x * side.x + side.normal_y * side.y
        elif index == solid.first_side - 1:
            face, offset = (solid.bottom_a, solid.bottom_b, -1.0), -solid.bottom_c
        else:
            face, offset = (-solid.top_a, -solid.top_b, 1.0), solid.top_c
        outside = face[0] * start[0] + face[1] * start[1] + face[2] * start[2] - offset
        closing = face[0] * way[0] + face[1] * way[1] + face[2] * way[2]
        if closing < 0:
            if -outside / closing > enter:
                enter, normal = -outside / closing, face
        elif outside > 0:
            return CLEAR, normal
        elif closing > 0:
            leave = min(leave, -outside / closing)
        if enter >= leave:
            return CLEAR, normal
    return enter, normal


@inner
def enter_cylinder(start: Vec, way: Vec, centre: Vec, radius: float, half_height: float) -> float:
    """The share of the way at which a line enters an upright cylinder, or CLEAR."""
    x, y, z = between(centre, start)
    enter, leave = 0.0, CLEAR
    square, half_slope = way[0] * way[0] + way[1] * way[1], x * way[0] + y * way[1]
    excess = x * x + y * y - radius * radius
    if square > 1e-12:
        discriminant = half_slope * half_slope - square * excess
        if discriminant < 0:
            return CLEAR
        root = math.sqrt(discriminant)
        enter, leave = max(enter, (-half_slope - root) / square), min(leave, (root - half_slope) / square)
    elif excess > 0:
        return CLEAR
    if abs(way[2]) > 1e-9:
        low, high = (-half_height - z) / way[2], (half_height - z) / way[2]
        enter, leave = max(enter, min(low, high)), min(leave, max(low, high))
    elif abs(z) > half_height:
        return CLEAR
    return enter if enter <= leave else CLEAR
