"""Moves in a fight: circling, closing and backing off, with jumps, and dodges from shots seen in time."""

import math

from tourney.agent import UNITS_PER_DEGREE, Bot, Opponent, Weapon, ahead, bearing

from ..imitation.model import shipped_fighting
from ..imitation.strafing import Strafing
from .mouse_keys import MouseAndKeys
from .temperament import Temperament

_QUARTER_TURN = 90 * UNITS_PER_DEGREE


class StandInFightMovement:
    """Strafes in the learned rhythm, and decides when to jump or dodge."""

    def __init__(self, bot: Bot, temperament: Temperament, mouse_keys: MouseAndKeys) -> None:
        self._bot, self._temperament, self._mouse_keys = bot, temperament, mouse_keys
        self._strafing = Strafing(bot, shipped_fighting().rhythm)

    def preferred_distance(self) -> float:
        weapon = self._bot.inventory.current or Weapon.ASSAULT_RIFLE
        return min(weapon.facts.best_distance, 1400) * (1.3 - 0.5 * self._temperament.aggression)

    def on_wall(self) -> None:
        self._strafing.on_wall()

    def circle(self, enemy: Opponent) -> None:
        bot, here = self._bot, self._bot.me.position
        if place := self._strafing.place(enemy.position, self.preferred_distance(), bot.world.time):
            bot.move(self._mouse_keys.place_by_keys(bearing(here, place), 200))
        else:
            bot.stop()

    def evade(self, enemy: Opponent) -> None:
        bot, rng, temperament = self._bot, self._bot.random, self._temperament
        if bot.me.airborne or not any(bot.me.velocity):
            return
        luck = rng.random()
        dodges = luck < temperament.agility * (0.45 if self._sees_shot_coming() else 0.03 if enemy.firing else 0.0)
        hops = luck > 1 - 1.3 * temperament.hops_a_minute * bot.cycle / 60
        if not (dodges or hops) or bot.navigator.leaps_within(350):
            return
        if dodges:
            aside = ahead(bot.me.position, bot.me.yaw + self._strafing.side * _QUARTER_TURN, 200)
            bot.dodge(aside, double=rng.random() < 0.3 * temperament.agility)
        else:
            bot.jump(double=rng.random() < 0.4 * temperament.agility)

    def _sees_shot_coming(self) -> bool:
        here = self._bot.me.position
        for shot in self._bot.world.projectiles:
            (x, y, z), (vx, vy, vz), seconds = shot.location, shot.velocity, shot.impact_time
            has_flown = math.dist(shot.origin, shot.location) > shot.speed * self._temperament.reaction
            if (
                has_flown
                and seconds < 1
                and math.dist(here, (x + vx * seconds, y + vy * seconds, z + vz * seconds)) < 150
            ):
                return True
        return False
