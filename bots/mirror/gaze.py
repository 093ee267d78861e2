"""Decides where the bot looks when it is neither copying nor firing."""

import math
from collections import deque

from tourney.agent import UNITS_PER_DEGREE, Bot, Opponent, Vec, bearing, flat_distance, turn_between

from .cues import SECOND

_GLANCE_LASTS = 1.5 * SECOND
_SLIDES_OVER = 1000.0
_LOOKS_AHEAD, _PREDICTS_FOR = 0.25, 1.0  # seconds
_UNDERFOOT = 150.0
_OLD_NOISE_FOR, _SAME_NOISE = 4.0, 45 * UNITS_PER_DEGREE
_HALF_TURN = 180 * UNITS_PER_DEGREE


class Gaze:
    """Looks at the first of: a visible target, a shooter behind, a lost target, a new noise, the path ahead."""

    def __init__(self, bot: Bot) -> None:
        self._bot = bot
        self._noises: deque[tuple[float, float]] = deque()  # the time and yaw of each recent one
        self._noise_yaw = self._back_yaw = 0.0
        self._noise_until = self._back_until = -math.inf

    def on_noise(self, yaw: float) -> None:
        now = self._bot.world.time
        while self._noises and now - self._noises[0][0] > _OLD_NOISE_FOR:
            self._noises.popleft()
        if now >= self._noise_until and all(abs(turn_between(old, yaw)) > _SAME_NOISE for _, old in self._noises):
            self._noise_yaw, self._noise_until = yaw, now + _GLANCE_LASTS
        self._noises.append((now, yaw))

    def look_back(self) -> None:
        now = self._bot.world.time
        if now >= self._back_until:
            self._back_yaw, self._back_until = self._bot.me.yaw + _HALF_TURN, now + _GLANCE_LASTS

    def direct(self, target: Opponent | None) -> None:
        bot, now = self._bot, self._bot.world.time
        if target and target.visible:
            bot.look_at(self._predicted(target))
        elif now < self._back_until:
            bot.turn_to(self._back_yaw)
        elif target and flat_distance(bot.me.position, place := self._predicted(target)) > _UNDERFOOT:
            bot.look_at(place)
        elif now < self._noise_until:
            bot.turn_to(self._noise_yaw)
        else:
            self._look_along_path()

    def _predicted(self, target: Opponent) -> Vec:
        seconds = min(self._bot.world.time - target.seen_at + _LOOKS_AHEAD, _PREDICTS_FOR)
        (x, y, z), (vx, vy, _) = target.position, target.velocity
        return x + vx * seconds, y + vy * seconds, z

    def _look_along_path(self) -> None:
        bot, here, waypoints = self._bot, self._bot.me.position, self._bot.navigator.waypoints()
        if len(waypoints) < 2:
            bot.look_at(None)
            return
        (x, y, z), after = waypoints[:2]
        share = max(0.0, 1 - math.dist(here, (x, y, z)) / _SLIDES_OVER)
        bot.turn_to(bearing(here, (x + (after[0] - x) * share, y + (after[1] - y) * share, z)))
