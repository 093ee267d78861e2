"""How each weapon is aimed, by its name in a fight recording or in UT2004."""

import numpy as np
from numpy.typing import NDArray

from judging.fights.match import Texts, WeaponKind

# Quake's `lightning` is a beam, and UT2004's `lightning_gun` is a sniper's rifle.
_NAMES = {
    WeaponKind.TRACK: ("lightning", "machinegun", "heavy_machinegun", "chaingun", "assault_rifle", "minigun"),
    WeaponKind.FLICK: ("rail", "railgun", "shotgun", "rifle", "shock_rifle", "lightning_gun"),
    WeaponKind.LEAD: ("rocket", "plasma", "grenade", "bfg", "bio_rifle", "flak_cannon", "rocket_launcher"),
}
_KINDS = {name: kind for kind, names in _NAMES.items() for name in names}


def weapon_kinds(weapons: Texts) -> NDArray[np.int8]:
    names = weapons.tolist()
    kinds = {name: int(_KINDS.get(name.lower().replace(" ", "_"), WeaponKind.OTHER)) for name in set(names)}
    return np.fromiter(map(kinds.__getitem__, names), np.int8, len(names))
