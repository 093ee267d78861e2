"""Moves the understudy in a fight."""

import math

from tourney.agent import UNITS_PER_DEGREE, Bot, Vec, Weapon, bearing, flat_distance, turn_between

from ...imitation.strafing import Rhythm, Strafing
from ..acts import STEP, Leap

_STRIDE = 300.0
_JUMPS_A_SECOND, _DODGES_A_SHOT, _THREAT_WITHIN = 0.25, 0.4, 20 * UNITS_PER_DEGREE


class UnderstudyFightMovement:
    """Strafes in the learned rhythm, and decides when to jump or to dodge a projectile."""

    def __init__(self, bot: Bot, rhythm: Rhythm) -> None:
        self._bot, self._strafing = bot, Strafing(bot, rhythm)
        self._place: Vec | None = None
        self._dodge_at = math.inf
        self._seen_shots: set[str] = set()

    def place(self, enemy: Vec, now: float) -> Vec | None:
        liked = (self._bot.inventory.current or Weapon.ASSAULT_RIFLE).facts.best_distance
        self._place = self._strafing.place(enemy, liked, now)
        return self._place

    def on_wall(self) -> None:
        self._strafing.on_wall()

    def watch_shots(self, reaction: float) -> None:
        bot, here = self._bot, self._bot.me.position
        for shot in bot.world.projectiles:
            heading = bearing((0, 0, 0), shot.velocity)
            comes = abs(turn_between(heading, bearing(shot.location, here))) < _THREAT_WITHIN
            if comes and shot.id not in self._seen_shots and bot.random.random() < _DODGES_A_SHOT:
                self._dodge_at = min(self._dodge_at, bot.world.time + reaction)
        self._seen_shots = {shot.id for shot in bot.world.projectiles}

    def leap(self, now: float) -> Leap:
        has_room = self._place and flat_distance(self._bot.me.position, self._place) > _STRIDE
        if now >= self._dodge_at:
            self._dodge_at = math.inf
            return Leap.DODGE if has_room else Leap.NONE
        return Leap.JUMP if self._place and self._bot.random.random() < _JUMPS_A_SECOND * STEP else Leap.NONE
