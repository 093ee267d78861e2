"""Notices that the bot is stuck, and steers it away by ray casts."""

import math

from tourney.agent import UNITS_PER_DEGREE, Bot, Vec, ahead, flat_distance
from tourney.gamebots.commands import FastTrace
from tourney.gamebots.messages import FastTraceResult

from .cues import SECOND

_STEERS_FOR = 4.2 * SECOND
_STUCK_WITHIN, _STUCK_AFTER = 60.0, 1.5
_BLOCKED_BELOW = 100.0  # in speed
_WAYS = 12
_RAY, _RAY_RISES, _DEEPEST_DROP = 200.0, 20.0, 400.0


class Unsticking:
    def __init__(self, bot: Bot) -> None:
        self._bot = bot
        self._mark, self._marked_at = bot.me.position, bot.world.time
        self._until = -math.inf
        self._way = 0  # of the rays, the one that it runs along
        self._has_set_out = False
        self._blocked: dict[str, bool] = {}  # by the id of each ray that has come back

    @property
    def is_steering(self) -> bool:
        return self._bot.world.time < self._until

    def is_stuck(self, tries_to_move: bool) -> bool:
        here, now = self._bot.me.position, self._bot.world.time
        if not tries_to_move or flat_distance(here, self._mark) > _STUCK_WITHIN:
            self._mark, self._marked_at = here, now
        return now - self._marked_at >= _STUCK_AFTER

    def begin(self) -> None:
        bot = self._bot
        bot.stop()
        self._until, self._way, self._has_set_out = bot.world.time + _STEERS_FOR, bot.random.randrange(_WAYS), False

    def cast(self) -> None:
        """Each way gets one ray for walls, and one from its end for a floor."""
        self._blocked = {}
        for way in range(_WAYS):
            x, y, z = self._along(way)
            self._bot.send(FastTrace(f"wall{way}", self._bot.me.position, (x, y, z + _RAY_RISES)))
            self._bot.send(FastTrace(f"floor{way}", (x, y, z + _RAY_RISES), (x, y, z - _DEEPEST_DROP)))

    def read(self, answer: FastTraceResult) -> None:
        self._blocked[answer.id] = answer.result
        if self.is_steering and len(self._blocked) == 2 * _WAYS:
            self._steer()

    def _steer(self) -> None:
        """Takes the open way that needs the least turn."""
        bot, blocked = self._bot, self._blocked
        ways = [way for way in range(_WAYS) if blocked[f"floor{way}"] and not blocked[f"wall{way}"]]
        is_held_up = self._has_set_out and math.hypot(*bot.me.velocity) < _BLOCKED_BELOW
        if is_held_up or not ways:  # by something that the rays miss
            self._way = bot.random.choice(ways or range(_WAYS))
            bot.jump()
        else:
            self._way = min(ways, key=lambda way: min((way - self._way) % _WAYS, (self._way - way) % _WAYS))
        self._has_set_out = True
        bot.move(self._along(self._way))

    def _along(self, way: int) -> Vec:
        return ahead(self._bot.me.position, way * 360 / _WAYS * UNITS_PER_DEGREE, _RAY)
