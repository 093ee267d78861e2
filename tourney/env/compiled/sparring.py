"""`sparring`, the compiled opponent. It collects items, hunts, and fights with the server's aim, as a native does.

It knows only the players that it sees, and of the items only when it was last at each.
"""

import math

from tourney.agent.policy import observing
from tourney.agent.policy.ways import NOWHERE, WALKED, first_node, nearest_segment, node_near
from tourney.arena.engine import players, weapon_table
from tourney.arena.engine.jit.compiling import inner
from tourney.arena.engine.jit.records import Record
from tourney.arena.engine.players import NOBODY, TICK, TICKS_PER_SECOND, centre
from tourney.arena.engine.rng import uniform
from tourney.arena.engine.senses import sees
from tourney.arena.engine.vectors import between, heading, length
from tourney.env.compiled.acting import change_weapon
from tourney.env.compiled.state import BATCH_TICKS, EnvGame
from tourney.env.compiled.travelling import go_to, travel
from tourney.gamedata.physics import FULL_TURN

SKILL = 4  # its aim, view and turning are those of a native of this skill
STEER_TICKS = 2  # as often as a bot gets an UPD
_DECIDE_TICKS, _HUNT_TICKS = 30, 6 * TICKS_PER_SECOND
_WEAK, _HURT = 40, 60  # health
_STRIKES_WITHIN = 130.0


@inner
def spar(game: EnvGame, slot: int) -> None:
    """Call it every `STEER_TICKS`."""
    p, s, tick = game.world.players[slot], game.sparring[slot], game.world.game[0].tick
    if not p.alive:
        return
    game.me[slot].time = tick * TICK
    if s.life != p.life:
        s.life, s.enemy, s.decide_tick, s.free_tick = p.life, NOBODY, 0, 0
        s.goal = s.node = s.spot = NOWHERE
    if tick % BATCH_TICKS == 0:
        _think(game, slot, tick)
    if s.goal == NOWHERE:
        _collect(game, slot, tick)
    travel(game, s, p, tick)


@inner
def _think(game: EnvGame, slot: int, tick: int) -> None:
    p, s = game.world.players[slot], game.sparring[slot]
    enemy = _enemy_in_view(game, slot)
    if enemy != NOBODY:
        s.decide_tick = s.decide_tick if enemy == s.enemy else 0
        s.enemy, s.enemy_tick = enemy, tick
        _fight(game, slot, tick)
        return
    p.trigger = players.RELEASED
    if s.enemy != NOBODY:
        killed = not game.world.players[s.enemy].alive  # which everybody is told
        if killed or tick > s.enemy_tick + _HUNT_TICKS:
            s.enemy = NOBODY
        elif tick == s.enemy_tick + BATCH_TICKS and _is_strong(p):
            _head_for(s, node_near(game.routes, p.aim_x, p.aim_y, p.aim_z))
    if tick < s.decide_tick:
        return
    p.focus, p.aim = players.FACE_THE_WAY, players.AIM_AHEAD
    if tick - p.hurt_tick <= BATCH_TICKS:  # by somebody out of view
        p.focus, p.focus_yaw, p.focus_pitch = players.FACE_ANGLES, p.yaw + FULL_TURN / 2, 0.0
        s.decide_tick = tick + _DECIDE_TICKS
    else:
        change_weapon(p, _best_weapon(game, p, 800.0))


@inner
def _enemy_in_view(game: EnvGame, slot: int) -> int:
    """The one that it is fighting, or else the nearest."""
    world, p = game.world, game.world.players[slot]
    facing, nearest, least = heading(p.yaw, p.pitch), NOBODY, math.inf
    for other in range(world.game[0].player_count):
        if other != slot and world.players[other].alive and sees(world, slot, facing, other):
            distance = length(between(centre(p), centre(world.players[other])))
            distance = 0.0 if other == game.sparring[slot].enemy else distance
            if distance < least:
                nearest, least = other, distance
    return nearest


@inner
def _fight(game: EnvGame, slot: int, tick: int) -> None:
    p, s = game.world.players[slot], game.sparring[slot]
    enemy = game.world.players[s.enemy]
    distance = length(between(centre(p), centre(enemy)))
    if p.target != s.enemy or p.target_life != enemy.life:
        p.target, p.target_life, p.target_tick = s.enemy, enemy.life, tick
    p.aim_x, p.aim_y, p.aim_z = centre(enemy)
    p.aim, p.focus, p.target_in_sight = players.AIM_PLAYER, players.FACE_AIM, True
    if tick >= s.decide_tick:
        s.decide_tick, weapon = tick + _DECIDE_TICKS, _best_weapon(game, p, distance)
        change_weapon(p, weapon)
        lobs = weapon == weapon_table.FLAK and 750 < distance < 1400
        s.alternate = lobs or (weapon == weapon_table.MINIGUN and distance > 1200)
        if _is_strong(p) and distance > 1.5 * game.routes.best_distances[weapon]:
            _head_for(s, node_near(game.routes, enemy.x, enemy.y, enemy.z))
        elif _is_strong(p):
            _head_for(s, _any_neighbour(game, node_near(game.routes, p.x, p.y, p.z)))
    strikes = p.weapon == weapon_table.SHIELD and p.charging != 0 and distance < _STRIKES_WITHIN  # on release
    p.trigger = players.RELEASED if strikes else players.ALTERNATE if s.alternate else players.PRIMARY


@inner
def _is_strong(p: Record) -> bool:
    return p.health >= _WEAK and max(p.weapon, p.next_weapon) > weapon_table.ASSAULT


@inner
def _head_for(s: Record, node: int) -> None:
    s.spot = NOWHERE
    go_to(s, node)


@inner
def _best_weapon(game: EnvGame, p: Record, distance: float) -> int:
    ratings, best, highest = game.routes.ratings, weapon_table.SHIELD, -math.inf
    for weapon in range(1, len(ratings)):
        if p.owned >> weapon & 1 and p.ammo[weapon] >= game.world.modes[weapon, 0].cost:
            rating = ratings[weapon, min(int(distance / 100), ratings.shape[1] - 1)]
            rating += 0.1 if weapon == (p.next_weapon or p.weapon) else 0.0  # or it would do nothing but switch
            if rating > highest:
                best, highest = weapon, rating
    return best


@inner
def _any_neighbour(game: EnvGame, node: int) -> int:
    routes, chosen, count = game.routes, node, 0
    for other in range(len(routes.nodes)):
        if routes.next_nodes[node, other] == other and routes.gaits[node, other] == WALKED:
            count += 1
            chosen = other if uniform(game.rng, 0.0, float(count)) < 1 else chosen
    return chosen


@inner
def _collect(game: EnvGame, slot: int, tick: int) -> None:
    """Heads for the item that is worth most for its distance, or for any place if it wants none."""
    routes, p, s, expected_at = game.routes, game.world.players[slot], game.sparring[slot], game.expected_at[slot]
    if s.spot != NOWHERE:  # taken, gone or out of reach
        expected_at[s.spot] = max(expected_at[s.spot], tick * TICK + 10)
    segment, best, most = nearest_segment(routes, p.x, p.y, p.z), NOWHERE, 0.0
    for index in range(len(routes.spots)):
        spot = routes.spots[index]
        if expected_at[index] <= tick * TICK and observing.has_use(p, p.ammo, spot):
            worth = spot.desire / (300 + first_node(routes, segment, p, spot.node)[1])
            if spot.category == observing.HEALTH and p.health < _HURT:
                worth *= 3
            elif spot.category == observing.WEAPON:
                worth *= 2 if p.owned >> weapon_table.ASSAULT + 1 else 8
            if worth > most:
                best, most = index, worth
    s.spot = best
    go_to(s, routes.spots[best].node if best != NOWHERE else int(uniform(game.rng, 0.0, float(len(routes.nodes)))))
