"""Copies what messages say of each player into plain tables, which Python reads far faster than records."""

from tourney.arena.engine import armoury, players
from tourney.arena.engine.collision import floor_and_ceiling
from tourney.arena.engine.compiling import entry
from tourney.arena.engine.records import Array
from tourney.arena.engine.world import World

MOTION_COLUMNS = 6  # position, then velocity
STATUS_COLUMNS = 16  # `wholes` below
_BOTTOMLESS = 10_000.0


@entry
def take_snapshot(world: World, motion: Array, status: Array) -> None:
    for slot in range(world.game[0].player_count):
        p = world.players[slot]
        for column, real in enumerate((p.x, p.y, p.z, p.vx, p.vy, p.vz)):
            motion[slot, column] = round(real * 100) / 100  # as on the wire
        floor = p.z - p.half_height
        if p.alive and p.airborne:
            floor = max(floor_and_ceiling(world.terrain, p.x, p.y, floor + 1.0)[0], floor - _BOTTOMLESS)
        wholes = (
            (round(p.pitch) & 0xFFFF) // 256 * 257,  # the game keeps one byte of a player's pitch
            round(p.yaw) & 0xFFFF,
            int(p.alive),
            int(p.crouched),
            int(p.walking),
            p.weapon,
            0 if p.next_weapon else p.trigger,
            p.health,
            p.armour,
            p.small_armour,
            p.adrenaline,
            p.combo,
            p.double_damage_tick,
            p.ammo[p.weapon],
            p.ammo[players.GRENADES] if p.weapon == armoury.ASSAULT else 0,
            round(floor * 100),  # in hundredths
        )
        for column, whole in enumerate(wholes):
            status[slot, column] = whole
