"""A player's cylinder against the map."""

import math

from tourney.arena.engine.jit.compiling import entry, inner
from tourney.arena.engine.jit.records import Record
from tourney.arena.engine.physics.terrain import Terrain, nearby
from tourney.arena.engine.vectors import clamp, flat_length
from tourney.gamedata.physics import RADIUS

TOUCH = 0.01  # overlaps this small are rounding


@inner
def _span(solid: Record, x: float, y: float) -> tuple[float, float]:
    """The heights at which the rim of a cylinder at (x, y) meets the solid's bottom and top."""
    bottom = solid.bottom_a * x + solid.bottom_b * y + solid.bottom_c - RADIUS * solid.bottom_slope
    top = solid.top_a * x + solid.top_b * y + solid.top_c + RADIUS * solid.top_slope
    return max(bottom, solid.lowest), min(top, solid.highest)


@inner
def overlap(terrain: Terrain, solid: Record, x: float, y: float) -> tuple[float, float, float]:
    """Seen from above: how deep the cylinder reaches into the solid, and the way out."""
    farthest, nearest = -math.inf, solid.first_side
    for index in range(solid.first_side, solid.end_side):
        side = terrain.sides[index]
        outside = (x - side.x) * side.normal_x + (y - side.y) * side.normal_y
        if outside >= RADIUS:
            return 0.0, 0.0, 0.0
        if outside > farthest:
            farthest, nearest = outside, index
    side = terrain.sides[nearest]
    if farthest <= 1e-9:
        return RADIUS - farthest, side.normal_x, side.normal_y
    run = clamp((y - side.y) * side.normal_x - (x - side.x) * side.normal_y, 0.0, side.length)
    away_x, away_y = x - side.x + run * side.normal_y, y - side.y - run * side.normal_x
    distance = flat_length(away_x, away_y)
    return RADIUS - distance, away_x / distance, away_y / distance


@entry
def deepest_wall(terrain: Terrain, x: float, y: float, knee: float, head: float) -> tuple[float, float, float]:
    """The deepest overlap with any solid between two heights, and the way out of it."""
    deepest = (0.0, 0.0, 0.0)
    first, last = nearby(terrain, x, y)
    for position in range(first, last):
        solid = terrain.solids[terrain.cells[position]]
        if solid.highest > knee and solid.lowest < head:
            bottom, top = _span(solid, x, y)
            if top > knee and bottom < head - TOUCH:
                found = overlap(terrain, solid, x, y)
                if found[0] > deepest[0]:
                    deepest = found
    return deepest


@entry
def floor_and_ceiling(terrain: Terrain, x: float, y: float, knee: float) -> tuple[float, float]:
    """What a cylinder at (x, y) would stand on, no higher than `knee`, and the lowest thing over that."""
    floor, ceiling = -math.inf, math.inf
    first, last = nearby(terrain, x, y)
    for position in range(first, last):
        solid = terrain.solids[terrain.cells[position]]
        bottom, top = _span(solid, x, y)
        if top <= knee:
            if top > floor and overlap(terrain, solid, x, y)[0] > 2 * TOUCH:
                floor = top
        elif bottom < ceiling and overlap(terrain, solid, x, y)[0] > 2 * TOUCH:
            ceiling = bottom
    return floor, ceiling
