"""The name and place of each number in an observation."""

from tourney.gamedata.weapons import WEAPON_NAMES

MOST_OPPONENTS, MOST_PROJECTILES, MOST_ITEMS = 3, 3, 4
GOAL_NAMES = ("weapon", "ammo", "health", "armour", "opponent")
TO_WEAPON, TO_AMMO, TO_HEALTH, TO_ARMOUR, TO_OPPONENT = range(len(GOAL_NAMES))

# Each ray's direction (ahead, right, up) and length. The directions are whole numbers, which the wire does not round.
_RAYS = {
    "ahead": (1.0, 0.0, 0.0, 1000.0),
    "ahead_right": (1.0, 1.0, 0.0, 1000.0),
    "right": (0.0, 1.0, 0.0, 500.0),
    "back_right": (-1.0, 1.0, 0.0, 500.0),
    "back": (-1.0, 0.0, 0.0, 500.0),
    "back_left": (-1.0, -1.0, 0.0, 500.0),
    "left": (0.0, -1.0, 0.0, 500.0),
    "ahead_left": (1.0, -1.0, 0.0, 1000.0),
    "floor_ahead": (3.0, 0.0, -1.0, 300.0),
    "floor_right": (0.0, 3.0, -1.0, 300.0),
    "floor_back": (-3.0, 0.0, -1.0, 300.0),
    "floor_left": (0.0, -3.0, -1.0, 300.0),
}
RAY_NAMES, RAYS = tuple(_RAYS), tuple(_RAYS.values())

_SELF = """
    alive health armour adrenaline double_damage crouched airborne firing speed_ahead speed_right speed_up
    pitch yaw_cos yaw_sin x y z damage_taken damage_dealt grenades combo
"""
_WEAPON = "in_hand owned ammo"
_PLACE = "present distance ahead right up"
_MOTION = "speed_ahead speed_right speed_up"
_OPPONENT = f"{_PLACE} {_MOTION} aim_right aim_up facing firing crouched weapon drift_right drift_up"
_PROJECTILE = f"{_PLACE} {_MOTION} splash"
_ITEM = f"{_PLACE} is_weapon is_ammo is_health is_armour weapon"
_WAY = f"{_PLACE} jump double_jump lift"

_names: list[str] = []


def _add(groups: list[str], fields: str) -> tuple[int, int]:
    """Gives the index of the first group's first number, and how many numbers each group has."""
    first = len(_names)
    _names.extend(f"{group}.{field}" for group in groups for field in fields.split())
    return first, len(fields.split())


_add(["self"], _SELF)
FIRST_WEAPON, WEAPON_SIZE = _add(list(WEAPON_NAMES.values()), _WEAPON)
FIRST_OPPONENT, OPPONENT_SIZE = _add([f"opponent{n}" for n in range(MOST_OPPONENTS)], _OPPONENT)
FIRST_PROJECTILE, PROJECTILE_SIZE = _add([f"projectile{n}" for n in range(MOST_PROJECTILES)], _PROJECTILE)
FIRST_ITEM, ITEM_SIZE = _add([f"item{n}" for n in range(MOST_ITEMS)], _ITEM)
FIRST_RAY, _ = _add(["ray"], " ".join(RAY_NAMES))
FIRST_WAY, WAY_SIZE = _add([f"way_to_{goal}" for goal in GOAL_NAMES], _WAY)

OBSERVATION_NAMES = tuple(_names)
OBSERVATION_SIZE = len(OBSERVATION_NAMES)
