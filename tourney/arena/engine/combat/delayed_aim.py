"""Turns an aim that was taken on a delayed screen into the same aim at where the target is now."""

import math

from tourney.arena.engine.combat.aim import WIDEST_SHOT, flight_time
from tourney.arena.engine.combat.lag_compensation import body_as_seen
from tourney.arena.engine.jit.compiling import inner
from tourney.arena.engine.jit.records import Record
from tourney.arena.engine.physics.rays import is_clear
from tourney.arena.engine.players import NOBODY, TICK, centre, eye
from tourney.arena.engine.vectors import Vec, along, angles, between, clamp, dot, heading, length, scaled, shorter_turn
from tourney.arena.engine.world import EngineWorld
from tourney.gamedata.physics import GRAVITY

_NEAR_MISS = 160.0  # a shot that passes farther from everybody was aimed at a place


@inner
def aim_projectile(
    world: EngineWorld, slot: int, mode: Record, speed: float, yaw: float, pitch: float
) -> tuple[float, float, int]:
    """The yaw and pitch that lead the target now as these led it on the screen, and that target, or NOBODY.

    The projectile then flies like anybody's: straight from the muzzle, against the players where they are now.
    """
    p = world.players[slot]
    here, target, least, right, up = eye(p), NOBODY, math.inf, 0.0, 0.0
    for index in range(world.game[0].player_count):
        there, seen, _ = body_as_seen(world, index, p.rewind)
        if index == slot or not there or not is_clear(world.terrain, here, seen):
            continue
        distance = length(between(here, seen))
        flight = flight_time(mode, speed, distance)
        x, y, z = along(here, heading(yaw, pitch), distance)
        passing = x, y, z + ((mode.lift - GRAVITY * flight / 2) * flight if mode.lobbed else 0.0)
        run = scaled(_seen_velocity(world, index, p.rewind), flight)
        lead = clamp(dot(between(seen, passing), run) / max(dot(run, run), 1.0), 0.0, 1.0)
        aimed = along(seen, run, lead)
        miss = length(between(aimed, passing))
        if miss < _NEAR_MISS and miss * distance < least:  # of two in line, the nearer is hit
            now = along(centre(world.players[index]), _seen_velocity(world, index, 0.0), flight * lead)
            before, after = angles(between(here, aimed)), angles(between(here, now))
            target, least, right, up = index, miss * distance, shorter_turn(after[0] - before[0]), after[1] - before[1]
    return yaw + clamp(right, -WIDEST_SHOT, WIDEST_SHOT), pitch + clamp(up, -WIDEST_SHOT, WIDEST_SHOT), target


@inner
def _seen_velocity(world: EngineWorld, slot: int, rewind: float) -> Vec:
    """The player's horizontal velocity, as a screen `rewind` ticks behind showed it."""
    there, start, _ = body_as_seen(world, slot, rewind + 1)
    x, y, _ = between(start, body_as_seen(world, slot, rewind)[1])
    return (x / TICK, y / TICK, 0.0) if there else (0.0, 0.0, 0.0)
