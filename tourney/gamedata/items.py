"""The kinds of pickup, with UT2004's figures and class names."""

from enum import IntEnum

from attrs import frozen

from tourney.gamedata.physics import FULL_HEALTH, MAX_ADRENALINE, MAX_ARMOUR, MAX_HEALTH
from tourney.gamedata.weapons import WEAPON_NAMES, Weapon


class Category(IntEnum):
    """What an item gives to the player who takes it."""

    WEAPON = 0
    AMMO = 1
    HEALTH = 2
    ARMOUR = 3
    ADRENALINE = 4
    DOUBLE_DAMAGE = 5
    OTHER = 6


@frozen(eq=False)
class ItemKind:
    """One type of pickup: what it gives, up to what `cap`, and how many seconds it takes to come back."""

    name: str  # as a map spells it
    class_name: str
    category: Category
    amount: int = 0
    cap: int = 0
    desire: float = 0.3  # how much the game's own bots want it
    weapon: Weapon | None = None
    respawn: float = 30.0
    first_appears: float = 0.0
    radius: float = 32.0
    half_height: float = 23.0

    @staticmethod
    def of_class(class_name: str) -> "ItemKind":
        """The kind with this pickup class, in any letter case. A class we do not know is of category OTHER."""
        return _BY_CLASS.get(class_name.lower()) or ItemKind(class_name, class_name, Category.OTHER, desire=0.0)


def _weapon_kinds(weapon: Weapon) -> list[ItemKind]:
    facts, name = weapon.facts, WEAPON_NAMES[weapon]
    gun = ItemKind(
        name, f"{facts.class_name}Pickup", Category.WEAPON, facts.initial_ammo, facts.max_ammo, facts.rating, weapon,
        radius=36, half_height=30,
    )  # fmt: skip
    box = ItemKind(
        f"{name.partition('-')[0]}-ammo", f"XWeapons.{facts.ammo_name}Pickup", Category.AMMO, facts.ammo_in_box,
        facts.max_ammo, 0.25, weapon, radius=22, half_height=16,
    )  # fmt: skip
    return [gun, box] if facts.ammo_in_box else [gun]


ITEM_KINDS = {
    kind.name: kind
    for kind in (
        ItemKind("vial", "XPickups.MiniHealthPack", Category.HEALTH, 5, MAX_HEALTH, radius=24),
        ItemKind("health", "XPickups.HealthPack", Category.HEALTH, 25, FULL_HEALTH, 0.7),
        ItemKind("keg", "XPickups.SuperHealthPack", Category.HEALTH, 100, MAX_HEALTH, 2.0, None, 60, 30, radius=42),
        ItemKind("shield", "XPickups.ShieldPack", Category.ARMOUR, 50, MAX_ARMOUR, 1.5, None, 30, 30),
        ItemKind("super-shield", "XPickups.SuperShieldPack", Category.ARMOUR, 100, MAX_ARMOUR, 1.5, None, 60, 30),
        ItemKind("double-damage", "XPickups.UDamagePack", Category.DOUBLE_DAMAGE, 0, 0, 2.0, None, 90, 30),
        ItemKind("adrenaline", "XPickups.AdrenalinePickup", Category.ADRENALINE, 2, MAX_ADRENALINE),
        *(kind for weapon in Weapon for kind in _weapon_kinds(weapon)),
    )
}
WEAPON_KINDS = {kind.weapon: kind for kind in ITEM_KINDS.values() if kind.category is Category.WEAPON}
_BY_CLASS = {kind.class_name.lower(): kind for kind in ITEM_KINDS.values()}
