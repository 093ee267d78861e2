"""The nine weapons and their fire modes, with UT2004's figures and class names."""

from enum import IntEnum
from functools import lru_cache

from attrs import frozen


class Weapon(IntEnum):
    """A weapon, numbered by the key that selects it."""

    SHIELD_GUN = 1
    ASSAULT_RIFLE = 2
    BIO_RIFLE = 3
    SHOCK_RIFLE = 4
    LINK_GUN = 5
    MINIGUN = 6
    FLAK_CANNON = 7
    ROCKET_LAUNCHER = 8
    LIGHTNING_GUN = 9

    @property
    def facts(self) -> "WeaponFacts":
        return _FACTS[self]

    @staticmethod
    @lru_cache(maxsize=256)
    def named(name: str | None) -> "Weapon | None":
        """The weapon behind a class, a pickup class or an inventory id, in any letter case."""
        return _BY_NAME.get(name.rpartition(".")[2].lower()) if name else None


@frozen(kw_only=True)
class FireMode:
    """How a weapon's primary or alternate fire behaves. It hits instantly unless it has a `projectile`."""

    damage: int  # of one bullet or projectile; the least, where it varies or can be charged
    interval: float
    damage_type: str = ""
    max_damage: int = 0
    ammo_per_shot: int = 1
    reach: float = 0.0  # of an instant hit
    projectile: str = ""
    speed: float = 0.0
    lifetime: float = 0.0
    lobbed: bool = False
    lift: float = 0.0  # upward speed added to a lobbed shot
    splash_radius: float = 0.0
    momentum: float = 0.0
    spread: float = 0.0  # radians
    spin_up: float = 0.0
    aim_error: float = 600.0
    fires_on_release: bool = False


@frozen(kw_only=True)
class WeaponFacts:
    """A weapon's class names, ammo and rating, and its primary and alternate fire modes."""

    name: str
    ammo_name: str
    initial_ammo: int
    max_ammo: int
    ammo_in_box: int
    rating: float  # how much the game's own bots like it, before it allows for distance
    best_distance: float  # our estimate
    modes: tuple[FireMode, FireMode]

    @property
    def class_name(self) -> str:
        return f"XWeapons.{self.name}"


INITIAL_GRENADES = 4
MAX_GRENADES = 8

# fmt: off
_FACTS = {
    Weapon.SHIELD_GUN: WeaponFacts(
        name="ShieldGun", ammo_name="ShieldAmmo", initial_ammo=100, max_ammo=100, ammo_in_box=0,
        rating=0.35, best_distance=70, modes=(
            FireMode(damage=40, max_damage=150, interval=0.6, damage_type="ShieldImpact", ammo_per_shot=0,
                     reach=112, momentum=65000, fires_on_release=True),
            FireMode(damage=0, interval=1.0, ammo_per_shot=15))),
    Weapon.ASSAULT_RIFLE: WeaponFacts(
        name="AssaultRifle", ammo_name="AssaultAmmo", initial_ammo=100, max_ammo=200, ammo_in_box=50,
        rating=0.40, best_distance=600, modes=(
            FireMode(damage=7, interval=0.16, damage_type="AssaultBullet", reach=10000, spread=0.02, aim_error=800),
            FireMode(damage=70, interval=0.81, damage_type="AssaultGrenade", projectile="Grenade", speed=850,
                     lifetime=20, lobbed=True, splash_radius=220, momentum=75000, fires_on_release=True))),
    Weapon.BIO_RIFLE: WeaponFacts(
        name="BioRifle", ammo_name="BioAmmo", initial_ammo=20, max_ammo=50, ammo_in_box=20,
        rating=0.55, best_distance=400, modes=(
            FireMode(damage=39, interval=0.33, damage_type="BioGlob", projectile="BioGlob", speed=2000,
                     lifetime=20, lobbed=True, splash_radius=120, momentum=40000),
            FireMode(damage=39, max_damage=210, interval=0.33, damage_type="BioGlob", projectile="BioGlob", speed=2000,
                     lifetime=20, lobbed=True, splash_radius=120, momentum=40000, fires_on_release=True))),
    Weapon.SHOCK_RIFLE: WeaponFacts(
        name="ShockRifle", ammo_name="ShockAmmo", initial_ammo=20, max_ammo=50, ammo_in_box=10,
        rating=0.63, best_distance=1500, modes=(
            FireMode(damage=45, interval=0.7, damage_type="ShockBeam", reach=17000, momentum=60000, aim_error=700),
            FireMode(damage=45, interval=0.6, damage_type="ShockBall", projectile="ShockProjectile", speed=1150,
                     lifetime=10, splash_radius=150, momentum=70000))),
    Weapon.LINK_GUN: WeaponFacts(
        name="LinkGun", ammo_name="LinkAmmo", initial_ammo=70, max_ammo=220, ammo_in_box=50,
        rating=0.68, best_distance=500, modes=(
            FireMode(damage=30, interval=0.2, damage_type="LinkPlasma", ammo_per_shot=2, projectile="LinkProjectile",
                     speed=1000, lifetime=3),
            FireMode(damage=9, interval=0.12, damage_type="LinkShaft", reach=1100, momentum=2000))),
    Weapon.MINIGUN: WeaponFacts(
        name="Minigun", ammo_name="MinigunAmmo", initial_ammo=150, max_ammo=300, ammo_in_box=50,
        rating=0.71, best_distance=700, modes=(
            FireMode(damage=7, max_damage=8, interval=0.067, damage_type="MinigunBullet", reach=10000, spread=0.08,
                     spin_up=0.27, aim_error=900),
            FireMode(damage=14, max_damage=16, interval=0.2, damage_type="MinigunAlt", reach=10000, spread=0.03,
                     spin_up=0.15, aim_error=900))),
    Weapon.FLAK_CANNON: WeaponFacts(
        name="FlakCannon", ammo_name="FlakAmmo", initial_ammo=15, max_ammo=35, ammo_in_box=10,
        rating=0.75, best_distance=300, modes=(
            FireMode(damage=13, interval=0.895, damage_type="FlakChunk", projectile="FlakChunk", speed=2500,
                     lifetime=2.7, momentum=10000, spread=0.0671),
            FireMode(damage=90, interval=1.11, damage_type="FlakShell", projectile="FlakShell", speed=1200,
                     lifetime=20, lobbed=True, lift=225, splash_radius=220, momentum=75000))),
    Weapon.ROCKET_LAUNCHER: WeaponFacts(
        name="RocketLauncher", ammo_name="RocketAmmo", initial_ammo=12, max_ammo=30, ammo_in_box=9,
        rating=0.78, best_distance=650, modes=(
            FireMode(damage=90, interval=0.9, damage_type="Rocket", projectile="RocketProj", speed=1350,
                     lifetime=8, splash_radius=220, momentum=50000),
            FireMode(damage=90, interval=0.95, damage_type="Rocket", projectile="RocketProj", speed=1350,
                     lifetime=8, splash_radius=220, momentum=50000, fires_on_release=True))),
    Weapon.LIGHTNING_GUN: WeaponFacts(
        name="SniperRifle", ammo_name="SniperAmmo", initial_ammo=15, max_ammo=40, ammo_in_box=10,
        rating=0.69, best_distance=2200, modes=(
            FireMode(damage=70, interval=1.6, damage_type="SniperShot", reach=17000, aim_error=850),
            FireMode(damage=0, interval=0.0, ammo_per_shot=0))),
}
# fmt: on

# As maps, play logs and libraries spell them.
WEAPON_NAMES = {weapon: weapon.name.lower().replace("_", "-") for weapon in Weapon}
_BY_NAME = {(facts.name + suffix).lower(): weapon for weapon, facts in _FACTS.items() for suffix in ("", "Pickup")}


def rate(weapon: Weapon, distance: float | None, height_above_enemy: float = 0.0, standing: bool = False) -> float:
    """The game's rating of a weapon against an enemy at `distance`, or with no enemy if that is None."""
    rating = _FACTS[weapon].rating
    if distance is None:
        return rating
    match weapon:
        case Weapon.SHIELD_GUN if distance > 400:
            return 0.1
        case Weapon.BIO_RIFLE if distance > 1000:
            return 0.1 if distance > 1500 else 0.35
        case Weapon.SHOCK_RIFLE:
            return rating + (0.3 if standing else 0.1 if distance > 1600 else 0.0)
        case Weapon.FLAK_CANNON:
            return 0.2 if distance > 3500 else rating + max(-0.3, 0.2 - 0.0008 * max(0.0, distance - 400))
        case Weapon.ROCKET_LAUNCHER if distance < 360:
            return 0.05 + 0.001 * distance
        case Weapon.ROCKET_LAUNCHER:
            return rating + (0.25 if height_above_enemy > 120 else -0.35 if height_above_enemy < -160 else 0.0)
        case Weapon.LIGHTNING_GUN:
            return rating + (0.1 if standing else -0.1) + 0.0002 * max(0.0, distance - 2000)
    return rating


# Each damage type, without its `XWeapons.DamType`, and the weapon that deals it.
DAMAGE_TYPES = {mode.damage_type: weapon for weapon in Weapon for mode in weapon.facts.modes if mode.damage_type} | {
    "ShockCombo": Weapon.SHOCK_RIFLE,
    "SniperHeadShot": Weapon.LIGHTNING_GUN,
    "RocketHoming": Weapon.ROCKET_LAUNCHER,
}
_BY_CLASS_NAME = {f"damtype{name.lower()}": weapon for name, weapon in DAMAGE_TYPES.items()}


def weapon_of(damage_type: str) -> Weapon | None:
    """The weapon behind a class name such as `XWeapons.DamTypeRocket`. A fall, say, has none."""
    return _BY_CLASS_NAME.get(damage_type.rpartition(".")[2].lower())
