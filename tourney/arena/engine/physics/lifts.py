"""A lift is a solid column whose top rises from the floor, so nobody can be under one.

It makes one trip for each call: up, a wait, and down. Nothing holds it up, so the tick of the call says where it is.
"""

import math

from tourney.arena.engine.jit.compiling import entry, inner
from tourney.arena.engine.jit.records import Record
from tourney.arena.engine.physics.collision import TOUCH, floor_and_ceiling, overlap
from tourney.arena.engine.physics.terrain import Terrain
from tourney.arena.engine.players import TICK
from tourney.arena.engine.vectors import clamp, flat_length
from tourney.gamedata.lifts import CALL_REACH, DELAY, REST
from tourney.gamedata.physics import STEP_HEIGHT

_SHOVE = 4.0


@inner
def move_lift(terrain: Terrain, lift: Record, tick: int) -> None:
    age = (tick - lift.called_tick) * TICK - DELAY
    share = clamp(min(age, 2 * lift.seconds + lift.wait - age) / lift.seconds, 0.0, 1.0)
    top, solid = lift.low + (lift.high - lift.low) * share, terrain.solids[lift.solid]
    lift.rise, lift.top = top - lift.top, top
    solid.top_c = solid.highest = top


@inner
def carry(terrain: Terrain, lift: Record, p: Record) -> None:
    """Raises a player with a rising lift. On the way down, a player follows it like any floor."""
    feet = p.z - p.half_height
    above = feet - (lift.top - lift.rise)
    if lift.rise <= 0 or above < -1 or overlap(terrain, terrain.solids[lift.solid], p.x, p.y)[0] <= 2 * TOUCH:
        return
    if p.airborne and p.vz > 0 and above < TOUCH:
        p.vz += lift.rise / TICK  # a jump keeps the lift's speed
    if feet < lift.top:
        p.z = lift.top + p.half_height
        _shove_from_under_ledge(terrain, lift, p)


@inner
def _shove_from_under_ledge(terrain: Terrain, lift: Record, p: Record) -> None:
    x, y = lift.x - p.x, lift.y - p.y
    steps = int(flat_length(x, y) / _SHOVE)
    for _ in range(steps):
        if floor_and_ceiling(terrain, p.x, p.y, lift.top + 1.0)[1] >= p.z + p.half_height - TOUCH:
            break
        p.x, p.y = p.x + x / steps, p.y + y / steps


@inner
def is_ready(lift: Record, tick: int) -> bool:
    return (tick - lift.called_tick) * TICK > DELAY + 2 * lift.seconds + lift.wait + REST


@inner
def calls(terrain: Terrain, lift: Record, p: Record) -> bool:
    """Whether a player is on the lift at its lower stop, or stands waiting at its upper one.

    Replays work this out again from the poses, in `web/replay/lift_trips.py`.
    """
    if p.airborne:
        return False
    feet, beyond = p.z - p.half_height, beyond_edge(terrain, lift, p.x, p.y)
    waits = abs(p.vx) < 1 and abs(p.vy) < 1 and beyond < CALL_REACH and abs(feet - lift.high) < STEP_HEIGHT
    return waits or (beyond < 0 and abs(feet - lift.low) < STEP_HEIGHT)


@inner
def beyond_edge(terrain: Terrain, lift: Record, x: float, y: float) -> float:
    """Seen from above: how far a point is outside the lift. Negative inside it."""
    solid, farthest = terrain.solids[lift.solid], -math.inf
    for index in range(solid.first_side, solid.end_side):
        side = terrain.sides[index]
        farthest = max(farthest, (x - side.x) * side.normal_x + (y - side.y) * side.normal_y)
    return farthest


@entry
def lift_at(terrain: Terrain, x: float, y: float, z: float, reach: float) -> int:
    """The index of the lift whose top is about at height `z`, and within `reach` of this spot; or -1."""
    for index in range(len(terrain.lifts)):
        lift = terrain.lifts[index]
        if abs(z - lift.top) < STEP_HEIGHT and beyond_edge(terrain, lift, x, y) < reach:
            return index
    return -1
