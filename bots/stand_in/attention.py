"""Limits what the stand-in knows to what a person would notice: less than the server reports, and later."""

import math

from tourney.agent import UNITS_PER_DEGREE, Bot, Opponent, bearing, elevation, turn_between

from .temperament import Temperament

_SCREEN_SHAPE = 0.8  # the vertical angle of view as a share of the horizontal one
_REMEMBERED_FOR = 1.0  # someone who is back in view this soon needs no second noticing
_HEARD_LATELY = 1.5


class Attention:
    """Tracks which opponents have been noticed, and which noise or hit calls for a glance."""

    def __init__(self, bot: Bot, temperament: Temperament) -> None:
        self.noticed: list[Opponent] = []  # the nearest first
        self.hurt_at = -math.inf
        self._bot, self._temperament = bot, temperament
        self._half_view = temperament.view_degrees / 2 * UNITS_PER_DEGREE
        self._notice_at: dict[Opponent, float] = {}
        self._on_screen_at: dict[Opponent, float] = {}
        self._glance_yaw, self._glance_from, self._glance_until = 0.0, 0.0, 0.0
        self._noise_yaw, self._noise_at = 0.0, -math.inf

    def look(self) -> None:
        me, now = self._bot.me, self._bot.world.time
        self.noticed = []
        for other in self._bot.world.visible:
            aside = abs(turn_between(me.yaw, bearing(me.position, other.position))) / self._half_view
            if aside > 1 or abs(elevation(me.position, other.position) - me.pitch) > self._half_view * _SCREEN_SHAPE:
                continue
            if now - self._on_screen_at.get(other, -math.inf) > _REMEMBERED_FOR:
                faintness = 0.4 * aside + math.dist(me.position, other.position) / 8000
                self._notice_at[other] = now + self.delay(0.8 + faintness)
            self._on_screen_at[other] = now
            if now >= self._notice_at[other]:
                self.noticed.append(other)

    def delay(self, difficulty: float = 1.0) -> float:
        """A reaction time with a long slow tail, less one cycle: seeing and acting each wait half of one already."""
        seconds = self._temperament.reaction * difficulty * self._bot.random.lognormvariate(0, 0.3)
        return max(0.01, seconds - self._bot.cycle)

    def forget(self) -> None:
        self.noticed, self._on_screen_at, self._glance_until = [], {}, 0.0

    def on_noise(self, yaw: float, distance: float) -> None:
        bot = self._bot
        if abs(turn_between(bot.me.yaw, yaw)) > self._half_view and distance < 1500:
            self._noise_yaw, self._noise_at = yaw, bot.world.time
            urge = (0.1 + 0.25 * self._temperament.curiosity) * 500 / (distance + 200)
            if not self.noticed and bot.random.random() < urge:
                self._glance(yaw + bot.random.gauss(0, 20 * UNITS_PER_DEGREE), 0.6, 1.1)

    def on_damage(self, attacker: Opponent | None) -> None:
        """A hit from nobody in view must have come from behind."""
        bot = self._bot
        self.hurt_at = now = bot.world.time
        if attacker is None and not self.noticed:
            heard = now - self._noise_at < _HEARD_LATELY
            yaw = self._noise_yaw if heard else bot.me.yaw + 180 * UNITS_PER_DEGREE
            self._glance(yaw + bot.random.gauss(0, 25 * UNITS_PER_DEGREE), 0.9, 1.5)

    def _glance(self, yaw: float, shortest: float, longest: float) -> None:
        now = self._bot.world.time
        if now >= self._glance_until:
            self._glance_yaw, self._glance_from = yaw, now + self._bot.cycle / 2 + self.delay()
            self._glance_until = self._glance_from + self._bot.random.uniform(shortest, longest)

    @property
    def distraction(self) -> float | None:
        """The yaw of a noise or hit that calls for a look."""
        return self._glance_yaw if self._glance_from <= self._bot.world.time < self._glance_until else None
