"""Delays what the understudy learns, as for a person: who appears, where they are, and what hits it."""

import math
from collections import deque

from tourney.agent import UNITS_PER_DEGREE, Bot, Opponent, bearing, turn_between
from tourney.agent.bot import COMMON_SKILL

from ...imitation.features import Sighting

# A batch is 0.125 s old on average, so the whole reaction has a median of about 0.3 s, and a long tail.
_REACTION, _REACTION_SPREAD, _SLOWER_AT_THE_EDGE = 0.15, 0.35, 0.15
_SIGHT_DELAY = 0.125  # about the mean age of the sightings that the aim was fitted to
_REMEMBERED_FOR = 1.5
_HEARD_WITHIN, _LOOKS_ROUND, _BETWEEN_LOOKS = 1200.0, 0.7, 3.0


class Awareness:
    """Tracks which opponents have been noticed, their recent sightings, and any noise or hit to turn to."""

    def __init__(self, bot: Bot) -> None:
        self.hurt_at = -math.inf
        self._bot = bot
        self._noticed_at: dict[Opponent, float] = {}
        self._sightings: dict[Opponent, deque[Sighting]] = {}
        self._startle: tuple[float, float] = (-math.inf, 0.0)  # from when, and the yaw to look along

    def reaction(self) -> float:
        """A random reaction time. Each step of skill takes a tenth off."""
        bot = self._bot
        return _REACTION * 0.9 ** (bot.skill - COMMON_SKILL) * bot.random.lognormvariate(0, _REACTION_SPREAD)

    def look(self) -> None:
        """Called for each batch."""
        me, now = self._bot.me, self._bot.world.time
        for other in self._bot.world.visible:
            seen = self._sightings.setdefault(other, deque(maxlen=4))
            if not seen or now - seen[-1].time > _REMEMBERED_FOR + self._bot.cycle:
                seen.clear()
                aside = abs(turn_between(me.yaw, bearing(me.position, other.position))) / UNITS_PER_DEGREE
                self._noticed_at[other] = now + self.reaction() + _SLOWER_AT_THE_EDGE * aside / 90
            seen.append(Sighting(now, other.position, other.velocity))

    def noticed(self, now: float) -> list[Opponent]:
        return [other for other in self._bot.world.visible if self._noticed_at.get(other, math.inf) <= now]

    def forget(self, other: Opponent) -> None:
        self._sightings.pop(other, None)
        self._noticed_at.pop(other, None)

    def belief(self, other: Opponent, now: float) -> Sighting | None:
        """The latest sighting that is old enough to aim by. None until the opponent has been noticed."""
        if now < self._noticed_at.get(other, math.inf):
            return None
        # Between batches the sighting ages by itself.
        seen, latest = self._sightings[other], now - max(0.0, _SIGHT_DELAY - self._bot.cycle / 2) + 1e-6
        return next((each for each in reversed(seen) if each.time <= latest), seen[0])

    def on_damage(self, is_from_behind: bool) -> None:
        bot = self._bot
        self.hurt_at = bot.world.time
        if is_from_behind and bot.world.time > self._startle[0] + _LOOKS_ROUND:
            self._look_round(bot.me.yaw / UNITS_PER_DEGREE + bot.random.gauss(180, 25))

    def on_noise(self, yaw: float, distance: float) -> None:
        bot = self._bot
        if bot.world.time > self._startle[0] + _BETWEEN_LOOKS and distance < _HEARD_WITHIN * bot.random.random():
            self._look_round(yaw / UNITS_PER_DEGREE + bot.random.gauss(0, 12))

    def _look_round(self, yaw: float) -> None:
        self._startle = self._bot.world.time + self._bot.cycle / 2 + self.reaction(), yaw

    def distraction(self, now: float) -> float | None:
        """The yaw, in degrees, of something unseen that wants a look."""
        since, yaw = self._startle
        return yaw if since <= now < since + _LOOKS_ROUND else None
