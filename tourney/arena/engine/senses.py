"""What a player sees and hears, by the rules of a GameBots batch."""

import math

import numpy as np

from tourney.arena.engine import players
from tourney.arena.engine.jit.compiling import entry, inner
from tourney.arena.engine.jit.records import Array, Record
from tourney.arena.engine.physics.rays import is_clear, is_clear_again
from tourney.arena.engine.players import NOISES, TICKS_PER_SECOND, centre, eye
from tourney.arena.engine.vectors import Vec, between, dot, heading, length
from tourney.arena.engine.world import EngineWorld
from tourney.gamedata.physics import HALF_HEIGHT

# A sighting is its kind plus KINDS times a row of players, items or projectiles.
KINDS = 8
PLAYER_SEEN, ITEM_SEEN, FULL_SPOT, EMPTY_SPOT, PROJECTILE_SEEN, NOISE_HEARD, OWN_NOISE_HEARD, PICKUP_HEARD = range(
    KINDS
)

PERIPHERAL_COSINE = -0.3
CONE_COSINE = math.cos(math.radians(85 / 2))
_SIGHT, _ITEM_SIGHT, _ALL_AROUND, _UNDERFOOT = 12000.0, 5000.0, 300.0, 120.0
HEARD_WITHIN = (700.0, 2800.0, 1200.0)  # footsteps, gunfire, pickups


@inner
def in_cone(viewer: Record, facing: Vec, point: Vec) -> bool:
    way = between(eye(viewer), point)
    distance = length(way)
    return distance < _ALL_AROUND or (distance <= _ITEM_SIGHT and dot(way, facing) >= CONE_COSINE * distance)


@inner
def has_sight_of(world: EngineWorld, viewer_slot: int, other_slot: int) -> bool:
    """Whether the other's head or middle is in line of sight, whichever way the viewer faces."""
    viewer, other = world.players[viewer_slot], world.players[other_slot]
    distance = length(between(centre(viewer), centre(other)))
    if distance > (_ALL_AROUND if other.combo == players.INVISIBLE else _SIGHT):
        return False
    blockers, line = world.blockers[viewer_slot], len(world.items) + 2 * other_slot
    if is_clear_again(world.terrain, eye(viewer), eye(other), blockers, line):
        return True
    return is_clear_again(world.terrain, eye(viewer), centre(other), blockers, line + 1)


@entry
def can_target(world: EngineWorld, viewer: int, other: int) -> bool:
    return viewer != other and world.players[other].alive and has_sight_of(world, viewer, other)


@inner
def sees(world: EngineWorld, viewer_slot: int, facing: Vec, other_slot: int) -> bool:
    viewer = world.players[viewer_slot]
    way = between(eye(viewer), centre(world.players[other_slot]))
    return dot(way, facing) >= viewer.view_cosine * length(way) and has_sight_of(world, viewer_slot, other_slot)


@entry
def perceive(world: EngineWorld, slot: int, since_tick: int, wanted: int, found: Array) -> int:
    """Lists in `found` what a player sees now, and has heard after `since_tick`. Returns how many there are.

    `wanted` has a bit for each kind of sighting that is to be listed.
    """
    game, viewer, count = world.game[0], world.players[slot], 0
    origin, facing = eye(viewer), heading(viewer.yaw, viewer.pitch)
    for index in range(game.player_count):
        if index != slot and world.players[index].alive and sees(world, slot, facing, index):
            count = _note(found, count, wanted, PLAYER_SEEN, index)
    first_spot = end_of_spots = len(found) - len(world.items)  # spots are kept here until projectiles are listed
    for index in range(len(world.items)):
        item = world.items[index]
        if item.gone_tick > game.tick and in_cone(viewer, facing, centre(item)):
            there = item.back_tick <= game.tick
            in_sight = is_clear_again(world.terrain, origin, centre(item), world.blockers[slot], index)
            if in_sight and there:
                count = _note(found, count, wanted, ITEM_SEEN, index)
            if not item.dropped and (in_sight or length(between(centre(viewer), centre(item))) < _UNDERFOOT):
                end_of_spots = _note(found, end_of_spots, wanted, FULL_SPOT if there else EMPTY_SPOT, index)
    for index in range(game.projectile_count):
        shot = world.projectiles[index]
        if shot.live and in_cone(viewer, facing, centre(shot)) and is_clear(world.terrain, origin, centre(shot)):
            count = _note(found, count, wanted, PROJECTILE_SEEN, index)
    for index in range(first_spot, end_of_spots):
        found[count] = found[index]
        count += 1
    for index in range(game.player_count):
        other = world.players[index]
        distance = length(between(centre(viewer), centre(other)))
        for noise in range(NOISES):
            fresh = other.noise_tick[noise] > since_tick and viewer.heard_tick[index * NOISES + noise] <= game.tick
            if other.alive and fresh and distance <= HEARD_WITHIN[noise]:
                viewer.heard_tick[index * NOISES + noise] = game.tick + TICKS_PER_SECOND
                if noise == players.PICKUP_SOUND:
                    count = _note(found, count, wanted, PICKUP_HEARD, other.noise_item)
                else:
                    count = _note(found, count, wanted, OWN_NOISE_HEARD if index == slot else NOISE_HEARD, index)
    return count


@entry
def sees_lift(world: EngineWorld, slot: int, index: int) -> bool:
    """Whether the middle of a player who stood on the lift would be in the cone, and in line of sight."""
    viewer, lift = world.players[slot], world.terrain.lifts[index]
    point = lift.x, lift.y, lift.top + HALF_HEIGHT
    return in_cone(viewer, heading(viewer.yaw, viewer.pitch), point) and is_clear(world.terrain, eye(viewer), point)


def room_to_perceive(world: EngineWorld) -> Array:
    """An array for `perceive` to fill, large enough that it cannot overflow."""
    return np.zeros((1 + NOISES) * len(world.players) + 3 * len(world.items) + len(world.projectiles), np.int64)


@inner
def _note(found: Array, count: int, wanted: int, kind: int, index: int) -> int:
    found[count] = index * KINDS + kind
    return count + (wanted >> kind & 1)
