"""Chooses the weapon to fight with, by a network that predicts each one's damage."""

import math

from tourney.agent import Bot, Opponent, Weapon
from tourney.gamedata.physics import RUN_SPEED

from .features import FAR
from .network import NeatNetwork

WEAPONS = tuple(weapon for weapon in Weapon if weapon is not Weapon.SHIELD_GUN)  # the network's outputs
SITUATION_SIZE = 4
_POINT_BLANK, _HIGH = 400.0, 400.0
# A change of weapon stops the fire for two thirds of a second, so it must be worth that.
_WORTH_A_CHANGE, _KEPT_FOR = 1.2, 1.5


def situation(bot: Bot, target: Opponent) -> tuple[float, ...]:
    """The network's inputs: distance, nearness at splash range, our height over the target, and its speed."""
    distance, height = math.dist(bot.me.position, target.position), bot.me.position[2] - target.position[2]
    return (
        min(1.0, distance / FAR),
        max(0.0, 1 - distance / _POINT_BLANK),
        min(1.0, max(0.0, 0.5 + height / _HIGH / 2)),
        min(1.0, math.hypot(*target.velocity) / RUN_SPEED),
    )


class IceWeapons:
    """Picks the loaded weapon with the most predicted damage, and favours the one in hand."""

    def __init__(self, bot: Bot, network: NeatNetwork) -> None:
        self._bot, self._network = bot, network
        self._chosen: Weapon | None = None
        self._kept_until = 0.0

    def choose(self, target: Opponent) -> Weapon:
        """Gives the Shield Gun only when nothing else is loaded."""
        bot = self._bot
        loaded = [weapon for weapon in bot.inventory.loaded() if weapon is not Weapon.SHIELD_GUN]
        if len(loaded) < 2:
            return loaded[0] if loaded else Weapon.SHIELD_GUN
        if self._chosen not in loaded or self._chosen is None or bot.world.time >= self._kept_until:
            worth = dict(zip(WEAPONS, self._network.activate(situation(bot, target)), strict=True))
            held = bot.inventory.current
            self._chosen = max(loaded, key=lambda weapon: worth[weapon] * (_WORTH_A_CHANGE if weapon is held else 1))
            self._kept_until = bot.world.time + _KEPT_FOR
        return self._chosen
