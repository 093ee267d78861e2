"""UT2004's weapons, as the aiming network is told of them, and their trigger."""

import functools

import numpy as np

from tourney.agent import Bot, Weapon
from tourney.gamedata.physics import GRAVITY
from tourney.record.fights.weapon_kinds import weapon_kinds

from .features import Gun, Sighting

_LONGEST_FLIGHT = 1.0


@functools.cache
def gun_of(weapon: Weapon, alt: bool = False) -> Gun:
    [kind], mode = weapon_kinds(np.array([weapon.name], object)).tolist(), weapon.facts.modes[alt]
    return Gun(kind, mode.speed, mode.interval, mode.splash_radius)


def allowing_for_drop(target: Sighting, distance: float, weapon: Weapon, alt: bool = False) -> Sighting:
    """Raises the target for a lobbed shot. Leading is learned, but each game's shots fall in their own way."""
    mode = weapon.facts.modes[alt]
    if not mode.lobbed:
        return target
    flight, (x, y, z) = min(distance / mode.speed, _LONGEST_FLIGHT), target.position
    return target._replace(position=(x, y, z + GRAVITY * flight**2 / 2 - mode.lift * flight))


def set_trigger(bot: Bot, fires: bool, alt: bool = False) -> None:
    if fires:
        bot.shoot(alt=alt)
    else:
        bot.hold_fire()
