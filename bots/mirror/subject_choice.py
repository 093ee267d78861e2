"""Chooses whom to copy: somebody who has been watching the bot without shooting."""

from collections import Counter, deque

from tourney.agent import Bot, Opponent

from .cues import attacks, degrees_off, fires_to_harm

_WATCHES_WITHIN, _WATCHES_DEGREES = 2000.0, 26.0
_POINTS_NEEDED = 5
_REMEMBERED = 3


class SubjectChooser:
    """Gives each player a point for each batch in which they watch. Attacking the bot loses them all."""

    def __init__(self, bot: Bot) -> None:
        self._bot = bot
        self._points: Counter[Opponent] = Counter()
        self._copied: deque[Opponent] = deque(maxlen=_REMEMBERED)
        self._watching: list[Opponent] = []

    def observe(self) -> None:
        self._watching = [other for other in self._bot.world.visible if self._watches(other)]
        self._points.update(self._watching)
        for other in self._bot.world.visible:
            if attacks(self._bot, other):
                self.reset(other)

    def reset(self, other: Opponent) -> None:
        del self._points[other]

    def choose(self) -> Opponent | None:
        """The nearest watcher with enough points who was not copied lately. They then count as copied."""
        for other in self._watching:
            if self._points[other] >= _POINTS_NEEDED and other not in self._copied:
                self._copied.append(other)
                del self._points[other]
                return other
        return None

    def _watches(self, other: Opponent) -> bool:
        bot = self._bot
        is_near = bot.distance_to(other) <= _WATCHES_WITHIN
        return is_near and degrees_off(other, bot.me) <= _WATCHES_DEGREES and not fires_to_harm(bot, other)
