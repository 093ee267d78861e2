"""Reads another player's aim and intent from their facing, weapon and trigger."""

import math
from collections.abc import Iterable

from tourney.agent import UNITS_PER_DEGREE, Bot, Figure, Opponent, Vec, Weapon

SECOND = 1.1  # in game seconds: MirrorBot went by the wall clock
AIMED_WITHIN = 11.0  # degrees
_SHIELD_GUN_HARMS_WITHIN = 300.0


def facing(player: Figure) -> Vec:
    """A unit vector."""
    yaw, pitch = math.radians(player.yaw / UNITS_PER_DEGREE), math.radians(player.pitch / UNITS_PER_DEGREE)
    return math.cos(yaw) * math.cos(pitch), math.sin(yaw) * math.cos(pitch), math.sin(pitch)


def direction(origin: Vec, target: Vec) -> Vec:
    """A unit vector, or zero from a place to itself."""
    length = math.dist(origin, target) or 1.0
    return (target[0] - origin[0]) / length, (target[1] - origin[1]) / length, (target[2] - origin[2]) / length


def dot(a: Vec, b: Vec) -> float:
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2]


def degrees_off(player: Figure, other: Figure) -> float:
    """How far `player` is from facing `other`."""
    cosine = dot(facing(player), direction(player.position, other.position))
    return math.degrees(math.acos(max(-1.0, min(1.0, cosine))))


def aimed_at(player: Figure, among: Iterable[Figure]) -> Figure | None:
    """Whoever is nearest to the player's line of fire, if anyone is near it."""
    best = min(
        (other for other in among if other is not player), key=lambda other: degrees_off(player, other), default=None
    )
    return best if best and degrees_off(player, best) <= AIMED_WITHIN else None


def is_judging_gun(bot: Bot, weapon: Weapon | None) -> bool:
    return bot.judging_gun and weapon is Weapon.LINK_GUN


def fires_to_harm(bot: Bot, player: Opponent) -> bool:
    """Whether the player is firing something that can hurt: not the judging gun, nor a distant Shield Gun."""
    if not player.firing or is_judging_gun(bot, player.weapon):
        return False
    return player.weapon is not Weapon.SHIELD_GUN or bot.distance_to(player) <= _SHIELD_GUN_HARMS_WITHIN


def attacks(bot: Bot, player: Opponent) -> bool:
    """Whether the player is shooting at the bot."""
    return fires_to_harm(bot, player) and degrees_off(player, bot.me) <= AIMED_WITHIN
