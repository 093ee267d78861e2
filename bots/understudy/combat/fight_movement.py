"""Moves the understudy in a fight."""

import math

from tourney.agent import UNITS_PER_DEGREE, Bot, Vec, Weapon, bearing, flat_distance, turn_between

from ..acts import STEP, Leap

_HOLDS_FOR, _HOLD_SPREAD = 0.8, 0.45  # seconds
_STRIDE, _TOO_SHORT = 300.0, 110.0
_JUMPS_A_SECOND, _DODGES_A_SHOT, _THREAT_WITHIN = 0.15, 0.4, 20 * UNITS_PER_DEGREE


class UnderstudyFightMovement:
    """Picks places to strafe to, and decides when to jump or to dodge a projectile."""

    def __init__(self, bot: Bot) -> None:
        self._bot = bot
        self._place: Vec | None = None
        self._hold_until, self._dodge_at, self._side = 0.0, math.inf, 1
        self._seen_shots: set[str] = set()

    def place(self, enemy: Vec, now: float) -> Vec | None:
        """Somewhere to run that is on the graph, across the enemy's view and toward the weapon's range."""
        bot, here = self._bot, self._bot.me.position
        if self._place and now < self._hold_until and flat_distance(here, self._place) > _TOO_SHORT:
            return self._place
        self._side *= bot.random.choice((-1, -1, 1))
        self._hold_until = now + _HOLDS_FOR * bot.random.lognormvariate(0, _HOLD_SPREAD)
        liked = (bot.inventory.current or Weapon.ASSAULT_RIFLE).facts.best_distance
        too_far = max(-1.0, min(1.0, (math.dist(here, enemy) - liked) / (2 * _STRIDE)))
        wanted = bearing(here, enemy) + self._side * (90 - 40 * too_far) * UNITS_PER_DEGREE
        places = [place for place in bot.world.graph.places_near(here) if flat_distance(here, place) > _TOO_SHORT]
        self._place = min(places, key=lambda place: abs(turn_between(wanted, bearing(here, place))), default=None)
        return self._place

    def on_wall(self) -> None:
        self._hold_until = 0.0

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
        return Leap.JUMP if has_room and self._bot.random.random() < _JUMPS_A_SECOND * STEP else Leap.NONE
