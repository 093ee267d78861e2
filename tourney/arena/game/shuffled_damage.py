"""Shuffled weapon damage, which makes what a player knows of the weapons worthless."""

import random

from tourney.gamedata.weapons import Weapon

# The two that everyone spawns with stay as they are, so that a bot which uses nothing else is the same opponent.
_SHUFFLED = [weapon for weapon in Weapon if weapon > Weapon.ASSAULT_RIFLE]
_FACTORS = [4 ** (step / 3) for step in range(-3, 4)]


def damage_factors(seed: int) -> dict[Weapon, float]:
    """Shuffles seven factors, in even steps from a quarter to four, among the seven weapons that lie on maps."""
    return dict(zip(_SHUFFLED, random.Random(seed).sample(_FACTORS, len(_FACTORS)), strict=True))
