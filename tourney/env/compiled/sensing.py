"""Tells `tourney.agent.policy.observing` what a learner's messages would, and counts the parts of its reward."""

from tourney.agent.policy import layout, observing
from tourney.agent.policy.observing import rounded
from tourney.arena.engine import players, senses, weapon_table
from tourney.arena.engine import world as events
from tourney.arena.engine.jit.compiling import inner
from tourney.arena.engine.jit.records import Array, Record
from tourney.arena.engine.physics.rays import CLEAR, trace
from tourney.arena.engine.players import NEVER, NOBODY, TICKS_PER_SECOND, centre, velocity
from tourney.arena.engine.tick import write_pose
from tourney.arena.engine.vectors import along, between, heading, unit
from tourney.env.compiled import state
from tourney.env.compiled.state import EnvGame

_SIGHTS = (1 << senses.PROJECTILE_SEEN + 1) - 1


@inner
def note_event(game: EnvGame, event: Record) -> None:
    slot, other = event.player, event.other
    by_other = other != NOBODY and other != slot
    if event.kind == events.SPAWNED:
        note_spawn(game, slot)
    elif event.kind == events.PICKED_UP:
        item, me = game.world.items[event.detail], game.me[slot]
        observing.note_pickup(me, game.ammo[slot], item.category, other, event.amount)
        if not item.dropped:
            observing.note_taken(game.routes, game.expected_at[slot], game.routes.spot_of_item[event.detail], me.time)
        _reward(game, slot, state.PICKUP, 1)
        _reward(game, slot, state.NEW_WEAPON, int(event.flag))
    elif event.kind == events.DAMAGED:
        game.me[slot].damage_taken += event.amount
        _reward(game, slot, state.DAMAGE_TAKEN, event.amount)
        if by_other:
            game.me[other].damage_dealt += event.amount
            _reward(game, other, state.DAMAGE_DEALT, event.amount)
    elif event.kind == events.DIED:
        _reward(game, slot, state.DEATH, 1)
        _reward(game, other if by_other else slot, state.FRAG if by_other else state.SUICIDE, 1)


@inner
def note_spawn(game: EnvGame, slot: int) -> None:
    me, ammo = game.me[slot], game.ammo[slot]
    observing.note_spawn(me, ammo)
    for weapon in range(weapon_table.SHIELD, weapon_table.ASSAULT + 1):
        observing.note_pickup(me, ammo, observing.WEAPON, weapon, game.world.modes[weapon, 0].initial_ammo)


@inner
def _reward(game: EnvGame, slot: int, part: int, amount: int) -> None:
    if game.seats[slot].learner != NOBODY:
        game.parts[game.seats[slot].learner, part] += amount


@inner
def note_sightings(game: EnvGame) -> None:
    """Keeps, for the judge, where everybody is and whom they see. Call it at least at every batch."""
    world, tick = game.world, game.world.game[0].tick
    batch = tick // state.BATCH_TICKS
    if tick % state.BATCH_TICKS or batch >= len(game.poses):
        return
    for slot in range(len(game.seats)):
        p = world.players[slot]
        write_pose(world, slot, game.poses[batch, slot])
        game.in_view[batch, slot], facing = 0, heading(p.yaw, p.pitch)
        for other in range(len(game.seats)):
            if p.alive and other != slot and world.players[other].alive and senses.sees(world, slot, facing, other):
                game.in_view[batch, slot] |= 1 << other


@inner
def observe(game: EnvGame, slot: int, out: Array) -> None:
    """All zeros for the dead, who get no batch."""
    world, routes, p, me = game.world, game.routes, game.world.players[slot], game.me[slot]
    for index in range(layout.OBSERVATION_SIZE):
        out[index] = 0.0
    if not p.alive:
        return
    _read_self(me, p, world.game[0].tick)
    observing.begin(routes, me, game.ammo[slot], out)
    for number in range(senses.perceive(world, slot, NEVER, _SIGHTS, game.found)):
        index, kind = game.found[number] // senses.KINDS, game.found[number] % senses.KINDS
        if kind == senses.PLAYER_SEEN:
            seen = world.players[index]
            place, motion, firing = rounded(centre(seen)), rounded(velocity(seen)), _firing(seen)
            observing.see_opponent(routes, me, out, place, motion, _yaw(seen), seen.weapon, firing, seen.crouched)
        elif kind == senses.ITEM_SEEN:
            item = world.items[index]
            observing.see_item(me, out, centre(item), item.category, item.weapon)
        elif kind != senses.PROJECTILE_SEEN:
            observing.see_spot(routes, me, game.expected_at[slot], routes.spot_of_item[index], kind == senses.FULL_SPOT)
        elif world.projectiles[index].owner != slot:
            shot = world.projectiles[index]
            observing.see_projectile(me, out, centre(shot), velocity(shot), shot.splash_radius)
    _cast_rays(game, p, me, out)
    observing.finish(routes, me, game.ammo[slot], game.expected_at[slot], out)


@inner
def _read_self(me: Record, p: Record, tick: int) -> None:
    me.time, me.yaw, me.firing = tick / TICKS_PER_SECOND, _yaw(p), _firing(p)
    (me.x, me.y, me.z), (me.vx, me.vy, me.vz) = rounded(centre(p)), rounded(velocity(p))
    me.health, me.armour, me.adrenaline, me.crouched = p.health, p.armour, p.adrenaline, p.crouched
    me.double_damage, me.weapon, me.ammo = p.double_damage_tick > tick, p.weapon, p.ammo[p.weapon]
    me.combo = p.combo != players.NO_COMBO
    me.grenades = p.ammo[players.GRENADES] if p.weapon == weapon_table.ASSAULT else 0


@inner
def _yaw(p: Record) -> int:
    return round(p.yaw) & 0xFFFF


@inner
def _firing(p: Record) -> int:
    return 0 if p.next_weapon else p.trigger


@inner
def _cast_rays(game: EnvGame, p: Record, me: Record, out: Array) -> None:
    start, (ahead_x, ahead_y, _) = centre(me), heading(p.yaw, 0.0)
    for ray in range(len(layout.RAYS)):
        x, y, z, length = layout.RAYS[ray]
        x, y, z = unit((x, y, z))
        end = along(start, (ahead_x * x - ahead_y * y, ahead_y * x + ahead_x * y, z), length)
        share = trace(game.world.terrain, start, end)[0]
        observing.see_ray(me, out, ray, share < CLEAR, along(start, between(start, end), share))
