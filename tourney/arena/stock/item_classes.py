"""The item classes as the stock mod lists them: the three starting ones, then the map's, and each at full length."""

from collections.abc import Iterable

from tourney.arena.game.map_messages import item_class
from tourney.gamebots import messages as m
from tourney.gamedata.items import WEAPON_KINDS, ItemKind
from tourney.gamedata.weapons import Weapon

_FLAGS = (
    "SplashJump RecomSplashDamage WaitForRelease ModeExclusive ArmorStops AlwaysGibs Special DetonatesGoop SuperWeapon "
    "ExtraMomZ"
)
# Placeholders for the attributes that the arena has no value for, so that the line has its real length.
_PLACEHOLDERS = (
    dict.fromkeys(_FLAGS.split(), "False")
    | dict.fromkeys(("AmmoClipSize", "SpreadStyle", "FireCount"), "0")
    | dict.fromkeys(("BotRefireRate", "DamageAtten", "MaxSpeed", "MaxEffectDistance"), "0.00")
)
_TRANSLOCATOR = m.ItemClass(
    "XWeapons.Translauncher",
    "XWeapons.TransPickup",
    "Weapon",
    {"Melee": "False", "Sniping": "False", "UsesAltAmmo": "False"}
    | {f"{mode}{group}Type": "None" for mode in ("Pri", "Sec") for group in ("FireMode", "Ammo", "Proj")},
)
STARTING = (WEAPON_KINDS[Weapon.SHIELD_GUN], WEAPON_KINDS[Weapon.ASSAULT_RIFLE])


def item_block(on_the_map: Iterable[ItemKind]) -> list[m.ItemClass]:
    others = [kind for kind in dict.fromkeys(on_the_map) if kind not in STARTING]
    return [*map(at_full_length, STARTING), _TRANSLOCATOR, *map(at_full_length, others)]


def at_full_length(kind: ItemKind) -> m.ItemClass:
    message = item_class(kind)
    if message.item_category == "Weapon":
        message.details |= {mode + name: value for mode in ("Pri", "Sec") for name, value in _PLACEHOLDERS.items()}
    return message
