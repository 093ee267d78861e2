"""What a shot or a blast runs into, and the damage that it queues."""

import math

from tourney.arena.engine.combat.aim import faces
from tourney.arena.engine.combat.lag_compensation import body_as_seen
from tourney.arena.engine.jit.compiling import inner
from tourney.arena.engine.jit.records import Record
from tourney.arena.engine.physics.rays import enter_cylinder, is_clear, trace
from tourney.arena.engine.players import NOBODY, centre
from tourney.arena.engine.vectors import Vec, along, between, length, scaled, unit
from tourney.arena.engine.world import EngineWorld
from tourney.gamedata.physics import RADIUS

_SHIELD_COSINE = math.cos(math.radians(68))


@inner
def first_in_line(world: EngineWorld, start: Vec, way: Vec, ignored: int, rewind: float) -> tuple[float, Vec, int]:
    """The free share of the way, the normal of the wall that ends it, and the player who does instead, or NOBODY."""
    share, normal = trace(world.terrain, start, along(start, way, 1.0))
    victim = NOBODY
    for index in range(world.game[0].player_count):
        there, place, half_height = body_as_seen(world, index, rewind)
        if there and index != ignored:
            reached = enter_cylinder(start, way, place, RADIUS, half_height)
            if reached < share:
                share, victim = reached, index
    return share, normal, victim


@inner
def shields_against(p: Record, source: Vec) -> bool:
    return p.shielding and faces(p, source, _SHIELD_COSINE)


@inner
def queue_hit(
    world: EngineWorld, victim: int, attacker: int, damage: float, cause: int, source: Vec, push: Vec
) -> None:
    """Adds a hit for `damage.apply_hits` to apply later in the tick."""
    game = world.game[0]
    hit = world.hits[game.hit_count]
    game.hit_count = min(game.hit_count + 1, len(world.hits) - 1)
    hit.victim, hit.attacker, hit.damage, hit.cause = victim, attacker, int(damage), cause
    hit.from_x, hit.from_y, hit.from_z = source
    hit.push_x, hit.push_y, hit.push_z = push


@inner
def blast(world: EngineWorld, shot: Record) -> None:
    for index in range(world.game[0].player_count):
        there, place = world.players[index].alive, centre(world.players[index])
        way = between(centre(shot), place)
        share = 1 - max(0.0, length(way) - RADIUS) / shot.splash_radius
        if there and share > 0 and is_clear(world.terrain, centre(shot), place):
            push = scaled(unit(way), shot.momentum * share)
            queue_hit(world, index, shot.owner, shot.damage * share, shot.cause, centre(shot), push)


@inner
def record_leg(world: EngineWorld, player: int, weapon: int, alt: int, start: Vec, end: Vec, since: float) -> Record:
    """Adds one straight or falling part of a shot's path to `world.shots`, and returns the row to be filled in."""
    game = world.game[0]
    row = world.shots[game.shot_count]
    if game.recording:
        game.shot_count = min(game.shot_count + 1, len(world.shots) - 1)
    row.t, row.player, row.weapon, row.alt, row.duration, row.falls, row.blast = since, player, weapon, alt, 0.0, 0, 0
    row.x, row.y, row.z = start
    row.end_x, row.end_y, row.end_z = end
    return row
