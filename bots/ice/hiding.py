"""ICE-CEC2011's tactic hide-and-shoot, of which the paper gives only the name.

The bot runs for the nearest cover, firing as it goes. It waits there, steps out to fire, and hides again.
"""

import math
from itertools import islice

from tourney.agent import Bot, Opponent, Vec
from tourney.gamebots.commands import FastTrace
from tourney.gamebots.messages import FastTraceResult

from .manoeuvres import Manoeuvres
from .tactics import Tactic

_PLACES_TRIED, _ASKS_EVERY = 16, 1.0
_HIDES_FOR, _SHOOTS_FOR = (0.75, 1.5), 1.0


class HideAndShoot:
    """Finds cover by asking the server which of the nearest navigation points the target has no line to."""

    def __init__(self, bot: Bot, manoeuvres: Manoeuvres) -> None:
        self._bot, self._manoeuvres = bot, manoeuvres
        self._places: dict[str, Vec] = {}  # by the id of their trace, the nearest first
        self._covered: set[str] = set()
        self._asks_at = self._hides_until = self._seen_at = self._shoots_until = -math.inf

    def read(self, answer: FastTraceResult) -> None:
        (self._covered.add if answer.result else self._covered.discard)(answer.id)

    def carry_out(self, target: Opponent) -> None:
        """Called while the target is in sight."""
        now = self._bot.world.time
        if self._hides_until > self._seen_at:
            self._shoots_until = now + _SHOOTS_FOR
        self._seen_at, self._hides_until = now, -math.inf
        cover = next((place for name, place in self._places.items() if name in self._covered), None)
        if now >= self._asks_at:
            cover = cover if now < self._asks_at + _ASKS_EVERY else None  # or it is from an earlier fight
            self._ask_for_cover(target)
        if now < self._shoots_until:
            self._manoeuvres.carry_out(Tactic.APPROACH, target)
        elif cover:
            self._manoeuvres.run_to(cover, target)
        else:
            self._manoeuvres.carry_out(Tactic.RETREAT, target)

    def stays_hidden(self, target: Opponent) -> bool:
        """Called while the target is out of sight. True for a moment after hiding from it."""
        if self._seen_at != target.seen_at:
            return False
        if self._hides_until < self._seen_at:
            self._hides_until = self._bot.world.time + self._bot.random.uniform(*_HIDES_FOR)
        return self._bot.world.time < self._hides_until

    def _ask_for_cover(self, target: Opponent) -> None:
        bot = self._bot
        near = islice(bot.world.graph.outward(bot.me.position), _PLACES_TRIED)
        # A place that is nearer to the target than to the bot could be reached only by running past it.
        self._places = {n.id: n.position for n, way in near if way < math.dist(n.position, target.position)}
        self._asks_at = bot.world.time + _ASKS_EVERY
        for name, place in self._places.items():
            bot.send(FastTrace(name, target.position, place))
