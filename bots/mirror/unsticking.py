"""Notices that the bot is stuck, and steers it away by ray casts."""

import math

from tourney.agent import UNITS_PER_DEGREE, Bot, Vec, ahead, flat_distance
from tourney.gamebots.commands import FastTrace
from tourney.gamebots.messages import FastTraceResult

from .cues import SECOND

_STEERS_FOR = 4.2 * SECOND
_STUCK_WITHIN, _STUCK_AFTER = 60.0, 1.5
_BLOCKED_BELOW = 100.0  # in speed
_DIRECTIONS = 12
_RAY, _RAY_RISES, _DEEPEST_DROP = 200.0, 20.0, 400.0


class Unsticking:
    """Takes over from the navigator for a few seconds when the bot has stopped making progress."""

    def __init__(self, bot: Bot) -> None:
        self._bot = bot
        self._mark, self._marked_at = bot.me.position, bot.world.time
        self._until = -math.inf
        self._direction = 0  # the index of the ray that it runs along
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
        self._until, self._has_set_out = bot.world.time + _STEERS_FOR, False
        self._direction = bot.random.randrange(_DIRECTIONS)

    def cast(self) -> None:
        """Casts two rays in each direction: one for a wall, and one down from its end for a floor."""
        self._blocked = {}
        for direction in range(_DIRECTIONS):
            x, y, z = self._along(direction)
            self._bot.send(FastTrace(f"wall{direction}", self._bot.me.position, (x, y, z + _RAY_RISES)))
            self._bot.send(FastTrace(f"floor{direction}", (x, y, z + _RAY_RISES), (x, y, z - _DEEPEST_DROP)))

    def read(self, answer: FastTraceResult) -> None:
        self._blocked[answer.id] = answer.result
        if self.is_steering and len(self._blocked) == 2 * _DIRECTIONS:
            self._steer()

    def _steer(self) -> None:
        """Takes the open direction that needs the least turn."""
        bot, blocked = self._bot, self._blocked
        directions = [each for each in range(_DIRECTIONS) if blocked[f"floor{each}"] and not blocked[f"wall{each}"]]
        is_held_up = self._has_set_out and math.hypot(*bot.me.velocity) < _BLOCKED_BELOW
        if is_held_up or not directions:  # by something that the rays miss
            self._direction = bot.random.choice(directions or range(_DIRECTIONS))
            bot.jump()
        else:
            self._direction = min(directions, key=self._steps_to)
        self._has_set_out = True
        bot.move(self._along(self._direction))

    def _steps_to(self, direction: int) -> int:
        return min((direction - self._direction) % _DIRECTIONS, (self._direction - direction) % _DIRECTIONS)

    def _along(self, direction: int) -> Vec:
        return ahead(self._bot.me.position, direction * 360 / _DIRECTIONS * UNITS_PER_DEGREE, _RAY)
