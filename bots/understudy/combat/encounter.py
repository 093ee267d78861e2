"""Decides whom to attend to, and whether to fight them, watch them or give a verdict."""

import math
from enum import Enum

from tourney.agent import Bot, Judge, Opponent, Rules

_WATCH_WITHIN, _WATCHES, _WATCHES_FOR = 1800.0, 0.5, (1.5, 4.0)
_FIGHTS_FOR, _JUDGES_FOR = (2.0, 5.0), (3.0, 5.0)
_AT_PEACE_AFTER, _PURSUES_FOR = 2.5, 4.0
_TRIES_AGAIN_AFTER = 15.0  # when a tag would not land
_SAMPLES_FOR_A_FINAL_VERDICT = 50


class Stance(Enum):
    """What the bot is doing about the opponent that it attends to."""

    FIGHT = 0
    WATCH = 1
    JUDGE = 2


class Encounter:
    """The opponent that the bot attends to, and its stance. Both are reconsidered every few seconds."""

    def __init__(self, bot: Bot, judge: Judge) -> None:
        self.other: Opponent | None = None
        self.stance = Stance.FIGHT
        self.last_killer: Opponent | None = None
        self.given: dict[Opponent, bool] = {}
        self._bot, self._judge, self._until = bot, judge, -math.inf
        self._tried_at: dict[Opponent, float] = {}

    def pending_verdict(self, other: Opponent) -> bool | None:
        """Whether to say human or bot; None if the judge abstains, or has nothing new to say."""
        rules = self._bot.rules
        if not rules.judging:
            return None
        opinion = self._judge.opinion(other)
        if rules is Rules.CEC2011 and (other in self.given or opinion.samples < _SAMPLES_FOR_A_FINAL_VERDICT):
            return None
        return None if opinion.human == self.given.get(other) else opinion.human

    def update(self, noticed: list[Opponent], now: float, hurt_at: float) -> None:
        at_peace, other = now - hurt_at > _AT_PEACE_AFTER, self.other
        is_over = now >= self._until or (self.stance is Stance.WATCH and not at_peace)
        if other and self.stance is Stance.JUDGE and self.pending_verdict(other) is None:
            is_over = True
        if noticed and (is_over or other not in noticed):
            self._attend_to(min(noticed, key=self._remoteness), now, at_peace)
        elif other and not other.visible and now - other.seen_at > _PURSUES_FOR:
            self.other = None

    def _remoteness(self, other: Opponent) -> float:
        return self._bot.distance_to(other) / (1 + (other is self.other) + (other is self.last_killer))

    def _attend_to(self, other: Opponent, now: float, at_peace: bool) -> None:
        bot, is_near = self._bot, self._bot.distance_to(other) < _WATCH_WITHIN
        is_curious = bot.rules.judging and at_peace and other not in self.given and other is not self.last_killer
        may_try = now - self._tried_at.get(other, -math.inf) > _TRIES_AGAIN_AFTER
        if is_near and may_try and self.pending_verdict(other) is not None:
            self.stance, seconds, self._tried_at[other] = Stance.JUDGE, _JUDGES_FOR, now
        elif is_near and is_curious and bot.random.random() < _WATCHES:
            self.stance, seconds = Stance.WATCH, _WATCHES_FOR
        else:
            self.stance, seconds = Stance.FIGHT, _FIGHTS_FOR
        self.other, self._until = other, now + bot.random.uniform(*seconds)
