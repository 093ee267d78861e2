"""Chooses whom to fight: whoever shot at the bot, or else whoever it has seen most of."""

import math
from collections import defaultdict

from tourney.agent import Bot, Figure, Opponent

from .cues import SECOND, aimed_at, attacks, fires_to_harm

_ATTACKER_KEPT_FOR = 8.2 * SECOND
_ATTENTION_HALF_LIFE = 3.0
_UNDER_FIRE_BONUS = 1.0  # for each player who shoots at them; being in view is worth 1


class Targets:
    """Remembers the last attacker, and a fading score of how much each player has been seen and shot at."""

    def __init__(self, bot: Bot) -> None:
        self._bot = bot
        self._attacker: Opponent | None = None
        self._attacked_at = -math.inf
        self._attention: defaultdict[Figure, float] = defaultdict(float)
        self._observed_at = bot.world.time

    def observe(self) -> None:
        bot, visible = self._bot, self._bot.world.visible
        fading = 0.5 ** ((bot.world.time - self._observed_at) / _ATTENTION_HALF_LIFE)
        self._observed_at = bot.world.time
        for other in self._attention:
            self._attention[other] *= fading
        for other in visible:
            self._attention[other] += 1
            if attacks(bot, other):
                self.note_attacker(other)
            elif fires_to_harm(bot, other) and (victim := aimed_at(other, visible)):
                self._attention[victim] += _UNDER_FIRE_BONUS

    def note_attacker(self, attacker: Opponent) -> None:
        """A second attacker takes the place only of one who is out of sight."""
        if self._attacker is None or self._attacker is attacker or not self._attacker.visible:
            self._attacker, self._attacked_at = attacker, self._bot.world.time

    def forget(self, other: Opponent) -> None:
        self._attention.pop(other, None)
        if other is self._attacker:
            self._attacker = None

    def choose(self) -> Opponent | None:
        world = self._bot.world
        if self._attacker and world.time - max(self._attacked_at, self._attacker.seen_at) > _ATTACKER_KEPT_FOR:
            self._attacker = None
        return self._attacker or max(world.visible, key=self._attention.__getitem__, default=None)
