"""The weapon table in the form that compiled code reads."""

import numpy as np

from tourney.arena.engine.jit.records import Array, record_type
from tourney.arena.engine.players import GRENADES
from tourney.gamedata.weapons import DAMAGE_TYPES, Weapon

SHIELD, ASSAULT, BIO, SHOCK, LINK, MINIGUN, FLAK, ROCKETS, LIGHTNING = map(int, Weapon)

PROJECTILES = ("", "Grenade", "BioGlob", "ShockProjectile", "LinkProjectile", "FlakChunk", "FlakShell", "RocketProj")
INSTANT, GRENADE, GLOB, BALL, BOLT, CHUNK, SHELL, ROCKET = range(len(PROJECTILES))

# Every cause of damage, as its class name and the weapon behind it.
CAUSES: list[tuple[str, Weapon | None]] = [("Engine.DamageType", None), ("Engine.Fell", None)]
CAUSES += [(f"XWeapons.DamType{name}", weapon) for name, weapon in DAMAGE_TYPES.items()]
_CAUSE = {name: index for index, name in enumerate(DAMAGE_TYPES, 2)}
GENERIC_DAMAGE, FELL = 0, 1
COMBO, HEAD_SHOT, LINK_PLASMA = (_CAUSE[name] for name in ("ShockCombo", "SniperHeadShot", "LinkPlasma"))

_REALS = "damage max_damage interval reach speed lifetime lift splash_radius momentum spread spin_up aim_error"
_FLAGS = "lobbed fires_on_release"
_MODE = record_type(reals=_REALS, integers="weapon alt cause kind ammo cost initial_ammo max_ammo", flags=_FLAGS)


def fire_modes() -> Array:
    """Indexed by weapon, then 0 for primary or 1 for alternate."""
    table = np.zeros((len(Weapon) + 1, 2), _MODE)
    for weapon in Weapon:
        for alt, mode in enumerate(weapon.facts.modes):
            row = table[weapon, alt]
            for name in f"{_REALS} {_FLAGS}".split():
                row[name] = getattr(mode, name)
            row["weapon"], row["alt"], row["cost"] = weapon, alt, mode.ammo_per_shot
            row["cause"], row["kind"] = _CAUSE.get(mode.damage_type, GENERIC_DAMAGE), PROJECTILES.index(mode.projectile)
            row["ammo"] = GRENADES if row["kind"] == GRENADE else weapon
            row["initial_ammo"], row["max_ammo"] = weapon.facts.initial_ammo, weapon.facts.max_ammo
    return table
