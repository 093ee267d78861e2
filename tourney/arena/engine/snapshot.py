"""What messages say of a player, as plain values, which Python reads far faster than records."""

from tourney.arena.engine import players, weapon_table
from tourney.arena.engine.jit.compiling import entry, inner
from tourney.arena.engine.physics.collision import floor_and_ceiling
from tourney.arena.engine.vectors import Vec
from tourney.arena.engine.world import EngineWorld

# Position, rotation, velocity, weapon, trigger, and whether alive and crouched.
Appearance = tuple[Vec, tuple[int, int, int], Vec, int, int, bool, bool]
# What only the player knows, in the order of SLF.
Condition = tuple[int, int, int, int, bool, Vec, int, float, int, int]
_BOTTOMLESS = 10_000.0


@entry
def take_snapshot(world: EngineWorld, slot: int) -> tuple[Appearance, Condition]:
    p = world.players[slot]
    floor = p.z - p.half_height
    if p.alive and p.airborne:
        floor = max(floor_and_ceiling(world.terrain, p.x, p.y, floor + 1.0)[0], floor - _BOTTOMLESS)
    pitch = (round(p.pitch) & 0xFFFF) // 256 * 257  # the game keeps one byte of it
    appearance = (
        _on_the_wire(p.x, p.y, p.z), (pitch, round(p.yaw) & 0xFFFF, 0), _on_the_wire(p.vx, p.vy, p.vz), p.weapon,
        0 if p.next_weapon else p.trigger, p.alive, p.crouched,
    )  # fmt: skip
    grenades = p.ammo[players.GRENADES] if p.weapon == weapon_table.ASSAULT else 0
    return appearance, (
        p.health, p.armour, p.small_armour, p.adrenaline, p.walking, _on_the_wire(p.x, p.y, floor), p.combo,
        p.double_damage_tick * players.TICK, p.ammo[p.weapon], grenades,
    )  # fmt: skip


@inner
def _on_the_wire(x: float, y: float, z: float) -> Vec:
    return round(x * 100) / 100, round(y * 100) / 100, round(z * 100) / 100
