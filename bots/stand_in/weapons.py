"""Chooses a weapon, aims it with the simulated mouse and works the trigger. The server's aim plays no part."""

import math

from tourney.agent import UNITS_PER_DEGREE, Bot, Opponent, Weapon, bearing, turn_between
from tourney.gamedata.physics import GRAVITY, HALF_HEIGHT
from tourney.gamedata.weapons import rate

from .mouse_keys import MouseAndKeys
from .temperament import Temperament

_RAPID = 0.35  # with a shorter interval than this, the trigger is held rather than clicked
_ON_TARGET, _ROUGHLY_ON_TARGET = 4 * UNITS_PER_DEGREE, 11 * UNITS_PER_DEGREE
_SHIELD_GUN_REACH = 140.0


class StandInWeapons:
    """Fights with a person's habits: a favourite weapon, late switches, and an unsteady trigger."""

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

    def attack(self, enemy: Opponent) -> None:
        bot, me = self._bot, self._bot.me
        distance = math.dist(me.position, enemy.position)
        self.choose(distance)
        weapon = bot.inventory.current or Weapon.ASSAULT_RIFLE
        alt = self._alt and weapon not in (Weapon.SHIELD_GUN, Weapon.ASSAULT_RIFLE, Weapon.LIGHTNING_GUN)
        mode = weapon.facts.modes[alt]
        flight = min(1.0, distance / mode.speed) if mode.speed else 0.0
        raise_by = GRAVITY * flight * flight / 2 - mode.lift * flight if mode.lobbed else 0.0
        at_the_feet = weapon is Weapon.ROCKET_LAUNCHER and enemy.position[2] < me.position[2] + HALF_HEIGHT
        self._mouse_keys.track(enemy.position, enemy.velocity, 0.8 * flight, -HALF_HEIGHT if at_the_feet else raise_by)

        error = abs(turn_between(me.yaw, bearing(me.position, enemy.position)))
        slack = math.degrees(math.atan2(60 + 350 * flight, distance)) * UNITS_PER_DEGREE  # target's width and lead
        if weapon is Weapon.SHIELD_GUN:
            fires = not (me.firing and distance < _SHIELD_GUN_REACH)  # it strikes on release
        elif mode.interval < _RAPID:
            fires = error < _ROUGHLY_ON_TARGET + slack and distance < 3000 and bot.random.random() < 0.93
        else:
            fires = error < _ON_TARGET + slack and bot.random.random() < 0.7
        if fires:
            bot.shoot(alt=alt)
        else:
            bot.hold_fire()
