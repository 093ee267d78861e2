"""Chooses a weapon, and fights with it by the learned aim. The server's aim plays no part."""

from tourney.agent import Bot, Weapon
from tourney.gamedata.weapons import rate

from ..imitation.features import Sighting
from ..imitation.guns import allowing_for_drop, set_trigger
from .mouse_keys import MouseAndKeys
from .temperament import Temperament

_SHIELD_GUN_REACH = 140.0


class StandInWeapons:
    """Fights with a person's habits: a favourite weapon, and late switches."""

    def __init__(self, bot: Bot, temperament: Temperament, mouse_keys: MouseAndKeys) -> None:
        self._bot, self._temperament, self._mouse_keys = bot, temperament, mouse_keys
        self._choose_at = 0.0
        self._alt = False

    def choose(self, distance: float | None = None) -> None:
        """People think about their weapon only now and then, and would rather keep the one in hand."""
        bot, inventory = self._bot, self._bot.inventory
        if bot.world.time < self._choose_at and not (bot.rules.judging and inventory.current is Weapon.LINK_GUN):
            return
        self._choose_at = bot.world.time + bot.random.uniform(1.5, 4)

        def liking(weapon: Weapon) -> float:
            habit = 0.2 * (weapon is inventory.current) + 0.15 * (weapon == self._temperament.favourite_weapon)
            return rate(weapon, distance) + habit - 0.15 * (weapon <= Weapon.ASSAULT_RIFLE)

        weapon = max(inventory.loaded(), key=liking, default=None)
        bot.switch_to(weapon)
        likes_alt = weapon in (Weapon.MINIGUN, Weapon.FLAK_CANNON, Weapon.LINK_GUN) and (distance or 0) > 700
        likes_alt = likes_alt or weapon is Weapon.SHOCK_RIFLE
        self._alt = likes_alt and bot.random.random() < 0.35

    def reconsider_soon(self) -> None:
        self._choose_at = min(self._choose_at, self._bot.world.time + self._bot.random.uniform(0.3, 1.0))

    def attack(self, enemy: Sighting) -> None:
        bot, me = self._bot, self._bot.me
        distance = bot.distance_to(enemy.position)
        self.choose(distance)
        weapon = bot.inventory.current or Weapon.ASSAULT_RIFLE
        alt = self._alt and weapon not in (Weapon.SHIELD_GUN, Weapon.ASSAULT_RIFLE, Weapon.LIGHTNING_GUN)
        has_shield_gun = weapon is Weapon.SHIELD_GUN
        self._mouse_keys.aim(allowing_for_drop(enemy, distance, weapon, alt), may_fire=not has_shield_gun, alt=alt)
        if has_shield_gun:  # it strikes on release
            set_trigger(bot, not (me.firing and distance < _SHIELD_GUN_REACH))
