"""Where and how a player comes to life. It is the same for every kind of player."""

import math

from tourney.arena.engine import players, weapon_table
from tourney.arena.engine.jit.compiling import inner
from tourney.arena.engine.jit.records import Record
from tourney.arena.engine.physics.rays import is_clear
from tourney.arena.engine.players import NOBODY, TICKS_PER_SECOND, centre, eye
from tourney.arena.engine.rng import uniform
from tourney.arena.engine.vectors import between, length
from tourney.arena.engine.world import SPAWNED, EngineWorld, emit, now
from tourney.gamedata import physics
from tourney.gamedata.weapons import INITIAL_GRENADES

_PROTECTED_TICKS = 2 * TICKS_PER_SECOND
_SAME_ZONE = 1000.0  # our maps have no zones, so nearness stands in for sharing one


@inner
def spawn(world: EngineWorld, slot: int) -> None:
    game, p = world.game[0], world.players[slot]
    if p.has_start:
        p.x, p.y, p.z, p.yaw = p.start_x, p.start_y, p.start_z, p.start_yaw
    else:
        game.last_start = _best_start(world)
        start = world.starts[game.last_start]
        p.x, p.y, p.z, p.yaw = start.x, start.y, start.z + physics.HALF_HEIGHT, start.yaw
    p.alive, p.has_start, p.life, p.protected_tick = True, False, p.life + 1, game.tick + _PROTECTED_TICKS
    p.health, p.armour, p.small_armour, p.double_damage_tick = physics.FULL_HEALTH, 0, 0, 0
    p.attacker, p.hurt_tick = NOBODY, -players.NEVER
    p.vx = p.vy = p.vz = p.pitch = 0.0
    p.half_height, p.second_jump_ticks, p.dodge_lock_ticks = physics.HALF_HEIGHT, 0, 0
    p.airborne = p.crouched = p.wants_crouch = p.walking = p.dodging = p.launched = False
    p.route, p.focus, p.aim = players.HALT, players.FACE_THE_WAY, players.AIM_AHEAD
    _arm(world, p)
    emit(world, SPAWNED, slot, NOBODY)
    game.urgent = True


@inner
def _arm(world: EngineWorld, p: Record) -> None:
    p.owned = 0
    for weapon in range(1, len(p.ammo)):
        given = weapon <= weapon_table.ASSAULT or (weapon == weapon_table.LINK and world.game[0].judging)
        p.ammo[weapon] = world.modes[weapon, 0].initial_ammo if given else 0
        p.owned |= int(given) << weapon
    p.ammo[players.GRENADES] = INITIAL_GRENADES
    p.weapon, p.next_weapon, p.switched_at, p.switch_allowed_at = weapon_table.ASSAULT, 0, 0.0, 0.0
    p.trigger = p.charging = players.RELEASED
    p.ready_at = p.trigger_since = now(world)
    p.two_rifles = p.shielding = False


@inner
def _best_start(world: EngineWorld) -> int:
    game, best, best_rating = world.game[0], 0, -math.inf
    for index in range(len(world.starts)):
        start = world.starts[index]
        spot = start.x, start.y, start.z + physics.HALF_HEIGHT
        rating = -10000.0 if index == game.last_start else uniform(world.rng, 0.0, 3000.0)
        for slot in range(game.player_count):
            other = world.players[slot]
            if other.alive:
                distance = length(between(spot, centre(other)))
                rating -= 1e6 if distance < 2 * physics.HALF_HEIGHT else 1500.0 if distance < _SAME_ZONE else 0.0
                if distance < 3000 and is_clear(world.terrain, spot, eye(other)):
                    rating -= 10000 - distance
                elif game.player_count == 2:
                    rating += distance / 2
        if rating > best_rating:
            best, best_rating = index, rating
    return best
