"""The weapon in hand: switching, spinning up, charging, and when it may fire."""

from tourney.arena.engine import players, weapon_table
from tourney.arena.engine.combat.shooting import fire_weapon
from tourney.arena.engine.jit.compiling import inner
from tourney.arena.engine.jit.records import Record
from tourney.arena.engine.players import ALTERNATE, RELEASED, TICK, TICKS_PER_SECOND
from tourney.arena.engine.world import SWITCHED, EngineWorld, emit, now

_SWITCH_TIME = 0.66
_SHIELD_TICKS = TICKS_PER_SECOND // 5  # the shield drains or regains one point in this time
_LONGEST_ROCKET_LOAD = 2.3
_SOON = 1e-6  # so that rounding never costs a tick
# What a player takes up when a weapon runs dry, most wanted first.
_BY_PRIORITY = (
    weapon_table.ROCKETS, weapon_table.FLAK, weapon_table.LIGHTNING, weapon_table.MINIGUN,
    weapon_table.LINK, weapon_table.SHOCK, weapon_table.BIO, weapon_table.ASSAULT, weapon_table.SHIELD,
)  # fmt: skip


@inner
def handle_weapon(world: EngineWorld, slot: int) -> None:
    p, time = world.players[slot], now(world) + _SOON
    _keep_shield(world, p, time)
    if p.next_weapon and not p.charging:
        _switch(world, slot, time)
        return
    if p.trigger == RELEASED and not p.charging:
        p.trigger_since = time
        return
    mode = world.modes[p.weapon, (p.charging or p.trigger) - 1]
    held, rounds = time - p.trigger_since, mode.cost
    if p.charging:
        if p.trigger == p.charging and not (mode.kind == weapon_table.ROCKET and held >= _LONGEST_ROCKET_LOAD):
            return
        p.charging, rounds = RELEASED, min(_rounds_loaded(mode, held), p.ammo[mode.ammo])
        if rounds < mode.cost:
            return
    elif mode.damage == 0 or time < p.ready_at or held < mode.spin_up:
        return
    elif p.ammo[mode.ammo] < rounds:
        p.trigger = RELEASED
        switch_if_empty(world, p)
        return
    elif mode.fires_on_release:
        p.charging, p.trigger_since = p.trigger, time
        return
    p.ammo[mode.ammo] -= rounds
    fire_weapon(world, slot, mode, held, rounds)
    _after_shot(world, p, mode, time)


@inner
def _rounds_loaded(mode: Record, held: float) -> int:
    if mode.kind == weapon_table.ROCKET:
        return min(3, 1 + int(held / mode.interval))
    if mode.kind == weapon_table.GLOB:
        return max(1, min(10, int(held / 0.25)))
    return mode.cost


@inner
def _after_shot(world: EngineWorld, p: Record, mode: Record, time: float) -> None:
    interval = mode.interval * (0.75 if p.combo == players.BERSERK else 1.0)
    if p.two_rifles and mode.weapon == weapon_table.ASSAULT:
        interval *= 0.55
    # Carrying the remainder over keeps the true rate of fire, whatever the tick.
    p.ready_at = (p.ready_at if time - p.ready_at < TICK else time - _SOON) + interval
    p.switch_allowed_at = time + interval * (0.25 if mode.weapon == weapon_table.LIGHTNING else 0.5)
    p.last_shot_at, p.protected_tick, p.noise_tick[players.GUNFIRE] = time, 0, world.game[0].tick
    p.last_alt = mode.alt
    switch_if_empty(world, p)


@inner
def _switch(world: EngineWorld, slot: int, time: float) -> None:
    p = world.players[slot]
    p.trigger_since = time
    if p.switched_at == 0 and time >= p.switch_allowed_at:
        p.switched_at = time + _SWITCH_TIME + (0.03 if p.next_weapon == weapon_table.LIGHTNING else 0.0)
    elif 0 < p.switched_at <= time:
        p.weapon, p.next_weapon, p.switched_at, p.ready_at = p.next_weapon, 0, 0.0, time
        emit(world, SWITCHED, slot, players.NOBODY).detail = p.weapon


@inner
def _keep_shield(world: EngineWorld, p: Record, time: float) -> None:
    mode = world.modes[weapon_table.SHIELD, 1]
    wanted = p.weapon == weapon_table.SHIELD and p.trigger == ALTERNATE and not p.next_weapon and not p.charging
    if wanted and not p.shielding and time >= p.ready_at and p.ammo[weapon_table.SHIELD] > mode.cost:
        p.shielding, p.ready_at = True, time + mode.interval
        p.ammo[weapon_table.SHIELD] -= mode.cost
    p.shielding = p.shielding and wanted and p.ammo[weapon_table.SHIELD] > 0
    if world.game[0].tick % _SHIELD_TICKS == 0:
        p.ammo[weapon_table.SHIELD] = min(mode.max_ammo, p.ammo[weapon_table.SHIELD] + (-1 if p.shielding else 1))


@inner
def _can_fire(world: EngineWorld, p: Record, weapon: int) -> bool:
    primary, alternate = world.modes[weapon, 0], world.modes[weapon, 1]
    loaded = p.ammo[primary.ammo] >= primary.cost or (alternate.damage > 0 and p.ammo[alternate.ammo] >= alternate.cost)
    return loaded and (p.owned >> weapon) & 1 == 1


@inner
def switch_if_empty(world: EngineWorld, p: Record) -> None:
    if p.next_weapon or _can_fire(world, p, p.weapon):
        return
    for weapon in _BY_PRIORITY:
        # Falling back on the judging gun would cast votes that nobody meant.
        if _can_fire(world, p, weapon) and not (weapon == weapon_table.LINK and world.game[0].judging):
            p.next_weapon, p.trigger = weapon, RELEASED
            return
