"""The server aims a bot's shots: tracking, leading, lobbing, and an error that depends on skill."""

import math

from tourney.arena.engine import players, weapon_table
from tourney.arena.engine.jit.compiling import inner
from tourney.arena.engine.jit.records import Array, Record
from tourney.arena.engine.players import TICK, centre, eye, velocity
from tourney.arena.engine.rng import uniform
from tourney.arena.engine.senses import has_sight_of
from tourney.arena.engine.vectors import (
    RADIANS,
    Vec,
    along,
    angles,
    between,
    clamp,
    dot,
    flat_length,
    heading,
    length,
    shorter_turn,
    unit,
)
from tourney.arena.engine.world import EngineWorld
from tourney.gamedata.physics import GRAVITY

HEAD_BELOW_TOP = 9.0
BOLT_ACCELERATION = 3000.0
_LOOK_EVERY_TICKS = 4
WIDEST_SHOT = 4096.0  # how far a shot may stray from the facing
_STILL = 10.0


@inner
def track(world: EngineWorld, slot: int) -> None:
    """Follows the target while it is in sight, and otherwise holds on the place where it was last seen."""
    p = world.players[slot]
    if p.aim == players.AIM_PROJECTILE:
        shot = world.projectiles[p.target]
        if shot.live and shot.serial == p.target_life:
            p.aim_x, p.aim_y, p.aim_z = centre(shot)
    elif p.aim == players.AIM_PLAYER:
        target = world.players[p.target]
        if not target.alive or target.life != p.target_life:
            p.target_in_sight = False
        elif world.game[0].tick % _LOOK_EVERY_TICKS == 0:
            p.target_in_sight = has_sight_of(world, slot, p.target)
            p.target_steady = dot(unit(velocity(target)), unit((p.target_vx, p.target_vy, 0.0))) > 0.99
            p.target_vx, p.target_vy = target.vx, target.vy
        if p.target_in_sight:
            p.aim_x, p.aim_y, p.aim_z = centre(target)


@inner
def aim_shot(world: EngineWorld, p: Record, mode: Record, speed: float) -> tuple[float, float]:
    """The yaw and pitch of a shot whose projectile, if it has one, leaves at `speed`."""
    if p.aim == players.AIM_AHEAD:
        return p.yaw, p.pitch
    way = between(eye(p), (p.aim_x, p.aim_y, p.aim_z))
    error = _own_error(world.rng, p, mode, world.game[0].tick)
    if p.aim == players.AIM_PLAYER and p.target_in_sight:
        target = world.players[p.target]
        error *= _target_error(p, target, mode, world.game[0].tick)
        way = _pick_spot(world.rng, p, target, mode, speed)
    yaw, pitch = angles(_lob(way, speed, mode.lift) if mode.lobbed else way)
    miss = uniform(world.rng, -error, error)
    if abs(miss) > 700:
        widest = math.atan2(125.0 if mode.kind == weapon_table.INSTANT else 345.0, length(way)) / RADIANS
        miss = clamp(miss, -widest, widest)
    return p.yaw + clamp(shorter_turn(yaw - p.yaw), -WIDEST_SHOT, WIDEST_SHOT) + miss, pitch


@inner
def _own_error(rng: Array, p: Record, mode: Record, tick: int) -> float:
    ability = min(8.0, p.skill + p.accuracy)
    error = mode.aim_error * (3.3 - 0.38 * (ability + uniform(rng, 0.0, 0.5)))
    if length(velocity(p)) < _STILL:
        error *= (0.3 if mode.weapon == weapon_table.LIGHTNING else 0.7) * (0.75 if ability > 4 else 1.0)
    if (tick - p.hurt_tick) * TICK < 0.2 and (p.skill < 6 or uniform(rng, 0.0, 1.0) < 0.5):
        error *= 1.3
    return error


@inner
def _target_error(p: Record, target: Record, mode: Record, tick: int) -> float:
    ability = min(8.0, p.skill + p.accuracy)
    later = between(along(centre(p), velocity(p), 1.0), along(centre(target), velocity(target), 1.2))
    factor = min(5.0, 12 - 11 * dot(unit(between(centre(p), centre(target))), unit(later)))
    if length(velocity(target)) < _STILL:
        factor *= 0.9 - 0.1 * p.skill
    elif p.target_steady and ability > 5:
        factor *= 0.8
    if p.airborne or target.airborne:
        factor *= 1.6 - 0.04 * ability
    if (tick - p.target_tick) * TICK < 4 - 0.5 * p.skill:
        factor *= 2.25 if mode.kind == weapon_table.INSTANT else 1.5
    return factor


@inner
def _pick_spot(rng: Array, p: Record, target: Record, mode: Record, speed: float) -> Vec:
    x, y, z = way = between(eye(p), centre(target))
    if p.leads and speed > 0:
        flight = flight_time(mode, speed, length(way)) * uniform(rng, 0.7, 1.0)
        x, y = x + target.vx * flight, y + target.vy * flight
    can_splash = mode.splash_radius > 200 and not target.airborne and z < target.half_height
    if p.skill >= 4 and can_splash and uniform(rng, 0.0, 1.0) < 0.6:
        z -= target.half_height
    elif p.skill > 5 and mode.weapon == weapon_table.LIGHTNING and length(velocity(p)) < _STILL:
        z += target.half_height - HEAD_BELOW_TOP
    return x, y, z


@inner
def flight_time(mode: Record, speed: float, distance: float) -> float:
    if mode.kind == weapon_table.BOLT:
        return (math.sqrt(speed * speed + 2 * BOLT_ACCELERATION * distance) - speed) / BOLT_ACCELERATION
    return distance / speed


@inner
def _lob(way: Vec, speed: float, lift: float) -> Vec:
    """Raises the aim by the drop on the way, up to 45 degrees above the straight line."""
    raised = way
    for _ in range(4):
        flight = length(raised) / speed
        drop = min(GRAVITY * flight * flight / 2 - lift * flight, flat_length(way[0], way[1]))
        raised = way[0], way[1], way[2] + drop
    return raised


@inner
def faces(p: Record, point: Vec, cosine: float) -> bool:
    return dot(heading(p.yaw, p.pitch), unit(between(eye(p), point))) >= cosine
