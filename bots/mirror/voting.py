"""Votes with the majority of the tags that the bot sees other players fire."""

from collections import defaultdict

from tourney.agent import Bot, Figure, Opponent, Rules

from .cues import SECOND, aimed_at, direction, dot, is_judging_gun

_TAGS_WITHIN = 600.0
_PERIOD = 30 * SECOND
_IN_LINE = 0.98  # a cosine, of 11 degrees


class MirrorVoting:
    """Counts the tags that it sees, and gives its own in every second period of 30 seconds."""

    def __init__(self, bot: Bot) -> None:
        self._bot = bot
        self._began: float | None = None
        self._seen: defaultdict[Figure, dict[Opponent, bool]] = defaultdict(dict)  # by target, and then by judge
        self._given: dict[Opponent, bool] = {}

    def observe(self) -> None:
        bot, visible = self._bot, self._bot.world.visible
        if self._began is None:
            self._began = bot.world.time
        for judge in visible:
            if judge.firing and is_judging_gun(bot, judge.weapon) and (target := aimed_at(judge, [bot.me, *visible])):
                self._seen[target][judge] = judge.firing == 2

    def on_tag(self, target: Opponent, human: bool) -> None:
        self._given[target] = human

    def due(self) -> tuple[Opponent, bool] | None:
        """The verdict to give now, if any."""
        bot = self._bot
        if self._began is None or (bot.world.time - self._began) // _PERIOD % 2 == 0:
            return None
        for other in bot.world.visible:
            if bot.distance_to(other) <= _TAGS_WITHIN and (human := self._pending_verdict(other)) is not None:
                return None if self._is_blocked(other) else (other, human)
        return None

    def _pending_verdict(self, other: Opponent) -> bool | None:
        lead = sum(1 if human else -1 for human in self._seen[other].values())
        is_final = other in self._given and self._bot.rules is Rules.CEC2011
        return None if lead == 0 or is_final or self._given.get(other) == (lead > 0) else lead > 0

    def _is_blocked(self, target: Opponent) -> bool:
        """Whether another player is in the line of fire. On a UT2004 server the shot would tag them."""
        here, visible = self._bot.me.position, self._bot.world.visible
        line = direction(here, target.position)
        return any(dot(line, direction(here, other.position)) > _IN_LINE for other in visible[: visible.index(target)])
