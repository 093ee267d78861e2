"""The numbers that the server and a browser must agree on. This module does not need numba."""

from typing import Any

import attrs

from tourney.gamedata import physics
from tourney.gamedata.weapons import WEAPON_NAMES, Weapon

# In ticks, of which there are 44 in a second of real time.
MOST_REWIND = 16  # how far back lag compensation goes
LONGEST_GUESS = 3  # for this long after the last input, its keys count as still held: less than a tap of a key
STALE = 22  # after which a late click or jump is no longer what the person wants
FARTHEST_AHEAD = 64  # no input can be meant for a later tick than this

PLAYER_COLUMNS = (
    "alias", "x", "y", "z", "yaw", "pitch", "vx", "vy", "vz", "weapon", "firing", "flags",
)  # fmt: skip
PLAYER_FLAGS = ("crouched", "airborne", "shielding", "protected", "boosted")  # from the lowest bit up
PROJECTILE_COLUMNS = ("id", "weapon", "alt", "x", "y", "z", "vx", "vy", "vz", "flags")
PROJECTILE_FLAGS = ("falls", "own")
DROPPED_COLUMNS = ("weapon", "x", "y", "z")


def for_browsers() -> dict[str, Any]:
    return {
        **{name: value for name, value in vars(physics).items() if name.isupper()},
        "TICK": 0.025,
        "MOST_REWIND": MOST_REWIND,
        "LONGEST_GUESS": LONGEST_GUESS,
        "FARTHEST_AHEAD": FARTHEST_AHEAD,
        "weapons": {int(weapon): _weapon(weapon) for weapon in Weapon},
        "tables": {
            "players": {"columns": PLAYER_COLUMNS, "flags": PLAYER_FLAGS},
            "projectiles": {"columns": PROJECTILE_COLUMNS, "flags": PROJECTILE_FLAGS},
            "dropped": {"columns": DROPPED_COLUMNS, "flags": ()},
        },
    }


def _weapon(weapon: Weapon) -> dict[str, Any]:
    return {
        "name": WEAPON_NAMES[weapon].replace("-", " ").title(),
        "max_ammo": weapon.facts.max_ammo,
        "modes": [attrs.asdict(mode) for mode in weapon.facts.modes],
    }
