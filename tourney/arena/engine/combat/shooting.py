"""What leaves each weapon when it fires."""

from tourney.arena.engine import players, weapon_table
from tourney.arena.engine.combat.aim import HEAD_BELOW_TOP, aim_shot
from tourney.arena.engine.combat.delayed_aim import aim_projectile
from tourney.arena.engine.combat.hits import first_in_line, queue_hit, record_leg, shields_against
from tourney.arena.engine.combat.lag_compensation import moved_since
from tourney.arena.engine.combat.projectiles import launch, load_glob
from tourney.arena.engine.jit.compiling import inner
from tourney.arena.engine.jit.records import Record
from tourney.arena.engine.physics.rays import CLEAR, enter_cylinder, trace
from tourney.arena.engine.players import NOBODY, centre, eye, velocity
from tourney.arena.engine.rng import any_direction, uniform
from tourney.arena.engine.vectors import RADIANS, Vec, along, between, clamp, dot, heading, length, scaled
from tourney.arena.engine.world import EngineWorld, now

_MUZZLE = 25.0
_ROCKET_FAN = 1000.0
_BALL_RADIUS, _COMBO_AMMO = 10.0, 3
_SIDE_ARCS, _SIDE_ARC_LENGTH = 3, 300.0


@inner
def fire_weapon(world: EngineWorld, slot: int, mode: Record, held: float, rounds: int) -> None:
    """Fires `rounds` of ammo at once, after charging for `held` seconds."""
    p = world.players[slot]
    speed = mode.speed
    if mode.kind == weapon_table.GRENADE:
        speed = min(1600.0, speed + 750 * held) + max(0.0, dot(velocity(p), heading(p.yaw, p.pitch)))
    elif mode.kind == weapon_table.GLOB:
        speed *= (rounds + 0.4) / (1.4 * rounds)
    yaw, pitch = aim_shot(world, p, mode, speed)
    if mode.kind == weapon_table.INSTANT:
        _fire_instant(world, slot, mode, heading(yaw, pitch), held)
        return
    meant_for = p.target if p.aim == players.AIM_PLAYER else NOBODY
    if p.rewind > 0:
        yaw, pitch, target = aim_projectile(world, slot, mode, speed, yaw, pitch)
        if target != NOBODY and not world.players[target].alive:
            meant_for = target  # who still stood on the screen, in front of whoever is hit now
    forward = heading(yaw, pitch)
    muzzle = along(eye(p), forward, _MUZZLE * trace(world.terrain, eye(p), along(eye(p), forward, _MUZZLE))[0] - 1)
    count = 9 if mode.kind == weapon_table.CHUNK else rounds if mode.kind == weapon_table.ROCKET else 1
    for index in range(count):
        scatter = mode.spread / RADIANS
        fan = (index - (count - 1) / 2) * _ROCKET_FAN if mode.kind == weapon_table.ROCKET else 0.0
        x, y, z = heading(
            yaw + fan + uniform(world.rng, -scatter, scatter), pitch + uniform(world.rng, -scatter, scatter)
        )
        shot = launch(world, slot, mode, muzzle, (x * speed, y * speed, z * speed + mode.lift))
        shot.meant_for = meant_for
        if mode.kind == weapon_table.GLOB:
            load_glob(shot, mode, rounds)


@inner
def _fire_instant(world: EngineWorld, slot: int, mode: Record, direction: Vec, held: float) -> None:
    p, damage, momentum, spread = world.players[slot], mode.damage, mode.momentum, mode.spread
    if mode.weapon == weapon_table.SHIELD:
        charge = clamp((held - 0.4) / 2.1, 0.0, 1.0)
        damage, momentum = damage + (mode.max_damage - damage) * charge, momentum + 35000 * charge
    elif mode.weapon == weapon_table.ASSAULT:
        spread = p.spread = spread if now(world) - p.last_shot_at > 0.5 else min(0.12, p.spread + spread)
    elif mode.max_damage > damage and uniform(world.rng, 0.0, 1.0) < 0.5:
        damage += int(uniform(world.rng, 0.0, mode.max_damage - damage + 1))
    direction = along(direction, any_direction(world.rng), uniform(world.rng, 0.0, spread))

    start, way, shooter, rewind = eye(p), scaled(direction, mode.reach), slot, p.rewind
    # The second pass is for a shock beam that a shield sends back.
    for _ in range(2):
        share, normal, victim = first_in_line(world, start, way, shooter, rewind)
        if mode.weapon == weapon_table.SHOCK:
            ball = _detonate_ball(world, shooter, start, way, share)
            share, victim = (ball, NOBODY) if ball < share else (share, victim)
        moved = (0.0, 0.0, 0.0) if victim == NOBODY else moved_since(world, victim, rewind)
        end = along(along(start, way, share), moved, 1.0)
        record_leg(world, shooter, mode.weapon, mode.alt, start, end, now(world))
        if mode.weapon == weapon_table.LIGHTNING and share < CLEAR:
            _arc(world, slot, mode, end if victim != NOBODY else along(end, normal, 1.0), victim)
        if victim == NOBODY:
            if mode.weapon == weapon_table.SHIELD and share < CLEAR:
                queue_hit(world, slot, slot, 8 + 0.3 * damage, mode.cause, end, scaled(direction, -momentum))
            return
        target, cause = world.players[victim], mode.cause
        if mode.weapon == weapon_table.LIGHTNING and _passes_head(target, along(start, moved, 1.0), direction):
            damage, cause = 2 * damage, weapon_table.HEAD_SHOT
        queue_hit(world, victim, shooter, damage, cause, start, scaled(direction, momentum))
        if mode.weapon != weapon_table.SHOCK or not shields_against(target, start):
            return
        direction = heading(target.yaw, target.pitch)
        start, way, shooter, rewind = end, scaled(direction, mode.reach), victim, 0.0


@inner
def _passes_head(target: Record, start: Vec, direction: Vec) -> bool:
    way = between(start, (target.x, target.y, target.z + target.half_height - HEAD_BELOW_TOP))
    return length(along(way, direction, -dot(way, direction))) <= HEAD_BELOW_TOP


@inner
def _arc(world: EngineWorld, slot: int, mode: Record, impact: Vec, struck: int) -> None:
    for _ in range(_SIDE_ARCS):
        victim = first_in_line(world, impact, scaled(any_direction(world.rng), _SIDE_ARC_LENGTH), struck, 0.0)[2]
        if victim != NOBODY and victim != slot:
            queue_hit(world, victim, slot, mode.damage / 2, mode.cause, impact, (0.0, 0.0, 0.0))


@inner
def _detonate_ball(world: EngineWorld, slot: int, start: Vec, way: Vec, free: float) -> float:
    """Turns a shock ball in the beam's way into a combo, and gives the share of the way to it."""
    for index in range(world.game[0].projectile_count):
        ball = world.projectiles[index]
        if ball.live and ball.kind == weapon_table.BALL and not ball.bursting:
            share = enter_cylinder(start, way, centre(ball), _BALL_RADIUS, _BALL_RADIUS)
            if share < free:
                ammo = world.players[slot].ammo
                ammo[weapon_table.SHOCK] = max(0, ammo[weapon_table.SHOCK] - _COMBO_AMMO)
                ball.owner, ball.cause, ball.bursting = slot, weapon_table.COMBO, True
                ball.damage, ball.splash_radius, ball.momentum = ball.damage * 200 / 45, 275.0, 150000.0
                return share
    return CLEAR
