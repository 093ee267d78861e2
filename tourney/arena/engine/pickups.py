"""Taking items, and dropping weapons."""

from tourney.arena.engine import players, weapon_table
from tourney.arena.engine.jit.compiling import entry, inner
from tourney.arena.engine.jit.records import Record
from tourney.arena.engine.physics.lifts import lift_at
from tourney.arena.engine.physics.rays import CLEAR, trace
from tourney.arena.engine.players import GRENADES, TICKS_PER_SECOND, centre
from tourney.arena.engine.vectors import along, flat_length, heading
from tourney.arena.engine.world import PICKED_UP, EngineWorld, emit
from tourney.gamedata import physics
from tourney.gamedata.items import Category
from tourney.gamedata.weapons import MAX_GRENADES

_WEAPON, _AMMO, _HEALTH, _ARMOUR, _ADRENALINE = map(int, list(Category)[:5])
_SMALL_ARMOUR = 50
_DOUBLE_DAMAGE_TICKS, _DROPPED_TICKS = 30 * TICKS_PER_SECOND, 16 * TICKS_PER_SECOND
_LONGEST_FALL = 8000.0


@entry
def touches(p: Record, item: Record) -> bool:
    reach = item.radius + physics.RADIUS
    return (
        abs(p.x - item.x) < reach
        and flat_length(p.x - item.x, p.y - item.y) < reach
        and abs(p.z - item.z) < p.half_height + item.half_height
    )


@inner
def take_touched(world: EngineWorld, slot: int) -> None:
    game, p = world.game[0], world.players[slot]
    for index in range(len(world.items)):
        item = world.items[index]
        if item.back_tick <= game.tick < item.gone_tick and touches(p, item):
            wanted = not p.manual_pickup or p.wanted_item == index
            if wanted and _take(world, slot, index):
                p.noise_tick[players.PICKUP_SOUND], p.noise_item = game.tick, index
                if item.dropped or item.respawn_ticks == 0:
                    item.gone_tick = game.tick
                elif not (item.category == _WEAPON and game.weapon_stay):
                    item.back_tick = game.tick + item.respawn_ticks
    p.wanted_item = -1


@inner
def _take(world: EngineWorld, slot: int, index: int) -> bool:
    game, p, item = world.game[0], world.players[slot], world.items[index]
    owned = (p.owned >> item.weapon) & 1 == 1
    if item.category == _WEAPON and owned and game.weapon_stay and not item.dropped:
        return False
    if not give(p, item, game.tick):
        return False
    event = emit(world, PICKED_UP, slot, item.weapon)
    event.detail, event.amount, event.extra = index, item.amount, item.grenades
    event.flag = item.category == _WEAPON and not owned
    return True


@entry
def give(p: Record, item: Record, tick: int) -> bool:
    """False if the player has no use for the item, which then stays where it is."""
    if item.category in (_WEAPON, _AMMO):
        rifle = item.weapon == weapon_table.ASSAULT
        if item.category == _WEAPON:
            p.two_rifles = p.two_rifles or (rifle and (p.owned >> item.weapon) & 1 == 1)
            p.owned |= 1 << item.weapon
        room = 2 if rifle and p.two_rifles else 1
        ammo = min(item.cap * room, p.ammo[item.weapon] + item.amount)
        grenades = min(MAX_GRENADES * room, p.ammo[GRENADES] + item.grenades) if rifle else p.ammo[GRENADES]
        useful = ammo > p.ammo[item.weapon] or grenades > p.ammo[GRENADES]
        p.ammo[item.weapon], p.ammo[GRENADES] = max(ammo, p.ammo[item.weapon]), grenades
        return useful or item.category == _WEAPON
    if item.category == _HEALTH:
        if p.health >= item.cap == physics.FULL_HEALTH:
            return False
        p.health = min(item.cap, p.health + item.amount)
    elif item.category == _ARMOUR:
        small = item.amount == _SMALL_ARMOUR
        p.armour = min(item.cap, p.armour + item.amount - (p.small_armour if small else 0))
        p.small_armour = item.amount if small else p.small_armour
    elif item.category == _ADRENALINE:
        p.adrenaline = min(item.cap, p.adrenaline + item.amount)
    else:
        p.double_damage_tick = tick + _DOUBLE_DAMAGE_TICKS
    return True


@inner
def can_drop(weapon: int, judging: bool) -> bool:
    return weapon != weapon_table.SHIELD and not (weapon == weapon_table.LINK and judging)


@inner
def drop_weapon(world: EngineWorld, p: Record, distance: float) -> None:
    """Lays the weapon in hand on the floor, up to `distance` ahead, in place of the oldest dropped one."""
    game, oldest = world.game[0], world.game[0].first_dropped
    for index in range(oldest, len(world.items)):
        if world.items[index].gone_tick < world.items[oldest].gone_tick:
            oldest = index
    forward = heading(p.yaw, 0.0)
    free = trace(world.terrain, centre(p), along(centre(p), forward, distance))[0] * distance
    spot = along(centre(p), forward, max(0.0, free - physics.RADIUS))
    fall = trace(world.terrain, spot, (spot[0], spot[1], spot[2] - _LONGEST_FALL))[0]
    if fall < CLEAR:
        item = world.items[oldest]
        game.serial += 1
        floor = spot[2] - fall * _LONGEST_FALL
        lift = lift_at(world.terrain, spot[0], spot[1], floor, 0.0)
        if lift >= 0:
            floor = world.terrain.lifts[lift].low  # an item never moves, and must not be left in the air
        item.x, item.y, item.z = spot[0], spot[1], floor + item.half_height
        item.weapon, item.amount, item.cap = p.weapon, p.ammo[p.weapon], world.modes[p.weapon, 0].max_ammo
        item.grenades = p.ammo[GRENADES] if p.weapon == weapon_table.ASSAULT else 0
        item.serial, item.gone_tick = game.serial, game.tick + _DROPPED_TICKS
        item.back_tick = game.tick + (TICKS_PER_SECOND // 2 if distance > 0 else 0)
