"""What a player sees and hears, by the rules of a GameBots batch."""

import math

from tourney.arena.engine import players
from tourney.arena.engine.compiling import entry, inner
from tourney.arena.engine.players import NOISES, TICKS_PER_SECOND, centre, eye
from tourney.arena.engine.rays import is_clear
from tourney.arena.engine.records import Array, Record
from tourney.arena.engine.terrain import Terrain
from tourney.arena.engine.vectors import Vec, between, dot, heading, length
from tourney.arena.engine.world import World

# The first column of a sighting. The second is a row of players, items or projectiles.
PLAYER_SEEN, ITEM_SEEN, FULL_SPOT, EMPTY_SPOT, PROJECTILE_SEEN, NOISE_HEARD, PICKUP_HEARD = range(7)

PERIPHERAL_COSINE = -0.3
CONE_COSINE = math.cos(math.radians(85 / 2))
_SIGHT, _ITEM_SIGHT, _ALL_AROUND, _UNDERFOOT = 12000.0, 5000.0, 300.0, 120.0
_HEARD_WITHIN = (700.0, 2800.0, 1200.0)  # footsteps, gunfire, pickups


@inner
def in_cone(viewer: Record, facing: Vec, point: Vec) -> bool:
    way = between(eye(viewer), point)
    distance = length(way)
    return distance < _ALL_AROUND or (distance <= _ITEM_SIGHT and dot(way, facing) >= CONE_COSINE * distance)


@inner
def has_sight_of(terrain: Terrain, viewer: Record, other: Record) -> bool:
    """Whether the other's head or middle is in line of sight, whichever way the viewer faces."""
    distance = length(between(centre(viewer), centre(other)))
    if distance > (_ALL_AROUND if other.combo == players.INVISIBLE else _SIGHT):
        return False
    return is_clear(terrain, eye(viewer), eye(other)) or is_clear(terrain, eye(viewer), centre(other))


@entry
def can_target(terrain: Terrain, everyone: Array, viewer: int, other: int) -> bool:
    """Takes slots, since Python is slow to pass a player's record."""
    return viewer != other and everyone[other].alive and has_sight_of(terrain, everyone[viewer], everyone[other])


@inner
def sees(terrain: Terrain, viewer: Record, other: Record) -> bool:
    way = between(eye(viewer), centre(other))
    in_view = dot(way, heading(viewer.yaw, viewer.pitch)) >= viewer.view_cosine * length(way)
    return in_view and has_sight_of(terrain, viewer, other)


@entry
def perceive(world: World, slot: int, since_tick: int, found: Array) -> int:
    """Lists in `found` what a player sees now, and has heard after `since_tick`. Returns the number of rows."""
    game, viewer, count = world.game[0], world.players[slot], 0
    origin, facing = eye(viewer), heading(viewer.yaw, viewer.pitch)
    for index in range(game.player_count):
        other = world.players[index]
        if index != slot and other.alive and sees(world.terrain, viewer, other):
            count = _note(found, count, PLAYER_SEEN, index)
    for index in range(len(world.items)):
        item = world.items[index]
        if item.gone_tick > game.tick and in_cone(viewer, facing, centre(item)):
            there = item.back_tick <= game.tick
            in_sight = is_clear(world.terrain, origin, centre(item))
            if in_sight and there:
                count = _note(found, count, ITEM_SEEN, index)
            if not item.dropped and (in_sight or length(between(centre(viewer), centre(item))) < _UNDERFOOT):
                count = _note(found, count, FULL_SPOT if there else EMPTY_SPOT, index)
    for index in range(game.projectile_count):
        shot = world.projectiles[index]
        if shot.live and in_cone(viewer, facing, centre(shot)) and is_clear(world.terrain, origin, centre(shot)):
            count = _note(found, count, PROJECTILE_SEEN, index)
    for index in range(game.player_count):
        other = world.players[index]
        distance = length(between(centre(viewer), centre(other)))
        for noise in range(NOISES):
            fresh = other.noise_tick[noise] > since_tick and viewer.heard_tick[index * NOISES + noise] <= game.tick
            if other.alive and fresh and distance <= _HEARD_WITHIN[noise]:
                viewer.heard_tick[index * NOISES + noise] = game.tick + TICKS_PER_SECOND
                if noise == players.PICKUP_SOUND:
                    count = _note(found, count, PICKUP_HEARD, other.noise_item)
                else:
                    count = _note(found, count, NOISE_HEARD, index)
    return count


@inner
def _note(found: Array, count: int, kind: int, index: int) -> int:
    found[count, 0], found[count, 1] = kind, index
    return min(count + 1, len(found) - 1)
