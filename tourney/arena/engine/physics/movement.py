"""One tick of a player's movement, from its wish and the map. It is the same for every kind of player."""

import math

from tourney.arena.engine.jit.compiling import entry, inner
from tourney.arena.engine.jit.records import Record
from tourney.arena.engine.physics.collision import TOUCH, deepest_wall, floor_and_ceiling
from tourney.arena.engine.physics.rays import is_clear
from tourney.arena.engine.physics.terrain import Terrain
from tourney.arena.engine.players import SPEED, TICK, centre
from tourney.arena.engine.vectors import along, flat_length
from tourney.gamedata import physics

# What a tick's movement ran into, as bits.
HIT_WALL, LANDED, LEFT_LEDGE, STOPPED_AT_LEDGE, LAUNCHED = 1, 2, 4, 8, 16
ON_LIFT = 32  # only `walk_test` looks for this

PAD_RADIUS = 48.0
_STRIDE = 16.0  # the longest move between collision tests: under a radius, so nothing tunnels
_AIR_STEP = _STRIDE * physics.STEEPEST_SLOPE + 0.5  # lets a flying body meet a ramp as a floor
_APEX_SPEED = 100.0
_DODGE_LOCK_TICKS = 14
_WALL_DODGE_REACH = physics.RADIUS + 32.0


@inner
def move(terrain: Terrain, p: Record) -> int:
    _crouch(terrain, p)
    _accelerate(p)
    p.dodge_lock_ticks = max(0, p.dodge_lock_ticks - 1)
    rise, before, feet = 0.0, p.vz, p.z - p.half_height
    if p.airborne:
        p.vz = max(p.vz - physics.GRAVITY * TICK, -physics.TERMINAL_SPEED)
        rise = (before + p.vz) / 2 * TICK
    strides = 1 + int(max(flat_length(p.vx, p.vy) * TICK, abs(rise)) / _STRIDE)
    met = 0
    for _ in range(strides):
        met |= stride(terrain, p, p.vx * TICK / strides, p.vy * TICK / strides, rise / strides)
    if met & LANDED and p.landing_speed > physics.SAFE_LANDING_SPEED:
        # Damage goes by the speed at the floor, which was reached before the tick's end.
        fallen = max(0.0, feet - (p.z - p.half_height))
        p.landing_speed = min(p.landing_speed, math.sqrt(before * before + 2 * physics.GRAVITY * fallen))
    return met | _use_pad(terrain, p)


@inner
def _crouch(terrain: Terrain, p: Record) -> None:
    crouched = p.wants_crouch and not p.airborne
    if crouched == p.crouched:
        return
    feet = p.z - p.half_height
    half_height = physics.CROUCHED_HALF_HEIGHT if crouched else physics.HALF_HEIGHT
    if crouched or floor_and_ceiling(terrain, p.x, p.y, feet + 1.0)[1] >= feet + 2 * half_height:
        p.crouched, p.half_height, p.z = crouched, half_height, feet + half_height


@inner
def _accelerate(p: Record) -> None:
    top = physics.RUN_SPEED * p.speed_factor * (1.4 if p.combo == SPEED else 1.0)
    speed, push = flat_length(p.vx, p.vy), physics.ACCELERATION * TICK
    if p.airborne:
        top, push = max(top, speed), push * physics.AIR_CONTROL
    else:
        if p.walking or p.crouched:
            top *= physics.WALK_SHARE
        idle = p.wish_x == 0 and p.wish_y == 0
        grip = (physics.BRAKING if idle else physics.FRICTION) * TICK
        p.vx -= (p.vx - p.wish_x * speed) * grip
        p.vy -= (p.vy - p.wish_y * speed) * grip
        if idle and speed < 10:
            p.vx = p.vy = 0.0
    p.vx += p.wish_x * push
    p.vy += p.wish_y * push
    speed = flat_length(p.vx, p.vy)
    if speed > top:
        p.vx *= top / speed
        p.vy *= top / speed


@inner
def stride(terrain: Terrain, p: Record, dx: float, dy: float, rise: float) -> int:
    """Moves a short way, sliding along walls and following or finding the floor."""
    feet, height = p.z - p.half_height, 2 * p.half_height
    knee = feet + (_AIR_STEP if p.airborne else physics.STEP_HEIGHT)
    x, y, met = p.x + dx, p.y + dy, 0
    for _ in range(4):
        depth, out_x, out_y = deepest_wall(terrain, x, y, knee, feet + height)
        if depth <= TOUCH or depth > _STRIDE + 1:
            break
        x, y = x + out_x * depth, y + out_y * depth
        into = min(0.0, p.vx * out_x + p.vy * out_y)
        p.vx, p.vy, p.wall_x, p.wall_y = p.vx - into * out_x, p.vy - into * out_y, out_x, out_y
        if p.wish_x * out_x + p.wish_y * out_y < -0.5:
            met |= HIT_WALL

    floor, ceiling = floor_and_ceiling(terrain, x, y, knee)
    at_ledge = not p.airborne and floor < feet - physics.STEP_HEIGHT
    squeezed = ceiling < max(floor, feet) + height - TOUCH
    if squeezed or (at_ledge and p.walking):
        met |= HIT_WALL if squeezed else STOPPED_AT_LEDGE
        p.vx = p.vy = 0.0
        floor, ceiling = floor_and_ceiling(terrain, p.x, p.y, knee)
    else:
        p.x, p.y = x, y
        if at_ledge:
            p.airborne, p.may_double_jump, p.z = True, True, feet + p.half_height
            return met | LEFT_LEDGE

    if not p.airborne:
        feet = floor if floor >= feet - physics.STEP_HEIGHT else feet
    elif feet + rise + height > ceiling:
        feet, p.vz = ceiling - height, min(p.vz, 0.0)
    elif feet + rise <= floor and rise <= 0:
        feet, met = floor, met | LANDED
        _land(p)
    else:
        feet = max(feet + rise, floor)
    p.z = feet + p.half_height
    return met


@inner
def _land(p: Record) -> None:
    if p.dodging:
        p.vx, p.vy, p.dodge_lock_ticks = p.vx * 0.1, p.vy * 0.1, _DODGE_LOCK_TICKS
    p.landing_speed, p.vz, p.second_jump_ticks = -p.vz, 0.0, 0
    p.airborne = p.dodging = p.launched = False


@inner
def _use_pad(terrain: Terrain, p: Record) -> int:
    if not p.airborne:
        for pad in terrain.pads:
            if flat_length(p.x - pad.x, p.y - pad.y) < PAD_RADIUS and abs(p.z - p.half_height - pad.z) < 32:
                p.vx, p.vy, p.vz = pad.vx, pad.vy, pad.vz
                p.airborne = p.launched = p.may_double_jump = True
                return LAUNCHED
    return 0


@entry
def jump(p: Record, speed: float) -> bool:
    if p.airborne or p.crouched:
        return False
    p.vz, p.airborne, p.may_double_jump = speed, True, True
    return True


@inner
def double_jump(p: Record, speed: float) -> bool:
    if not (p.airborne and p.may_double_jump and abs(p.vz) <= _APEX_SPEED):
        return False
    p.vz, p.may_double_jump = speed, False
    return True


@entry
def dodge(terrain: Terrain, p: Record, x: float, y: float) -> bool:
    """Dodges along the unit vector (x, y). In the air that takes a wall to push off."""
    if p.crouched or p.dodging or p.dodge_lock_ticks > 0:
        return False
    if p.airborne and is_clear(terrain, centre(p), along(centre(p), (x, y, 0.0), -_WALL_DODGE_REACH)):
        return False
    sideways = p.vy * x - p.vx * y
    p.vx, p.vy = x * physics.DODGE_SPEED - y * sideways, y * physics.DODGE_SPEED + x * sideways
    p.may_double_jump = p.may_double_jump or not p.airborne
    p.vz, p.airborne, p.dodging = physics.DODGE_LIFT, True, True
    return True
