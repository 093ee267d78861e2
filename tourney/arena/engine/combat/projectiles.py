"""Things in flight: launching, bouncing, sticking and bursting."""

import math

from tourney.arena.engine import weapon_table
from tourney.arena.engine.combat.aim import BOLT_ACCELERATION
from tourney.arena.engine.combat.hits import blast, first_in_line, queue_hit, record_leg, shields_against
from tourney.arena.engine.jit.compiling import inner
from tourney.arena.engine.jit.records import Record
from tourney.arena.engine.physics.rays import CLEAR
from tourney.arena.engine.players import NOBODY, TICK, centre, velocity
from tourney.arena.engine.rng import any_direction, uniform
from tourney.arena.engine.vectors import Vec, along, between, dot, flat_length, length, scaled, unit
from tourney.arena.engine.world import TAGGED, EngineWorld, emit, now
from tourney.gamedata.physics import GRAVITY, RADIUS

_FASTEST_BOLT = 4000.0
_GRENADE_FUSE, _GLOB_FUSE, _TOUCHED_GLOB_FUSE = 2.0, 2.25, 0.15
_LARGEST_RESTING_GLOB = 5


@inner
def launch(world: EngineWorld, owner: int, mode: Record, start: Vec, motion: Vec) -> Record:
    """Starts a projectile of this fire mode. With no room left, it takes the place of the last."""
    game, index = world.game[0], 0
    while index < len(world.projectiles) - 1 and world.projectiles[index].live:
        index += 1
    game.projectile_count = max(game.projectile_count, index + 1)
    game.serial += 1
    shot = world.projectiles[index]
    shot.x, shot.y, shot.z = shot.leg_x, shot.leg_y, shot.leg_z = start
    shot.vx, shot.vy, shot.vz = motion
    shot.born_at = shot.leg_since = now(world)
    shot.ends_at, shot.serial, shot.owner, shot.meant_for = shot.born_at + mode.lifetime, game.serial, owner, NOBODY
    shot.kind, shot.weapon, shot.alt, shot.cause, shot.load = mode.kind, mode.weapon, mode.alt, mode.cause, 1
    shot.damage, shot.splash_radius, shot.momentum = mode.damage, mode.splash_radius, mode.momentum
    shot.live, shot.falls, shot.resting, shot.bursting, shot.hurts_owner = True, mode.lobbed, False, False, False
    # A flak chunk bounces once half of the time, and twice or never a quarter of the time each.
    shot.bounces = int(uniform(world.rng, 0.5, 2.5)) if mode.kind == weapon_table.CHUNK else 0
    return shot


@inner
def load_glob(shot: Record, mode: Record, load: int) -> None:
    shot.load, shot.damage = load, mode.damage * (20 + 19 * load) / 39
    shot.splash_radius, shot.momentum = mode.splash_radius * math.sqrt(load), mode.momentum * math.sqrt(load)


@inner
def fly_all(world: EngineWorld) -> None:
    game = world.game[0]
    for index in range(game.projectile_count):
        shot = world.projectiles[index]
        if not shot.live:
            continue
        if shot.resting:
            _wait_for_touch(world, shot)
        elif not shot.bursting:
            _fly(world, shot)
        if shot.bursting or now(world) >= shot.ends_at:
            _burst(world, shot)
    while game.projectile_count > 0 and not world.projectiles[game.projectile_count - 1].live:
        game.projectile_count -= 1


@inner
def _fly(world: EngineWorld, shot: Record) -> None:
    if shot.kind == weapon_table.BOLT:
        speed = min(_FASTEST_BOLT, length(velocity(shot)) + BOLT_ACCELERATION * TICK)
        shot.vx, shot.vy, shot.vz = scaled(unit(velocity(shot)), speed)
    fall = GRAVITY * TICK if shot.falls else 0.0
    start, way = centre(shot), (shot.vx * TICK, shot.vy * TICK, (shot.vz - fall / 2) * TICK)
    shot.vz -= fall
    share, normal, victim = first_in_line(world, start, way, NOBODY if shot.hurts_owner else shot.owner, 0.0)
    shot.x, shot.y, shot.z = along(start, way, share)
    if victim != NOBODY:
        _meet_player(world, shot, victim, along(start, way, -10.0))
    elif share < CLEAR:
        shot.x, shot.y, shot.z = along(centre(shot), normal, 1.0)
        _meet_wall(world, shot, normal)


@inner
def _meet_player(world: EngineWorld, shot: Record, victim: int, source: Vec) -> None:
    shot.bursting = True
    if shot.kind == weapon_table.BOLT and world.game[0].judging:
        # Whoever runs into a bolt that was meant for another has not been judged, except under the BotPrize mod.
        if shot.meant_for == NOBODY or shot.meant_for == victim or world.game[0].tags_anybody:
            emit(world, TAGGED, shot.owner, victim).flag = shot.alt == 1
            world.game[0].urgent = True
    elif shot.splash_radius == 0:
        damage = shot.damage
        if shot.kind == weapon_table.CHUNK:
            damage *= max(5.0, 13 - 5 * max(0.0, now(world) - shot.born_at - 1)) / 13
        queue_hit(world, victim, shot.owner, damage, shot.cause, source, scaled(unit(velocity(shot)), shot.momentum))
        if shot.kind == weapon_table.BOLT and shields_against(world.players[victim], source):
            _end_leg(world, shot)
            shot.vx, shot.vy, shot.vz = scaled(velocity(shot), -1.0)
            shot.owner, shot.bursting = victim, False


@inner
def _meet_wall(world: EngineWorld, shot: Record, normal: Vec) -> None:
    into = dot(velocity(shot), normal)
    sliding = along(velocity(shot), normal, -into)
    if shot.kind == weapon_table.GRENADE:
        motion = along(scaled(sliding, 0.8), normal, -0.5 * into)
        shot.ends_at = min(shot.ends_at, now(world) + _GRENADE_FUSE)
        shot.resting = normal[2] > 0.7 and length(motion) < 60
    elif shot.kind == weapon_table.GLOB:
        motion, shot.resting, shot.ends_at = (0.0, 0.0, 0.0), True, now(world) + _GLOB_FUSE
        mode = world.modes[weapon_table.BIO, shot.alt]
        for _ in range(shot.load - _LARGEST_RESTING_GLOB):
            spray = scaled(along(normal, any_direction(world.rng), 0.8), 200.0)
            launch(world, shot.owner, mode, centre(shot), spray)
        load_glob(shot, mode, min(shot.load, _LARGEST_RESTING_GLOB))
    elif shot.bounces > 0:
        motion, shot.bounces = scaled(along(sliding, normal, -into), 0.65), shot.bounces - 1
    else:
        shot.bursting = True
        return
    _end_leg(world, shot)
    shot.vx, shot.vy, shot.vz = scaled(motion, 0.0 if shot.resting else 1.0)
    shot.falls, shot.hurts_owner = not shot.resting, True


@inner
def _wait_for_touch(world: EngineWorld, shot: Record) -> None:
    for index in range(world.game[0].player_count):
        p = world.players[index]
        x, y, z = between(centre(shot), centre(p))
        if p.alive and flat_length(x, y) < RADIUS + 8 and abs(z) < p.half_height + 8:
            fuse = _TOUCHED_GLOB_FUSE if shot.kind == weapon_table.GLOB else 0.0
            shot.ends_at = min(shot.ends_at, now(world) + fuse)


@inner
def _burst(world: EngineWorld, shot: Record) -> None:
    _end_leg(world, shot).blast = shot.splash_radius
    if shot.splash_radius > 0:
        blast(world, shot)
    if shot.kind == weapon_table.SHELL:
        for _ in range(6):
            chunk = world.modes[weapon_table.FLAK, 0]
            launch(world, shot.owner, chunk, centre(shot), scaled(any_direction(world.rng), chunk.speed))
    shot.live = False


@inner
def _end_leg(world: EngineWorld, shot: Record) -> Record:
    start = shot.leg_x, shot.leg_y, shot.leg_z
    row = record_leg(world, shot.owner, shot.weapon, shot.alt, start, centre(shot), shot.leg_since)
    row.duration, row.falls = now(world) - shot.leg_since, shot.falls
    shot.leg_x, shot.leg_y, shot.leg_z, shot.leg_since = shot.x, shot.y, shot.z, now(world)
    return row
